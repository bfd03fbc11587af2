"""What a player sees, as numbers. docs/learning.md gives the layout."""

from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple, TypeAlias

from rulewright.adapters._extra import rl_extra
from rulewright.adapters._pauses import Pauses
from rulewright.compiler.model import types as t
from rulewright.compiler.model.fields import Field
from rulewright.core.operations import members_of
from rulewright.core.program import Mode
from rulewright.game import Game, State
from rulewright.game.internal import compiled
from rulewright.views.sight import Entry, Glimpse, View, unpacked

with rl_extra():
    import numpy as np
    from numpy.typing import NDArray

__all__ = ["Layout"]

Array: TypeAlias = NDArray[np.float32]


class _Part(NamedTuple):
    name: str
    shape: tuple[int, ...]
    low: int = 0
    high: int = 1


class Layout:
    """One flat array of `size` numbers, between `low` and `high`, made of the parts in `shapes`."""

    def __init__(self, game: Game) -> None:
        self._game, self._sight = game, compiled(game).lens.sight
        self._fields = [*self._sight.observation.regions, *self._sight.observation.contents]
        self._pauses = Pauses(compiled(game).model)
        parts = list(_parts(game, self._fields, self._pauses))
        self.shapes = {part.name: part.shape for part in parts}
        sizes = [prod(part.shape) for part in parts]
        self.size = sum(sizes)
        self.low: Array = np.repeat([part.low for part in parts], sizes).astype(np.float32)
        self.high: Array = np.repeat([part.high for part in parts], sizes).astype(np.float32)

    def observe(self, state: State, player: str) -> Array:
        """Made from `state.view(player)` alone."""
        if state.game != self._game:
            raise ValueError(f"This layout is for {self._game!r}, not {state.game!r}.")
        view, array = state.view(player), np.zeros(self.size, np.float32)
        assert isinstance(view, View)
        parts = self.split(array)
        self._write_turn(view, self._game.players.index(player), parts)
        shown = self._sight.by_field(view)
        for field in self._fields:
            _write(field, shown[field], parts, self._pauses)
        return array

    def split(self, array: Array) -> dict[str, Array]:
        """The parts by name, each in its shape. They share the array's memory."""
        return split(array, self.shapes)

    def __reduce__(self) -> tuple[type, tuple[Game]]:
        return Layout, (self._game,)

    def _write_turn(self, view: View, seat: int, parts: dict[str, Array]) -> None:
        parts["game.viewer"][seat] = parts["game.mode"][view.mode] = 1
        parts["game.turn"][view.turn] = 1
        if view.mode != Mode.OVER:
            together = view.mode == Mode.TOGETHER
            _mark(parts["game.to_move"], members_of(view.waiting) if together else [view.actor])
        if view.asked >= 0:
            requests = compiled(self._game).model.turn.follow_ups.requests
            _mark(parts["game.asked"], members_of(requests[view.asked]))
        if view.commit >= 0:
            parts["game.commit"][view.commit] = 1
        if view.counters:
            parts["game.times"][:] = view.counters


def split(array: Array, shapes: dict[str, tuple[int, ...]]) -> dict[str, Array]:
    parts, start = {}, 0
    for name, shape in shapes.items():
        end = start + prod(shape)
        parts[name], start = array[start:end].reshape(shape), end
    return parts


def _parts(game: Game, fields: list[Field], pauses: Pauses) -> Iterator[_Part]:
    model, players = compiled(game).model, len(game.players)
    for name in ("viewer", "to_move", "turn"):
        yield _Part(f"game.{name}", (players,))
    yield _Part("game.mode", (len(Mode),))
    declared = [move for move in model.moves if not move.answer]
    if model.turn.follow_ups.requests:
        yield _Part("game.asked", (len(declared),))
    if any(move.kind == "together" for move in model.moves):
        yield _Part("game.commit", (sum(move.count for move in declared),))
    if counters := compiled(game).lens.sight.observation.counters:
        yield _Part("game.times", (len(counters),), 0, game.ply_limit)
    for field in fields:
        name, kind, keys = field.name, field.type, tuple(key.size for key in field.keys)
        shape = (*keys, field.capacity) if field.length else keys
        if spread := pauses.parts.get(name):
            yield from (_Part(each, (*shape, size), *ends) for each, size, *ends in spread)
        elif isinstance(kind, t.Int):
            kind = pauses.bounds.get(name, kind)
            yield _Part(name, shape or (1,), min(kind.low, 0), max(kind.high, 1))
        elif isinstance(kind, t.Truth):
            yield _Part(name, shape or (1,))
        elif isinstance(kind, t.Series):
            yield _Part(name, (*shape, kind.capacity, kind.domain.size))
        elif isinstance(kind, t.Many) and kind.domain.of:
            kinds = kind.domain.of.size
            yield _Part(name, (*shape, kinds), 0, kind.domain.size // kinds)
        else:
            size = kind.domain.size if isinstance(kind, t.One | t.Many) else len(model.texts)
            yield _Part(name, (*shape, size))
        if field.length or field.others_see == "size":
            most = field.capacity if field.length else t.width_of(kind)
            yield _Part(f"{name}.size", keys or (1,), 0, most)
        if field.seen_by:
            yield _Part(f"{name}.seen", keys or (1,))


def _mark(row: Array, members: Iterable[int]) -> None:
    row[list(members)] = 1


def _write(
    field: Field, entries: tuple[Entry, ...], parts: dict[str, Array], pauses: Pauses
) -> None:
    kind, rows = field.type, parts[field.name].reshape(len(entries), field.capacity, -1)
    sizes, seen = (parts.get(f"{field.name}.{what}") for what in ("size", "seen"))
    for index, entry in enumerate(entries):
        size, items = unpacked(entry)
        for place, value in items:
            if field.name in pauses.parts:
                for name, at, number in pauses.marks(field.name, value):
                    parts[name].reshape(len(entries), -1)[index, at] = number
            elif isinstance(kind, t.Int | t.Truth):
                rows[index, place, 0] = value
            elif isinstance(kind, t.Series):
                order = enumerate(kind.items(value))
                _mark(rows[index, place], (at * kind.domain.size + item for at, item in order))
            elif isinstance(kind, t.Many) and kind.domain.of:
                rows[index, place] = [(value & x).bit_count() for x in kind.domain.named.values()]
            elif isinstance(kind, t.Many):
                _mark(rows[index, place], members_of(value))
            elif value >= 0:
                rows[index, place, value] = 1
        if sizes is not None:
            sizes.flat[index] = max(size, 0)
        if seen is not None:
            seen.flat[index] = not (entry is None or isinstance(entry, Glimpse))
