"""Isle's longest road and production, against short programs that read only the drawn board."""

import random
from collections import Counter

import pytest

from loading import game


def longest(roads, blocked):
    """The most roads in a line that uses none twice, and passes through no blocked corner."""

    def onward(corner, left):
        ways = [road for road in left if corner in road]
        ends = ((road, road[road[0] == corner]) for road in ways)
        return max(
            (1 + (end not in blocked and onward(end, left - {r})) for r, end in ends), default=0
        )

    return max((onward(corner, roads) for road in roads for corner in road), default=0)


def standing(scene):
    return {
        site.name: site.pieces[0]
        for site in scene.board.sites
        if site.pieces and site.kind != "cell"
    }


def lengths(scene):
    pieces, found = standing(scene), {}
    for seat in scene.seats:
        own = {name for name, piece in pieces.items() if piece.owner == seat.name}
        roads = {tuple(name.split("-")) for name in own if "-" in name}
        found[seat.name] = longest(roads, pieces.keys() - own)
    return found


def stock(state, seat):
    words = dict(state.scene(state.game.players[seat]).seats[seat].facts).get("stock", "")
    amounts = (each.split() for each in words.split(", ") if each)
    return Counter({good: int(number) for number, good in amounts})


def harvests(scene):
    """Who is owed what for the dice that lie on the table."""
    owed, thrown = {seat.name: Counter() for seat in scene.seats}, str(sum(scene.dice[0].faces))
    for land in (site for site in scene.board.sites if site.kind == "cell" and not site.pieces):
        good, _, number = land.note.partition(" ")
        for site in scene.board.sites if number == thrown else ():
            near = abs(site.x - land.x - 0.5) < 0.6 and abs(site.y - land.y - 0.5) < 0.7
            if near and site.kind == "vertex" and site.pieces:
                owed[site.pieces[0].owner][good] += 1 + (site.pieces[0].name == "town")
    return owed


def is_paid_rightly(before, after):
    """Whether anything was paid, once it is known to be right."""
    owed = list(harvests(after.scene(None)).values())
    held = [stock(before, seat) for seat in range(len(owed))]
    total = sum((*held, *owed), Counter())
    for seat, due in enumerate(owed):
        paid = Counter({good: number for good, number in due.items() if total[good] <= 19})
        assert stock(after, seat) == held[seat] + paid
    return any(owed)


def next_holder(scene, holder):
    found = lengths(scene)
    assert {seat.name: int(dict(seat.facts)["road"]) for seat in scene.seats} == found
    best = [player for player, length in found.items() if length == max(5, *found.values())]
    holder = holder if holder in best else best[0] if len(best) == 1 else None
    assert dict(scene.facts).get("longest road", "").lower() == (holder or "")
    return holder


@pytest.mark.slow
def test_random_games():
    seen = Counter()
    for seed in range(4):
        state, dice, holder = game("isle", "native", 4).start(), random.Random(seed), None
        while not state.over and state.ply < 2000:
            before, moves = state, state.moves()
            building = [move for move in moves if move.name in ("pave", "settle")]
            state = state.play(dice.choice(building or dice.choices(moves, state.weights())))
            rule, names = state.last[1].rule, {move.name for move in state.moves()}
            if not names & {"throw", "finish"}:  # something is paused, or the game is over
                continue
            if rule == "throwing" and state.ply % 10 == 0:
                seen["harvests"] += is_paid_rightly(before, state)
            elif rule in ("roads", "villages", "surveyor"):
                holder, old = next_holder(state.scene(None), holder), holder
                seen["roads"] += 1
                seen["takeovers"] += old not in (holder, None)
    assert seen["roads"] > 100 and seen["takeovers"] and seen["harvests"] > 30


@pytest.mark.slow
def test_the_others_see_how_many_goods_a_player_holds():
    state = game("isle", example="a seven halves large stocks, and the bandit steals").start()
    stocks = [dict(seat.facts)["stock"] for seat in state.scene("red").seats]
    assert stocks == ["1 clay, 7 wool", "4 unseen", "0 unseen"]
