"""Every game of this server: opening one, finding it by a link, and keeping it over a restart."""

import re
import secrets
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rulewright.table import DamagedSave, Table
from rulewright_cli import kept
from rulewright_cli.browser import company, limits
from rulewright_cli.browser.catalogue import Catalogue, Choice
from rulewright_cli.browser.limits import Declined
from rulewright_cli.browser.records import Link, Record
from rulewright_cli.browser.room import Room

HERE, INVITED = "human", "invited"
_CORRECTED = (
    "This game rests on a result that has since been corrected, and goes on from before it."
)


class Damaged(Exception):
    """A kept game does not open. This holds nothing of the file's text, which is all secret."""

    def __init__(self, line: int, plies: int | None) -> None:
        self.line = line
        self.plies = plies
        """How many moves can be recovered, if any game can."""


class Lobby:
    def __init__(
        self, catalogue: Catalogue, folder: Path, seed: int | None = None, pace: float = 0.6
    ) -> None:
        """`pace` is the least time, in seconds, that a computer's move is seen to take."""
        self.catalogue = catalogue
        self._folder = kept.prepared(folder)
        self._seed = seed
        self._pace = pace
        self._lock = threading.RLock()
        self._closed = False
        self._rooms: dict[Record, Room] = {}
        self._damage: dict[Record, tuple[object, int, int | None]] = {}
        """So that a page which keeps asking does not have the game replayed each time."""
        records = filter(None, map(Record.read, folder.glob("*.json")))
        self._records = {token: record for record in records for token in record.links}

    # New games. Each gives its host's token.

    def start(self, key: str, choice: Choice, seats: Mapping[str, str]) -> str:
        agents = {player: HERE if seat == INVITED else seat for player, seat in seats.items()}
        game = self.catalogue.load(key, choice)
        if not all(limits.is_bounded(seat, game.strategies) for seat in agents.values()):
            raise Declined(
                400,
                "A seat is human, invited, random, one of the game's strategies, computer, or "
                f"computer:easy, normal, hard or a time of up to {limits.THINKING_SECONDS}s.",
            )
        table = Table(game, agents, self._seed)
        invited = {player.casefold() for player, seat in seats.items() if seat == INVITED}
        here = tuple(player for player in table.humans if player.casefold() not in invited)
        return self._admit(table, here, self.catalogue.origin(key), choice.spelt_as_in(game))

    def upload(self, saved: bytes) -> str:
        try:
            table, notice = Table.from_text(saved, engine=self.catalogue.engine), ""
        except DamagedSave as damage:
            if not (damage.table and kept.is_corrected(damage)):
                raise
            table, notice = damage.table, _correction(damage, damage.table)
        return self._admit(table, table.humans, None, Choice(), notice)

    def carry_on(self, name: str) -> str:
        """Gives a kept game links, if it has none. It goes on in its own file."""
        file = next((file for file in kept.files(self._folder) if file.name == name), None)
        if file is None:
            raise Declined(404, "No such game is kept.")
        if known := self._hosts().get(file):
            return known
        try:
            table = Table.open(file, engine=self.catalogue.engine)
        except DamagedSave as damage:
            if damage.table is None:
                raise Declined(422, f"{name} is damaged at line {_line(damage)}.") from None
            table = damage.table  # its page will say so, and offer a way on
        record = self._register(file, table.humans, table.humans, None, Choice())
        if table.file:
            self._open(record, table)
        return record.host_token

    def rematch(self, room: Room, link: Link) -> None:
        """Only the host starts a game, so a guest asks for one."""
        if not link.host:
            return company.ask_for_rematch(room, link)
        company.check_over(room)
        company.rematch(room, self._new_file(room.table), self._seed)

    # Kept games

    def listing(self) -> list[dict[str, Any]]:
        hosts = self._hosts()
        return [
            {"name": file.name, "played": played, "token": hosts.get(file), **asdict(summary)}
            for file, played, summary in kept.games(self._folder)
        ]

    def find(self, token: str) -> tuple[Record, Link]:
        record = self._records.get(token)
        if record is None or not (record in self._rooms or record.file.is_file()):
            raise Declined(404, "No game is kept at this link.")
        return record, record.links[token]

    def visit(self, record: Record, recover: bool = False) -> Room:
        """Opens the room if need be, and brings it up to date. Raises `Damaged`."""
        room = self._rooms.get(record) or self._reopen(record, recover)
        room.visit()
        return room

    def wake(self) -> None:
        for room in list(self._rooms.values()):
            room.wake()

    def close(self) -> None:
        self._closed = True
        for room in list(self._rooms.values()):
            room.close()

    def unsaved(self) -> list[Path]:
        """Once closed: tries again to save what could not be, and names the files that fail."""
        return [room.record.file for room in list(self._rooms.values()) if not room.save_at_last()]

    def _hosts(self) -> dict[Path, str]:
        return {record.file: record.host_token for record in set(self._records.values())}

    def _reopen(self, record: Record, recover: bool) -> Room:
        # Another server may have moved the game to a new file.
        record.file = (Record.read(record.path) or record).file
        now, engine, notice = kept.stamp(record.file), self.catalogue.engine, ""
        then, line, plies = self._damage.get(record, (None, 0, None))
        if now and now == then and not recover:
            raise Damaged(line, plies)
        try:
            try:
                table = Table.open(record.file, engine=engine, recover=recover)
            except DamagedSave as damage:
                if not (damage.table and kept.is_corrected(damage)):
                    raise
                table = Table.open(record.file, engine=engine, recover=True)
                notice = _correction(damage, table)
        except DamagedSave as damage:
            line, plies = _line(damage), damage.table.ply if damage.table else None
            self._damage[record] = (now, line, plies)
            raise Damaged(line, plies) from None
        if table.file is None:
            raise Declined(507, "The server could not write a new file for this game.")
        return self._open(record, table, notice)

    def _admit(
        self,
        table: Table,
        here: tuple[str, ...],
        origin: str | None,
        choice: Choice,
        notice: str = "",
    ) -> str:
        file = self._new_file(table)
        with self._lock:
            self._make_room()
            table.save(file)
            record = self._register(file, table.humans, here, origin, choice)
            self._open(record, table, notice)
        return record.host_token

    def _new_file(self, table: Table) -> Path:
        self._forget_one()
        name = re.sub(r"[^\w-]", "", table.game.name)[:40]
        return self._folder / f"{name}-{secrets.token_hex(4)}{kept.SUFFIX}"

    def _register(
        self,
        file: Path,
        humans: tuple[str, ...],
        here: tuple[str, ...],
        origin: str | None,
        choice: Choice,
    ) -> Record:
        links = [Link(here, host=True), *(Link((player,)) for player in humans), Link(())]
        tokens = {secrets.token_urlsafe(18): link for link in links}
        path = self._folder / f"{file.stem}.json"
        if path.exists():  # another server's, or one whose game has moved to a new file
            path = path.with_stem(f"{file.stem}-{secrets.token_hex(4)}")
        record = Record(path, file, tokens, origin, choice)
        record.write()
        self._records = self._records | dict.fromkeys(tokens, record)
        return record

    def _open(self, record: Record, table: Table, notice: str = "") -> Room:
        with self._lock:
            if record not in self._rooms:
                self._make_room()
                self._rooms[record] = room = Room(record, table, self.catalogue, self._pace)
                room.say(notice, lasting=True)
                if self._closed:
                    room.close()
            return self._rooms[record]

    def _make_room(self) -> None:
        if len(self._rooms) < limits.OPEN_GAMES:
            return
        idle = (r for r, room in self._rooms.items() if not (room.watched or room.table.unsaved))
        record = next(idle, None)
        if record is None:
            raise Declined(
                429, f"{limits.OPEN_GAMES} games are being played here: close one first."
            )
        self._rooms.pop(record).close()

    def _forget_one(self) -> None:
        """The oldest finished game makes way, or else one in which nobody has moved."""
        files = kept.newest_first(self._folder.glob(f"*{kept.SUFFIX}"))
        if len(files) < limits.KEPT_GAMES:
            return
        busy = {record.file for record, room in list(self._rooms.items()) if room.watched}
        shut = [file for file in reversed(files) if file not in busy]
        with kept.index() as known:
            file = next((f for f in shut if known.summary(f).over), None) or next(
                (f for f in shut if not known.summary(f).begun), None
            )
        if file is None:
            message = f"{len(files):,} unfinished games are kept here: finish or delete one first."
            raise Declined(507, message)
        with self._lock:
            file.unlink(missing_ok=True)
            for record in {r for r in self._records.values() if r.file == file}:
                record.path.unlink(missing_ok=True)
                with suppress(KeyError):
                    self._rooms.pop(record).close()
            self._records = {t: r for t, r in self._records.items() if r.file != file}


def _line(damage: DamagedSave) -> int:
    return damage.diagnostics[0].line


def _correction(damage: DamagedSave, table: Table) -> str:
    """The message may quote the move, which in some games is a secret."""
    secret = table.game.has_secrets or table.committing
    return _CORRECTED if secret else damage.diagnostics[0].message
