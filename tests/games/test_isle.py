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


def goods(state):
    facts = {p: dict(state.scene(p).seats[n].facts) for n, p in enumerate(state.game.players)}
    amounts = {
        p: [each.split() for each in f.get("goods", "").split(", ") if each]
        for p, f in facts.items()
    }
    return {p: Counter({good: int(n) for n, good in each}) for p, each in amounts.items()}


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


def check_a_game(players, engine, seed, plies):
    state, dice, holder, seen = (
        game("isle", engine, players).start(),
        random.Random(seed),
        None,
        Counter(),
    )
    while not state.over and state.ply < plies:
        before, moves = state, state.moves()
        building = [move for move in moves if move.name in ("pave", "settle")]
        state = state.play(
            dice.choice(building) if building else dice.choices(moves, state.weights())[0]
        )
        move, settled = state.last[1], "end" in map(str, state.moves())
        if settled and move.rule == "throwing":
            held, owed = goods(before), harvests(state.scene(None))
            total = sum((*held.values(), *owed.values()), Counter())
            paid = {p: Counter({g: n for g, n in owed[p].items() if total[g] <= 19}) for p in owed}
            assert goods(state) == {p: held[p] + paid[p] for p in held}
            seen["harvests"] += any(paid.values())
        elif (
            move.rule in ("roads", "villages", "surveyor")
            and not state.scene(state.to_move[0] if not state.over else None).question
        ):
            scene = state.scene(None)
            found = lengths(scene)
            assert {seat.name: int(dict(seat.facts)["road"]) for seat in scene.seats} == found
            best = [p for p, length in found.items() if length == max(5, *found.values())]
            holder = holder if holder in best else best[0] if len(best) == 1 else None
            assert dict(scene.facts).get("longest road", "").lower() == (holder or "")
            seen["roads"] += 1
            seen["held"] += holder is not None
    return seen


@pytest.mark.slow
def test_whole_games():
    seen = sum((check_a_game(4, "native", seed, 10_000) for seed in range(3)), Counter())
    assert seen["held"] > 50 and seen["harvests"] > 200
