"""Edges, vertices, outlines and wrapping, against what geometry says of them."""

import random
from collections import Counter
from itertools import combinations
from math import dist, isclose, sqrt

import pytest

from language.rulesets import fault, load, shown, start
from loading import played

WAIT = "waiting:\n  move: wait"
ISLAND = "board: {grid: 5x5, tiles: hex, outline: hexagon, edges: true, vertices: true}"
STONES = "\npieces: {stone: {a: A, b: B}}"
ENGINES = ["plain", "reference", "native"]


def related(board, formula, engine="reference"):
    """For each site, the sites that a formula about `site` gives in play."""
    rules = f"""
    picking:
      move: pick(site in empty)
      when: chosen == none
      do: chosen = site
    marking:
      move: mark(site in {formula.replace("site", "chosen")})
      when: chosen != none
    waiting:
      move: wait
    """
    state = start(rules, board + STONES + "\nstate: {chosen: cell}", engine=engine)
    picks = (move for move in state.moves() if move.name == "pick")
    return {
        str(pick)[5:]: {str(move)[5:] for move in state.play(pick).moves() if move.name == "mark"}
        for pick in picks
    }


@pytest.mark.parametrize("engine", ENGINES)
def test_sites_of_an_island_touch_where_they_are_drawn_to(engine):
    sites = start(WAIT, ISLAND).scene(None).board.sites
    assert Counter(site.kind for site in sites) == {"cell": 19, "edge": 72, "vertex": 54}
    at = {s.name: (s.x + s.width / 2, (s.y + s.height / 2) * sqrt(3) / 2) for s in sites}
    apart = {  # between the middles of sites that touch, on regular hexagons one unit wide
        ("cell", "cell"): 1,
        ("cell", "edge"): 1 / 2,
        ("cell", "vertex"): 1 / sqrt(3),
        ("edge", "edge"): 1 / 2,
        ("edge", "vertex"): 1 / sqrt(12),
        ("vertex", "vertex"): 1 / sqrt(3),
    }
    expected = {site.name: set() for site in sites}
    for one, other in combinations(sites, 2):
        if isclose(dist(at[one.name], at[other.name]), apart[one.kind, other.kind]):
            expected[one.name].add(other.name)
            expected[other.name].add(one.name)
    touching = "adjacent(site) | site.cells | site.edges | site.vertices"
    assert related(ISLAND, touching, engine) == expected


def test_an_edge_is_drawn_between_the_vertices_that_it_is_named_for():
    sites = {site.name: site for site in start(WAIT, ISLAND).scene(None).board.sites}
    for edge in (site for site in sites.values() if site.kind == "edge"):
        assert edge.ends == tuple((sites[end].x, sites[end].y) for end in edge.name.split("-"))
    assert (sites["c3"].label, sites["54"].label) == ("c3", "54")


def test_the_edges_of_squares_are_adjacent_only_if_joined():
    assert shown('adjacent("a1-b1")', "board: {grid: 2x2, edges: true}") == "none"
    assert shown('adjacent("a1-b1")', "board: {grid: 2x2, edges: joined}") == "a1-a2, b1-c1, b1-b2"


def test_each_players_copy_has_its_own_edges():
    board = "board: {grid: 1x1, tiles: hex, edges: true, vertices: true, per: player}"
    assert shown('adjacent(["b:1", "b:1-2"])', board) == "b:1-4, b:2-3, b:2, b:4"


HEX_MAP = 'tiles: hex, map: ". . .\\n . . .\\n. . .\\n . . ."'


@pytest.mark.parametrize(
    ("shape", "sides"), [("grid: 4x3", 4), ("grid: 3x4, tiles: hex", 6), (HEX_MAP, 6)]
)
def test_a_board_that_wraps_both_ways_is_a_torus(shape, sides):
    board = f"board: {{{shape}, wrap: both, edges: joined, vertices: true}}"
    meeting = 2 * sides // (sides - 2)
    found = related(board, "adjacent(site) | site.cells | site.edges | site.vertices")
    assert Counter(map(len, found.values())) == sum(
        (
            Counter({3 * sides: 12}),
            Counter({2 + 2 + 2 * (meeting - 1): 12 * sides // 2}),
            Counter({3 * meeting: 12 * sides // meeting}),
        ),
        Counter(),
    )
    assert all(name in found[other] for name, near in found.items() for other in near)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("wrap", ["across", "down", "both"])
def test_steps_wrap_only_in_the_way_that_is_asked(wrap, engine):
    found = related(f"board: {{grid: 4x3, tiles: hex, wrap: {wrap}}}", "adjacent(site)", engine)
    for name, near in found.items():
        x, y = "abcd".index(name[0]), int(name[1]) - 1
        steps = [(x + i, y + j) for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))]
        steps = [
            (i if wrap == "down" else i % 4, j if wrap == "across" else j % 3) for i, j in steps
        ]
        assert near == {f"{'abcd'[i]}{j + 1}" for i, j in steps if 0 <= i < 4 and 0 <= j < 3}


@pytest.mark.parametrize(
    ("board", "formula", "value"),
    [
        ("grid: 4x3, wrap: across", "ray(c1, right, through=cells - b1)", "a1, d1"),
        ("grid: 4x3, wrap: across", "ray(c1, right, through=cells)", "a1, b1, c1, d1"),
        ("grid: 4x3, wrap: across", "offset(c1, 4, 0)", "c1"),
        ("grid: 4x3, wrap: both", "leaps(a1, 2, 1) & row(3)", "b3, c3, d3"),
        ("grid: 4x3, wrap: across", "sum(1 for side in sides)", "2"),
        ("grid: 3x3, wrap: across, edges: true", "c1.edges", "a1-a2, c1-a1, c1-c2, c2-a2"),
        ("grid: 3x2", "sides.top", "a2, b2, c2"),
        ("grid: 3x2, a1: top-left", "corners.bottom_right", "c2"),
        ("grid: 3x3, tiles: hex", "sides.left", "a1, a2, a3"),
        ("grid: 3x3, tiles: hex, outline: triangle", "sides.left", "c1, b2, a3"),
        ("grid: 3x3, tiles: hex, outline: triangle", "corners", "c1, a3, c3"),
        ("grid: 5x5, tiles: hex, outline: hexagon", "sides.bottom_right", "e3, d4, c5"),
        ("grid: 5x5, tiles: hex, outline: hexagon", "corners.left", "a3"),
        ("grid: 5x5, tiles: hex, outline: hexagon", "sum(count(s - corners) for s in sides)", "6"),
        ("grid: 3x3, regions: {corners: b2}", "corners.row", "2"),
    ],
)
def test_formulas(board, formula, value):
    assert shown(formula, f"board: {{{board}}}") == value


@pytest.mark.parametrize("tiles", ["hex", "square"])
def test_a_wandering_cluster_is_drawn_whole(tiles):
    head = f"board: {{grid: 9x9, tiles: {tiles}, wrap: both, drawn: in-use}}" + STONES
    rules = """
    placing:
      move: place(cell in empty)
      do: put(mover.stone, cell)
    """
    first, dice = start(rules, head), random.Random(0)
    assert "e5" in [site.label for site in first.scene(None).board.sites]
    near = related(head.partition("\n")[0], "adjacent(site)")
    for cell in ("a1", "i9", "a9", "e1"):
        cluster = {cell}
        while len(cluster) < 6:
            cluster.add(dice.choice(sorted(near[dice.choice(sorted(cluster))])))
        board = played(first, [f"place {each}" for each in sorted(cluster)]).scene(None).board
        at = {site.label: (site.x, site.y) for site in board.sites}
        assert at.keys() >= cluster.union(*(near[each] for each in cluster))
        assert len(set(at.values())) == len(at) < 40
        assert all(dist(at[one], at[other]) < 1.2 for one in cluster for other in near[one])
        assert min(x for x, _ in at.values()) == 0 == min(y for _, y in at.values())


SCATTERING = """
dealing:
  setup: scatter([1, 1, 2], over=cells, into=gold)
waiting:
  move: wait
"""


def test_every_shuffle_is_as_likely():
    head = (
        "board: {grid: 4x1}\nstate: {gold: {per: cell, type: 0..2}}\ndisplay: {note: 'gold[cell]'}"
    )
    found, ways = Counter(), [(start(SCATTERING, head), 1)]
    for state, odds in ways:
        if state.to_move == ("chance",):
            ways += [(state.play(move), odds * each) for move, each in state.odds().items()]
        else:
            found["".join(site.note for site in state.scene(None).board.sites)] += odds * 3
    assert found == {"1120": 1, "1210": 1, "2110": 1}


def test_a_shuffle_into_a_secret_is_secret():
    head = "board: {grid: 3x1}\nstate: {gold: {per: cell, type: 0..2, seen_by: nobody}}"
    game = load(SCATTERING, head)
    one, other = (played(game.start(), deal) for deal in ("1, 1, 2", "2, 1, 1"))
    assert not game.warnings and one != other
    assert one.information("a") == other.information("a")


def test_a_board_past_the_limit_is_told_what_makes_it_so_large():
    found = fault(load, WAIT, "board: {grid: 30x30, tiles: hex, edges: true, vertices: true}")
    assert found.code == "limit-sites"
    assert "900 cells, 2,819 edges and 1,920 vertices" in found.message


def test_a_piece_may_be_put_for_a_player_from_a_list():
    steps = "for player in turn_order: put(player.stone, first(empty))"
    assert shown("owned(b)", "board: {grid: 2x1}" + STONES, steps) == "b1"
