"""Paragraphs and columns of plain text."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len, set_cell_size

NARROWEST = 40


def paragraph(words: str, width: int, first: str = "", rest: str | None = None) -> list[str]:
    return textwrap.wrap(
        tidy(words),
        max(width, NARROWEST),
        initial_indent=first,
        subsequent_indent=" " * len(first) if rest is None else rest,
        break_on_hyphens=False,
    )


def columns(rows: Sequence[Sequence[str]], aligned: str, width: int) -> Iterator[str]:
    """`aligned` has `<` or `>` for each column. The first column gives way if there is no room."""
    rows = [[tidy(row[0]), *row[1:]] for row in rows]
    widths = [max(cell_len(row[index]) for row in rows) for index in range(len(aligned))]
    widths[0] = min(widths[0], max(width - sum(widths[1:]) - 2 * len(widths), 14))
    for first, *rest in rows:
        if cell_len(first) > widths[0]:
            first = set_cell_size(first, widths[0] - 1) + "…"
        padded = (
            cell + gap if side == "<" else gap + cell
            for cell, side, room in zip([first, *rest], aligned, widths, strict=True)
            for gap in [" " * (room - cell_len(cell))]
            if room
        )
        yield ("  " + "  ".join(padded)).rstrip()


def document(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"


def tidy(words: str) -> str:
    return " ".join(words.split())
