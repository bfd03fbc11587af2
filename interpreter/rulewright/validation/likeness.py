"""Code that compares a position of one game with a position of another, as the players see them.

Players are matched by seat, and everything else by name, so two rulesets may store a thing
differently, or list their cards in another order, and still be alike.
"""

from collections import Counter
from collections.abc import Container, Hashable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from rulewright.compiler.model import Model
from rulewright.compiler.model import types as t
from rulewright.compiler.model.fields import Field
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import Mode
from rulewright.game.compiled import CompiledGame

_ENTRIES, _SEATS = 1 << 32, 32


class Unlike(NamedTuple):
    """`result`, `turn`, `score`, or `sight`, which has the fields and the keys of each game."""

    what: str
    seat: int = 0
    fields: tuple[Field, ...] = ()
    keys: tuple[tuple[int, ...], ...] = ()


class Likeness:
    def __init__(self, one: CompiledGame, two: CompiledGame) -> None:
        self._models = one.model, two.model
        self._checks: list[tuple[str, tuple[Field, ...], list[tuple[int, int]]]] = []
        self._seat, self._entry = n.Local("seat"), n.Local("entry")
        mine, theirs = _fields(one), _fields(two)
        mine, theirs = mine | _blanks(one, mine, theirs), theirs | _blanks(two, theirs, mine)
        pairs = [(field, theirs[name]) for name, field in mine.items() if name in theirs]
        pairs = [pair for pair in pairs if _comparable(*pair)]
        whole = {x.name for x, y in pairs if {*_keys(x, one.model)} == {*_keys(y, two.model)}}
        records = (v.name for m in self._models for v in m.variables if v.role == "record")
        passed = whole | {name for name in records if not name.isidentifier()}
        names = [name.partition(".")[0] for name in mine | theirs if name not in passed]
        names += ["score"] * (bool(one.model.score) != bool(two.model.score))
        self.uncompared = tuple(dict.fromkeys(names))
        """What only one of them has, in whole or in part, or holds another sort of thing in."""
        body = (*self._standing(), *(step for pair in pairs for step in self._sight(*pair)))
        self.func = n.Func("unlike", (), 0, body)
        """(): 0 if they are alike, and else a number for `decoded`."""

    def decoded(self, number: int) -> Unlike:
        check, rest = divmod(number - 1, _ENTRIES * _SEATS)
        (what, fields, entries), (entry, seat) = self._checks[check], divmod(rest, _SEATS)
        keys = (f.key_values[entries[entry][side]] for side, f in enumerate(fields))
        return Unlike(what, seat, fields, tuple(keys))

    def _check(
        self,
        what: str,
        differs: n.Expr,
        seats: int = 1,
        fields: tuple[Field, ...] = (),
        entries: Sequence[tuple[int, int]] = ((0, 0),),
    ) -> n.Stmt:
        first = n.Const(len(self._checks) * _ENTRIES * _SEATS + 1)
        self._checks.append((what, fields, list(entries)))
        place = b.op("add", b.op("mul", self._entry, n.Const(_SEATS)), self._seat)
        test = b.when(differs, (n.Return(b.op("add", first, place)),))
        each = n.Count(self._entry, b.ZERO, n.Const(len(entries) - 1), test)
        return n.Count(self._seat, b.ZERO, n.Const(seats - 1), (each,))

    def _standing(self) -> Iterator[n.Stmt]:
        (one, two), seat = (model.turn.status for model in self._models), self._seat
        seats, scores = self._models[0].players.size, [model.score for model in self._models]

        def unequal(name: str, index: n.Expr = b.ZERO) -> n.Expr:
            return b.op("ne", *(b.load(getattr(status, name), index) for status in (one, two)))

        def mode(value: Mode, side: int = 0) -> n.Expr:
            return b.op("eq", b.load((one, two)[side].mode), n.Const(int(value)))

        ended = b.op("ne", mode(Mode.OVER), mode(Mode.OVER, 1))
        yield self._check(
            "result", b.any_of([ended, unequal("winners"), unequal("payoffs", seat)]), seats
        )
        acting = b.all_of([mode(Mode.PLAYER), unequal("actor")])
        waiting = b.all_of([mode(Mode.TOGETHER), unequal("waiting")])
        yield self._check("turn", b.any_of([unequal("mode"), acting, waiting]))
        if all(scores):
            yield self._check("score", b.op("ne", *(b.call(f, seat) for f in scores if f)), seats)

    def _sight(self, one: Field, two: Field) -> Iterator[n.Stmt]:
        sides = zip((one, two), self._models, strict=True)
        mine, theirs = ({key: at for at, key in enumerate(_keys(*side))} for side in sides)
        entries = [(at, theirs[key]) for key, at in mine.items() if key in theirs]
        if not entries:
            return
        seats, place = self._models[0].players.size, n.Local("place")
        x, y = (
            _Entry(field, b.lookup(column, self._entry), self._seat, seats)
            for field, column in zip((one, two), zip(*entries, strict=True), strict=True)
        )
        differs = self._unequal(x, y, b.ZERO)
        resized = b.op("ne", x.size, y.size)
        top: n.Expr = b.FALSE
        if one.length:
            found, last = n.Local("found"), b.op("sub", x.size, b.ONE)
            each = n.Count(
                place, b.ZERO, last, b.when(self._unequal(x, y, place), (n.Set(found, b.TRUE),))
            )
            differs = b.any_of([resized, b.do((n.Set(found, b.FALSE), each), found)])
            if one.others_see == "top":
                top = b.all_of([b.op("le", b.ZERO, last), self._unequal(x, y, last)])
        glimpsed = b.FALSE if one.others_see == "nothing" else b.any_of([resized, top])
        glimpsed = b.TRUE if one.others_see != two.others_see else glimpsed
        differs = b.any_of([b.op("ne", x.is_seen, y.is_seen), b.cond(x.is_seen, differs, glimpsed)])
        viewers = seats if is_private((one, two)) else 1
        yield self._check("sight", differs, viewers, (one, two), entries)

    def _unequal(self, x: "_Entry", y: "_Entry", place: n.Expr) -> n.Expr:
        values = x.value(place), y.value(place)
        mine, theirs = map(_names, (x.field.type, y.field.type), self._models)
        if isinstance(x.field.type, t.Series) or (mine == theirs and len(set(mine)) == len(mine)):
            return b.op("ne", *values)
        joint = {name: at for at, name in enumerate(dict.fromkeys((*mine, *theirs)))}
        if not isinstance(x.field.type, t.Many):
            tables = ([-1, *map(joint.__getitem__, names)] for names in (mine, theirs))
            return b.op("ne", *(b.lookup(*each, -1) for each in zip(tables, values, strict=True)))
        name, found, steps, counts = n.Local("name"), n.Local("found"), list[n.Stmt](), []
        values = b.keep(values[0], steps), b.keep(values[1], steps)
        for names, value in zip((mine, theirs), values, strict=True):
            sets = [0] * len(joint)
            for at, each in enumerate(names):
                sets[joint[each]] |= 1 << at
            counts.append(b.op("count", b.op("and", value, b.lookup(sets, name, 0, value.width))))
        test = b.when(b.op("ne", *counts), (n.Set(found, b.TRUE),))
        counted = (n.Count(name, b.ZERO, n.Const(len(joint) - 1), test),)
        counted_if = b.when(b.op("ne", *values) if mine == theirs else b.TRUE, counted)
        return b.do((*steps, n.Set(found, b.FALSE), *counted_if), found)


class _Entry:
    """One entry of a field, as the player in a seat sees it."""

    def __init__(self, field: Field, index: n.Expr, seat: n.Expr, seats: int) -> None:
        self.field, self._index, self._viewer = field, index, b.bit(seat, seats)
        self._keys = [b.lookup(column, index) for column in zip(*field.key_values, strict=True)]
        seen_by, length = field.seen_by, field.length
        self.is_seen = b.op("has", b.call(seen_by, *self._keys), seat) if seen_by else b.TRUE
        self.size: n.Expr = b.ZERO
        if isinstance(length, n.Func):
            self.size = b.call(length, self._viewer, *self._keys)
        elif length or field.source.width:
            self.size = b.load(length, index) if length else b.op("count", self.value(b.ZERO))

    def value(self, place: n.Expr) -> n.Expr:
        field, source = self.field, self.field.source
        if isinstance(source, n.Func):
            value = b.call(source, self._viewer, *self._keys, *[place] * bool(field.length))
        elif field.merged:
            value = b.union((b.load(source, n.Const(i)) for i in range(source.size)), source.width)
        else:
            first = b.op("mul", self._index, n.Const(field.capacity))
            value = b.load(source, b.op("add", first, place))
        return b.op("minus", value, b.call(field.mask, self._viewer)) if field.mask else value


def is_private(fields: Sequence[Field]) -> bool:
    """Whether players may see different things in one of them."""
    return any(f.seen_by or f.mask or isinstance(f.source, n.Func) for f in fields)


def _fields(game: CompiledGame) -> dict[str, Field]:
    """What is asked at a pause shows in the legal moves, and `played` is only bookkeeping."""
    seen = game.lens.sight.observation
    fields = (*seen.regions, *seen.contents)
    return {f.name: f for f in fields if not f.name.startswith(("pause.", "played("))}


def _blanks(game: CompiledGame, own: Container[str], other: Container[str]) -> dict[str, Field]:
    """A game with no `reveal` or `known_to` lacks their fields, which is as if they were empty."""
    model, seen = game.model, game.lens.sight.observation
    if not model.cards:
        return {}

    def giving(value: n.Expr, keys: int) -> n.Func:
        inputs = n.Local("viewer", model.players.size), *(n.Local("key") for _ in range(keys))
        return n.Func("blank", inputs, value.width, (n.Return(value),))

    none = n.Const(0, model.cards.size)
    blanks = [Field("cards.known", t.Many(model.cards), giving(none, 0))]
    for pile in (field for each, field in seen.variables.items() if each.role == "pile"):
        keys = len(pile.keys)
        source = giving(b.NONE, keys + 1) if pile.length else giving(none, keys)
        length = giving(b.ZERO, keys) if pile.length else None
        blanks.append(
            Field(f"{pile.name}.shown", pile.type, source, pile.keys, length, pile.capacity)
        )
    return {each.name: each for each in blanks if each.name in other and each.name not in own}


def _comparable(one: Field, two: Field) -> bool:
    if isinstance(one.type, t.Series) and isinstance(two.type, t.Series):
        mine, theirs = ((x.domain.members, x.capacity) for x in (one.type, two.type))
        if mine != theirs:
            return False
    shapes = {(type(f.type), len(f.keys), bool(f.length)) for f in (one, two)}
    return len(shapes) == 1


def _names(kind: t.Type | t.Key, model: Model) -> Sequence[Hashable]:
    """What its values are matched by. Numbers and truths stand for themselves."""
    if domain := kind if isinstance(kind, t.Domain) else t.domain_of(kind):
        return range(domain.size) if domain is model.players else domain.labels
    return model.texts if isinstance(kind, t.Words) else ()


def _keys(field: Field, model: Model) -> Iterator[Hashable]:
    """Copies of a card share a name, so each key comes with a count."""
    met = Counter[Hashable]()
    each = (
        range(k.low, k.high + 1) if isinstance(k, t.Int) else _names(k, model) for k in field.keys
    )
    for key in product(*each):
        met[key] += 1
        yield key, met[key]
