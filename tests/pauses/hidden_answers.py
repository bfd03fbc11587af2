"""Twins of games that pause, made by changing one hidden answer and repeating the moves after it.

Each game says here, from its real rules, who knows an answer and which later move may uncover it.
Up to that move the two games must look alike to everyone else. Where a later move is not legal in
the twin, the games are compared up to it, so a pause that is put in only one of them is caught.
"""

import random
from collections.abc import Callable
from typing import NamedTuple

from pauses.tiny import layout
from rulewright import IllegalMove


def growth(state, *piles):
    """By how much the last move changed the number of cards that each player holds."""
    arrays = layout(state.game)
    was, now = (
        arrays.split(arrays.observe(each, state.game.players[0]))
        for each in (state.previous, state)
    )
    changes = sum(now[f"{pile}.size"] - was[f"{pile}.size"] for pile in piles)
    return dict(zip(state.game.players, changes, strict=True))


def dealt_to(state, piles=("hand",)):
    if state.last[0] == "chance":
        return next((player for player, more in growth(state, *piles).items() if more > 0), None)


class Secrets(NamedTuple):
    holder: Callable
    """Whose secret the last move is, or None if it is nobody's."""
    uncovers: Callable
    """Whether the last move may tell of that player's secret, which is one of two answers."""
    held_outwards: bool = False
    keen: tuple = ()
    """Words of the moves and answers to favour, which lead to pauses that rest on a secret."""

    def choice(self, dice, moves):
        weights = [30 if set(str(move).split()) & set(self.keen) else 1 for move in moves]
        return dice.choices(moves, weights)[0]


def harbour_holder(state):
    return dealt_to(state, ("hand", "aside"))


def harbour_uncovers(state, holder, answers):
    by, move = state.last
    return by == holder and move.rule in ("buying", "finishing", "tax_collector")


def banquet_holder(state):
    by, _ = state.last
    return dealt_to(state) if by == "chance" else None if all_have_picked(state) else by


def all_have_picked(state, *_):
    return min(growth(state, "hand").values()) < 0 or state.over


def court_holder(state):
    by, move = state.last
    return by if move.rule == "claiming" and move.name != "claim" else dealt_to(state)


def court_uncovers(state, holder, answers):
    _, move = state.last
    accused = move.rule == "informer" and (str(move) in answers or growth(state, "hand")[holder])
    looked = move.rule in ("valet", "fencer", "steward", "envoy")
    shown = str(move) in ("challenge", "play heir")
    return accused or looked or shown or state.scores != state.previous.scores


def fireworks_uncovers(state, holder, answers):
    by, move = state.last
    if move.name == "tell":
        _, player, clue = str(move).split()
        return player == holder and len({clue[0].upper() in card for card in answers}) == 2
    return by == holder and str(move).isdigit()


SECRETS = {
    "banquet": Secrets(banquet_holder, all_have_picked),
    "court": Secrets(court_holder, court_uncovers, keen=("abbess", "informer", "done")),
    "duel": Secrets(dealt_to, lambda *_: False, keen=("backdraft", "bubble", "douse", "raid")),
    "fireworks": Secrets(dealt_to, fireworks_uncovers, held_outwards=True),
    "gin-rummy": Secrets(dealt_to, lambda state, *_: state.last[1].name == "knock"),
    "harbour": Secrets(
        harbour_holder, harbour_uncovers, keen=("sea_wall", "press_gang", "tax_collector")
    ),
}


def isle_holder(state):
    return dealt_to(state, ("bought",)) if state.last[1].rule == "buying" else None


# Its first secret comes late, so it has a test of its own.
ISLE = Secrets(isle_holder, lambda state, *_: state.over, keen=("buy",))


def twins(game, secrets, seed, plies):
    """For each hidden answer of a random game: who must not know it, and pairs of states."""
    dice, states = random.Random(seed), [game.start()]
    while not (state := states[-1]).over and state.ply < plies:
        states.append(state.play(secrets.choice(dice, state.moves())))
    for ply in dice.sample(range(1, len(states)), len(states) - 1):
        by, move = states[ply].last
        others = [each for each in states[ply - 1].moves(by) if each != move]
        if not others or not (holder := secrets.holder(states[ply])):
            continue
        other = secrets.choice(dice, others)
        pairs = [(states[ply], states[ply - 1].play(other, by))]
        for state in states[ply + 1 :]:
            if secrets.uncovers(state, holder, (str(move), str(other))):
                break
            try:
                pairs.append((state, pairs[-1][1].play(*state.last[::-1])))
            except IllegalMove:
                break
        blind = [p for p in game.players if (p == holder) == secrets.held_outwards]
        yield [*blind, None], pairs
