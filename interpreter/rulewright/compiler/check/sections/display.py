"""The parts of `display` that are formulas: labels, regions, panels and sheets."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.clauses import (
    constant_range,
    function,
    known,
    telling,
    text_of,
)
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import expect, single
from rulewright.compiler.check.language.definitions import match_arguments
from rulewright.compiler.check.language.wording import gated, key_at
from rulewright.compiler.check.sections.looks import colour_of
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.declarations import Looks, Tabled
from rulewright.compiler.source.document import RuleSource
from rulewright.compiler.source.tree import Map, Text, Tree, as_words
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import (
    Definition,
    Literal,
    Local,
    Phrase,
    Place,
    Range,
    Scalar,
    Value,
    constant_of,
    use,
)
from rulewright.core.operations import members_of
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import unknown

_MOST_ENTRIES = 16  # of a variable that is shown unasked
_MOST_LINES = 64  # of a sheet, that one variable or one `for` makes
_KEYS = (
    "label", "note", "tints", "highlight", "halos", "dotted", "panel", "each_player", "each_card",
    "each_move", "sheets", "spinner",
)  # fmt: skip


def read(
    cx: Context, looks: Looks, moves: Sequence[typed.Move], rules: Sequence[RuleSource]
) -> typed.Display:
    source = cx.symbols.document.sections.section("display")
    parts: dict[str, Any] = {}
    for key, tree in source:
        if key.value in _KEYS:
            with cx.symbols.report.attempt():
                parts[key.value] = _part(cx, key, tree, moves)
    if "panel" not in source and "each_player" not in source:
        parts["panel"], parts["each_player"] = _variables(cx, looks)
    lines = () if cx.symbols.report else tuple(_lines(cx, rules))
    parts["scored"] = _scored(cx, source, [name for name, _ in parts.get("each_player", ())])
    return typed.Display(**parts, tabled=tuple(_tabled(cx, looks, source)), lines=lines)


def _scored(cx: Context, source: Map, facts: list[str]) -> str | None:
    """The heading of the player's fact that is written just as the `score` is, if there is one."""
    score = getattr(cx.symbols.document.sections.get("score"), "value", None)
    written = {key.value: getattr(fact, "value", "") for key, fact in source.section("each_player")}
    return next(
        (x for x in facts if written.get(x, f"{x.replace(' ', '_')}[player]") == score), None
    )


def _part(cx: Context, key: Text, tree: Tree, moves: Sequence[typed.Move]) -> object:
    symbols, entries = cx.symbols, list(tree) if isinstance(tree, Map) else []
    match key.value:
        case "label" | "note":
            return _text(cx, tree, Local("cell", t.One(symbols.need_board(key.span).cells, True)))
        case "highlight" | "dotted":
            return function(cx, tree, symbols.region_type(key.span), {})
        case "tints" | "halos":
            regions = [
                function(cx, where, symbols.region_type(key.span), {}) for _, where in entries
            ]
            return tuple(zip((colour_of(name) for name, _ in entries), regions, strict=True))
        case "spinner":
            return tuple(filter(None, (_spinner(cx, word, moves) for word in as_words(tree))))
        case "sheets":
            return tuple(_sheet(cx, *entry) for entry in entries)
        case "each_move":
            named = ((_move(cx, name, moves), words) for name, words in entries)
            return tuple((m.name, _text(cx, words, *m.locals)) for m, words in named if m)
    about = [Local("player", t.One(symbols.players, True))] * (key.value == "each_player")
    if key.value == "each_card":
        about = [Local("card", t.One(symbols.need_cards(key.span), True))]
    facts = []
    for name, fact in entries:
        with symbols.report.attempt():
            facts.append((name.value, _text(cx, fact, *about)))
    return tuple(facts)


def _move(cx: Context, name: Text, moves: Sequence[typed.Move]) -> typed.Move | None:
    """None if these options leave it out."""
    if name.value not in cx.symbols.moves.named:
        raise unknown(name.span, "unknown-name", "move", name.value, cx.symbols.moves.named)
    cx.symbols.mention_member(name, cx.symbols.moves)
    return next((move for move in moves if move.name == name.value), None)


def _spinner(cx: Context, name: Text, moves: Sequence[typed.Move]) -> str | None:
    move = _move(cx, name, moves)
    if move and (move.kind != "chance" or len(move.parameters) != 1 or move.count > _MOST_LINES):
        message = f"A spinner shows a `chance` that picks one thing out of at most {_MOST_LINES}."
        raise error(name.span, "type", message)
    return move.name if move else None


def _sheet(cx: Context, name: Text, source: Tree) -> typed.Sheet:
    """It has a column for each player if any of its lines speaks of `player`."""
    lines, player, own = [], Local("player", t.One(cx.symbols.players, True)), False
    for heading, entry in source if isinstance(source, Map) else ():
        with cx.symbols.report.attempt():
            item, headings = _headings(cx, heading)
            text = _text(cx, entry, player, item)
            lines += [] if _is_never_shown(cx, text) else [(headings, text)]
            own |= any(re.search(r"\bplayer\b", word.value) for word in as_words(entry))
    return typed.Sheet(name.value, own, tuple(lines))


def _is_never_shown(cx: Context, text: typed.Text) -> bool:
    """As `bonus[player] if long else none` is not, under options that have no bonus."""
    gate = next((x for x in text.say.operands if isinstance(getattr(x, "type", 0), t.Gate)), None)
    parts = cx.symbols.messages[text.message].parts
    whole = isinstance(gate, Scalar) and parts[0] == t.Gate(len(parts) - 1)
    return (
        isinstance(gate, Scalar) and whole and constant_of(cx.symbols.folder.evaluated(gate)) == 0
    )


def _headings(cx: Context, heading: Text) -> tuple[Local, dict[int, str]]:
    """`for box in boxes` makes a line for each, under its name."""
    if not (loop := re.fullmatch(r"for\s+(\w+)\s+in\s+(.+)", heading.value)):
        return Local("a line", t.INT), {0: heading.value}
    over = heading.part(*loop.span(2))
    value = cx.value(parser.formula(over))
    if isinstance(value, Range):
        run = constant_range(cx, over)
        numbers = range(run.low, min(run.high, run.low + _MOST_LINES) + 1)
        item, found = Local(loop[1], run), {each: str(each) for each in numbers}
    elif isinstance(kind := (things := single(cx, value, over.span)).type, t.Many):
        chosen = members_of(known(cx, things, over.span))
        item = Local(loop[1], t.One(kind.domain, True))
        found = {kind.domain.originals[at]: kind.domain.labels[at] for at in chosen}
    else:
        raise error(over.span, "type", "A set or a range is needed here.")
    if len(found) > _MOST_LINES:
        raise error(over.span, "wrong-value", f"This makes more than {_MOST_LINES} lines.")
    return item, found


def _tabled(cx: Context, looks: Looks, source: Map) -> Iterator[Tabled]:
    """The variables that are shown whole, and that a table shows better than a line of text."""
    facts = [*source.section("panel"), *source.section("each_player")]
    unasked = "panel" not in source and "each_player" not in source
    for variable in cx.symbols.variables:
        if variable not in looks.dice and (lines := _lines_of(cx, variable)):
            forms, name = (
                (variable.name, f"{variable.name}[player]"),
                variable.name.replace("_", " "),
            )
            if unasked:
                yield Tabled(name, variable, (name, *(f"{name} {line}" for line in lines)))
            for heading in (
                key.value for key, fact in facts if getattr(fact, "value", "") in forms
            ):
                yield Tabled(heading, variable, (heading,))


def _lines_of(cx: Context, variable: Variable) -> list[str]:
    symbols = cx.symbols
    keys = [key for key in variable.keys if key is not symbols.players]
    if len(variable.keys) - len(keys) > 1 or variable in symbols.secret or variable.length:
        return []
    if not keys and isinstance(goods := t.bundled(variable.type), t.Domain):
        keys = [goods]
    elif len(keys) != 1 or not isinstance(variable.type, t.Int):
        return []
    key = keys[0]
    drawn = (
        symbols.cards,
        symbols.board and symbols.board.cells,
        symbols.units and symbols.units.domain,
    )
    if (
        variable.role != "state"
        or variable.lasts == "move"
        or key in drawn
        or key.size > _MOST_LINES
    ):
        return []
    return list(map(str, range(key.low, key.high + 1)) if isinstance(key, t.Int) else key.members)


def _lines(cx: Context, rules: Sequence[RuleSource]) -> Iterator[typed.Lined]:
    """What each ending asks of `has_line`, so that the line can be drawn."""
    symbols = cx.symbols
    if not (board := symbols.board) or "has_line" in symbols.document.sections.section("define"):
        return
    for index, rule in enumerate(rules):
        for call in _calls(cx, rule.clauses["end"]) if "end" in rule.clauses else ():
            region, along, inputs = None, -1, symbols.library["has_line"].parameters
            with symbols.tentatively():
                given = match_arguments(call, inputs)
                region = typed.Formula((), expect(cx, given["region"], t.Many(board.cells)))
            with symbols.tentatively():
                given = match_arguments(call, inputs)
                length = known(cx, expect(cx, given["length"], t.INT), call.span)
                if "along" in given:
                    along = known(
                        cx, expect(cx, given["along"], t.Many(board.directions)), call.span
                    )
                yield typed.Lined(index, region, length, along)


def _calls(cx: Context, source: Tree) -> Iterator[ast.Call]:
    """In a formula, and in the ruleset's own definitions that it reaches."""
    waiting: list[ast.Node | ast.Block] = [parser.formula(source)]
    met = set()
    for node in (node for root in waiting for node in ast.nodes_in(root)):
        if isinstance(node, ast.Call) and node.function.name == "has_line":
            yield node
        elif isinstance(node, ast.Name) and node.name not in met:
            met.add(node.name)
            if isinstance(found := cx.symbols.declared.get(node.name), Definition):
                waiting += [] if found.library or isinstance(found.source, Map) else [found.body]


def _text(cx: Context, source: Tree, *params: Local) -> typed.Text:
    """A formula; or, if it has braces and is not in quotes of its own, words around formulas."""
    inner = cx.binding({param.name: use(source.span, param) for param in params})
    if isinstance(source, Text) and "{" in source.value and not {'"', "'"} & set(source.value):
        return text_of(inner, parser.template(source), params)
    return text_of(inner, parser.formula(source), params)


def _variables(cx: Context, looks: Looks) -> list[tuple[tuple[str, typed.Text], ...]]:
    """With no panel of its own, a game shows each variable that has few enough entries."""
    players, panels = cx.symbols.players, [list[tuple[str, typed.Text]]() for _ in range(2)]
    deck = cx.symbols.cards
    copied = deck and deck.has_copies
    # Where every copy is told apart, each shows its own values, unless `each_card` chooses others.
    chosen = "each_card" in cx.symbols.document.sections.section("display")
    on_cards = deck and deck.separate and len(set(deck.twins)) == deck.size and not chosen
    for variable in cx.symbols.variables:
        own, at = variable.keys[:1] == (players,), variable.span
        keys, entries = variable.keys[own:], variable.count // (players.size if own else 1)
        plain = variable.role == "state" and variable.lasts != "move" and entries <= _MOST_ENTRIES
        badge = cx.symbols.units and variable.keys == (cx.symbols.units.domain,)
        drawn = badge or (on_cards and variable.keys == (deck,))
        if not plain or drawn or variable in looks.dice or variable.name == "score":
            continue
        params = (Local("player", t.One(players, True)),) * own
        for indices in product(*(range(key.size) for key in keys)):
            pairs = list(zip(keys, indices, strict=True))
            given = (*(use(at, param) for param in params), *(key_at(at, *pair) for pair in pairs))
            words = (str(k.low + i) if isinstance(k, t.Int) else k.labels[i] for k, i in pairs)
            name = " ".join([variable.name.replace("_", " "), *words])
            entry = Place(at, variable, given)
            told = _unless_blank(cx, entry) if copied and deck in keys else entry
            panels[own].append((name, telling(cx, told, at, params)))
    return list(map(tuple, panels))


def _unless_blank(cx: Context, entry: Place) -> Value:
    """There is an entry for every copy of every card, and most have nothing to say."""
    if entry.is_list:
        return entry
    at, value = entry.span, places.read(entry)
    blank = Literal(at, value.type, t.blank(value.type))
    return Phrase(at, gated(cx, cx.test(at, "ne", value, blank), (value,)))
