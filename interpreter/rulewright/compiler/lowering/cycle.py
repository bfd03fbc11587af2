"""The turn cycle: a move, its consequences, the passing of the turn, the endings, the skips."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from rulewright.compiler.lowering import endings
from rulewright.compiler.lowering.listing import on_offer, scoped
from rulewright.compiler.model import ids
from rulewright.compiler.model.components import History
from rulewright.compiler.model.pauses import ENDED, IN_A_TURN, UNBEGUN, Questions, blanked
from rulewright.compiler.model.rules import Clause, Model, MoveRule
from rulewright.compiler.model.turn import KEEP, PASS
from rulewright.compiler.model.turn_order import TurnOrder
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import NO_MOVE, Mode
from rulewright.core.walk import rebuilt

_MOST_SKIPS = 1000  # in a row; by then nobody is ever going to move


def fired(clauses: Iterable[Clause]) -> n.Block:
    return tuple(n.Scope(c.rule, b.when(c.test, (n.Note(c.rule), *c.body))) for c in clauses)


def restarted(model: Model, lasts: str | None) -> n.Block:
    """Gives their first values to the variables that last so long, or to all."""
    steps: list[n.Stmt] = []
    for variable in model.variables:
        if variable.lasts == lasts:
            steps += blanked(*variable.vars)
        if lasts in (None, variable.lasts):
            steps += model.starts.get(variable, ())
    return tuple(steps)


def performing(model: Model, move: MoveRule) -> n.Block:
    """The body of `move.perform`. A commit's consequences wait until all are in; see `_reveal`."""
    steps: list[n.Stmt] = [b.store(h.latest, b.NONE) for h in model.histories]
    if move.times:
        counted = b.op("min", b.op("add", b.load(move.times), b.ONE), n.Const(move.times.high))
        steps.append(b.store(move.times, counted))
    if move.played:
        steps.append(b.store(move.played.var, b.TRUE))
    steps += fired([Clause(move.rule, body=move.body)])
    return (*steps, *fired(() if move.kind == "together" else move.consequences))


class Cycle:
    """`questions` are given if steps can pause, and `flow` runs the flow up to its next turn."""

    def __init__(
        self, model: Model, questions: Questions | None = None, flow: n.Func | None = None
    ) -> None:
        self._model, self._turn, self._questions, self._flow = model, model.turn, questions, flow
        self._status, self._order = self._turn.status, TurnOrder(model, model.turn)
        self._asked: History | None = None
        """The history whose key the endings work out, and `advance` gives back as `-1 - key`."""
        self._settle = n.Func("settle", body=self._settling())
        self.advance = self._advance()
        """(player, id): the whole cycle, short of adding to the histories."""

    def setup(self, staging: n.Block | None = None) -> n.Func:
        steps = (*self.begun(), *fired(self._model.setup))
        steps += () if staging is None else self.staged(staging)
        return n.Func("setup", body=(*steps, *self.opened(staging is not None), *self.remembered()))

    def begun(self) -> n.Block:
        return *self._order.started(), *restarted(self._model, None)

    def staged(self, staging: n.Block) -> n.Block:
        turn = self._turn
        first = b.cond(b.op("le", b.ZERO, b.load(turn.next)), b.load(turn.next), b.ZERO)
        steps = (*turn.follow_ups.cleared(), *turn.handed_to(first), *staging)
        return (*steps, b.store(turn.next, n.Const(KEEP)))

    def opened(self, staged: bool = False) -> n.Block:
        """From the end of the set-up to the first move."""
        model, turn, steps = self._model, self._turn, n.Block()
        if staged and not self._flow:
            steps += (
                b.store(turn.under_way, b.TRUE),
                *turn.follow_ups.sealed(),
                *fired(model.turn_start),
            )
        if model.turn_order and not staged:
            steps += (b.store(turn.holder, self._order.first(b.load(turn.holder))),)
        # Nobody has moved yet, so an ending takes the seat before the first to have done so.
        seats = model.players.size
        before = b.lookup([(seat - 1) % seats for seat in range(seats)], b.load(turn.holder))
        return (*steps, b.store(turn.mover, before), n.Eval(b.call(self._settle)))

    def apply(self, advance: n.Func) -> n.Func:
        if not self._model.histories:
            return advance
        known = n.Local("known")
        remembered = b.when(self.mid_commit(), (), self.remembered(known))
        advanced = n.Set(known, b.call(advance, *advance.params))
        return n.Func("apply", advance.params, 0, (advanced, *remembered))

    def mid_commit(self) -> n.Expr:
        """Whether some have committed and others have yet to."""
        if all(move.kind != "together" for move in self._model.moves):
            return b.FALSE
        commits = self._turn.commits
        return b.any_of(
            b.op("le", b.ZERO, b.load(commits, n.Const(p))) for p in range(commits.size)
        )

    def remembered(self, known: n.Expr = b.ZERO) -> n.Block:
        steps: list[n.Stmt] = []
        for history in self._model.histories:
            if history in self._model.forgetful:
                flag = history.forgotten
                steps.append(n.If(b.load(flag), (n.Forget(history.index), b.store(flag, b.FALSE))))
            key = b.call(self._model.history_keys[history])
            if history is self._asked:
                key = b.cond(b.op("lt", known, b.ZERO), b.op("sub", b.NONE, known), key)
            steps.append(b.store(history.latest, key))
            steps.append(n.Remember(history.index, b.load(history.latest)))
        return b.when(b.load(self._questions.paused) if self._questions else b.FALSE, (), (*steps,))

    def _advance(self) -> n.Func:
        model, turn, status = self._model, self._turn, self._status
        player, number = n.Local("player"), n.Local("move")
        passes = (b.store(turn.next, n.Const(PASS)),)
        begin = b.when(turn.follow_ups.pending(), turn.follow_ups.answered(), passes)
        begin += restarted(model, "move")
        alone = [move for move in model.moves if move.kind != "together"]
        made = (b.store(turn.mover, player), *begin, *self._made(alone, number))
        if len(alone) < len(model.moves):
            waiting = b.load(status.waiting)
            commit = (
                b.store(turn.commits, number, player),
                b.store(status.waiting, b.op("minus", waiting, b.bit(player, waiting.width))),
                n.If(b.some(waiting), (n.Return(b.ZERO),)),
            )
            together = b.op("eq", b.load(status.mode), n.Const(int(Mode.TOGETHER)))
            made = b.when(together, (*commit, *begin, *self._reveal()), made)
        tried = b.load(self._questions.trying) if self._questions else b.FALSE
        settled = b.when(tried, (), ((n.Return if self._asked else n.Eval)(b.call(self._settle)),))
        body = (b.store(status.turn_ended, b.FALSE), *made, *settled)
        return n.Func("advance", (player, number), 0, body)

    @staticmethod
    def _made(moves: list[MoveRule], number: n.Expr) -> n.Block:
        def made(move: MoveRule) -> n.Block:
            chosen = n.Scope(move.rule, ids.chosen(move, number))
            return chosen, n.Eval(b.call(move.perform, *move.locals))

        return ids.dispatch(moves, number, made)

    def _reveal(self) -> n.Block:
        """Makes each commit in seat order, then runs each of their consequences once."""
        turn, moves = self._turn, [move for move in self._model.moves if move.kind == "together"]
        seat, number, made = n.Local("seat"), n.Local("commit"), n.Local("made", len(moves))

        def noted(move: MoveRule) -> n.Block:
            return (n.Set(made, b.op("or", made, n.Const(1 << moves.index(move), made.width))),)

        one: n.Block = (b.store(turn.commits, b.NONE, seat), b.store(turn.mover, seat))
        one += (*ids.dispatch(moves, number, noted), *self._made(moves, number))
        each = n.Set(number, b.load(turn.commits, seat)), n.If(b.op("le", b.ZERO, number), one)
        follows: dict[int, tuple[Clause, int]] = {}
        for place, move in enumerate(moves):
            for clause in move.consequences:
                follows[clause.rule] = clause, follows.get(clause.rule, (clause, 0))[1] | 1 << place
        steps: list[n.Stmt] = [
            n.Set(made, n.Const(0, made.width)),
            n.Count(seat, b.ZERO, n.Const(turn.commits.size - 1), each),
        ]
        steps.append(b.store(turn.mover, b.load(self._status.actor)))
        for _, (clause, after) in sorted(follows.items()):
            steps += b.when(b.some(b.op("and", made, n.Const(after, made.width))), fired([clause]))
        return tuple(steps)

    def _settling(self) -> n.Block:
        """Runs until somebody has a move to make, or the game is over."""
        turn, maker, skips = self._turn, n.Local("maker"), n.Local("skips")
        asked = turn.follow_ups.first_player() if turn.follow_ups.requests else b.ZERO
        steps = (
            *self._turns_passed(maker),
            *turn.follow_ups.sealed(),
            b.store(
                self._status.actor, b.cond(turn.follow_ups.pending(), asked, b.load(turn.holder))
            ),
            *self._mode(),
            b.store(turn.mover, maker),
            *self._sharing_a_key(endings.tested(self._model)),
        )
        if self._model.skips:
            steps = (
                n.Set(skips, b.ZERO),
                n.Loop((*steps, *self._skipped(skips), b.store(turn.mover, maker), n.Break())),
            )
        return (n.Set(maker, turn.moving), *steps)

    def _sharing_a_key(self, tests: n.Block) -> n.Block:
        """Where nothing follows the endings, a position that they hash need not be hashed again."""
        model, key = self._model, n.Local("key")

        def shared(func: n.Func, node: Any) -> Any:
            if isinstance(node, n.Call) and node.func is func:
                return b.do((n.Set(key, node),), key)
            return node if isinstance(node, n.Speculate) else rebuilt(node, partial(shared, func))

        for history, func in () if model.skips or self._questions else model.history_keys.items():
            if (changed := tuple(shared(func, test) for test in tests)) != tests:
                self._asked = history
                return n.Set(key, b.NONE), *changed, n.Return(b.op("sub", b.NONE, key))
        return tests

    def _turns_passed(self, maker: n.Local) -> n.Block:
        model, turn = self._model, self._turn
        holder, chosen, pending = b.load(turn.holder), b.load(turn.next), turn.follow_ups.pending()
        following = self._order.following()
        kept = b.op("eq", chosen, n.Const(KEEP))

        def moment(clauses: tuple[Clause, ...]) -> n.Block:
            return (
                (b.store(turn.mover, holder), *turn.follow_ups.sealed(), *fired(clauses))
                if clauses
                else ()
            )

        ending = (
            b.store(turn.under_way, b.FALSE),
            *self._order.turn_ends(),
            *moment(model.turn_end),
            *b.when(pending, (n.Break(),)),
        )
        steps = (
            *b.when(pending, (n.Break(),)),
            n.If(b.load(turn.under_way), (n.If(kept, (n.Break(),)), *ending)),
            *self._flowing(maker),
            b.store(
                turn.holder,
                b.cond(b.op("le", b.ZERO, chosen), chosen, b.cond(kept, holder, following)),
            ),
            b.store(turn.next, n.Const(KEEP)),
            b.store(turn.under_way, b.TRUE),
            b.store(self._status.turn_ended, b.TRUE),
            *restarted(model, "turn"),
            *(moment(model.turn_start) or (n.Break(),)),
        )
        loop = n.Loop(steps)
        return (n.Scope(model.turn_start[0].rule, (loop,)) if model.turn_start else loop,)

    def _flowing(self, maker: n.Local) -> n.Block:
        """The flow goes on when its turn passes in the ordinary way, unless the game is over."""
        if not (self._flow and (q := self._questions)):
            return ()
        turn, stage, chosen = self._turn, b.load(q.flow), b.load(self._turn.next)
        first = b.cond(b.op("le", b.ZERO, chosen), chosen, b.load(turn.holder))
        unbegun = b.op("eq", stage, n.Const(UNBEGUN))
        due = b.all_of([b.op("eq", stage, n.Const(IN_A_TURN)), b.op("eq", chosen, n.Const(PASS))])
        ended = (
            b.store(self._status.turn_ended, b.TRUE),
            b.store(turn.mover, maker),
            n.If(b.call(q.ending), (n.Break(),)),
        )
        steps = (
            n.If(
                unbegun, turn.handed_to(first), (*ended, b.store(turn.mover, b.load(turn.holder)))
            ),
            n.Eval(b.call(self._flow)),
            n.If(b.op("eq", stage, n.Const(ENDED)), ended),
        )
        return b.when(b.any_of([unbegun, due]), steps)

    def _mode(self) -> n.Block:
        """Luck goes first, then commits, then a player's own choice."""
        model, turn, status = self._model, self._turn, self._status

        def open_now(kind: str) -> n.Expr:
            moves = (move for move in model.moves if move.kind == kind)
            return b.any_of(b.all_of([on_offer(model, m), scoped(m.rule, m.gate)]) for m in moves)

        def mode(value: Mode) -> n.Block:
            return (b.store(status.mode, n.Const(int(value))),)

        kinds, choice = {move.kind for move in model.moves}, mode(Mode.PLAYER)
        if kinds == {"player"}:
            return ()
        steps: n.Block = (b.store(turn.mover, b.load(status.actor)),)
        if "together" in kinds:
            seat, waiting = n.Local("seat"), b.load(status.waiting)
            joins = b.store(status.waiting, b.op("or", waiting, b.bit(seat, waiting.width)))
            each = b.store(turn.mover, seat), *b.when(open_now("together"), (joins,))
            steps += (b.store(status.waiting, n.Const(0, waiting.width)),)
            asking = n.Count(seat, b.ZERO, n.Const(waiting.width - 1), each)
            choice = (asking, *b.when(b.some(waiting), mode(Mode.TOGETHER), choice))
        return steps + b.when(open_now("chance"), mode(Mode.CHANCE), choice)

    def _skipped(self, count: n.Local) -> n.Block:
        turn, status, steps = self._turn, self._status, list[n.Stmt]()
        lost = b.when(
            turn.follow_ups.pending(),
            turn.follow_ups.dropped(),
            (b.store(turn.next, n.Const(PASS)),),
        )
        counted = n.Set(count, b.op("add", b.checked(count, 0, _MOST_SKIPS, NO_MOVE), b.ONE))
        for skip in self._model.skips:
            body = (counted, *lost, n.Note(skip.rule), *skip.body)
            steps += b.when(scoped(skip.rule, skip.test), (n.Scope(skip.rule, body), n.Continue()))
        alone = b.op("ne", b.load(status.mode), n.Const(int(Mode.TOGETHER)))
        return b.when(alone, (b.store(turn.mover, b.load(status.actor)), *steps))
