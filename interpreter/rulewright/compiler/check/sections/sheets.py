"""Every table as rows of text, with the changes that variants and `--set` make to it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model.declarations import Option, OptionValue
from rulewright.compiler.source import rows, units
from rulewright.compiler.source.document import DECK, Document, RuleSource
from rulewright.compiler.source.maps import name_links
from rulewright.compiler.source.segments import with_tiles
from rulewright.compiler.source.table import (
    NAMING,
    Heading,
    Table,
    heading_of,
    identifier,
    is_table,
    read_table,
)
from rulewright.compiler.source.tree import File, Map, Text, Tree, as_names, number_in
from rulewright.diagnostics.errors import error, usage
from rulewright.diagnostics.report import Reported, Reporter, listing, unknown

CLAUSES = (
    *("move", "notation", "restrict", "require", "prefer", "after", "ahead", "adjust", "to", "do"),
    *("when", "phase", "until", "while_in", "carried_by", "end", "winner", "skip"),
    *("told", "prompt", "refusal"),
)
"""The columns that are the clauses of a row's rule, in a table whose rows carry rules."""
GROUP = "components"
"""Of the rules that rows make."""
_KNOWN = ("text", "effect", "copies", "face", "note", "colour")
_PLURALS = (("(?<=..)ies$", "y"), ("(x|ch|sh|ss)es$", r"\1"), ("^dice$", "die"))
_SET = "--set "


@dataclass(eq=False)
class Override(Text):
    """A cell that `--set` gives."""

    written: Text | None = None


class _Row(NamedTuple):
    title: str
    table: Table
    cells: list[Text]

    @property
    def full_name(self) -> str:
        return f"{self.title or 'cards'}.{_word(self.table, self.cells)}"


def singulars(plural: str) -> list[str]:
    """The likeliest first: `boxes` are of the kind `box`, but `axes` may be of the kind `axe`."""
    likely = [re.sub(end, new, plural) for end, new in _PLURALS if re.search(end, plural)]
    return [*likely, plural.removesuffix("s")]


def blame_the_call(document: Document, report: Reporter) -> None:
    """A fault in what `--set` gave is not the ruleset's."""
    for found in report:
        if found.file.startswith(_SET):
            setting = f"{found.file.removeprefix(_SET)}={found.source}"
            code = "no-such-option" if found.code == "no-such-option" else "option-value"
            raise usage(document.file, code, f"`{setting}` cannot be set. {found.message}")


class Sheets:
    def __init__(self, symbols: Symbols, options: Mapping[str, object]) -> None:
        self._symbols, self._document = symbols, symbols.document
        tabled = bool(self._document.tables())
        self._given = {k: v for k, v in options.items() if tabled and "." in str(k)}
        self.other_options = {k: v for k, v in options.items() if k not in self._given}
        self.tables: dict[str, Table] = {}
        self.tiles: Table | None = None
        """Its rows are in the deck's table too."""
        self.settings: dict[Option, OptionValue] = {}
        """An option for each cell that was set, so that it travels as the others do."""

    def read(self, later: Iterable[str] = ()) -> None:
        """Only once. `later` are kinds that are sure to be declared before the tables are."""
        symbols, sections = self._symbols, self._document.sections
        if self.tables:
            return
        kinds = [*(domain.name for domain in symbols.domains), *later]
        if isinstance(deck := sections.get("cards"), Map) and not {"file", "rows"} & {
            *deck.entries
        }:
            kinds += ["card", "rank", *["suit"] * ("suits" in deck)]
        elif deck:
            self.tables[DECK] = _table(sections.key("cards").saying("card"), deck, None)
            kinds.append("card")
        for name, source in sections.section("tables"):
            if isinstance(source, Map) and not source.entries:
                message = f"`{name.value}` should be a list, a table, or a spreadsheet's `file`."
                raise Reported if source.partial else error(name.span, "missing-key", message)
            kind = name.saying("unit" if name.value == units.TABLE else singulars(name.value)[0])
            self.tables[name.value] = table = _table(kind, source, kinds)
            if name.value == "links" and "places" in sections.section("board"):
                name_links(table)
            first = table.headings[0].name.value
            kinds.append(kind.value if table.is_spreadsheet and first in NAMING else first)
        for change in self._document.changes:
            known = len(symbols.report)
            with symbols.report.attempt():
                self._change(change)
            self._document.partial |= len(symbols.report) > known
        for cell, value in self._given.items():
            self._override(cell, value)
        if "tiles" in sections:
            if "cards" in sections and DECK not in self.tables:
                message = "Tiles join the deck, so write `cards` as a table and not as `ranks`."
                raise error(sections.key("tiles").span, "misplaced", message)
            self.tiles = self.tables.pop("tiles")
            self.tables[DECK] = with_tiles(self.tables.get(DECK), self.tiles)

    def _rows(self, titles: Iterable[str]) -> list[_Row]:
        chosen = set(titles)
        tables = (each for each in self.tables.items() if each[0] in chosen)
        return [_Row(title, table, cells) for title, table in tables for cells in table.rows]

    def _change(self, change: rows.Change) -> None:
        name, every = change.name, self._rows(change.tables)
        found = _called(every, name.value)
        if change.verb == "add":
            for title in change.tables:
                self._add(self.tables[title], change, bool(found))
        elif found and change.verb == "replace":
            self._replace(found, change)
        elif found:
            _one_thing(found, name)
            for row in found:
                row.table.rows.remove(row.cells)
                self._document.dropped.append(RuleSource(name, GROUP, Map(name.span)))
        elif not (self._change_carried(change) or change.lapsed):
            known = [rule.name.value for rule in self._document.rules]
            raise unknown(name.span, "unknown-rule", "rule", name.value, known + _words(every))

    def _add(self, table: Table, change: rows.Change, taken: bool) -> None:
        name = change.name
        if taken:
            message = f"There is already a row called `{name.value}`. Move it under `replace:`."
            raise error(name.span, "duplicate-name", message)
        for key, _ in change.cells.whole():
            _refuse_clause(table, key)
        rows.add_row(table, name, change.cells)

    def _replace(self, found: list[_Row], change: rows.Change) -> None:
        for key, value in change.cells.whole():
            row = _holder(found, change.name, key)
            rows.fill(row.table, row.cells, Map(key.span, {key.value: (key, value)}))

    def _change_carried(self, change: rows.Change) -> bool:
        name = change.name
        for title in change.tables & self.tables.keys():
            carried = self.tables[title].carried
            for row, rules in carried.items():
                if name.value in rules:
                    old = rules.section(name.value)
                    self._document.dropped.append(RuleSource(rules.key(name.value), GROUP, old))
                    carried[row] = Map(
                        rules.span, rules.entries | {name.value: (name, change.cells)}
                    )
                    if change.verb == "drop":
                        del carried[row].entries[name.value]
                    return True
        return False

    def _override(self, name: str, value: object) -> None:
        words = ("no", "yes")[value] if isinstance(value, bool) else str(value).strip()
        file = File(_SET + name, " ".join(words.split("\n")))
        given, (which, _, column) = Text(file.text, file, 0, len(words)), name.rpartition(".")
        every = self._rows(self.tables)
        if not (found := _called(every, which.strip())):
            raise unknown(given.span, "no-such-option", "row", which, _words(every))
        if "\n" in words or not words or not words.isprintable():
            raise error(given.span, "wrong-value", "Give one line of text, or `-` for a blank.")
        key = given.saying(column.strip())
        row = _holder(found, given.saying(which), key, "no-such-option")
        if (place := rows.place_of(row.table, key)) is None:
            rows.fill(row.table, row.cells, Map(key.span, {key.value: (key, given.part(0, 0))}))
            place = len(row.cells) - 1
        heading, old = row.table.headings[place], row.cells[place]
        if isinstance(old, Override):
            old = old.written or old
        row.cells[place] = Override(words, file, 0, len(words), written=old)
        word = _word(row.table, row.cells)
        word = word if _called(every, word) == [row] or found[1:] else row.full_name
        name, new = f"{word}.{heading.name.value}", _option_value(words)
        blank = int(heading.key == "copies") if isinstance(new, int) else "-"
        usual = blank if row.table.is_blank(old) else _option_value(old.value)
        self.settings = {o: v for o, v in self.settings.items() if o.name != name}
        self.settings[Option(name, "", tuple(dict.fromkeys((usual, new))), usual)] = new


def _table(kind: Text, source: Tree, kinds: list[str] | None) -> Table:
    """`kinds` are those declared so far; None for the deck, which is never a list."""
    if isinstance(source, Map):
        if "rows" in source:
            return rows.from_rows(source.section("rows"), kind)
        source = source["file"]
    if isinstance(source, Text) and (kinds is None or is_table(source)):
        return read_table(source, kind.value.casefold(), kinds or ())
    names = as_names(source)
    for name in (name for name in names if not name.quote):
        if run := re.fullmatch(r"(\d{1,2})\.\.(\d{1,2})", name.value):
            each = ", ".join(map(str, range(int(run[1]), int(run[2]) + 1)))
            message = f"In a table's list, `{name.value}` is the name of one row. Write each out."
            name.file.notes.warn(name.span, "ambiguous-name", message, name.span.replaced(each))
    return Table([Heading(kind, kind, None)], [[name] for name in names], "list")


def _option_value(words: str) -> OptionValue:
    return " ".join(words.split()) if (number := number_in(words)) is None else number


def _word(table: Table, cells: list[Text]) -> str:
    """A row's name as a formula would write it, unless that could be another's too."""
    name, word = cells[0].value, identifier(cells[0].value)
    if name.isidentifier():
        return name
    return word if sum(identifier(row[0].value) == word for row in table.rows) == 1 else name


def _words(every: list[_Row]) -> list[str]:
    return [row.cells[0].value for row in every]


def _called(every: list[_Row], name: str) -> list[_Row]:
    """By its name as written, or as a formula writes it, or after its table's name and a dot."""
    title, _, rest = name.partition(".")
    if within := [row for row in every if rest and (row.title or "cards") == title]:
        return _called(within, rest)
    exact = [row for row in every if row.cells[0].value == name]
    return exact or [row for row in every if identifier(row.cells[0].value) == identifier(name)]


def _one_thing(found: list[_Row], name: Text) -> None:
    """Several tables may each give some columns of one thing, but two things may share a name."""
    kinds = {"card" if row.title == DECK else row.table.headings[0].key for row in found}
    if len(kinds) > 1 or (found[1:] and kinds & {*NAMING}):
        raise error(name.span, "duplicate-name", _ambiguous(found, name))


def _ambiguous(found: list[_Row], name: Text) -> str:
    choices = listing((f"`{row.full_name}`" for row in found), "or")
    return f"Several rows are called `{name.value}`. Say which: {choices}."


def _holder(found: list[_Row], name: Text, key: Text, code: str = "unknown-key") -> _Row:
    """Of the rows with one name, that whose table has a column, or can be given it."""
    holders = [row for row in found if rows.place_of(row.table, key)]
    if holders[1:]:
        raise error(name.span, "duplicate-name", _ambiguous(holders, name))
    if holders:
        return holders[0]
    if heading_of(key, True).key not in (*_KNOWN, *CLAUSES, "rules", "separate"):
        known = [each.name.value for row in found for each in row.table.headings[1:]]
        raise unknown(key.span, code, f"column of `{name.value}`", key.value, known)
    _one_thing(found, name)
    _refuse_clause(found[0].table, key)
    return found[0]


def _refuse_clause(table: Table, key: Text) -> None:
    special = key.value in ("while_in", "until", "do", "separate")
    if special and not (table.is_spreadsheet or rows.place_of(table, key)):
        message = f"`{key.value}` needs a table that is written as `rows`, or a spreadsheet."
        raise error(key.span, "misplaced", message)
