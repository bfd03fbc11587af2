"""A game's program, with a function added that gives the `hashes` of what a player has observed."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from rulewright.agents.sampling import hashes as p
from rulewright.compiler.model import Model, ids
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.model.rules import MoveRule
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Mode, Program
from rulewright.core.walk import CHILD_FIELDS, walk_deep
from rulewright.game import Game
from rulewright.game.internal import compiled
from rulewright.runtime.kernels.steps import Step

HASH = Step.LEADER
"""(player, EXACT or ROUGH). It takes the place of a step that no search needs."""
EXACT, ROUGH = range(2)


def observing_program(game: Game) -> Program:
    """Its positions are the game's own, followed by the hashes of what each player has heard."""
    program = compiled(game).program
    heard = (
        n.Var("heard", size=program.players, low=0, high=p.PRIME),
        n.Var("roughly heard", p.MARKS, program.players),
    )
    viewer, rough = n.Local("viewer"), n.Local("rough")
    tallies = _Exact(heard[EXACT]), _Rough(heard[ROUGH])
    exactly, roughly = (
        (*tally.begin(), *_view(game, tally, viewer), n.Return(tally.result(viewer)))
        for tally in tallies
    )
    return replace(
        program,
        vars=(*program.vars, *heard),
        apply=_listening(game, tallies),
        leader=n.Func("hash", (viewer, rough), 0, (n.If(rough, roughly, exactly),)),
    )


def _modulo(value: n.Expr, divisor: int = p.PRIME) -> n.Expr:
    return b.op("mod", value, n.Const(divisor))


def _original(kind: t.Type, value: n.Expr) -> n.Expr:
    if isinstance(kind, t.One) and kind.domain.has_copies:
        return b.lookup((-1, *p.alike(kind.domain)), value, -1)
    return value


def _weights(kind: t.Type, members: n.Expr) -> n.Expr:
    order = p.alike(kind.domain) if isinstance(kind, t.Many) else range(members.width)
    total, member = n.Local("sum"), n.Local("member")
    add = n.Set(total, b.op("add", total, b.lookup([p.weight(at) for at in order], member)))
    return b.do((n.Set(total, b.ZERO), n.Each(member, members, (add,))), _modulo(total))


class _Exact:
    """Gives the steps that add features to a hash, as `hashes.hashes` does."""

    def __init__(self, heard: n.Var) -> None:
        self._heard, self._total = heard, n.Local("hash", heard.width)

    def begin(self) -> n.Block:
        return (n.Set(self._total, b.ZERO),)

    def feature(self) -> n.Block:
        return (n.Set(self._total, _modulo(b.op("mul", self._total, n.Const(p.RADIX)))),)

    def term(self, index: n.Expr, value: n.Expr, most: int = 1) -> n.Block:
        weight = b.lookup([p.weight(at) for at in range(most)], index)
        return self._add(b.op("mul", _modulo(value), weight))

    def members(self, kind: t.Type, members: n.Expr) -> n.Block:
        return self._add(_weights(kind, members))

    def _add(self, value: n.Expr) -> n.Block:
        return (n.Set(self._total, _modulo(b.op("add", self._total, value))),)

    def with_heard(self, player: n.Expr) -> n.Expr:
        return _modulo(b.op("add", self._total, b.load(self._heard, player)))

    def result(self, player: n.Expr) -> n.Expr:
        return self.with_heard(player)

    def told(self, player: n.Expr) -> n.Stmt:
        return b.store(self._heard, self.with_heard(player), player)

    def value(self, kind: t.Type, value: n.Expr) -> n.Block:
        if value.width:
            return self.members(kind, value)
        return self.term(b.ZERO, _original(kind, value))

    def whole(self, value: n.Expr, kind: t.Type = t.INT) -> n.Block:
        return (*self.feature(), *self.value(kind, value))


class _Rough(_Exact):
    def __init__(self, heard: n.Var) -> None:
        super().__init__(heard)
        self._place = n.Local("place")

    def begin(self) -> n.Block:
        return n.Set(self._total, n.Const(0, p.MARKS)), n.Set(self._place, b.ZERO)

    def feature(self) -> n.Block:
        return (n.Set(self._place, b.op("add", self._place, n.Const(p.STRIDE))),)

    def term(self, index: n.Expr, value: n.Expr, most: int = 1) -> n.Block:
        mark = _modulo(b.op("mix", b.op("add", self._place, index), _modulo(value)), p.MARKS)
        return (n.Set(self._total, b.op("xor", self._total, b.bit(mark, p.MARKS))),)

    def members(self, kind: t.Type, members: n.Expr) -> n.Block:
        member = n.Local("member")
        first = b.lookup(p.alike(kind.domain), member) if isinstance(kind, t.Many) else member
        return (n.Each(member, members, self.term(first, b.ONE)),)

    def with_heard(self, player: n.Expr) -> n.Expr:
        return b.op("xor", self._total, b.load(self._heard, player))

    def result(self, player: n.Expr) -> n.Expr:
        bits, mark = n.Local("bits"), n.Local("mark")
        add = n.Set(bits, b.op("add", bits, b.lookup([1 << at for at in range(p.MARKS)], mark)))
        return b.do((n.Set(bits, b.ZERO), n.Each(mark, self.with_heard(player), (add,))), bits)


def _view(game: Game, tally: _Exact, viewer: n.Expr) -> Iterator[n.Stmt]:
    """The features of `hashes.of_view`, in its order."""
    model, sight = compiled(game).model, compiled(game).lens.sight
    turn, status = model.turn, model.turn.status
    mode, actor, waiting = (b.load(var) for var in (status.mode, status.actor, status.waiting))
    asked: n.Expr = b.NONE
    if turn.follow_ups.requests:
        acts = b.cond(b.some(waiting), b.op("has", waiting, viewer), b.op("eq", actor, viewer))
        tests = turn.follow_ups.pending(), b.op("ne", mode, n.Const(int(Mode.CHANCE))), acts
        asked = b.cond(b.all_of(tests), turn.follow_ups.first_request(), asked)
    for value in (
        *(mode, actor, b.load(turn.holder), asked, b.load(turn.commits, viewer)),
        *(b.load(status.ending), *_slots(status.payoffs), waiting, b.load(status.winners)),
    ):
        yield from tally.whole(value)
    yield from _pieces(game, tally, viewer)
    for variable in sight.variables:
        index = n.Local("entry")
        entry = tuple(_entry(model, variable, index, tally, viewer))
        yield n.Count(index, b.ZERO, n.Const(variable.count - 1), entry)
    for counter in sight.counters:
        yield from tally.whole(b.load(counter))


def _slots(var: n.Var) -> list[n.Expr]:
    return [b.load(var, n.Const(index)) for index in range(var.size)]


def _pieces(game: Game, tally: _Exact, viewer: n.Expr) -> Iterator[n.Stmt]:
    if (placed := compiled(game).model.placed) is None:
        return
    unknown, unseen = n.Local("unknown", placed.width), n.Local("unseen", placed.width)
    yield from (n.Set(secret, n.Const(0, placed.width)) for secret in (unknown, unseen))
    for kind, (seen_by, others_see) in compiled(game).model.secret_kinds.items():
        cell = n.Local("cell")
        owner: n.Expr = b.NONE
        for player, region in enumerate(_slots(placed.by_owner)):
            owner = b.cond(b.op("has", region, cell), n.Const(player), owner)
        secrets = (unknown, unseen) if others_see == "nothing" else (unknown,)
        hide = tuple(n.Set(s, b.op("or", s, b.bit(cell, placed.width))) for s in secrets)
        sees = b.op("has", b.call(seen_by, owner, cell), viewer)
        yield n.Each(cell, placed.of_kind(n.Const(kind)), (n.If(sees, (), hide),))
    for region in _slots(placed.by_owner):
        yield from tally.whole(b.op("minus", region, unseen))
    for kind in range(placed.kinds.size):
        yield from tally.whole(b.op("minus", placed.of_kind(n.Const(kind)), unknown))


def _entry(
    model: Model, variable: Variable, index: n.Expr, tally: _Exact, viewer: n.Expr
) -> Iterator[n.Stmt]:
    kind, room, sees = variable.type, variable.capacity, n.Local("sees")
    value, glimpse = b.load(variable.var, index), n.Block()
    size, whole = b.op("count", value) if value.width else b.ZERO, tally.value(kind, value)
    if variable.length:
        size, place = b.load(variable.length, index), n.Local("place")
        last = b.op("sub", size, b.ONE)

        def item(place: n.Expr) -> n.Expr:
            held = b.load(variable.var, b.op("add", b.op("mul", index, n.Const(room)), place))
            number = _weights(kind, held) if held.width else _modulo(_original(kind, held))
            return b.op("add", number, n.Const(p.FILLED))

        whole = (n.Count(place, b.ZERO, last, tally.term(place, item(place), room)),)
        if model.others_see(variable) == "top":
            glimpse = b.when(b.op("lt", b.ZERO, size), tally.term(b.ZERO, item(last)))
    if variable in model.secrets:
        yield n.Set(
            sees,
            b.op("has", b.call(model.secrets[variable].seen_by, *_keys(variable, index)), viewer),
        )
        whole = b.when(sees, whole, glimpse)
        if model.others_see(variable) == "nothing":
            size = b.cond(sees, size, n.Const(p.UNSEEN))
    if variable in model.secrets or variable.length:
        yield from tally.whole(size)
    yield from (*tally.feature(), *whole)


def _keys(variable: Variable, index: n.Expr) -> list[n.Expr]:
    keys: list[n.Expr] = []
    for key in reversed(variable.keys):
        low = key.low if isinstance(key, t.Int) else 0
        keys.insert(0, b.op("add", _modulo(index, key.size), n.Const(low)))
        index = b.op("div", index, n.Const(key.size))
    return keys


def _listening(game: Game, tallies: tuple[_Exact, _Exact]) -> n.Func:
    """`apply`, adding to a player's hashes each `say` heard and each secret move witnessed."""
    model, apply = compiled(game).model, compiled(game).program.apply
    player, number, listener = n.Local("player"), n.Local("move"), n.Local("listener")

    def tell(audience: n.Expr, values: list[tuple[n.Expr, t.Type]]) -> n.Block:
        steps: list[n.Stmt] = []
        audience = b.keep(audience, steps)
        values = [(b.keep(value, steps), kind) for value, kind in values]
        for tally in tallies:
            steps += (*tally.begin(), *(step for each in values for step in tally.whole(*each)))
        return (*steps, n.Each(listener, audience, tuple(each.told(listener) for each in tallies)))

    def said(say: n.Say) -> n.Block:
        kinds = (k for k in model.messages[say.message].parts if not isinstance(k, str))
        message = n.Const(compiled(game).lens.sight.messages[say.message] + 1)
        values = [(message, t.INT), *zip(say.args, kinds, strict=True)]
        return tell(say.audience, values)

    def witnessed(move: MoveRule) -> n.Block:
        if not move.seen_by or move.kind == "together":
            return ()
        audience = b.call(move.seen_by, player, *move.locals)
        if move.kind != "chance":
            audience = b.op("or", audience, b.bit(player, audience.width))
        return (*ids.decoded(move, number), *tell(audience, [(b.op("sub", b.NONE, number), t.INT)]))

    heard = _rewritten(apply, said, {}) if game.has_secrets else apply
    body = (*ids.dispatch(model.moves, number, witnessed), n.Eval(b.call(heard, player, number)))
    return n.Func("apply", (player, number), 0, body)


def _rewritten(
    func: n.Func, said: Callable[[n.Say], n.Block], done: dict[n.Func, n.Func]
) -> n.Func:
    """The function with other steps in place of each `Say`."""

    def copied(node: Any) -> Any:
        if isinstance(node, tuple):
            return tuple(map(copied, node))
        parts = {name: copied(getattr(node, name)) for name in CHILD_FIELDS[type(node)]}
        if isinstance(node, n.Call):
            parts["func"] = _rewritten(node.func, said, done)
        node = replace(node, **parts) if parts else node
        return n.If(b.TRUE, said(node)) if isinstance(node, n.Say) else node

    if func not in done:
        speaks = any(isinstance(node, n.Say) for node in walk_deep(*func.body))
        done[func] = replace(func) if speaks else func
        if speaks:
            done[func].body = copied(func.body)
    return done[func]
