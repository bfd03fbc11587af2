"""A position as the sparse inputs of a value function, read off the fields of its observation.

A set gives an input for each member. Any other value is one-hot, and a number also gives its size.
"""

from collections.abc import Iterator

from rulewright.compiler.model import types as t
from rulewright.compiler.model.observation import Observation
from rulewright.compiler.model.rules import Model
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.core.program import FEATURE_BUNCHES, Features

_LEVELS = 32  # values of a number that each have an input
_MOST_INPUTS = 1 << 14
_Part = tuple[n.Expr, t.Type, int]
"""A value that may depend on `_SLOT`, its type, and for how many slots it stands."""
_SLOT = n.Local("slot")


def features(model: Model) -> Features:
    """A part for which there is no room is left out."""
    steps, inputs, bunches = list[n.Stmt](), 0, 0
    pieces, marks, placed = list[int](), list[int](), list(_placed(model))
    sites = model.board and model.board.cells
    for part in (*placed, *_parts(model)):
        value, kind, slots = part
        size = value.width or (kind.domain.size if isinstance(kind, t.One) else _LEVELS + 2)
        needed = slots * (-(-size // 64) if value.width else 2)
        if inputs + slots * size <= _MOST_INPUTS and bunches + needed <= FEATURE_BUNCHES:
            first = b.op("add", n.Const(inputs), b.op("mul", _SLOT, n.Const(size)))
            steps.append(n.Count(_SLOT, b.ZERO, n.Const(slots - 1), _offers(value, kind, first)))
            if isinstance(kind, t.One | t.Many) and kind.domain is sites:
                runs = pieces if part in placed else marks
                runs += range(inputs, inputs + slots * size, size)
            inputs, bunches = inputs + slots * size, bunches + needed
    func = n.Func("features", (n.Local("player"),), 0, tuple(steps))
    return Features(func, inputs, tuple(pieces), tuple(marks))


def _placed(model: Model) -> Iterator[_Part]:
    if (placed := model.placed) and model.board:
        region = t.Many(model.board.cells)
        for kind in range(placed.kinds.size):
            cells = placed.of_kind(n.Const(kind))
            if placed.neutral >> kind & 1:
                yield cells, region, 1
            else:
                yield b.op("and", b.load(placed.by_owner, _SLOT), cells), region, model.players.size


def _parts(model: Model) -> Iterator[_Part]:
    seen, players = Observation(model), model.players.size
    yield b.load(model.turn.holder), t.One(model.players), 1
    for measure in filter(None, (model.evaluation, model.score)):
        own = b.call(measure, _SLOT)
        yield own, t.INT, players
        if players == 2:
            yield b.op("sub", b.call(measure, b.ZERO), b.call(measure, b.ONE)), t.INT, 1
    for field in (*seen.contents, *seen.counters):
        if isinstance(var := field.source, n.Var) and var not in model.scratch:
            yield b.load(var, _SLOT), field.type, var.size


def _offers(value: n.Expr, kind: t.Type, first: n.Expr) -> n.Block:
    if value.width:
        return (n.OfferAll(first, value),)
    held = n.Local("held")

    def offer(place: n.Expr, size: n.Expr = b.ONE) -> n.Stmt:
        return n.Offer(b.op("add", first, place), size)

    if isinstance(kind, t.One):
        return n.Set(held, value), *b.when(b.op("le", b.ZERO, held), (offer(held),))
    # Zero is the commonest value, so it has no input at all.
    level = b.op("min", held, n.Const(_LEVELS - 1))
    above = offer(level), offer(n.Const(_LEVELS), held)
    below = offer(b.ZERO), offer(n.Const(_LEVELS + 1), b.op("sub", b.ZERO, held))
    return (
        n.Set(held, b.op("min", b.op("max", value, n.Const(-n.HEAVIEST)), n.Const(n.HEAVIEST))),
        *b.when(b.op("lt", b.ZERO, held), above, b.when(b.op("lt", held, b.ZERO), below)),
    )
