"""`examples`: their positions and expectations. Their moves are text until they are played."""

from __future__ import annotations

import re
from collections.abc import Mapping
from types import MappingProxyType

from rulewright.compiler.check.language.clauses import constant, function, sides_of, steps
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.sections import diagrams, flow
from rulewright.compiler.check.sections.setting import offer
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.model.declarations import (
    Looks,
    Option,
    OptionValue,
    Script,
    Word,
    choice_of,
)
from rulewright.compiler.source.document import Document
from rulewright.compiler.source.tree import Map, Tree, as_text, as_words
from rulewright.compiler.syntax import parser
from rulewright.compiler.typed import ruleset as typed
from rulewright.compiler.typed.nodes import Block, Error, Step, effect
from rulewright.diagnostics.errors import error, usage
from rulewright.diagnostics.report import listing, nearest, unknown


def setting_of(
    document: Document, name: str | None, options: Mapping[str, object], players: int | None
) -> tuple[dict[str, object], int | None]:
    """The options and number of players of an example, under those that were asked for."""
    section = document.sections.section("examples")
    if name is None:
        return dict(options), players
    if name not in section:
        guess, names = nearest(name, section.entries), [f"`{each}`" for each in section.entries]
        advice = f"Its examples are {listing(names)}." if names else "It has none."
        advice = f"Did you mean `{guess}`?" if guess else advice
        raise usage(
            document.file, "no-such-example", f"This game has no example `{name}`. {advice}"
        )
    script = script_of(section.section(name))
    return {**script.options, **options}, script.players if players is None else players


def script_of(entry: Map) -> Script:
    def word(tree: Tree) -> Word:
        return Word(as_text(tree).value, tree.span)

    def words(key: str) -> tuple[Word, ...]:
        return tuple(map(word, entry.words(key)))

    return Script(
        MappingProxyType({key.value: word(value).value for key, value in entry.section("options")}),
        entry.text("players").number() if "players" in entry else None,
        words("play"),
        words("legal"),
        entry.key("legal").span if "legal" in entry else None,
        words("allow"),
        tuple((word(move), word(rule)) for move, rule in entry.section("refuse")),
        words("ending"),
        words("winner"),
        tuple((word(move), word(chance)) for move, chance in entry.section("odds")),
        tuple((word(name), as_text(paid).number()) for name, paid in entry.section("payoff")),
        tuple((word(name), tuple(map(word, as_words(x)))) for name, x in entry.section("shown")),
    )


def read(
    cx: Context,
    looks: Looks,
    settings: Mapping[Option, OptionValue],
    counts: tuple[range, int],
    wanted: str | None,
) -> dict[str, typed.Example]:
    """Those written for this setting, and the one that is `wanted`. `counts` are the numbers of
    players that the game takes, and the usual one."""
    examples = {}
    for name, entry in cx.symbols.document.sections.section("examples"):
        assert isinstance(entry, Map)
        with cx.symbols.report.attempt():
            suits = _suits(cx.symbols, entry, settings, *counts) or name.value == wanted
            _check_names(cx.symbols, entry, suits)
            if suits:
                examples[name.value] = typed.Example(
                    _staging(cx, looks, entry), _expectations(cx, entry)
                )
    return examples


def _suits(
    symbols: Symbols, entry: Map, settings: Mapping[Option, OptionValue], counts: range, usual: int
) -> bool:
    options = {option.name: option for option in settings}
    values = {option: option.default for option in settings}
    for key, tree in entry.section("options"):
        if key.value not in symbols.document.sections.section("options"):
            raise unknown(key.span, "unknown-name", "option", key.value, options)
        symbols.mention(key.span, symbols.named(key.value))
        if option := options.get(key.value):
            value = choice_of(option.choices, as_text(tree).value)
            if value is None:
                raise error(tree.span, "wrong-value", f"This should be {offer(option.choices)}.")
            values[option] = value
    count = entry.text("players").number() if "players" in entry else usual
    if count not in counts:
        raise error(entry["players"].span, "wrong-value", "The game is not for this many players.")
    return values == settings and count == symbols.players.size


def _check_names(symbols: Symbols, entry: Map, suits: bool) -> None:
    names = [rule.name.value for rule in symbols.document.rules]
    # A row with no copies is no rule, and under the example's own options it may have some.
    all_known = not symbols.document.partial and (suits or not symbols.document.tables())
    for word in [*(as_text(rule) for _, rule in entry.section("refuse")), *entry.words("ending")]:
        with symbols.report.attempt():
            if word.value not in names and all_known:
                raise unknown(word.span, "unknown-rule", "rule", word.value, names)
            symbols.mention_rule(word)
    for _, chance in entry.section("odds"):
        if not re.fullmatch(r"[0-9]{1,18}( ?/ ?[1-9][0-9]{0,17})?", as_text(chance).value):
            raise error(chance.span, "wrong-value", "A chance is a fraction, such as `1/6`.")
    for _, paid in entry.section("payoff"):
        as_text(paid).number()
    players = (*entry.section("payoff"), *entry.section("shown"))
    named = [(word, ["nobody", "players"]) for word in entry.words("winner")]
    for word, also in [*named, *((word, []) for word, _ in players)]:
        if word.value not in (known := [*symbols.seats, *also]):
            raise unknown(word.span, "unknown-name", "player", word.value, known)
        if word.value in symbols.seats:
            symbols.mention_member(word, symbols.players)


def _staging(cx: Context, looks: Looks, entry: Map) -> Block | None:
    symbols, body = cx.symbols, list[Step]()
    if not any(key in entry for key in ("position", "set", "to_move", "times", "stage")):
        return None
    if "to_move" in entry:
        player, at = constant(cx, entry["to_move"], t.One(symbols.players)), entry["to_move"].span
        if player < 0:
            raise error(at, "wrong-value", "Somebody must be to move.")
        body.append(effect(at, "hand to", player))
    if "position" in entry:
        body += diagrams.read(cx, looks, entry.text("position"), "to_move" in entry)
    for name, count in entry.section("times"):
        if name.value not in symbols.moves.named:
            raise unknown(name.span, "unknown-move", "move", name.value, symbols.moves.named)
        symbols.mention_member(name, symbols.moves)
        var = symbols.heads[symbols.moves.members.index(name.value)].counter()
        times = min(max(as_text(count).number(), 0), var.high // 2)
        body.append(effect(name.span, "store", var, times))
    if "set" in entry:
        body += steps(cx, entry["set"])
    if "stage" in entry:
        body.append(flow.start_at(cx, entry.text("stage")))
    return (*body, effect(entry.span, "staged", "times" not in entry))


def _expectations(cx: Context, entry: Map) -> tuple[typed.Expectation, ...]:
    source, found = entry.get("expect"), []
    for tree in parser.formulas(source) if source else ():
        with cx.symbols.report.attempt():
            holds = function(cx, tree, t.TRUTH, {})
            sides = () if isinstance(holds.value, Error) else sides_of(cx, tree)
            found.append(typed.Expectation(tree.span, holds, sides))
    return tuple(found)
