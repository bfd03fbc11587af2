"""`cards` and `piles`."""

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language.clauses import constant, constant_range
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.model import Ruleset
from rulewright.compiler.check.sections import colours, state
from rulewright.compiler.check.sections.setting import distinct
from rulewright.compiler.check.sections.tables import Table
from rulewright.compiler.source.tree import File, Map, Text, Tree, as_text, as_words
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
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
        _from_ranks(cx, ruleset, source)
        return None
    table = Table.of(as_text(source))
    distinct([row[0] for row in table.rows], "card", source)
    headings = [heading.value for heading in table.headings]
    for row in table.rows:
        entry = {key: word for key, word in zip(headings, row, strict=True) if word.value}
        ink = colours.NAMED.get(entry["colour"].value, _INK) if "colour" in entry else _INK
        face, note = entry.get("face", row[0]).value, entry["note"].value if "note" in entry else ""
        copies = _copies(cx, entry.get("copies"), len(ruleset.display.cards))
        ruleset.display.cards += [Card(row[0].value, face, ink, note)] * copies
    table.domain = world.cards = t.Domain("card", [card.name for card in ruleset.display.cards])
    world.domains.append(world.cards)
    return table


def _copies(cx: Context, source: Tree | None, others: int, each: int = 1) -> int:
    copies = constant(cx, source, t.INT) if source else 1
    if source and copies < 1:
        raise error(source.span, "wrong-value", "There must be at least one copy.")
    if source and others + copies * each > limits.MEMBERS:
        raise limits.exceeded(source.span, "members", "cards", limits.MEMBERS)
    return copies


def _ranks(cx: Context, source: Tree) -> list[str]:
    words = []
    for word in as_words(source):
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
    named = distinct(source.words("suits"), "suit", source["suits"]) if "suits" in source else []
    suits, extras = t.Domain("suit", named), source.words("extra")
    kinds = ranks.size * max(suits.size, 1)
    if kinds + len(extras) > limits.MEMBERS:
        raise limits.exceeded(source.span, "members", "cards", limits.MEMBERS)
    copies = _copies(cx, source.get("copies"), len(extras), kinds)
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
