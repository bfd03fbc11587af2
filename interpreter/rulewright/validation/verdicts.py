"""What earlier runs found out about slips, kept in the user's cache so that a rerun is quick.

A fact is a digest of all that it rests on, so none can go stale: it is just never asked for again.
"""

import hashlib
import re
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version

from rulewright.agents.learning.store import cache_folder

_MOST_FACTS = 20_000


class Verdicts:
    """A cache that cannot be read or written only makes a rerun slower."""

    def __init__(self, name: str) -> None:
        self._name, self._version = re.sub(r"[^\w-]", "-", name)[:40], ""
        with suppress(PackageNotFoundError):
            self._version = version("rulewright")
        self._facts = dict[str, None]()
        with suppress(OSError, ValueError):
            self._facts = dict.fromkeys((cache_folder() / "slips" / self._name).read_text().split())

    def knows(self, *fact: object) -> bool:
        return digest(self._version, fact) in self._facts

    def learn(self, *fact: object) -> None:
        self._facts[digest(self._version, fact)] = None

    def keep(self) -> None:
        with suppress(OSError):
            (folder := cache_folder() / "slips").mkdir(parents=True, exist_ok=True)
            (folder / self._name).write_text("\n".join(list(self._facts)[-_MOST_FACTS:]))


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]
