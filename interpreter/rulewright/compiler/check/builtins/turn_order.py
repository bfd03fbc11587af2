"""Built-ins for the order of turns. Each variable is stored only if the ruleset names it."""

from __future__ import annotations

from typing import Any

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.model import types as t
from rulewright.compiler.typed.nodes import Place, Value, constant_of, members
from rulewright.diagnostics.errors import error

builtin = topic("The order of turns")


def _variable(a: Arguments, name: str, kind: t.Type, **more: Any) -> Place:
    symbols = a.cx.symbols
    if name not in symbols.turn_order:
        symbols.turn_order[name] = symbols.add_variable(name, a.span, kind, **more)
    return Place(a.span, symbols.turn_order[name])


@builtin("turn_order")
def _turn_order(a: Arguments) -> Value:
    """The list of players that the turn goes round; at first, their seats. Rules may set it, or
    `reverse` or `sort` it. See [The order of turns](turns.md#the-order-of-turns)."""
    players = a.cx.symbols.players
    return _variable(a, "turn_order", t.One(players), capacity=players.size)


@builtin("eliminated")
def _eliminated(a: Arguments) -> Value:
    """The players who are out of the game, and get no more turns: `eliminated += victim`."""
    return _variable(a, "eliminated", t.Many(a.cx.symbols.players))


@builtin("sitting_out")
def _sitting_out(a: Arguments) -> Value:
    """The players who get no turn for now. `sitting_out = nobody` brings them back."""
    return _variable(a, "sitting_out", t.Many(a.cx.symbols.players))


@builtin("active")
def _active(a: Arguments) -> Value:
    """The players who are neither `eliminated` nor `sitting_out`."""
    left = members(a.span, a.cx.symbols.players)
    out = (places.read(_variable(a, name, left.type)) for name in ("eliminated", "sitting_out"))
    return a.op(left.type, "minus", left, a.op(left.type, "union", *out))


@builtin("next_in_turn(player=mover, turns=1)")
def _next_in_turn(a: Arguments) -> Value:
    """Who plays so many turns after a player, by the `turn_order` and among those who are active.
    `turn_to(next_in_turn(turns=2))` makes the next player miss a turn."""
    kind, turns = t.One(a.cx.symbols.players, True), a.number("turns", 1)
    if (constant_of(turns) or 0) < 0:
        raise error(a.at("turns"), "wrong-value", "`turns` counts forwards, so it is not negative.")
    return a.op(kind, "next in turn", a.player("player"), turns)


@builtin("turn_over")
def _turn_over(a: Arguments) -> Value:
    """Whether a turn has just finished. It holds from the `turn_end` rules until the next move, so
    `end: turn_over and ...` lets a turn finish."""
    return places.read(_variable(a, "turn_over", t.TRUTH, lasts="move", role="record"))


@builtin("round_over")
def _round_over(a: Arguments) -> Value:
    """Whether the last active player in the `turn_order` has just finished a turn. It holds from
    the `turn_end` rules until the next move, so `end: round_over and ...` lets a round finish."""
    return places.read(_variable(a, "round_over", t.TRUTH, lasts="move", role="record"))


@builtin("clockwise(among=players, from=mover)")
def _clockwise(a: Arguments) -> Value:
    """Some players as a list, round the table by their seats, beginning at `from`."""
    return a.op(t.Series(a.cx.symbols.players), "clockwise", a.players("among"), a.player("from"))
