"""Builds a board from its section: the cells, then further sites, copies, links and routes."""

from collections.abc import Sequence
from itertools import pairwise

from rulewright.compiler.check.board.draft import Draft, Steps, check_size, square
from rulewright.compiler.check.board.growing import growing_board
from rulewright.compiler.check.board.names import letters, run_between
from rulewright.compiler.check.board.shapes import SHAPES, Evaluate, dimensions
from rulewright.compiler.model.board import Layout, Site, Topology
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


def build_board(board: Map, players: Sequence[str], evaluate: Evaluate) -> tuple[Topology, Layout]:
    if "grows" in board:
        return growing_board(board, evaluate)
    shapes = [shape for shape in SHAPES if shape in board]
    if len(shapes) != 1:
        span = board.key(shapes[1]).span if shapes else board.span
        raise error(span, "board", "A board is one of `grid`, `map`, `layout` or `track`.")
    for key, needs in _NEEDS.items():
        if key in board and shapes[0] not in needs:
            message = f"`{key}` goes with a {' or a '.join(needs)}, and this is a {shapes[0]}."
            raise error(board.key(key).span, "board", message)
    draft = SHAPES[shapes[0]](board, evaluate)
    for key in ("blocks", "edges", "vertices"):
        if key in board and draft.hexagonal:
            raise error(board.key(key).span, "board", f"Only square cells have `{key}`.")
    if "blocks" in board:
        _add_blocks(draft, board, evaluate)
    if board.flag("edges") or board.flag("vertices"):
        _add_lattice(draft, board)
    if "per" in board:
        check_size(len(draft.tiles) * len(players), board.span)
        _copy_for(draft, players)
    check_size(len(draft.tiles), board.span)
    if "links" in board:
        draft.links = _paths(board["links"], draft)
    for name, course in board.section("routes"):
        courses: dict[str | None, Tree] = {None: course}
        if isinstance(course, Map):
            courses = {key.value: tree for key, tree in course}
        draft.routes[name.value] = {key: _route(tree, draft) for key, tree in courses.items()}
    return draft.topology(), draft.layout()


def _add_blocks(draft: Draft, board: Map, evaluate: Evaluate) -> None:
    wide, high = dimensions(board.text("blocks"), evaluate)
    if any(
        n % m for n, m in zip(dimensions(board.text("grid"), evaluate), (wide, high), strict=True)
    ):
        raise error(board["blocks"].span, "board", "Blocks of this size do not fill the grid.")
    for cell in list(draft.tiles):
        x, y = cell.points[0]
        if x % wide == 0 == y % high:
            column, row = (cell.site.column - 1) // wide + 1, (cell.site.row - 1) // high + 1
            site = Site(f"{letters(column).upper()}{row}", column, row, "block")
            draft.tiles.append(square(site, x, y, wide, high))


def _add_lattice(draft: Draft, board: Map) -> None:
    """Corners are lettered and numbered as cells are; an edge is named for its two ends."""
    cells = [tile.points[0] for tile in draft.tiles if tile.site.kind == "cell"]
    rows, from_top = max(y for _, y in cells) + 1, board.word("a1") == "top-left"

    def corner(x: int, y: int) -> tuple[int, int, int]:
        return y + 1 if from_top else rows + 1 - y, x, y

    rings = [[corner(x + i, y + j) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))] for x, y in cells]
    corners = sorted({each for ring in rings for each in ring})
    if board.flag("edges"):
        sides = {tuple(sorted(pair)) for ring in rings for pair in pairwise([*ring, ring[0]])}
        for (row, x, y), (end_row, end_x, end_y) in sorted(sides):
            site = Site(f"{letters(x + 1)}{row}-{letters(end_x + 1)}{end_row}", x + 1, row, "edge")
            draft.tiles.append(square(site, x, min(y, end_y), end_x - x, abs(end_y - y)))
    for row, x, y in corners if board.flag("vertices") else ():
        draft.tiles.append(
            square(Site(f"v{letters(x + 1)}{row}", x + 1, row, "vertex"), x, y, 0, 0)
        )
    draft.style = "dots"
    across = {(letters(x + 1), x, -0.5 if from_top else rows + 0.5) for _, x, _ in corners}
    draft.labels = [*sorted(across), *sorted({(str(row), -0.5, y) for row, _, y in corners})]


def _copy_for(draft: Draft, players: Sequence[str]) -> None:
    tiles, labels, walls, count = draft.tiles, draft.labels, draft.walls, len(players)
    width = int(max(tile.box.x + tile.box.width for tile in tiles) + 0.5)
    stride, size = width + 2, len(tiles)
    draft.tiles, draft.labels, draft.walls = [], [], []
    for side, player in enumerate(players):
        left = side * stride
        for tile in tiles:
            site = tile.site._replace(name=f"{player}:{tile.site.name}", side=side)
            draft.tiles.append(tile._replace(site=site, box=tile.box._replace(x=tile.box.x + left)))
        draft.labels += [(text, x + left, y) for text, x, y in labels]
        draft.labels.append((player, left + width / 2, min([0.5, *(y for *_, y in labels)]) - 1))
        draft.walls += [(x + left, y) for x, y in walls]
    for name, region in draft.regions.items():
        draft.regions[name] = sum(region << side * size for side in range(count))
    for courses in draft.routes.values():
        steps = courses[None]
        courses[None] = tuple(
            s if s < 0 else s + side * size for side in range(count) for s in steps
        )


def _paths(tree: Tree, draft: Draft) -> list[list[int]]:
    """One list of cells, or a list of such lists. `S1..S7` stands for a run of names."""
    if isinstance(tree, Seq) and any(isinstance(item, Seq) for item in tree.items):
        return [path for item in tree.items for path in _paths(item, draft)]
    path = []
    for word in as_words(tree):
        first, dots, last = (part.strip() for part in word.value.partition(".."))
        names = (run_between(first, last) or _straight(first, last, draft)) if dots else [first]
        if names is None:
            message = (
                "A run is a straight line of cells, as `a2..h2`, or numbered names, as `S1..S7`."
            )
            raise error(word.span, "board", message)
        for name in names:
            if name not in draft.index:
                raise unknown(word.span, "unknown-cell", "cell", name, draft.index)
            path.append(draft.index[name])
    return [path]


def _straight(first: str, last: str, draft: Draft) -> list[str] | None:
    """The cells along a row or diagonal, from one to another."""
    if first not in draft.index or last not in draft.index:
        return None
    one, other = (draft.tiles[draft.index[name]].site for name in (first, last))
    across, up = other.column - one.column, other.row - one.row
    length = max(abs(across), abs(up), 1)
    if across % length or up % length:
        return None
    like = (site for site, *_ in draft.tiles if (site.kind, site.side) == (one.kind, one.side))
    names = {(site.column, site.row): site.name for site in like}
    line = [
        (one.column + i * across // length, one.row + i * up // length) for i in range(length + 1)
    ]
    return [names[place] for place in line] if all(place in names for place in line) else None


def _route(tree: Tree, draft: Draft) -> Steps:
    steps = [-1] * len(draft.tiles)
    for path in _paths(tree, draft):
        for here, there in pairwise(path):
            if steps[here] not in (-1, there):
                name = draft.tiles[here].site.name
                message = f"This route leaves `{name}` in two ways. Give each way its own route."
                raise error(tree.span, "board", message)
            steps[here] = there
    return tuple(steps)
