"""`rules`: which are in force, and what each of their clauses adds to the ruleset."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.clauses import constant, formula, question, steps
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.sections import conduct, moves, results
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.model.declarations import Conduct, Rule, WrittenRule
from rulewright.compiler.source.document import Document, RuleSource
from rulewright.compiler.source.tree import Map, Text, number_in
from rulewright.compiler.syntax import parser
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import Block, Error, Scalar, number, truth
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError, error
from rulewright.diagnostics.report import Reporter, listing, unknown

_GATED = ("move", "chance", "restrict", "after", "end", "skip")
_MAIN = (*_GATED, "stage")
_GOES_WITH = {
    "do": ("move", "chance", "after", "end", "skip", "stage"),
    "stage": ("do",),
    "require": ("move", "chance", "restrict"),
    "prefer": ("move", "restrict"),
    "depth": ("prefer",),
    "notation": ("move", "chance"),
    "seen_by": ("move", "chance"),
    "unasked": ("move", "chance"),
    "together": ("move",),
    "weight": ("chance",),
    "when": (*_GATED, "invariant"),
    "phase": (*_GATED, "invariant"),
    "winner": ("end",),
    "loser": ("end",),
    "payoff": ("end",),
    "overrides": ("end",),
    "restrict": ("require", "prefer"),
    "after": ("do", "invariant"),
}
_PARSERS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("move", "chance", "stage"), parser.signature),
    **dict.fromkeys(("do", "setup"), parser.script),
    **dict.fromkeys(("when", "require", "prefer", "skip", "end", "invariant", "winner"), formula),
}
_MOMENTS = ("turn_start", "turn_end")
_PREFERENCES = t.Int(-limits.PREFERENCE, limits.PREFERENCE)


def in_force(cx: Context) -> list[RuleSource]:
    kept = []
    for source in cx.symbols.document.rules:
        with cx.symbols.report.attempt(source.name.value):
            if "with" not in source.clauses or constant(cx, source.clauses["with"], t.TRUTH):
                source.clauses.word("text")  # a faulty sentence takes its rule out
                kept.append(source)
    return kept


def sentence(source: RuleSource) -> Rule:
    enforced = bool(source.clauses.entries.keys() - {"text", "with", "before"})
    text = " ".join(source.clauses.word("text").split())
    return Rule(source.name.value, source.group, text, enforced)


def written(document: Document, source: RuleSource) -> WrittenRule:
    condition = source.clauses.get("with")
    words = re.findall(r"\w+", condition.value) if isinstance(condition, Text) else []
    options = {*document.sections.section("options").entries, "players"}
    # A condition that goes through a definition may rest on any of them.
    if not any(word in document.sections.section("define") for word in words):
        options &= set(words)
    return WrittenRule(
        source.name.span,
        MappingProxyType({key.value: key.span for key, _ in source.clauses}),
        MappingProxyType(
            {k: source.clauses[k].span for k in ("with", "notation") if k in source.clauses}
        ),
        frozenset(options),
        tuple(found for word in words if (found := number_in(word)) is not None),
    )


def read(cx: Context, sources: list[RuleSource]) -> tuple[typed.Rules, Conduct]:
    """Moves come first, since a rule about a move may stand above it."""
    report, sound, found, manners = cx.symbols.report, [], _Found(), Conduct()
    for index, source in enumerate(sources):
        with report.attempt(source.name.value):
            if not source.clauses.partial:
                _check_company(source.clauses)
            sound.append((index, source))
            if moves.heading(source.clauses):
                found.add_move(moves.read(cx, index, source.clauses))
    for index, source in sound:
        for part in _Reader(cx, found, index, source).parts:
            with report.attempt(source.name.value):
                part()
        with report.attempt(source.name.value):
            manners = conduct.read(manners, source)
            _check_references(cx.symbols, source)
    endings = results.ordered(cx.symbols, found.endings, sources)
    flows = "flow" in cx.symbols.document.sections
    if not (report or flows or any(head.in_force for head in cx.symbols.heads)):
        at = cx.symbols.document.sections.key("rules").span
        report.add(error(at, "missing-key", "No rule has a `move`, so nobody could ever play."))
    rules = typed.Rules(
        tuple(found.moves.values()),
        tuple(found.clauses),
        tuple(found.rankings),
        endings,
        tuple(found.invariants),
    )
    return rules, manners


def note_uses_out_of_force(cx: Context, rules: typed.Rules, sources: list[RuleSource]) -> None:
    """A name is used, and a move asked for, even by a rule that these options leave out. Such a
    rule's faults are for the options that bring it in."""
    found, live = _Found({move.name: move for move in rules.moves}), set(map(id, sources))
    for source in (source for source in cx.symbols.document.rules if id(source) not in live):
        with cx.symbols.apart():
            _check_company(source.clauses)
            if moves.heading(source.clauses):
                found.add_move(moves.read(cx, 0, source.clauses))
            for part in _Reader(cx, found, 0, source).parts:
                part()


def parse_unread(document: Document, report: Reporter) -> None:
    """Finds faults of syntax in rules that the options leave out, or that a fault cut off."""
    for source in document.rules:
        if report or "with" in source.clauses:
            for key, tree in source.clauses:
                if key.value in _PARSERS:
                    with report.attempt(source.name.value):
                        _PARSERS[key.value](tree)


def _check_company(clauses: Map) -> None:
    main = [key for key, _ in clauses if key.value in _MAIN]
    if len(main) > 1:
        message = (
            f"One rule cannot hold both `{main[0].value}` and `{main[1].value}`. Make two rules."
        )
        raise error(main[1].span, "misplaced", message)
    for key, _ in clauses:
        needs = _GOES_WITH.get(key.value, ())
        if needs and not any(other in clauses for other in needs):
            choices = listing((f"`{other}`" for other in needs), "or")
            raise error(
                key.span, "misplaced", f"`{key.value}` goes with {choices}, and this rule has none."
            )


def _check_references(symbols: Symbols, source: RuleSource) -> None:
    document = symbols.document
    for word in source.clauses.words("before"):
        symbols.mention_rule(word)
    for word in source.clauses.words("see"):
        others = [
            rule.name.value for rule in (*document.rules, *document.dropped) if rule is not source
        ]
        kinds = symbols.placed.kinds.members if symbols.placed else []
        known = [*others, *document.sections.entries, *symbols.declared, *symbols.broken, *kinds]
        if word.value not in known and not document.partial:
            raise unknown(word.span, "unknown-rule", "other rule or declaration", word.value, known)
        if word.value in symbols.declared:
            symbols.mention(word.span, symbols.named(word.value))
        symbols.mention_rule(word)


@dataclass
class _Found:
    moves: dict[str, typed.Move] = field(default_factory=dict)
    clauses: list[typed.Clause] = field(default_factory=list)
    rankings: list[typed.Ranking] = field(default_factory=list)
    endings: list[typed.Ending] = field(default_factory=list)
    invariants: list[typed.Invariant] = field(default_factory=list)

    def add_move(self, move: typed.Move) -> None:
        self.moves[move.name] = move


class _Reader:
    """Reads the clauses of one rule, apart from its move."""

    def __init__(self, cx: Context, found: _Found, rule: int, source: RuleSource) -> None:
        self.cx, self.found, self.rule, self.clauses = cx, found, rule, source.clauses
        self.always = truth(source.name.span, True)
        self.parts = self.setup, self.limits, self.after, self.close, self.invariant

    def _add(self, moment: str, test: Scalar, body: Block = (), move: str | None = None) -> None:
        self.found.clauses.append(typed.Clause(self.rule, moment, test, body, move))

    def _implied(self, gate: Scalar, test: Scalar) -> Scalar:
        return self.cx.test(test.span, "any", self.cx.test(gate.span, "not", gate), test)

    def _named(self, words: list[Text], also: tuple[str, ...] = ()) -> list[typed.Move]:
        """Those in force of the moves named. `moves` is every move that players make."""
        symbols, by_name, names = self.cx.symbols, self.found.moves, list[str]()
        for word in words:
            if word.value in symbols.moves.named:
                symbols.mention_member(word, symbols.moves)
                names += [word.value] * (word.value in by_name)
            elif word.value == "moves":
                names += [name for name, move in by_name.items() if move.kind != "chance"]
            elif word.value not in also and not symbols.document.partial:
                raise self._no_such_move(word, also)
        return [by_name[name] for name in dict.fromkeys(names)]

    def _no_such_move(self, word: Text, also: tuple[str, ...]) -> RulesetError:
        for source in self.cx.symbols.document.rules:
            if source.name.value == word.value and (text := moves.heading(source.clauses)):
                name = moves.name_in(text).value
                message = f"`{word.value}` is a rule; its move is called `{name}`."
                return error(word.span, "unknown-move", message, word.span.replaced(name))
        known = [*self.cx.symbols.moves.named, *also]
        return unknown(word.span, "unknown-move", "move", word.value, known)

    def setup(self) -> None:
        if "setup" in self.clauses:
            self._add("setup", self.always, steps(self.cx, self.clauses["setup"]))

    def limits(self) -> None:
        clauses, own = self.clauses, moves.heading(self.clauses)
        if own:
            targets = list(filter(None, [self.found.moves.get(moves.name_in(own).value)]))
        else:
            targets = self._named(clauses.words("restrict"))
        values, most = {}, 0
        for move in targets:
            cx = moves.judging(self.cx, move)
            applies = self.always if own else moves.gate(cx, clauses)
            if "require" in clauses:
                test = question(cx, clauses["require"], t.TRUTH)
                self._add("require", self._implied(applies, test), move=move.name)
            if "prefer" in clauses:
                value, at = question(cx, clauses["prefer"], t.INT), clauses["prefer"].span
                assert isinstance(value.type, t.Int)
                most = max(most, min(value.type.high, _PREFERENCES.high))
                value = places.bounded(cx, value, _PREFERENCES, "out-of-range", "`prefer`", at)
                values[move.name] = cx.choice(at, t.INT, applies, value, number(at, 0))
        if values:
            self.found.rankings.append(typed.Ranking(self.rule, values, most, self._depth()))

    def _depth(self) -> Scalar | None:
        clauses = self.clauses
        if len(self.found.rankings) == limits.RANKINGS:
            at = clauses.key("prefer").span
            raise limits.exceeded(at, "rankings", "`prefer` rules", limits.RANKINGS)
        if "depth" not in clauses:
            return None
        depth, at = question(self.cx, clauses["depth"], t.INT), clauses["depth"].span
        if isinstance(depth.type, t.Int) and depth.type.low > limits.LOOK_AHEAD:
            raise limits.exceeded(at, "look-ahead", "moves of look-ahead", limits.LOOK_AHEAD)
        return places.bounded(
            self.cx, depth, t.Int(0, limits.LOOK_AHEAD), "out-of-range", "`depth`", at
        )

    def after(self) -> None:
        clauses = self.clauses
        if "after" not in clauses or "do" not in clauses:
            return

        def add(cx: Context, moment: str, move: str | None = None) -> None:
            body = steps(cx, clauses["do"])
            self._add(moment, moves.gate(cx, clauses), body, move)

        words = clauses.words("after")
        for move in self._named(words, _MOMENTS):
            add(self._following(move), "after", move.name)
        for moment in _MOMENTS:
            if (
                moment in (word.value for word in words)
                and moment not in self.cx.symbols.moves.named
            ):
                add(self.cx, moment)

    def _following(self, move: typed.Move | None) -> Context:
        """Commits are followed once, when all are in, so no one player's choices are at hand."""
        return (
            moves.within(self.cx, move.parameters) if move and move.kind != "together" else self.cx
        )

    def close(self) -> None:
        """`end` and `skip`."""
        cx, clauses = self.cx, self.clauses
        key = next((key for key in ("end", "skip") if key in clauses), None)
        if key is None:
            return
        test: Scalar = Error(clauses[key].span, t.TRUTH)
        with cx.symbols.report.attempt():
            test = cx.test(
                test.span, "all", moves.gate(cx, clauses), question(cx, clauses[key], t.TRUTH)
            )
        if key == "end":
            self.found.endings.append(results.read_ending(cx, self.rule, clauses, test))
        else:
            self._add("skip", test, steps(cx, clauses["do"]) if "do" in clauses else ())

    def invariant(self) -> None:
        clauses = self.clauses
        if "invariant" not in clauses:
            return
        only = "do" not in clauses and "after" in clauses
        gated = only or not any(key in clauses for key in _MAIN)
        for move in self._named(clauses.words("after")) if only else [None]:
            cx, at = replace(self._following(move), may_look_back=True), clauses["invariant"].span
            test = question(cx, clauses["invariant"], t.TRUTH)
            test = self._implied(moves.gate(cx, clauses), test) if gated else test
            name = move.name if move else None
            self.found.invariants.append(typed.Invariant(self.rule, test, at, name))
