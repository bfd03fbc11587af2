"""Splits text at commas, semicolons or tabs, as RFC 4180 has it, keeping each cell's place.

The standard `csv` module gives no places, and takes a quote that is never closed for a long cell.
"""

import re
from collections import Counter
from collections.abc import Iterator

from rulewright.compiler.source.tree import Text
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error

SEPARATORS = "\t;,"
"""In order of preference, since a comma is the likeliest to stand inside a cell."""
_QUOTED = r'"(?:[^"]|"")*+"'
_DECLARED = re.compile(r'\s*"?sep=(.)"?.*\n', re.IGNORECASE)  # Excel's own first line
_SAMPLE = 1 << 16


def unquoted_lines(text: str) -> list[str]:
    """The first lines that hold anything, less what stands between quotes."""
    bare = re.sub(rf"(?m)(?:^|(?<=[\t;,])) *+{_QUOTED}", "x", text[:_SAMPLE])
    return [line.strip() for line in bare.split("\n") if re.search(r"[^\s;,]", line)]


def separator_of(text: Text, choices: str = SEPARATORS) -> str | None:
    """The one that divides the most lines, and of those, the most evenly."""
    if declared := _DECLARED.match(text.value):
        return declared[1]
    lines = unquoted_lines(text.value)

    def fit(separator: str) -> tuple[int, int]:
        widths = Counter(line.count(separator) for line in lines if separator in line)
        return widths.total(), max(widths.values(), default=0)

    best = max(choices, key=fit)
    return best if fit(best)[0] else None


def records(text: Text, separator: str) -> Iterator[tuple[int, list[Text]]]:
    """Each row that holds anything, with its number from 1, and without its last empty cells
    but one."""
    mark, source = re.escape(separator), text.value
    cell = re.compile(rf" *+(?:({_QUOTED}) *+(?={mark}|\n|\Z)|([^{mark}\n]*+))")
    nothing = re.compile(rf"[{mark} \t]*+(?:\n|\Z)")
    declared = _DECLARED.match(source)
    at, number = declared.end() if declared else 0, 0
    while at < len(source):
        number += 1
        row: list[Text] = []
        while not (rest := nothing.match(source, at)):
            at += bool(row)
            found = cell.match(source, at)
            assert found
            row.append(_cell(text, found))
            at = found.end()
            if len(row) > 4 * limits.COLUMNS:
                raise limits.exceeded(row[-1].span, "columns", "columns in a table", limits.COLUMNS)
        if any(each.value for each in row):
            yield number, row + [text.stretch(at, at)] * (separator in rest[0])
        at = rest.end()


def _cell(text: Text, found: re.Match[str]) -> Text:
    if found[1] is None:
        cell = text.part(*found.span(2))
        if cell.value.startswith('"') and cell.value.count('"') % 2:
            message = (
                "This cell begins with a quote that is not closed at its end. "
                "A quote inside a quoted cell is written twice."
            )
            raise error(cell.span, "table", message)
        return cell
    cell = text.part(found.start(1) + 1, found.end(1) - 1)
    margin = re.match("[ \t]*", text.value)  # of a table that was pasted into a ruleset
    assert margin
    return cell.without('"(")').without(f"\n({margin[0]})")
