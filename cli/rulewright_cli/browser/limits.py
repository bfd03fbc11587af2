"""What one server will do for its visitors, and how it says no."""

from typing import Any

REQUEST_BYTES = 64 << 10
UPLOAD_BYTES = 4 << 20  # a saved game holds its ruleset, which may be 1 MiB
OPEN_GAMES = 64  # in memory; one that nobody is watching makes way, and waits on disk
IDLE_SECONDS = 3.0  # with no page waiting for news; its computers then rest too
KEPT_GAMES = 1000  # on disk; the one left longest makes way
LOADS_AT_ONCE = 4
LISTENERS = 32  # pages waiting for news of one game
THINKING_SECONDS = 10


class Declined(Exception):
    """A request is refused, with an HTTP status and a sentence for whoever made it."""

    def __init__(self, status: int, message: str, **more: Any) -> None:
        super().__init__(message)
        self.status = status
        self.more = more
