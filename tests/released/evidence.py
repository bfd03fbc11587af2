"""What is recorded of a release, worked out in the same way then and now."""

import dataclasses
import hashlib
import random
from collections.abc import Mapping
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "fixtures" / "release-1.0"
PLIES = 120


def _hashed(data):
    return hashlib.sha256(data if isinstance(data, bytes) else repr(data).encode()).hexdigest()[:8]


def ply(state):
    """The digest, how many moves are legal, and a hash of each one's id, notation and weight."""
    legal = [[(move.id, str(move)) for move in state.moves(player)] for player in state.to_move]
    return f"{state.digest()} {sum(map(len, legal))} {_hashed((legal, state.weights()))}"


def seeded_game(game):
    """The states of a random game. `random()` is the one method that Python keeps the same."""
    generator, states = random.Random(game.name), [game.start()]
    while not (state := states[-1]).over and state.ply < PLIES:
        moves = state.moves()
        states.append(state.play(moves[int(generator.random() * len(moves))]))
    return states


def trace(game):
    states = seeded_game(game)
    return {
        "game": game.name,
        "rules": [rule.name for rule in game.rules],
        "action_count": game.action_count,
        "plies": [f"{state.last[1] if state.last else ''} {ply(state)}" for state in states],
        "result": [states[-1].ending, states[-1].scores, states[-1].payoffs],
    }


def arrays(game):
    """A hash of every player's observation array, at every tenth ply."""
    from rulewright.adapters.arrays import Layout

    layout, states = Layout(game), seeded_game(game)[::10]
    seen = (layout.observe(state, player).tobytes() for state in states for player in game.players)
    return _hashed(repr(layout.shapes).encode() + b"".join(seen))


def described(value):
    """The public contents of a value, as JSON."""
    if isinstance(value, Mapping):
        return {str(key): described(each) for key, each in value.items()}
    if dataclasses.is_dataclass(value) or hasattr(value, "_fields"):
        fields = getattr(value, "_fields", None) or [f.name for f in dataclasses.fields(value)]
        return {name: described(getattr(value, name)) for name in fields if name[0] != "_"}
    if isinstance(value, list | tuple):
        return [described(each) for each in value]
    if value is None or isinstance(value, int | float | str):
        return value
    return type(value).__name__ if type(value).__repr__ is object.__repr__ else str(value)
