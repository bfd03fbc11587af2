"""Stages, and the rules that come after, ahead of or into a definition, or watch a pile."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from rulewright.compiler.check.language import triggers
from rulewright.compiler.check.language.clauses import steps
from rulewright.compiler.check.language.context import Binding, Context
from rulewright.compiler.check.language.misspellings import proofread
from rulewright.compiler.check.language.standing import Standing
from rulewright.compiler.check.language.steps import Widen
from rulewright.compiler.check.language.triggers import Around, Passage, Trigger, Triggers
from rulewright.compiler.check.sections import carrying, definitions, moves
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.source.document import RuleSource
from rulewright.compiler.source.tree import Map, Seq, Text
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import Block, Definition, Scalar
from rulewright.diagnostics.errors import RulesetError, error
from rulewright.diagnostics.report import Reported, unknown

MOMENTS = ("turn_start", "turn_end")
_PASSAGE = re.compile(r"(entering|leaving)\s+(\S.*?)\s*")


def declare(cx: Context, in_force: list[RuleSource]) -> None:
    """Runs once every name is declared, and before any clause is checked."""
    symbols, found = cx.symbols, Triggers()
    symbols.triggers = found
    _declare_stages(symbols, in_force)
    every = (*symbols.document.rules, *symbols.document.dropped)
    if lasting := tuple(each.name.value for each in every if "until" in each.clauses):
        symbols.choices.append(t.Domain("rule", lasting))  # these are names only within `enact`
    for rule, source in enumerate(in_force):
        with symbols.report.attempt(source.name.value):
            found.standings[source.name.value] = carrying.read(cx, rule, source)
    for source in in_force:
        if standing := found.standings.get(source.name.value):
            with symbols.report.attempt(source.name.value):
                _hook(symbols, standing, source.clauses)
    if found.watching:
        at = found.watching[0][1].word.span
        found.unwatched = symbols.add_variable(
            "laying out", at, t.TRUTH, lasts="move", role="record"
        )


def _declare_stages(symbols: Symbols, in_force: list[RuleSource]) -> None:
    """One that the options leave out, or that a variant dropped, can be called and does nothing."""
    document, found = symbols.document, triggers.of(symbols)
    for rule, source in enumerate((*in_force, *document.rules, *document.dropped)):
        with symbols.report.attempt(source.name.value):
            if "stage" not in source.clauses:
                continue
            heading, live = source.clauses.text("stage"), rule < len(in_force)
            name = moves.name_in(heading)
            if not live and (name.value in symbols.declared or name.value in symbols.broken):
                continue
            with symbols.declaring(name):
                body = source.clauses.get("do") if live else None
                stage = definitions.headed(heading, Seq([body] if body else [], heading.span))
                symbols.declare(name, stage)
                found.stages |= {stage.name: stage} if live else {}
                found.rule_of[stage] = rule if live else None


def is_trigger(symbols: Symbols, word: Text, key: str = "after") -> bool:
    """Whether a word under `after` or `until` is neither a move nor a moment of the turn."""
    name = word.value
    if name in (*symbols.moves.named, *MOMENTS, "moves"):
        return False
    is_definition = isinstance(symbols.declared.get(name), Definition) or name in symbols.broken
    return is_definition or bool(key == "after" and _PASSAGE.fullmatch(name))


def _hook(symbols: Symbols, standing: Standing, clauses: Map) -> None:
    found = triggers.of(symbols)

    def gate(cx: Context) -> Scalar:
        return moves.gate(cx, clauses)

    def acting(cx: Context) -> Block:
        try:
            return steps(cx, clauses["do"]) if "do" in clauses else ()
        except Widen as wider:
            message = (
                f"`{wider.let.name.name}` is one particular thing, and this rule gives it a set, "
                "or a card that could be any copy. Say which, with `first`."
            )
            raise error(clauses["do"].span, "type", message) from None

    for key in ("ahead", "after", "until", "adjust"):
        for word in {word.value: word for word in clauses.words(key)}.values():
            formulas = clauses.get("to"), clauses.get("when")
            trigger = Trigger(standing, word, gate, acting, *formulas, _added_to(clauses))
            if key in ("after", "until") and not is_trigger(symbols, word, key):
                continue
            if key == "after" and "do" not in clauses:
                message = "An `invariant` can come only after a move. Leave out `after`."
                raise error(word.span, "misplaced", message)
            if key == "after" and (match := _PASSAGE.fullmatch(word.value)):
                found.watching.append((_passage(symbols, standing, word, match), trigger))
            elif _is_live(symbols, word, key) and (key != "adjust" or trigger.to):
                getattr(found.around.setdefault(word.value, Around()), key).append(trigger)
    passages = [bool(_PASSAGE.fullmatch(word.value)) for word in clauses.words("after")]
    only_passes = passages and all(passages) and "invariant" not in clauses
    if standing.carriers and not (standing.homes or standing.enacted or only_passes):
        message = (
            "Say where a thing must lie for this rule to be in force, with `while_in`. Only a "
            "rule with `until`, or after `entering` or `leaving` a pile, can do without."
        )
        del found.standings[standing.name]
        raise error(clauses.key("carried_by").span, "missing-key", message)


def _passage(symbols: Symbols, standing: Standing, word: Text, match: re.Match[str]) -> Passage:
    name, piles = word.part(*match.span(2)), symbols.piles
    if name.value in symbols.broken:
        raise Reported
    if name.value not in piles:
        raise unknown(name.span, "unknown-name", "pile", name.value, piles)
    if standing.carriers and not standing.homes and standing.domain is not symbols.cards:
        message = f"Only a card enters or leaves a pile, and not {t.article(standing.domain.name)}."
        raise error(word.span, "type", message + " Give the rule a `while_in`.")
    symbols.mention(name.span, symbols.named(name.value), uses=True)
    return Passage(match[1] == "entering", piles[name.value])


def _is_live(symbols: Symbols, word: Text, key: str) -> bool:
    """Checks the name of a definition. A stage that is not in force sets nothing off."""
    name, found = word.value, symbols.declared.get(word.value)
    if name in symbols.broken:
        raise Reported
    if key == "adjust" and name == "score" and found is None and name in symbols.document.sections:
        return True
    if not isinstance(found, Definition):
        takes = f"`{key}` takes a definition, and `{name}` is"
        if name in (*symbols.moves.named, "moves"):
            message = f"{takes} a move. Use `restrict`, or put the move's steps in a definition."
            raise error(word.span, "misplaced", message)
        if name in MOMENTS or _PASSAGE.fullmatch(name):
            raise error(word.span, "misplaced", f"{takes} a moment. A rule can come `after` it.")
        if found or any(name in domain.columns for domain in symbols.domains):
            raise error(word.span, "misplaced", f"{takes} not one. Write one under `define`.")
        own = [name for name, each in symbols.declared.items() if isinstance(each, Definition)]
        raise unknown(word.span, "unknown-name", "definition", name, own)
    if any(isinstance(each, tuple) and each[0] is found for each in symbols.instances):
        message = f"`{name}` is needed before play begins, so no rule can change it or follow it."
        raise error(word.span, "not-constant", message)
    symbols.mention(word.span, symbols.named(name))
    return triggers.of(symbols).rule_of.get(found, 0) is not None


def unknowing(cx: Context, clauses: Map) -> Context:
    """Where the names that a rule's steps would be given are known, but not their values."""
    symbols, names = cx.symbols, list[str]()
    names += ["controller"] * ("until" in clauses) + ["this", "controller"] * (
        "carried_by" in clauses
    )
    words = [w for key in ("ahead", "after", "adjust") for w in clauses.words(key)]
    for word in words:
        found = symbols.declared.get(word.value)
        names += ["card", "owner"] * bool(_PASSAGE.fullmatch(word.value))
        names += ["score", "player"] * (word.value == "score")
        names += (
            [each.name.name for each in found.parameters] if isinstance(found, Definition) else []
        )
    if "stage" in clauses:
        names += [
            each.name.name for each in parser.signature(clauses.text("stage")).parameters or ()
        ]
    return replace(cx, locals=cx.locals | dict.fromkeys(names, Binding(None)))


def _written(clauses: Map) -> ast.Block:
    formulas = (parser.formula(clauses[key]) for key in ("when", "to") if key in clauses)
    body = parser.script(clauses["do"]) if "do" in clauses else ()
    return (*(ast.Perform(each.span, each) for each in formulas), *body)


def check_names(cx: Context, clauses: Map) -> None:
    """A trigger has types only where it is set off, but its names can be checked."""
    after = clauses.words("after")
    if (
        "ahead" in clauses
        or "adjust" in clauses
        or (after and all(is_trigger(cx.symbols, w) for w in after))
    ):
        proofread(unknowing(cx, clauses), _written(clauses))


def note_uses(cx: Context, clauses: Map) -> None:
    """For a rule that is not in force: what it would use, and the moves that it would ask for."""
    symbols, after = cx.symbols, clauses.words("after")
    special = {"stage", "ahead", "adjust", "carried_by", "until"}.intersection(clauses.entries)
    if not (special or any(is_trigger(symbols, word) for word in after)):
        return
    waiting = [tree for key, tree in clauses if key.value not in ("text", "with")]
    seen = set[str]()
    for tree in waiting:
        if not isinstance(tree, Text):
            waiting += tree.items if isinstance(tree, Seq) else [each for _, each in tree]
            continue
        for word in tree.find_all(r"\w+"):
            if word.value not in seen and (found := symbols.declared.get(word.value)):
                seen.add(word.value)
                symbols.mention(word.span, symbols.named(word.value), uses=True)
                waiting += [found.source] if isinstance(found, Definition) else []
    if "do" in clauses:
        steps(replace(unknowing(cx, clauses), may_return=True), clauses["do"])


def laid_out(
    cx: Context, starts: Mapping[Variable, Block], examples: Mapping[str, typed.Example]
) -> tuple[dict[Variable, Block], dict[str, typed.Example]]:
    """No rule that watches a pile fires for a pile's `start`, or for an example's position."""
    return (
        {variable: triggers.unwatched(cx, start) for variable, start in starts.items()},
        {
            name: replace(each, staging=each.staging and triggers.unwatched(cx, each.staging))
            for name, each in examples.items()
        },
    )


def _added_to(clauses: Map) -> frozenset[str]:
    written: ast.Block = ()
    with suppress(RulesetError):  # it is reported when the steps are checked
        written = parser.script(clauses["do"]) if "do" in clauses and "ahead" in clauses else ()
    changes = (each for each in ast.statements_in(written) if isinstance(each, ast.Assign))
    return frozenset(getattr(each.target, "name", "") for each in changes if each.operator)
