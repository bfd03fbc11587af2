"""A table written as YAML, with `name: value` lines for each row, and changes to a table's rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Literal

from rulewright.compiler.source.table import Heading, Table, heading_of
from rulewright.compiler.source.tree import Map, Seq, Text, Tree, as_text
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import nearest, shown

_SENTENCES = ("text", "note")
_ALWAYS_COMMON = ("text", "effect", "copies", "while_in")
_NEAR = 0.75


@dataclass(frozen=True)
class Change:
    """What a variant does to one row. Which table has the row is known only once they are read."""

    verb: Literal["add", "replace", "drop"]
    name: Text
    cells: Map
    tables: frozenset[str]
    """Those that it may be about."""
    lapsed: bool = False
    """A later variant gave some table anew, so the row may be gone."""


@dataclass(eq=False)
class Listed(Text):
    """A cell that was written as a YAML list. As text, it is the items between commas."""

    items: Seq | None = None


def tree_of(cell: Text) -> Tree:
    return cell.items if isinstance(cell, Listed) and cell.items else cell


def as_steps(cell: Text) -> Text:
    """With each item of a list on a line of its own."""
    if not (isinstance(cell, Listed) and cell.items):
        return cell
    return _joined([as_text(item) for item in cell.items.items], "\n")


def _joined(items: list[Text], between: str) -> Text:
    gap = len(between) - 1
    places = [at for item in items for at in (*item.spread, *[item.spread[-1]] * gap)]
    words, first = between.join(item.value for item in items), items[0]
    return Text(words, first.file, first.start, items[-1].end, places=places[: len(words) + 1])


def entries_of(rows: Map) -> Iterator[tuple[Text, Map]]:
    for name, _ in rows.whole():
        yield name, rows.section(name.value).whole()


def from_rows(rows: Map, kind: Text) -> Table:
    if len(rows.entries) > limits.MEMBERS:
        raise limits.exceeded(rows.span, "members", "rows in a table", limits.MEMBERS)
    table = Table([Heading(kind, kind, None)], [], "rows")
    for name, cells in entries_of(rows):
        add_row(table, name, cells)
    _note_near_misses(table)
    return table


def add_row(table: Table, name: Text, cells: Map) -> None:
    table.rows.append(row := [name, *[name.part(0, 0)] * (len(table.headings) - 1)])
    fill(table, row, cells)


def place_of(table: Table, key: Text) -> int | None:
    """Of the column that a key names, which is never that of the rows' names."""
    others = replace(table, headings=table.headings[1:])
    place = others.column(key.value)
    place = others.column(heading_of(key, True).key) if place is None else place
    return None if place is None else place + 1


def fill(table: Table, row: list[Text], cells: Map) -> None:
    """Gives a row these cells, and the table any columns that it lacks."""
    filled = set[int]()
    for key, value in cells:
        if key.value == "rules":
            table.carried[row[0].value] = cells.section("rules").whole()
            continue
        place = _column_for(table, key)
        if place in filled:
            message = f"This row gives `{table.headings[place].name.value}` twice."
            raise error(key.span, "duplicate-key", message)
        filled.add(place)
        row[place] = _cell(key, value)


def _column_for(table: Table, key: Text) -> int:
    heading, place = heading_of(key, True), place_of(table, key)
    if heading.key in _SENTENCES and not heading.stated:
        heading = replace(heading, stated=key.saying("text"))
    if place is None:
        if len(table.headings) == limits.COLUMNS:
            raise limits.exceeded(key.span, "columns", "columns in a table", limits.COLUMNS)
        table.headings.append(heading)
        for row in table.rows:
            row.append(row[0].part(0, 0))
        return len(table.headings) - 1
    first = table.headings[place]
    if heading.stated and not first.stated and heading.key not in _SENTENCES:
        table.headings[place] = replace(heading, name=first.name)
    elif heading.stated and first.stated and _squeezed(heading.stated) != _squeezed(first.stated):
        message = (
            f"This column is headed {shown(first.typed.value)} on line {first.typed.span.line}. "
            "Every row that gives the brackets must give the same."
        )
        raise error(key.span, "table", message, key.span.replaced(first.typed.value))
    return place


def _squeezed(text: Text) -> str:
    return "".join(text.value.split())


def _cell(key: Text, value: Tree) -> Text:
    if isinstance(value, Text):
        return value if value.value == value.value.strip() else _stripped(value)
    if isinstance(value, Map):
        raise error(value.span, "wrong-shape", "A cell is a value or a list, not `name: value`.")
    items = [as_text(item) for item in value.items]
    if not items:
        return key.part(0, 0)
    text = _joined(items, ", ")
    return Listed(text.value, text.file, text.start, text.end, places=text.places, items=value)


def _stripped(text: Text) -> Text:
    return replace(text.part(0, len(text.value)), unfolded=text.unfolded)


def _note_near_misses(table: Table) -> None:
    """A misspelt key would quietly make a column of its own, and leave the real one blank."""
    users = {
        heading: [row for row in table.rows if row[place].value]
        for place, heading in enumerate(table.headings)
        if place
    }
    for heading, rows in users.items():
        if len(rows) != 1 or heading.key in _ALWAYS_COMMON:
            continue
        given = {each.key for each, others in users.items() if rows[0] in others}
        common = {each.key for each, others in users.items() if others[1:]}
        meant = nearest(heading.key, sorted({*common, *_ALWAYS_COMMON} - given))
        if meant and SequenceMatcher(None, meant, heading.key).ratio() >= _NEAR:
            message = (
                f"No other row has `{heading.name.value}`. Did you mean `{meant}`? "
                f"If not, give this row `{meant}: -` as well."
            )
            at = heading.name.span
            heading.typed.file.notes.warn(at, "table", message, at.replaced(meant))
