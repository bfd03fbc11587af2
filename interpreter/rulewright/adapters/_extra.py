"""Says how to install what an adapter needs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def rl_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as missing:
        raise ModuleNotFoundError(
            f"This needs Rulewright's `rl` extra, as `{missing.name}` is not installed. In your "
            'clone of Rulewright, run: pip install ".[rl]"',
            name=missing.name,
        ) from None
