"""Built-ins that ask about other positions: those to come and those gone by."""

from dataclasses import replace

from rulewright.compiler.check import types as t
from rulewright.compiler.check.builtins.table import Arguments, topic
from rulewright.compiler.check.language.context import Needs
from rulewright.compiler.check.language.conversions import mismatch, single
from rulewright.compiler.check.values import Action, History, Scalar, Value, truth
from rulewright.core import build as b
from rulewright.core import nodes as n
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
    world, steps = a.cx.world, list[n.Stmt]()
    player = a.real("player", world.players)
    if "move" not in a.given:
        return truth(b.call(world.turn.can_move, player))
    heads = [world.heads[i] for i in members_of(a.constant("move", t.Many(world.moves)))]
    player = b.keep(player, steps) if len(heads) > 1 else player
    tests = [b.call(head.can, player) for head in heads if head.in_force]
    return truth(b.do(tuple(steps), b.any_of(tests)))


@builtin("afterwards(question)")
def _afterwards(a: Arguments) -> Value:
    """In a `require` or `prefer`: the answer once the move and its consequences have been made,
    before the turn passes."""
    if a.cx.trial is None:
        message = "`afterwards` must stand directly in a `require` or `prefer`."
        raise error(a.span, "misplaced", message)
    answer = _answer(a)
    return Scalar(answer.type, n.Speculate(a.cx.trial, answer.code, answer.code.width))


@builtin("supposing(step, question)")
def _supposing(a: Arguments) -> Value:
    """The answer after a step that is then taken back: `supposing(remove(cell), in_danger)`."""
    step = replace(a.cx, may_act=True, needs=Needs()).value(a.given["step"])
    if not isinstance(step, Action):
        raise mismatch(step, "a step", a.at("step"))
    answer = _answer(a)
    return Scalar(answer.type, n.Speculate(step.body, answer.code, answer.code.width))


@builtin("before(question)")
def _before(a: Arguments) -> Value:
    """In an `invariant`: the answer in the position before the last move."""
    a.cx.look_back(a.span)
    answer = _answer(a)
    turn, mover = a.cx.world.turn, n.Local("mover")
    earlier = n.Before(b.do((b.store(turn.mover, mover),), answer.code), answer.code.width)
    return Scalar(answer.type, b.do((n.Set(mover, turn.moving),), earlier))


def _history(a: Arguments) -> History:
    value = a.value("history")
    if not isinstance(value, History):
        raise mismatch(value, "a name declared under `history`", a.at("history"))
    return value


@builtin("repeats(history)")
def _repeats(a: Arguments) -> Value:
    """How many earlier positions in a history are the same as this one."""
    history = _history(a)
    key = n.Local("key")
    earlier = b.op(
        "sub", n.HistoryCount(history.index, key), b.op("eq", key, b.load(history.latest))
    )
    return Scalar(
        t.Int(0, limits.MOST_PLIES + 1), b.do((n.Set(key, b.call(history.key)),), earlier)
    )


@builtin("forget(history)")
def _forget(a: Arguments) -> Value:
    """Empties a history once the move is complete, when no earlier position can come again."""
    a.cx.act(a.span)
    history = _history(a)
    if history.forgotten is None:
        history.forgotten = n.Var("forgotten", low=0, high=1, scratch=True)
        a.cx.world.extra_vars.append(history.forgotten)
    return Action((b.store(history.forgotten, b.TRUE),))
