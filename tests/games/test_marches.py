"""Marches' battles have the odds that counting the throws gives."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import rulewright
from loading import game, played
from rulewright.simulation import random_games

FRONT = """format: 1
extends: marches
examples:
  front:
    set: |
      army[blue][places - Eel] = 3
      army[red][Eel] = {}
    play: muster Eel 3
"""


def counted(attack, cover):
    found = Counter()
    for dice in product(range(1, 7), repeat=attack + 2):
        pairs = zip(sorted(dice[2:])[::-1], sorted(dice[:2])[::-1], strict=False)
        found[sum(blow <= parry + cover for blow, parry in pairs)] += Fraction(1, 6 ** len(dice))
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("attack", "dice", "cover"),
    [
        ("attack Eel Ford, Eel-Ford-2", 2, 0),
        ("attack Eel Ford, Eel-Ford", 3, 1),
    ],
)
def test_the_attackers_losses(attack, dice, cover):
    sources = {"front.yaml": FRONT.format(2)}
    start = rulewright.load("front.yaml", sources=sources, engine="native", example="front").start()
    ways = {played(start, attack): Fraction(1)}
    for _ in range(dice + 2):
        ways, before = Counter(), ways
        for state, odds in before.items():
            for move, each in state.odds().items():
                ways[state.play(move)] += odds * each
    found = Counter()
    for state, odds in ways.items():
        eel = next(site for site in state.scene(None).board.sites if site.name == "Eel")
        found[5 - eel.pieces[0].count] += odds
    assert found == counted(dice, cover)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 5])
def test_the_longest_war_ends(players):
    games = random_games(game("marches", "native", players, rounds=40).start(), 0, 0, 200)
    assert all(each.winners and not each.cut_short and not each.error for each in games)
