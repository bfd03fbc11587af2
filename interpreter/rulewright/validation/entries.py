"""Words for an entry that a player sees differently in two games, and formulas that state it."""

from collections.abc import Iterator, Sequence

from rulewright.compiler.model import types as t
from rulewright.compiler.model.fields import Field
from rulewright.game import State, internal
from rulewright.game.internal import compiled
from rulewright.validation.likeness import Unlike
from rulewright.views.sight import Entry, Glimpse


def contrasted(states: Sequence[State], unlike: Unlike) -> tuple[list[str], list[str]]:
    """What is so in each game; and guesses at a formula that holds only in the first."""
    seen = [
        compiled(state.game).lens.sight.read(each, internal.position(state), 1 << unlike.seat)[keys]
        for state, each, keys in zip(states, unlike.fields, unlike.keys, strict=True)
    ]
    field, shown = unlike.fields[0], list(map(_words, states, unlike.fields, seen))
    place = _place(states[0], field, unlike.keys[0])
    # Cards that are turned over have no name in the language.
    told = f"what shows of `{place.replace('.shown', '')}`" if ".shown" in place else f"`{place}`"
    told = "the cards in all" if field.name == "cards.known" else told
    formulas = list(_formulas(place, field, seen[0], shown[0]))
    if isinstance(field.type, t.Many) and all(isinstance(entry, int) for entry in seen):
        # A set may be large, so only a member in question is told.
        sets = [words.split(", ") * (words != "none") for words in shown]
        for name in (m for own, other in (sets, sets[::-1]) for m in own if m not in other):
            signs = ["in" if name in members else "not in" for members in sets]
            texts = [f"`{name}` is {sign} {told}." for sign in signs]
            return texts, [f"{_quoted(name)} {signs[0]} {place}", *formulas]
    return [f"{told} is {words}." for words in shown], formulas


def shown_to(state: State, player: str) -> list[str]:
    """The cards that lie turned over for a player, or else `none`."""
    game = compiled(state.game)
    for variable in game.model.variables:
        if variable.role == "shown" and player in state.game.players:
            cards = internal.read(state, variable.var, internal.seat(state, player))
            return game.lens.wording.value(variable.type, cards, typed=True).split(", ")
    return ["none"]


def _quoted(name: str) -> str:
    return name if name.isidentifier() or name.lstrip("-").isdigit() else f'"{name}"'


def _place(state: State, field: Field, keys: tuple[int, ...]) -> str:
    """As a formula names it."""
    units, pairs = compiled(state.game).model.units, zip(field.keys, keys, strict=True)
    names = [str(value) if isinstance(key, t.Int) else key.labels[value] for key, value in pairs]
    names = list(map(_quoted, names))
    if field.name.startswith("pieces."):
        return f"owned({names[0]})" if field.name == "pieces.owner" else names[0]
    if units and field.keys == (units.domain,):
        return f"{names[0]}.{field.name.rpartition('.')[2]}"
    return field.name + "".join(f"[{name}]" for name in names)


def _words(state: State, field: Field, entry: Entry) -> str:
    def word(value: int) -> str:
        return compiled(state.game).lens.wording.value(field.type, value, typed=True)

    if isinstance(entry, Glimpse):
        top = "" if entry.top is None else f" and {word(entry.top)} on top"
        return f"hidden, with {entry.size} in it{top}"
    if isinstance(entry, tuple):
        return ", ".join(map(word, entry)) or "none"
    return "hidden" if entry is None else word(entry)


def _formulas(place: str, field: Field, entry: Entry, shown: str) -> Iterator[str]:
    """The plainest first."""
    items = shown.split(", ") * (shown != "none")
    if isinstance(entry, Glimpse):
        yield f"count({place}) == {entry.size}"
    elif isinstance(entry, tuple) or isinstance(field.type, t.Many | t.Series):
        if isinstance(field.type, t.Many) and t.bundled(field.type):
            yield f"{place} == {' + '.join(items) or 'none'}"
        yield f"count({place}) == {len(items)}"
        if field.length:
            yield from (f"{place}[{at}] == {_quoted(item)}" for at, item in enumerate(items, 1))
        for item in dict.fromkeys(items):
            yield f"count({place} & {_quoted(item)}) == {items.count(item)}"
    elif isinstance(field.type, t.Truth):
        yield place if entry else f"not {place}"
    elif entry is not None:
        yield (
            f'{place} == "{shown}"'
            if isinstance(field.type, t.Words)
            else f"{place} == {_quoted(shown)}"
        )
