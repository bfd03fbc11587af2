"""What the board has no room to say of the pieces: reserves, and the numbers of units."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from rulewright_cli.terminal.drawing.canvas import (
    DIM,
    PLAIN,
    Canvas,
    Run,
    flow,
    span_of,
    stack,
    width_of,
)
from rulewright_cli.terminal.drawing.marks import Marks

if TYPE_CHECKING:
    from rulewright.scene import Piece, Scene


def reserve(pieces: Iterable[Piece], marks: Marks) -> list[list[Run]]:
    """Each with the name that is typed for it."""
    return [
        [
            marks.sample(piece),
            (f" {piece.key or piece.name}", DIM),
            (f" ×{piece.count}" * ((piece.count or 1) > 1), PLAIN),
        ]
        for piece in pieces
    ]


def ledger(scene: Scene, marks: Marks, width: int, airy: bool) -> Canvas:
    """Nobody's reserve, and the units on the board: as a table if `airy`."""
    spare = [[("reserve", DIM)], *reserve(scene.reserve, marks)] if scene.reserve else []
    sites = scene.board.sites if scene.board else ()
    units = [(site.name, piece) for site in sites for piece in site.pieces if piece.badges]
    order = {seat.name: at for at, seat in enumerate(scene.seats)}
    units.sort(key=lambda unit: (order.get(unit[1].owner or "", -1), unit[1].key or ""))
    lines = list(_table(units, marks) if airy else _list(units, marks))
    if airy and any(span_of(line) > width for line in lines):  # its look says whose a unit is
        short = [(at, replace(p, key=(p.key or "").removeprefix(f"{p.owner} "))) for at, p in units]
        lines = list(_table(short, marks))
    told = stack(flow([line], width * 9) for line in lines) if airy else flow(lines, width, gap=2)
    return stack([flow(spare, width, gap=2), told])


def _headings(units: list[tuple[str, Piece]]) -> list[str]:
    return list(dict.fromkeys(name for _, piece in units for name, _ in piece.badges))


def _table(units: list[tuple[str, Piece]], marks: Marks) -> Iterator[list[Run]]:
    headings = _headings(units)
    rows = [["", "", "", *headings]] * bool(units)
    for site, piece in units:
        values = (dict(piece.badges).get(name, "") for name in headings)
        rows.append([marks.sample(piece)[0], site, piece.key or piece.name, *values])
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for at, row in enumerate(rows):
        inks = [marks.sample(units[at - 1][1])[1], PLAIN, DIM] if at else []
        inks += [PLAIN if at else DIM] * len(row)
        line: list[Run] = []
        for text, ink, size in zip(row, inks, widths, strict=False):
            line += [(text, ink), (" " * (size - width_of(text) + 1), PLAIN)]
        yield line[:-1]


def _list(units: list[tuple[str, Piece]], marks: Marks) -> Iterator[list[Run]]:
    if headings := _headings(units):
        yield [(f"[{'/'.join(headings)}]", DIM)]
    for site, piece in units:
        values = "/".join(dict(piece.badges).get(name, "-") for name in headings)
        yield [marks.sample(piece), (f" {site}[{values}]", PLAIN)]
