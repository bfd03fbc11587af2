"""`rules`: which are in force, and what each of their clauses adds to the ruleset."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.clauses import constant, formula, question, steps
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.model import (
    Clause,
    Conduct,
    Invariant,
    MoveRule,
    Ranking,
    Rule,
    Ruleset,
)
from rulewright.compiler.check.sections import conduct, moves, results
from rulewright.compiler.source.document import Document, RuleSource
from rulewright.compiler.source.tree import Map, Text
from rulewright.compiler.syntax import parser
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError, error
from rulewright.diagnostics.report import Reporter, listing, unknown

_MAIN = ("move", "chance", "restrict", "after", "end", "skip")
_GOES_WITH = {
    "do": ("move", "chance", "after", "end", "skip"),
    "require": ("move", "chance", "restrict"),
    "prefer": ("move", "restrict"),
    "depth": ("prefer",),
    "notation": ("move", "chance"),
    "seen_by": ("move", "chance"),
    "unasked": ("move", "chance"),
    "together": ("move",),
    "weight": ("chance",),
    "when": (*_MAIN, "invariant"),
    "phase": (*_MAIN, "invariant"),
    "winner": ("end",),
    "loser": ("end",),
    "payoff": ("end",),
    "overrides": ("end",),
    "restrict": ("require", "prefer"),
    "after": ("do", "invariant"),
}
_PARSERS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("move", "chance"), parser.signature),
    **dict.fromkeys(("do", "setup"), parser.script),
    **dict.fromkeys(("when", "require", "prefer", "skip", "end", "invariant", "winner"), formula),
}
_MOMENTS = ("turn_start", "turn_end")
_PREFERENCES = t.Int(-limits.PREFERENCE, limits.PREFERENCE)


def in_force(cx: Context, ruleset: Ruleset) -> list[RuleSource]:
    kept = []
    for source in ruleset.document.rules:
        name, clauses = source.name, source.clauses
        with cx.world.report.attempt(name.value):
            if "with" not in clauses or constant(cx, clauses["with"], t.TRUTH):
                enforced = bool(clauses.entries.keys() - {"text", "with", "before"})
                text = " ".join(clauses.word("text").split())
                ruleset.rules.append(Rule(name.value, source.group, text, enforced))
                ruleset.spans.append(name.span)
                kept.append(source)
    return kept


def read(cx: Context, ruleset: Ruleset, sources: list[RuleSource]) -> None:
    """Moves come first, since a rule about a move may stand above it."""
    report, sound = cx.world.report, []
    for index, source in enumerate(sources):
        with report.attempt(source.name.value):
            if not source.clauses.partial:
                _check_company(source.clauses)
            sound.append((index, source))
            if moves.heading(source.clauses):
                ruleset.moves.append(moves.read(cx, index, source.clauses))
    by_name = {move.name: move for move in ruleset.moves}
    for index, source in sound:
        reader = _Reader(cx, ruleset, index, source, by_name)
        for part in (reader.setup, reader.limits, reader.after, reader.close, reader.invariant):
            with report.attempt(source.name.value):
                part()
        with report.attempt(source.name.value):
            conduct.read(ruleset.conduct, source)
            _check_references(ruleset, source)
    results.order_endings(ruleset, sources)
    if not (report or any(head.in_force for head in cx.world.heads)):
        at = ruleset.document.sections.key("rules").span
        raise error(at, "missing-key", "No rule has a `move`, so nobody could ever play.")


def note_uses_out_of_force(cx: Context, ruleset: Ruleset, sources: list[RuleSource]) -> None:
    """A name is used, and a move asked for, even by a rule that these options leave out. Such a
    rule's faults are for the options that bring it in."""
    world, live = cx.world, set(map(id, sources))
    by_name = {move.name: move for move in ruleset.moves}
    aside = replace(ruleset, rankings=[], endings=[], invariants=[], setup=[], skips=[])
    aside = replace(aside, turn_start=[], turn_end=[], conditional=set(), conduct=Conduct())
    report, world.report = world.report, Reporter()
    for source in ruleset.document.rules:
        if id(source) in live:
            continue
        known = {k: replace(move, conditions=[], consequences=[]) for k, move in by_name.items()}
        with world.report.attempt():
            _check_company(source.clauses)
            if moves.heading(source.clauses):
                move = moves.read(cx, 0, source.clauses)
                known[move.name] = by_name[move.name] = move
            reader = _Reader(cx, aside, 0, source, known)
            for part in (reader.setup, reader.limits, reader.after, reader.close, reader.invariant):
                part()
    world.report = report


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


def _check_references(ruleset: Ruleset, source: RuleSource) -> None:
    world, document = ruleset.world, ruleset.document
    for word in source.clauses.words("see"):
        others = [
            rule.name.value for rule in (*document.rules, *document.dropped) if rule is not source
        ]
        kinds = world.placed.kinds.members if world.placed else []
        known = [*others, *document.sections.entries, *world.declared, *world.broken, *kinds]
        if word.value not in known and not document.partial:
            raise unknown(word.span, "unknown-rule", "other rule or declaration", word.value, known)


class _Reader:
    """Reads the clauses of one rule, apart from its move."""

    def __init__(
        self,
        cx: Context,
        ruleset: Ruleset,
        rule: int,
        source: RuleSource,
        by_name: dict[str, MoveRule],
    ) -> None:
        self.cx, self.ruleset, self.rule = cx, ruleset, rule
        self.clauses, self.by_name = source.clauses, by_name

    def _named(self, words: list[Text], also: tuple[str, ...] = ()) -> list[MoveRule]:
        """Those in force of the moves named. `moves` is every move that players make."""
        names, found = self.cx.world.moves.named, []
        for word in words:
            if word.value in self.by_name:
                found.append(self.by_name[word.value])
            elif word.value == "moves" and word.value not in names:
                found += [move for move in self.by_name.values() if move.kind != "chance"]
            elif word.value not in (*names, *also) and not self.ruleset.document.partial:
                raise self._no_such_move(word, also)
        return list(dict.fromkeys(found))

    def _no_such_move(self, word: Text, also: tuple[str, ...]) -> RulesetError:
        for source in self.ruleset.document.rules:
            if source.name.value == word.value and (text := moves.heading(source.clauses)):
                name = moves.name_in(text).value
                message = f"`{word.value}` is a rule; its move is called `{name}`."
                return error(word.span, "unknown-move", message, word.span.replaced(name))
        return unknown(
            word.span, "unknown-move", "move", word.value, [*self.cx.world.moves.named, *also]
        )

    def setup(self) -> None:
        if "setup" in self.clauses:
            self.ruleset.setup.append(Clause(self.rule, body=steps(self.cx, self.clauses["setup"])))

    def limits(self) -> None:
        clauses, own = self.clauses, moves.heading(self.clauses)
        if own:
            targets = list(filter(None, [self.by_name.get(moves.name_in(own).value)]))
        else:
            targets = self._named(clauses.words("restrict"))
        ranking = Ranking(self.rule)
        for move in targets:
            cx = moves.judging(self.cx, move)
            applies = b.TRUE if own else moves.gate(cx, clauses)
            if "require" in clauses:
                test = question(cx, clauses["require"], t.TRUTH).code
                move.conditions.append(Clause(self.rule, b.any_of([b.negate(applies), test])))
            if "prefer" in clauses:
                value, at = question(cx, clauses["prefer"], t.INT), clauses["prefer"].span
                assert isinstance(value.type, t.Int)
                code = places.bounded(value, _PREFERENCES, "out-of-range", "`prefer`", at)
                ranking.values[move] = b.cond(applies, code, b.ZERO)
                ranking.most = max(ranking.most, min(value.type.high, _PREFERENCES.high))
        if ranking.values:
            self._add_ranking(ranking)

    def _add_ranking(self, ranking: Ranking) -> None:
        clauses = self.clauses
        if len(self.ruleset.rankings) == limits.RANKINGS:
            at = clauses.key("prefer").span
            raise limits.exceeded(at, "rankings", "`prefer` rules", limits.RANKINGS)
        if "depth" in clauses:
            depth, at = question(self.cx, clauses["depth"], t.INT), clauses["depth"].span
            if isinstance(depth.type, t.Int) and depth.type.low > limits.LOOK_AHEAD:
                raise limits.exceeded(at, "look-ahead", "moves of look-ahead", limits.LOOK_AHEAD)
            ranking.depth = places.bounded(
                depth, t.Int(0, limits.LOOK_AHEAD), "out-of-range", "`depth`", at
            )
        self.ruleset.rankings.append(ranking)

    def after(self) -> None:
        clauses, ruleset = self.clauses, self.ruleset
        if "after" not in clauses or "do" not in clauses:
            return

        def clause(cx: Context) -> Clause:
            body = steps(cx, clauses["do"])
            return Clause(self.rule, moves.gate(cx, clauses), body)

        if "when" in clauses:
            ruleset.conditional.add(self.rule)
        words = clauses.words("after")
        for move in self._named(words, _MOMENTS):
            # Commits are followed once, when all are in, so no one player's choices are at hand.
            move.consequences.append(
                clause(self.cx if move.kind == "together" else moves.within(self.cx, move))
            )
        for moment in _MOMENTS:
            if moment in (word.value for word in words) and moment not in self.cx.world.moves.named:
                getattr(ruleset, moment).append(clause(self.cx))

    def close(self) -> None:
        """`end` and `skip`."""
        cx, clauses = self.cx, self.clauses
        key = next((key for key in ("end", "skip") if key in clauses), None)
        if key is None:
            return
        test: n.Expr = b.FALSE
        with cx.world.report.attempt():
            test = b.all_of([moves.gate(cx, clauses), question(cx, clauses[key], t.TRUTH).code])
        if key == "end":
            results.read_ending(cx, self.ruleset, self.rule, clauses, test)
        else:
            body = steps(cx, clauses["do"]) if "do" in clauses else ()
            self.ruleset.skips.append(Clause(self.rule, test, body))
            self.ruleset.conditional.add(self.rule)

    def invariant(self) -> None:
        clauses = self.clauses
        if "invariant" not in clauses:
            return
        only = "do" not in clauses and "after" in clauses
        gated = only or not any(key in clauses for key in _MAIN)
        targets: list[MoveRule | None] = [*self._named(clauses.words("after"))] if only else [None]
        for move in targets:
            cx = moves.within(self.cx, move) if move and move.kind != "together" else self.cx
            cx = replace(cx, may_look_back=True)
            test = question(cx, clauses["invariant"], t.TRUTH).code
            test = b.any_of([b.negate(moves.gate(cx, clauses)), test]) if gated else test
            self.ruleset.invariants.append(
                Invariant(self.rule, test, clauses["invariant"].span, move)
            )
