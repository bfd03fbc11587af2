"""A position, drawn as rows of marks."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container
from itertools import accumulate, pairwise

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model.components import Placed, Units
from rulewright.compiler.model.declarations import Looks
from rulewright.compiler.model.types import Domain
from rulewright.compiler.source.pictures import characters
from rulewright.compiler.source.tree import Text
from rulewright.compiler.typed.nodes import Block, Place, Step, effect, member, members
from rulewright.core.nodes import Var
from rulewright.core.operations import members_of
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import listing

_EMPTY = (".", "·", "0")


def _rows(cx: Context, picture: Text) -> list[list[int]]:
    """The cells as they are drawn: top to bottom, and left to right."""
    rows: dict[float, list[tuple[float, int]]] = {}
    board = cx.symbols.need_board(picture.span)
    for index, box in enumerate(board.layout.boxes):
        if board.topology.sites[index].kind == "cell":
            rows.setdefault(box.y, []).append((box.x, index))
    return [[index for _, index in sorted(row)] for _, row in sorted(rows.items())]


def _lines(picture: Text, rows: int) -> tuple[list[Text], list[Text] | None]:
    """The rows and, if they are packed into one word as in chess's FEN, the words after it."""
    lines = picture.find_all(r"(?m)^.*[^-+#|\s].*$")
    if len(lines) != 1 or rows == 1 or "/" not in lines[0].value:
        return lines, None
    first, *rest = lines[0].find_all(r"\S+")
    if any("/" in word.value for word in rest):
        return lines[0].find_all(r"[^/]+"), None
    return first.find_all(r"[^/]+"), rest


def _unpacked(line: Text, width: int) -> list[Text]:
    """In a packed row, a number is so many empty cells."""
    marks: list[Text] = []
    for run in line.find_all(r"\([^()]*\)|[0-9]{1,4}|[^0-9(]+|\("):
        empty = min(int(run.value), width + 1) if re.fullmatch("[0-9]+", run.value) else 0
        marks += [run.saying(".")] * empty or _one_by_one([run])
    return marks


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


def _marks(
    rows: list[list[int]], lines: list[Text], picture: Text, packed: bool
) -> list[tuple[int, Text]]:
    """Marks stand between spaces, or else each character is one. `#` and `|` are passed over."""
    if len(lines) != len(rows):
        message = f"This diagram has {len(lines)} rows, and the board has {len(rows)}."
        raise error(picture.span, "diagram", message)
    found: list[tuple[int, Text]] = []
    for row, line in zip(rows, lines, strict=True):
        marks = _unpacked(line, len(row)) if packed else line.find_all(r"[^#|\s]+")
        if len(marks) != len(row) and len(single := _one_by_one(marks)) == len(row):
            marks = single
        if len(marks) != len(row):
            message = f"This row of the board has {len(row)} cells. Give one mark for each."
            raise error(line.span, "diagram", message)
        found += zip(row, marks, strict=True)
    return found


def _one_by_one(words: list[Text]) -> list[Text]:
    """A stack in brackets stays whole."""
    marks = []
    for word in (part for each in words for part in each.find_all(r"\([^()]{2,}\)|[^(]+|\(")):
        if word.value[0] == "(":
            marks.append(word)
            continue
        ends = accumulate(map(len, characters(word.value, exact=True)), initial=0)
        marks += [word.stretch(*span) for span in pairwise(ends)]
    return marks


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


def _units_put(units: Units, drawn: dict[int, int], cells: Domain, at: Span) -> Block:
    """The others go to the reserve."""
    where = Place(at, units.cell), Place(at, units.destroyed)
    pairs = [(None, -1), *((1 << unit, cell) for unit, cell in drawn.items())]
    return tuple(
        effect(at, "put units", *where, members(at, units.domain, bits), member(at, cells, cell))
        for bits, cell in pairs
    )


def _check_copies(placed: Placed, drawn: list[int], at: Span) -> None:
    if stock := placed.stock:
        for source, count in Counter(stock.sources[piece] for piece in drawn).items():
            if source >= 0 and count > (most := stock.copies[source]):
                name = placed.pieces.members[source]
                message = f"This diagram uses {count} of `{name}`, and the game has {most}."
                raise error(at, "diagram", message)


def read(cx: Context, looks: Looks, picture: Text, turn_given: bool) -> Block:
    """Steps that replace every piece and heap with those drawn. Tokens stay where they were."""
    symbols, placed, steps = cx.symbols, cx.symbols.placed, list[Step]()
    at, players, shared = picture.span, symbols.players.size, _piece_marks(symbols, looks)
    cells = symbols.need_board(at).cells
    pieces = {mark: found[0] for mark, found in shared.items() if len(found) == 1}
    rows = _rows(cx, picture)
    lines, after = _lines(picture, len(rows))
    steps += _turn(cx, after or [], turn_given)
    if placed and placed.stock:
        steps.append(effect(at, "clear counted", placed))
    elif placed:
        steps.append(effect(at, "remove", placed, members(at, cells)))
    heaps: dict[str, tuple[Var, int]] = {}
    for look in reversed([look for look in looks.loose if look.variable.role == "heap"]):
        steps.append(effect(at, "blank", var := look.variable.var))
        owned = len(look.variable.keys) == 2
        for owner in range(players) if owned else [-1]:
            names = [look.pieces[owner].look, look.pieces[owner].letter] + [""] * (not owned)
            heaps |= dict.fromkeys(names, (var, max(owner, 0) * cells.size))
    regions: dict[int, int] = {}
    unit_marks, fielded = _unit_marks(symbols), dict[int, int]()
    stacked: list[tuple[int, int]] = []
    for cell, mark in _marks(rows, lines, picture, after is not None):
        counted = re.fullmatch(r"([0-9]{0,9})(.*)", mark.value)
        assert counted
        digits, sign = counted.groups()
        on_heap = digits and sign in pieces and sign not in heaps and "" in heaps  # as in `2♟`
        if mark.value in pieces or on_heap:
            piece = pieces.get(mark.value, pieces.get(sign, 0))
            regions[piece] = regions.get(piece, 0) | 1 << cell
        if mark.value in pieces or mark.value in _EMPTY:
            continue
        if symbols.units and mark.value in unit_marks:
            fielded[_next_unit(symbols.units, unit_marks[mark.value], fielded, mark)] = cell
        elif on_heap or sign in heaps:
            (var, start), count = heaps["" if on_heap else sign], int(digits or 1)
            if count > var.high:
                raise error(mark.span, "diagram", f"A heap of `{var.name}` is at most {var.high}.")
            steps.append(effect(mark.span, "store", var, count, start + cell))
        elif stack := _stack(symbols, pieces, mark):
            stacked += [(piece, 1 << cell) for piece in stack]
        elif placed and mark.value in shared:
            either = listing((placed.pieces.members[index] for index in shared[mark.value]), "or")
            message = f"`{mark.value}` could be {either}. Give each a look or `letter` of its own."
            raise error(mark.span, "diagram", message)
        else:
            marks = (".", *pieces, *unit_marks, *(f"3{m}" for m in heaps))
            known = listing((f"`{m}`" for m in marks), "or", 30)
            raise error(mark.span, "diagram", f"`{mark.value}` is no piece. A mark is {known}.")
    steps += _units_put(symbols.units, fielded, cells, at) if symbols.units else ()
    if placed:
        drawn = [*regions.items(), *stacked]
        _check_copies(placed, [piece for piece, region in drawn for _ in members_of(region)], at)
        put = "stack" if placed.stacks else "put counted piece" if placed.stock else "put piece"
        for piece, region in drawn:
            where = members(at, cells, region)
            steps.append(effect(at, put, placed, member(at, placed.pieces, piece), where))
    return tuple(steps)
