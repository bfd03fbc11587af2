"""`units`: pieces from a table, each a separate thing with a place of its own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.clauses import question
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import converted
from rulewright.compiler.check.sections import state, stock
from rulewright.compiler.check.sections.pieces import LONGEST_LOOK
from rulewright.compiler.check.sections.sheets import Sheets
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import colours
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Units, Variable
from rulewright.compiler.model.declarations import PICTURE_COLUMNS, PieceEntry
from rulewright.compiler.source import images
from rulewright.compiler.source.table import identifier
from rulewright.compiler.source.tree import Text
from rulewright.compiler.source.units import KIND, TABLE
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import (
    Block,
    Local,
    Place,
    Scalar,
    Set,
    Step,
    effect,
    member,
    members,
    use,
)
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import unknown
from rulewright.scene.model import Piece

_OWN = ("copies", "owner", "look", "letter")
"""The columns that make the units, and so are no data."""
_TAKEN = ("kind", "cell")
Row = dict[str, Text]


class _Unit(NamedTuple):
    name: str
    owner: int
    kind: int
    caption: str


def take_rows(cx: Context, sheets: Sheets) -> list[Row]:
    """Before the tables are read: takes out of the units' table the columns that are no data."""
    if "units" not in cx.symbols.document.sections:
        return []
    table = sheets.tables[TABLE]
    for each in sheets.tables.values():
        if each is table or each.headings[0].key == "unit":
            each.headings[0] = replace(each.headings[0], name=each.headings[0].name.saying(KIND))
    for heading in (heading for heading in table.headings[1:] if heading.key in _TAKEN):
        message = f"A unit already has `.{heading.key}`. Give this column another name."
        raise error(heading.name.span, "duplicate-name", message)
    found = {key: at for key in (*_OWN, "colour", *PICTURE_COLUMNS) if (at := table.column(key))}
    rows = [
        {"name": row[0]} | {k: row[at] for k, at in found.items() if not table.is_blank(row[at])}
        for row in table.rows
    ]
    kept = [at for at in range(len(table.headings)) if at not in map(found.get, _OWN)]
    table.headings = [table.headings[at] for at in kept]
    table.rows = [[row[at] for at in kept] for row in table.rows]
    return rows


def declare(cx: Context, rows: list[Row], inks: Sequence[str]) -> None:
    symbols, sections = cx.symbols, cx.symbols.document.sections
    if "units" not in sections:
        return
    at, kinds, players = sections.key("units").span, symbols.domain(KIND), symbols.players
    cells, made = symbols.need_board(at).cells, list(_made(cx, rows))
    if not (made and kinds):
        raise error(at, "wrong-value", "There must be at least one unit.")
    if twice := [name for name, count in Counter(u.name for u in made).items() if count > 1]:
        raise error(at, "duplicate-name", f"Two units would be called `{twice[0]}`.")
    symbols.mention(at, symbols.named(TABLE), uses=True)
    domain = symbols.add_domain("unit", (unit.name for unit in made))
    for name, column in kinds.columns.items():
        values = tuple(column.values[unit.kind] for unit in made)
        symbols.add_column(domain, name, replace(column, values=values))
    symbols.add_column(domain, "owner", t.Column(t.One(players), tuple(u.owner for u in made)))
    symbols.add_column(domain, "kind", t.Column(t.One(kinds), tuple(u.kind for u in made)))
    source, owner = sections.section("units"), None
    if source.flag("change_sides"):
        owner = symbols.add_variable("unit owners", at, t.One(players), (domain,), role="unit")
    symbols.units = units = Units(
        domain,
        kinds,
        symbols.add_variable("unit cells", at, t.One(cells), (domain,), role="unit"),
        symbols.add_variable("destroyed units", at, t.Many(domain), role="unit"),
        tuple(_look(symbols, rows[unit.kind], unit, inks) for unit in made),
        owner,
        state.others_see(source, ("nothing", "owner")) == "owner",
    )
    _add_parts(symbols, units, cells)


def _made(cx: Context, rows: list[Row]) -> Iterator[_Unit]:
    """By owner, then by row. One with no fellows has no number."""
    symbols, total = cx.symbols, 0
    each = "per" in symbols.document.sections.section("units")
    for word in (row["owner"] for row in rows if "owner" in row):
        if word.value not in (known := [*symbols.seats, "nobody"]):
            raise unknown(word.span, "unknown-name", "player", word.value, known)
    for owner, player in [*enumerate(symbols.players.members), (-1, "nobody")]:
        for kind, row in enumerate(rows):
            if row["owner"].value != player if "owner" in row else each != (owner >= 0):
                continue
            copies = stock.copies_of(cx, row["copies"], owner) if "copies" in row else 1
            if (total := total + copies) > limits.MEMBERS:
                raise limits.exceeded(row["name"].span, "members", "units", limits.MEMBERS)
            name = f"{player} " * (owner >= 0) + row["name"].value
            for caption in map(str, range(1, copies + 1)) if copies != 1 else [""]:
                yield _Unit(f"{name} {caption}".strip(), owner, kind, caption)


def _look(symbols: Symbols, row: Row, unit: _Unit, inks: Sequence[str]) -> Piece:
    name, caption = row["name"].value, unit.caption
    letter = row["letter"].value[0] if "letter" in row else name[0].upper()
    if "look" in row and len(row["look"].value) > LONGEST_LOOK:
        raise error(row["look"].span, "wrong-value", "A look is one or two characters.")
    look = row["look"].value if "look" in row else letter
    if look.isascii() and "letter" not in row:
        letter = look[0]
    if unit.owner >= 0:
        letter = letter.lower() if unit.owner % 2 else letter.upper()
    if "look" not in row and "attributes" in symbols.document.sections.section("units"):
        caption = "".join(word[0] for word in name.split()[1:]).upper() + caption
    own = colours.named(row["colour"].value) if "colour" in row else None
    links = [row[key] for key in PICTURE_COLUMNS if key in row and images.is_name(row[key].value)]
    return Piece(
        name,
        look,
        letter if letter.isascii() and letter.isprintable() else "?",
        "disc" if look in "●○" else "glyph",
        inks[unit.owner] if unit.owner >= 0 else own or colours.NAMED["grey"],
        symbols.players.members[unit.owner] if unit.owner >= 0 else None,
        key=unit.name,
        caption=caption,
        image=images.fetch(symbols.document, links[0]) if links else "",
    )


def _add_parts(symbols: Symbols, units: Units, cells: t.Domain) -> None:
    one, many, players = t.One(units.domain), t.Many(units.domain), symbols.players
    owners, kinds = (units.domain.columns[name].values for name in ("owner", "kind"))

    def owner_of(cx: Context, unit: Scalar, span: Span) -> Place:
        assert units.owner
        return Place(span, units.owner, (unit,))

    def cell_of(cx: Context, unit: Scalar, span: Span) -> Scalar:
        return places.read(Place(span, units.cell, (unit,)))

    def units_on(cx: Context, region: Scalar, span: Span) -> Scalar:
        return cx.op(span, many, "units on", Place(span, units.cell), region)

    def unit_on(cx: Context, cell: Scalar, span: Span) -> Scalar:
        region = cx.op(span, t.Many(cells), "bit", cell)
        return cx.op(span, one, "first", units_on(cx, region, span))

    def column_on(name: str, cx: Context, cell: Scalar, span: Span) -> Scalar:
        column = units.domain.columns[name]
        if name == "owner" and units.owner:
            steps: list[Step] = []
            unit, nobody = cx.keep(unit_on(cx, cell, span), steps), member(span, players, -1)
            absent = cx.test(span, "eq", unit, member(span, units.domain, -1))
            found = places.read(owner_of(cx, unit, span))
            return cx.after(steps, cx.choice(span, column.type, absent, nobody, found))
        return cx.op(span, column.type, "lookup", [-1, *column.values], unit_on(cx, cell, span), -1)

    def of_kind(kind: int, cx: Context, player: Scalar, span: Span) -> Scalar:
        sets = [0] * (players.size + 1)
        for unit in (unit for unit, each in enumerate(kinds) if each == kind):
            sets[owners[unit]] |= 1 << unit
        if units.owner:
            all_of_them = members(span, units.domain, sum(sets))
            return cx.op(span, many, "and", all_of_them, converted(cx, player, many, span))
        if all(each.bit_count() == 1 for each in sets[:-1]):
            alone = [each.bit_length() - 1 for each in sets[:-1]]
            return cx.op(span, t.One(units.domain, True), "lookup", alone, player)
        return cx.op(span, many, "lookup", sets[:-1], player)

    symbols.parts |= {(units.domain, "cell"): cell_of, (cells, "unit"): unit_on}
    symbols.parts |= {(units.domain, "owner"): owner_of} if units.owner else {}
    symbols.set_parts[cells, "units"] = units_on
    for name in () if symbols.placed else {"owner", "kind"} - cells.columns.keys():
        symbols.parts[cells, name] = partial(column_on, name)
    taken = {*players.columns, *(symbols.placed.kinds.members if symbols.placed else ())}
    for kind, name in enumerate(units.kinds.members):
        if (word := name if name.isidentifier() else identifier(name)) not in taken:
            symbols.parts[players, word] = partial(of_kind, kind)


def starts(symbols: Symbols) -> dict[Variable, Block]:
    if not ((units := symbols.units) and (variable := units.owner)):
        return {}
    at, owners = variable.span, enumerate(units.domain.columns["owner"].values)
    return {variable: tuple(effect(at, "store", variable.var, who, unit) for unit, who in owners)}


def hidden(symbols: Symbols, declared: Sequence[state.Declared]) -> dict[Variable, str]:
    """What is hidden with a unit: its place and side, and its variables with no `seen_by`."""
    source, units = symbols.document.sections.section("units"), symbols.units
    if not (units and "seen_by" in source):
        return {}
    audience = getattr(source["seen_by"], "value", "")
    own = (each for each, entry in declared if units.domain in each.keys and "seen_by" not in entry)
    return dict.fromkeys(filter(None, [units.cell, units.owner, *own]), audience)


def read_secrets(cx: Context, declared: Sequence[state.Declared]) -> dict[Variable, typed.Secret]:
    """The formula is for a unit on the board. Only its owner sees one that is in the reserve."""
    symbols, units, secrets = cx.symbols, cx.symbols.units, {}
    if not (units and (variables := hidden(symbols, declared))):
        return {}
    source, players = symbols.document.sections.section("units")["seen_by"], symbols.players
    at, many, owners = source.span, t.Many(players), units.domain.columns["owner"].values
    cells, unit = symbols.need_board(at).cells, use(at, Local("unit", t.One(units.domain, True)))
    place = places.read(Place(at, units.cell, (unit,)))
    owner = cx.op(at, t.One(players, min(owners) >= 0), "lookup", owners, unit)
    owner = places.read(Place(at, units.owner, (unit,))) if units.owner else owner
    names = {"unit": unit, "owner": owner, "cell": replace(place, type=t.One(cells, True))}
    gone = cx.test(at, "has", places.read(Place(at, units.destroyed)), unit)
    away = cx.choice(at, many, gone, members(at, players), cx.op(at, many, "bit", owner))
    on_board = question(cx.binding(names), source, many)
    audience = cx.choice(at, many, cx.test(at, "ne", place, member(at, cells, -1)), on_board, away)
    for variable in variables:
        keys = tuple(Local("key", t.key_type(key)) for key in variable.keys)
        named = Set(at, unit.local, use(at, keys[variable.keys.index(units.domain)]))
        secrets[variable] = typed.Secret(
            typed.Formula(keys, cx.after([named], audience)), "nothing"
        )
    return secrets


def entries(symbols: Symbols) -> Iterator[PieceEntry]:
    if not (units := symbols.units):
        return
    for name in units.kinds.members:
        counts = Counter(look.owner for look in units.looks if look.name == name)
        if len(counts) == symbols.players.size and len(set(counts.values())) == 1 and all(counts):
            numbers = f"Each player has {max(counts.values())}."
        else:
            each = ((who or "the reserve").capitalize() + f" has {n}." for who, n in counts.items())
            numbers = " ".join(each)
        if counts:
            yield PieceEntry(name, numbers, all(counts), False)
