"""Tiles on fixed boards and on those that grow. The values were worked out by hand."""

from textwrap import dedent, indent

import pytest

import rulewright
from loading import legal, played

ENGINES = ["plain", "reference", pytest.param("native", marks=pytest.mark.slow)]
LAND = """
    board: {grid: 3x3}
    tiles: |
      tile  | copies | cost | segments
      lane  | 3      | 1    | road N S; field N2..S1; field S2..N1
      gate  | 2      | 2    | town N (flag, well), road S, field E..S1, field S2..W
      abbey | 1      | 3    | chapel; field N..W
      twist | 2      | 4    | road N1 E2; road S1 W2
    piles: {box: {}, hand: {}}
    pieces:
      man: {stands_on: segments, per: player}
    """
HEXES = """
    board: {grows: 5, tiles: hex}
    tiles:
      rows:
        arc: {copies: 3, segments: line NE E}
        triad: {sides: red blue red blue red blue}
        odd: {sides: red - - blue - -}
    piles: {box: {}}
    """


def load(head, rules, engine="plain", options=None, **sources):
    rules = indent(dedent(rules), "    ")
    text = f"format: 1\nplayers: [a, b]\n{dedent(head)}\nrules:\n  constitutive:\n{rules}\n"
    return rulewright.load("g.yaml", options, engine=engine, sources={"g.yaml": text, **sources})


def holding(head, steps, formulas, engine="plain", **more):
    """Those of the formulas that hold after some steps."""
    moves = (f"r{n}: {{text: It holds., move: m{n}, when: '{f}'}}" for n, f in enumerate(formulas))
    rules = f"first:\n  text: Set up.\n  setup: |\n{indent(dedent(steps), '    ')}\n"
    state = load(head, rules + "\n".join(moves), engine, **more).start()
    return [formulas[int(str(move)[1:])] for move in state.moves()]


@pytest.mark.parametrize("engine", ENGINES)
def test_squares_on_a_grid(engine):
    steps = """
        lay(gate, b3)
        lay(lane, b2)
        lay(gate, b1, -2)
        lay(abbey, a2)
        lay(lane, c1, 1)
        man[a] += segment_at(b2, up)
        man[b] += c1.segments & road
        lay(c1.tile, c3, c1.turn + 1)
        put(a2.tile, hand)
        lay(abbey, a1)
        """
    true = [
        "tiled == [a1, b1, b2, b3, c3] and count(spaces) == 4",
        "b1.turn == 2 and c3.turn == 2 and b1.tile.cost == 2 and c1.tile == none",
        "count(box) == 3 and not any(hand) and count(tiles) == 8",
        "man[a].cells == b2 and not any(man[b])",
        "feature(man).cells == column(2) and is_complete(man)",
        "segment_at(b1, down).type == town and segment_at(b1, down) in flag",
        "segment_at(c2, up) == none and segment_at(b1, down).cell == b1",
        "not is_complete(b3.segments & town) and not any(open_ends(b3.segments & town))",
        "open_ends(c3.segments & road) == c2",
        "count(features(tiled.segments & field)) == 3",
        "count(features(bordering(feature(segment_at(b2, left))) & town)) == 2",
        "bordering(a1.segments & chapel) == a1.segments & field",
        "count(turns(lane)) == 2 and count(turns(gate)) == 4 and count(turns(abbey)) == 1",
        "count(turns(twist)) == 2 and count(twist.segments) == 2",
        "fits(lane, c2) and fits(lane, c2, 6) and not fits(lane, c2, 1) and not fits(lane, b2)",
        "sides_matched(lane, c2) == 2 and sides_matched(abbey, c2) == 1",
    ]
    assert holding(LAND, steps, [*true, "fits(twist, c2)"], engine) == true


@pytest.mark.parametrize("engine", ENGINES)
def test_hexagons_on_a_board_that_grows(engine):
    steps = """
        lay(arc, cell_at(0, 0))
        lay(arc, cell_at(1, 1), 2)
        lay(arc, cell_at(2, 0), 4)
        lay(odd, cell_at(-2, 0), 1)
        lay(triad, cell_at(-2, 0), 0)
        """
    true = [
        "is_complete(cell_at(0, 0).segments) and count(feature(cell_at(0, 0).segments)) == 3",
        "count(tiled) == 4 and count(spaces) == 11 and not any(box)",
        "count(turns(arc)) == 6 and count(turns(triad)) == 2",
        "segment_at(cell_at(-2, 0), left).type == red",
        "sum(turn for turn in turns(odd) if fits(odd, cell_at(-4, 0), turn)) == 1",
        "fits(odd, cell_at(4, 0)) and sides_matched(odd, cell_at(4, 0)) == 0",
    ]
    assert holding(HEXES, steps, true, engine) == true


def test_halves_meet_in_mirror_image():
    head = "board: {grid: 2x1}\ntiles: |\n  tile | segments\n  p | a E1\n  q | a W1\n  r | a W2"
    assert holding(head, "lay(p, a1)", ["fits(q, b1)", "fits(r, b1)"]) == ["fits(r, b1)"]


def test_the_board_shrinks_when_a_tile_is_taken_up():
    steps = "lay(arc, 1)\nlay(odd, 2)\nput(odd, box)"
    assert holding(HEXES, steps, ["count(cells) == 7 and odd in box"])


def test_tiles_from_a_spreadsheet_join_the_cards_and_can_be_set():
    head = """
        board: {grid: 2x1}
        cards: |
          card | cost
          coin | 7
        tiles: {file: t.csv}
        piles: {box: {}}
        """
    sheet = {"t.csv": "Name,Sides,Copies,Cost\nSix Three,- 6 - 3,1,2\nblank,- 0 - 6,1,\n"}
    true = [
        "count(box) == 4 and count(tiles) == 4 and coin.cost + a1.tile.cost == 9",
        "fits(blank, b1) and not fits(blank, b1, 2) and not fits(coin, b1)",
    ]
    assert holding(head, "lay(six_three, a1)", true, options={"blank.copies": 3}, **sheet) == true


def test_a_variant_adds_changes_and_drops_tiles():
    text = """
format: 1
extends: shire
board: {grows: 80}
tiles: {rows: {pond: {copies: 2, segments: water; field N..W}}}
replace: {lane: {copies: 10}}
drop: [crossroads]
"""
    odds = rulewright.load("v.yaml", sources={"v.yaml": text}).start().odds()
    assert (odds["pond"] * 74, odds["lane"] * 74, "crossroads" in odds) == (2, 10, False)


def test_laying_more_copies_than_there_are_is_a_fault():
    with pytest.raises(rulewright.RulesetError, match="`twist` is not a tile that can be laid"):
        holding(LAND, "lay(twist, a2)\nlay(twist, a3)\nlay(twist, b1)", ["true"])


SECRETS = """
    board: {grid: 2x1}
    tiles: |
      tile | copies | segments
      lane | 2      | road N S
      bend | 2      | road N E
    piles: {bag: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
    pieces:
      spy: {stands_on: segments, per: player, seen_by: owner}
    """
SPYING = """
    dealing:
      text: Deal.
      setup: deal(1, from=bag, to=hand)
    laying:
      text: Lay.
      move: lay(tile in hand[mover], cell in spaces)
      do: |
        lay(tile, cell, 1)
        spy[mover] += choose(cell.segments, "Spy", optional=true, seen_by=mover)
    opening:
      text: The second player begins.
      setup: turn_to(b)
    """


def test_the_names_of_segments_do_not_tell_which_copy_was_drawn():
    start = load(SECRETS, SPYING).start()
    one, other = (played(start, [first, "lane", "lay lane a1"]) for first in ("lane", "bend"))
    assert legal(one) == legal(other) == ["R1", "done"]
    assert one.view("b") == other.view("b")


def test_a_scene_shows_tiles_as_they_lie_and_keeps_secret_pieces():
    state = played(load(SECRETS, SPYING).start(), "bend, lane, lay lane a1, R1")
    own, others = (state.scene(player).board.sites[0].tile.segments[0] for player in "ba")
    assert (own.name, own.type, own.ports) == ("R1", "road", (3, 4, 5, 9, 10, 11))
    assert [piece.owner for piece in own.pieces] == ["b"] and others.pieces == ()
    (held,) = (card for pile in state.scene("a").piles for card in pile.cards)
    assert held.tile.segments[0].ports == (0, 1, 2, 3, 4, 5)
