"""A game's program, with a function added that gives the `hashes` of what a player has observed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rulewright.agents.sampling import hashes
from rulewright.compiler.model import ids
from rulewright.compiler.model import types as t
from rulewright.compiler.model.fields import Field
from rulewright.compiler.model.rules import Model, MoveRule
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Program
from rulewright.core.walk import rebuilt, rewriter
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
        n.Var("heard", size=program.players, low=0, high=hashes.PRIME),
        n.Var("roughly heard", hashes.MARKS, program.players),
    )
    player, rough = n.Local("player"), n.Local("rough")
    fields, viewer = compiled(game).lens.sight.observation.fields, b.bit(player, program.players)
    tallies = _Exact(heard[EXACT]), _Rough(heard[ROUGH], bool(compiled(game).model.machine))
    exactly, roughly = (
        (*tally.begin(), *_features(fields, tally, player, viewer), n.Return(tally.result(player)))
        for tally in tallies
    )
    return replace(
        program,
        vars=(*program.vars, *heard),
        apply=_listening(game, tallies),
        leader=n.Func("hash", (player, rough), 0, (n.If(rough, roughly, exactly),)),
    )


def _modulo(value: n.Expr, divisor: int = hashes.PRIME) -> n.Expr:
    return b.op("mod", value, n.Const(divisor))


def _original(kind: t.Type, value: n.Expr) -> n.Expr:
    if isinstance(kind, t.One) and kind.domain.has_copies:
        return b.lookup((-1, *kind.domain.originals), value, -1)
    return value


def _weights(kind: t.Type, members: n.Expr) -> n.Expr:
    order = kind.domain.originals if isinstance(kind, t.Many) else range(members.width)
    total, member = n.Local("sum"), n.Local("member")
    add = n.Set(total, b.op("add", total, b.lookup([hashes.weight(at) for at in order], member)))
    return b.do((n.Set(total, b.ZERO), n.Each(member, members, (add,))), _modulo(total))


class _Exact:
    """Gives the steps that add features to a hash, as `hashes.hashes` does."""

    def __init__(self, heard: n.Var) -> None:
        self._heard, self._total = heard, n.Local("hash", heard.width)

    def begin(self) -> n.Block:
        return (n.Set(self._total, b.ZERO),)

    def feature(self) -> n.Block:
        return (n.Set(self._total, _modulo(b.op("mul", self._total, n.Const(hashes.RADIX)))),)

    def term(self, index: n.Expr, value: n.Expr, most: int = 1) -> n.Block:
        weight = b.lookup([hashes.weight(at) for at in range(most)], index)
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
        if isinstance(kind, t.Series):
            return self._series(kind, value)
        if value.width:
            return self.members(kind, value)
        return self.term(b.ZERO, _original(kind, value))

    def _series(self, kind: t.Series, series: n.Expr) -> n.Block:
        place, bits = n.Local("place"), n.Const(kind.bits)
        item: n.Expr = b.NONE
        for bit in range(kind.bits):
            held = b.op("has", series, b.op("add", b.op("mul", place, bits), n.Const(bit)))
            item = b.op("add", item, b.op("mul", held, n.Const(1 << bit)))
        number = b.op("add", _original(t.One(kind.domain), item), n.Const(hashes.FILLED))
        last = b.op("div", b.op("last", series), bits)
        return (n.Count(place, b.ZERO, last, self.term(place, number, kind.capacity)),)

    def whole(self, value: n.Expr, kind: t.Type = t.INT) -> n.Block:
        return (*self.feature(), *self.value(kind, value))


class _Rough(_Exact):
    _place = n.Local("place")

    def __init__(self, heard: n.Var, copies: bool) -> None:
        super().__init__(heard)
        self._copies = copies

    def begin(self) -> n.Block:
        return n.Set(self._total, n.Const(0, hashes.MARKS)), n.Set(self._place, b.ZERO)

    def feature(self) -> n.Block:
        return (n.Set(self._place, b.op("add", self._place, n.Const(hashes.STRIDE))),)

    def term(self, index: n.Expr, value: n.Expr, most: int = 1) -> n.Block:
        mark = _modulo(b.op("mix", b.op("add", self._place, index), _modulo(value)), hashes.MARKS)
        return (n.Set(self._total, b.op("xor", self._total, b.bit(mark, hashes.MARKS))),)

    def members(self, kind: t.Type, members: n.Expr) -> n.Block:
        member = n.Local("member")
        first = b.lookup(kind.domain.originals, member) if isinstance(kind, t.Many) else member
        if not (self._copies and isinstance(kind, t.Many) and kind.domain.has_copies):
            return (n.Each(member, members, self.term(first, b.ONE)),)
        index = n.Local("index")  # each copy counts as the first that has not been met yet
        counted = n.Set(index, b.op("max", first, b.op("add", index, b.ONE)))
        return n.Set(index, b.NONE), n.Each(member, members, (counted, *self.term(index, b.ONE)))

    def with_heard(self, player: n.Expr) -> n.Expr:
        return b.op("xor", self._total, b.load(self._heard, player))

    def result(self, player: n.Expr) -> n.Expr:
        bits, mark = n.Local("bits"), n.Local("mark")
        powers = [1 << at for at in range(hashes.MARKS)]
        add = n.Set(bits, b.op("add", bits, b.lookup(powers, mark)))
        return b.do((n.Set(bits, b.ZERO), n.Each(mark, self.with_heard(player), (add,))), bits)


def _features(fields: Iterable[Field], tally: _Exact, player: n.Expr, viewer: n.Expr) -> n.Block:
    """As `hashes.of_view` gives them. The viewer is the set of that one player."""
    steps, masks, each = list[n.Stmt](), dict[n.Func, n.Expr](), n.Local("entry")
    for field in fields:
        if field.mask and field.mask not in masks:
            masks[field.mask] = b.keep(b.call(field.mask, viewer), steps)
        source, last = field.source, len(field.key_values) - 1
        index = each if last else b.ZERO
        entry: list[n.Stmt] = []
        if isinstance(source, n.Func):
            given = viewer, *_keys(field, index)
            value = b.ZERO if field.length else b.keep(b.call(source, *given), entry)
        elif field.merged:
            value = b.union((b.load(source, n.Const(i)) for i in range(source.size)), source.width)
        else:
            value = b.load(source, index)
        shown = b.op("minus", value, masks[field.mask]) if field.mask else value
        entry += _entry(field, index, shown, tally, player, viewer)
        steps += (n.Count(each, b.ZERO, n.Const(last), tuple(entry)),) if last else entry
    return tuple(steps)


def _keys(field: Field, index: n.Expr) -> list[n.Expr]:
    return [b.lookup(column, index) for column in zip(*field.key_values, strict=True)]


def _entry(
    field: Field, index: n.Expr, value: n.Expr, tally: _Exact, player: n.Expr, viewer: n.Expr
) -> Iterator[n.Stmt]:
    kind, room, sees, glimpse = field.type, field.capacity, n.Local("sees"), n.Block()
    size, whole = b.op("count", value) if value.width else b.ZERO, tally.value(kind, value)
    source, length, keys = field.source, field.length, _keys(field, index)
    if length:
        place = n.Local("place")
        size = b.load(length, index) if isinstance(length, n.Var) else b.call(length, viewer, *keys)
        last = b.op("sub", size, b.ONE)

        def item(place: n.Expr) -> n.Expr:
            if isinstance(source, n.Func):
                held = b.call(source, viewer, *keys, place)
            else:
                held = b.load(source, b.op("add", b.op("mul", index, n.Const(room)), place))
            number = _weights(kind, held) if held.width else _modulo(_original(kind, held))
            return b.op("add", number, n.Const(hashes.FILLED))

        whole = (n.Count(place, b.ZERO, last, tally.term(place, item(place), room)),)
        if field.others_see == "top":
            glimpse = b.when(b.op("lt", b.ZERO, size), tally.term(b.ZERO, item(last)))
    if field.seen_by:
        yield n.Set(sees, b.op("has", b.call(field.seen_by, *keys), player))
        whole = b.when(sees, whole, glimpse)
        if field.others_see == "nothing":
            size = b.cond(sees, size, b.NONE)
    if field.seen_by or field.length:
        yield from tally.whole(size)
    yield from (*tally.feature(), *whole)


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

    def said(say: Any) -> Any:
        if not isinstance(say, n.Say):
            return rebuilt(say, said)
        message = n.Const(compiled(game).lens.sight.messages[say.message] + 1)
        values = zip(say.args, compiled(game).model.messages[say.message].kinds, strict=True)
        return n.If(b.TRUE, tell(say.audience, [(message, t.INT), *values]))

    def listen(_: n.Func, copy: n.Func) -> None:
        copy.body = tuple(map(said, copy.body))

    def audience_of(move: MoveRule) -> n.Block:
        if not move.seen_by or move.kind == "together":
            return ()
        audience = b.call(move.seen_by, player, *move.locals)
        if move.kind != "chance":
            audience = b.op("or", audience, b.bit(player, audience.width))
        return (*ids.decoded(move, number), n.Set(witnesses, audience))

    witnesses = n.Local("witnesses", model.players.size)
    found = ids.dispatch([move for move in model.moves if not move.answer], number, audience_of)
    if answers := [move for move in model.moves if move.answer]:
        answered = b.op("le", n.Const(answers[0].base), number)
        found = b.when(answered, _seeing(model, answers, player, number, witnesses), found)
    if any(move.seen_by for move in model.moves):
        told = tell(witnesses, [(b.op("sub", b.NONE, number), t.INT)])
        found = (
            n.Set(witnesses, n.Const(0, witnesses.width)),
            *found,
            n.If(b.some(witnesses), told),
        )
    heard = rewriter(listen)(apply) if game.has_secrets and model.messages else apply
    return n.Func("apply", (player, number), 0, (*found, n.Eval(b.call(heard, player, number))))


def _seeing(
    model: Model, answers: list[MoveRule], player: n.Local, number: n.Local, witnesses: n.Local
) -> n.Block:
    """Sets who sees an answer. All picks share one `seen_by`, and so do all ways to stop."""
    assert model.machine
    q, by_stopping = model.machine.questions, {not m.parameters: m.seen_by for m in answers}
    if not (picked := by_stopping[False]):
        return ()
    # The first three are tables by the rule that is asked, after an entry for none: the ids of its
    # picks, and where its cards begin in `cards` if who sees a pick depends on where the card lies.
    firsts, stops, starts, cards, placed = [0], [0], [-1], [0], dict[Sequence[int], int]()
    for move in model.moves:
        pause = move.answer.pause if move.answer else None
        firsts.append(move.base)
        stops.append(move.base + move.count if pause else 0)
        if pause and pause.seen == "where it lies" and pause.values not in placed:
            placed[pause.values] = len(cards)
            cards += (max(each, 0) for each in pause.values)
        starts.append(placed[pause.values] if pause and pause.seen == "where it lies" else -1)
    asked = b.load(q.asked, q.seat(player))
    first, stop, start = (b.lookup(each, asked, -1) for each in (firsts, stops, starts))
    at = b.cond(b.op("lt", start, b.ZERO), b.ZERO, b.op("add", start, b.op("sub", number, first)))
    picks = b.all_of([b.op("le", first, number), b.op("lt", number, stop)])
    declined = by_stopping.get(True)
    return b.when(
        picks,
        (n.Set(witnesses, b.call(picked, player, b.lookup(cards, at))),),
        (n.Set(witnesses, b.call(declined, player)),) if declined else (),
    )
