"""Finds the most competent of the agents that are quick enough to play thousands of games."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rulewright.analysis.entrants import PRACTISED, habits, listings
from rulewright.analysis.lineups import Outcomes, play_lineups
from rulewright.analysis.pilot import Profile
from rulewright.analysis.tally import Column, has_margins, shares_of, whole_win
from rulewright.game import Game

_GAMES = 240
_HOPELESS, _BETTER, _SLIGHT = 0.9, 0.7, 0.6


class Casting(NamedTuple):
    agent: str
    over_random: float
    """How often it does better than random play."""

    @property
    def is_needed(self) -> bool:
        return self.over_random >= _HOPELESS

    def __str__(self) -> str:
        who = f"`{self.agent}`"
        if self.agent == PRACTISED:
            who += ", which learnt the game by playing itself"
        doubt = " That is no great skill, so ask again with `--agent computer:200`."
        return (
            f"The player is {who}. It does better than random play {self.over_random:.0%} of the "
            f"time.{doubt * (self.over_random < _SLIGHT)}"
        )


def audition(game: Game, profile: Profile, practice: int, strategies: Sequence[str]) -> Casting:
    """A learner tries every card, which a strategy does not, so it plays unless clearly beaten."""
    seats, weights = len(game.players), habits(game, practice)
    games = range(_GAMES // seats * seats)

    def played(*lineups: Sequence[str]) -> Outcomes:
        return play_lineups(game.start(), [listings(game, x) for x in lineups], weights, 0, games)

    def merit(name: str) -> Column:
        found, sign = played([name] * seats), -1 if profile.lowest_leads else 1
        return np.stack([found.payoffs.sum(axis=1), sign * found.scores.sum(axis=1)])

    def beats(one: str, other: str) -> float:
        if profile.cooperative:
            payoff, score = np.sign(merit(one) - merit(other))
            return float(np.where(payoff, payoff, score).mean() + 1) / 2
        turns = range(seats)
        found = played(*([one if seat == own else other for seat in turns] for own in turns))
        at = np.asarray(games), np.asarray(games) % seats
        if has_margins(game):
            ahead = float(np.sign(found.payoffs[at][:, None] - found.payoffs).sum())
            return (ahead / (len(games) * (seats - 1)) + 1) / 2
        won = found.winners[:, None] >> np.arange(seats) & 1
        share = float(shares_of(game, won, False)[at].mean()) / whole_win(game)
        return share / (share + (1 - share) / (seats - 1))

    best, *rivals = [PRACTISED] * bool(practice) + list(strategies)
    for rival in rivals:
        if beats(rival, best) > (_BETTER if best == PRACTISED else 0.5):
            best = rival
    return Casting(best, beats(best, "random"))
