"""The parts of `display` that hold no formula: colours, places, pictures and cards' faces."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, cast, get_args

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import colours
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.declarations import PICTURE_COLUMNS, SIDES, Looks
from rulewright.compiler.source import images
from rulewright.compiler.source.document import DECK
from rulewright.compiler.source.table import Table, identifier
from rulewright.compiler.source.tree import Map, Seq, Text, Tree, as_text
from rulewright.compiler.syntax import parser
from rulewright.compiler.typed import nodes
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import listing, unknown
from rulewright.scene.model import Part, Place

_KINDS = ("text", "badge", "picture", "box")
_NUMBER = re.compile(r"-?\d{1,3}(\.\d+)?")


def colour_of(text: Text) -> str:
    if found := colours.named(text.value):
        return found
    raise unknown(text.span, "wrong-value", "colour", text.value, colours.NAMED)


def players_colours(symbols: Symbols) -> tuple[str, ...]:
    chosen = dict(zip(symbols.seats, colours.for_players(symbols.seats), strict=True))
    for name, colour in symbols.document.sections.section("display").section("players"):
        with symbols.report.attempt():
            chosen[_player(symbols, name)] = colour_of(as_text(colour))
    return tuple(chosen[name] for name in symbols.players.members)


def _player(symbols: Symbols, name: Text) -> str:
    if name.value not in symbols.seats:
        raise unknown(name.span, "unknown-name", "player", name.value, symbols.seats)
    symbols.mention_member(name, symbols.players)
    return name.value


def read(cx: Context, looks: Looks, tables: Mapping[str, Table]) -> Looks:
    symbols, found = cx.symbols, dict[str, Any]()
    for table in tables.values():
        for place in filter(None, map(table.column, PICTURE_COLUMNS)):
            for cell in (row[place] for row in table.rows if images.is_name(row[place].value)):
                images.fetch(symbols.document, cell)
    source = symbols.document.sections.section("display")
    for key, _ in source:
        with symbols.report.attempt():
            found |= _setting(cx, key, source, tables.get(DECK))
    return replace(looks, images=dict(symbols.document.images), **found)


def _setting(cx: Context, key: Text, source: Map, deck: Table | None) -> dict[str, Any]:
    symbols, name = cx.symbols, key.value
    if name in ("click", "arrows", "sides", "block", "picture"):
        symbols.need_board(key.span)
    if name in ("face", "back", "piles"):
        symbols.need_cards(key.span)
    match name:
        case "style" | "click" | "block":
            return {name: source.word(name)}
        case "colour":
            return {name: colour_of(source.text(name))}
        case "picture":
            return {"image": images.fetch(symbols.document, source.text(name))}
        case "dice":
            return {name: tuple(_dice(cx, word) for word in source.words(name))}
        case "arrows":
            return {name: tuple(_route(symbols, *entry) for entry in source.section(name))}
        case "sides":
            return {name: {_player(symbols, p): _side(symbols, s) for p, s in source.section(name)}}
        case "piles":
            return {"places": dict(_place(symbols, *entry) for entry in source.section(name))}
        case "back":
            return {"backs": dict(_backs(symbols, source[name]))}
        case "face" if isinstance(parts := source[name], Seq):
            own = (identifier(fact.value) for fact, _ in source.section("each_card"))
            headings = (identifier(each.key) for each in (deck.headings[1:] if deck else ()))
            known = ["name", "face", *headings, *own, *(() if deck else ("rank", "suit"))]
            return {name: tuple(_part(symbols, part, known) for part in parts.items)}
    return {}


def _route(symbols: Symbols, name: Text, colour: Tree) -> tuple[str, str | None]:
    routes = symbols.need_board(name.span).layout.arrows
    if name.value not in routes:
        raise unknown(name.span, "unknown-name", "route", name.value, routes)
    return name.value, None if as_text(colour).value == "none" else colour_of(as_text(colour))


def _dice(cx: Context, word: Text) -> Variable:
    place = cx.value(parser.formula(word))
    if isinstance(place, nodes.Place) and not place.given:
        kind = place.variable.type
        if isinstance(kind if place.variable.length else t.bundled(kind) or kind, t.Int):
            return place.variable
    message = "Dice are shown from a variable, or list, that holds numbers."
    raise error(word.span, "type", message)


def _side(symbols: Symbols, side: Tree) -> int:
    word = as_text(side)
    if word.value not in SIDES:
        raise unknown(word.span, "wrong-value", "side", word.value, SIDES)
    return SIDES.index(word.value)


def _pile(symbols: Symbols, name: Text) -> Variable:
    if name.value not in (piles := symbols.piles):
        raise unknown(name.span, "unknown-name", "pile", name.value, piles)
    symbols.mention(name.span, symbols.named(name.value))
    return piles[name.value]


def _place(symbols: Symbols, name: Text, place: Tree) -> tuple[str, str]:
    pile, word = _pile(symbols, name), as_text(place)
    if word.value not in get_args(Place):
        raise unknown(word.span, "wrong-value", "place", word.value, get_args(Place))
    if word.value in ("hand", "area") and symbols.players not in pile.keys:
        message = f"Only a pile that is `per: player` can be in a player's {word.value}."
        raise error(word.span, "misplaced", message)
    return pile.name, word.value


def _backs(symbols: Symbols, source: Tree) -> Iterator[tuple[str, str]]:
    """By pile; under no name, for them all."""
    each = [(_pile(symbols, k).name, v) for k, v in source] if isinstance(source, Map) else None
    for pile, back in [("", source)] if each is None else each:
        word = as_text(back)
        is_image = images.is_name(word.value)
        yield pile, images.fetch(symbols.document, word) if is_image else colour_of(word)


def _part(symbols: Symbols, source: Tree, known: list[str]) -> Part:
    """Its value and colour may still have columns in braces, for each card to fill in."""
    kinds = [kind for kind in _KINDS if isinstance(source, Map) and kind in source]
    if not isinstance(source, Map) or len(kinds) != 1 or "at" not in source:
        one = listing((f"`{kind}`" for kind in _KINDS), "or")
        raise error(source.span, "wrong-shape", f"A part of a face has one {one}, and an `at`.")
    at = [_millimetres(word) for word in source.words("at")]
    if len(at) != 4 or min(at[2:]) <= 0:
        message = "`at` is the left, top, width and height, in millimetres on a card of 63 by 88."
        raise error(source["at"].span, "wrong-value", message)
    given, paint = source.text(kinds[0]), source.get("box") or source.get("colour")
    if kinds == ["picture"] and images.is_name(given.value):
        images.fetch(symbols.document, given)
    colour = ""
    if paint:
        column = identifier(as_text(paint).value)
        colour = f"{{{column}}}" if column in ("colour", *known) else colour_of(as_text(paint))
    return Part(
        cast(Any, kinds[0]),
        (at[0], at[1], at[2], at[3]),
        "" if kinds == ["box"] else _words(given, known),
        colour,
        max(_millimetres(source.text("size")), 0) if "size" in source else 0,
        source.word("align", "centre").replace("center", "centre"),
        source.flag("bold"),
    )


def _millimetres(word: Text) -> float:
    if not _NUMBER.fullmatch(word.value.strip()):
        raise error(word.span, "wrong-value", "A number of millimetres is needed here.")
    return float(word.value)


def _words(given: Text, known: list[str]) -> str:
    """A column's name alone stands for that column; any other lone word is taken for a slip."""
    words = given.value.strip()
    alone = not images.is_name(words) and "{" not in words and identifier(words) in known
    if alone or (words.isidentifier() and words.islower()):
        words = f"{{{words}}}"

    def column(found: re.Match[str]) -> str:
        if identifier(found[1]) not in known:
            raise unknown(given.span, "unknown-name", "column", found[1], known)
        return f"{{{identifier(found[1])}}}"

    return re.sub(r"\{([^{}]*)\}", column, words)
