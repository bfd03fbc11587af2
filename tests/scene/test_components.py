"""Tiles, stacks, large pieces and the like, and that no style hides part of a position."""

import re
from dataclasses import replace
from typing import get_args

import pytest

import rulewright
from rulewright.scene import Card, Pile, Scene, Segment, Site, Tile
from rulewright.scene.model import Style
from rulewright.scene.svg import svg
from rulewright.scene.text import diagram
from scene.scenes import BLACK, SEATS, WHITE, glyph, grid, scene
from scene.test_svg import having, parsed, reworded, words

TOWN, FIELD, ROAD = "#ee8822", "#88cc44", "#f7f3e8"


def tile(turn=0, **held):
    def segment(name, colour, *ports):
        turned = tuple((port + 3 * turn) % 12 for port in ports)
        return Segment(name, name, colour, turned, pieces=held.get(name, ()))

    parts = segment("town", TOWN, 0, 1, 2), segment("road", ROAD, 4, 10)
    fields = segment("near", FIELD, 3, 11), segment("far", FIELD, 5, 6, 7, 8, 9)
    return Tile("gate", 4, (*parts, *fields, Segment("well", "well", "#884422", (), "deep")))


def on_one_cell(style="squares", **more):
    return scene(style, 1, 1, "#dcb35c", (Site("a1", "cell", 0, 0, 1, 1, **more),))


def art(shown):
    """What is seen, without the words that show only on hover."""
    return re.sub(r'<title>.*?</title>| data-\w+="[^"]*"', "", svg(replace(shown, seats=())))


@pytest.mark.parametrize(("turn", "side"), [*enumerate([(0, -1), (1, 0), (0, 1), (-1, 0)])])
def test_a_segment_and_its_follower_lie_on_the_side_that_the_tile_is_turned_to(turn, side):
    root = parsed(on_one_cell(tile=tile(turn, town=(BLACK,))))
    (town,) = [part for part in having(root, "tile")[0] if part.get("fill") == TOWN]
    numbers = [float(each) for each in re.findall(r"-?[\d.]+", town.get("d"))]
    points = list(zip(numbers[::2], numbers[1::2], strict=True))
    assert all(x * side[0] + y * side[1] > 0 for x, y in points)
    (place,) = [each for each in root.iter() if each.find("*[@class='piece']") is not None]
    x, y = (float(each) - 30 for each in re.findall(r"[\d.]+", place.get("transform")))
    assert (round(x / 22), round(y / 22)) == side
    assert len(having(root, "segment")) == 5


def test_a_hexagonal_tile_has_a_wedge_for_each_side():
    colours = [f"#0000{shade}0" for shade in range(1, 7)]
    sides = [Segment("", "", c, (3 * at, 3 * at + 1, 3 * at + 2)) for at, c in enumerate(colours)]
    (drawn,) = having(parsed(on_one_cell("hexes", tile=Tile("all", 6, tuple(sides)))), "tile")
    assert [wedge.get("fill") for wedge in drawn.findall("{*}path")] == colours


def cards():
    shape = Card("L", "L", "#3366dd", cells=((0, 0), (0, 1), (1, 1)))
    piles = (Pile("supply", None, (shape, Card("gate", "gate", "#000000", tile=tile())), 0),)
    seats = (replace(SEATS[0], reserve=(replace(BLACK, count=17),)),)
    return Scene("", None, "", seats, piles=piles, reserve=(glyph("Q", "#884422", key="tall"),))


def test_cards_show_their_tile_or_shape_and_reserves_their_count():
    root = parsed(cards())
    assert len(having(root, "shape")[0]) == 3 and len(having(root, "tile")) == 1
    assert [each.get("data-spare") for each in having(root, "spare")] == ["black:disc", ":tall"]
    assert "17" in words(root)


def test_the_words_of_tiles_badges_and_reserves_stay_text():
    unit = glyph("A", "#d33333", badges=(("life", "3"), ("arrows", "2")))
    board = on_one_cell(tile=tile(road=(unit,)), pieces=(unit, unit), stacked=True).board
    root = parsed(reworded(replace(cards(), board=board), '"/><script>a()</script>&'))
    assert not root.findall(".//{*}script")


def test_a_stack_shows_its_order_from_the_bottom_up():
    stack = BLACK, WHITE, WHITE, BLACK, WHITE
    root = parsed(on_one_cell(pieces=stack, stacked=True))
    layers = sorted(having(root, "layer"), key=lambda layer: -float(layer.get("y")))
    assert [layer.get("fill") for layer in layers] == [piece.colour for piece in stack]
    assert "5" in words(root)


def test_a_unit_shows_its_numbers():
    unit = glyph("A", "#d33333", badges=(("life", "3"), ("arrows", "12")), caption="2")
    assert {"l3 a12", "2"} <= set(words(parsed(on_one_cell(pieces=(unit,)))))


def test_only_the_cells_of_one_piece_are_joined():
    held = {name: [replace(BLACK, joined=(other,))] for name, other in (("a1", "b1"), ("b1", "a1"))}
    held["c1"] = [replace(BLACK, shape="block")]
    pieces = having(parsed(scene("squares", 3, 1, "#dcb35c", grid(3, 1, held))), "piece")
    spans = [(float(r.get("x")), float(r.get("width"))) for piece in pieces for r in piece]
    covered = [any(x < border < x + width for x, width in spans) for border in (60, 120)]
    assert covered == [True, False]


def test_plain_text_tells_of_tiles_followers_and_reserves():
    shown = replace(cards(), board=on_one_cell(tile=tile(1, town=(BLACK,))).board)
    for text in diagram(shown), diagram(shown, literal=True):
        assert "a1 gate: town E (town, black disc); road N S (road)" in text
        assert re.search("black.* reserve:? 17 disc", text)


@pytest.mark.parametrize("style", get_args(Style))
def test_no_style_hides_an_owner_a_kind_a_tint_or_what_is_between_cells(style):
    heaps = [(replace(piece, count=1),) for piece in (BLACK, WHITE)]
    kinds = [(glyph(look, "#d33333"),) for look in "KQ"]
    cell = [on_one_cell(style, pieces=held) for held in ((), *heaps, *kinds)]
    cell.append(on_one_cell(style, colour="#d9a520"))
    between = [
        replace(cell[0], board=replace(cell[0].board, sites=(*cell[0].board.sites, site)))
        for piece in (BLACK, WHITE)
        for site in (
            Site("top", "edge", 0, 0, 1, 0, changed=True, pieces=(piece,)),
            Site("corner", "vertex", 1, 1, 0, 0, changed=True, pieces=(piece,)),
        )
    ]
    assert len({art(shown) for shown in (*cell, *between)}) == len(cell) + len(between)


def test_a_pit_shows_whose_heap_it_holds_in_their_own_colour():
    (mark,) = having(parsed(on_one_cell("pits", pieces=(replace(BLACK, count=3),))), "owner")
    assert BLACK.colour in {part.get("fill") for part in mark}


def board_of(board, display="{}", move="go(cell in cells)"):
    text = f"""
format: 1
players: [a, b]
board: {board}
display: {display}
rules:
  constitutive:
    going: {{text: Go., move: "{move}"}}
    ending: {{text: Stop., end: times(go) == 1}}
"""
    return rulewright.load("a.yaml", sources={"a.yaml": text}, engine="plain").start().scene(None)


@pytest.mark.parametrize("origin", ["top-left", "bottom-left"])
def test_the_coordinates_of_a_grid_with_edges_mark_the_squares_that_moves_name(origin):
    board = board_of(f"{{grid: 3x2, edges: true, a1: {origin}}}").board
    at = {label.text: label for label in board.labels}
    assert len(board.labels) == 5
    for site in (site for site in board.sites if site.kind == "cell"):
        assert (at[site.name[0]].x, at[site.name[1]].y) == (site.x + 0.5, site.y + 0.5)


def test_the_lines_keep_their_coordinates_where_moves_name_them():
    labels = rulewright.load("dots-and-boxes", engine="plain").start().scene(None).board.labels
    assert [(label.text, label.x) for label in labels[:4]] == list(
        zip("abcd", range(4), strict=True)
    )
    both = board_of("{grid: 2x2, edges: true}", move="go(cell in cells, edge in edges)").board
    assert {(label.x, label.y) for label in both.labels if label.text == "b"} == {
        (1.5, 2.5),
        (1, -0.5),
    }


def test_a_maze_has_dots_only_if_it_asks_for_them():
    maze = '{map: "####\\n#..#\\n####", legend: {"#": wall}}'
    dots = [svg(board_of(maze, display)).count("#ffd9b8") for display in ("{dotted: cells}", "{}")]
    assert dots == [2, 0]


TRACK = "{track: 9, routes: {ferry: [[1, 7], [8, 2]]}}"


@pytest.mark.parametrize(
    ("display", "colours"),
    [
        ("{}", 2),
        ("{arrows: {ferry: 123456}}", {"#123456"}),
        ("{arrows: {ferry: 123456}, style: squares}", {"#123456"}),
        ("{arrows: {ferry: none}}", set()),
    ],
)
def test_a_route_takes_the_colour_that_it_is_given(display, colours):
    shown = board_of(TRACK, display)
    found = {line.colour for line in shown.board.lines if line.route == "ferry"}
    assert colours in (found, len(found))
    assert all(colour in svg(shown) for colour in found)


@pytest.mark.parametrize(
    ("display", "fault"),
    [
        ("{arrows: {fery: red}}", "Did you mean `ferry`"),
        ("{arrows: {ferry: rde}}", "no colour"),
        ("{dotted: some}", "some"),
        ("{click: column}", "columns"),
    ],
)
def test_a_wrong_declaration_is_refused(display, fault):
    with pytest.raises(rulewright.RulesetError, match=fault):
        board_of(TRACK, display)
