"""A position, drawn as rows of marks."""

import re

from rulewright.check.builtins.holders import cleared, placing
from rulewright.check.language.context import Context
from rulewright.check.model import Display
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import listing
from rulewright.source.tree import Text

_EMPTY = (".", "·", "0")


def _rows(cx: Context, picture: Text) -> list[list[int]]:
    """The cells as they are drawn: top to bottom, and left to right."""
    rows: dict[float, list[tuple[float, int]]] = {}
    for index, site in enumerate(cx.world.need_board(picture.span).geometry.sites):
        if site.kind == "cell":
            rows.setdefault(site.y, []).append((site.x, index))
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
        if len(marks) != len(row) and len(single := line.find_all(r"[^#|\s]")) == len(row):
            marks = single
        if len(marks) != len(row):
            message = f"This row of the board has {len(row)} cells. Give one mark for each."
            raise error(line.span, "diagram", message)
        found += zip(row, marks, strict=True)
    return found


def read(cx: Context, display: Display, picture: Text) -> n.Block:
    """Steps that replace every piece and heap with those drawn. Tokens stay where they were."""
    world, placed, steps = cx.world, cx.world.placed, list[n.Stmt]()
    size, players = world.need_board(picture.span).cells.size, world.players.size
    pieces: dict[str, int] = {}
    if placed:
        steps += cleared(placed, b.full(size))
        kinds = placed.kinds.size
        real = [
            i
            for i in range(placed.pieces.size)
            if (i // kinds == players) == bool(placed.neutral >> i % kinds & 1)
        ]
        for way in ("letter", "look"):
            marks = [getattr(display.pieces[index], way) for index in real]
            pieces |= {
                m: index for m, index in zip(marks, real, strict=True) if marks.count(m) == 1
            }
    heaps: dict[str, tuple[n.Var, int]] = {}
    for look in reversed([look for look in display.loose if look.variable.role == "heap"]):
        var, slot = look.variable.var, n.Local("slot")
        steps.append(n.Count(slot, b.ZERO, n.Const(var.size - 1), (b.store(var, b.ZERO, slot),)))
        owned = len(look.variable.keys) == 2
        for owner in range(players) if owned else [-1]:
            names = [look.pieces[owner].look, look.pieces[owner].letter] + [""] * (not owned)
            heaps |= dict.fromkeys(names, (var, max(owner, 0) * size))
    regions: dict[int, int] = {}
    for cell, mark in _marks(cx, picture):
        counted = re.fullmatch(r"([0-9]{0,9})(.*)", mark.value)
        if mark.value in pieces:
            regions[pieces[mark.value]] = regions.get(pieces[mark.value], 0) | 1 << cell
        elif mark.value in _EMPTY:
            continue
        elif counted and counted[2] in heaps:
            (var, start), count = heaps[counted[2]], int(counted[1] or 1)
            if count > var.high:
                raise error(mark.span, "diagram", f"A heap of `{var.name}` is at most {var.high}.")
            steps.append(b.store(var, n.Const(count), n.Const(start + cell)))
        else:
            known = listing((f"`{m}`" for m in (".", *pieces, *(f"3{m}" for m in heaps))), "or", 30)
            raise error(mark.span, "diagram", f"`{mark.value}` is no piece. A mark is {known}.")
    for piece, region in regions.items():
        assert placed
        steps += placing(placed, n.Const(piece), n.Const(region, size))
    return tuple(steps)
