"""Plays whole games under one setting: at random, in styles, and steered toward what is rare.

A style is swarm testing: each batch favours other kinds of move. Steering is feedback-guided
fuzzing: the games with the rarest moves and the most extreme lengths and scores are kept as a
corpus, and new games branch from them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, pairwise
from random import Random

from rulewright.core.nodes import Fault
from rulewright.core.program import OUT_OF_FUEL, Failure
from rulewright.diagnostics import limits
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.simulation import Batch, random_games
from rulewright.simulation.kernels import End
from rulewright.validation.budget import PLAIN_EVERY, Budget
from rulewright.validation.trials import MOST_BIASED, STRONGEST, Style

_PILOTS = 8
_ROUNDS = 20  # of equal size: the first few at random, then styles and steering by turns
_UNIFORM_ROUNDS = 5
_MOST_FAILURES = 12  # in a batch; by then more games would only fail alike
_LARGEST_BATCH = 400_000  # moves
_KEPT_MOVES = 1_000_000
_RAREST = 6
_MOST_DRY = 100


def games_in(batch: Batch) -> Iterator[Sequence[int]]:
    return (batch.moves[start:end] for start, end in pairwise([0, *batch.ends]))


def moves_of(batch: Batch, index: int) -> Sequence[int]:
    return batch.moves[batch.ends[index - 1] if index else 0 : batch.ends[index]]


class Search:
    def __init__(self, game: Game, budget: Budget, seed: int) -> None:
        self.game, self.budget, self.rng = game, budget, Random(seed)
        # Looking through a history takes longer at each move, so such games cannot go on as far.
        self.limit = min(
            game.ply_limit, limits.PLIES if compiled(game).program.histories else game.ply_limit
        )
        self.games = self.moves = 0
        self.spent = 0
        """Moves, with those of the games that are not recorded."""
        self.made = Counter[int]()
        """By move id."""
        self.fired = Counter[int]()
        """By rule."""
        self.failures: dict[tuple[Fault, int | None], tuple[Failure, Sequence[int]]] = {}
        """Each different fault, with the shortest game that showed it."""
        self.endings: dict[int, Sequence[int]] = {}
        """By rule, a short game that it ended."""
        self.results = set[tuple[int, ...]]()
        """The different payoffs with which games ended."""
        self.unfinished: list[Sequence[int]] = []
        """Games played at random that reached `limit`."""
        self.suspects: list[Sequence[int]] = []
        """Games played in a style that were broken off."""
        self.kept: list[Sequence[int]] = []
        """The first games played."""
        self.broken_off = 0
        self._seed, self._number, self._dry = seed, 0, 0
        self._extremes: dict[object, tuple[int, Sequence[int]]] = {}
        self._rare: dict[int, Sequence[int]] = {}

    def play(
        self,
        count: int,
        most_plies: int,
        bias: Sequence[int] | None = None,
        scripts: Sequence[Sequence[int]] | None = None,
        most_failures: int | None = None,
    ) -> Batch:
        """New games, of which nothing is recorded."""
        self._number += count
        batch = random_games(
            self.game.start(), self._seed, self._number - count, count, checked=True, tallied=True,
            plain_every=PLAIN_EVERY, bias=bias, scripts=scripts, most_plies=most_plies,
            most_failures=most_failures,
        )  # fmt: skip
        self.spent += len(batch.moves)
        self._dry += sum(failure.fault == OUT_OF_FUEL for failure in batch.failures.values())
        return batch

    @property
    def exhausted(self) -> bool:
        """Running out of fuel takes as long as thousands of games, so it may not happen often."""
        return self._dry > _MOST_DRY

    def run(
        self, styles: Iterator[Style], known: list[Sequence[int]], progress: Callable[[float], None]
    ) -> None:
        """`known` are games that the author thought worth writing down."""
        budget, limit = self.budget, min(self.limit, self.budget.moves)
        while self.games < _PILOTS and self.moves < budget.moves // 4:
            self._record(self.play(1, limit), uniform=True)
        if not self.failures:
            self.budget = budget = budget.revised(sorted(self.kept, key=len)[len(self.kept) // 2])
        length = self.moves // self.games + 1
        count = min(budget.games, budget.moves // length) + 1
        rounds = min(max(_ROUNDS, count * length // _LARGEST_BATCH), count)
        count, patience = count // rounds, min(limit, 4 * length + 40)
        for done in range(rounds):
            if self.moves > budget.moves or self._dry:
                break
            if done % _ROUNDS < _UNIFORM_ROUNDS * min(rounds, _ROUNDS) / _ROUNDS:
                self._record(self.play(count, limit, None, None, _MOST_FAILURES), uniform=True)
                continue
            if done % 2:
                bias, scripts = next(styles).bias(self.game), None
            else:
                bias, scripts = self._toward_rare_moves(), self._branches(count, known)
            self._record(self.play(count, patience, bias, scripts, _MOST_FAILURES), uniform=False)
            progress((done + 1) / rounds)

    def _toward_rare_moves(self) -> list[int] | None:
        """The less often a move has been made, the more it is favoured."""
        if self.game.action_count > MOST_BIASED or not self.made:
            return None
        weights, most = [STRONGEST] * self.game.action_count, max(self.made.values())
        for move, times in self.made.items():
            weights[move] = min(STRONGEST, most // times)
        return weights

    def _branches(self, count: int, known: list[Sequence[int]]) -> list[Sequence[int]]:
        """Beginnings of the most unusual games so far, from which to play on another way."""
        parents = [*known, *self._rare.values(), *(game for _, game in self._extremes.values())]
        rng, scripts = self.rng, list[Sequence[int]]()
        for parent in rng.choices(parents or [()], k=count):
            scripts.append(parent[: round(len(parent) * (1 - rng.random() ** 2))])
        return scripts

    def note_failure(self, failure: Failure, game: Sequence[int]) -> None:
        key = failure.fault, failure.rule
        if key not in self.failures or len(game) < len(self.failures[key][1]):
            self.failures[key] = failure, game

    def _record(self, batch: Batch, uniform: bool) -> None:
        self.games += len(batch)
        self.moves += len(batch.moves)
        self.fired.update(dict(enumerate(batch.fired)))
        ids = range(self.game.action_count)
        present = sorted(set(batch.moves)) if len(ids) > MOST_BIASED else compress(ids, batch.made)
        made = {move: batch.made[move] for move in present}
        self.made.update(made)
        if self.moves - len(batch.moves) < _KEPT_MOVES:
            self.kept += games_in(batch)
        for index, failure in batch.failures.items():
            self.note_failure(failure, moves_of(batch, index))
        lengths = [end - start for start, end in pairwise([0, *batch.ends])]
        by_length = sorted(range(len(batch)), key=lengths.__getitem__)
        over = [index for index in by_length if batch.how[index] == End.OVER]
        for rule, index in {batch.endings[index]: index for index in reversed(over)}.items():
            if rule not in self.endings or lengths[index] < len(self.endings[rule]):
                self.endings[rule] = moves_of(batch, index)
        seats = len(self.game.players)
        paid = zip(*(batch.payoffs[seat::seats] for seat in range(seats)), strict=True)
        self.results.update(compress(paid, (how == End.OVER for how in batch.how)))
        cut = [index for index in by_length if batch.how[index] == End.CUT_SHORT]
        self.broken_off += len(cut)
        if uniform:
            whole = (index for index in cut if lengths[index] == self.limit)
            self.unfinished += (moves_of(batch, index) for index in whole)
        else:
            self.suspects += (moves_of(batch, index) for index in cut[:2])
        self._note_extremes(batch, lengths, over)
        self._note_rare(batch, made)

    def _note_extremes(self, batch: Batch, lengths: list[int], over: list[int]) -> None:
        players = len(self.game.players)
        measures: list[Sequence[int]] = [lengths]
        measures += [batch.scores[seat::players] for seat in range(players * self.game.has_score)]
        for place, measure in enumerate(measures if over else ()):
            for sign, pick in (1, max), (-1, min):
                index = pick(over, key=measure.__getitem__)
                value, best = sign * measure[index], self._extremes.get((place, sign))
                if best is None or value >= best[0]:
                    self._extremes[place, sign] = value, moves_of(batch, index)

    def _note_rare(self, batch: Batch, made: dict[int, int]) -> None:
        """Keeps games as far as each of the rarest moves."""
        for move in sorted(made, key=self.made.__getitem__)[:_RAREST]:
            place = batch.moves.index(move)
            start = max((end for end in batch.ends if end <= place), default=0)
            self._rare[move] = batch.moves[start : place + 1]
        rarest = sorted(self._rare, key=self.made.__getitem__)[:_RAREST]
        self._rare = {move: self._rare[move] for move in rarest}
