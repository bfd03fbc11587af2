"""`rules`: which are in force, and what each of their clauses adds to the ruleset."""

from __future__ import annotations

import re
from collections.abc import Callable
from types import MappingProxyType
from typing import Any

from rulewright.compiler.check.language.clauses import constant, formula
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.standing import Standing
from rulewright.compiler.check.sections import conduct, moves, results, triggers, wordings
from rulewright.compiler.check.sections.reader import MAIN, Found, Reader
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.model.declarations import Conduct, Rule, WrittenRule
from rulewright.compiler.source.document import Document, RuleSource
from rulewright.compiler.source.tree import Map, Text, as_text, number_in
from rulewright.compiler.syntax import parser
from rulewright.compiler.typed import ruleset as typed
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import Reporter, listing, unknown

_GATED = tuple(key for key in MAIN if key != "stage")
_GOES_WITH = {
    "do": ("move", "chance", "after", "end", "skip", "ahead", "stage"),
    "ahead": ("do",),
    "adjust": ("to",),
    "to": ("adjust",),
    "carried_by": (*_GATED, "invariant"),
    "until": (*_GATED, "invariant"),
    "while_in": ("carried_by",),
    "stage": ("do",),
    "require": ("move", "chance", "restrict"),
    "prefer": ("move", "restrict"),
    "depth": ("prefer",),
    "notation": ("move", "chance"),
    "told": ("move", "chance", "end"),
    "prompt": ("move",),
    "refusal": ("move", "chance", "restrict"),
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
    **dict.fromkeys(wordings.KEYS, lambda tree: parser.template(as_text(tree))),
    **dict.fromkeys(
        ("when", "require", "prefer", "skip", "end", "invariant", "winner", "to"), formula
    ),
}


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
    report, sound, found, manners = cx.symbols.report, [], Found(), Conduct()
    for source in sources:
        with report.attempt(source.name.value):
            if not source.clauses.partial:
                _check_company(source.clauses)
            if not (standing := cx.symbols.triggers.standings.get(source.name.value)):
                continue
            sound.append((standing, source))
            if moves.heading(source.clauses):
                found.add_move(moves.read(cx, standing, source.clauses))
    for standing, source in sound:
        for part in Reader(cx, found, standing, source).parts:
            with report.attempt(source.name.value):
                part()
        with report.attempt(source.name.value):
            manners = conduct.read(manners, source)
            _check_references(cx.symbols, source)
    if not report:
        conduct.note_rivals(sources, cx.symbols.notes)
    endings = results.ordered(cx.symbols, found.endings, sources)
    flows = "flow" in cx.symbols.document.sections
    if not (report or flows or any(head.in_force for head in cx.symbols.heads)):
        at = cx.symbols.document.sections.key("rules").span
        report.add(error(at, "missing-key", "No rule has a `move`, so nobody could ever play."))
    rules = typed.Rules(
        tuple(found.moves.values()),
        (*found.opening, *found.clauses, *found.closing),
        tuple(found.rankings),
        endings,
        tuple(found.invariants),
    )
    return rules, manners


def note_uses_out_of_force(cx: Context, rules: typed.Rules, sources: list[RuleSource]) -> None:
    """A name is used, and a move asked for, even by a rule that these options leave out. Such a
    rule's faults are for the options that bring it in."""
    found, live = Found({move.name: move for move in rules.moves}), set(map(id, sources))
    for source in (source for source in cx.symbols.document.rules if id(source) not in live):
        with cx.symbols.apart():
            _check_company(source.clauses)
            triggers.note_uses(cx, source.clauses)
            standing = Standing(0, source.name.value, source.name.span)
            inner = triggers.unknowing(cx, source.clauses)
            if moves.heading(source.clauses):
                found.add_move(moves.read(inner, standing, source.clauses))
            for part in Reader(inner, found, standing, source).parts:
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
    main = [key for key, _ in clauses if key.value in MAIN]
    if len(main) > 1:
        message = (
            f"One rule cannot hold both `{main[0].value}` and `{main[1].value}`. Make two rules."
        )
        raise error(main[1].span, "misplaced", message)
    for word in ("carried_by", "until") if "setup" in clauses else ():
        if word in clauses:
            message = f"`setup` runs once, so it cannot go with `{word}`. Make two rules."
            raise error(clauses.key("setup").span, "misplaced", message)
    for key, _ in clauses:
        needs = _GOES_WITH.get(key.value, ())
        if needs and not any(other in clauses for other in needs):
            choices = listing((f"`{other}`" for other in needs), "or")
            message = f"`{key.value}` goes with {choices}, and this rule has none."
            message += ' Among its steps, write `say("…")`.' * (key.value == "told")
            raise error(key.span, "misplaced", message)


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
