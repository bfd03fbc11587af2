"""The job that measures components: the same games as usual, without each one, and with it.

A choice is settled before the luck that follows it, so those who have a component are no luckier
or richer than those who do not. What is dealt at the start has been shared out by luck already.

A learner climbs by small steps, so it may pass by two cards that are poor apart and good together.
Those that it shuns are therefore also given to it in pairs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from rulewright.analysis.catalogue import (
    ANY_STAKE,
    Catalogue,
    Thing,
    as_dealt,
    holdings,
    unit_cells,
)
from rulewright.analysis.entrants import habits, listings
from rulewright.analysis.lineups import (
    CHANCES,
    FIRST,
    TAKES,
    USES,
    Handicap,
    Marks,
    Outcomes,
    play_lineups,
)
from rulewright.analysis.matches import Match, script
from rulewright.analysis.statistics import Sums
from rulewright.analysis.tally import Column, Tally, shares_of, sums_of
from rulewright.analysis.variants import extended, shares_positions
from rulewright.core.luck import draw
from rulewright.diagnostics.errors import RulesetError
from rulewright.game import Game, Move, State, internal
from rulewright.game.internal import compiled

YARDSTICKS = "wins", "points", "payoff"
FEW_PLAYERS = 0.25
_SCOUTS = 48  # games that tell how many chances a player has, and what they take
_MODEST = 0.25  # the quantile, among the prices that players pay
_FEWEST_PAIRED = 4  # games


def trial(game: Game, match: Match, first: int, count: int) -> Tally:
    assert match.catalogue
    run = _Trial(game, match, match.catalogue, range(first, first + count))
    for number in match.catalogue.tested:
        way = match.catalogue.entries[number].way
        {"chosen": run.chosen, "dealt": run.dealt, "deployed": run.deployed}[way](number)
    if match.is_native:  # a search sees combinations for itself
        run.paired()
    return Tally(count, 0, run.sums)


class _Trial:
    def __init__(self, game: Game, match: Match, catalogue: Catalogue, games: range) -> None:
        self.game, self.match, self.catalogue, self.games = game, match, catalogue, games
        self.sums: dict[tuple[str, int], Sums] = {}
        self.seats = np.asarray(games) % len(game.players)
        self.usual = self._play(games)
        self.results = self._results(self.usual)
        scouts = _SCOUTS if match.is_native else min(len(games), _SCOUTS)
        self.scouted = self._play(range(match.games, match.games + scouts)).facts
        bought = zip(catalogue.entries, self.scouted[..., TAKES].sum(axis=(0, 1)), strict=True)
        paid = sorted(x.price for x, times in bought if x.price > 0 for _ in range(times))
        self.modest = paid[int(_MODEST * len(paid))] if paid else 0
        for (taken, other), times in np.ndenumerate(self.usual.preferred):
            if times:
                self.sums["preferred", taken * len(catalogue.entries) + other] = Sums.group(
                    int(times), 1
                )
        self._held: list[list[set[Thing]]] = []

    def chosen(self, number: int) -> None:
        facts, chances = self.usual.facts[:, :, number], self.scouted[:, :, number, CHANCES]
        taken, offered = facts[..., TAKES] > 0, facts[..., CHANCES] > 0
        self._by_game("taken", number, taken)
        self._by_game("offered", number, offered)
        for topic, fact in ("chances", CHANCES), ("takes", TAKES), ("uses", USES):
            self._by_game(topic, number, facts[..., fact])
        self._add("first", number, Sums.group(int(facts[..., FIRST].sum()), int(taken.sum())))

        def arm(within: int, eager: bool = False) -> Column:
            if within and (taken == offered).all():  # nobody needs to be made to
                return self._own(self.results)
            handicap = Handicap(number, within, self.match.cooperative, eager, self._stake(number))
            return self._own(self._results(self._play(self.games, handicap)))

        within = max(int(chances.sum() / max(np.count_nonzero(chances), 1)), 1)
        barred = arm(0)
        self._note("missed", number, self._own(self.results) - barred)
        self._note("given", number, arm(within) - barred)
        used = self.catalogue.entries[number].used
        self._note("early", number, arm(1, used) - barred)
        if used:
            self._note("eager", number, arm(within, True) - barred)

    def paired(self) -> None:
        """All the pairs together get as many games as one more way of trying each component."""
        entries, seats = self.catalogue.entries, len(self.game.players)
        part = (self.scouted > 0).mean(axis=(0, 1))
        shunned = [
            number
            for number in sorted(self.catalogue.tested, key=lambda n: entries[n].price)
            if entries[number].kind != "move"
            and part[number, TAKES] < FEW_PLAYERS * part[number, CHANCES]
        ]
        count = 2 * len(self.games) // (len(shunned) + 1) // seats * seats
        for one, other in combinations_with_replacement(shunned * (count >= _FEWEST_PAIRED), 2):
            handicap = Handicap(one, 1, self.match.cooperative, True, self._stake(other), other)
            gain = self._results(self._play(self.games[:count], handicap)) - self.results[:count]
            self._note("paired", one * len(entries) + other, self._own(gain))

    def _stake(self, number: int) -> int:
        """It is taken in place of what costs no more, or little. Or else a fair card would be
        blamed for the dearest one that its player had to pass up."""
        entry = self.catalogue.entries[number]
        return ANY_STAKE if entry.kind == "move" else max(entry.price, self.modest)

    def dealt(self, number: int) -> None:
        game, entry, seats = self.game, self.catalogue.entries[number], len(self.game.players)
        if not self._held:
            deals = (as_dealt(game, self.usual.script(index)) for index in range(len(self.games)))
            self._held = [[holdings(game, deal, seat) for seat in range(seats)] for deal in deals]
        thing = Thing(compiled(game).model.domains[entry.domain], entry.name)
        held = np.array([[thing in each for each in row] for row in self._held])
        self._by_game("taken", number, held)
        for seat in range(seats):
            self._note(f"held by {seat}", number, self.results[held[:, seat], seat])
            self._note(f"lacked by {seat}", number, self.results[~held[:, seat], seat])

    def deployed(self, number: int) -> None:
        name, seats = self.catalogue.entries[number].name, len(self.game.players)
        for seat in range(seats):
            part = slice(seat * len(self.games) // seats, (seat + 1) * len(self.games) // seats)
            if self.games[part] and (without := _without(self.game, name, seat)):
                barred = self._results(self._play(self.games[part], staged=without))
                for topic in "given", "missed":
                    self._note(topic, number, (self.results[part] - barred)[:, seat])

    def _play(
        self, games: range, handicap: Handicap | None = None, staged: Game | None = None
    ) -> Outcomes:
        game, match, marks, scripts = self.game, self.match, self.catalogue.marks, None
        start = State(game, internal.position(staged.start()), None, None) if staged else None
        if match.is_native:
            lineup, weights = listings(game, match.agents), habits(game, match.practice, match.seed)
        else:
            lineup, weights = listings(game, ["random"] * len(match.agents)), habits(game, 0)
            ties = [handicap and _Tie.of(handicap, marks, match, number) for number in games]
            scripts = [
                script(staged or game, match, *each) for each in zip(games, ties, strict=True)
            ]
        return play_lineups(
            start or game.start(), [lineup], weights, match.seed, games, marks,
            handicap or Handicap(), scripts,
        )  # fmt: skip

    def _results(self, played: Outcomes) -> Column:
        """By game, seat and yardstick. Points are a lead over the rivals, times their number."""
        game, match, seats = self.game, self.match, len(self.game.players)
        won = played.winners[:, None] >> np.arange(seats) & 1
        points = played.scores.astype(object) * (-1 if match.lowest_leads else 1)
        decided = won.any(axis=1)
        ahead = (points == points.max(axis=1, keepdims=True)) | (won == 0)
        self._add("by score", 0, sums_of(ahead.all(axis=1)[decided]))
        self._add("cut short", 0, sums_of(played.over == 0))
        if not match.cooperative:
            points = points * seats - points.sum(axis=1, keepdims=True)
        return np.stack([shares_of(game, won, match.cooperative), points, played.payoffs], axis=2)

    def _own(self, results: Column) -> Column:
        own: Column = results[np.arange(len(results)), self.seats[: len(results)]]
        return own

    def _note(self, topic: str, number: int, results: Column) -> None:
        for place, yardstick in enumerate(YARDSTICKS):
            self._add(f"{topic} {yardstick}", number, sums_of(results[:, place]))

    def _by_game(self, topic: str, number: int, values: Column) -> None:
        self._add(topic, number, Sums.group(int(values.sum()), values.size))

    def _add(self, topic: str, number: int, sums: Sums) -> None:
        self.sums[topic, number] = self.sums.get((topic, number), Sums()).plus(sums)


@dataclass
class _Tie:
    """A handicap for one game between agents that do not play in the kernel."""

    handicap: Handicap
    marks: Marks
    seat: int
    due: int

    @classmethod
    def of(cls, handicap: Handicap, marks: Marks, match: Match, number: int) -> "_Tie":
        due = 1 + draw(match.seed, number, -1, max(handicap.within, 1))
        return cls(handicap, marks, number % len(match.agents), due)

    def __call__(self, seat: int, moves: Sequence[Move], choice: Move) -> Sequence[Move]:
        (tested, within, everyone, eager, most_stake, _), marks = self.handicap, self.marks
        if seat != self.seat and not everyone:
            return ()
        if not within:
            return [move for move in moves if not marks.is_taking(move.id, tested)]
        if self.due and (taking := [move for move in moves if marks.is_taking(move.id, tested)]):
            put_off = int(marks.stakes[choice.id] > most_stake)
            self.due = 0 if choice in taking else max(self.due - 1, put_off)
            return () if self.due else taking
        if eager and not self.due and marks.uses[choice.id] < 0:
            return [move for move in moves if marks.uses[move.id] == tested]
        return ()


@lru_cache(maxsize=64)
def _without(game: Game, name: str, seat: int) -> Game | None:
    """The game with one such unit of that player's destroyed before the start."""
    for cell in unit_cells(game, name, seat)[:1]:
        place = cell if cell.isidentifier() else "_".join(cell.lower().split())
        try:
            examples = {"without": {"set": f"destroy({place}.unit)"}}
            variant = extended(game, {"examples": examples}, "without")
            variant.start()
        except RulesetError:  # its own names, or its invariants, are against it
            return None
        return variant if shares_positions(game, variant) else None
    return None
