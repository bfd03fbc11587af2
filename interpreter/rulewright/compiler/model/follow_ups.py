"""The queue of moves that rules have asked for. Those asked for by the latest move come first.

A follow-up is one integer, `times * _ONCE + player * REQUESTS + request`, where a request is the
number of a set of moves. Only this file knows that.
"""

from collections.abc import Sequence

from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics import limits

REQUESTS = 1024
_ONCE = REQUESTS * limits.PLAYERS
_FULL = n.Fault("full-list", f"More than {limits.FOLLOW_UPS} follow-ups are waiting at once.")


class FollowUps:
    """Gives the code that reads and changes the queue. With no requests, none of it is stored."""

    def __init__(self, requests: Sequence[int]) -> None:
        self.requests = tuple(requests)
        """Each distinct set of moves that some rule asks for."""
        self.queue = n.Var("follow-ups", size=limits.FOLLOW_UPS, low=0, high=(1 << 31) - 1)
        self.queued = n.Var("follow-up count", low=0, high=limits.FOLLOW_UPS)
        self.fresh = n.Var("new follow-ups", low=0, high=limits.FOLLOW_UPS)
        self.vars = (self.queued, self.fresh, self.queue) if requests else ()
        self._enqueue, self._clear = self._enqueuing(), self._clearing()

    def pending(self) -> n.Expr:
        return b.op("lt", b.ZERO, b.load(self.queued)) if self.requests else b.FALSE

    def first_request(self) -> n.Expr:
        return b.op("mod", b.load(self.queue), n.Const(REQUESTS))

    def first_player(self) -> n.Expr:
        seat = b.op("div", b.load(self.queue), n.Const(REQUESTS))
        return b.op("mod", seat, n.Const(limits.PLAYERS))

    def offers(self, move: int, unasked: bool) -> n.Expr:
        """Whether the first follow-up asks for a move or, if there is none, it needs no asking."""
        asked = [request >> move & 1 for request in self.requests]
        varies = len(set(asked)) > 1
        named = b.lookup(asked, self.first_request()) if varies else n.Const(int(any(asked)))
        return b.cond(self.pending(), named, n.Const(int(unasked)))

    def asking(self, moves: int, player: n.Expr, times: n.Expr) -> n.Block:
        request = n.Const(self.requests.index(moves))
        entry = b.op("add", b.op("mul", times, n.Const(_ONCE)), request)
        entry = b.op("add", entry, b.op("mul", player, n.Const(REQUESTS)))
        return b.when(b.op("lt", b.ZERO, times), (n.Eval(b.call(self._enqueue, entry)),))

    def sealed(self) -> n.Block:
        """From here on, new follow-ups go before those that are waiting."""
        return (b.store(self.fresh, b.ZERO),) if self.requests else ()

    def dropped(self) -> n.Block:
        """Takes the first follow-up off the queue."""
        slot, last = n.Local("slot"), b.op("sub", b.load(self.queued), b.ONE)
        down = b.store(self.queue, b.load(self.queue, slot), b.op("sub", slot, b.ONE))
        return (
            n.Count(slot, b.ONE, last, (down,)),
            b.store(self.queue, b.ZERO, last),
            b.store(self.queued, last),
        )

    def answered(self) -> n.Block:
        """Counts one move against the first follow-up."""
        left = b.op("sub", b.load(self.queue), n.Const(_ONCE))
        spent = b.op("lt", left, n.Const(_ONCE))
        return b.when(spent, self.dropped(), (b.store(self.queue, left),))

    def cleared(self) -> n.Block:
        return (n.Eval(b.call(self._clear)),) if self.requests else ()

    def _enqueuing(self) -> n.Func:
        queued, slot, entry = b.load(self.queued), n.Local("slot"), n.Local("follow-up")
        below = b.op("sub", slot, b.ONE)
        shift = (
            n.If(b.op("le", slot, b.load(self.fresh)), (n.Break(),)),
            b.store(self.queue, b.load(self.queue, below), slot),
            n.Set(slot, below),
        )
        body = (
            n.Set(slot, b.checked(queued, 0, limits.FOLLOW_UPS - 1, _FULL)),
            n.Loop(shift),
            b.store(self.queue, entry, slot),
            b.store(self.queued, b.op("add", queued, b.ONE)),
            b.store(self.fresh, b.op("add", slot, b.ONE)),
        )
        return n.Func("ask", (entry,), 0, body)

    def _clearing(self) -> n.Func:
        slot, last = n.Local("slot"), b.op("sub", b.load(self.queued), b.ONE)
        blanked = n.Count(slot, b.ZERO, last, (b.store(self.queue, b.ZERO, slot),))
        counts = b.store(self.queued, b.ZERO), b.store(self.fresh, b.ZERO)
        return n.Func("drop follow-ups", body=(blanked, *counts))
