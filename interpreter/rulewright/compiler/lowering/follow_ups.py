"""The queue of moves that rules have asked for. Those asked for by the latest move come first."""

from rulewright.compiler.check.model import MoveRule, Ruleset
from rulewright.compiler.check.turn import ONCE, REQUESTS, Turn
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics import limits

_FULL = n.Fault("full-list", f"More than {limits.FOLLOW_UPS} follow-ups are waiting at once.")


def define(turn: Turn) -> None:
    if not turn.requests:
        return
    queued, fresh, slot = b.load(turn.queued), b.load(turn.fresh), n.Local("slot")
    below = b.op("sub", slot, b.ONE)
    shift = (
        n.If(b.op("le", slot, fresh), (n.Break(),)),
        b.store(turn.queue, b.load(turn.queue, below), slot),
        n.Set(slot, below),
    )
    turn.enqueue.body = (
        n.Set(slot, b.checked(queued, 0, limits.FOLLOW_UPS - 1, _FULL)),
        n.Loop(shift),
        b.store(turn.queue, turn.enqueue.params[0], slot),
        b.store(turn.queued, b.op("add", queued, b.ONE)),
        b.store(turn.fresh, b.op("add", slot, b.ONE)),
    )
    turn.drop_follow_ups.body = (
        n.Count(slot, b.ZERO, b.op("sub", queued, b.ONE), (b.store(turn.queue, b.ZERO, slot),)),
        b.store(turn.queued, b.ZERO),
        b.store(turn.fresh, b.ZERO),
    )


def pending(turn: Turn) -> n.Expr:
    return b.op("lt", b.ZERO, b.load(turn.queued)) if turn.requests else b.FALSE


def asked_of(turn: Turn) -> n.Expr:
    seat = b.op("div", b.load(turn.queue), n.Const(REQUESTS))
    return b.op("mod", seat, n.Const(limits.PLAYERS))


def sealed(turn: Turn) -> n.Block:
    """From here on, new follow-ups go before those that are waiting."""
    return (b.store(turn.fresh, b.ZERO),) if turn.requests else ()


def dropped(turn: Turn) -> n.Block:
    """Takes the first follow-up off the queue."""
    slot, last = n.Local("slot"), b.op("sub", b.load(turn.queued), b.ONE)
    down = b.store(turn.queue, b.load(turn.queue, slot), b.op("sub", slot, b.ONE))
    return (
        n.Count(slot, b.ONE, last, (down,)),
        b.store(turn.queue, b.ZERO, last),
        b.store(turn.queued, last),
    )


def answered(turn: Turn) -> n.Block:
    """Counts one move against the first follow-up."""
    left = b.op("sub", b.load(turn.queue), n.Const(ONCE))
    return b.when(b.op("lt", left, n.Const(ONCE)), dropped(turn), (b.store(turn.queue, left),))


def on_offer(ruleset: Ruleset, move: MoveRule) -> n.Expr:
    """Whether the first follow-up asks for this move or, if there is none, it needs no asking."""
    turn = ruleset.world.turn
    asked = [request >> move.index & 1 for request in turn.requests]
    request = b.op("mod", b.load(turn.queue), n.Const(REQUESTS))
    named = b.lookup(asked, request) if len(set(asked)) > 1 else n.Const(int(any(asked)))
    return b.cond(pending(turn), named, n.Const(int(move.unasked)))
