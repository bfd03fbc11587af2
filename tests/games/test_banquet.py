"""Banquet against a referee that keeps its own hands and scores each course when it is over."""

import random
from collections import Counter

import pytest

from loading import game

ROASTS = {"quail": 1, "goose": 2, "boar": 3}
WINE = {"cup": 1, "jug": 2, "cask": 3}


def meal(dishes):
    """What one course's dishes score, given in the order served."""
    held = Counter(dishes)
    points = held["oyster"] // 2 * 5 + held["skewer"] // 3 * 10
    points += [0, 1, 3, 6][held["olive"]] if held["olive"] < 4 else 4 * held["olive"] - 6
    points += 6 - 2 * held["cheese"] if held["cheese"] else 0
    gravies = 0
    for dish in dishes:
        if dish in ROASTS:
            points += ROASTS[dish] * (3 if gravies else 1)
            gravies = max(gravies - 1, 0)
        gravies += dish == "gravy"
    return points


def prize(points, amounts, amount):
    return [points // amounts.count(amount) if each == amount else 0 for each in amounts]


def toast(tables):
    wine = [sum(WINE.get(dish, 0) for dish in table) for table in tables]
    most, second = sorted(wine, reverse=True)[:2]
    return [prize(6, wine, most)] * (most > 0) + [prize(3, wine, second)] * (most > second > 0)


def dessert(cakes):
    return [prize(6, cakes, max(cakes))] + [[-loss for loss in prize(6, cakes, min(cakes))]] * (
        len(cakes) > 2
    )


def pick(state, player, hand, table, dice):
    """One player's random pick, which must be offered just as the referee expects."""
    taken = []
    for _ in range(min(1 + ("tongs" in table), len(hand) + 1)):
        offered = {str(move) for move in state.moves(player)}
        assert offered == set(hand) | ({"done"} if taken else set())
        move = dice.choice(state.moves(player))
        state = state.play(move, player)
        if str(move) != "done":
            hand.remove(str(move))
            taken.append(str(move))
    table += taken
    if len(taken) == 2:
        table.remove("tongs")
        hand.append("tongs")
    return state


def check_a_game(loaded, seed):
    dice, state, players = random.Random(seed), loaded.start(), loaded.players
    seats = len(players)
    awards, cakes = [], [0] * seats
    for step in (1, -1, 1):
        dealt = []
        while state.to_move == ("chance",):
            state = state.play(dice.choices(state.moves(), state.weights())[0])
            dealt.append(str(state.last[1]))
        assert len(dealt) == seats * (12 - seats)
        hands, tables = [dealt[seat::seats] for seat in range(seats)], [[] for _ in players]
        while hands[0]:
            so_far = zip(*awards, map(meal, tables), strict=True)
            assert list(state.scores.values()) == list(map(sum, so_far))
            for seat in dice.sample(range(seats), seats):
                state = pick(state, players[seat], hands[seat], tables[seat], dice)
            hands = hands[-step:] + hands[:-step]
        awards += [list(map(meal, tables)), *toast(tables)]
        cakes = [had + table.count("cake") for had, table in zip(cakes, tables, strict=True)]
    scores = list(map(sum, zip(*awards, *dessert(cakes), strict=True)))
    ranks = dict(zip(players, zip(scores, cakes, strict=True), strict=True))
    assert state.over and list(state.scores.values()) == scores
    best = tuple(player for player in players if ranks[player] == max(ranks.values()))
    assert state.winners == best


@pytest.mark.parametrize(("engine", "players"), [("plain", 2), ("reference", 3), ("native", 5)])
@pytest.mark.slow
def test_a_random_game_is_dealt_passed_and_scored_as_the_referee_says(engine, players):
    check_a_game(game("banquet", engine, players), seed=players)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_many_random_games_agree_with_the_referee(players):
    for seed in range(25):
        check_a_game(game("banquet", "native", players), seed)
