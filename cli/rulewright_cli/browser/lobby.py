"""Every game of this server: opening one, finding it by a link, and keeping it over a restart."""

import json
import os
import re
import secrets
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from rulewright.table import Table
from rulewright_cli.browser import limits
from rulewright_cli.browser.catalogue import Catalogue, Choice
from rulewright_cli.browser.limits import Declined
from rulewright_cli.browser.room import Link, Record, Room
from rulewright_cli.kept import SUFFIX

HERE, INVITED = "human", "invited"
_NAMED_STRENGTH = re.compile(r"human|random|computer(:(easy|normal|hard))?")
_TIMED_STRENGTH = re.compile(r"computer:([0-9]{1,6}(?:\.[0-9]{1,6})?)s")


def _is_bounded(agent: str) -> bool:
    """A count of playouts is not: one playout of some rulesets takes minutes."""
    timed = _TIMED_STRENGTH.fullmatch(agent)
    if timed:
        return float(timed[1]) <= limits.THINKING_SECONDS
    return bool(_NAMED_STRENGTH.fullmatch(agent))


class Lobby:
    def __init__(
        self, catalogue: Catalogue, folder: Path, seed: int | None = None, pace: float = 0.6
    ) -> None:
        """`pace` is the least time, in seconds, that a computer's move is seen to take."""
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.catalogue = catalogue
        self.closing = False
        self._folder = folder
        self._seed = seed
        self._pace = pace
        self._lock = threading.RLock()
        self._rooms: dict[Path, Room] = {}
        self._records = {token: record for record in _kept(folder) for token in record.links}

    def start(self, key: str, choice: Choice, seats: Mapping[str, str]) -> str:
        """Opens a new game, and returns its host's token."""
        agents = {player: HERE if seat == INVITED else seat for player, seat in seats.items()}
        if not all(map(_is_bounded, agents.values())):
            raise Declined(
                400,
                "A seat is human, invited, random, computer, or computer:easy, normal, hard "
                f"or a time of up to {limits.THINKING_SECONDS}s.",
            )
        game = self.catalogue.load(key, choice)
        table = Table(game, agents, self._seed)
        invited = {player.casefold() for player, seat in seats.items() if seat == INVITED}
        here = tuple(player for player in table.humans if player.casefold() not in invited)
        return self._admit(table, here, self.catalogue.origin(key), choice.spelt_as_in(game))

    def upload(self, saved: bytes) -> str:
        with self.catalogue.loading:
            table = Table.from_text(saved, engine=self.catalogue.engine)
            tamed = {p: "computer" for p, seat in table.seats.items() if not _is_bounded(seat)}
            if tamed:
                table = Table.from_text(saved, seats=tamed, engine=self.catalogue.engine)
        return self._admit(table, table.humans, None, Choice())

    def find(self, token: str) -> tuple[Room, Link]:
        record = self._records.get(token)
        if record is None or not (record.file in self._rooms or record.file.is_file()):
            raise Declined(404, "No game is kept at this link.")
        room = self._rooms.get(record.file)
        if room is None:
            with self.catalogue.loading:
                table = Table.open(record.file, engine=self.catalogue.engine)
            room = self._open(record, table)
        return room, record.links[token]

    def wake(self) -> None:
        for room in list(self._rooms.values()):
            room.wake()

    def close(self) -> None:
        self.closing = True
        for room in list(self._rooms.values()):
            room.close()

    def _admit(
        self, table: Table, here: tuple[str, ...], origin: str | None, choice: Choice
    ) -> str:
        links = [Link(here, host=True), *(Link((player,)) for player in table.humans), Link(())]
        name = re.sub(r"[^\w-]", "", table.game.name)[:40]
        file = self._folder / f"{name}-{secrets.token_hex(4)}{SUFFIX}"
        record = Record(file, {secrets.token_urlsafe(18): link for link in links}, origin, choice)
        with self._lock:
            self._make_room()
            self._forget_oldest()
            table.save(file)
            _write(record)
            self._records.update(dict.fromkeys(record.links, record))
            self._open(record, table)
        return next(iter(record.links))

    def _open(self, record: Record, table: Table) -> Room:
        with self._lock:
            if record.file not in self._rooms:
                self._make_room()
                self._rooms[record.file] = Room(record, table, self.catalogue, self._pace)
            return self._rooms[record.file]

    def _make_room(self) -> None:
        if len(self._rooms) < limits.OPEN_GAMES:
            return
        idle = (f for f, room in self._rooms.items() if not (room.watched or room.table.unsaved))
        file = next(idle, None)
        if file is None:
            raise Declined(
                429, f"{limits.OPEN_GAMES} games are being played here: close one first."
            )
        self._rooms.pop(file).close()

    def _forget_oldest(self) -> None:
        records = {record.file: record for record in self._records.values()}
        shut = [file for file in records if file not in self._rooms]
        if len(records) >= limits.KEPT_GAMES and shut:
            record = records[min(shut, key=lambda f: f.stat().st_mtime if f.exists() else 0)]
            for file in (record.file, record.uncut, record.file.with_suffix(".json")):
                file.unlink(missing_ok=True)
            for token in record.links:
                del self._records[token]


def _write(record: Record) -> None:
    """The links are the keys to the seats, so only their owner may read the file."""
    fields = {key: value for key, value in asdict(record).items() if key != "file"}
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
    with open(os.open(record.file.with_suffix(".json"), flags, 0o600), "w") as stream:
        json.dump(fields, stream)


def _kept(folder: Path) -> Iterator[Record]:
    for file in folder.glob("*.json"):
        # One damaged record must not keep the other games from opening.
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            fields = json.loads(file.read_bytes())
            links = {
                token: Link(tuple(link["players"]), link["host"])
                for token, link in fields["links"].items()
            }
            yield Record(
                file.with_suffix(SUFFIX), links, fields["origin"], Choice(**fields["choice"])
            )
