"""Hypothesis draws what is to be tried: options, numbers of players, seeds and styles of play.

It does not see the moves. Whole games are far too long for its shrinker; see `shrinking`. Of the
settings drawn, a greedy set cover picks the few that between them try the most values and rules.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

import hypothesis
from hypothesis import strategies as st

from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.validation.settings import Setting, Settings

T = TypeVar("T")

STRONGEST = 256  # the most by which a move can be favoured
MOST_BIASED = 1 << 18  # move ids; a list of weights for more costs more than the games do
_APPETITES = (1, 4, 16)
_HABITS = ("none", "favourites", "first", "last")
_DRAWN = 24
_MOST_SETTINGS = 3  # each is compiled, which takes as long as its games do
_MOST_FOR_RULES = 8


@dataclass(frozen=True)
class Style:
    """A way of playing: a taste for some kinds of move, and a habit among those of one kind."""

    seed: int
    habit: str

    def bias(self, game: Game) -> list[int] | None:
        if game.action_count > MOST_BIASED:
            return None
        rng, weights = Random(self.seed), list[int]()
        for move in compiled(game).model.moves:
            appetite, count = rng.choices(_APPETITES)[0], move.count
            habit = [1] * count
            if self.habit == "favourites":
                habit = rng.choices((1, 1, 4, 16), k=count)
            elif self.habit != "none":
                habit = [1 << 5 * place // count for place in range(count)]
            weights += [appetite * each for each in habit[:: -1 if self.habit == "first" else 1]]
        return weights


def _number(bits: int) -> st.SearchStrategy[int]:
    # Made of coin tosses. For any other draw Hypothesis mixes in constants from whichever modules
    # are imported, and caches them in the current folder: runs would differ, and leave litter.
    tosses = st.tuples(*[st.booleans()] * bits)
    return tosses.map(lambda heads: sum(head << place for place, head in enumerate(heads)))


def _one_of(values: Sequence[T]) -> st.SearchStrategy[T]:
    return _number(len(values).bit_length() + 2).map(lambda n: values[n % len(values)])


def draw(settings: Settings, seed: int, effort: float) -> tuple[list[Setting], list[Style]]:
    drawn: list[tuple[Setting, Style]] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=int(_DRAWN * min(max(effort, 1), 20)),
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
        database=None,
        deadline=None,
    )
    @hypothesis.given(
        st.tuples(*map(_one_of, settings.values)), st.builds(Style, _number(24), _one_of(_HABITS))
    )
    def collect(setting: Setting, style: Style) -> None:
        drawn.append((setting, style))

    collect()
    chosen = _covering(settings, [setting for setting, _ in drawn], effort)
    return chosen, [style for _, style in drawn]


def _covering(settings: Settings, drawn: list[Setting], effort: float) -> list[Setting]:
    """The usual setting, the few that add the most values, and any that a rule still needs."""
    chosen, candidates = [settings.usual], dict.fromkeys([*drawn, *settings.games])

    def new_values(setting: Setting) -> int:
        """The ends of a range matter more than its middle."""
        parts = enumerate(zip(setting, settings.values, strict=True))
        return sum(
            3 if isinstance(value, str) or value in (min(values), max(values)) else effort > 1
            for place, (value, values) in parts
            if all(other[place] != value for other in chosen)
        )

    def new_rules(setting: Setting) -> int:
        played = {rule.name for other in chosen for rule in settings.games[other].rules}
        return len({rule.name for rule in settings.games[setting].rules} - played)

    while candidates and len(chosen) < _MOST_SETTINGS * effort:
        best = max(candidates, key=new_values)
        if not new_values(best) and effort <= 1:
            break
        del candidates[best]
        if best not in chosen and settings.load(best):
            chosen.append(best)
    while len(chosen) < _MOST_FOR_RULES * max(effort, 1):
        best = max(settings.games, key=new_rules)
        if not new_rules(best):
            break
        chosen.append(best)
    return chosen
