"""Built-ins that ask about other positions: those to come and those gone by."""

from __future__ import annotations

from dataclasses import replace

from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.check.language.context import Needs
from rulewright.compiler.check.language.conversions import loaded, mismatch, natural, single
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import History
from rulewright.compiler.typed.nodes import Action, Scalar, Value, truth
from rulewright.core.operations import members_of
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error

builtin = topic("Looking ahead and back")


def _answer(a: Arguments) -> Scalar:
    value = replace(a.cx, may_act=False, trial=None).value(a.given["question"], a.expected)
    return single(a.cx, value, a.at("question"))


@builtin("can(player, move=none)")
def _can(a: Arguments) -> Value:
    """Whether a player has a legal move or, given a move or a list of them, could make one if it
    were their go and it were asked for. `prefer` rules are left out of account."""
    symbols = a.cx.symbols
    player = a.player("player")
    if "move" not in a.given:
        return a.op(t.TRUTH, "can", player, None)
    named = members_of(a.constant("move", t.Many(symbols.moves)))
    moves = [move for move in named if symbols.heads[move].in_force]
    return a.op(t.TRUTH, "can", player, moves) if moves else truth(a.span, False)


@builtin("afterwards(question)")
def _afterwards(a: Arguments) -> Value:
    """In a `require`, a `prefer` or a strategy's line: the answer once the move and its
    consequences have been made, before the turn passes."""
    if a.cx.trial is None:
        message = (
            "`afterwards` must stand directly in a `require`, a `prefer` or a strategy's line for "
            "a move."
        )
        raise error(a.span, "misplaced", message)
    answer = _answer(a)
    return a.op(answer.type, "supposing", a.cx.trial, answer)


@builtin("supposing(step, question)")
def _supposing(a: Arguments) -> Value:
    """The answer after a step that is then taken back: `supposing(remove(cell), in_danger)`."""
    step = replace(a.cx, may_act=True, needs=Needs()).value(a.given["step"])
    if not isinstance(step, Action):
        raise mismatch(step, "a step", a.at("step"))
    answer = _answer(a)
    return a.op(answer.type, "supposing", step, answer)


@builtin("before(question)")
def _before(a: Arguments) -> Value:
    """In an `invariant`: the answer in the position before the last move."""
    a.cx.look_back(a.span)
    answer = _answer(a)
    return a.op(answer.type, "before", answer)


@builtin("seen(things)")
def _seen(a: Arguments) -> Value:
    """In a [strategy](strategies.md#secrets): the part of a pile, region or other set that its
    player can see, such as the cards of a rival's hand that they have been shown."""
    things = natural(a.cx, loaded(a.value("things", a.expected)), a.at("things"))
    if things is None or not isinstance(things.type, t.Many):
        raise mismatch(things or a.value("things"), "a pile, region or other set", a.at("things"))
    return a.op(things.type, "seen", things)


def _history(a: Arguments) -> History:
    value = a.value("history")
    if not isinstance(value, History):
        raise mismatch(value, "a name declared under `history`", a.at("history"))
    return value


@builtin("repeats(history)")
def _repeats(a: Arguments) -> Value:
    """How many earlier positions in a history are the same as this one."""
    return a.op(t.Int(0, limits.MOST_PLIES + 1), "repeats", _history(a))


@builtin("forget(history)")
def _forget(a: Arguments) -> Value:
    """Empties a history once the move is complete, when no earlier position can come again."""
    a.cx.act(a.span)
    a.cx.symbols.forgetful.add(history := _history(a))
    return a.action("store", history.forgotten, 1)
