"""`tables`: constant rows, written as they would be printed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import PurePath

from rulewright.compiler.check.language import bundles, headings
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.sections import effects
from rulewright.compiler.check.sections.setting import distinct
from rulewright.compiler.check.sections.sheets import Override, Sheets, singulars
from rulewright.compiler.check.symbols import Symbols, check_name
from rulewright.compiler.model import types as t
from rulewright.compiler.model.declarations import PrintedTable
from rulewright.compiler.source.document import DECK
from rulewright.compiler.source.numerals import cell_number, is_doubtful, is_plain_number
from rulewright.compiler.source.table import NAMING, Table, identifier
from rulewright.compiler.source.tree import TRUTHS, Text, Tree, as_words, number_in
from rulewright.compiler.typed.nodes import members
from rulewright.core.operations import members_of
from rulewright.diagnostics.errors import RulesetError, error
from rulewright.diagnostics.report import nearest, shown, unknown

_PHRASE = re.compile(r"[^\W\d]\w*(?:[ '’-]\w+){0,2}")
_PROSE = ("text", "note", "face")


def read(cx: Context, sheets: Sheets) -> tuple[PrintedTable, ...]:
    symbols = cx.symbols
    tables = (
        [(DECK, sheets.tables[DECK], symbols.cards)]
        if DECK in sheets.tables and symbols.cards
        else []
    )
    for name, source in symbols.document.sections.section("tables"):
        singular, *others = singulars(name.value)
        if not (table := sheets.tables.get(name.value)):
            continue  # the tiles, which have joined the deck
        if table.form == "list":
            _refuse_repeated_faces(symbols, name, [row[0] for row in table.rows])
            rows = distinct([row[0] for row in table.rows], "row", source)
            domain = symbols.add_domain(singular, rows, loose=True, also=tuple(others))
        else:
            domain = _kind_of_rows(symbols, table, name.value, source)
        listed = 0
        for row in _present(symbols, table, domain):
            with symbols.report.attempt():
                if listed & (bits := _row(symbols, domain, row[0])):
                    raise error(row[0].span, "duplicate-name", f"`{row[0].value}` has two rows.")
                listed |= bits
        symbols.declare(name, members(name.span, domain, listed))
        tables.append((name.value, table, domain))
    data = effects.declare(cx, tables)
    for (_, _, domain), table in zip(tables, data, strict=True):
        for index in range(1, len(table.headings)):
            _add_column(symbols, table, domain, index)
    return tuple(
        _printed(name or "cards", table, domain)
        for (name, _, domain), table in zip(tables, data, strict=True)
        if table.headings[1:]
    )


def _refuse_repeated_faces(symbols: Symbols, name: Text, rows: list[Text]) -> None:
    words = [row.value for row in rows]
    if any(f"roll({name.value}" in text for text in symbols.document.sources.values()):
        for row in (row for at, row in enumerate(rows) if row.value in words[:at]):
            message = (
                f"The row `{row.value}` is named twice. Name each face once here, and repeat it "
                f"where the die is thrown: `roll([{', '.join(words)}])`."
            )
            raise error(row.span, "duplicate-name", message)


def _present(symbols: Symbols, table: Table, domain: t.Domain) -> list[list[Text]]:
    """Less the rows of players who are not in a game of this size."""
    absent = symbols.absent if domain is symbols.players else ()
    return [row for row in table.rows if row[0].value not in absent]


def _printed(name: str, table: Table, domain: t.Domain) -> PrintedTable:
    headings = tuple(each.typed.value.partition("(")[0].strip() for each in table.headings)
    rows = tuple(tuple(cell.value for cell in row) for row in table.rows)
    return PrintedTable(name, headings, rows, domain)


def _kind_of_rows(symbols: Symbols, table: Table, name: str, source: Tree) -> t.Domain:
    """A kind that exists, to which the table adds columns, or else a new one."""
    heading, names = table.headings[0].name, [row[0] for row in table.rows]
    singular, *others = singulars(name)
    if table.is_spreadsheet and heading.value in NAMING:
        heading = replace(heading, value=singular)
    if domain := symbols.domain(heading.value):
        return domain
    domain = symbols.domain_in_any_case(heading.value)
    if domain and all(name.value in (*domain.named, *symbols.absent) for name in names[:20]):
        return domain
    check_name(heading)
    rows, also = distinct(names, "row", source), tuple(others) if table.form == "rows" else ()
    return symbols.add_domain(heading.value, rows, loose=True, also=also)


def _member(domain: t.Domain, word: str, loosely: bool) -> str | None:
    """`loosely`, a spreadsheet's `Fixed price` is the `fixed_price` that the ruleset declares."""
    if word in domain.named:
        return word
    plain = identifier(word)
    return plain if loosely and plain in domain.named else domain.aliases.get(plain)


def _named(symbols: Symbols, domain: t.Domain, word: Text, loosely: bool = False) -> int:
    if (name := _member(domain, word.value, loosely)) is None:
        if domain in symbols.guessed and not nearest(word.value, domain.named):
            message = (
                f"There is no {domain.name} called {shown(word.value)} in the first column "
                f"`{domain.name}`, which made that kind. For other tables to have more, "
                + headings.to_list(domain.name, [*domain.named, word.value])
            )
            raise error(word.span, "unknown-name", message)
        raise unknown(word.span, "unknown-name", domain.name, word.value, domain.named)
    symbols.mention_member(word, domain, name)
    return domain.named[name]


def _row(symbols: Symbols, domain: t.Domain, word: Text) -> int:
    """Where each player has a board, the row `a1` is about that cell of them all."""
    copied = symbols.is_cells(domain) and word.value not in domain.named
    sites = symbols.need_board(word.span).topology.sites if copied else ()
    spots = sum(1 << at for at, site in enumerate(sites) if site.spot == word.value)
    return spots or _named(symbols, domain, word)


def _add_column(symbols: Symbols, table: Table, domain: t.Domain, index: int) -> None:
    heading = table.headings[index]
    name = heading.name
    if not (table.is_spreadsheet and name.value):  # a column that no formula can name does no harm
        check_name(name)
    if name.value in domain.columns:
        message = f"{t.article(domain.name).capitalize()} already has `.{name.value}`."
        raise error(name.span, "duplicate-name", message)
    given = [
        (row[0], row[index])
        for row in _present(symbols, table, domain)
        if not table.is_blank(row[index])
    ]
    words = [word for _, word in given]
    # What `--set` gives must suit the column as it was written.
    cells = (row[index] for row in _present(symbols, table, domain))
    originals = (cell.written if isinstance(cell, Override) else cell for cell in cells)
    written = [cell for cell in originals if cell and not table.is_blank(cell)] or words
    kind, bundle = bundles.read_cell(symbols, written, heading.stated) or (None, None)
    if heading.stated and not kind:
        kind = _stated(symbols, heading.stated, name, written, table)
    kind = kind or _guessed(symbols, name, written, table)
    if isinstance(kind, t.One):
        kind = _one_or_many(kind.domain, words)
    if isinstance(kind, t.Many) and not bundle:
        kind, bundle = bundles.read_faces(symbols, kind.domain, words) or (kind, None)
    values = [t.blank(kind)] * domain.size
    for row, word in given:
        with symbols.report.attempt():
            value = bundle(word) if bundle else _value(symbols, kind, word, name, table)
            for each in members_of(_row(symbols, domain, row)):
                values[each] = value
    symbols.add_column(domain, name.value, t.Column(kind, tuple(values), name.span))


def _stated(symbols: Symbols, name: Text, heading: Text, words: list[Text], table: Table) -> t.Type:
    """`Auction (auction)` makes a new kind. In a spreadsheet the brackets may only hold a remark,
    as in `Cost (gold)`."""
    if name.value.lower() in t.PLAIN:
        return t.PLAIN[name.value.lower()]
    if domain := symbols.domain_in_any_case(name.value):
        return _one_or_many(domain, words)
    numbers = any(_is_number(word.value, table.is_spreadsheet) for word in words)
    if identifier(name.value) == identifier(heading.value) and words and not numbers:
        return _new_kind(symbols, heading, words, loose=True)
    kinds = [domain.name for domain in symbols.domains]
    if not table.is_spreadsheet:
        raise unknown(name.span, "unknown-name", "kind of thing", name.value, [*t.PLAIN, *kinds])
    kind = _guessed(symbols, heading, words, table)
    near = nearest(name.value, [*t.PLAIN, *([] if numbers else kinds)])
    # `Range (cells)` or `Cost (timber)` is a remark, and it does no harm to take it for one.
    if near and near != _called(kind):
        message = (
            f"No type is called `{name.value}`, so it is taken for a remark, and this column is "
            f"read as `{_called(kind)}`. Did you mean `{near}`?"
        )
        symbols.notes.warn(name.span, "table", message, name.span.replaced(near))
    return kind


def _called(kind: t.Type) -> str:
    if isinstance(kind, t.One | t.Many):
        return kind.domain.name
    return next(name for name, plain in t.PLAIN.items() if type(plain) is type(kind))


def _one_or_many(domain: t.Domain, words: list[Text]) -> t.Type:
    return (
        t.Many(domain)
        if any("," in word.value for word in words)
        else t.One(domain, alike=domain.has_copies)
    )


def _guessed(symbols: Symbols, heading: Text, words: list[Text], table: Table) -> t.Type:
    """Numbers, flags, things of a known kind, a new kind named by the heading, or else text."""
    is_spreadsheet = table.is_spreadsheet
    names = [part.strip() for word in words for part in word.value.split(",")]
    domain = symbols.domain(heading.value)
    if domain:
        # With bars, `Career` has always been another thing than `career`.
        aliases = {} if symbols.is_tabled(domain) else domain.aliases
        spelt = (x for x in names if is_spreadsheet or x in domain.named or x in aliases)
        if 2 * sum(bool(_member(domain, name, is_spreadsheet)) for name in spelt) >= len(names):
            return _one_or_many(domain, words)
    # A majority decides, so that one mistyped entry is named instead of changing the column.
    others = [word for word in words if not _is_number(word.value, is_spreadsheet)]
    if 2 * len(others) < len(words) or not words:
        return t.INT
    if all(word.value.lower() in TRUTHS for word in words):
        return t.TRUTH
    for domain in symbols.domains:
        if all(name in domain.named or name in symbols.absent for name in names):
            return _one_or_many(domain, words)
    # Phrases, and words between commas, are names only if they recur: `Slow, big` may be a remark.
    recur = len(set(map(identifier, names))) < len(names)
    phrases = recur and heading.value not in _PROSE and all(map(_PHRASE.fullmatch, names))
    sets = is_spreadsheet and (
        phrases or ((recur or table.form == "rows") and all(map(str.isidentifier, names)))
    )
    if not (sets or all(word.value.isidentifier() for word in words)):
        numeric = any(re.match(r"\W*\d", word.value) for word in words)
        odd = others[0] if numeric else next(w for w in words if not w.value.isidentifier())
        return t.Words(
            f"{shown(odd.value)} on line {odd.span.line} of {PurePath(odd.file.name).name}"
        )
    return _new_kind(symbols, heading, words, loose=is_spreadsheet)


def _new_kind(symbols: Symbols, heading: Text, words: list[Text], loose: bool) -> t.Type:
    spelt: Callable[[str], str] = identifier if loose else str
    first: dict[str, Text] = {}
    for part in (part for word in words for part in as_words(word)):
        first.setdefault(spelt(part.value), part)
    _note_spellings(symbols, first.values())
    symbols.guessed.add(domain := symbols.add_domain(heading.value, first.values(), loose=loose))
    return _one_or_many(domain, words)


def _is_number(word: str, is_spreadsheet: bool) -> bool:
    """In a table with bars, a column of `$5` is text, to be shown as it is typed."""
    if is_spreadsheet:
        return cell_number(word) is not None or is_doubtful(word)
    return number_in(word) is not None or is_plain_number(word)


def _note_spellings(symbols: Symbols, words: Iterable[Text]) -> None:
    first: dict[str, str] = {}
    for word in (word for word in words if word.value[1:]):
        if (other := first.setdefault(word.value.casefold(), word.value)) != word.value:
            message = f"`{word.value}` and `{other}` are read as two different things."
            symbols.notes.warn(word.span, "ambiguous-name", message, word.span.replaced(other))


def not_whole(word: Text, what: str) -> RulesetError:
    cause = "should be a whole number"
    if is_doubtful(word.value):
        cause = "could be a fraction or a number of thousands. Write it with no point"
    return error(word.span, "wrong-value", f"{shown(word.value)}, under `{what}`, {cause}.")


def _value(symbols: Symbols, kind: t.Type, word: Text, heading: Text, table: Table) -> int:
    if isinstance(kind, t.One | t.Many):
        parts = [part for part in as_words(word) if part.value not in symbols.absent]
        bits = sum({_named(symbols, kind.domain, part, table.is_spreadsheet) for part in parts})
        return bits if isinstance(kind, t.Many) else (bits & -bits).bit_length() - 1
    if isinstance(kind, t.Words):
        return symbols.text(re.sub(r"\s*\n\s*", " ", word.value))
    if isinstance(kind, t.Truth):
        return int(word.truth())
    number = number_in(word.value)
    number = cell_number(word.value) if number is None else number
    if number is None or abs(number) >= 1 << 63:
        raise not_whole(word, heading.value)
    return number
