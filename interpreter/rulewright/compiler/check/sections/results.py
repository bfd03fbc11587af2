"""How a game is scored and how it ends: `score`, `evaluation`, `payoffs` and the endings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.clauses import (
    constant,
    constant_range,
    function,
    question,
    steps,
)
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import converted, loaded
from rulewright.compiler.check.language.definitions import apply
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.source.document import RuleSource
from rulewright.compiler.source.tree import Map, Tree
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import Definition, Error, Local, Place, Scalar, use
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import unknown


def measure(cx: Context, name: str) -> typed.Formula | None:
    """`score` or `evaluation`, which is then a name that other formulas can use."""
    symbols, sections = cx.symbols, cx.symbols.document.sections
    player, kept = Local("player", t.One(symbols.players, True)), symbols.declared.get(name)
    with symbols.report.attempt():
        if name in sections:
            key, source = sections.entries[name]
            parameter = ast.Parameter(key.span, ast.Name(key.span, "player"), None, None)
            found = Definition(key.span, name, (parameter,), source)
            symbols.declared.setdefault(name, found)
            value = apply(cx, found, [use(key.span, player)], key.span)
            return typed.Formula((player,), converted(cx, value, t.INT, source.span))
        if name == "score" and isinstance(kept, Place) and kept.keys == (symbols.players,):
            value = places.at_key(cx, kept, use(kept.span, player), kept.span)
            symbols.mention(kept.span, symbols.named(name), uses=True)
            return typed.Formula((player,), converted(cx, value, t.INT, kept.span))
    return None


def payoffs(cx: Context) -> tuple[tuple[int, int], int | None]:
    """Their range, and their sum if that is declared."""
    source, run = cx.symbols.document.sections.section("payoffs"), t.Int(-1, 1)
    with cx.symbols.report.attempt():
        run = constant_range(cx, source["range"]) if "range" in source else run
        if "sum" in source:
            return (run.low, run.high), constant(cx, source["sum"], t.INT)
    return (run.low, run.high), None


def ply_limit(cx: Context) -> int:
    with cx.symbols.report.attempt():
        if source := cx.symbols.document.sections.get("ply_limit"):
            plies = constant(cx, source, t.INT)
            if plies > limits.MOST_PLIES:
                raise limits.exceeded(source.span, "plies", "moves in a game", limits.MOST_PLIES)
            if plies < 1:
                raise error(source.span, "wrong-value", "A game needs at least one move.")
            return plies
    return limits.PLIES


def read_ending(cx: Context, rule: int, clauses: Map, test: Scalar) -> typed.Ending:
    symbols, ending = cx.symbols, typed.Ending(rule, test)
    with symbols.report.attempt():
        if "do" in clauses:
            ending = replace(ending, body=steps(cx, clauses["do"]))
        if "winner" in clauses and "loser" in clauses:
            raise error(
                clauses.key("loser").span, "misplaced", "Give `winner` or `loser`, not both."
            )
        for key in (key for key in ("winner", "loser") if key in clauses):
            with symbols.report.attempt():
                who, one = _players(cx, clauses[key])
                winners, losers = (who, None) if key == "winner" else (None, who)
                ending = replace(ending, winners=winners, losers=losers, one_at_most=one)
        if "payoff" in clauses:
            if "payoffs" not in symbols.document.sections:
                message = "A `payoff` needs its range declared, as in `payoffs: {range: -10..10}`."
                raise error(clauses.key("payoff").span, "missing-key", message)
            given = {"player": t.One(symbols.players, True)}
            ending = replace(ending, payoff=function(cx, clauses["payoff"], t.INT, given))
    return ending


def _players(cx: Context, source: Tree) -> tuple[Scalar, bool]:
    """The set that a formula names, and whether that is never more than one player."""
    players = cx.symbols.players
    if getattr(source, "value", "") == "draw" and "draw" not in players.named:
        mended = source.span.replaced("nobody")
        raise error(source.span, "type", "In a draw, `nobody` wins.", mended)
    who = question(cx, source, t.Many(players))
    if isinstance(who, Error):
        return who, True
    value = loaded(cx.value(parser.formula(source), t.One(players)))
    if isinstance(value, Scalar) and t.widened(value.type) in (t.One(players), t.NOTHING):
        return who, True
    sets = cx.symbols.folder.values(who)
    return who, sets is not None and all(bits.bit_count() <= 1 for bits in sets)


def ordered(
    symbols: Symbols, endings: Sequence[typed.Ending], sources: list[RuleSource]
) -> tuple[typed.Ending, ...]:
    """An ending is tested before those that it `overrides`; otherwise in document order."""
    document = symbols.document
    rules = {sources[ending.rule].name.value: ending.rule for ending in endings}
    every = [
        each.name.value for each in (*document.rules, *document.dropped) if "end" in each.clauses
    ]
    above: dict[int, list[int]] = {ending.rule: [] for ending in endings}
    for ending in endings:
        for word in sources[ending.rule].clauses.words("overrides"):
            symbols.mention_rule(word)
            if word.value not in every and not document.partial:
                symbols.report.add(unknown(word.span, "unknown-rule", "ending", word.value, every))
            if word.value in rules:
                above[rules[word.value]].append(ending.rule)
    order: dict[int, None] = {}
    for first in above:
        path = [first]
        while path:
            waiting = next((each for each in above[path[-1]] if each not in order), None)
            if waiting in path:
                at = sources[path[-1]].clauses["overrides"].span
                raise error(at, "cycle", "These endings override each other in a circle.")
            if waiting is None:
                order[path.pop()] = None
            else:
                path.append(waiting)
    by_rule = {ending.rule: ending for ending in endings}
    return tuple(
        replace(by_rule[rule], overrides=tuple(each for each in above if rule in above[each]))
        for rule in order
    )
