"""Built-ins that name players, steer the turn and tell what happened."""

from __future__ import annotations

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.check.language.conversions import convert, converted, mismatch, type_of
from rulewright.compiler.check.language.elements import each_of
from rulewright.compiler.check.language.wording import saying
from rulewright.compiler.check.symbols import MoveHead
from rulewright.compiler.model import types as t
from rulewright.compiler.model.follow_ups import REQUESTS
from rulewright.compiler.model.turn import KEEP, PASS
from rulewright.compiler.typed.nodes import (
    Action,
    Effect,
    Items,
    Literal,
    Place,
    Scalar,
    Step,
    Value,
    effect,
    members,
    number,
)
from rulewright.core.operations import members_of
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error

builtin = topic("Players and turns")


def _player(a: Arguments, name: str, *operands: object) -> Scalar:
    return a.op(t.One(a.cx.symbols.players, True), name, *operands)


@builtin("players")
def _players(a: Arguments) -> Value:
    """Every player."""
    return members(a.span, a.cx.symbols.players)


@builtin("nobody")
def _nobody(a: Arguments) -> Value:
    """No player at all."""
    return members(a.span, a.cx.symbols.players, 0)


@builtin("mover")
def _mover(a: Arguments) -> Value:
    """The player who is making a move, or has just made one."""
    return a.cx.mover(a.span)


@builtin("to_move")
def _to_move(a: Arguments) -> Value:
    """The player who acts next. In an `end` or `invariant`, the turn has already passed."""
    return _player(a, "to move")


@builtin("seat_after(player, seats=1)")
def _seat_after(a: Arguments) -> Value:
    """The player so many seats further round the table; negative goes the other way. It ignores the
    `turn_order` and who is out; to heed those, use `next_in_turn`."""
    size = a.cx.symbols.players.size
    player = a.player("player")
    seats = a.op(t.INT, "mod", a.number("seats", 1), number(a.span, size))
    table = [seat % size for seat in range(2 * size)]
    if isinstance(seats, Literal):
        return _player(a, "lookup", table[seats.value :][:size], player)
    return _player(a, "lookup", table, a.op(t.INT, "add", player, seats))


def _decide(a: Arguments, player: Scalar | int, *more: Effect) -> Action:
    a.cx.act(a.span)
    chosen = number(a.span, player) if isinstance(player, int) else player
    return Action(a.span, (*more, effect(a.span, "next turn", chosen)))


@builtin("again()")
def _again(a: Arguments) -> Value:
    """Keeps the turn: its player moves once more, after any follow-ups."""
    return _decide(a, KEEP)


@builtin("turn_to(player)")
def _turn_to(a: Arguments) -> Value:
    """Ends the turn after any follow-ups, and gives the next to this player."""
    return _decide(a, a.player("player"))


@builtin("end_turn()")
def _end_turn(a: Arguments) -> Value:
    """Passes the turn to the next seat, dropping the follow-ups asked for so far."""
    return _decide(a, PASS, effect(a.span, "drop follow-ups"))


@builtin("phase")
def _phase(a: Arguments) -> Value:
    """The present phase."""
    phase, domain = a.cx.symbols.need_phases(a.span)
    return a.op(t.One(domain, True), "read", phase)


@builtin("begin(phase)")
def _begin(a: Arguments) -> Value:
    """Changes the phase, and keeps the turn as `again()` does."""
    phase, domain = a.cx.symbols.need_phases(a.span)
    return _decide(a, KEEP, effect(a.span, "write", phase, a.real("phase", domain)))


@builtin("ask(move, of=mover, times=1)")
def _ask(a: Arguments) -> Value:
    """Calls for a [follow-up](turns.md#follow-ups), which must be made before the turn passes. Name
    a move, a chance move, or a list of moves to choose from. It is asked of one player, of each of
    a set in seat order, or of `clockwise(...)` or the `turn_order` in that order."""
    a.cx.act(a.span)
    symbols, players = a.cx.symbols, a.cx.symbols.players
    request = a.constant("move", t.Many(symbols.moves))
    if request and all(symbols.heads[index].dropped for index in members_of(request)):
        message = "A variant has dropped this move, so it must drop or replace this rule too."
        raise error(a.at("move"), "unknown-move", message)
    if request not in symbols.requests:
        if len(symbols.requests) == REQUESTS:
            raise limits.exceeded(a.span, "follow-ups", "different follow-ups", REQUESTS)
        symbols.requests.append(request)
    times, most = a.number("times", 1), t.Int(0, limits.MOST_PLIES)
    if "times" in a.given:
        times = places.bounded(a.cx, times, most, "out-of-range", "`times`", a.at("times"))
    who = a.value("of", t.Many(players)) if "of" in a.given else None
    if who is None or convert(a.cx, who, t.One(players), a.at("of")):
        return a.action("ask", request, a.player("of"), times)
    at, steps = a.at("of"), list[Step]()
    among = converted(a.cx, who, t.Many(players), at)
    if not _keeps_order(a, who):
        return a.action("ask", request, among, times)
    times = a.cx.keep(times, steps)
    each = each_of(a.cx, who, at, lambda player: (effect(a.span, "ask", request, player, times),))
    return Action(a.span, (*steps, *(each or ())))


def _keeps_order(a: Arguments, who: Value) -> bool:
    """Release 1.0 took an author's own list as a set."""
    symbols = a.cx.symbols
    if isinstance(who, Place) and who.variable is symbols.turn_order.get("turn_order"):
        return True
    items = who.items if isinstance(who, Items) else ()
    seats = [each.value for each in items if isinstance(each, Literal)]
    in_order = len(items) < 2 or (len(seats) == len(items) and seats == sorted(seats))
    if not in_order or (isinstance(who, Place) and who.is_list):
        message = (
            "They are asked in the order of their seats, and not of this list. To keep its order, "
            "go through it with `for`, and ask each."
        )
        symbols.notes.doubt(a.at("of"), "no-order", message)
    return isinstance(type_of(who), t.Series)


def _head(a: Arguments) -> MoveHead:
    index = a.constant("move", t.One(a.cx.symbols.moves))
    if index < 0:
        raise mismatch(a.value("move"), "a move", a.at("move"))
    return a.cx.symbols.heads[index]


@builtin("times(move)")
def _times(a: Arguments) -> Value:
    """How often a move has been made in this game, by anyone."""
    var = _head(a).counter()
    return a.op(t.Int(0, var.high), "load", var)


@builtin("played(move)")
def _played(a: Arguments) -> Value:
    """Whether a move has been made in this turn."""
    head = _head(a)
    if head.played is None:
        head.played = a.cx.symbols.add_variable(
            "played", a.span, t.TRUTH, lasts="turn", role="record"
        )
    return places.read(Place(a.span, head.played))


@builtin("say(text, to=players)")
def _say(a: Arguments) -> Value:
    """Tells players what happened, in place of the line that would be written for the rule.
    Whatever stands between braces is revealed to them."""
    a.cx.act(a.span)
    audience = a.players("to")
    return Action(a.span, (saying(a.cx, a.value("text"), a.at("text"), audience)[1],))
