"""Visits every position of one setting if they are few enough, and else looks for novel ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import compress

from rulewright.diagnostics.errors import RulesetError
from rulewright.game import Game, internal
from rulewright.game.internal import compiled
from rulewright.game.namesakes import clash
from rulewright.runtime.kernels.steps import Step
from rulewright.validation import replay
from rulewright.validation.budget import Budget
from rulewright.validation.endless import ADVICE, at_endings
from rulewright.validation.exploration import Allowance, Exploration
from rulewright.validation.report import Finding, counted
from rulewright.validation.search import Search

_BREADTH, _BEYOND = 8, 12  # these parts of the moves that random games may make


def allowance(budget: Budget, share: float, effort: float, usual: bool) -> Allowance:
    """The `budget` is for a `share` of the effort. A proof of the usual setting has it all."""
    mine = effort if usual else share
    return Allowance(int(budget.moves * mine / share) // _BREADTH, budget.moves // _BEYOND, mine)


class Proof:
    """What it meets is added to the record of the `search`, whose compiled code it shares."""

    def __init__(self, search: Search, allowance: Allowance, seed: int) -> None:
        self._search, self._allowance, self._seed = search, allowance, seed
        self._explored = explored = self._exploration(Step.MOVES, allowance)
        for hit in explored.hits():
            assert hit.failure
            search.note_failure(hit.failure, hit.moves)
        self.moves = explored.job.made
        self.positions = explored.positions if explored.complete and not search.failures else 0
        """How many there are, if every move from each was made and tested."""
        times, kept = explored.job.times, explored.job.kept
        made = compress(range(search.game.action_count), times)
        self.made = Counter({move: times[move] for move in made})
        self.fired = Counter(dict(enumerate(explored.fired)))
        if self.positions:
            endings = kept.endings[: kept.size].tolist()
            for rule in set(endings) - {-1} - search.endings.keys():
                search.endings[rule] = self._game(endings.index(rule))

    def _exploration(self, listing: Step, allowance: Allowance) -> Exploration:
        game = compiled(self._search.game)
        start = internal.position(self._search.game.start())
        return Exploration(
            game.engine, [game.model], start, allowance, self._seed,
            listing=listing, apply=Step.COUNTED_APPLY,
        )  # fmt: skip

    def _game(self, position: int) -> list[int]:
        return self._explored.game(self._explored.job.kept.entries[position])

    def count_refusals(self) -> None:
        """Goes over the positions again with the slower listing, which notes what forbids."""
        again = self._exploration(Step.COUNTED_MOVES, self._allowance)
        if list(again.hits()):
            self.positions = 0
        self.fired = Counter(dict(enumerate(again.fired)))

    @cached_property
    def _can_end(self) -> list[bool]:
        """By position. It is a search backwards from the endings."""
        kept, size, game = self._explored.job.kept, self.positions, self._search.game
        sources: list[list[int]] = [[] for _ in range(size)]
        for source, _, target in self._explored.edges() if size else ():
            sources[target].append(source)
        # What lies past the ply limit was not visited, so it may hold an ending.
        can_end = [kept.endings[at] >= 0 or kept.depths[at] >= game.ply_limit for at in range(size)]
        waiting = [at for at in range(size) if can_end[at]]
        while waiting:
            for source in sources[waiting.pop()]:
                if not can_end[source]:
                    can_end[source] = True
                    waiting.append(source)
        return can_end

    @property
    def always_can_end(self) -> bool:
        deepest = self._explored.job.kept.depths[max(self.positions - 1, 0)]
        return bool(self.positions) and deepest < self._search.game.ply_limit and all(self._can_end)

    def traps(self, game: Game) -> Iterator[Finding]:
        """The nearest position with no way to an ending. `game` is on the reference engine."""
        if not all(can_end := self._can_end):
            state = replay.reached(game, self._game(can_end.index(False)))
            since = f"the position after {counted(state.ply, 'move')}" if state.ply else "the start"
            message = f"The game can never end from {since}, whatever is played. {ADVICE}"
            known = "ply_limit" in compiled(game).model.sections and any(can_end)
            severity = "warning" if known else "error"
            found = at_endings(game, "endless", message, severity, replay.notations(state))
            yield replay.finding(found, state)

    def namesakes(self, game: Game) -> Iterator[Finding]:
        alike = defaultdict[str, list[int]](list)
        for move in self.made if self.positions else ():
            with suppress(RulesetError):  # `notation` reports it
                alike[str(game.move(move))].append(move)
        names = {move: name for name, moves in alike.items() if moves[1:] for move in moves}
        here, offered = -1, dict[str, int]()
        for source, move, _ in self._explored.edges() if names else ():
            if source != here:
                here, offered = source, {}
            if move in names and (other := offered.setdefault(names[move], move)) != move:
                state = replay.reached(game, self._game(source))
                yield replay.finding(clash(state, game.move(other), game.move(move)), state)
                return
