"""Builds a board from its section: the cells, then further sites, copies, links and routes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rulewright.compiler.board.geometry import (
    Geometry,
    Site,
    Steps,
    check_size,
    letters,
    run_between,
)
from rulewright.compiler.board.shapes import SHAPES, Evaluate, dimensions
from rulewright.compiler.source.tree import Map, Seq, Tree, as_words
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import unknown

_NEEDS = {
    "legend": ("map",),
    "width": ("track",),
    "blocks": ("grid",),
    "edges": ("grid", "map"),
    "vertices": ("grid", "map"),
    "tiles": ("grid", "map"),
    "a1": ("grid", "map"),
    "outline": ("grid", "track"),
}


def build_board(board: Map, players: Sequence[str], evaluate: Evaluate) -> Geometry:
    shapes = [shape for shape in SHAPES if shape in board]
    if len(shapes) != 1:
        span = board.key(shapes[1]).span if shapes else board.span
        raise error(span, "board", "A board is one of `grid`, `map`, `layout` or `track`.")
    for key, needs in _NEEDS.items():
        if key in board and shapes[0] not in needs:
            message = f"`{key}` goes with a {' or a '.join(needs)}, and this is a {shapes[0]}."
            raise error(board.key(key).span, "board", message)
    geometry = SHAPES[shapes[0]](board, evaluate)
    for key in ("blocks", "edges", "vertices"):
        if key in board and geometry.hexagonal:
            raise error(board.key(key).span, "board", f"Only square cells have `{key}`.")
    if "blocks" in board:
        _add_blocks(geometry, board, evaluate)
    if board.flag("edges") or board.flag("vertices"):
        _add_lattice(geometry, board)
    if "per" in board:
        check_size(len(geometry.sites) * len(players), board.span)
        _copy_for(geometry, players)
    check_size(len(geometry.sites), board.span)
    if "links" in board:
        geometry.paths = _paths(board["links"], geometry)
    for name, course in board.section("routes"):
        courses: dict[str | None, Tree] = {None: course}
        if isinstance(course, Map):
            courses = {key.value: tree for key, tree in course}
        geometry.routes[name.value] = {key: _route(tree, geometry) for key, tree in courses.items()}
    return geometry


def _add_blocks(geometry: Geometry, board: Map, evaluate: Evaluate) -> None:
    wide, high = dimensions(board.text("blocks"), evaluate)
    if any(
        n % m for n, m in zip(dimensions(board.text("grid"), evaluate), (wide, high), strict=True)
    ):
        raise error(board["blocks"].span, "board", "Blocks of this size do not fill the grid.")
    for cell in [cell for cell in geometry.sites if cell.x % wide == 0 == cell.y % high]:
        column, row = (cell.column - 1) // wide + 1, (cell.row - 1) // high + 1
        name = f"{letters(column).upper()}{row}"
        geometry.sites.append(Site(name, column, row, cell.x, cell.y, wide, high, "block"))


def _add_lattice(geometry: Geometry, board: Map) -> None:
    """Corners are lettered and numbered as cells are; an edge is named for its two ends."""
    cells = [site for site in geometry.sites if site.kind == "cell"]
    rows = int(max(cell.y for cell in cells)) + 1
    from_top = board.word("a1") == "top-left"

    def corner(x: float, y: float) -> Site:
        column, row = int(x) + 1, int(y) + 1 if from_top else rows + 1 - int(y)
        return Site(f"{letters(column)}{row}", column, row, x, y, 0, 0, "vertex")

    def order(site: Site) -> tuple[int, int]:
        return site.row, site.column

    squares = [
        [corner(c.x + i, c.y + j) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))] for c in cells
    ]
    corners = sorted({site for square in squares for site in square}, key=order)
    if board.flag("edges"):
        sides = {tuple(sorted(pair, key=order)) for s in squares for pair in pairwise([*s, s[0]])}
        for one, other in sorted(sides, key=lambda pair: (*map(order, pair),)):
            box = one.x, min(one.y, other.y), other.x - one.x, abs(other.y - one.y)
            geometry.sites.append(
                Site(f"{one.name}-{other.name}", one.column, one.row, *box, "edge")
            )
    if board.flag("vertices"):
        geometry.sites += [replace(site, name=f"v{site.name}") for site in corners]
    geometry.style = "dots"
    across = {(letters(c.column), c.x, -0.5 if from_top else rows + 0.5) for c in corners}
    geometry.labels = sorted(across) + sorted({(str(c.row), -0.5, c.y) for c in corners})


def _copy_for(geometry: Geometry, players: Sequence[str]) -> None:
    sites, labels, walls, count = geometry.sites, geometry.labels, geometry.walls, len(players)
    width = int(max(site.x + site.width for site in sites) + 0.5)
    stride, size = width + 2, len(sites)
    geometry.sites, geometry.labels, geometry.walls = [], [], []
    for side, player in enumerate(players):
        left = side * stride
        geometry.sites += [
            replace(s, name=f"{player}:{s.name}", x=s.x + left, side=side) for s in sites
        ]
        geometry.labels += [(text, x + left, y) for text, x, y in labels]
        geometry.labels.append((player, left + width / 2, min([0.5, *(y for *_, y in labels)]) - 1))
        geometry.walls += [(x + left, y) for x, y in walls]
    for name, region in geometry.regions.items():
        geometry.regions[name] = sum(region << side * size for side in range(count))
    for courses in geometry.routes.values():
        steps = courses[None]
        courses[None] = tuple(
            s if s < 0 else s + side * size for side in range(count) for s in steps
        )


def _paths(tree: Tree, geometry: Geometry) -> list[list[int]]:
    """One list of cells, or a list of such lists. `S1..S7` stands for a run of names."""
    if isinstance(tree, Seq) and any(isinstance(item, Seq) for item in tree.items):
        return [path for item in tree.items for path in _paths(item, geometry)]
    path = []
    for word in as_words(tree):
        first, dots, last = (part.strip() for part in word.value.partition(".."))
        names = (run_between(first, last) or _straight(first, last, geometry)) if dots else [first]
        if names is None:
            message = (
                "A run is a straight line of cells, as `a2..h2`, or numbered names, as `S1..S7`."
            )
            raise error(word.span, "board", message)
        for name in names:
            if name not in geometry.index:
                raise unknown(word.span, "unknown-cell", "cell", name, geometry.index)
            path.append(geometry.index[name])
    return [path]


def _straight(first: str, last: str, geometry: Geometry) -> list[str] | None:
    """The cells along a row or diagonal, from one to another."""
    if first not in geometry.index or last not in geometry.index:
        return None
    one, other = (geometry.sites[geometry.index[name]] for name in (first, last))
    across, up = other.column - one.column, other.row - one.row
    length = max(abs(across), abs(up), 1)
    if across % length or up % length:
        return None
    like = (site for site in geometry.sites if (site.kind, site.side) == (one.kind, one.side))
    names = {(site.column, site.row): site.name for site in like}
    line = [
        (one.column + i * across // length, one.row + i * up // length) for i in range(length + 1)
    ]
    return [names[place] for place in line] if all(place in names for place in line) else None


def _route(tree: Tree, geometry: Geometry) -> Steps:
    steps = [-1] * len(geometry.sites)
    for path in _paths(tree, geometry):
        for here, there in pairwise(path):
            if steps[here] not in (-1, there):
                name = geometry.sites[here].name
                message = f"This route leaves `{name}` in two ways. Give each way its own route."
                raise error(tree.span, "board", message)
            steps[here] = there
    return tuple(steps)
