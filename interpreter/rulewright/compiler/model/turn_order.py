"""Whose turn is next, in a ruleset that changes the order or leaves players out."""

from rulewright.compiler.model.declarations import Declarations
from rulewright.compiler.model.turn import Turn
from rulewright.core import build as b
from rulewright.core import nodes as n


class TurnOrder:
    """With none of its variables, it gives the code for plain seat order."""

    def __init__(self, model: Declarations, turn: Turn) -> None:
        self._own, self._seats = model.turn_order, model.players.size
        self._holder = b.load(turn.holder)
        self._after = self._search()

    def started(self) -> n.Block:
        if not ((order := self._own.get("turn_order")) and order.length):
            return ()
        seats = map(n.Const, range(self._seats))
        return *(b.store(order.var, p, p) for p in seats), b.store(
            order.length, n.Const(self._seats)
        )

    def first(self, otherwise: n.Expr) -> n.Expr:
        return self._or(b.call(self._after, b.NONE), otherwise) if self._own else otherwise

    def after(self, player: n.Expr) -> n.Expr:
        """The next active player, going round. `player` is read more than once."""
        seat = self._next_seat(player)
        return self._or(b.call(self._after, player), self.first(seat)) if self._own else seat

    def following(self) -> n.Expr:
        next_seat = self._next_seat(self._holder)
        if not self._own:
            return next_seat
        later = b.call(self._after, self._holder)
        if over := self._own.get("round_over"):  # the order may have changed since
            later = b.cond(b.load(over.var), b.NONE, later)
        return self._or(later, self.first(next_seat))

    def turn_ends(self) -> n.Block:
        last = b.op("lt", b.call(self._after, self._holder), b.ZERO)
        flags = {"turn_over": b.TRUE, "round_over": last}
        return tuple(b.store(self._own[k].var, v) for k, v in flags.items() if k in self._own)

    def _next_seat(self, player: n.Expr) -> n.Expr:
        return b.lookup([(seat + 1) % self._seats for seat in range(self._seats)], player)

    @staticmethod
    def _or(player: n.Expr, otherwise: n.Expr) -> n.Expr:
        found = n.Local("player")
        return b.do((n.Set(found, player),), b.cond(b.op("lt", found, b.ZERO), otherwise, found))

    def _search(self) -> n.Func:
        """(player, or -1 for the start): the next active one in the order, or -1."""
        player, place, each, passed = map(n.Local, ("player", "place", "each", "passed"))
        order, length = self._own.get("turn_order"), n.Const(self._seats)
        sets = (self._own[name].var for name in ("eliminated", "sitting_out") if name in self._own)
        out = b.op("has", b.union(map(b.load, sets), self._seats), each)
        body = (
            n.Set(each, b.load(order.var, place) if order else place),
            n.If(b.all_of([passed, b.op("le", b.ZERO, each), b.negate(out)]), (n.Return(each),)),
            n.If(b.op("eq", each, player), (n.Set(passed, b.TRUE),)),
        )
        last = b.op("sub", b.load(order.length) if order and order.length else length, b.ONE)
        steps = n.Set(passed, b.op("lt", player, b.ZERO)), n.Count(place, b.ZERO, last, body)
        return n.Func("next in turn", (player,), 0, (*steps, n.Return(b.NONE)))
