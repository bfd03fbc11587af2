"""A table's headings and rows, from text with `|` between columns or from a spreadsheet."""

import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from typing import Literal

from rulewright.compiler.source import delimited
from rulewright.compiler.source.numerals import cell_number
from rulewright.compiler.source.tree import Map, Text
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import shown

SUFFIXES = (".csv", ".tsv")
NAMING = ("name", "title", "id")
"""Headings that say nothing of what the rows are."""
COUNTING = ("qty", "quantity", "count")
_BARS = "|│┃║"
_RULE_MARKS = r"\-|:+\s=_~*\u2500-\u257f"
_RULE = re.compile(rf"(?=.*[-=_~*\u2500-\u257f]{{2}})[{_RULE_MARKS}]*")
_FAILED = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL|ERROR|SPILL)!)|Err:\d{3}")
_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum)\b.{0,20}|", re.IGNORECASE)
_TITLE_ROWS = 20


@dataclass(frozen=True)
class Heading:
    typed: Text
    name: Text
    """As a formula writes it: `Victory Points` is `victory_points`."""
    stated: Text | None
    """What stands in brackets after it, as in `to (cell)`."""

    @property
    def key(self) -> str:
        return self.name.value.casefold()


@dataclass
class Table:
    """The first column names the rows, and its heading says what kind of thing they are."""

    headings: list[Heading]
    rows: list[list[Text]]
    form: Literal["list", "bars", "pasted", "file", "rows"]
    carried: dict[str, Map] = field(default_factory=dict)
    """By row, the further rules that it carries."""

    @property
    def is_spreadsheet(self) -> bool:
        """Rows that are written as YAML are read as a spreadsheet's are."""
        return self.form not in ("list", "bars")

    def column(self, key: str) -> int | None:
        """By its heading, in any case; but of `Cost` and `cost`, the one that is spelt so."""
        names = [heading.name.value for heading in self.headings]
        keys = names if key in names else [heading.key for heading in self.headings]
        if key == "colour" and key not in keys:
            return self.column("color")
        return keys.index(key) if key in keys else None

    def is_blank(self, cell: Text) -> bool:
        return cell.value in ("", "-") or (self.is_spreadsheet and cell.value in "–—−")


def is_table(text: Text) -> bool:
    """As against a list of names on one line."""
    return _is_file(text) or re.search("[|\n]", text.value) is not None


def identifier(words: str) -> str:
    words = re.sub("['’]", "", unicodedata.normalize("NFKC", words).lower())
    return re.sub(r"\W+", "_", words).strip("_") or ("number" if words == "#" else words)


def read_table(text: Text, kind: str, others: Container[str] = ()) -> Table:
    """`kind` is the first heading that is expected, and `others` are those that may be."""
    typed = text.as_typed()
    separator = _separator(typed, kind)
    rows = _barred(text) if separator is None else delimited.records(typed, separator)
    numbered = list(islice(rows, limits.MEMBERS + _TITLE_ROWS + 2))
    first = numbered[0][1] if numbered else []
    if separator or (len(first) == 1 and not _is_heading(first[0], kind)):
        numbered = numbered[_heading_row(numbered[:_TITLE_ROWS], kind) :]
    if len(numbered) < 2:
        message = "A table is a line of headings, then a line a row, with `|` between columns."
        message += " Begin it with `|`, to keep its lines."
        if separator:
            message = "A table needs a row of headings, and at least one row under them."
        raise error(text.span, "table", message)
    if len(numbered) > limits.MEMBERS + 1:
        raise limits.exceeded(text.span, "members", "rows in a table", limits.MEMBERS)
    lines = [row for _, row in numbered]
    headings, *body = _tidied(lines, kind, others) if separator else _squared(lines)
    if len(headings) > limits.COLUMNS:
        at = replace(headings[0].span, length=len(headings[0].span.source))
        raise limits.exceeded(at, "columns", "columns in a table", limits.COLUMNS)
    if not separator:
        _note_doubts(headings, body, kind)
    heads = [heading_of(each, bool(separator)) for each in headings]
    return Table(heads, body, "file" if _is_file(text) else "pasted" if separator else "bars")


def _is_file(text: Text) -> bool:
    return text.file.name.lower().endswith(SUFFIXES) and not text.start


def _is_heading(cell: Text, kind: str) -> bool:
    return cell.value.casefold() in (kind, *NAMING)


def _separator(text: Text, kind: str) -> str | None:
    """None for a table that is drawn with bars, or that has one column."""
    if _is_file(text):
        return delimited.separator_of(text, delimited.SEPARATORS + "|") or ","
    lines = delimited.unquoted_lines(text.value)
    first = next((line for line in lines if line[0] != "#"), kind)
    if set(first) & set(_BARS) or _RULE.fullmatch(first) or first.casefold() in (kind, *NAMING):
        return None
    found = delimited.separator_of(text, _BARS + delimited.SEPARATORS)
    if found is None or found in _BARS:
        return None
    if found not in first:  # it is a title, unless the rest are names with commas in them
        cells = [cell.strip().lower() for line in lines[1:] for cell in line.split(found)]
        is_sheet = found == "\t" or any(c in (kind, *NAMING) or c.isdigit() for c in cells)
        if not is_sheet or sum(found in line for line in lines) < max(len(lines) - 3, 2):
            return None
    text.file.notes.correct(text.span, "a table pasted from a spreadsheet was read as one column")
    return found


def _barred(text: Text) -> Iterator[tuple[int, list[Text]]]:
    notes = text.file.notes
    for number, found in enumerate(re.finditer(r"(?m)^.*[^-|:+\s].*$", text.value)):
        line = text.part(*found.span())
        if _RULE.fullmatch(line.value):
            notes.correct(line.span, "a ruled line in a table was read as a row")
        elif line.value[0] != "#":
            yield number, _split(line)
        elif re.match(r"#(?:\d|[^\s#].*\|| *\|)", line.value):
            message = (
                "A line that begins with `#` is a comment, so this row is left out. To keep it, "
                "begin it with `|`. To leave it out, put a space and a word after the `#`."
            )
            notes.warn(line.span, "comment", message, line.span.replaced(f"| {line.value}"))


def _note_doubts(headings: list[Text], rows: list[list[Text]], kind: str) -> None:
    """What would be read another way in a spreadsheet, but has always been read so with bars."""
    first, names = headings[0], [identifier(each.value) for each in headings]
    if len(names) == 1 and re.search(r"\S(?:  |[｜，、])|\S \S+ \S", first.value):
        message = "This table is read as one column. Put `|` between its columns."
        first.file.notes.warn(first.span, "table", message)
    elif kind in names[1:] and names[0] in (*COUNTING, "copies", "number", "cost"):
        message = f"The first column names the rows, so put `{kind}` first."
        first.file.notes.warn(first.span, "table", message)
    elif len(rows) > 2 and (last := rows[-1][0]).value and _is_total(rows):
        message = "This is read as a row like the others. If it only adds them up, delete it."
        last.file.notes.warn(last.span, "table", message)


def _split(line: Text) -> list[Text]:
    bar = next((each for each in _BARS if each in line.value), "|")
    start, end = line.value.startswith(bar), len(line.value) - line.value.endswith(bar)
    if line.value.count(bar) > limits.COLUMNS + 1:
        raise limits.exceeded(line.span, "columns", "columns in a table", limits.COLUMNS)
    bars = [start - 1, *(i for i in range(start, end) if line.value[i] == bar), end]
    return [line.part(left + 1, right) for left, right in pairwise(bars)]


def _heading_row(rows: list[tuple[int, list[Text]]], kind: str) -> int:
    """Passes over a title: rows above the headings that fill few of the columns."""
    filled = [[cell for cell in row if cell.value] or row for _, row in rows]
    widest = max(map(len, filled), default=0)
    named = widest == 1 and any(_is_heading(cells[0], kind) for cells in filled[:-1])
    for index, (cells, below) in enumerate(pairwise(filled)):
        apart = rows[index + 1][0] > rows[index][0] + 1
        narrow = len(cells) < widest and (len(cells) == 1 or 2 * len(cells) <= widest or apart)
        dated = len(cells) < len(below) and not any(c.value.isalpha() for c in cells[1:])
        if widest == 1:
            narrow = not _is_heading(cells[0], kind) and (named or apart)
        if cells[0].value.lower() == kind or not (narrow or dated):
            return index
    return 0


def _squared(lines: list[list[Text]]) -> list[list[Text]]:
    """With every row as long as the headings."""
    width = len(lines[0])
    for row in lines:
        if extra := next((cell for cell in row[width:] if cell.value), None):
            message = f"This row has {len(row)} columns, and there are {width} headings."
            if "|" not in extra.span.source:
                message += " A cell that holds a comma or semicolon goes between quotes."
            raise error(extra.span, "table", message)
    lines = [row[:width] + [row[-1].part(0, 0)] * (width - len(row)) for row in lines]
    while len(lines[0]) > 1 and not any(row[-1].value for row in lines):
        lines = [row[:-1] for row in lines]
    return lines


def _tidied(lines: list[list[Text]], kind: str, others: Container[str]) -> list[list[Text]]:
    """A spreadsheet without what is there only for the eye, and with the names first."""
    notes, headings = lines[0][0].file.notes, lines[0]
    if not headings[-1].value:  # it was saved with room for cells that have no heading
        headings += [headings[-1]] * (max(map(len, lines)) - len(headings))
    columns = []
    for column in zip(*_squared(lines), strict=True):
        if failed := next((cell for cell in column if _FAILED.fullmatch(cell.value)), None):
            message = f"`{failed.value}` is a formula that failed. Mend it in the spreadsheet."
            raise error(failed.span, "table", message)
        if column[0].value:
            columns.append(column)
        elif stray := next((cell for cell in column if cell.value), None):
            message = "This column has no heading, so it is left out. Give it one, or empty it."
            notes.warn(stray.span, "table", message)
    if numeric := next((c[0] for c in columns if cell_number(c[0].value) is not None), None):
        message = f"This row is read as the headings, but {shown(numeric.value)} cannot be one."
        raise error(numeric.span, "table", f"{message} Put a row of headings above it.")
    keys = [identifier(column[0].value) for column in columns]
    if keys[0] not in (kind, *NAMING) and keys[0] not in others and keys[1:]:
        counts = keys[0] in (*COUNTING, "copies", "number", "no")
        named = (keys.index(key) for key in (kind, f"{kind}_name", "name") if key in keys)
        columns.insert(0, columns.pop(next(named, int(counts))))
    headings, *rows = (list(row) for row in zip(*columns, strict=True))
    repeated = [cell.value for cell in headings]
    rows = [row for row in rows if any(c.value for c in row) and [c.value for c in row] != repeated]
    for row in rows:
        row[0] = replace(row[0], value=" ".join(row[0].value.split()))
    if len(columns) == 1 and not _is_heading(headings[0], kind):
        message = (
            f"{shown(repeated[0])} is read as the heading. If it is a row, put `{kind}` above."
        )
        notes.warn(headings[0].span, "table", message)
    return [headings, *_without_asides(rows)]


def _without_asides(rows: list[list[Text]]) -> list[list[Text]]:
    """A row of totals, and a note or subheading in a row of its own, are no components."""
    bare = [row for row in rows if not any(cell.value for cell in row[1:])]
    full = [row for row in rows if any(cell.value for cell in row[1:])]
    asides = []
    if len(full) > 1 and any(all(row[i].value for row in full) for i in range(1, len(full[0]))):
        advice = "This row has a name and nothing else, so it is left out as a note."
        asides = [(row, f"{advice} To keep it, put `-` in its next cell.") for row in bare]
    if len(full) > 2 and _is_total(full):
        asides.append((full[-1], "This row adds up those above it, so it is left out."))
    for row, message in asides:
        cell = next(cell for cell in row if cell.value)
        cell.file.notes.warn(cell.span, "table", message)
    left_out = {id(row) for row, _ in asides}
    return [row for row in rows if id(row) not in left_out]


def _is_total(rows: list[list[Text]]) -> bool:
    """Whether the last row says that it is one, and is."""
    if not _TOTAL.fullmatch(rows[-1][0].value):
        return False
    columns = ([cell_number(cell.value) or 0 for cell in each] for each in zip(*rows, strict=True))
    return any(numbers[-1] == sum(numbers[:-1]) != 0 for numbers in columns)


def heading_of(typed: Text, is_spreadsheet: bool) -> Heading:
    stated = re.fullmatch(r"(?s)(.*?)\s*\((.*)\)", typed.value[:200])
    name = typed.part(*stated.span(1)) if stated else typed
    if is_spreadsheet or not name.value.isidentifier():
        name = replace(name, value=identifier(name.value), places=None)
    return Heading(typed, name, typed.part(*stated.span(2)) if stated else None)
