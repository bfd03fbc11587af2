"""All that a player has observed, as numbers. docs/learning.md gives the layout."""

import hashlib
from math import prod

import numpy as np

from rulewright.adapters.arrays import Array, Layout, split
from rulewright.game import Game, State, internal
from rulewright.game.internal import CHANCE, compiled

_HASH_BYTES = 6


class History:
    """What the player sees now, and a row for each of at most so many plies."""

    def __init__(self, game: Game, layout: Layout, plies: int) -> None:
        self._game, self._layout = game, layout
        self._movers = [*game.players, CHANCE]
        self._names = list(dict.fromkeys(move.name for move in compiled(game).model.moves))
        self.shapes: dict[str, tuple[int, ...]] = {
            "now": (layout.size,),
            "movers": (plies, len(self._movers)),
            "moves": (plies, game.action_count),
        }
        if game.has_secrets:  # without them, the moves say it all
            self.shapes |= {
                "names": (plies, len(self._names)),
                "views": (plies, layout.size),
                "said": (plies, 8 * _HASH_BYTES * bool(compiled(game).lens.sight.messages)),
                "result": (2 + len(game.players),),
            }
        self.shapes = {name: shape for name, shape in self.shapes.items() if prod(shape)}
        self.size = sum(map(prod, self.shapes.values()))

    def split(self, array: Array) -> dict[str, Array]:
        return split(array, self.shapes)

    def observe(self, state: State, player: str) -> Array:
        array, rows = np.zeros(self.size, np.float32), dict[str, int]()
        parts, viewer = self.split(array), 1 << self._game.players.index(player)
        parts["now"][:] = self._layout.observe(state, player)
        for row, after in enumerate(internal.trail(state)[1:]):
            assert after.last
            observed, rows[after.last[0]] = internal.observation(after, viewer), row
            parts["movers"][row, self._movers.index(after.last[0])] = 1
            # The last of several commits shows them all, and each goes in its own row.
            for seen in observed.moves:
                if seen.move is not None:
                    parts["moves"][rows[seen.by], seen.move] = 1
                if seen.name and "names" in parts:
                    parts["names"][rows[seen.by], self._names.index(seen.name)] = 1
            if "views" in parts:
                parts["views"][row] = self._layout.observe(after, player)
            if observed.said:
                digest = hashlib.blake2b(ascii(observed.said).encode(), digest_size=_HASH_BYTES)
                parts["said"][row] = np.unpackbits(np.frombuffer(digest.digest(), np.uint8))
        if "result" in parts:
            parts["result"][:] = internal.observation(state, viewer).view.result or 0
        return array
