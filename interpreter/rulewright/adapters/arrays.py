"""What a player sees, as numbers. docs/learning.md gives the layout."""

from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple, TypeAlias

from rulewright.adapters._extra import rl_extra
from rulewright.adapters._text import name_of
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.core.operations import members_of
from rulewright.core.program import Mode
from rulewright.game import Game, State
from rulewright.game.internal import compiled
from rulewright.views.sight import Entry, Glimpse, View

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
        parts = list(_parts(game))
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
        for name, regions in (("pieces.owner", view.by_owner), ("pieces.kind", view.by_kind)):
            for index, region in enumerate(regions):
                _mark(parts[name][index], members_of(region))
        for variable, entries in zip(self._sight.variables, view.entries, strict=True):
            _write_variable(name_of(self._game, variable), variable, entries, parts)
        if view.counters:
            parts["game.times"][:] = view.counters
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
            _mark(
                parts["game.asked"],
                members_of(compiled(self._game).model.turn.follow_ups.requests[view.asked]),
            )
        if view.commit >= 0:
            parts["game.commit"][view.commit] = 1


def split(array: Array, shapes: dict[str, tuple[int, ...]]) -> dict[str, Array]:
    parts, start = {}, 0
    for name, shape in shapes.items():
        end = start + prod(shape)
        parts[name], start = array[start:end].reshape(shape), end
    return parts


def _parts(game: Game) -> Iterator[_Part]:
    model, sight, players = compiled(game).model, compiled(game).lens.sight, len(game.players)
    for name in ("viewer", "to_move", "turn"):
        yield _Part(f"game.{name}", (players,))
    yield _Part("game.mode", (len(Mode),))
    if model.turn.follow_ups.requests:
        yield _Part("game.asked", (len(compiled(game).model.moves),))
    if any(move.kind == "together" for move in compiled(game).model.moves):
        yield _Part("game.commit", (game.action_count,))
    if sight.counters:
        yield _Part("game.times", (len(sight.counters),), 0, game.ply_limit)
    if placed := model.placed:
        yield _Part("pieces.owner", (players, placed.width))
        yield _Part("pieces.kind", (placed.kinds.size, placed.width))
    for variable in sight.variables:
        name = name_of(game, variable)
        kind, keys = variable.type, tuple(key.size for key in variable.keys)
        shape = (*keys, variable.capacity) if variable.length else keys
        if isinstance(kind, t.Int):
            yield _Part(name, shape or (1,), min(kind.low, 0), max(kind.high, 1))
        elif isinstance(kind, t.Truth):
            yield _Part(name, shape or (1,))
        else:
            size = kind.domain.size if isinstance(kind, t.One | t.Many) else len(model.texts)
            yield _Part(name, (*shape, size))
        if variable.length or model.others_see(variable) == "size":
            most = variable.capacity if variable.length else variable.var.width
            yield _Part(f"{name}.size", keys or (1,), 0, most)
        if variable in model.secrets:
            yield _Part(f"{name}.seen", keys or (1,))


def _mark(row: Array, members: Iterable[int]) -> None:
    row[list(members)] = 1


def _write_variable(
    name: str, variable: Variable, entries: tuple[Entry, ...], parts: dict[str, Array]
) -> None:
    kind, rows = variable.type, parts[name].reshape(len(entries), variable.capacity, -1)
    sizes, seen = (parts.get(f"{name}.{what}") for what in ("size", "seen"))
    for index, entry in enumerate(entries):
        size, items = 0, list[tuple[int, int]]()
        if isinstance(entry, Glimpse):
            size, items = entry.size, [] if entry.top is None else [(entry.size - 1, entry.top)]
        elif isinstance(entry, tuple):
            size, items = len(entry), list(enumerate(entry))
        elif entry is not None:
            size, items = entry.bit_count(), [(0, entry)]
        for place, value in items:
            if isinstance(kind, t.Int | t.Truth):
                rows[index, place, 0] = value
            elif isinstance(kind, t.Many):
                _mark(rows[index, place], members_of(value))
            elif value >= 0:
                rows[index, place, value] = 1
        if sizes is not None:
            sizes.flat[index] = size
        if seen is not None:
            seen.flat[index] = not (entry is None or isinstance(entry, Glimpse))
