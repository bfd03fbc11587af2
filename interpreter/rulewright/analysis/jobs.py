"""What a worker does, wherever it is. A job travels as bytes, with its ruleset's text inside."""

import os
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from rulewright.game import Game, load

MOST_GAMES = 32
"""How many different games a worker keeps compiled."""
_loading = threading.Lock()


def packed(game: Game, function: Callable[..., object], *arguments: object) -> bytes:
    """A job that calls `function(game, *arguments)`."""
    engine = "native" if game._engine.compiles else game._engine.name
    return pickle.dumps((game._key, engine, function, arguments))


def work(job: bytes) -> Any:
    key, engine, function, arguments = pickle.loads(job)
    with _loading:
        game = _loaded(key, engine)
    return function(game, *arguments)


@lru_cache(maxsize=MOST_GAMES)
def _loaded(key: tuple[Any, ...], engine: str) -> Game:
    file, options, players, example, sources = key
    return load(file, dict(options), players, engine, example, dict(sources))


def serve() -> None:
    """A local worker's life: jobs on standard input, and their results on standard output."""
    jobs, results = queue.SimpleQueue[bytes](), sys.stdout.buffer
    sys.stdout = sys.stderr

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)  # the parent has gone, so even a job in hand is of no use

    threading.Thread(target=listen, daemon=True).start()
    while True:
        result, failure = None, None
        try:
            result = work(jobs.get())
        except Exception as raised:
            failure = raised
        pickle.dump((result, failure), results)
        results.flush()
