"""The column `shape` of `tiles`: a picture of the cells that each tile covers."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from itertools import cycle

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.sections.sheets import Sheets
from rulewright.compiler.check.sections.tiles import covered
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import colours
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Board, Variable
from rulewright.compiler.model.shapes import Shapes, forms_of
from rulewright.compiler.model.tiles import side_ways
from rulewright.compiler.source.tree import Text
from rulewright.compiler.typed.nodes import Place, Scalar
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import Reported, shown
from rulewright.scene.model import Card

_PALETTE = (
    *("red", "sky", "yellow", "green", "purple", "orange", "teal", "pink", "blue", "lime"),
    *("brown", "silver"),
)
_COVERED, _OPEN = "#xX■", "._"
_LARGEST = 64


def declare(cx: Context, sheets: Sheets, faces: list[Card]) -> list[Card]:
    """Gives the faces of the deck, with the cells of each shape."""
    symbols, table, deck = cx.symbols, sheets.tiles, cx.symbols.cards
    if not (table and deck and (column := table.column("shape"))) or symbols.tiling:
        return faces
    at, known = symbols.document.sections.key("tiles").span, len(symbols.report)
    board, pictures = _board(symbols, at), dict[str, list[tuple[int, int]]]()
    sides = len(side_ways(board.topology))
    for row in table.rows:
        with symbols.report.attempt():
            pictures[row[0].value] = _picture(row[0], row[column])
    if len(symbols.report) > known:
        raise Reported
    forms = {
        name: forms_of(((x if sides == 4 else 2 * x + y, y) for x, y in cells), sides)
        for name, cells in pictures.items()
    }
    painted = table.column("colour")
    own = {row[0].value for row in table.rows if painted and not table.is_blank(row[painted])}
    spare = dict(zip(pictures, cycle(map(colours.NAMED.__getitem__, _PALETTE)), strict=False))
    faces = [
        replace(face, cells=tuple(pictures[face.name])) if face.name in pictures else face
        for face in faces
    ]
    faces = [f if f.name in own else replace(f, colour=spare.get(f.name, f.colour)) for f in faces]

    def add(name: str, kind: t.Type, *keys: t.Key) -> Variable:
        return symbols.add_variable(f"tiles.{name}", at, kind, keys, role="board")

    cells = board.cells
    symbols.shapes = shapes = Shapes(
        *(2 * sides, tuple(forms.get(name, ()) for name in deck.members)),
        *(add("cells", t.Many(cells)), add("laid", t.Many(deck))),
        *(add("card", t.One(deck), cells), add("origin", t.One(cells), cells)),
    )
    _add_parts(symbols, shapes, cells, deck)
    return faces


def _board(symbols: Symbols, at: Span) -> Board:
    board, source = symbols.need_board(at), symbols.document.sections.section("board")
    if "links" in source or not ("grid" in source or "map" in source):
        message = "Tiles with a `shape` are laid on a `grid` or a `map` of characters."
        raise error(at, "board", message)
    return board


def _picture(name: Text, source: Text) -> list[tuple[int, int]]:
    """The column and row of each cell, from the top left."""
    advice = "Draw it with `#` for each cell and `.` for each gap, with `/` between the rows."
    for odd in source.find_all(rf"[^{_COVERED}{_OPEN}/\s]"):
        raise error(odd.span, "diagram", f"{shown(odd.value)} has no meaning in a shape. {advice}")
    if source.value.rstrip().endswith("/"):
        message = "This shape ends with `/`. If the rest was taken for a comment, put it in quotes."
        raise error(source.span, "diagram", message)
    rows = [row.strip() for row in source.value.replace("/", "\n").splitlines() if row.strip()]
    if any(len(row.split()) > 1 for row in rows):
        message = f"A space within a row of {shown(name.value)} could mean several things. {advice}"
        raise error(source.span, "diagram", message)
    cells = [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c in _COVERED]
    if not 0 < len(cells) <= _LARGEST:
        message = f"The shape of {shown(name.value)} must cover 1 to {_LARGEST} cells. {advice}"
        raise error((source if source.value else name).span, "diagram", message)
    if len(set(map(len, rows))) > 1:
        message = f"The rows of {shown(name.value)} differ in length. Fill them out with `.`."
        raise error(source.span, "diagram", message)
    left, top = map(min, zip(*cells, strict=True))
    return [(x - left, y - top) for x, y in cells]


def _add_parts(symbols: Symbols, shapes: Shapes, cells: t.Domain, deck: t.Domain) -> None:
    def tile(cx: Context, cell: Scalar, span: Span) -> Scalar:
        return places.read(Place(span, shapes.card, (cell,)))

    symbols.parts[cells, "tile"] = tile
    symbols.set_parts[deck, "cells"] = partial(covered, shapes.tiled)
    sizes = tuple(len(forms[0]) if forms else 0 for forms in shapes.forms)
    symbols.add_column(deck, "area", t.Column(t.INT, sizes))
