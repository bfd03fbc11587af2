"""Proves bounds on the values of positions, by expectiminimax with alpha-beta pruning.

A player's position is worth its best move, and luck's the weighted mean of its moves, in exact
fractions. A transposition table keeps a lower and an upper bound for each position, as the first
player's payoff. Moves are ordered by the killer and history heuristics: first the move that last
caused a cut-off at this depth, then those that have done so most often anywhere.

`solution.py` deepens the search iteratively, with one pass for each player at each depth. A pass
asks what that player can be sure of if whatever lies past the horizon, or round a cycle, goes as
badly for them as it can. So what a pass proves stays true by whichever path a position is reached,
and the two passes give a bound on each side. A position is solved when its bounds meet.
"""

from __future__ import annotations

import marshal
from collections import Counter
from collections.abc import Callable, Generator
from fractions import Fraction
from typing import Any, TypeAlias

from rulewright.core.program import NO_MOVE, Failure, Mode, Position
from rulewright.game import Game
from rulewright.game.internal import compiled

Value: TypeAlias = int | Fraction
_Search: TypeAlias = Generator[Any, Value, Value]
_ENTRY_BYTES = 200  # besides the key: its place in a dictionary, and its bounds
_LEVEL_BYTES = 2000  # besides the position: a move's search, while it waits on the next


class Unsuitable(Exception):
    """The game turns out to be of a kind that has no single value. The message says why."""


class Solver:
    def __init__(self, game: Game, spend: Callable[[int], None]) -> None:
        """`spend` is told the bytes in use at every step, and raises to stop the search."""
        program, self._engine, self._spend = compiled(game).program, compiled(game).engine, spend
        status = program.status
        self._mode, self._actor, self._payoffs = (
            program.offsets[var] for var in (status.mode, status.actor, status.payoffs)
        )
        self._lasting, self._seats = program.lasting, len(game.players)
        self._unknown: tuple[Value, Value] = game.payoff_range
        self._sum = game.payoff_sum
        self._level = _LEVEL_BYTES + 8 * len(program.blank.slots)
        self.bounds: dict[bytes, tuple[Value, Value]] = {}
        self.line: list[int] = []
        """The moves to where the search stands."""
        self.proofs = 0
        self.met_horizon = self.met_cycle = self.met_luck = False
        self._bytes = self._inexact = 0
        self._sign = 1
        self._on_path: set[bytes] = set()
        self._ceilings: dict[bytes, tuple[int, Value]] = {}
        """The most that this pass can prove of a position, and with what depth left."""
        self._tries, self._cutoffs = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
        self._killers: dict[int, int] = {}
        """At each distance from the root, the move that last settled a position."""

    def known(self, position: Position) -> tuple[Value, Value]:
        return self._entry(position)[1]

    def begin(self, sign: int) -> None:
        """Starts a pass: with 1 for the first player, with -1 against."""
        self._sign, self._ceilings = sign, {}

    def prove(self, position: Position, depth: int) -> None:
        low, high = sorted(self._sign * bound for bound in self._unknown)
        # Generators on a list stand in for recursion, which a long game would overflow.
        stack: list[_Search] = [self._search(position, low, high, depth)]
        value: Any = None
        while stack:
            try:
                stack.append(stack[-1].send(value))
                value = None
            except StopIteration as done:
                stack.pop()
                value = done.value

    def census(self, position: Position, steps: int) -> int | None:
        """How many positions can be reached, if so many steps are enough to visit them all."""
        key, self.line = self._key(position), []
        seen, size = {key}, len(key) + _ENTRY_BYTES
        path = [(position, iter(self.options(position)[1]))]
        for _ in range(steps):
            self._spend(self._bytes + len(seen) * size)
            position, moves = path[-1]
            if (move := next(moves, None)) is None:
                path.pop()
                if not path:
                    return len(seen)
                continue
            self.line[len(path) - 1 :] = [move]
            child = self._engine.apply(position, position.slots[self._actor], move)
            if (key := self._key(child)) not in seen:
                seen.add(key)
                path.append((child, iter(self.options(child)[1])))
        return None

    def options(self, position: Position) -> tuple[int, list[int], list[int]]:
        """Who acts, their moves, and the weights."""
        mode, actor = position.slots[self._mode], position.slots[self._actor]
        if mode == Mode.OVER:
            return actor, [], []
        if mode == Mode.TOGETHER:
            raise Unsuitable("its players move at the same time, so best play may need a bluff")
        moves, weights = self._engine.moves(position, actor)
        if not moves:
            raise Failure(NO_MOVE)
        return actor, moves, weights

    def _key(self, position: Position) -> bytes:
        # Version 2 writes equal values alike, whether or not they are the same object.
        parts: Any = self._lasting(position.slots), position.histories
        return marshal.dumps(parts, 2)

    def _entry(self, position: Position) -> tuple[bytes, tuple[Value, Value]]:
        key, slots = self._key(position), position.slots
        if (bounds := self.bounds.get(key)) is None:
            bounds = self._unknown
            if slots[self._mode] == Mode.OVER:
                payoffs = slots[self._payoffs : self._payoffs + self._seats]
                self._sum = sum(payoffs) if self._sum is None else self._sum
                if self._seats > 1 and sum(payoffs) != self._sum:
                    raise Unsuitable("one player's gain is not always the other's loss")
                bounds = payoffs[0], payoffs[0]
            self.bounds[key] = bounds
            self._bytes += len(key) + _ENTRY_BYTES
        return key, bounds

    def _search(self, position: Position, alpha: Value, beta: Value, depth: int) -> _Search:
        """What the pass's player can be sure of: at least the result if that is above `alpha`,
        and, unless a guess was made on the way, at most the result if that is below `beta`."""
        self._spend(self._bytes + len(self._ceilings) * _ENTRY_BYTES + len(self.line) * self._level)
        key, (low, high) = self._entry(position)
        if self._sign < 0:
            low, high = -high, -low
        if low == high or low >= beta:
            return low
        if high <= alpha:
            return high
        if depth == 0 or key in self._on_path:
            self.met_horizon |= depth == 0
            self.met_cycle |= depth > 0
            self._inexact += 1
            return low
        deepest, ceiling = self._ceilings.get(key, (-1, high))
        if deepest >= depth and ceiling <= max(alpha, low):
            self._inexact += 1
            return ceiling
        alpha, beta, inexact = max(alpha, low), min(beta, high), self._inexact
        self._on_path.add(key)
        if position.slots[self._mode] == Mode.CHANCE:
            value, exact = (yield from self._expected(position, depth)), True
        else:
            value, exact = (yield from self._best(position, alpha, beta, depth)), False
        self._on_path.remove(key)
        before = low, high
        if exact or value > alpha:
            low = max(low, value)
        if (exact or value < beta) and inexact == self._inexact:
            high = min(high, value)
        elif exact or value < beta:
            self._ceilings[key] = depth, max(low, value)
        self.proofs += before != (low, high)
        self.bounds[key] = (low, high) if self._sign > 0 else (-high, -low)
        return min(max(value, low), high)

    def _best(self, position: Position, alpha: Value, beta: Value, depth: int) -> _Search:
        actor, moves, _ = self.options(position)
        ours, ply = (actor == 0) == (self._sign > 0), len(self.line)
        moves = sorted(
            moves, key=lambda m: (self._cutoffs[actor, m] + 1) / (self._tries[actor, m] + 2)
        )
        best: Value | None = None
        promising = self._killers.get(ply)
        while moves:
            move = moves.pop(moves.index(promising) if promising in moves else -1)
            self._tries[actor, move] += 1
            self.line.append(move)
            child = self._engine.apply(position, actor, move)
            value = yield self._search(child, alpha, beta, depth - 1)
            self.line.pop()
            if ours:
                best, alpha = value if best is None else max(best, value), max(alpha, value)
            else:
                best, beta = value if best is None else min(best, value), min(beta, value)
            if alpha >= beta:
                self._cutoffs[actor, move] += 1
                self._killers[ply] = move
                break
            # Where the reply that spoilt this move is open to us too, it is worth making first.
            promising = self._killers.get(ply + 1)
        assert best is not None
        return best

    def _expected(self, position: Position, depth: int) -> _Search:
        actor, moves, weights = self.options(position)
        low, high = sorted(self._sign * bound for bound in self._unknown)
        total: Value = 0
        self.met_luck = True
        for move, weight in zip(moves, weights, strict=True):
            self.line.append(move)
            child = self._engine.apply(position, actor, move)
            total += weight * (yield self._search(child, low, high, depth - 1))
            self.line.pop()
        mean = Fraction(total, sum(weights))
        self._bytes += 100 + mean.denominator.bit_length() // 2
        return mean
