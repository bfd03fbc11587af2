"""One open game: its table, the links that lead to it, and the thread that moves for computers.

The lock is held while the table is read or changed, and never while anyone thinks.
"""

import math
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rulewright import Diagnostic, IllegalMove, RulesetError, agents, interruptible
from rulewright.table import Decision, Refused, Table
from rulewright_cli import kept
from rulewright_cli.advice import advice
from rulewright_cli.browser import limits
from rulewright_cli.browser.catalogue import Catalogue
from rulewright_cli.browser.jobs import Abandoned
from rulewright_cli.browser.limits import Declined
from rulewright_cli.browser.proposals import Proposal
from rulewright_cli.browser.records import Cut, Link, Record
from rulewright_cli.browser.reloading import reloaded, same_rules, stands


class Room:
    def __init__(self, record: Record, table: Table, catalogue: Catalogue, pace: float) -> None:
        self.record = record
        self.table = table
        self.lock = threading.RLock()
        self.listeners: set[Callable[[], None]] = set()
        self.revision = ""
        self.turns: dict[str, str] = {}
        """For each player to move, a stamp that their move must bear."""
        self.proposal: Proposal | None = None
        self._faults: list[Diagnostic] = []
        """Why the latest save of the ruleset was not taken up."""
        self._stopped: list[Diagnostic] = []
        """Why luck or a computer could not move."""
        self._tripped: dict[str, list[Diagnostic]] = {}
        """By player, why the move that they last tried could not be made."""
        self._notice, self._notice_ends = "", 0.0
        self._catalogue = catalogue
        self._pace = pace
        self._edition = -1
        self._visited = time.monotonic()
        self._patience = limits.WORK_SECONDS
        """For how long after a visit a computer that has begun to think may go on."""
        self._on_disk = kept.stamp(record.file)
        self._recorded = record.file, record.cut
        self._driving = self._closed = False
        self._hinting = threading.Lock()
        self._changed()

    @property
    def watched(self) -> bool:
        recent = time.monotonic() - self._visited < limits.IDLE_SECONDS
        return not self._closed and (recent or bool(self.listeners))

    @property
    def stale(self) -> bool:
        """Whether a visit may have something to catch up with. It is quick, and takes no lock."""
        edited = self._edition != self._catalogue.edition
        return edited or kept.stamp(self.record.file) != self._on_disk

    @property
    def notice_seconds(self) -> float | None:
        """For how much longer the notice is news; None if it lasts until someone moves."""
        left = self._notice_ends - time.monotonic()
        return round(left, 1) if 0 < left < math.inf else None

    @property
    def notice(self) -> str:
        if self._notice and time.monotonic() < self._notice_ends:
            return self._notice
        return self.record.cut.notice if self.record.cut else ""

    def say(self, notice: str, lasting: bool = False) -> None:
        seconds = math.inf if lasting else limits.NOTICE_SECONDS
        self._notice, self._notice_ends = notice, time.monotonic() + seconds

    def faults(self, link: Link) -> list[Diagnostic]:
        """What a player tried is their own affair, and the host's, who has the rules to mend."""
        players = self._tripped if link.host else self.seated(link)
        tripped = (found for player in players for found in self._tripped.get(player, ()))
        return list(dict.fromkeys([*self._faults, *self._stopped, *tripped]))

    def discreetly(self, fault: RulesetError) -> list[Diagnostic]:
        """A fault in play may quote a value that is a secret."""
        secret = self.table.game.has_secrets or self.table.committing
        return fault.without_secrets() if secret else fault.diagnostics

    def agent(self, player: str) -> str:
        """A saved game may ask for more thought than a server will give."""
        seat = self.table.seats[player]
        return seat if limits.is_bounded(seat, self.table.game.strategies) else "computer"

    def seated(self, link: Link) -> tuple[str, ...]:
        """The players for whom a link moves. The host has any whom an edit added."""
        known = {player for other in self.record.links.values() for player in other.players}
        humans = self.table.humans
        return tuple(p for p in humans if p in link.players or (link.host and p not in known))

    def wake(self) -> None:
        for listener in list(self.listeners):
            listener()

    def left(self) -> None:
        """A page has hung up while waiting for news."""
        self._visited, self._patience = time.monotonic(), limits.IDLE_SECONDS

    def close(self) -> None:
        """It takes no lock, which slow work may be holding."""
        self._closed = True
        self.wake()

    def save_at_last(self) -> bool:
        """Lets a write finish, or tries a failed one again. Whether every move is on the disk."""
        if self.table.unsaved and self.lock.acquire(timeout=1):
            with suppress(OSError):
                self.table.save(self.table.file or self.record.file)
            self.lock.release()
        return not self.table.unsaved

    def visit(self) -> None:
        """Catches up with the saved game, the clock and the ruleset, and lets computers move."""
        with self.lock:
            self._visited, self._patience = time.monotonic(), limits.WORK_SECONDS
            self._follow_file()
            if self.table.check_clock():
                self.stir()
            self._follow_ruleset()
            self._visited = time.monotonic()
            self.drive()

    def play(self, link: Link, player: str, turn: str, move: str) -> None:
        with self.acting(link, player):
            check_stamp(turn, self.turns.get(player))
            waiting = tuple(other for other in self.table.to_move if other != player)
            try:
                self._play(link, player, move)
            except RulesetError as fault:
                self._tripped[player] = self.discreetly(fault)
                self.stir()
                raise
            self.moved_on(keep=waiting)

    def _play(self, link: Link, player: str, text: str) -> None:
        """Text that names no move is a record. It moves for no person who sits elsewhere, and for
        no seat whose refusals could tell a secret."""
        table, seated, ply = self.table, self.seated(link), self.table.ply
        try:
            return table.play(text, player)
        except IllegalMove as refusal:
            if refusal.rule or isinstance(refusal, Refused):
                raise
        alone = seated == table.humans and not table.game.has_secrets
        private = table.game.has_private_information or table.committing
        try:
            table.play_record(text, [player] if private else None if alone else seated)
        except (IllegalMove, RulesetError):
            if table.ply > ply:
                self.moved_on(keep=())
                self.drive()
            raise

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
    def acting(self, link: Link, player: str) -> Iterator[None]:
        with self.lock:
            self.visit()
            self.check_seat(link, player)
            yield
            self.drive()

    def stir(self) -> None:
        """There is news, but the position stands."""
        self._changed(keep=self.table.to_move)

    def moved_on(self, notice: str = "", keep: tuple[str, ...] = ()) -> None:
        """A person has changed the game, so what was said or asked of it is out of date."""
        self.proposal, self._stopped, self._tripped = None, [], {}
        self.say(notice)
        self._changed(keep)

    def _changed(self, keep: tuple[str, ...] = ()) -> None:
        """`keep` names players whose question stands, as when another commits beside them."""
        self.revision = secrets.token_hex(6)
        held = {player: turn for player, turn in self.turns.items() if player in keep}
        table, record = self.table, self.record
        self.turns = {player: held.get(player, self.revision) for player in table.to_move}
        if table.to_move == ("chance",):  # which may move for one of those who answer together
            self.turns = held
        self._announced = table.state, table.forfeited, table.seats
        record.file = table.file or record.file  # an old one is to be left as it is
        if record.cut and not stands(record.cut, table):
            record.cut = None
        if self._recorded != (record.file, record.cut):
            with suppress(OSError):  # the game is listed among the kept ones all the same
                record.write()
                self._recorded = record.file, record.cut
        self.wake()
        if table.over:
            with suppress(RulesetError):
                kept.note(table)

    def _follow_file(self) -> None:
        """`rulewright resume`, or another server, may have played on in the same file."""
        table, on_disk = self.table, kept.stamp(self.record.file)
        table.catch_up()
        self._on_disk = on_disk
        # The table also catches up by itself, when it refuses a move that came too late.
        state, *rest = self._announced
        if state is not table.state or rest != [table.forfeited, table.seats]:
            self.moved_on()
        elif table.file != self.record.file:
            self.stir()

    def _follow_ruleset(self) -> None:
        catalogue, edition = self._catalogue, self._catalogue.edition
        if self._edition == edition or self.record.origin != (catalogue.watched or ""):
            self._edition = edition
            return
        shown = self._faults, self._notice
        try:
            game = catalogue.latest(self.record.choice)
            while not same_rules(game, self.table.game):
                if taken := reloaded(self.table, game):
                    self._take_up(*taken)
                    break
                self._follow_file()
            self._faults = []
        except RulesetError as fault:
            self._faults = fault.diagnostics
            self.say("")
        except OSError as failure:
            self.say(f"The ruleset was not reloaded: {failure.strerror}.", lasting=True)
        self._edition = edition  # only now, since the work may be abandoned
        if shown != (self._faults, self._notice):
            self.stir()

    def _take_up(self, table: Table, cut: Cut | None) -> None:
        self.table, self.record.cut = table, cut
        self.moved_on("" if cut else "Ruleset reloaded.")

    def drive(self) -> None:
        if self.table.automatic and not (self._driving or self._stopped or self._closed):
            self._driving = True
            threading.Thread(target=self._move_for_others, daemon=True).start()

    def _move_for_others(self) -> None:
        try:
            with interruptible(self._check):
                while self._move_once():
                    pass
        except Abandoned:
            with self.lock:
                self._driving = False
                if self.watched:  # someone came back just then
                    self.drive()

    def _check(self) -> None:
        if self._closed or not (
            self.listeners or time.monotonic() < self._visited + self._patience
        ):
            raise Abandoned

    def _move_once(self) -> bool:
        began, table = time.monotonic(), self.table
        try:
            with self.lock:
                self._follow_file()
                table = self.table
                self._driving = table.automatic and self.watched and not self._stopped
                if not self._driving:
                    return False
                think = self._thinker()
            decision = think()
            time.sleep(max(0, began + self._pause(decision) - time.monotonic()))
            with self.lock:
                waiting = tuple(p for p in self.turns if p != decision.player)
                if table is self.table and not self._closed and table.accept(decision):
                    self._changed(keep=waiting)
        except RulesetError as fault:
            with self.lock:
                if table is self.table:
                    self._stopped = self.discreetly(fault)
                    self._changed()
        return True

    def _thinker(self) -> Callable[[], Decision]:
        table = self.table
        state, player = table.state, table.to_move[0]
        if player == "chance" or self.agent(player) == table.seats[player]:
            return table.thinker()
        stand_in = agents.agent(self.agent(player), table.seed)
        return lambda: Decision(state, player, stand_in.choose(agents.observe(state, player)))

    def _pause(self, decision: Decision) -> float:
        """Long enough to follow each move by eye; a deal or a selection goes by all at once."""
        last = decision.state.last
        if last is None or last[0] == decision.player == "chance":
            return 0
        if decision.move.arguments and last[0] == decision.player:
            asked = decision.state.scene(decision.player).question
            if asked and asked.picked:
                return 0
        return self._pace * (0.45 if last[0] == decision.player else 1)


def check_stamp(given: str, current: str | None) -> None:
    if given != current:
        raise Declined(409, "The game has moved on since then.", stale=True)
