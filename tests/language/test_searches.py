"""Each search of the board agrees with a plain one, on generated positions."""

from functools import cache
from random import Random

import pytest

from language.plain_boards import FAR, graph, laps, places, tiled
from language.rulesets import load

BOARDS = {
    "squares": lambda _: tiled("{grid: 5x4, edges: true, vertices: true}"),
    "hexagons": lambda _: tiled(
        "{grid: 5x5, tiles: hex, outline: hexagon, edges: true, vertices: true}"
    ),
    "ring": lambda _: tiled("{grid: 4x4, wrap: across, edges: true}", laps((4, 0))),
    "torus": lambda _: tiled("{grid: 4x4, wrap: both, edges: true}", laps((4, 0), (0, 4))),
    "hexagons that wrap": lambda _: tiled(
        "{grid: 4x4, tiles: hex, wrap: both, edges: true}", laps((4, 0), (2, 4))
    ),
    "gaps": lambda _: tiled(
        '{map: "..x..\\n.....\\n.x...\\n....x", legend: {x: gap}, edges: true}'
    ),
    "graph": graph,
    "places": places,
}
HEAD = """
state:
  open: region
  few: region
  wall: region
  road: region
  stop: region
  here: cell
  there: cell
  toll: {per: cell, type: 0..4}
  budget: -1..9
define:
  climb(from, to): max(toll[to] - toll[from], 0) * 100 + 1
  gentle(from, to): toll[to] <= toll[from] + 1
  cheap(cell): toll[cell] < 4
  total(parts): sum(count(part) * count(part) for part in parts)
"""


class Position:
    def __init__(self, board, luck):
        def some(things, share):
            return {each for each in things if luck.random() < share}

        edges = list(dict.fromkeys(edge for edge, *_ in board.trails))
        ends = dict.fromkeys(end for *_, end in board.trails if isinstance(end, str))
        self.board, self.open, self.few = board, some(board.cells, 0.8), some(board.cells, 0.5)
        self.wall, self.road, self.stop = some(edges, 0.2), some(edges, 0.4), some(ends, 0.15)
        self.here, self.there = luck.sample(board.cells, 2)
        self.toll, self.budget = {c: luck.randrange(5) for c in board.cells}, luck.randint(-1, 9)

    def steps(self):
        for name in ("open", "few", "wall", "road", "stop"):
            yield f"{name} = {sorted(getattr(self, name))}".replace("'", '"')
        yield from (f'here = "{self.here}"', f'there = "{self.there}"', f"budget = {self.budget}")
        for toll in range(1, 5):
            if cells := [cell for cell in self.toll if self.toll[cell] == toll]:
                yield f"toll[{cells}] = {toll}".replace("'", '"')

    def answers(self):
        board, here, there, toll, wall = self.board, self.here, self.there, self.toll, self.wall
        walls, start = ", walls=wall" * bool(board.trails), {here}
        rules = {
            "": {},
            ", cost=toll": {"cost": lambda _, to: toll[to]},
            ", cost=climb, where=cheap": {
                "cost": lambda at, to: max(toll[to] - toll[at], 0) * 100 + 1,
                "where": lambda _, to: toll[to] < 4,
            },
            ", where=gentle": {"where": lambda at, to: toll[to] <= toll[at] + 1},
        }
        found = {"distance(here, there)": board.costs(start, board.cells).get(there, FAR)}
        for words, rule in rules.items():
            costs = board.costs(start, self.open | {there}, wall, **rule)
            found[f"distance(here, there, open{words}{walls})"] = costs.get(there, FAR)
            costs = board.costs({here, there}, self.open, wall, **rule)
            near = {cell for cell in costs if costs[cell] <= self.budget} & self.open
            found[f"reach(here | there, budget, open{words}{walls})"] = near
        groups = board.groups(self.few, wall)
        found |= {
            f"adjacent(few{walls})": {to for c in self.few for to in board.onward(c, wall)},
            f"flood(here, open{walls})": set(board.costs(start, self.open, wall)) & self.open,
            "count(groups(few))": len(board.groups(self.few)),
            f"total(groups(few{walls}))": sum(len(group) ** 2 for group in groups),
            f"[g for g in groups(few{walls}) if count(g) > 2]": {
                cell for group in groups if len(group) > 2 for cell in group
            },
            f"longest_path(few{walls})": board.longest_path(self.few, wall),
        }
        if board.trails:
            found["longest_trail(road, stop)"] = board.longest_trail(self.road, self.stop)
        if board.centres:
            seen = {cell for cell in board.cells if board.sees(here, cell, self.open, wall)}
            found[f"visible(here, open{walls})"] = seen
            found[f"[c for c in cells if in_sight(c, here, open{walls})]"] = seen
        return found


@cache
def generated(name, count):
    luck = Random(name)
    board = BOARDS[name](luck)
    positions = [Position(board, luck) for _ in range(count)]
    return board, positions, [position.answers() for position in positions]


def agree(name, engine, count):
    board, positions, answers = generated(name, count)
    lines = ["choosing:", f"  move: use(n in 1..{count})", "  when: here == none", "  do: |"]
    for number, position in enumerate(positions, 1):
        lines += [f"    if n == {number}:", *(f"      {step}" for step in position.steps())]
    for number, (formula, answer) in enumerate(answers[0].items()):
        source = formula if isinstance(answer, set) else f"[max(0, min({formula}, 999))]"
        lines += [f"rule{number}:", f"  move: q{number}(x in {source})", "  when: here != none"]
    start = load("\n".join(lines), board.head + HEAD, engine=engine).start()
    for number, expected in enumerate(answers, 1):
        moves = [str(move).split() for move in start.play(f"use {number}").moves()]
        for index, (formula, answer) in enumerate(expected.items()):
            answer = answer if isinstance(answer, set) else {str(min(answer, 999))}
            assert {x for q, x in moves if q == f"q{index}"} == answer, (formula, number)


@pytest.mark.parametrize("name", ["squares", "hexagons"])
def test_a_few_positions(name):
    agree(name, "plain", 4)


@pytest.mark.slow
@pytest.mark.parametrize("name", BOARDS)
def test_many_positions(name):
    agree(name, "plain", 10)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["reference", "native"])
@pytest.mark.parametrize("name", ["hexagons", "torus", "places"])
def test_the_other_engines(name, engine):
    agree(name, engine, 10)
