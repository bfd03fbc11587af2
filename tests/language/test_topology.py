"""Steps, adjacency and incidence, against counts that can be made by hand."""

import pytest

from language.rulesets import shown

LATTICE = "grid: 4x3, edges: true, vertices: true"
ROOMS = 'layout: "hall hall e\\nc d f"'


@pytest.mark.parametrize(
    ("board", "formula", "value"),
    [
        (LATTICE, "count(vertices) - count(edges) + count(cells)", 1),  # Euler's formula
        (LATTICE, "sum(count(c.edges) + count(c.vertices) for c in cells)", 12 * 8),
        (LATTICE, "sum(count(v.edges) for v in vertices)", 2 * 31),
        (LATTICE, "count(count(e.cells) == 1 for e in edges)", 14),
        (LATTICE, "sum(count(adjacent(v)) for v in vertices)", 2 * 31),
        (f"{LATTICE}, per: player", "sum(count(e.cells) for e in edges)", 2 * 12 * 4),
        ("grid: 3x3, per: player", "count(offset(cells, 5, 0))", 0),
        ("grid: 6x4, blocks: 3x2", "sum(count(k.cells) for k in blocks)", 24),
        ("grid: 6x4, blocks: 3x2", "count(offset(blocks, 1, 1))", 1),
        ("grid: 5x5, tiles: hex, outline: hexagon", "sum(count(adjacent(c)) for c in cells)", 84),
        ("grid: 3x3, tiles: hex", "count(offset(cells, 2, 0)) + count(offset(cells, 1, 0))", 6),
        (ROOMS, "count(adjacent(hall)) * 10 + count(shift(hall, down))", 32),
        (f"{ROOMS}, links: [[c, e, f]]", "sum(count(adjacent(each)) for each in cells)", 4),
    ],
)
def test_sites_are_joined_as_on_paper(board, formula, value):
    assert shown(formula, f"board: {{{board}}}") == str(value)
