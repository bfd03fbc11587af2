"""Shire against a referee that knows only points in the plane."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

import rulewright
from loading import game, legal
from thorough import some

# In quarters of a tile from its centre, with y downwards: each side's middle and its two halves.
NORTH = {"N1": (-1, -2), "N": (0, -2), "N2": (1, -2)}


def turned(point, turn):
    return turned((-point[1], point[0]), turn - 1) if turn else point


POINTS = {s + k[1:]: turned(p, n) for n, s in enumerate("NESW") for k, p in NORTH.items()}
HALVES = [name for name in POINTS if name[1:]]


def halves(word):
    first, _, last = word.partition("..")
    start = HALVES.index((first + "1")[:2])
    run = HALVES[start:] + HALVES[:start]
    return run[: run.index(((last or first) + "2")[:2]) + 1]


def segments(text):
    """Roads are middles of sides, and towns and fields are halves."""
    for kind, *words in map(str.split, text.split(";")):
        sides = [word for word in words if word != "(banner)"]
        names = sides if kind == "road" else [half for word in sides for half in halves(word)]
        yield kind, [POINTS[name] for name in names], "(banner)" in words


TEXT = Path(next(each.path for each in rulewright.bundled() if each.name == "shire")).read_text()
TILES = {n: list(segments(s)) for n, s in re.findall(r"(?m)^  (\w+) +\| \d+ +\| (.*)$", TEXT)}
SIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]


class Referee:
    def __init__(self, players):
        self.tiles, self.followers, self.scores = {}, {}, dict.fromkeys(players, 0)
        self.at_point = {}
        self.lay("gatehouse", (0, 0), 0)

    def placed(self, name, place, turn):
        def moved(point):
            return tuple(4 * a + b for a, b in zip(place, turned(point, turn), strict=True))

        return [(kind, frozenset(map(moved, points)), mark) for kind, points, mark in TILES[name]]

    def lay(self, name, place, turn):
        self.tiles[place] = self.placed(name, place, turn)
        for number, (_, points, _) in enumerate(self.tiles[place]):
            for point in points:
                self.at_point.setdefault(point, []).append((place, number))

    def placements(self, name):
        def rim(parts, x, y, dx, dy):
            side = {(4 * x + 2 * dx + k * dy, 4 * y + 2 * dy + k * dx) for k in (-1, 0, 1)}
            return {(kind, point) for kind, points, _ in parts for point in points & side}

        for x, y in {(x + i, y + j) for x, y in self.tiles for i, j in SIDES} - self.tiles.keys():
            near = [
                (self.tiles[x + i, y + j], i, j) for i, j in SIDES if (x + i, y + j) in self.tiles
            ]
            looks = [Counter(self.placed(name, (x, y), turn)) for turn in range(4)]
            for turn, look in enumerate(looks):
                fits = all(rim(look, x, y, i, j) == rim(other, x, y, i, j) for other, i, j in near)
                if fits and look not in looks[:turn]:
                    yield (x, y), turn

    def part(self, segment):
        return self.tiles[segment[0]][segment[1]]

    def feature(self, segment):
        found = [segment]
        for each in found:
            met = {other for point in self.part(each)[1] for other in self.at_point[point]}
            found += met - set(found)
        return frozenset(found)

    def closed(self, whole):
        return all(len(self.at_point[p]) == 2 for each in whole for p in self.part(each)[1])

    def around(self, segment):
        (x, y), _ = segment
        return sum((x + i, y + j) in self.tiles for i in (-1, 0, 1) for j in (-1, 0, 1))

    def worth(self, segment):
        kind, whole = self.part(segment)[0], self.feature(segment)
        if kind == "field":
            towns = {
                self.feature((place, number))
                for place, own in whole
                for number, (other, points, _) in enumerate(self.tiles[place])
                if other == "town"
                for a, b in points
                if any(abs(a - c) == 1 == abs(b - d) for c, d in self.part((place, own))[1])
            }
            return 3 * sum(map(self.closed, towns))
        size = len({place for place, _ in whole}) + sum(self.part(each)[2] for each in whole)
        doubled = kind == "town" and self.closed(whole)
        return self.around(segment) if kind == "abbey" else size * (1 + doubled)

    def settle(self, at_the_end):
        for segment in list(self.followers):
            kind, whole = self.part(segment)[0], self.feature(segment)
            done = self.around(segment) == 9 if kind == "abbey" else self.closed(whole)
            if segment in self.followers and (at_the_end or (done and kind != "field")):
                owners = Counter(self.followers.pop(each) for each in whole & {*self.followers})
                for player, count in owners.items():
                    self.scores[player] += self.worth(segment) * (count == max(owners.values()))


def sites(state):
    """By place, counted from the first tile."""
    found = state.scene(None).board.sites
    return {(round(s.x - found[0].x), round(s.y - found[0].y)): s for s in found}


def follow(engine, players, seed, most=71):
    state, dice = game("shire", engine, players).start(), random.Random(seed)
    referee, drawn = Referee(state.game.players), 0
    while drawn < most:
        name = str(dice.choices(state.moves(), state.weights())[0])
        state, drawn, options = state.play(name), drawn + 1, list(referee.placements(name))
        if options:
            (player,), board = state.to_move, sites(state)
            assert legal(state) == sorted(f"{board[at].name} turn {turn}" for at, turn in options)
            # Half of the games are kept compact, so that abbeys and large towns are finished.
            dice.shuffle(options)
            place, turn = min(options, key=lambda each: seed % 2 * max(map(abs, each[0])))
            state = state.play(f"{board[place].name} turn {turn}")
            referee.lay(name, place, turn)
            free = {
                shown.name: (place, number)
                for number, shown in enumerate(sites(state)[place].tile.segments)
                if referee.feature((place, number)).isdisjoint(referee.followers)
            }
            if free and list(referee.followers.values()).count(player) < 7:
                assert legal(state) == sorted([*free, "done"])
                few = [each for each in free if each[0] != "F" or dice.random() < 0.2]
                state = state.play(answer := dice.choice([*few, "done"]))
                referee.followers |= {free[answer]: player} if answer in free else {}
            referee.settle(at_the_end=False)
        if drawn == 71:
            referee.settle(at_the_end=True)
        assert (state.scores, state.over) == (referee.scores, drawn == 71)
    return state


def test_an_opening_agrees_with_the_referee():
    assert any(follow("reference", 3, 1, most=24).scores.values())


@pytest.mark.slow
@pytest.mark.parametrize(("engine", "games"), [("plain", 1), ("native", 3)])
@pytest.mark.parametrize("players", [2, 5])
def test_many_games_agree_with_the_referee(engine, games, players):
    for seed in some(range(games), 3):
        scores = (state := follow(engine, players, 10 * players + seed)).scores
        assert set(state.winners) == {p for p in scores if scores[p] == max(scores.values())}
