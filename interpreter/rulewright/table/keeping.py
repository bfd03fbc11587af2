"""Keeps a record in a file at which other tables may be playing too.

This is optimistic concurrency. A table remembers the version of the file that it last read or
wrote, and makes a change only if, under the lock, the file is still that version. Otherwise it
catches up with the file. Moves that catching up would drop go to a copy first, and a file that
cannot be followed is left alone while the game goes on in another.
"""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from operator import is_
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, NamedTuple

from rulewright.diagnostics.errors import RulesetError
from rulewright.game.internal import compiled
from rulewright.table import files, restore, saved
from rulewright.table.record import Refused
from rulewright.table.saved import DamagedSave, Reader, Setting

if TYPE_CHECKING:
    from rulewright.agents import Agent
    from rulewright.game import Game, State


class _End(NamedTuple):
    """Where the moves end in a file that this table wrote, and so where the next ones go."""

    ply: int
    state: State
    offset: int


class KeptRecord(restore.RestorableRecord):
    def __init__(
        self, game: Game, seats: Mapping[str, str | Agent], seed: int, late: str | None
    ) -> None:
        super().__init__(game, seats, seed, late)
        self.unsaved = False
        """The last attempt to write `file` failed; the narration says why."""
        self._tie(None, None, Setting())

    @property
    def file(self) -> Path | None:
        """Where the game is saved after every move. To set it is to take the file over as it now
        stands; `save` is more careful."""
        return self._file

    @file.setter
    def file(self, file: Path | None) -> None:
        path = None if file is None else Path(file)
        self._tie(path, None, self._setting())
        with suppress(OSError):  # the next write will report it
            self._stamp = files.stamp(path) if path else None

    def save(
        self, file: str | os.PathLike[str], overwrite: bool = False, once: bool = False
    ) -> None:
        """Writes the game to `file`, now and, unless `once`, after every move. Raises
        `FileExistsError` rather than replace another file, unless told to. If it is the table's
        own and holds another table's moves, this catches up with them."""
        path = Path(file)
        own = self._file is not None and os.path.realpath(path) == os.path.realpath(self._file)
        if own and not overwrite:
            self._commit(lambda: None)
            return
        if not overwrite and path.exists() and not path.is_file():
            raise _taken(path)
        with files.locked(path) as target:
            if not overwrite and files.stamp(target):
                raise _taken(path)
            end = self._rewrite(target)
            if own or not once:
                self._tie(path, files.stamp(target), self._setting(), end)
                self.unsaved = False

    def catch_up(self) -> bool:
        """Takes in what other tables have written to `file`, and says whether anything changed.
        `play`, `accept`, `undo` and `check_clock` do so first, and then never overwrite it."""
        file = self._file
        return self._overtaken() or self._file != file

    def _tie(
        self, file: Path | None, stamp: files.Stamp | None, filed: Setting, end: _End | None = None
    ) -> None:
        """Notes what the file holds."""
        self._file, self._stamp, self._filed, self._end = file, stamp, filed, end

    # Writing

    def _change(self, change: Callable[[], None]) -> bool:
        """Changes the record and saves it, unless another table has changed the game first."""
        pending, warned = [change], self.unsaved
        try:
            return self._commit(lambda: pending.pop()())
        except OSError as failure:
            if pending:
                change()
            if self._file and not warned:
                self._notice(
                    f"The game could not be saved to {self._file.name}: {failure.strerror}."
                )
            self.unsaved = True
            return True

    def _commit(self, change: Callable[[], None]) -> bool:
        while self._file:
            with files.locked(self._file) as target:
                found = files.stamp(target)
                if found in (None, self._stamp):
                    self.unsaved = True  # and so it stays, should Ctrl-C come now
                    change()
                    end = (found and self._amend(target)) or self._rewrite(target)
                    self._tie(self._file, files.stamp(target), self._setting(), end)
                    self.unsaved = False
                    return True
            if self._follow():
                return False
        change()
        return True

    def _rewrite(self, target: Path) -> _End:
        moves = _encoded(saved.write_setting(self._setting()), *self._lines)
        if self._end is None:  # the first write since the file was opened
            files.sweep(target)
        files.rewrite(target, moves + _encoded(self._closing()))
        return _End(self.ply, self.state, len(moves))

    def _amend(self, target: Path) -> _End | None:
        """Writes only the new moves, so that the ten-thousandth costs no more than the first."""
        end = self._end
        if end is None or end.ply > self.ply or self._states[end.ply] is not end.state:
            return None
        moves = _encoded(*self._lines[end.ply :])
        tail = moves + _encoded(self._closing())
        if self._setting() == self._filed and files.amend(target, end.offset, tail):
            return _End(self.ply, self.state, end.offset + len(moves))
        return None

    # Catching up

    def _overtaken(self) -> bool:
        try:
            return self._follow()
        except OSError:  # the next write will report it
            return False

    def _follow(self) -> bool:
        """Whether the game has changed, to agree with the file."""
        file = self._file
        if file is None or files.stamp(file) in (None, self._stamp):
            return False
        data, stamp = files.read(file, saved.MOST_READ)
        read = self._read(data) if stamp else None
        if read is None:
            if stamp:
                new = self._go_on_beside(file)
                self._notice(f"{file.name} no longer holds this game, which goes on in {new.name}.")
            return False
        other, setting = read
        shared = self._shared(other)
        if self.unsaved and shared == other.ply and not other.forfeited:
            self._tie(file, stamp, setting)  # it holds nothing that this table lacks
            return False
        copy = self._write_beside(file) if self._would_lose(other, shared) else None
        before = (self.ply, shared, self.forfeited, self.seats)
        self._adopt(other, shared)
        self._tie(file, stamp, setting)
        self.unsaved = False
        if copy:
            self._notice(f"The game was changed elsewhere. As it stood here, it is in {copy.name}.")
        return before != (self.ply, self.ply, self.forfeited, self.seats)

    def _read(self, data: bytes) -> tuple[KeptRecord, Setting] | None:
        """None if it is damaged, or some other game. An edit to its ruleset leaves it the same."""
        try:
            reader = Reader(data, "")
            setting = reader.setting()
            if (setting.seed, _stem(setting.file)) != (self.seed, _stem(self.game.file)):
                return None
            game = self.game
            if _rules(setting) != _rules(
                Reader(saved.write_setting(self._setting()), "").setting()
            ):
                game = restore.game_of(reader, setting, compiled(game).engine.name)
            seats: dict[str, str | Agent] = {**restore.seats_of(reader, setting, game)}
            # What was chosen at this table stands, unless the file has changed in that respect.
            for player, seat in self._seats.given.items():
                same = setting.seats.get(player) == self._filed.seats.get(player)
                if player in game.players and (same or not isinstance(seat, str)):
                    seats[player] = seat
            late = self.late if setting.late == self._filed.late else setting.late
            other = KeptRecord(game, seats, self.seed, late)
            other._replay(reader, self._states, self._lines)
        except RulesetError:
            return None
        return other, setting

    def _shared(self, other: KeptRecord) -> int:
        """How many moves the two have in common; -1 under other rules."""
        return sum(map(is_, self._states, other._states)) - 1

    def _would_lose(self, other: KeptRecord, shared: int) -> bool:
        """Whether this table has moves that the other lacks, beyond what one undo takes back."""
        if other._lines[: self.ply] == self._lines:
            return False
        try:
            return self.unsaved or shared < self._undo_point(None)
        except Refused:
            return True

    def _adopt(self, other: KeptRecord, shared: int) -> None:
        self._untell(shared)
        if other.game is not self.game or other.seats != self.seats:
            self._seats = other._seats
        self.game, self.late, self.forfeited = other.game, other.late, other.forfeited
        self._states, self._lines = other._states, other._lines

    # Leaving a file as it is

    def _write_beside(self, file: Path) -> Path:
        new = files.claim(lambda n: file.with_name(f"{file.stem[:60]}-{n + 2}{file.suffix}"), file)
        try:
            self.save(new, once=True)
        except OSError:
            new.unlink()
            raise
        return new

    def _go_on_beside(self, file: Path) -> Path:
        self.file = new = self._write_beside(file)
        self.unsaved = False
        return new

    def _recover(self, file: Path, stamp: files.Stamp | None, damage: DamagedSave) -> bool:
        """Goes on from a saved game that ends early, unless its file has changed since `stamp`."""
        moves = f"the {self.ply} move{'s' * (self.ply != 1)}"
        if damage.diagnostics[0].code == saved.CORRECTED:
            try:
                where = f"in {self._go_on_beside(file).name}"
            except OSError as failure:
                where = f"but not in that folder ({failure.strerror})"
            self._notice(
                f"{file.name} rests on a result that has since been corrected, and is left as it "
                f"is. The game goes on from {moves} before that, {where}."
            )
            return True
        with files.locked(file) as target:
            if files.stamp(target) != stamp:
                return False
            copy = files.claim(lambda n: Path(f"{file}.damaged{n or ''}"), target)
            files.copy(target, copy)
            end = self._rewrite(target)
            self._tie(file, files.stamp(target), self._setting(), end)
        self._notice(
            f"Going on from {moves} before the damage. The damaged file is kept as {copy.name}."
        )
        return True


def _rules(setting: Setting) -> Setting:
    """All that decides which game is loaded."""
    sources = {name: _trimmed(text) for name, text in setting.sources.items()}
    return replace(
        setting, sources=sources, seats=dict.fromkeys(setting.seats, ""), late=None, corrected=False
    )


def _trimmed(text: str) -> str:
    return "\n".join(map(str.rstrip, text.split("\n")))


def _stem(name: str) -> str:
    return PurePath(name).stem


def _encoded(*parts: str) -> bytes:
    return "".join(parts).encode(errors="replace")


def _taken(file: Path) -> FileExistsError:
    return FileExistsError(errno.EEXIST, "There is such a file already", str(file))
