"""Long native calls run on threads of their own, so that the caller's can hear Ctrl-C."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from rulewright.runtime.interrupts import checkpoint

T = TypeVar("T")
GLANCE = 0.1  # seconds in one wait, since on Windows Ctrl-C does not end one


def spawn(function: Callable[..., T], *args: Any, daemon: bool = False) -> Future[T]:
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(function(*args))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, name="rulewright-native", daemon=daemon).start()
    return future


def finish(future: Future[T]) -> T:
    while not future.done():
        checkpoint()
        wait([future], GLANCE)
    return future.result()


def cores() -> int:
    """How many this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
