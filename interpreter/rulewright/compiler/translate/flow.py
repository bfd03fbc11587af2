"""Steps that hand the game over: to a turn of ordinary moves, to an ending, or to all at once."""

from __future__ import annotations

from rulewright.compiler.model.pauses import ENDED, IN_A_TURN, REHEARSING, REPLAYING
from rulewright.compiler.translate.translator import Translator, rule
from rulewright.compiler.typed.nodes import Effect, Local, Operation
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.liveness import free_locals
from rulewright.diagnostics import limits

_LONG = f"A player can give at most {limits.TAPE} answers in one `together` block."


@rule("take turn")
def _take_turn(tr: Translator, node: Effect, player: n.Expr | None = None) -> n.Block:
    return (
        *([b.store(tr.turn.next, player)] if player else []),
        b.store(tr.questions.flow, n.Const(IN_A_TURN)),
        tr.stop("take turn", node.span),
    )


@rule("flow ended")
def _flow_ended(tr: Translator, node: Operation) -> n.Expr:
    return b.op("eq", b.load(tr.questions.flow), n.Const(ENDED))


@rule("skipping")
def _skipping(tr: Translator, node: Operation) -> n.Expr:
    return b.load(tr.questions.skipping)


@rule("skip to")
def _skip_to(tr: Translator, node: Effect, stage: int) -> n.Block:
    return (b.store(tr.questions.skipping, n.Const(stage)),)


@rule("test endings")
def _test_endings(tr: Translator, node: Effect) -> n.Block:
    q = tr.questions
    return (
        n.If(b.call(q.ending), (b.store(q.halting, b.TRUE), tr.stop("test endings", node.span))),
    )


@rule("together")
def _together(
    tr: Translator, node: Effect, local: Local, players: n.Expr, body: n.Block
) -> n.Block:
    """Record and replay. A player's steps are tried out from their start with the answers taped so
    far, which finds the next question and changes nothing. When nobody has one left, the steps
    are run for real in seat order, from the tapes."""
    q, player, who = tr.questions, tr.local(local), n.Local("players", players.width)
    free = tuple(each for each in free_locals(*body) if each is not player)
    steps = n.Func("steps", (player, *free), 0, body)
    rehearse = n.Func("rehearse", steps.params, 0, (n.Eval(b.call(steps, *steps.params)),))
    tr.rehearsals[rehearse] = steps
    rehearsed, mover = n.Eval(b.call(rehearse, player, *free)), n.Local("mover")
    asking = b.any_of(b.op("le", b.ZERO, b.load(q.asked, n.Const(p))) for p in range(q.seats))
    length = b.checked(
        b.load(q.taped, player), 0, limits.TAPE - 1, n.Fault("full-list", _LONG, node.span)
    )
    start, slot = b.op("mul", player, n.Const(limits.TAPE)), n.Local("slot")
    gather = (
        *(
            n.If(asking, (), (n.Break(),)),
            tr.stop("gather", node.span),
            n.Set(player, b.load(q.whom)),
        ),
        b.store(q.tape, b.load(q.answer), b.op("add", start, length)),
        b.store(q.taped, b.op("add", b.load(q.taped, player), b.ONE), player),
        *(n.Eval(b.call(q.forget, player)), rehearsed),
    )
    replay = (
        *(b.store(tr.turn.mover, player), b.store(q.cursor, b.ZERO)),
        n.Eval(b.call(steps, player, *free)),
        n.Count(
            slot,
            b.ZERO,
            b.op("sub", b.load(q.taped, player), b.ONE),
            (b.store(q.tape, b.ZERO, b.op("add", start, slot)),),
        ),
        b.store(q.taped, b.ZERO, player),
    )
    return (
        *(
            n.Set(who, players),
            b.store(q.taping, n.Const(REHEARSING)),
            b.store(q.gathering, b.TRUE),
        ),
        *(n.Each(player, who, (rehearsed,)), n.Loop(gather)),
        *(b.store(q.gathering, b.FALSE), b.store(q.taping, n.Const(REPLAYING))),
        *(n.Set(mover, tr.turn.moving), n.Each(player, who, replay)),
        *(b.store(tr.turn.mover, mover), b.store(q.taping, b.ZERO), b.store(q.cursor, b.ZERO)),
    )
