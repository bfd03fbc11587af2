"""`cards` and `piles`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from rulewright.compiler.check.language.clauses import constant, constant_range
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.piles import stock_of
from rulewright.compiler.check.sections import state
from rulewright.compiler.check.sections.setting import distinct
from rulewright.compiler.check.sections.sheets import Sheets
from rulewright.compiler.check.sections.tables import not_whole
from rulewright.compiler.model import colours
from rulewright.compiler.model import types as t
from rulewright.compiler.source.document import DECK, Document
from rulewright.compiler.source.numerals import cell_number
from rulewright.compiler.source.table import COUNTING, Table
from rulewright.compiler.source.tree import File, Map, Text, Tree, as_names
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import shown
from rulewright.scene.model import Card

_SYMBOLS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_RED = ("diamonds", "hearts")
_INK = colours.NAMED["black"]


def declare(cx: Context, sheets: Sheets) -> list[Card]:
    """Makes the deck, and gives its faces. A table's columns are read later, with the others'."""
    symbols, sections = cx.symbols, cx.symbols.document.sections
    if (source := sections.get("cards") or sections.get("tiles")) is None:
        return []
    if (table := sheets.tables.get(DECK)) is None:
        assert isinstance(source, Map)
        if "ranks" not in source.whole():
            message = (
                "`cards` needs `ranks`, from lowest to highest; or `rows`; or a spreadsheet's "
                "`file`."
            )
            raise error(cx.symbols.document.sections.key("cards").span, "missing-key", message)
        return _from_ranks(cx, source)
    faces, separate = list[Card](), 0
    distinct([row[0] for row in table.rows], "card", source)
    columns = {key: table.column(key) for key in ("face", "note", "text")}
    columns["separate"] = table.column("separate") if table.is_spreadsheet else None
    columns["colour"] = table.column("colour")
    columns["copies"] = _counting_column(table, cx.symbols.document)
    for row in table.rows:
        entry = {key: row[i] for key, i in columns.items() if i and not table.is_blank(row[i])}
        if table.is_spreadsheet and "copies" in entry and not _is_count(cx, entry["copies"]):
            raise not_whole(entry["copies"], "copies")
        face = entry.get("face", row[0]).value
        note = (
            " ".join(words.value.split()) if (words := entry.get("note", entry.get("text"))) else ""
        )
        ink = (colours.named(entry["colour"].value) if "colour" in entry else None) or _INK
        copies = _copies(cx, entry.get("copies"), len(faces))
        if table.is_spreadsheet and "copies" in entry and (place := columns["copies"]):
            row[place] = row[place].saying(str(copies))
        if entry["separate"].truth() if "separate" in entry else _all_separate(source):
            separate |= (1 << copies) - 1 << len(faces)
        faces += [Card(row[0].value, face, ink, note)] * copies
    if not faces:
        raise error(source.span, "wrong-value", "There must be at least one card.")
    rows = {row[0].value: row for row in table.rows}
    names = (rows[card.name][0] for card in faces)
    also, loose = ("tile",) * bool(sheets.tiles), table.is_spreadsheet
    symbols.cards = symbols.add_domain("card", names, also=also, loose=loose, separate=separate)
    return faces


def _all_separate(source: Tree) -> bool:
    return isinstance(source, Map) and source.flag("separate")


def _is_count(cx: Context, cell: Text) -> bool:
    """A number, or a formula about the options or the players."""
    named = (w in ("players", *cx.symbols.declared) for w in re.findall(r"\w+", cell.value))
    return cell_number(cell.value) is not None or any(named)


def _counting_column(table: Table, document: Document) -> int | None:
    """The column `copies`. A spreadsheet may call it what spreadsheets do; but in a table with
    bars, such a heading has always been a column like any other."""
    if place := table.column("copies"):
        if (typed := table.headings[place].typed).value != "copies":
            document.notes.correct(typed.span, "this heading was not taken for `copies`")
        return place
    for place, heading in enumerate(table.headings):
        counts = heading.key in COUNTING or "copies" in heading.key
        if not place or heading.stated or not (counts or heading.key in ("amount", "copy")):
            continue
        typed, taken = heading.typed, counts and table.is_spreadsheet
        read = re.compile(rf"\.\s*{re.escape(heading.key)}\b", re.IGNORECASE)
        if taken or not any(map(read.search, document.sources.values())):
            reading = "is read as the number of copies" if taken else "makes no copies"
            message = (
                f"{shown(typed.value)} {reading} of each card. If it says how many there are, "
                f"call it `copies`. If not, call it `{typed.value} (number)`."
            )
            document.notes.warn(typed.span, "copies", message, typed.span.replaced("copies"))
        if taken:
            return place
    return None


def _copies(cx: Context, source: Tree | None, others: int, each: int = 1, least: int = 0) -> int:
    written = cell_number(source.value) if isinstance(source, Text) else None
    copies = 1 if not source else constant(cx, source, t.INT) if written is None else written
    if source and copies < least:
        raise error(source.span, "wrong-value", "There must be at least one copy.")
    if source and others + copies * each > limits.MEMBERS:
        raise limits.exceeded(source.span, "members", "cards", limits.MEMBERS)
    return copies


def _ranks(cx: Context, source: Tree) -> Sequence[Text]:
    words = []
    for word in as_names(source):
        if ".." not in word.value:
            words.append(word)
            continue
        run = constant_range(cx, word)
        if len(words) + run.size > limits.MEMBERS:
            raise limits.exceeded(word.span, "members", "ranks", limits.MEMBERS)
        words += [
            Text(str(n), word.file, word.start, word.end) for n in range(run.low, run.high + 1)
        ]
    return distinct(words, "rank", source)


def _from_ranks(cx: Context, source: Map) -> list[Card]:
    symbols, faces, ranks = cx.symbols, list[Card](), _ranks(cx, source["ranks"])
    suits = (
        distinct(as_names(source["suits"]), "suit", source["suits"]) if "suits" in source else []
    )
    named = [suit.value for suit in suits]
    extras = as_names(source["extra"]) if "extra" in source else []
    kinds = len(ranks) * max(len(suits), 1)
    if kinds + len(extras) > limits.MEMBERS:
        raise limits.exceeded(source.span, "members", "cards", limits.MEMBERS)
    copies = _copies(cx, source.get("copies"), len(extras), kinds, least=1)
    short = len({suit[0].upper() for suit in named}) == len(suits) and all(
        len(r.value) <= 2 for r in ranks
    )
    rows: list[tuple[int, int]] = []
    for s, suit in list(enumerate(named)) or [(-1, "")]:
        ink = colours.NAMED.get("red" if suit.lower() in _RED else suit.lower(), _INK)
        for r, rank in enumerate(rank.value for rank in ranks):
            name = rank + suit[:1].upper() if short else f"{suit} {rank}".strip()
            symbol = _SYMBOLS.get(suit.lower(), "")
            faces += [Card(name, rank + symbol, ink, "" if symbol else suit)] * copies
            rows += [(r, s)] * copies
    for word in (word for word in extras if any(word.value == card.name for card in faces)):
        message = (
            f"This `{word.value}` has no rank or suit, though it passes for a copy of the other. "
            "Give it another name, or write the cards as a table with a column `copies`."
        )
        symbols.notes.warn(word.span, "ambiguous-name", message)
    for extra in sorted(word.value for word in extras):
        faces.append(Card(extra, extra, _INK))
        rows.append((-1, -1))
    separate = (1 << len(faces)) - 1 if _all_separate(source) else 0
    symbols.cards = symbols.add_domain("card", (card.name for card in faces), separate=separate)
    for name, words, values in zip(
        ("rank", "suit"), (ranks, suits), zip(*rows, strict=True), strict=True
    ):
        if words:
            kind = t.One(symbols.add_domain(name, words))
            symbols.add_column(symbols.cards, name, t.Column(kind, values))
    return faces


def declare_piles(cx: Context) -> list[state.Declared]:
    """Unless some pile says how it starts, the first holds every card."""
    symbols, sections, declared = cx.symbols, cx.symbols.document.sections, list[state.Declared]()
    piles = sections.section("piles")
    box = next((name for name, _ in piles if "start" in piles.section(name.value)), None)
    for name, _ in piles:
        with symbols.declaring(name):
            if symbols.cards is None:
                message = "A pile needs `cards`, and the game has none."
                raise error(name.span, "missing-section", message)
            entry = Map(name.span, dict(piles.section(name.value).whole().entries))
            keys = state.keys_of(cx, entry)
            ordered = entry.flag("ordered")
            kind = t.One(symbols.cards) if ordered else t.Many(symbols.cards)
            variable = state.add(cx, name, kind, keys, symbols.cards.size * ordered, role="pile")
            if not (box or keys):
                entry.entries["start"] = name, Text("cards", File("<built-in>", "cards"), 0, 5)
                box = name
                _note_passed_over(cx, name, entry, declared)
            declared.append((variable, entry))
    if box:  # the cards must lie somewhere at first, even if no rule names that pile
        symbols.mention(box.span, symbols.named(box.value), uses=True)
    return declared


def _note_passed_over(cx: Context, name: Text, entry: Map, earlier: list[state.Declared]) -> None:
    """An author who begins with several face-down piles is likely to think the cards are there."""
    hidden = getattr(earlier[0][1].get("seen_by"), "value", "") == "nobody" if earlier else False
    if hidden and "seen_by" not in entry:
        message = (
            f"Every card starts face up in `{name.value}`, the first pile that has no `per`. "
            "Give `start: cards` to the pile that should hold them, which may be a new one."
        )
        cx.symbols.notes.warn(name.span, "start", message)


def note_decks(cx: Context, declared: list[state.Declared]) -> None:
    """Once every step is checked: a deck that starts empty, or is taken to have an order."""
    symbols, stock = cx.symbols, stock_of(cx)
    for pile, entry in [(v, e) for v, e in declared if v.role == "pile" and not v.keys][:1]:
        assert symbols.cards
        left = symbols.cards.size - stock.started.bit_count()
        if left and pile in stock.decks and "start" not in entry:
            message = (
                f"`{pile.name}` starts empty, because another pile has a `start`; so {left} of the "
                "cards start in no pile. Give this one a `start` too, if only `start: []`."
            )
            symbols.notes.warn(entry.span, "start", message)
    for span, pile in stock.ends.items():
        if pile in stock.decks and pile in stock.face_down:
            message = (
                f"`{pile.name}` is shuffled, but this takes its cards in the order in which they "
                "are declared. For its top or bottom card, use `deal`, perhaps with `bottom=true`."
            )
            symbols.notes.warn(span, "no-order", message)
