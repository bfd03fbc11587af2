"""A board's `map` or `layout` as a grid of marks, whether it was typed or pasted."""

import re
from collections.abc import Container
from typing import TypeAlias

from rulewright.compiler.source.tree import Text

Grid: TypeAlias = list[list[str]]
"""Row by row. A gap is empty."""
_RULED = re.compile(r"(?=.*[-=])[-=|:+\s]+")


def characters(text: str, exact: bool = False) -> list[str]:
    """As a reader counts them: an emoji or an accented letter may take several code points."""
    if text.isascii():
        return list(text)
    from wcwidth import iter_graphemes  # only such text needs it

    found = list(iter_graphemes(text))
    # With or without the selector that asks for colour, it is the same mark.
    return found if exact else [re.sub("(?<=.)[\ufe0e\ufe0f]", "", each) for each in found]


def map_grid(picture: Text, legend: Container[str], hexagonal: bool) -> Grid:
    """On a hex map, and only there, a column is half a cell wide."""
    lines, notes = picture.value.strip("\n").split("\n"), picture.file.notes
    typed = [[mark.strip() for mark in characters(line)] for line in lines]
    if sum(map(len, typed)) < sum(map(len, lines)):
        notes.correct(
            picture.span, "an emoji or accented letter on a map was read as several cells"
        )
    if not hexagonal and not any(any(row[1::2]) for row in typed):
        typed = [row[::2] for row in typed]
    pasted = _pasted(picture, "\t" + "|" * ("|" not in legend and "-" not in legend))
    if pasted is None:
        for mark in (mark for mark in ",;|" if mark not in legend):
            if all(re.fullmatch(rf"[{mark}]?(.?[{mark}])+.?", "".join(row)) for row in typed):
                message = (
                    f"Each `{mark}` on this map is read as a cell. If it only divides the cells, "
                    "put a space in its place. If it is a cell, name it in the `legend`."
                )
                notes.warn(picture.span, "board", message)
        return typed
    marks = [[characters(cell.value) or [""] for cell in row] for row in pasted]
    if any(len(cell) > 1 for row in marks for cell in row):
        message = (
            "Each character on this map is read as a cell, and each tab as one space. "
            "Put one character in each column, or use spaces alone."
        )
        notes.warn(picture.span, "board", message)
        return typed
    grid = [[cell[0] for cell in row] for row in marks]
    if hexagonal and not is_staggered(grid):
        return typed
    if _filled(grid) != _filled(typed):
        notes.correct(picture.span, "a map pasted from a table was read in another shape")
    return grid


def layout_grid(picture: Text) -> list[list[Text | None]]:
    typed = [line.find_all(r"\S+") for line in picture.find_all(r".*\S.*")]
    pasted, rows, notes = _pasted(picture, "\t|,;"), typed, picture.file.notes
    shapes = [
        _filled([[c.value for c in row] for row in each]) for each in (typed, pasted or typed)
    ]
    if pasted and shapes[0] != shapes[1]:
        # Tabs may only be there to line names up, in which case each row is whole without them.
        spaced = any(" " in cell.value for row in pasted for cell in row)
        lined_up = len(set(map(len, typed))) == 1 and (spaced or len(set(map(len, pasted))) > 1)
        if lined_up and "\t" in picture.as_typed().value.strip():
            message = (
                "The tabs in this layout are read as spaces, so none of them leaves a gap. "
                "Use spaces alone, and `.` for a gap."
            )
            notes.warn(picture.span, "board", message)
        else:
            rows = pasted
            notes.correct(picture.span, "a layout pasted from a table was read in another shape")
    return [[cell if cell.value not in ("", ".") else None for cell in row] for row in rows]


def is_staggered(grid: Grid) -> bool:
    return len({(x + y) % 2 for x, y in _filled(grid)}) <= 1


def _filled(grid: Grid) -> dict[tuple[int, int], str]:
    return {(x, y): mark for y, row in enumerate(grid) for x, mark in enumerate(row) if mark}


def _pasted(picture: Text, separators: str) -> list[list[Text]] | None:
    """The cells of a table from a spreadsheet or from Markdown; None if it is neither."""
    typed = picture.as_typed()
    found = list(re.finditer(r"(?m)^.*$", typed.value))
    drawn = [index for index, line in enumerate(found) if line[0].strip()]
    if not drawn:
        return None
    margin = min(len(found[i][0]) - len(found[i][0].lstrip()) for i in drawn)
    lines = [
        typed.stretch(min(line.start() + margin, line.end()), line.end())
        for line in found[drawn[0] : drawn[-1] + 1]
    ]
    if any("\t" in line.value.rstrip() for line in lines):
        return [_cells(line, "\t") for line in lines]
    ruled = [
        _RULED.fullmatch(line.value) and (index == 1 or "+" in line.value)
        for index, line in enumerate(lines)
    ]
    rows = [line.part(0, len(line.value)) for line in lines]
    rows = [row for row, rule in zip(rows, ruled, strict=True) if not rule]
    if "|" in separators and any(ruled) and rows and all("|" in row.value for row in rows):
        inner = (row.stretch(row.value[0] == "|", len(row.value.removesuffix("|"))) for row in rows)
        cells = [_cells(row, "|") for row in inner]
        return cells[not any(cell.value for cell in cells[0]) :]  # Markdown must have headings
    for separator in (each for each in ",;" if each in separators):
        cells = [_cells(line, separator) for line in lines]
        whole = not any(" " in c.value for row in cells for c in row)
        if whole and all(len(row) > 1 for row in cells):
            return cells
    return None


def _cells(line: Text, separator: str) -> list[Text]:
    found = re.finditer(rf"(?:^|(?<=[{separator}]))[^{separator}]*", line.value)
    return [line.part(*each.span()) for each in found]
