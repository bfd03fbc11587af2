"""What stands on the board and lies in the piles, as one viewer sees it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle

from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.declarations import Look
from rulewright.core.operations import members_of
from rulewright.core.program import Position
from rulewright.scene.model import Card, Dice, Piece, Pile, Place
from rulewright.views import printed, stacks, units
from rulewright.views.lens import Lens
from rulewright.views.sight import Entry, Glimpse, unpacked

_SPENT = re.compile("^(discard|trash|graveyard|box$|removed|spent|used)")
_STACK = 5


def named(lens: Lens, variable: Variable, keys: tuple[int, ...]) -> tuple[str, str | None]:
    """The name of one entry of a variable, and whose it is."""
    words, owner = [variable.name.replace("_", " ")], None
    for key, value in zip(variable.keys, keys, strict=True):
        if key is lens.model.players and owner is None:
            owner = lens.players[value]
        else:
            words.append(key.members[value] if isinstance(key, t.Domain) else str(value))
    return " ".join(words), owner


def pieces(lens: Lens, position: Position, viewer: int) -> dict[int, list[Piece]]:
    """By site: the pieces that stand there, lowest first, then units, heaps and tokens."""
    display, placed, players = lens.model.looks, lens.model.placed, lens.players
    found: dict[int, list[Piece]] = {}
    for cell, (owner, kind) in lens.sight.pieces(position, viewer).items():
        assert placed
        if kind < 0:
            found[cell] = [Piece("piece", "?", "?", "disc", display.colours[owner], players[owner])]
        else:
            found[cell] = [display.pieces[owner % (len(players) + 1) * placed.kinds.size + kind]]
    for cell, under in stacks.buried(lens, position, viewer).items():
        found[cell] = under + found[cell]
    for unit in units.seen(lens, position, viewer):
        if unit.where == "board":
            found.setdefault(unit.cell, []).append(unit.piece)
    for cell, piece in units.face_down(lens, position, viewer):
        found.setdefault(cell, []).append(piece)
    for look in display.loose:
        variable = look.variable
        entries = lens.sight.entries(variable, position, viewer)
        for index, (keys, entry) in enumerate(entries.items()):
            if not isinstance(entry, int):
                continue
            if variable.role == "heap" and entry:
                piece = heaped(lens, look)[keys[0] if len(keys) == 2 else 0]
                found.setdefault(keys[-1], []).append(replace(piece, count=entry))
            elif variable.role == "token" and entry >= 0:
                found.setdefault(entry, []).append(token(lens, look, index, keys))
    return found


@lru_cache(maxsize=64)
def heaped(lens: Lens, look: Look) -> tuple[Piece, ...]:
    """What a heap is made of: one piece, or one for each player or row that it is kept `per`."""
    (sort, *cells), plain = look.variable.keys, look.pieces[-1]
    if not cells or sort is lens.model.players:
        return look.pieces[:-1] if cells else (plain,)
    assert isinstance(sort, t.Domain)
    spare = zip(range(sort.size), cycle(printed.SPARE_INKS))
    inks = cycle(look.colours or [printed.hue(lens.model, sort, at) or ink for at, ink in spare])
    return tuple(
        replace(plain, name=f"{name} {plain.name}", letter=name[0], colour=ink)
        for name, ink in zip(sort.members, inks, strict=False)
    )


def token(lens: Lens, look: Look, index: int, keys: tuple[int, ...]) -> Piece:
    name, whose = named(lens, look.variable, keys)
    piece = look.pieces[lens.players.index(whose) if whose else look.owner]
    caption = name.removeprefix(look.variable.name.replace("_", " ")).strip()
    colour = look.colours[index % len(look.colours)] if look.colours else piece.colour
    return replace(piece, key=f"{whose} {name}" if whose else name, caption=caption, colour=colour)


def piles(lens: Lens, position: Position, viewer: int, turned: bool = True) -> tuple[Pile, ...]:
    """`turned`: with the cards that have been turned over in piles that are otherwise hidden."""
    found, faces = list[Pile](), _faces(lens, position, viewer, turned)
    variables = [each for each in lens.model.variables if each.role == "pile"]
    tiles = all(card.tile or card.cells for card in lens.model.looks.cards)
    places, backs = lens.model.looks.places, lens.model.looks.backs
    own = [v for v in variables if lens.model.players in v.keys and v.name not in places]
    hands = [v for v in variables if places.get(v.name) == "hand"]
    hands = hands or [v for v in own if v.name in ("hand", "hands")] or own
    for variable in variables:
        field = lens.sight.observation.shown.get(variable) if turned else None
        over = lens.sight.read(field, position, viewer) if field else {}
        for keys, entry in lens.sight.entries(variable, position, viewer).items():
            name, owner = named(lens, variable, keys)
            if isinstance(entry, int | tuple):
                cards = tuple(faces[card] for card in _members(entry))
            else:
                cards = _glimpsed(faces, entry.top if entry else None, over.get(keys))
            size = entry.size if isinstance(entry, Glimpse) else len(cards)
            hidden = None if entry is None else size - len(cards)
            first = all(pile.owner != owner or not pile.held for pile in found)
            held = owner is not None and first and variable in hands
            top_only = bool(variable.length and (variable in lens.model.secrets)) and owner is None
            stacked = (top_only and not over.get(keys)) or not (held or cards)
            pile = Pile(name, owner, cards, hidden, stacked, held, bool(variable.length))
            back = backs.get(variable.name, backs.get("", ""))
            place = places.get(variable.name) or _place(lens, variable, pile)
            found.append(replace(pile, place=place, back=back, tiles=tiles))
    return tuple(found)


def with_sold_out(
    lens: Lens, now: Sequence[Pile], opening: Position, viewer: int
) -> Iterator[Pile]:
    """A market keeps a place for each stack that it had when play began."""
    markets = any(pile.place == "market" for pile in now)
    for pile, then in zip(now, piles(lens, opening, viewer) if markets else now, strict=True):
        stacks = [card for card, count in then.counted() if count >= _STACK]
        left = {card.name for card in pile.cards}
        gone = tuple(card for card in stacks if card.name not in left)
        # Where most cards lay singly, like ones were together only by luck.
        stocked = pile.place == "market" and 2 * len(stacks) > len(then.counted())
        yield replace(pile, sold_out=gone) if stocked else pile


def _place(lens: Lens, variable: Variable, pile: Pile) -> Place:
    if pile.held and (variable in lens.model.secrets or variable.name.startswith("hand")):
        return "hand"
    if not pile.ordered and _SPENT.search(variable.name):
        return "aside"
    if pile.owner:
        return "area"
    return "centre" if pile.ordered or variable in lens.model.secrets else "market"


def _members(entry: int | tuple[int, ...]) -> Iterable[int]:
    return members_of(entry) if isinstance(entry, int) else entry


def _glimpsed(faces: Sequence[Card], top: int | None, over: Entry) -> tuple[Card, ...]:
    """The cards that show in a hidden pile. Each that has a known place in it says so."""
    if isinstance(over, int):
        return tuple(faces[card] for card in members_of(over))
    places = dict(enumerate(over if isinstance(over, tuple) else (), 1))
    if top is not None:
        places.pop(1, None)
    cards = [
        _noted(faces[card], f"{place} from the top" if place > 1 else "on top")
        for place, card in reversed(places.items())
        if card >= 0
    ]
    return tuple(cards if top is None else [*cards, faces[top]])


def _noted(card: Card, words: str) -> Card:
    note, state = (f"{words}; {rest}" if rest else words for rest in (card.note, card.state))
    return replace(card, note=note, state=state)


def _faces(lens: Lens, position: Position, viewer: int, facts: bool) -> Sequence[Card]:
    """Where copies are told apart, each has its number, and the values that are its own."""
    deck, seen = lens.model.cards, lens.sight.observation
    own = lens.model.display.each_card
    if not (deck and (deck.separate or own)):
        return printed.faces(lens.model)
    notes: dict[int, list[str]] = {}
    for variable, field in () if own else seen.variables.items():
        if variable.keys == (deck,) and variable.role == "state" and field in seen.contents:
            for (card,), entry in lens.sight.read(field, position, viewer).items():
                if deck.twins[card] == 1 << card and (words := _fact(lens, variable, entry)):
                    notes.setdefault(card, []).append(words)
    faces = [
        replace(
            card,
            name=label,
            face=label if card.face == card.name else card.face,
            copy=int(label.removeprefix(card.name) or 0),
        )
        for card, label in zip(printed.faces(lens.model), deck.labels, strict=True)
    ]
    if own and facts:
        asking = lens.asking(position, viewer)
        told = {card: dict(asking.facts(own, card)) for card in set(deck.originals)}
        made = {at: _written_on(lens, faces[at], at, facts) for at, facts in told.items()}
        return [made[at] for at in deck.originals]
    return [_noted(f, ", ".join(notes[at])) if at in notes else f for at, f in enumerate(faces)]


def _written_on(lens: Lens, card: Card, at: int, told: dict[str, str]) -> Card:
    """Facts that are numbers take the place of the printed ones. A truth shows as its heading."""
    model, facts, plain = lens.model, lens.model.display.each_card, printed.faces(lens.model)[at]
    numbers = [name for name, fact in facts if isinstance((fact.message.parts or ("",))[-1], t.Int)]
    costs = [name for name, _ in facts if printed.key(name) in printed.COSTS]
    others = ((k, text) for k, text in told.items() if k not in (*numbers, *costs) and text != "no")
    words = ", ".join(name if text == "yes" else f"{name} {text}" for name, text in others)
    row = printed.rows(model, model.cards).get(plain.name, {})
    card = replace(
        card,
        numbers=tuple((name, told.get(name, "")) for name in numbers),
        cost=told.get(costs[0], "") if costs else card.cost,
        details=(),
        changed=tuple(
            k for k in numbers if k in told and row.get(printed.key(k), told[k]) != told[k]
        ),
        parts=printed.laid_out(model, plain, {name: told.get(name, "") for name, _ in facts}).parts,
    )
    return _noted(card, words) if words else card


def _fact(lens: Lens, variable: Variable, entry: Entry) -> str:
    """Such as `damage 2` or `tired`; empty for a value that is blank, or is not seen."""
    if not isinstance(entry, int | tuple) or entry in ((), t.blank(variable.type)):
        return ""
    name, values = variable.name.replace("_", " "), entry if isinstance(entry, tuple) else (entry,)
    if variable.type == t.TRUTH and not variable.length:
        return name
    return " ".join([name, *(lens.wording.value(variable.type, each) for each in values)])


def known(lens: Lens, position: Position, viewer: int) -> tuple[tuple[str, str], ...]:
    """What the piles that are `known_to` the viewer hold in all, as a fact."""
    field, faces = lens.sight.observation.known, lens.model.looks.cards
    cards = lens.sight.read(field, position, viewer)[()] if field else 0
    assert isinstance(cards, int)
    counts = Counter(faces[card].name.replace("_", " ") for card in members_of(cards))
    words = ", ".join(f"{count} {name}" if count > 1 else name for name, count in counts.items())
    return (("cards in all", words),) if words else ()


def unseen_stocks(
    lens: Lens, position: Position, viewer: int, seat: int
) -> tuple[tuple[str, str], ...]:
    """The size of each of a player's bundles of which only that shows, as a fact."""
    model = lens.model
    own = (x for x in model.secrets if x.keys == (model.players,) and x not in model.looks.dice)
    bundles = (each for each in own if t.bundled(each.type) and not each.length)
    entries = ((x.name, lens.sight.entries(x, position, viewer)[seat,]) for x in bundles)
    glimpsed = ((name, entry) for name, entry in entries if isinstance(entry, Glimpse))
    return tuple((name.replace("_", " "), f"{entry.size} unseen") for name, entry in glimpsed)


def dice(lens: Lens, position: Position, viewer: int) -> tuple[Dice, ...]:
    found: dict[tuple[str, str | None], Dice] = {}
    for variable in lens.model.looks.dice:
        name = variable.name.replace("_", " ")
        for keys, entry in lens.sight.entries(variable, position, viewer).items():
            (title, owner), faces = named(lens, variable, keys), _thrown(variable, entry)
            label = title.removeprefix(name).strip().replace("_", " ")
            hues = (
                printed.hue(lens.model, key, at)
                for key, at in zip(variable.keys, keys, strict=True)
                if isinstance(key, t.Domain) and key is not lens.model.players
            )
            own = ("#" * label.isdigit() + label, next(filter(None, hues), ""), len(faces))
            was = found.get((name, owner), Dice(name, owner, ()))
            labels = (*was.labels, own) if label else ()
            found[name, owner] = Dice(name, owner, (*was.faces, *faces), labels)
    return tuple(found.values())


def _thrown(variable: Variable, entry: Entry) -> Sequence[int | None]:
    """A die that shows 0 has not been thrown."""
    if isinstance(entry, Glimpse):
        return [None] * entry.size
    if isinstance(variable.type, t.Many) and entry is not None:  # a bundle of numbers
        names, bundles = variable.type.domain.members, unpacked(entry)[1]
        return [int(names[die]) for _, bundle in bundles for die in members_of(bundle)]
    return [face for face in (entry if isinstance(entry, tuple) else [entry]) if face != 0]
