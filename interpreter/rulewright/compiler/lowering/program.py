"""Puts the parts of a program together."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.compiler.check.model import Ruleset
from rulewright.compiler.lowering import audit, cycle, endings, follow_ups, listing, shortcuts
from rulewright.compiler.lowering.ranking import Ranks
from rulewright.compiler.optimiser import Optimiser
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Program
from rulewright.core.walk import walk, walk_deep
from rulewright.diagnostics.errors import Diagnostic, RulesetError


@dataclass(frozen=True)
class Lowered:
    program: Program
    examples: dict[str, n.Func]
    """The set-up of each example that gives a position."""


def lower(ruleset: Ruleset) -> Lowered:
    world, turn = ruleset.world, ruleset.world.turn
    _mark_scratch(ruleset)
    follow_ups.define(turn)
    cycle.define_moves(ruleset)
    listing.define_can(ruleset)
    _refuse_circles(ruleset)
    turns = cycle.Cycle(ruleset)
    ranks, auditing = Ranks(ruleset, turns.advance), audit.audit(ruleset, turns.mid_commit())
    declared = [var for each in world.variables for var in (each.var, each.length) if var]
    moves = shortcuts.moves(ruleset, ranks.of)
    candidates, allowed = shortcuts.sampling(ruleset) or (moves, None)
    score = ruleset.score or n.Func("score", (n.Local("player"),))
    program = Program(
        vars=(
            *(world.placed.vars if world.placed else ()),
            *declared,
            *world.extra_vars,
            *turn.vars,
        ),
        histories=len(world.histories),
        status=turn.status,
        players=world.players.size,
        rules=len(ruleset.rules),
        action_count=ruleset.action_count,
        ply_limit=ruleset.ply_limit,
        setup=turns.setup(),
        moves=moves,
        candidates=candidates,
        allowed=allowed,
        plain_moves=listing.listing(ruleset, ranks.of, noting=True),
        apply=turns.apply(),
        audit=auditing,
        inspect=audit.inspection(ruleset, auditing),
        refusal=listing.refusal(ruleset),
        first_refusal=listing.refusal(ruleset, as_written=True),
        rank=ranks.function(),
        score=score,
        leader=endings.leader(score, world.players.size),
        evaluation=ruleset.evaluation,
        optimise=Optimiser(),
    )
    staged = {
        name: turns.setup(
            (*example.staging, b.store(turn.staged, n.Const(int(not example.counted))))
        )
        for name, example in ruleset.examples.items()
        if example.staging is not None
    }
    return Lowered(program, staged)


def _questions(ruleset: Ruleset) -> Iterator[n.Node]:
    """What is asked of a position that is at rest."""
    for move in ruleset.moves:
        yield from (move.gate, move.weight, *(clause.test for clause in move.conditions))
        for parameter in move.parameters:
            yield from [parameter.members] if parameter.members else parameter.between
    for ranking in ruleset.rankings:
        yield from (*ranking.values.values(), ranking.depth or b.ZERO)


def _reactions(ruleset: Ruleset) -> Iterator[n.Node]:
    """What runs once a move has begun."""
    follows = [clause for move in ruleset.moves for clause in move.consequences]
    for clause in (*follows, *ruleset.turn_start, *ruleset.turn_end, *ruleset.skips):
        yield from (clause.test, *clause.body)
    for move in ruleset.moves:
        yield from move.body
    for ending in ruleset.endings:
        yield from filter(None, (ending.test, *ending.body, ending.winners, ending.losers))
        yield from ending.payoff.body if ending.payoff else ()
    for func in (ruleset.score, *(variable.seen_by for variable in ruleset.world.variables)):
        yield from func.body if func else ()


def _mark_scratch(ruleset: Ruleset) -> None:
    """What cannot bear on the rest of the game does not make two positions differ."""

    def read_by(roots: Iterator[n.Node]) -> set[n.Var]:
        return {node.var for node in walk_deep(*roots) if isinstance(node, n.Load)}

    asked = read_by(_questions(ruleset))
    for variable in ruleset.world.variables:
        parts = [var for var in (variable.var, variable.length) if var]
        for var in parts:
            var.scratch = variable.lasts == "move" and asked.isdisjoint(parts)
    if counters := [head.times for head in ruleset.world.heads if head.times]:
        used = asked | read_by(_reactions(ruleset))
        for var in counters:
            var.scratch = var not in used


def _refuse_circles(ruleset: Ruleset) -> None:
    """Definitions cannot call themselves, so a circle passes through `can` or `afterwards`."""
    owners = {func: move for move in ruleset.moves for func in (move.head.can, move.head.perform)}
    done: set[n.Func] = set()

    def callees(func: n.Func) -> Iterator[n.Func]:
        return (node.func for node in walk(*func.body) if isinstance(node, n.Call))

    for root in owners:
        path = {} if root in done else {root: callees(root)}
        while path:
            callee = next(path[next(reversed(path))], None)
            if callee is None:
                done.add(path.popitem()[0])
            elif callee in path:
                funcs = list(path)
                move = next(owners[func] for func in funcs[funcs.index(callee) :] if func in owners)
                message = (
                    f"Whether `{move.name}` can be made depends, through `can` or `afterwards`, on "
                    "whether it can be made. Give `can` the moves that are meant."
                )
                at, rule = ruleset.spans[move.rule], ruleset.rules[move.rule].name
                raise RulesetError([Diagnostic.at(at, "look-ahead-cycle", message, rule=rule)])
            elif callee not in done:
                path[callee] = callees(callee)
