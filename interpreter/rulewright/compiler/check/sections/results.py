"""How a game is scored and how it ends: `score`, `evaluation`, `payoffs` and the endings."""

from rulewright.compiler.check import types as t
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
from rulewright.compiler.check.language.places import narrowed
from rulewright.compiler.check.model import Ending, Ruleset
from rulewright.compiler.check.values import Definition, Place, Scalar
from rulewright.compiler.source.document import RuleSource
from rulewright.compiler.source.tree import Map, Tree
from rulewright.compiler.syntax import ast, parser
from rulewright.core import nodes as n
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import unknown


def read(cx: Context, ruleset: Ruleset) -> None:
    world, sections = cx.world, ruleset.document.sections
    player = Scalar(t.One(world.players, True), n.Local("player"))
    assert isinstance(player.code, n.Local)
    for name in ("score", "evaluation"):
        with world.report.attempt():
            kept, value = world.declared.get(name), None
            if name in sections:
                key, source = sections.entries[name]
                parameter = ast.Parameter(key.span, ast.Name(key.span, "player"), None, None)
                found = Definition(name, key.span, (parameter,), source)
                world.declared.setdefault(name, found)
                value = converted(cx, apply(cx, found, [player], key.span), t.INT, source.span)
            elif name == "score" and isinstance(kept, Place) and kept.keys == (world.players,):
                at = kept.variable.span
                value = converted(cx, narrowed(kept, player, at), t.INT, at)
                world.used.add(name)
            if value:
                setattr(ruleset, name, n.Func(name, (player.code,), 0, (n.Return(value.code),)))
    with world.report.attempt():
        payoffs = sections.section("payoffs")
        if "range" in payoffs:
            span = constant_range(cx, payoffs["range"])
            ruleset.payoff_range = span.low, span.high
        if "sum" in payoffs:
            ruleset.payoff_sum = constant(cx, payoffs["sum"], t.INT)
    with world.report.attempt():
        ruleset.ply_limit = limits.PLIES
        if "ply_limit" in sections:
            ruleset.ply_limit, at = (
                constant(cx, sections["ply_limit"], t.INT),
                sections["ply_limit"].span,
            )
            if ruleset.ply_limit > limits.MOST_PLIES:
                raise limits.exceeded(at, "plies", "moves in a game", limits.MOST_PLIES)
            if ruleset.ply_limit < 1:
                raise error(at, "wrong-value", "A game needs at least one move.")


def read_ending(cx: Context, ruleset: Ruleset, rule: int, clauses: Map, test: n.Expr) -> None:
    world = cx.world
    ending = Ending(rule, test, steps(cx, clauses["do"]) if "do" in clauses else ())
    ruleset.endings.append(ending)
    if "winner" in clauses and "loser" in clauses:
        raise error(clauses.key("loser").span, "misplaced", "Give `winner` or `loser`, not both.")
    for key in ("winner", "loser"):
        if key in clauses:
            with world.report.attempt():
                code, ending.one_at_most = _players(cx, clauses[key])
                setattr(ending, f"{key}s", code)
    if "payoff" in clauses:
        if "payoffs" not in ruleset.document.sections:
            message = "A `payoff` needs its range declared, as in `payoffs: {range: -10..10}`."
            raise error(clauses.key("payoff").span, "missing-key", message)
        ending.payoff = function(
            cx, clauses["payoff"], t.INT, {"player": t.One(world.players, True)}
        )


def _players(cx: Context, source: Tree) -> tuple[n.Expr, bool]:
    """The set that a formula names, and whether that is never more than one player."""
    players = cx.world.players
    if getattr(source, "value", "") == "draw" and "draw" not in players.named:
        raise error(
            source.span, "type", "In a draw, `nobody` wins.", source.span.replaced("nobody")
        )
    code = question(cx, source, t.Many(players)).code
    value = loaded(cx.value(parser.formula(source), t.One(players)))
    if isinstance(value, Scalar) and t.widened(value.type) in (t.One(players), t.NOTHING):
        return code, True
    known = [code.value] if isinstance(code, n.Const) else getattr(code, "table", [3])
    return code, all(bits.bit_count() <= 1 for bits in known)


def order_endings(ruleset: Ruleset, sources: list[RuleSource]) -> None:
    """An ending is tested before those that it `overrides`; otherwise in document order."""
    endings = {ruleset.rules[ending.rule].name: ending for ending in ruleset.endings}
    written = (*ruleset.document.rules, *ruleset.document.dropped)
    every = [source.name.value for source in written if "end" in source.clauses]
    for ending in endings.values():
        for word in sources[ending.rule].clauses.words("overrides"):
            with ruleset.world.report.attempt():
                if word.value not in every and not ruleset.document.partial:
                    raise unknown(word.span, "unknown-rule", "ending", word.value, every)
                if word.value in endings:
                    ending.overrides.append(endings[word.value].rule)
    above: dict[int, list[Ending]] = {ending.rule: [] for ending in ruleset.endings}
    for ending in ruleset.endings:
        for rule in ending.overrides:
            above[rule].append(ending)
    ordered: dict[Ending, None] = {}
    for first in ruleset.endings:
        path = [first]
        while path:
            waiting = next((each for each in above[path[-1].rule] if each not in ordered), None)
            if waiting in path:
                at = sources[path[-1].rule].clauses["overrides"].span
                raise error(at, "cycle", "These endings override each other in a circle.")
            if waiting:
                path.append(waiting)
            else:
                ordered[path.pop()] = None
    ruleset.endings = list(ordered)
    plain = all(ending.one_at_most and not ending.payoff for ending in ruleset.endings)
    if plain and ruleset.world.players.size == 2 and ruleset.payoff_sum is None:
        ruleset.payoff_sum = 0
