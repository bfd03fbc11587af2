"""`cards` and `piles`."""

import re

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language.clauses import constant, constant_range
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.model import Ruleset
from rulewright.compiler.check.sections import colours, state
from rulewright.compiler.check.sections.setting import distinct
from rulewright.compiler.check.sections.tables import not_whole
from rulewright.compiler.source.document import Document
from rulewright.compiler.source.numerals import cell_number
from rulewright.compiler.source.table import COUNTING, Table, read_table
from rulewright.compiler.source.tree import File, Map, Text, Tree, as_names, as_text
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import shown
from rulewright.scene.model import Card

_SYMBOLS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_RED = ("diamonds", "hearts")
_INK = colours.NAMED["black"]


def declare(cx: Context, ruleset: Ruleset) -> Table | None:
    """Makes the deck. If it is a table, gives that, for its columns to be read with the others."""
    world, source = cx.world, ruleset.document.sections.get("cards")
    if source is None:
        return None
    if isinstance(source, Map):
        if "ranks" not in source.whole():
            message = "`cards` needs `ranks`, from lowest to highest, or a spreadsheet's `file`."
            raise error(ruleset.document.sections.key("cards").span, "missing-key", message)
        _from_ranks(cx, ruleset, source)
        return None
    table, faces = read_table(as_text(source), "card"), ruleset.display.cards
    distinct([row[0] for row in table.rows], "card", source)
    columns = {key: table.column(key) for key in ("face", "note")}
    columns["colour"] = table.column("colour") or table.column("color")
    columns["copies"] = _counting_column(table, ruleset.document)
    for row in table.rows:
        entry = {key: row[i] for key, i in columns.items() if i and not table.is_blank(row[i])}
        if (
            table.is_spreadsheet
            and "copies" in entry
            and cell_number(entry["copies"].value) is None
        ):
            raise not_whole(entry["copies"], "copies")
        face = entry.get("face", row[0]).value
        note = " ".join(entry["note"].value.split()) if "note" in entry else ""
        ink = (colours.named(entry["colour"].value) if "colour" in entry else None) or _INK
        faces += [Card(row[0].value, face, ink, note)] * _copies(
            cx, entry.get("copies"), len(faces)
        )
    if not faces:
        raise error(source.span, "wrong-value", "There must be at least one card.")
    world.cards = t.Domain("card", [card.name for card in faces], loose=table.is_spreadsheet)
    world.domains.append(world.cards)
    table.rows = [row for row in table.rows if row[0].value in world.cards.named]
    return table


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


def _ranks(cx: Context, source: Tree) -> list[str]:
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


def _from_ranks(cx: Context, ruleset: Ruleset, source: Map) -> None:
    world, faces = cx.world, ruleset.display.cards
    ranks = t.Domain("rank", _ranks(cx, source["ranks"]))
    named = (
        distinct(as_names(source["suits"]), "suit", source["suits"]) if "suits" in source else []
    )
    suits, extras = t.Domain("suit", named), as_names(source["extra"]) if "extra" in source else []
    kinds = ranks.size * max(suits.size, 1)
    if kinds + len(extras) > limits.MEMBERS:
        raise limits.exceeded(source.span, "members", "cards", limits.MEMBERS)
    copies = _copies(cx, source.get("copies"), len(extras), kinds, least=1)
    short = (
        len({suit[0].upper() for suit in named}) == suits.size and max(map(len, ranks.members)) <= 2
    )
    rows: list[tuple[int, int]] = []
    for s, suit in list(enumerate(named)) or [(-1, "")]:
        ink = colours.NAMED.get("red" if suit.lower() in _RED else suit.lower(), _INK)
        for r, rank in enumerate(ranks.members):
            name = rank + suit[:1].upper() if short else f"{suit} {rank}".strip()
            symbol = _SYMBOLS.get(suit.lower(), "")
            faces += [Card(name, rank + symbol, ink, "" if symbol else suit)] * copies
            rows += [(r, s)] * copies
    for extra in sorted(word.value for word in extras):
        faces.append(Card(extra, extra, _INK))
        rows.append((-1, -1))
    world.cards = t.Domain("card", [card.name for card in faces])
    world.domains += [world.cards, ranks]
    world.cards.columns["rank"] = t.Column(t.One(ranks), tuple(rank for rank, _ in rows))
    if named:
        world.domains.append(suits)
        world.cards.columns["suit"] = t.Column(t.One(suits), tuple(suit for _, suit in rows))


def declare_piles(cx: Context, ruleset: Ruleset) -> list[state.Declared]:
    """Unless some pile says how it starts, the first holds every card."""
    world, sections, declared = cx.world, ruleset.document.sections, []
    piles = sections.section("piles")
    dealt = any("start" in piles.section(name) for name in piles.entries)
    for name, _ in piles:
        with world.declaring(name):
            if world.cards is None:
                raise error(
                    name.span, "missing-section", "A pile needs `cards`, and the game has none."
                )
            entry = Map(name.span, dict(piles.section(name.value).whole().entries))
            keys = state.keys_of(cx, entry)
            if entry.flag("ordered"):
                variable = state.add(cx, name, t.One(world.cards), keys, world.cards.size)
            else:
                variable = state.add(cx, name, t.Many(world.cards), keys)
            variable.role = "pile"
            if not (dealt or keys):
                entry.entries["start"] = name, Text("cards", File("<built-in>", "cards"), 0, 5)
                dealt = True
            declared.append((variable, entry))
    return declared
