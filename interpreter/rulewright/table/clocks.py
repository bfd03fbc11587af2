"""The clock on each human's move."""

from collections.abc import Callable, Collection


class Clocks:
    def __init__(self, timer: Callable[[], float]) -> None:
        self.timer = timer
        self._due: dict[str, float] = {}
        self._rung: set[str] = set()

    def start(self, player: str, seconds: float) -> None:
        self._due.setdefault(player, self.timer() + seconds)

    def left(self, player: str) -> float | None:
        return self._due[player] - self.timer() if player in self._due else None

    def ring(self) -> str | None:
        """A player whose time has run out, once for each move that is late."""
        now = self.timer()
        late = [p for p, due in self._due.items() if due <= now and p not in self._rung]
        player = min(late, key=self._due.__getitem__, default=None)
        self._rung.update([player] if player else [])
        return player

    def stop(self, but: Collection[str] = ()) -> None:
        self._due = {player: due for player, due in self._due.items() if player in but}
        self._rung &= set(but)
