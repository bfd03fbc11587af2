"""`tiles`: cards with a shape. Their segments are a kind of thing, which is fixed at load."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.searches.writer import Writer
from rulewright.compiler.check.sections.looks import colour_of
from rulewright.compiler.check.sections.sheets import Sheets
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import colours
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Board, Variable
from rulewright.compiler.model.tiles import Part, Tiling, side_ways
from rulewright.compiler.source.document import DECK
from rulewright.compiler.source.segments import Written, read_segments, read_sides
from rulewright.compiler.source.table import Table
from rulewright.compiler.source.tree import Map, Text
from rulewright.compiler.typed.nodes import Place, Scalar
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import Reported
from rulewright.scene.model import Card, Segment, Tile

_READERS = {"sides": read_sides, "segments": read_segments}
_PALETTE = ("orange", "silver", "lime", "sky", "pink", "yellow", "teal", "purple", "brown", "red")


def declare(cx: Context, sheets: Sheets, faces: list[Card]) -> list[Card]:
    """Gives the faces of the deck, with the picture of each tile."""
    symbols, table, deck = cx.symbols, sheets.tiles, cx.symbols.cards
    if not (table and deck):
        return faces
    at = symbols.document.sections.key("tiles").span
    if table.column("shape") and not any(map(table.column, _READERS)):
        return faces
    board = _board(symbols, at)
    sides = len(side_ways(board.topology))
    written = _shapes(symbols, table, sides)
    every = [each for row in written.values() for each in row]
    terrains = _kind(symbols, "terrain", (each.type for each in every))
    marks = _kind(symbols, "mark", (mark for each in every for mark in each.marks))
    for name, span in marks.places.items():
        if name in terrains.named:
            message = f"`{name}` is a type of segment, so a mark needs another name."
            raise error(span, "duplicate-name", message)
    rows = {name: tuple(_part(x, terrains, marks) for x in row) for name, row in written.items()}
    parts = tuple(rows.get(name, ()) for name in deck.members)
    segments = _segments(symbols, at, [part for each in parts for part in each], terrains, marks)
    cells, prints = board.cells, t.Int(0, deck.size - 1)

    def add(name: str, kind: t.Type, first: int, *keys: t.Key) -> Variable:
        return symbols.add_variable(f"tiles.{name}", at, kind, keys, role="board", initial=first)

    symbols.tiling = tiling = Tiling(
        *(sides, parts, sum(deck.named.get(name, 0) for name in rows), segments, terrains),
        _colours(sheets, terrains),
        *(add("cells", t.Many(cells), 0), add("laid", t.Many(deck), 0)),
        add("print", t.Int(-1, deck.size - 1), -1, cells),
        add("cell", t.Int(-1, cells.size - 1), -1, prints),
        *(add("turn", t.Int(0, sides - 1), 0, prints), add("card", t.One(deck), -1, prints)),
    )
    _add_parts(symbols, tiling, cells, deck)
    for name, part in (("cell", _first_covered), ("cells", covered)):
        if not sheets.tables[DECK].column(name):
            symbols.set_parts[deck, name] = partial(part, tiling.tiled)
    pictures = {name: _picture(tiling, name, row, marks) for name, row in rows.items()}
    return [replace(face, tile=pictures.get(face.name)) for face in faces]


def covered(tiled: Variable, cx: Context, tiles: Scalar, span: Span) -> Scalar:
    """The cells on which any of some tiles lie."""
    w = Writer(cx, span)
    tiles, found = w.keep(tiles), w.variable(w.nowhere)
    tile_on = cx.symbols.parts[w.board.cells, "tile"]
    with w.each(places.read(Place(span, tiled))) as cell:
        tile = tile_on(cx, cell, span)
        assert isinstance(tile, Scalar)
        with w.when(w.op("has", tiles, tile)):
            w.change(found, "or", w.only(cell))
    return w.result(found)


def _first_covered(tiled: Variable, cx: Context, tiles: Scalar, span: Span) -> Scalar:
    cell = t.One(cx.symbols.need_board(span).cells)
    return cx.op(span, cell, "first", covered(tiled, cx, tiles, span))


def follower_type(symbols: Symbols, entry: Map, keys: tuple[t.Key, ...]) -> t.Type:
    """Pieces that stand on segments are the set of those segments."""
    if not symbols.tiling:
        message = "This needs `tiles` with `sides` or `segments`, and the game has none."
        raise error(entry["stands_on"].span, "missing-section", message)
    for key, _ in entry:
        if key.value in ("heap", "token"):
            raise error(key.span, "misplaced", f"`{key.value}` cannot go with `stands_on`.")
        if key.value in symbols.seats and not keys:
            raise error(key.span, "misplaced", "For each player to have some, add `per: player`.")
    if keys not in ((), (symbols.players,)):
        message = "Pieces that stand on segments can only be `per: player`."
        raise error(entry["per"].span, "wrong-value", message)
    return t.Many(symbols.tiling.segments)


def _board(symbols: Symbols, at: Span) -> Board:
    board, source = symbols.need_board(at), symbols.document.sections.section("board")
    if "links" in source or not any(shape in source for shape in ("grid", "map", "grows")):
        message = "Tiles are laid on a `grid`, a `map` of characters, or a board that `grows`."
        raise error(at, "board", message)
    return board


def _shapes(symbols: Symbols, table: Table, sides: int) -> dict[str, list[Written]]:
    found, known = {}, len(symbols.report)
    readers = {place: read for key, read in _READERS.items() if (place := table.column(key))}
    if not readers:
        return {row[0].value: [] for row in table.rows}
    for row in table.rows:
        given = [place for place in readers if not table.is_blank(row[place])]
        with symbols.report.attempt():
            if len(given) != 1:
                message = f"Give `{row[0].value}` either its `sides` or its `segments`."
                raise error(row[0].span, "table", message)
            found[row[0].value] = readers[given[0]](row[given[0]], sides)
    if len(symbols.report) > known:
        raise Reported
    return found


def _kind(symbols: Symbols, name: str, words: Iterable[Text]) -> t.Domain:
    first: dict[str, Text] = {}
    for word in words:
        if (other := first.setdefault(word.value.casefold(), word)).value != word.value:
            message = f"This is spelt `{other.value}` on line {other.span.line}."
            raise error(word.span, "wrong-value", message, word.span.replaced(other.value))
    return symbols.add_domain(name, first.values()) if first else t.Domain(name, ())


def _part(written: Written, terrains: t.Domain, marks: t.Domain) -> Part:
    bits = sum(marks.named[mark.value] for mark in written.marks)
    return Part(terrains.members.index(written.type.value), frozenset(written.ports), bits)


def _segments(
    symbols: Symbols, at: Span, parts: Sequence[Part], terrains: t.Domain, marks: t.Domain
) -> t.Domain:
    """Each is named for its type's initial, and numbered among those that share it."""
    if len(parts) > limits.MEMBERS:
        what = f"segments over all copies of all tiles, and these have {len(parts):,}"
        raise limits.exceeded(at, "members", what, limits.MEMBERS)
    names, counts = [], dict[str, int]()
    for part in parts:
        initial = terrains.members[part.terrain][0].upper()
        initial = initial if initial.isalpha() else "S"
        counts[initial] = counts.get(initial, 0) + 1
        names.append(f"{initial}{counts[initial]}")
    segments = symbols.add_domain("segment", names)
    types = t.Column(t.One(terrains, True), tuple(part.terrain for part in parts))
    symbols.add_column(segments, "type", types)
    if marks.size:
        symbols.add_column(
            segments, "marks", t.Column(t.Many(marks), tuple(p.marks for p in parts))
        )
    return segments


def _colours(sheets: Sheets, terrains: t.Domain) -> tuple[str, ...]:
    """From a table of terrains, if it has a column for them; or a type may be a colour's name."""
    chosen = {name: colours.NAMED.get(name.lower()) for name in terrains.members}
    for table in sheets.tables.values():
        place = table.column("colour")
        if place and table.headings[0].key == "terrain":
            rows = (row for row in table.rows if not table.is_blank(row[place]))
            chosen |= {row[0].value: colour_of(row[place]) for row in rows}
    palette = [colours.NAMED[name] for name in _PALETTE]
    spare = cycle([each for each in palette if each not in chosen.values()] or palette)
    return tuple(chosen[name] or next(spare) for name in terrains.members)


def _picture(tiling: Tiling, name: str, parts: Sequence[Part], marks: t.Domain) -> Tile:
    """Its segments have no names until it is laid."""
    segments = (
        Segment(
            *("", tiling.terrains.members[part.terrain], tiling.colours[part.terrain]),
            tuple(sorted(part.ports)),
            " ".join(word for word, bit in marks.named.items() if part.marks & bit),
        )
        for part in parts
    )
    return Tile(name, tiling.sides, tuple(segments))


def _add_parts(symbols: Symbols, tiling: Tiling, cells: t.Domain, deck: t.Domain) -> None:
    segments = tiling.segments

    def add(domain: t.Domain, name: str, kind: t.Type, whole: bool = False) -> None:
        def make(cx: Context, subject: Scalar, span: Span) -> Scalar:
            return cx.op(span, kind, f"{domain.name}.{name}", tiling, subject)

        (symbols.set_parts if whole else symbols.parts)[domain, name] = make

    add(cells, "tile", t.One(deck))
    add(cells, "turn", t.Int(0, tiling.sides - 1))
    add(cells, "segments", t.Many(segments), whole=True)
    add(deck, "segments", t.Many(segments))
    add(segments, "cell", t.One(cells))
    add(segments, "cells", t.Many(cells), whole=True)
