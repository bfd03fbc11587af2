"""One open game: its table, the links that lead to it, and the thread that moves for computers.

The lock is held while the table is read or changed, and never while anyone thinks.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from rulewright import Diagnostic, RulesetError
from rulewright.table import Decision, Table
from rulewright_cli.advice import advice
from rulewright_cli.browser import limits
from rulewright_cli.browser.catalogue import Catalogue, Choice
from rulewright_cli.browser.limits import Declined


@dataclass(frozen=True)
class Link:
    """What the holder of one address may do."""

    players: tuple[str, ...]
    host: bool = False


@dataclass(frozen=True)
class Record:
    """What is kept of a room beside its saved game."""

    file: Path
    links: dict[str, Link]
    origin: str | None
    """The path of its ruleset; None for a game that was uploaded."""
    choice: Choice

    @property
    def uncut(self) -> Path:
        """The game as it was before an edit to the ruleset made some of its moves illegal."""
        return self.file.with_name(f"{self.file.stem}-uncut{self.file.suffix}")


class Room:
    def __init__(self, record: Record, table: Table, catalogue: Catalogue, pace: float) -> None:
        self.record = record
        self.table = table
        self.lock = threading.RLock()
        self.listeners: set[Callable[[], None]] = set()
        self.revision = ""
        self.turns: dict[str, str] = {}
        """For each player to move, a stamp that their move must bear."""
        self.faults: list[Diagnostic] = []
        """Why the latest save of the ruleset was not taken up."""
        self.stopped: list[Diagnostic] = []
        """Why luck or a computer could not move."""
        self.notice = ""
        self._catalogue = catalogue
        self._pace = pace
        self._edition = -1
        self._visited = time.monotonic()
        self._driving = self._closed = False
        self._hinting = threading.Lock()
        self._changed()

    @property
    def watched(self) -> bool:
        recent = time.monotonic() - self._visited < limits.IDLE_SECONDS
        return not self._closed and (recent or bool(self.listeners))

    def seated(self, link: Link) -> tuple[str, ...]:
        """The players for whom a link moves. The host has any whom an edit added."""
        known = {player for other in self.record.links.values() for player in other.players}
        humans = self.table.humans
        return tuple(p for p in humans if p in link.players or (link.host and p not in known))

    def wake(self) -> None:
        for listener in list(self.listeners):
            listener()

    def close(self) -> None:
        with self.lock:
            self._closed = True
        self.wake()

    def visit(self) -> None:
        """Catches up with the clock, the saved game and the ruleset, and lets computers move."""
        with self.lock:
            self._visited = time.monotonic()
            self._follow_file()
            if self.table.check_clock():
                self._changed(keep=self.table.to_move)
            self._follow_ruleset()
            self._drive()

    def play(self, link: Link, player: str, turn: str, move: str) -> None:
        with self._acting(link, player):
            if self.turns.get(player) != turn:
                raise Declined(409, "The game has moved on since then.", stale=True)
            waiting = tuple(other for other in self.table.to_move if other != player)
            self.table.play(move, player)
            self._settled()
            self._changed(keep=waiting)

    def undo(self, link: Link, player: str, revision: str) -> None:
        with self._acting(link, player):
            if revision != self.revision:
                raise Declined(409, "The game has moved on since then.", stale=True)
            self.table.undo(None if self.seated(link) == self.table.humans else player)
            self.stopped = []
            self._changed()

    def hints(self, link: Link, player: str) -> tuple[str, list[tuple[str, str]]]:
        self.check_seat(link, player)
        if player not in self.table.to_move:
            raise Declined(409, "It is not your move.")
        if not self._hinting.acquire(blocking=False):
            raise Declined(429, "The computer is already thinking about a hint.")
        try:
            return advice(self.table, player)
        finally:
            self._hinting.release()

    def check_seat(self, link: Link, player: str) -> None:
        if player not in self.seated(link):
            raise Declined(403, "This link does not play that seat.")

    @contextmanager
    def _acting(self, link: Link, player: str) -> Iterator[None]:
        with self.lock:
            self.visit()
            self.check_seat(link, player)
            yield
            self._drive()

    def _settled(self) -> None:
        """A person has moved on from here, so moves that an edit cut off will not come back."""
        self.notice = ""
        with suppress(OSError):
            self.record.uncut.unlink()

    def _changed(self, keep: tuple[str, ...] = ()) -> None:
        """`keep` names players whose question stands, as when another commits beside them."""
        self.revision = secrets.token_hex(6)
        kept = {player: turn for player, turn in self.turns.items() if player in keep}
        self.turns = {player: kept.get(player, self.revision) for player in self.table.to_move}
        self._on_disk = stamp(self.record.file)
        self.wake()

    def _follow_file(self) -> None:
        """`rulewright resume` may have played on in the same file."""
        if stamp(self.record.file) not in (self._on_disk, None):
            with suppress(RulesetError, OSError):
                self.table = Table.open(self.record.file, engine=self._catalogue.engine)
            self._changed()

    def _follow_ruleset(self) -> None:
        catalogue, record = self._catalogue, self.record
        if self._edition == catalogue.edition or record.origin != (catalogue.watched or ""):
            return
        self._edition = catalogue.edition
        try:
            game = catalogue.latest(record.choice)
            if _words(game.sources.values()) != _words(self.table.game.sources.values()):
                whole = self._uncut()
                self._take_up(whole.replayed(game), whole)
            elif not self.faults:
                return
            self.faults = []
        except RulesetError as fault:
            self.faults = fault.diagnostics
        except OSError as failure:
            self.notice = f"The ruleset was not reloaded: {failure.strerror}."
        self._changed()

    def _uncut(self) -> Table:
        with suppress(RulesetError, OSError):
            return Table.open(self.record.uncut, engine="reference")
        return self.table

    def _take_up(self, table: Table, whole: Table) -> None:
        if table.ply < whole.ply:
            whole.save(self.record.uncut, overwrite=True)
        table.save(self.record.file, overwrite=True)
        self.table, self.stopped = table, []
        if table.ply < whole.ply:
            self.notice = (
                f"Ruleset reloaded. Move {table.ply + 1} is no longer legal, so the game stands "
                "before it. Until you move, the later moves come back if an edit allows them."
            )
        else:
            self._settled()
            self.notice = "Ruleset reloaded."

    def _drive(self) -> None:
        if self.table.automatic and not (self._driving or self.stopped or self._closed):
            self._driving = True
            threading.Thread(target=self._move_for_others, daemon=True).start()

    def _move_for_others(self) -> None:
        while True:
            began = time.monotonic()
            try:
                with self.lock:
                    self._driving = self.table.automatic and self.watched and not self.stopped
                    if not self._driving:
                        return
                    table = self.table
                    think = table.thinker()
                decision = think()
                time.sleep(max(0, began + self._pause(decision) - time.monotonic()))
                with self.lock:
                    self._follow_file()
                    waiting = tuple(p for p in table.to_move if p != decision.player)
                    if table is self.table and not self._closed and table.accept(decision):
                        self._changed(keep=waiting)
            except RulesetError as fault:
                with self.lock:
                    if table is self.table:
                        self.stopped = fault.diagnostics
                        self._changed()

    def _pause(self, decision: Decision) -> float:
        """Long enough to follow each move by eye; a deal goes by all at once."""
        last = decision.state.last
        if last is None or last[0] == decision.player == "chance":
            return 0
        return self._pace * (0.45 if last[0] == decision.player else 1)


def stamp(file: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        found = file.stat()
        return found.st_mtime_ns, found.st_size
    return None


def _words(sources: Iterable[str]) -> list[list[str]]:
    """Rulesets, less the differences that saving one in a game makes."""
    return [text.rstrip("\r\n").splitlines() for text in sources]
