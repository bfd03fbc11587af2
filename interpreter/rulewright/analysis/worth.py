"""Reads what each component is worth out of the trials.

Each learner's games are one group, so an interval allows for how learners differ as well as for
the luck of play. One learner may take to one of two equal cards; ten will not all take to the same.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce

from rulewright.analysis.catalogue import Catalogue
from rulewright.analysis.records import Appraisal, Trials
from rulewright.analysis.statistics import Estimate, Sums, mean, widened
from rulewright.analysis.tally import Tally, has_margins, whole_win
from rulewright.analysis.verdicts import judged
from rulewright.game import Game

_DECIDES = 0.98  # of the games, for the score to count as what wins


def appraised(
    game: Game, catalogue: Catalogue, tallies: Sequence[Tally], cooperative: bool, whole: bool
) -> tuple[list[Appraisal], list[Appraisal], Trials]:
    """The components and the kinds of move. Verdicts need the `whole` field to judge against."""
    seats, entries = len(game.players), catalogue.entries
    unit = _unit(game, _pooled(each.get("by score") for each in tallies), cooperative)
    scales = {"wins": whole_win(game), "points": 1 if cooperative else seats - 1, "payoff": 1}
    pairs = sorted({pair for each in tallies for pair in each.numbers("paired wins")})
    tests = sum(1 + (entries[n].way == "chosen") + entries[n].used for n in catalogue.tested)
    tests += len(pairs)

    def effect(topic: str, yardstick: str, number: int) -> Estimate:
        if topic == "paired":
            groups = (each.get(f"paired {yardstick}", number) for each in tallies)
        elif entries[number].way == "dealt":
            groups = (_dealt(each, yardstick, number, seats) for each in tallies)
        else:
            groups = (_chosen(each, topic, yardstick, number) for each in tallies)
        return widened(mean(_pooled(groups), scales[yardstick], signed=True), tests)

    def usage(topic: str, number: int) -> Estimate | None:
        sums = _pooled(each.get(topic, number) for each in tallies)
        if sums.n and topic == "taken":
            return _part(mean(sums))
        return mean(sums) if sums.n else None

    found = {}
    for number in catalogue.tested:
        entry = entries[number]
        ways = {topic: effect(topic, unit, number) for topic in ("given", "early", "eager")}
        known = {topic: each.value for topic, each in ways.items() if each.value is not None}
        if best := max(known, key=known.__getitem__, default=None):
            found[number] = Appraisal(
                entry.name, entry.kind, ways[best], effect(best, "wins", number),
                effect("missed", unit, number), None, None, None, entry.way, entry.taken_by or None,
                usage("taken", number), usage("takes", number), usage("chances", number),
                usage("uses", number) if entry.used else None, usage("first", number),
            )  # fmt: skip

    alone = {number: max(each.worth.value or 0, 0) for number, each in found.items()}
    for pair in sorted(pairs, key=lambda pair: effect("paired", unit, pair).value or 0):
        both, worth = divmod(pair, len(entries)), effect("paired", unit, pair)
        if (worth.low or 0) > sum(alone[number] for number in both):
            for one, other in both, both[::-1]:
                wins, name = effect("paired", "wins", pair), entries[other].name
                found[one] = replace(found[one], worth=worth, wins=wins, partner=name)

    def preferred(taken: int, other: int) -> int:
        return sum(each.get("preferred", taken * len(entries) + other).x for each in tallies)

    if whole:
        found = judged(game, entries, found, preferred, cooperative)
    left = [each.name for number, each in enumerate(entries) if whole and number not in found]
    ranked = sorted(
        found, key=lambda n: (-(found[n].worth.value or 0), -(found[n].wins.value or 0))
    )
    return (
        [found[number] for number in ranked if not (whole and entries[number].is_whole)],
        [found[number] for number in ranked if entries[number].kind == "move"],
        Trials(unit, sum(each.games for each in tallies), len(tallies), left),
    )


def _unit(game: Game, by_score: Sums, cooperative: bool) -> str:
    """Points tell a strong card from an overwhelming one, where both would win every game."""
    if has_margins(game):
        return "payoff"
    decides = cooperative or by_score.x >= _DECIDES * by_score.n > 0
    return "points" if game.has_score and decides else "wins"


def _pooled(groups: Iterable[Sums]) -> Sums:
    return reduce(Sums.plus, (Sums.group(each.x, each.n) for each in groups if each.n), Sums())


def _part(estimate: Estimate) -> Estimate:
    return replace(estimate, high=estimate.high and min(estimate.high, 1.0))


def _chosen(tally: Tally, topic: str, yardstick: str, number: int) -> Sums:
    """Players are made to take it only as often as they would pass it by.

    Otherwise a good card would be blamed for being forced on them at the wrong moment.
    """
    forced, free = (tally.get(f"{each} {yardstick}", number) for each in (topic, "missed"))
    willing = tally.get("taken", number).x / max(tally.get("offered", number).x, 1)
    return Sums.group(round(willing * free.x + (1 - willing) * forced.x), forced.n)


def _dealt(tally: Tally, yardstick: str, number: int, seats: int) -> Sums:
    """Those who held it are set against those in the same seat who did not."""
    gaps = []
    for seat in range(seats):
        held, lacked = (tally.get(f"{x} by {seat} {yardstick}", number) for x in ("held", "lacked"))
        if held.n and lacked.n:
            gaps.append(held.x / held.n - lacked.x / lacked.n)
    return Sums.group(round(tally.games * sum(gaps) / len(gaps)), tally.games) if gaps else Sums()
