"""A position, drawn as rows of marks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Container, Iterator
from dataclasses import dataclass, field, replace

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.builtin import called
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import converted
from rulewright.compiler.check.sections import diagram_rows, tile_diagrams
from rulewright.compiler.check.sections.diagram_rows import Point
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Board, Units, Variable
from rulewright.compiler.model.declarations import Looks
from rulewright.compiler.model.tiles import side_ways
from rulewright.compiler.model.types import One
from rulewright.compiler.source.pictures import characters
from rulewright.compiler.source.tree import Text
from rulewright.compiler.typed.nodes import (
    Block,
    Place,
    Scalar,
    Step,
    effect,
    member,
    members,
    number,
)
from rulewright.diagnostics.errors import RulesetError, Span, error
from rulewright.diagnostics.report import listing

_EMPTY = (".", "·", "0")


def _turn(cx: Context, words: list[Text], settled: bool) -> Block:
    """The word after a packed diagram is the name or initial of the player to move."""
    if not words:
        return ()
    word, players = words[0], cx.symbols.players.members
    meant = [i for i, name in enumerate(players) if word.value in (name, name[0])]
    if len(meant) != 1:
        message = f"After the rows comes the player to move: {listing(players, 'or')}."
        raise error(word.span, "diagram", message)
    if settled:
        raise error(word.span, "diagram", "This says who is to move, and so does `to_move`.")
    if unread := [each for each in words[1:] if each.value != "-"]:
        message = (
            "Only the pieces and the player to move are read from a diagram, and not this. "
            "To give variables their values, use `set`."
        )
        cx.symbols.notes.warn(unread[0].span, "diagram", message)
    return (effect(word.span, "hand to", meant[0]),)


def _piece_marks(symbols: Symbols, looks: Looks) -> dict[str, list[int]]:
    """The pieces that each look or letter could stand for. A look comes before a letter."""
    placed = symbols.placed
    if not placed:
        return {}
    real = []
    for index in range(placed.pieces.size):
        owner, kind = divmod(index, placed.kinds.size)
        entry = symbols.document.sections.section("pieces").section(placed.kinds.members[kind])
        if placed.neutral >> kind & 1:
            real += [index] * (owner == symbols.players.size)
        elif owner < symbols.players.size and (symbols.seats[owner] in entry or "look" in entry):
            real.append(index)
    found: dict[str, list[int]] = {}
    for way in ("letter", "look"):
        marks: dict[str, list[int]] = {}
        for index in real:
            marks.setdefault(getattr(looks.pieces[index], way), []).append(index)
        found |= {m: all_ for m, all_ in marks.items() if len(all_) == 1 or m not in found}
    return found


def _stack(symbols: Symbols, pieces: dict[str, int], mark: Text) -> list[int]:
    """The pieces of a stack, lowest first; empty if the mark is not one."""
    signs = characters(mark.value.removeprefix("(").removesuffix(")"), exact=True)
    if not (symbols.placed and symbols.placed.stacks and all(sign in pieces for sign in signs)):
        return []
    found, kinds = [pieces[sign] for sign in signs], symbols.placed.kinds
    for kind in (piece % kinds.size for piece in found[1:]):
        if not symbols.placed.stacks.climbers >> kind & 1:
            message = (
                f"`{kinds.members[kind]}` has no `stacks: true`, so it cannot stand on a piece."
            )
            raise error(mark.span, "diagram", f"{message} A stack is written from the bottom up.")
    return found


def _unit_marks(symbols: Symbols) -> dict[str, list[int]]:
    """The units that each look or letter could stand for. A letter tells whose they are."""
    found: dict[str, list[int]] = {}
    for way in ("look", "letter"):
        marks: dict[str, list[int]] = {}
        for unit, look in enumerate(symbols.units.looks if symbols.units else ()):
            marks.setdefault(getattr(look, way), []).append(unit)
        found |= marks
    return found


def _next_unit(units: Units, meant: list[int], drawn: Container[int], mark: Text) -> int:
    """Copies are taken in the order of their numbers."""
    looks = [units.looks[unit] for unit in meant]
    if len(sorts := dict.fromkeys(f"{x.owner or ''} {x.name}".strip() for x in looks)) > 1:
        message = f"`{mark.value}` could be {listing(sorts, 'or')}. Use its letter, or `set`."
        raise error(mark.span, "diagram", message)
    if not (left := [unit for unit in meant if unit not in drawn]):
        message = f"The game has only {len(meant)} of `{next(iter(sorts))}`."
        raise error(mark.span, "diagram", message)
    return left[0]


def _units_put(units: Units, which: int | None, cell: Scalar) -> Block:
    at = cell.span
    where = Place(at, units.cell), Place(at, units.destroyed)
    return (effect(at, "put units", *where, members(at, units.domain, which), cell),)


def _check_copies(symbols: Symbols, drawn: Collection[_Cell], at: Span) -> None:
    if (placed := symbols.placed) and (stock := placed.stock):
        used = Counter(stock.sources[piece] for each in drawn for piece in each.pieces)
        for source, count in used.items():
            if source >= 0 and count > (most := stock.copies[source]):
                raise tile_diagrams.too_many(at, placed.pieces.members[source], count, most)
    tile_diagrams.check_copies(symbols, [each.tile for each in drawn if each.tile])


@dataclass
class _Cell:
    """What a diagram puts on one cell."""

    pieces: list[int] = field(default_factory=list)
    units: list[int] = field(default_factory=list)
    heaps: list[tuple[Variable, int, int]] = field(default_factory=list)
    """Each with its owner, or -1, and its count."""
    tile: tile_diagrams.Mark | None = None


class _Legend:
    """What each mark stands for."""

    def __init__(self, symbols: Symbols, looks: Looks) -> None:
        self.symbols, self.shared = symbols, _piece_marks(symbols, looks)
        self.pieces = {mark: found[0] for mark, found in self.shared.items() if len(found) == 1}
        self.units, self.fielded = _unit_marks(symbols), set[int]()
        self.tiles = tile_diagrams.names(symbols)
        self.heaps: dict[str, tuple[Variable, int]] = {}
        for look in reversed([look for look in looks.loose if look.variable.role == "heap"]):
            sort, owned = look.variable.keys[0], len(look.variable.keys) == 2
            if owned and isinstance(sort, t.Domain) and sort is not symbols.players:
                self.heaps |= {name: (look.variable, at) for at, name in enumerate(sort.members)}
                continue
            for owner in range(symbols.players.size) if owned else [-1]:
                names = [look.pieces[owner].look, look.pieces[owner].letter] + [""] * (not owned)
                self.heaps |= dict.fromkeys(names, (look.variable, owner))

    def read(self, mark: Text) -> _Cell:
        """Several things on one cell are joined by `+`."""
        cell = _Cell()
        if not self._add(cell, mark):
            for part in mark.find_all(r"[^+]+") or [mark]:
                if not self._add(cell, part):
                    raise self._unknown(part)
        return cell

    def _add(self, cell: _Cell, mark: Text) -> bool:
        pieces, heaps, units = self.pieces, self.heaps, self.symbols.units
        counted = re.fullmatch(r"([0-9]{0,9})(.*)", mark.value)
        assert counted
        digits, sign = counted.groups()
        on_heap = digits and sign in pieces and sign not in heaps and "" in heaps  # as in `2♟`
        if mark.value in pieces or on_heap:
            self._stand(cell, [pieces.get(mark.value, pieces.get(sign, 0))], mark)
        if mark.value in pieces or mark.value in _EMPTY:
            return True
        if units and mark.value in self.units:
            cell.units.append(_next_unit(units, self.units[mark.value], self.fielded, mark))
            self.fielded.update(cell.units)
        elif not cell.tile and (tile := tile_diagrams.marked(self.symbols, self.tiles, mark)):
            cell.tile = tile
        elif on_heap or sign in heaps:
            (heap, owner), count = heaps["" if on_heap else sign], int(digits or 1)
            if count > (var := heap.var).high:
                raise error(mark.span, "diagram", f"A heap of `{var.name}` is at most {var.high}.")
            cell.heaps.append((heap, owner, count))
        elif stack := _stack(self.symbols, pieces, mark):
            self._stand(cell, stack, mark)
        else:
            return False
        return True

    def _stand(self, cell: _Cell, pieces: list[int], mark: Text) -> None:
        if cell.pieces:
            message = "This cell has a piece already. A stack is written with no `+`."
            raise error(mark.span, "diagram", message)
        cell.pieces = pieces

    def _unknown(self, mark: Text) -> RulesetError:
        if (placed := self.symbols.placed) and mark.value in self.shared:
            either = listing((placed.pieces.members[at] for at in self.shared[mark.value]), "or")
            message = f"`{mark.value}` could be {either}. Give each a look or `letter` of its own."
            return error(mark.span, "diagram", message)
        if mark.value.partition(":")[0] in self.tiles:
            return error(mark.span, "diagram", "This cell has a tile already.")
        marks = (".", *self.pieces, *self.units, *(f"3{m}" for m in self.heaps), *self.tiles)
        known = listing((f"`{m}`" for m in marks), "or", 30)
        return error(mark.span, "diagram", f"`{mark.value}` is no piece. A mark is {known}.")


def read(cx: Context, looks: Looks, picture: Text, turn_given: bool) -> Block:
    """Steps that replace every piece, heap and tile with those drawn. Tokens stay."""
    symbols, at, board = cx.symbols, picture.span, cx.symbols.need_board(picture.span)
    legend, placed, steps = _Legend(symbols, looks), symbols.placed, list[Step]()
    if placed and placed.stock:
        steps.append(effect(at, "clear counted", placed))
    elif placed:
        steps.append(effect(at, "remove", placed, members(at, board.cells)))
    steps += (effect(at, "blank", x.variable.var) for x in looks.loose if x.variable.role == "heap")
    steps += _units_put(symbols.units, None, member(at, board.cells, -1)) if symbols.units else ()
    steps += tile_diagrams.cleared(cx, at)
    if symbols.growth:
        marks = diagram_rows.on_growing_board(board, picture)
        grown = {point: legend.read(mark) for point, mark in marks.items()}
        _check_copies(symbols, grown.values(), at)
        return (*steps, *_grown(cx, board, grown, marks))
    fixed, after = diagram_rows.on_fixed_board(board, picture)
    steps[:0] = _turn(cx, after, turn_given)
    drawn = {cell: legend.read(mark) for cell, mark in fixed.items()}
    if symbols.shapes:
        steps += tile_diagrams.shapes_laid(cx, {k: x.tile for k, x in drawn.items() if x.tile})
        drawn = {cell: replace(each, tile=None) for cell, each in drawn.items()}
    _check_copies(symbols, drawn.values(), at)
    regions: dict[int, int] = {}  # a crowded board is set out with one step for each sort of piece
    for cell, each in drawn.items():
        if len(each.pieces) == 1:
            piece = each.pieces.pop()
            regions[piece] = regions.get(piece, 0) | 1 << cell
        steps += _set_out(cx, each, member(at, board.cells, cell))
    for piece, region in regions.items():
        steps.append(_put(symbols, piece, members(at, board.cells, region)))
    return tuple(steps)


def _put(symbols: Symbols, piece: int, region: Scalar) -> Step:
    placed = symbols.need_placed(region.span)
    how = "stack" if placed.stacks else "put counted piece" if placed.stock else "put piece"
    return effect(region.span, how, placed, member(region.span, placed.pieces, piece), region)


def _set_out(cx: Context, drawn: _Cell, cell: Scalar) -> Iterator[Step]:
    symbols, at = cx.symbols, cell.span
    if drawn.tile:
        yield from tile_diagrams.laid(cx, drawn.tile, cell)
    for piece in drawn.pieces:
        yield _put(symbols, piece, cx.op(at, symbols.region_type(at), "bit", cell))
    if drawn.units and symbols.units:
        yield from _units_put(symbols.units, sum(1 << unit for unit in drawn.units), cell)
    for heap, owner, count in drawn.heaps:
        sort = heap.keys[0]
        assert isinstance(sort, t.Domain)
        keys = (member(at, sort, owner), cell) if owner >= 0 else (cell,)
        yield effect(at, "write", Place(at, heap, keys), number(at, count))


def _grown(
    cx: Context, board: Board, drawn: dict[Point, _Cell], marks: dict[Point, Text]
) -> list[Step]:
    """Breadth first from the first filled cell, since a cell exists only beside a filled one."""
    filled = [point for point, each in drawn.items() if each.tile or each.pieces]
    steps, compass = list[Step](), list(board.topology.compass.values())
    cells: dict[Point, Scalar] = {}
    queue: list[tuple[Point, Scalar | None, int]] = [(point, None, 0) for point in filled[:1]]
    for point, parent, way in queue:
        if point in cells or drawn.get(point, _Cell()) == _Cell():
            continue
        at = marks[point].span
        if parent:
            found = called(cx, at, "next", cell=parent, along=member(at, board.directions, way))
        else:
            found = called(cx, at, "first", things=called(cx, at, "cells"))
        cell = cx.keep(places.sure(cx, converted(cx, found, One(board.cells), at), at), steps)
        cells[point] = cell
        steps += _set_out(cx, drawn[point], cell)
        for way in side_ways(board.topology) if point in filled else ():
            queue.append(((point[0] + compass[way][0], point[1] + compass[way][1]), cell, way))
    for point in (point for point in drawn if point not in cells and drawn[point] != _Cell()):
        message = "The board grows from side to side, and this is not joined to the first mark."
        raise error(marks[point].span, "diagram", message)
    return steps
