"""`prefer`: of the moves that nothing forbids, only those that rank highest are legal."""

from rulewright.compiler.lowering import listing
from rulewright.compiler.model import ids
from rulewright.compiler.model.rules import Model, MoveRule, Ranking
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import RANK_BITS, Mode

_MIDDLE = 1 << RANK_BITS - 1


class Ranks:
    """`advance` is (player, id): makes a move without adding to the histories."""

    def __init__(self, model: Model, advance: n.Func) -> None:
        self._model, self._advance = model, advance
        self._onward = {each: self._search(each) for each in model.rankings if each.depth}

    def of(self, move: MoveRule) -> n.Expr:
        """Every ranking's verdict in one integer, the first rule's uppermost."""
        packed: n.Expr = b.ZERO
        for ranking in self._model.rankings:
            value = ranking.values.get(move, b.ZERO)
            if ranking.depth and move in ranking.values:
                value = self._line(ranking, move, ranking.depth, self._onward[ranking])
            digit = b.op("add", listing.scoped(ranking.rule, value), n.Const(_MIDDLE))
            packed = b.op("add", b.op("mul", packed, n.Const(1 << RANK_BITS)), digit)
        return packed

    def function(self) -> n.Func:
        player, number = n.Local("player"), n.Local("move")

        def ranked(move: MoveRule) -> n.Block:
            return (*ids.chosen(move, number), n.Return(self.of(move)))

        body = ids.dispatch(self._model.moves, number, ranked)
        return n.Func("rank", (player, number), 0, (b.store(self._model.turn.mover, player), *body))

    def _line(self, ranking: Ranking, move: MoveRule, depth: n.Expr, onward: n.Func) -> n.Expr:
        """The move's own rank plus the best that can follow it in this turn, `depth` moves in all.
        A line that ends the game counts as going all the way."""
        turn, own = self._model.turn, ranking.values.get(move, b.ZERO)
        if move.kind != "player":
            return own
        status, player, left = turn.status, n.Local("player in question"), n.Local("left")
        mode = b.load(status.mode)
        goes_on = b.all_of(
            [
                b.op("eq", mode, n.Const(int(Mode.PLAYER))),
                b.op("eq", b.load(status.actor), player),
                b.negate(b.load(status.turn_ended)),
                b.negate(b.load(machine.questions.paused))
                if (machine := self._model.machine)
                else b.TRUE,
            ]
        )
        rest = b.cond(goes_on, b.call(onward, player, left), b.ZERO)
        rest = b.cond(b.op("eq", mode, n.Const(int(Mode.OVER))), _bound(ranking, left), rest)
        trial = n.Speculate((n.Eval(b.call(self._advance, player, ids.encoded(move))),), rest, 0)
        steps = n.Set(player, turn.moving), n.Set(left, b.op("sub", depth, b.ONE))
        return b.op("add", own, b.do(steps, b.cond(b.op("lt", b.ZERO, left), trial, b.ZERO)))

    def _search(self, ranking: Ranking) -> n.Func:
        player, depth, best = n.Local("player"), n.Local("depth"), n.Local("best")
        func, unset = n.Func("best line", (player, depth)), n.Const(-_MIDDLE)

        def tried(move: MoveRule) -> n.Block:
            if move.kind != "player":
                return ()
            better = n.Set(best, b.op("max", best, self._line(ranking, move, depth, func)))
            enough = n.If(b.op("eq", best, _bound(ranking, depth)), (n.Return(best),))
            # The loop makes each level of the search pay its fuel, even for a move with no choices.
            once = n.Count(n.Local("once"), b.ONE, b.ONE, (better, enough))
            return listing.each_legal(move, (once,))

        func.body = (
            b.store(self._model.turn.mover, player),
            n.Set(best, unset),
            *listing.each_move(self._model, tried),
            n.Return(b.cond(b.op("eq", best, unset), b.ZERO, best)),
        )
        return func


def _bound(ranking: Ranking, moves: n.Expr) -> n.Expr:
    return b.op("mul", moves, n.Const(ranking.most))
