"""A position, drawn as rows of marks."""

from __future__ import annotations

import re
from itertools import accumulate, pairwise

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model.declarations import Looks
from rulewright.compiler.source.pictures import characters
from rulewright.compiler.source.tree import Text
from rulewright.compiler.typed.nodes import Block, Step, effect, member, members
from rulewright.core.nodes import Var
from rulewright.diagnostics.errors import error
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


def _marks(cx: Context, picture: Text) -> list[tuple[int, Text]]:
    """Marks stand between spaces, or else each character is one. `#` and `|` are passed over."""
    rows, lines = _rows(cx, picture), picture.find_all(r"(?m)^.*[^-+#|\s].*$")
    if len(lines) != len(rows):
        message = f"This diagram has {len(lines)} rows, and the board has {len(rows)}."
        raise error(picture.span, "diagram", message)
    found: list[tuple[int, Text]] = []
    for row, line in zip(rows, lines, strict=True):
        marks = line.find_all(r"[^#|\s]+")
        if len(marks) != len(row) and len(single := _one_by_one(marks)) == len(row):
            marks = single
        if len(marks) != len(row):
            message = f"This row of the board has {len(row)} cells. Give one mark for each."
            raise error(line.span, "diagram", message)
        found += zip(row, marks, strict=True)
    return found


def _one_by_one(words: list[Text]) -> list[Text]:
    marks = []
    for word in words:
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


def read(cx: Context, looks: Looks, picture: Text) -> Block:
    """Steps that replace every piece and heap with those drawn. Tokens stay where they were."""
    symbols, placed, steps = cx.symbols, cx.symbols.placed, list[Step]()
    at, players, shared = picture.span, symbols.players.size, _piece_marks(symbols, looks)
    cells = symbols.need_board(at).cells
    pieces = {mark: found[0] for mark, found in shared.items() if len(found) == 1}
    steps += [effect(at, "remove", placed, members(at, cells))] if placed else []
    heaps: dict[str, tuple[Var, int]] = {}
    for look in reversed([look for look in looks.loose if look.variable.role == "heap"]):
        steps.append(effect(at, "blank", var := look.variable.var))
        owned = len(look.variable.keys) == 2
        for owner in range(players) if owned else [-1]:
            names = [look.pieces[owner].look, look.pieces[owner].letter] + [""] * (not owned)
            heaps |= dict.fromkeys(names, (var, max(owner, 0) * cells.size))
    regions: dict[int, int] = {}
    for cell, mark in _marks(cx, picture):
        counted = re.fullmatch(r"([0-9]{0,9})(.*)", mark.value)
        assert counted
        digits, sign = counted.groups()
        on_heap = digits and sign in pieces and sign not in heaps and "" in heaps  # as in `2♟`
        if mark.value in pieces or on_heap:
            piece = pieces.get(mark.value, pieces.get(sign, 0))
            regions[piece] = regions.get(piece, 0) | 1 << cell
        if mark.value in pieces or mark.value in _EMPTY:
            continue
        if on_heap or sign in heaps:
            (var, start), count = heaps["" if on_heap else sign], int(digits or 1)
            if count > var.high:
                raise error(mark.span, "diagram", f"A heap of `{var.name}` is at most {var.high}.")
            steps.append(effect(mark.span, "store", var, count, start + cell))
        elif placed and mark.value in shared:
            either = listing((placed.pieces.members[index] for index in shared[mark.value]), "or")
            message = f"`{mark.value}` could be {either}. Give each a look or `letter` of its own."
            raise error(mark.span, "diagram", message)
        else:
            known = listing((f"`{m}`" for m in (".", *pieces, *(f"3{m}" for m in heaps))), "or", 30)
            raise error(mark.span, "diagram", f"`{mark.value}` is no piece. A mark is {known}.")
    for piece, region in regions.items():
        assert placed
        where = members(at, cells, region)
        steps.append(effect(at, "put piece", placed, member(at, placed.pieces, piece), where))
    return tuple(steps)
