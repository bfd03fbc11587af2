"""A board that grows, against sets of points in the plane."""

import random

import pytest

import rulewright
from loading import legal, played
from playing import random_states

SQUARE = [(0, -1), (1, 0), (0, 1), (-1, 0)]
HEX = [(1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1)]
ENGINES = ["plain", "reference", pytest.param("native", marks=pytest.mark.slow)]
STONES = """
format: 1
players: [a]
board: {grows: 4, tiles: SHAPE}
pieces: {stone: o}
state:
  first_cell: {type: cell, start: first(cells)}
  visits: {per: cell, start: 10}
  near: region
  slanted: region
  run: region
  group: region
  jumped: region
  level: region
  onward: cell
  at: {list: 2}
rules:
  constitutive:
    adding: {text: Add., move: add(cell in empty), when: count(stone) < 4, do: "put(stone, cell)"}
    moving: {text: Move., move: go(from in stone, cell in empty), do: "move(from, cell)"}
    taking: {text: Take., move: take(cell in stone), do: remove(cell)}
    measuring:
      text: Measure.
      after: [add, go]
      do: |
        visits[cell] += 1
        near = adjacent(stone)
        slanted = shift(cells, up_right)
        run = ray(cell, directions, stone)
        group = flood(cell, stone)
        jumped = offset(cells, 3, -1)
        level = row(cell.row) | column(cell.column)
        onward = next(cell, down_left, 2)
        clear(at)
        push([cell.column, cell.row], at)
    finding:
      text: Every cell is where it says.
      invariant: all(cell_at(cell.column, cell.row) == cell for cell in cells)
display:
  label: visits[cell]
  panel:
    {near: near, slanted: slanted, run: run, group: group, jumped: jumped, level: level,
     onward: onward, at: at, first: first_cell}
"""


def load(text, engine="plain"):
    return rulewright.load("game.yaml", engine=engine, sources={"game.yaml": text})


def moved(points, steps):
    return {(x + i, y + j) for x, y in points for i, j in steps}


def expected(cell, stones, cells, sides):
    (x, y), group, run = cell, {cell}, set()
    for _ in stones:
        group |= moved(group, sides) & stones
    for i, j in {*sides, (1, 1), (1, -1), (-1, 1), (-1, -1)}:
        far = 1
        while (x + i * far, y + j * far) in stones:
            run, far = run | {(x + i * far, y + j * far)}, far + 1
    return {
        "near": moved(stones, sides),
        "slanted": moved(cells, [(1, -1)]) & cells,
        "run": run,
        "group": group,
        "jumped": moved(cells, [(3, 1)]) & cells,
        "level": {each for each in cells if each[0] == x or each[1] == y},
        "onward": {(x - 2, y + 2)} & cells if (x - 1, y + 1) in cells else set(),
    }


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(("shape", "sides", "half"), [("square", SQUARE, 1), ("hex", HEX, 2)])
@pytest.mark.slow
def test_wandering_stones_agree_with_points_in_the_plane(shape, sides, half, engine):
    state, dice = load(STONES.replace("SHAPE", shape), engine).start(), random.Random(3)
    stones, places, homes, reused = set(), {"1": (0, 0)}, {}, 0
    for _ in range(80):
        verb, *names = str(dice.choice(state.moves())).split()
        state, cell = state.play(" ".join([verb, *names])), places[names[-1]]
        stones -= {places[names[0]]}
        stones |= set() if verb == "take" else {cell}
        scene = state.scene(None)
        drawn = {s.name: (round(s.x * half), round(s.y)) for s in scene.board.sites}
        cells = stones | moved(stones, sides) or {cell}
        left, top = (min(each) for each in zip(*cells, strict=True))
        places = {name: (x + left, y + top) for name, (x, y) in drawn.items()}
        assert sorted(places.values()) == sorted(cells)
        assert {places[site.name] for site in scene.board.sites if site.pieces} == stones
        facts = dict(scene.facts)
        for site in scene.board.sites:
            if homes.setdefault(site.name, places[site.name]) != places[site.name]:
                homes[site.name], reused = places[site.name], reused + 1
                assert site.label == "10" and facts.get("first") != site.name
        if verb != "take":
            assert facts["at"] == f"{cell[0]}, {-cell[1]}"
            for name, points in expected(cell, stones, cells, sides).items():
                assert {places[n] for n in facts.get(name, "").split(", ") if n} == points, name
    assert reused > 5


def test_cells_are_numbered_clockwise_from_the_top():
    start = load(STONES.replace("SHAPE", "square")).start()
    assert legal(start) == ["add 1"]
    sites = played(start, "add 1").scene(None).board.sites
    places = {"1": (1, 1), "2": (1, 0), "3": (2, 1), "4": (1, 2), "5": (0, 1)}
    assert {site.name: (site.x, site.y) for site in sites} == places


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("put(stone, cell)\n        put(stone, empty)", "4 filled cells, and this would make 5"),
        ("put(stone, 9)", "This cell is not on the board yet"),
    ],
)
def test_a_rule_that_fills_what_it_cannot_is_a_fault(steps, message, engine):
    rules = STONES.partition("state:")[0].replace("SHAPE", "square") + (
        "rules:\n  constitutive:\n    adding:\n      text: Add.\n      move: add(cell in empty)\n"
        f"      do: |\n        {steps}\n"
    )
    with pytest.raises(rulewright.RulesetError, match=message):
        load(rules, engine).start().play("add 1")


TOWERS = """
format: 1
players: [a]
board: {grows: 3}
pieces: {disc: {look: o, copies: 4, stacks: true}}
rules:
  constitutive:
    adding:
      text: Add a disc.
      move: add(cell in cells)
      when: spare(disc) > 0
      require: count(disc | cell) <= 3
      do: stack(disc, cell)
    carrying:
      text: Move the top disc.
      move: go(from in disc, to in cells - from)
      require: count(disc | to) <= 3
      do: carry(from, to, 1)
    keeping:
      text: No disc is lost, and the measures agree with the coordinates.
      invariant: >
        sum(height(cell) for cell in cells) + spare(disc) == 4
        and (cells == disc | adjacent(disc) or not any(disc))
        and sum(count(group) for group in groups(disc)) == count(disc)
        and all(distance(c, next(c, up_left)) == 2 for c in disc & shift(cells, down_right))
"""


@pytest.mark.parametrize("engine", ENGINES[1:])
def test_stacks_and_measures_serve(engine):
    last = random_states(load(TOWERS, engine), 1, plies=80)[-1]
    assert last.ply == 80 and sum(len(s.pieces) for s in last.scene(None).board.sites) == 4
