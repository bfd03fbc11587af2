"""What is printed on each card, and on each row of any other table."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from itertools import cycle

from rulewright.compiler.model import Model, colours
from rulewright.compiler.model import types as t
from rulewright.compiler.model.declarations import PICTURE_COLUMNS
from rulewright.scene.model import Card, Part

Row = dict[str, str]
"""The cells that are not blank, by heading: in lower case, and with spaces between its words."""

COSTS = ("cost", "price", "costs")
_TYPES = ("type", "types")
_COLOURS = ("colour", "color")
_LOOKS = (
    "face", "note", "text", "colour", "color", "copies", "separate", "segments", "shape",
    *PICTURE_COLUMNS,
)  # fmt: skip
_BLANKS = ("", "-", "–", "—", "−")
_MOST_NUMBERS = 3
_BY_TYPE = ("gold", "green", "purple", "blue", "red", "teal", "orange", "brown", "pink")
_SIGNS = {
    "circle": "●", "ring": "◎", "square": "■", "triangle": "▲", "diamond": "◆", "star": "★",
    "cross": "✖", "clover": "♣", "heart": "♥", "flower": "✿", "moon": "☾", "sun": "☀",
}  # fmt: skip
SPARE_INKS = tuple(colours.NAMED[name] for name in _BY_TYPE)
_ACROSS = {1: [""], 2: ["left", "right"], 3: ["left", "", "right"]}
_DOWN = {1: [""], 2: ["top", "bottom"], 3: ["top", "", "bottom"]}


def key(heading: str) -> str:
    return " ".join(re.split(r"[\W_]+", re.sub("['’]", "", heading.lower()))).strip()


@lru_cache(maxsize=64)
def rows(model: Model, domain: t.Domain | None) -> dict[str, Row]:
    """By name, from every table of that kind of thing."""
    found: dict[str, Row] = {}
    for table in (table for table in model.tables if table.domain is domain):
        for name, *cells in table.rows:
            pairs = zip(map(key, table.headings[1:]), cells, strict=True)
            name = name if name in table.domain.named else table.domain.aliases.get(name, name)
            found.setdefault(name, {}).update(
                (heading, " ".join(cell.split())) for heading, cell in pairs if cell not in _BLANKS
            )
    return found


def image(model: Model, row: Row) -> str:
    return next(filter(None, (model.looks.images.get(row.get(k, "")) for k in PICTURE_COLUMNS)), "")


def colour_word(row: Row) -> str:
    """Its colour, if that is given by a name."""
    word = _first(row, _COLOURS)
    return word.replace("_", " ") * (word.lower() in colours.NAMED or not colours.named(word))


def _facts(row: Row) -> list[tuple[str, str]]:
    """A truth that holds has only its heading."""
    given = (each for each in row.items() if each[0] not in _LOOKS)
    return [(k, "" if v in ("yes", "true") else v) for k, v in given if v not in ("no", "false")]


def words(row: Row, text: str = "") -> str:
    """Its sentence, and then the rest."""
    facts = "; ".join(" ".join(filter(None, fact)) for fact in _facts(row)).replace("_", " ")
    text = row.get("text", text)
    return f"{text} ({facts})" if text and facts else text or facts


@lru_cache(maxsize=8)
def faces(model: Model) -> tuple[Card, ...]:
    """Their `numbers` are from the first columns in which most cards have one."""
    table, names = rows(model, model.cards), {card.name: card for card in model.looks.cards}
    numeric = [k for row in table.values() for k, v in _facts(row) if re.fullmatch(r"-?\d+", v)]
    headings = [k for k in dict.fromkeys(numeric) if 2 * numeric.count(k) >= len(names)]
    inks = _inks(model)

    def face(card: Card, row: Row) -> Card:
        numbers = tuple((k, row.get(k, "")) for k in headings[:_MOST_NUMBERS])
        kind, shown = _first(row, _TYPES), (*_TYPES, *COSTS, *dict(numbers))
        colour = inks.get(card.name, card.colour)
        if card.tile:  # its colour goes without saying
            sign = " ".join(w for w in _spoken(card.name) if colours.NAMED.get(w) != colour)
            sign = row.get("face") or _SIGNS.get(sign, sign)
            card = replace(
                card, tile=replace(card.tile, image=image(model, row), face=sign, colour=colour)
            )
        card = replace(
            card,
            colour=colour,
            numbers=numbers,
            type=kind.replace("_", " "),
            cost=_first(row, COSTS),
            text=card.note,
            details=tuple(fact for fact in _facts(row) if fact[0] not in shown),
            image=image(model, row),
        )
        return laid_out(model, card, {})

    made = {name: face(card, table.get(name, {})) for name, card in names.items()}
    return tuple(made[card.name] for card in model.looks.cards)


@lru_cache(maxsize=256)
def hue(model: Model, domain: t.Domain, at: int, hops: int = 2) -> str | None:
    """The colour that a row is given or is named for; or else that of a row which it names."""
    name = domain.members[at]
    own = _first(rows(model, domain).get(name, {}), _COLOURS)
    named = (
        hue(model, kind.domain, column.values[at], hops - 1)
        for column in (domain.columns.values() if hops else ())
        if isinstance(kind := column.type, t.One)
        and kind.domain not in (domain, model.players)
        and column.values[at] >= 0
    )
    return colours.named(own) or colours.NAMED.get(name.lower()) or next(filter(None, named), None)


def _inks(model: Model) -> dict[str, str]:
    """A card with no colour takes one that its type, name or row names. Failing that, each type
    has a colour of its own; or, if there are no types, each family or card whose name is a word."""
    types = [rows(model, each) for each in model.domains if each.name.lower() in _TYPES]
    given = {k: colours.named(_first(row, _COLOURS)) for each in types for k, row in each.items()}
    known, spare = colours.NAMED | {k: ink for k, ink in given.items() if ink}, cycle(_BY_TYPE)
    in_turn, found = cache(lambda _: colours.NAMED[next(spare)]), {}
    table = rows(model, model.cards)
    family = _family([*table.values()])
    for name, row in table.items():
        if not _first(row, _COLOURS) and "shape" not in row:
            kinds = [kind.strip() for kind in _first(row, _TYPES).split(",")]
            said = [*kinds, *(_spoken(name) if _spoken(name)[1:] else ()), *row.values()]
            assert model.cards
            ink = next((known[word] for word in said if word in known), None)
            if ink := ink or hue(model, model.cards, model.cards.members.index(name)):
                found[name] = ink
            elif kinds[0] or (not types and (family or name[3:]) and "segments" not in row):
                found[name] = in_turn(kinds[0] or row.get(family, name))
    return found


def _family(table: list[Row]) -> str:
    """The first column of words that sorts all the cards into a few groups, as suits do."""
    for heading, _ in _facts(table[0]) if table else ():
        cells = {row.get(heading, "") for row in table}
        words = all(cell[:1].isalpha() and cell not in ("yes", "no") for cell in cells)
        if words and 1 < len(cells) <= min(len(_BY_TYPE), len(table) // 2):
            return heading
    return ""


def _spoken(name: str) -> list[str]:
    return name.replace("_", " ").split()


def _first(row: Row, headings: tuple[str, ...]) -> str:
    return next((row[heading] for heading in headings if heading in row), "")


def laid_out(model: Model, card: Card, facts: Mapping[str, str]) -> Card:
    """By the ruleset's template. A part whose columns are all blank on this card is left out."""
    if not (model.looks.face and model.cards) or card.tile or card.cells:
        return card
    deck, row = model.cards, {"face": card.face, "text": card.text}
    at = deck.members.index(card.name)
    for name in deck.columns.keys() & {"rank", "suit"}:
        column = deck.columns[name]
        if isinstance(column.type, t.One) and column.values[at] >= 0:
            row[name] = column.type.domain.members[column.values[at]]
    row |= rows(model, deck).get(card.name, {}) | {"name": card.name.replace("_", " ")}
    row |= {key(heading): fact for heading, fact in facts.items()}

    def filled(template: str) -> str:
        cells = [row.get(key(name), "") for name in re.findall(r"\{(.*?)\}", template)]
        text = re.sub(r"\{(.*?)\}", lambda found: row.get(key(found[1]), ""), template)
        return text if any(cells) or not cells else ""

    parts: list[Part] = []
    for part in model.looks.face:
        value, colour = filled(part.value), colours.named(filled(part.colour)) or ""
        colour = colour or (card.colour if part.colour == "{colour}" else "")
        value = model.looks.images.get(value, "") if part.kind == "picture" else value
        if value or (part.kind == "box" and colour):
            parts.append(replace(part, value=value, colour=colour))
    return replace(card, parts=tuple(parts))


def texts(model: Model) -> dict[str, str]:
    found: dict[str, str] = {}
    for domain in dict.fromkeys(table.domain for table in model.tables):
        found |= {name: said for name, row in rows(model, domain).items() if (said := words(row))}
    if model.cards:
        table = rows(model, model.cards)
        for label, card in zip(model.cards.labels, model.looks.cards, strict=True):
            found[label] = found[card.name] = words(table.get(card.name, {}), card.note)
    return found


@lru_cache(maxsize=8)
def _titles(model: Model) -> dict[int, str]:
    assert model.board
    boxes, sites, noun = model.board.layout.boxes, model.board.topology.sites, model.looks.block
    blocks = {at: boxes[at] for at, site in enumerate(sites) if site.kind == "block"}
    lefts, tops = (sorted({box[axis] for box in blocks.values()}) for axis in (0, 1))
    if len(lefts) not in _ACROSS or len(tops) not in _DOWN:
        return {at: f"{noun} {sites[at].name}" for at in blocks}
    across, down = (
        dict(zip(places, names[len(places)], strict=True))
        for places, names in ((lefts, _ACROSS), (tops, _DOWN))
    )
    places = {at: f"{down[box.y]}-{across[box.x]}".strip("-") for at, box in blocks.items()}
    return {at: f"{place or 'centre'} {noun}" for at, place in places.items()}


def title(model: Model, site: int) -> str:
    """What a block is called, since its name differs from a cell's only in case. Else empty."""
    return _titles(model).get(site, "")
