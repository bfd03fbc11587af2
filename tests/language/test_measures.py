"""Walls, sight, shapes and turning, on cases worked out by hand."""

import pytest

import rulewright
from language.rulesets import load, shown, start

WALLED = "board: {grid: 4x4, edges: walls, vertices: true}\nstate: {w: region, way: direction}"
# A wall above a2 and b2, and one to the right of b2.
BUILT = "w = barrier(a2, up) | barrier(b2, right, 1)\nway = up"


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("barrier(a2, up)", "a3-b3, b3-c3, vb3"),
        ("barrier(b1, left, 3) & edges", "b1-b2, b2-b3, b3-b4"),
        ("barrier(d2, up) | barrier(a4, way)", "none"),
        ("shift(row(2), way, walls=w)", "c3, d3"),
        ("shift(b2, diagonal, walls=w)", "a1, c1"),
        ("ray(row(1), up, cells, walls=w) - row(2)", "c3, d3, c4, d4"),
        ("next(a1, way, 2, walls=w)", "none"),
        ("next(c1, way, 2, walls=w)", "c3"),
        ("adjacent(vb3, walls=w)", "vb2, vb4"),
        ("flood(a1, cells, along=[up, left], walls=w)", "a1, a2"),
        ("distance(a2, a3, walls=w)", "7"),
        ("distance(a1, d4, along=directions)", "3"),
        ("distance(a1, d4, through=row(1)) == unreachable", "yes"),
        ("distance(va1, vc3)", "4"),
        ("count(groups(w & edges))", "1"),
        ("count(groups(a1 | b2, along=diagonal))", "1"),
        ("in_sight(a1, c3, cells - b1)", "yes"),
        ("in_sight(a1, c3, cells - b1 - a2)", "no"),
        ("in_sight(a1, c3, cells - b1 - b3)", "no"),
    ],
)
def test_among_walls(formula, value):
    assert shown(formula, WALLED, BUILT) == value


def test_a_board_that_grows_can_be_measured():
    head = "board: {grows: 4}\ntiles: |\n  tile | copies | sides\n  lawn | 4 | g g g g"
    laid = "lay(lawn, 1)\nlay(lawn, cell_at(1, 0))\nlay(lawn, cell_at(1, 1))"
    assert (
        shown("distance(1, cell_at(1, 1), tiled) * 10 + count(groups(tiled))", head, laid) == "21"
    )


def test_a_negative_cost_is_a_fault():
    head = "board: {track: 4}\nstate: {toll: {per: cell, start: -1}}"
    with pytest.raises(rulewright.RulesetError, match="at least 0"):
        shown("distance(1, 3, cost=toll)", head, "toll[1] = 0")


SHAPES = """
    board: BOARD
    tiles:
      rows:
        bar: {shape: "###", copies: 2}
        hook:
          shape: |
            #.
            ##
    piles: {box: {}}
    """
LAYING = """
    laying:
      move: lay(tile in box, turn in turns(tile), cell in places_for(tile, turn))
      do: lay(tile, cell, turn)
    """


@pytest.mark.parametrize(
    ("board", "bars", "hooks"),
    [
        ("{grid: 3x3}", 6, 16),
        ("{grid: 3x3, wrap: both}", 6, 36),  # a bar round the board is the same from each cell
        ("{grid: 3x3, tiles: hex}", 7, 16),
    ],
)
def test_each_placement_is_one_move(board, bars, hooks):
    state = start(LAYING, SHAPES.replace("BOARD", board))
    names = [str(move).split()[1] for move in state.moves()]
    assert (names.count("bar"), names.count("hook")) == (bars, hooks)


@pytest.mark.parametrize(
    ("steps", "formula", "value"),
    [
        ("put(hook, box)", "covers(hook, a2, 1)", "a1, a2, b2"),
        ("put(hook, box)", "covers(bar, b1)", "none"),
        ("lay(bar, a1)", "fits(hook, a3) and not fits(hook, a2)", "yes"),
        ("lay(bar, a1)\nlay(bar, a2)", "spaces", "a3, b3, c3"),
        ("lay(bar, a1)\nlay(bar, a2)\nput(b1.tile, box)", "tiled", "a2, b2, c2"),
        ("lay(bar, a1)\nlay(hook, a2)", "tiled", "a1, b1, a2"),
        ("lay(hook, a3)", "a2.tile.area", "3"),
    ],
)
def test_laying_shapes(steps, formula, value):
    assert shown(formula, SHAPES.replace("BOARD", "{grid: 3x3}"), steps) == value


def test_two_copies_that_touch_are_drawn_apart_and_in_their_owners_colours():
    head = SHAPES.replace("BOARD", "{grid: 3x3}") + "pieces: {mark: {a: A, b: B, shape: block}}"
    state = start(
        LAYING + "claiming:\n      after: lay\n      do: put(mover.mark, cell.tile.cells)", head
    )
    sites = state.play("lay bar 0 a1").play("lay bar 0 a2").scene(None).board.sites
    found = {s.name: (p.owner, p.joined) for s in sites for p in s.pieces if s.name[0] == "a"}
    assert found == {"a1": ("a", ("b1", "c1")), "a2": ("b", ("b2", "c2"))}


SPINNING = """
    turning:
      setup: |
        put(a.man, a1)
        put(b.man, b1)
        put(rock, c2)
        seeds[b1] = 2
        pawn[b] = a2
      move: turn(notches in -2..3)
      do: spin(REGION, notches)
    """
THINGS = """
    pieces: {man: {a: A, b: B}, rock: R, seeds: {heap: 4}, pawn: {token: true, per: player}}
    """


@pytest.mark.parametrize(
    "engine", ["plain", "reference", pytest.param("native", marks=pytest.mark.slow)]
)
@pytest.mark.parametrize(
    ("board", "region", "cycles"),
    [
        ("{grid: 4x4}", "a1..c3", ["a1 a3 c3 c1", "b1 a2 b3 c2"]),
        ("{grid: 4x4, blocks: 2x2}", "A1.cells", ["a1 a2 b2 b1"]),
        ("{grid: 3x3, tiles: hex}", "adjacent(b2)", ["b1 c1 c2 b3 a3 a2"]),
    ],
)
def test_a_region_turns_with_all_that_is_in_it(board, region, cycles, engine):
    def contents(state):
        return {site.name: site.pieces for site in state.scene(None).board.sites}

    rules, head = SPINNING.replace("REGION", region), f"{THINGS}board: {board}"
    first = load(rules, head, engine=engine).start()
    for notches in range(-2, 4):
        expected = dict(before := contents(first))
        for cycle in map(str.split, cycles):
            expected |= {cycle[(i + notches) % len(cycle)]: before[c] for i, c in enumerate(cycle)}
        assert contents(first.play(f"turn {notches}")) == expected


def test_a_region_that_is_not_square_cannot_take_a_quarter_turn():
    state = start(SPINNING.replace("REGION", "a1..c2"), THINGS + "board: {grid: 4x4}")
    assert state.play("turn 2") != state.play("turn 0")
    with pytest.raises(rulewright.RulesetError, match="turn onto itself"):
        state.play("turn 1")


def test_a_question_that_rests_on_sight_of_a_secret_is_put_even_with_one_answer():
    head = "board: {grid: 3x1}\nstate: {mist: {type: region, seen_by: nobody}, aim: cell}"
    rules = """
        aiming:
          setup: mist = b1
          move: look
          do: aim = choose([c for c in [b1, c1] if in_sight(a1, c, cells - mist)], "Aim")
        """
    assert start(rules, head).play("look").prompt("a") == "Aim"


def test_units_turn_with_their_region():
    head = "board: {grid: 2x2}\nunits: |\n  unit | look\n  cart | C"
    assert shown("first(units).cell", head, "put(first(units), a1)\nspin(cells)") == "a2"


def test_a_history_of_the_board_takes_in_its_shapes():
    rules = """
        shifting:
          move: shift(cell in [a1, a2])
          do: lay(hook, next(cell, up))
        repeating:
          end: repeats(positions) > 0
        """
    head = SHAPES.replace("BOARD", "{grid: 3x3}") + "history: {positions: [board]}"
    state = start(rules, head).play("shift a1").play("shift a2")
    assert not state.over and state.play("shift a1").over
