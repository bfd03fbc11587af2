"""What a worker does, wherever it is. A job travels as bytes, with its ruleset's text inside."""

import hashlib
import pickle
import threading
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from rulewright.compiler.pipeline import folder
from rulewright.game import Game, load
from rulewright.game.internal import compiled

MOST_GAMES = 32
"""How many different games a worker keeps compiled."""
_loading = threading.Lock()


class Lost(ConnectionError):
    """The workers can do no more."""


def packed(game: Game, function: Callable[..., object], *arguments: object) -> bytes:
    """A job that calls `function(game, *arguments)`."""
    engine = "native" if compiled(game).engine.compiles else compiled(game).engine.name
    return pickle.dumps((compiled(game).key, engine, function, arguments))


def run(job: bytes) -> Any:
    key, engine, function, arguments = pickle.loads(job)
    with _loading:
        game = _loaded(key, engine)
    return function(game, *arguments)


@lru_cache(maxsize=MOST_GAMES)
def _loaded(key: tuple[Any, ...], engine: str) -> Game:
    file, options, players, example, sources = key
    return load(file, dict(options), players, engine, example, dict(sources))


def attempt(job: bytes) -> bytes:
    """The result or the failure, for `outcome`. So whatever else is raised is the transport's."""
    try:
        return pickle.dumps((run(job), None))
    except Exception as failure:
        return pickle.dumps((None, failure))


def outcome(attempted: bytes) -> Any:
    result, failure = pickle.loads(attempted)
    if failure:
        raise failure
    return result


def work(job: bytes, sender: str = "") -> bytes:
    """What a cluster's worker is asked. Every version has it, so that each can refuse another."""
    if sender != fingerprint():
        raise RuntimeError("This worker has another version of Rulewright.")
    return job and attempt(job)


@cache
def fingerprint() -> str:
    """Of all that decides a result. Two checkouts may share a version number and still differ."""
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    library = folder("rulesets") / "lib"
    for root, pattern in (package, "*.py"), (package, "*.lark"), (library, "*.yaml"):
        for path in sorted(root.rglob(pattern), key=lambda path: path.parts):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
