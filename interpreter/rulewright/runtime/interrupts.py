"""Stopping the rules between two steps, on a thread that cannot hear Ctrl-C."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_checks: ContextVar[tuple[Callable[[], object], ...]] = ContextVar("checks", default=())


@contextmanager
def interruptible(check: Callable[[], object]) -> Iterator[None]:
    """Within the block, this thread calls `check` before each step of any game's rules, and often
    while the computer thinks. Whatever it raises ends the work, and leaves no move half made."""
    token = _checks.set((*_checks.get(), check))
    try:
        yield
    finally:
        _checks.reset(token)


def checkpoint() -> None:
    for check in _checks.get():
        check()
