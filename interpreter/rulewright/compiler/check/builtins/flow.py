"""Built-ins that name players, steer the turn and tell what happened."""

from rulewright.compiler.check import types as t
from rulewright.compiler.check.builtins.table import Arguments, topic
from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import convert, converted, mismatch
from rulewright.compiler.check.language.wording import parts_of
from rulewright.compiler.check.turn import KEEP, ONCE, PASS, REQUESTS
from rulewright.compiler.check.values import Action, Place, Scalar, Value, Variable, members, truth
from rulewright.compiler.check.world import Message, MoveHead, World
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.operations import members_of
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error

builtin = topic("Players and turns")


def _player(a: Arguments, code: n.Expr) -> Scalar:
    return Scalar(t.One(a.cx.world.players, True), code)


@builtin("players")
def _players(a: Arguments) -> Value:
    """Every player."""
    return members(a.cx.world.players)


@builtin("nobody")
def _nobody(a: Arguments) -> Value:
    """No player at all."""
    return members(a.cx.world.players, 0)


@builtin("mover")
def _mover(a: Arguments) -> Value:
    """The player whose move is being judged or has just been made."""
    return _player(a, a.cx.world.turn.moving)


@builtin("to_move")
def _to_move(a: Arguments) -> Value:
    """The player who acts next. In an `end` or `invariant`, the turn has already passed."""
    return _player(a, b.load(a.cx.world.turn.status.actor))


@builtin("seat_after(player, seats=1)")
def _seat_after(a: Arguments) -> Value:
    """The player so many seats further round the table; negative goes the other way."""
    players = a.cx.world.players
    size, player = n.Const(players.size), a.real("player", players)
    seats = b.op("mod", a.typed("seats", t.INT).code, size) if "seats" in a.given else b.ONE
    table = [seat % players.size for seat in range(2 * players.size)]
    if isinstance(seats, n.Const):
        return _player(a, b.lookup(table[seats.value :][: players.size], player))
    return _player(a, b.lookup(table, b.op("add", player, seats)))


def _decide(a: Arguments, code: n.Expr, *more: n.Stmt) -> Action:
    a.cx.act(a.span)
    return Action((*more, b.store(a.cx.world.turn.next, code)))


@builtin("again()")
def _again(a: Arguments) -> Value:
    """Keeps the turn: its player moves once more, after any follow-ups."""
    return _decide(a, n.Const(KEEP))


@builtin("turn_to(player)")
def _turn_to(a: Arguments) -> Value:
    """Ends the turn after any follow-ups, and gives the next to this player."""
    return _decide(a, a.real("player", a.cx.world.players))


@builtin("end_turn()")
def _end_turn(a: Arguments) -> Value:
    """Passes the turn to the next seat, dropping the follow-ups asked for so far."""
    return _decide(a, n.Const(PASS), n.Eval(b.call(a.cx.world.turn.drop_follow_ups)))


def _phases(a: Arguments) -> tuple[Variable, t.Domain]:
    phase = a.cx.world.phase
    if phase is None or not isinstance(phase.type, t.One):
        raise error(
            a.span, "missing-section", "This needs a list of `phases`, and the game has none."
        )
    return phase, phase.type.domain


@builtin("phase")
def _phase(a: Arguments) -> Value:
    """The present phase."""
    phase, domain = _phases(a)
    return Scalar(t.One(domain, True), b.load(phase.var))


@builtin("begin(phase)")
def _begin(a: Arguments) -> Value:
    """Changes the phase, and keeps the turn as `again()` does."""
    phase, domain = _phases(a)
    return _decide(a, n.Const(KEEP), b.store(phase.var, a.real("phase", domain)))


@builtin("ask(move, of=mover, times=1)")
def _ask(a: Arguments) -> Value:
    """Queues a follow-up, to be made before the turn passes: a move or chance move, or a choice
    from a list of them. It is asked of one player, or of each of a set in seat order."""
    a.cx.act(a.span)
    world, turn, steps = a.cx.world, a.cx.world.turn, list[n.Stmt]()
    request = a.constant("move", t.Many(world.moves))
    if request and all(world.heads[index].dropped for index in members_of(request)):
        message = "A variant has dropped this move, so it must drop or replace this rule too."
        raise error(a.at("move"), "unknown-move", message)
    if request not in turn.requests:
        if len(turn.requests) == REQUESTS:
            raise limits.exceeded(a.span, "follow-ups", "different follow-ups", REQUESTS)
        turn.requests.append(request)
    times: n.Expr = b.ONE
    if "times" in a.given:
        most = t.Int(0, limits.MOST_PLIES)
        times = b.keep(
            places.bounded(a.typed("times", t.INT), most, "out-of-range", "`times`", a.at("times")),
            steps,
        )

    def enqueue(player: n.Expr) -> n.Block:
        entry = b.op(
            "add", b.op("mul", times, n.Const(ONCE)), n.Const(turn.requests.index(request))
        )
        entry = b.op("add", entry, b.op("mul", player, n.Const(REQUESTS)))
        return b.when(b.op("lt", b.ZERO, times), (n.Eval(b.call(turn.enqueue, entry)),))

    if "of" not in a.given:
        return Action((*steps, *enqueue(turn.moving)))
    who = a.value("of", t.Many(world.players))
    if convert(a.cx, who, t.One(world.players), a.at("of")):
        return Action((*steps, *enqueue(a.real("of", world.players))))
    each, several = n.Local("player"), converted(a.cx, who, t.Many(world.players), a.at("of"))
    return Action((*steps, n.Each(each, several.code, enqueue(each))))


def _head(a: Arguments) -> MoveHead:
    index = a.constant("move", t.One(a.cx.world.moves))
    if index < 0:
        raise mismatch(a.value("move"), "a move", a.at("move"))
    return a.cx.world.heads[index]


def counter(world: World, head: MoveHead) -> n.Var:
    if head.times is None:
        head.times = n.Var("times", low=0, high=limits.MOST_PLIES * limits.PLAYERS * 64)
        world.extra_vars.append(head.times)
    return head.times


@builtin("times(move)")
def _times(a: Arguments) -> Value:
    """How often a move has been made in this game, by anyone."""
    var = counter(a.cx.world, _head(a))
    return Scalar(t.Int(0, var.high), b.load(var))


@builtin("played(move)")
def _played(a: Arguments) -> Value:
    """Whether a move has been made in this turn."""
    head = _head(a)
    if head.played is None:
        head.played = a.cx.world.add_variable("played", a.span, t.TRUTH)
        head.played.lasts, head.played.role = "turn", "record"
    return truth(places.read(Place(head.played, b.ZERO)).code)


@builtin("say(text, to=players)")
def _say(a: Arguments) -> Value:
    """Tells players what happened, in place of the line that would be written for the rule.
    Whatever stands between braces is revealed to them."""
    a.cx.act(a.span)
    world = a.cx.world
    world.speaks = True
    audience = a.typed("to", t.Many(world.players)) if "to" in a.given else members(world.players)
    return Action((saying(a.cx, a.value("text"), a.at("text"), audience.code),))


def saying(cx: Context, text: Value, span: Span, audience: n.Expr) -> n.Say:
    parts = parts_of(cx, text, span)
    cx.world.messages.append(Message(tuple(p if isinstance(p, str) else p.type for p in parts)))
    values = tuple(part.code for part in parts if isinstance(part, Scalar))
    return n.Say(len(cx.world.messages) - 1, audience, values)
