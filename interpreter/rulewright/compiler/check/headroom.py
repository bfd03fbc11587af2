"""Room on Python's stack for checking, so that what loads does not depend on who calls."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from rulewright.diagnostics import limits

_FRAMES = 10 * limits.DEPTH
_lock = threading.Lock()
_checking = 0


@contextmanager
def headroom() -> Iterator[None]:
    """All threads share the limit, so the first to come raises it and the last restores it."""
    _count(+1)
    try:
        yield
    finally:
        _count(-1)


def _count(change: int) -> None:
    global _checking
    with _lock:
        if 0 in (_checking, _checking + change):
            sys.setrecursionlimit(sys.getrecursionlimit() + change * _FRAMES)
        _checking += change
