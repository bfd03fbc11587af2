"""The pictures and tables of docs/boards.md and docs/maps.md are true."""

import re
from pathlib import Path

import pytest

from language.rulesets import shown, start
from rulewright.validation import validate

DOCS = Path(__file__).parents[2] / "docs"
PAGE = "".join((DOCS / name).read_text("utf-8") for name in ("boards.md", "maps.md"))
BLOCKS = re.findall(r"(?s)```yaml\n(.*?)```(?:\n\n```text\n(.*?)```)?", PAGE)
WAIT = "waiting:\n  move: wait"


def picture(board):
    """Each site's name, centred on where it is drawn."""
    sites = start(WAIT, board).scene(None).board.sites
    wide, high = 6, 1
    if any(site.kind != "cell" for site in sites):
        wide, high = (8, 3) if "hex" in board else (14, 2)
    top = min(site.y + site.height / 2 for site in sites)
    lines = {}
    for site in sorted(sites, key=lambda site: site.x + site.width / 2):
        row = round((site.y + site.height / 2 - top) * high)
        left = round((site.x + site.width / 2 + 1) * wide) - len(site.name) // 2
        lines[row] = lines.get(row, "").ljust(left) + site.name
    margin = min(len(line) - len(line.lstrip()) for line in lines.values())
    return "".join(lines.get(row, "")[margin:] + "\n" for row in range(max(lines) + 1))


@pytest.mark.parametrize(("board", "drawn"), [block for block in BLOCKS if block[1]])
def test_a_picture_has_every_name_in_its_place(board, drawn):
    assert picture(board) == drawn


def test_hexagons_touch_just_where_their_pictures_do():
    pictured = [b for b in BLOCKS if b[1] and "hex" in b[0] and "vertices" not in b[0]]
    assert len(pictured) == 4
    for board, drawn in pictured:
        lines = enumerate(drawn.splitlines())
        at = {m[0]: (m.start(), y) for y, line in lines for m in re.finditer(r"\w+", line)}
        x, y = at["c3"]
        near = {n for n, (i, j) in at.items() if (abs(i - x), abs(j - y)) in ((6, 0), (3, 1))}
        assert set(shown("adjacent(c3)", board).split(", ")) == near


def test_the_table_about_places_and_links():
    board = next(board for board, _ in BLOCKS if "places:" in board)
    table = PAGE.partition("| Write | It gives |")[2].partition("\n\n")[0]
    rows = re.findall(r"(?m)^\| `(.*)` \| (.*) \|$", table)
    assert len(rows) > 5
    assert [(formula, shown(formula, board)) for formula, _ in rows] == rows


def test_the_names_in_the_sentences():
    island = next(board for board, _ in BLOCKS if "hexagon, vertices" in board)
    edges = shown("b1.edges", island.replace("vertices", "edges"))
    assert edges == "1-2, 1-7, 2-3, 3-9, 7-8, 8-9"
    assert shown("next(d1, right)", next(b for b, _ in BLOCKS if "wrap: across" in b)) == "a1"
    assert shown("shift(hall, up)", next(b for b, _ in BLOCKS if "hall" in b)) == "well, yard"
    routes = next(board for board, _ in BLOCKS if "routes:" in board)
    assert shown("next(b2, lap, 3)", routes.replace("white", "a").replace("black", "b")) == "b1"


@pytest.mark.parametrize("text", [text for text, _ in BLOCKS if "format:" in text])
@pytest.mark.parametrize("effort", [0, pytest.param(0.2, marks=pytest.mark.slow)])
def test_whole_rulesets_validate(text, effort):
    assert validate("page.yaml", sources={"page.yaml": text}, effort=effort).diagnostics == []
