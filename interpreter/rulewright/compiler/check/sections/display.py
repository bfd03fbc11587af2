"""`display`: colours, labels and panels."""

from __future__ import annotations

from dataclasses import replace
from itertools import product
from typing import Any

from rulewright.compiler.check.language.clauses import function, telling, text_of
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.wording import key_at
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import colours
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.declarations import Looks
from rulewright.compiler.source.tree import Map, Text, Tree, as_text
from rulewright.compiler.syntax import parser
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import Local, Place, use
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import unknown

_MOST_ENTRIES = 16  # of a variable that is shown unasked


def colour_of(text: Text) -> str:
    if found := colours.named(text.value):
        return found
    raise unknown(text.span, "wrong-value", "colour", text.value, colours.NAMED)


def players_colours(symbols: Symbols) -> tuple[str, ...]:
    chosen = dict(zip(symbols.seats, colours.for_players(symbols.seats), strict=True))
    for name, colour in symbols.document.sections.section("display").section("players"):
        with symbols.report.attempt():
            if name.value not in chosen:
                raise unknown(name.span, "unknown-name", "player", name.value, chosen)
            symbols.mention_member(name, symbols.players)
            chosen[name.value] = colour_of(as_text(colour))
    return tuple(chosen[name] for name in symbols.players.members)


def read_looks(cx: Context, looks: Looks) -> Looks:
    """Adds the board's style and colours, and the dice."""
    symbols, source = cx.symbols, cx.symbols.document.sections.section("display")
    looks = replace(looks, style=source.word("style"))
    with symbols.report.attempt():
        if "colour" in source:
            looks = replace(looks, colour=colour_of(source.text("colour")))
    with symbols.report.attempt():
        looks = replace(looks, dice=tuple(_dice(cx, word) for word in source.words("dice")))
    with symbols.report.attempt():
        for key, _ in source:
            if key.value in ("dots", "click", "routes"):
                symbols.need_board(key.span)
        dots, click = source.flag("dots", True), source.word("click")
        routes = tuple(_route(symbols, *entry) for entry in source.section("routes"))
        looks = replace(looks, dots=dots, click=click, routes=routes)
    return looks


def _route(symbols: Symbols, name: Text, colour: Tree) -> tuple[str, str | None]:
    routes = symbols.need_board(name.span).layout.arrows
    if name.value not in routes:
        raise unknown(name.span, "unknown-name", "route", name.value, routes)
    return name.value, None if as_text(colour).value == "none" else colour_of(as_text(colour))


def _dice(cx: Context, word: Text) -> Variable:
    place = cx.value(parser.formula(word))
    if isinstance(place, Place) and not place.given:
        kind = place.variable.type
        if isinstance(kind if place.variable.length else t.bundled(kind) or kind, t.Int):
            return place.variable
    message = "Dice are shown from a variable, or list, that holds numbers."
    raise error(word.span, "type", message)


def read(cx: Context, looks: Looks) -> typed.Display:
    source = cx.symbols.document.sections.section("display")
    parts: dict[str, Any] = {}
    for key, tree in source:
        if key.value in vars(typed.Display()):
            with cx.symbols.report.attempt():
                parts[key.value] = _part(cx, key, tree)
    if "panel" not in source and "each_player" not in source:
        parts["panel"], parts["each_player"] = _variables(cx, looks)
    return typed.Display(**parts)


def _part(cx: Context, key: Text, tree: Tree) -> object:
    symbols, entries = cx.symbols, list(tree) if isinstance(tree, Map) else []
    match key.value:
        case "label" | "note":
            return _text(cx, tree, Local("cell", t.One(symbols.need_board(key.span).cells, True)))
        case "highlight":
            return function(cx, tree, symbols.region_type(key.span), {})
        case "tints":
            regions = [
                function(cx, where, symbols.region_type(key.span), {}) for _, where in entries
            ]
            return tuple(zip((colour_of(name) for name, _ in entries), regions, strict=True))
    about = [Local("player", t.One(symbols.players, True))] * (key.value == "each_player")
    if key.value == "each_card":
        if not symbols.cards:
            raise error(
                key.span, "missing-section", "This needs a `cards` section, and the game has none."
            )
        about = [Local("card", t.One(symbols.cards, True))]
    facts = []
    for name, fact in entries:
        with symbols.report.attempt():
            facts.append((name.value, _text(cx, fact, *about)))
    return tuple(facts)


def _text(cx: Context, source: Tree, *params: Local) -> typed.Text:
    """A formula; or, if it has braces and is not in quotes of its own, words around formulas."""
    inner = cx.binding({param.name: use(source.span, param) for param in params})
    if isinstance(source, Text) and "{" in source.value and not {'"', "'"} & set(source.value):
        return text_of(inner, parser.template(source), params)
    return text_of(inner, parser.formula(source), params)


def _variables(cx: Context, looks: Looks) -> list[tuple[tuple[str, typed.Text], ...]]:
    """With no panel of its own, a game shows each variable that has few enough entries."""
    players, panels = cx.symbols.players, [list[tuple[str, typed.Text]]() for _ in range(2)]
    for variable in cx.symbols.variables:
        own, at = variable.keys[:1] == (players,), variable.span
        keys, entries = variable.keys[own:], variable.count // (players.size if own else 1)
        plain = variable.role == "state" and variable.lasts != "move" and entries <= _MOST_ENTRIES
        badge = cx.symbols.units and variable.keys == (cx.symbols.units.domain,)
        if not plain or badge or variable in looks.dice or variable.name == "score":
            continue
        params = (Local("player", t.One(players, True)),) * own
        for indices in product(*(range(key.size) for key in keys)):
            pairs = list(zip(keys, indices, strict=True))
            given = (*(use(at, param) for param in params), *(key_at(at, *pair) for pair in pairs))
            words = (str(k.low + i) if isinstance(k, t.Int) else k.members[i] for k, i in pairs)
            name = " ".join([variable.name.replace("_", " "), *words])
            panels[own].append((name, telling(cx, Place(at, variable, given), at, params)))
    return list(map(tuple, panels))
