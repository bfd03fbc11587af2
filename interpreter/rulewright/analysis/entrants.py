"""The agents that may play in an analysis, by name. Only those whose play repeats are let in."""

import pickle
import re
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias

from rulewright.agents import Agent
from rulewright.agents.learning import store
from rulewright.agents.learning.practice import Budget, learn_policy
from rulewright.agents.methods import Skill
from rulewright.agents.policy import policy_size
from rulewright.analysis.lineups import BY_HABIT
from rulewright.diagnostics.errors import usage
from rulewright.diagnostics.report import folded, listing, nearest, shown
from rulewright.game import Game
from rulewright.runtime.kernels.arrays import Floats, floats
from rulewright.simulation.batches import listing_step

Entrant: TypeAlias = str | Agent
PRACTISED = "computer:practised"
"""It does not search, but follows habits that it learns for the occasion, by playing itself."""
TRAINED = ":trained"
_USUAL_COMPUTER = 200


class Roster:
    """Gives each entrant its name, and keeps those that are the caller's own objects."""

    def __init__(self) -> None:
        self.own: dict[str, Agent] = {}

    def enter(self, game: Game, entrant: Entrant, name: str = "") -> str:
        if isinstance(entrant, str):
            return _repeatable(game, entrant)
        if not callable(getattr(entrant, "choose", None)) or isinstance(entrant, type):
            raise TypeError(f"{entrant!r} is not an agent: a name, or an object that can `choose`.")
        if known := next((each for each, agent in self.own.items() if agent is entrant), None):
            return known
        stem = name = name or str(getattr(entrant, "name", "") or type(entrant).__name__)
        number = 1
        while name in self.own or _is_built_in(game, name):
            number += 1
            name = f"{stem} ({number})"
        self.own[name] = entrant
        return name


def playouts(name: str) -> int:
    """A move, for the computer that searches; otherwise 0."""
    found = re.fullmatch(f"computer:([1-9][0-9]{{0,8}})({TRAINED})?", name)
    return int(found[1]) if found else 0


def is_native(names: Iterable[str], own: Mapping[str, Agent]) -> bool:
    """Whether they can all play in one kernel."""
    return not any(playouts(name) or name in own for name in names)


def listings(game: Game, names: Iterable[str]) -> list[int]:
    return [BY_HABIT if name == PRACTISED else listing_step(game, name) for name in names]


@lru_cache(maxsize=64)
def habits(game: Game, games: int, seed: int = 0) -> Floats:
    """Each worker learns the same ones, which takes no longer than waiting for another to."""
    if games:
        *_, learnt = learn_policy(game, Budget(None, games), seed)
        if learnt.is_sound:
            return learnt.weights
    return floats(policy_size(game))


def packed_skill(game: Game) -> bytes:
    """What `train` has learnt. It travels with each job, as a worker may be on another machine."""
    skill = store.read(game)
    assert skill
    weights = [each and each.tobytes() for each in (skill.policy, skill.network)]
    return zlib.compress(pickle.dumps((skill.method, weights)), 1)


@lru_cache(maxsize=4)
def unpacked_skill(packed: bytes) -> Skill:
    method, weights = pickle.loads(zlib.decompress(packed))
    return Skill(method, *(each and memoryview(bytearray(each)).cast("d") for each in weights))


def _is_built_in(game: Game, name: str) -> bool:
    return name in ("random", PRACTISED, *game.strategies) or playouts(name) > 0


def _repeatable(game: Game, spec: str) -> str:
    words = "".join(spec.lower().split()).replace("computer:practiced", PRACTISED)
    if words == "computer":
        return f"computer:{_USUAL_COMPUTER}"
    if words in ("random", PRACTISED) or playouts(words):
        return words
    if own := next((x for x in game.strategies if folded(x) == folded(words)), None):
        return own
    names = "random", *game.strategies, PRACTISED
    why = f" Did you mean `{guess}`?" if (guess := nearest(words, names)) else ""
    if re.match("computer:([0-9.]|easy|normal|hard)", words):
        why = " A time would differ from machine to machine."
    message = (
        f"`{spec}` cannot play here.{why} Use {listing(map(shown, names), 'or', most=len(names))}, "
        f"or the computer with a number of playouts a move, such as `computer:{_USUAL_COMPUTER}`."
    )
    raise usage(game.file, "no-such-agent", message)
