"""The table: who sits where, whose move it is, and what each may be shown."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from rulewright.core import luck
from rulewright.diagnostics.errors import IllegalMove, RulesetError
from rulewright.diagnostics.report import listing
from rulewright.game.state import CHANCE
from rulewright.table import files, saved, undoing
from rulewright.table.clocks import Clocks
from rulewright.table.narration import Seen, Told, narrate
from rulewright.table.seats import HUMAN, Seats
from rulewright.views.english import proper, winning

if TYPE_CHECKING:
    from rulewright.agents import Agent
    from rulewright.game import Game, Move, State
    from rulewright.scene.model import Scene


class Refused(IllegalMove):
    """The table will not do what was asked. `rule` names the rule that says so, if one does."""


@dataclass(frozen=True)
class Decision:
    """What luck or a computer chose, and in which state."""

    state: State
    player: str
    move: Move


class Table:
    """One game in progress. It prints nothing and starts no thread.

    A seat is `human`, `random`, `computer`, `computer:STRENGTH` or an `Agent`. By default the
    first is human and the rest computer. `late` overrides what the ruleset's clock does.
    """

    def __init__(
        self,
        game: Game,
        seats: Mapping[str, str | Agent] | None = None,
        seed: int | None = None,
        late: str | None = None,
        timer: Callable[[], float] = time.monotonic,
    ) -> None:
        if late is not None and late not in saved.LATE:
            raise ValueError(f"`late` is {listing(saved.LATE, 'or')}, not `{late}`.")
        if seed is not None and not 0 <= seed < 1 << 63:
            raise ValueError("A seed is a whole number from 0 to 2**63 - 1.")
        self.game = game
        self.seed = int.from_bytes(os.urandom(8)) >> 1 if seed is None else seed
        self.late = late
        self.forfeited: str | None = None
        self.file: Path | None = None
        """Where the game is saved after every move."""
        self.unsaved = False
        """The last attempt to write `file` failed; the narration says why."""
        self._seats = Seats(game, seats or {}, self.seed)
        self._clocks = Clocks(timer)
        self._states = [game.start()]
        self._written: list[str] = []
        self._seen: dict[str | None, dict[int, Seen]] = {}
        self._notices: list[Told] = []

    @classmethod
    def at(
        cls, state: State, seats: Mapping[str, str | Agent] | None = None, seed: int | None = None
    ) -> Table:
        """A table at which the moves that led to `state` have been made."""
        table = cls(state.game, seats, seed)
        for player, move in state.history[len(table.state.history) :]:
            table._advance(move, player)
        return table

    # Who, and where the game stands

    @property
    def state(self) -> State:
        """The referee's state: it holds every secret, so show players `scene` instead."""
        return self._states[-1]

    @property
    def ply(self) -> int:
        """How many moves have been made at this table."""
        return len(self._states) - 1

    @property
    def seats(self) -> dict[str, str]:
        return dict(self._seats.names)

    @property
    def humans(self) -> tuple[str, ...]:
        return tuple(player for player, name in self._seats.names.items() if name == HUMAN)

    @property
    def to_move(self) -> tuple[str, ...]:
        return () if self.forfeited else self.state.to_move

    @property
    def over(self) -> bool:
        return not self.to_move

    @property
    def winners(self) -> tuple[str, ...]:
        if self.forfeited:
            return tuple(player for player in self.game.players if player != self.forfeited)
        return self.state.winners

    @property
    def automatic(self) -> bool:
        """The next move is luck's or a computer's. Commits are made in seat order."""
        return not self.over and self.to_move[0] not in self.humans

    @property
    def committing(self) -> bool:
        """The next move is a commit that the other players must not see."""
        return undoing.committing(self.state)

    # Moving

    def moves(self, player: str) -> list[Move]:
        """The player's legal moves; none if it is not their turn."""
        return list(self.state.moves(player)) if player in self.to_move else []

    def play(self, move: str | Move, player: str | None = None) -> None:
        """Makes a player's move, or raises `IllegalMove`."""
        self.check_clock()
        self._advance(move, self._mover(player))

    def thinker(self) -> Callable[[], Decision]:
        """A job that decides the `automatic` move, for `accept`. Any thread may run it."""
        if not self.automatic:
            raise Refused("Neither luck nor a computer is to move.")
        state, player, ply = self.state, self.to_move[0], self.state.ply
        if player == CHANCE:
            move = state.moves()[luck.pick(self.seed, 0, ply, state.weights())]
            return lambda: Decision(state, player, move)
        return lambda: Decision(state, player, self._seats.choose(state, player))

    def accept(self, decision: Decision) -> bool:
        """Makes the decided move, unless the game has moved on since."""
        current = decision.state is self.state and not self.over
        if current:
            self._advance(decision.move, decision.player)
        return current

    def run(self) -> None:
        """Lets luck and the computers move until a human must, or the game is over."""
        while self.automatic:
            self.accept(self.thinker()())

    def can_undo(self, player: str | None = None) -> bool:
        try:
            self._undo_point(player)
        except Refused:
            return False
        return True

    def undo(self, player: str | None = None) -> None:
        """Takes back a player's last move, by default any human's, and all that followed it."""
        ply = self._undo_point(player)
        del self._states[ply + 1 :], self._written[ply:]
        self._seen.clear()
        self._notices = [notice for notice in self._notices if notice.ply <= ply]
        self._changed()

    def replayed(self, game: Game) -> Table:
        """A table for a changed ruleset, with as many of these moves as are still legal in it.

        Its narration says why it stops short. It is tied to no file, so nothing is lost.
        """
        seats = {p: seat for p, seat in self._seats.given.items() if p in game.players}
        table = Table(game, seats, self.seed, self.late, self._clocks.timer)
        for player, move in (state.last for state in self._states[1:] if state.last):
            try:
                table._restore(player, str(move))
            except (IllegalMove, RulesetError) as refusal:
                rule = refusal.rule if isinstance(refusal, IllegalMove) else None
                told = "" if game.has_secrets or table.committing else f" {refusal}"
                table._notice(f"Move {table.ply + 1} can no longer be made.{told}", rule)
                return table
        if self.forfeited in table.to_move:
            table.forfeited = self.forfeited
        return table

    # What a viewer may be shown. A viewer is a player, or None for an onlooker.

    def scene(self, viewer: str | None, ply: int | None = None) -> Scene:
        """The game now, or as it stood after `ply` moves."""
        state = self.state if ply is None else self._states[ply]
        scene = state.scene(viewer)
        if not self.forfeited or state is not self.state:
            return scene
        seats = (replace(s, to_move=False, winner=s.name in self.winners) for s in scene.seats)
        return replace(scene, status=self._forfeit(), seats=tuple(seats))

    def history(self, viewer: str | None) -> list[tuple[str, str]]:
        """Who made each move, and what the viewer knows of it."""
        return [(s.last[0], s.seen(viewer)) for s in self._states[1:] if s.last]

    def narration(self, viewer: str | None, first: int = 0, last: int | None = None) -> list[Told]:
        """What happened in moves `first` to `last`, inclusive. Move 0 is the set-up."""
        plies = range(first, (self.ply if last is None else last) + 1)
        seen = self._seen.setdefault(viewer, {})
        for ply in plies:
            if ply not in seen:
                seen[ply] = Seen.of(self._states[ply], viewer)._replace(ply=ply)
        lines = [
            *narrate(seen[ply] for ply in plies),
            *(n for n in self._notices if n.ply in plies),
        ]
        if self.forfeited and self.ply in plies:
            clock = self.game.conduct.clock
            lines.append(Told(self.ply, self._forfeit(), clock.rule if clock else None, "end"))
        return sorted(lines, key=lambda told: told.ply)

    def why(self, move: str, player: str | None = None) -> list[Told]:
        """What a legal move would do, short of any secret. An illegal one raises `IllegalMove`."""
        player = self._mover(player)
        found = self.state.find(move, player)
        lines = [
            Told(self.ply, f"{found} is legal. {self._cite(found.rule)}", found.rule, "notice")
        ]
        if not (self.game.has_secrets or self.committing):
            lines += narrate([Seen.of(self.state.play(found, player), player)])
        return lines

    def hints(self, player: str | None = None) -> list[tuple[Move, float]]:
        """The computer's best moves for a player, each with the payoff to expect, from 0 for the
        worst to 1. It thinks for a second or so and changes nothing, so any thread may call it."""
        from rulewright import agents

        return list(agents.hints(agents.observe(self.state, self._mover(player))))

    # The clock

    def start_clock(self, player: str) -> None:
        """Call when a human has been shown that it is their move. Until then no clock runs."""
        if self.game.conduct.clock and self.late != "off" and player in self.to_move:
            self._clocks.start(player, self.game.conduct.clock.seconds)

    def time_left(self, player: str) -> float | None:
        """Seconds, below zero once late; None if no clock is running for the player."""
        return self._clocks.left(player)

    def check_clock(self) -> bool:
        """Warns or forfeits a player whose time has just run out, and says whether it did."""
        clock, player = self.game.conduct.clock, self._clocks.ring()
        if not (clock and player):
            return False
        if (self.late or clock.late) == "forfeit":
            self.forfeited = player
            self._changed()
        else:
            text = f"Time is up for {proper(player)}. {self.game.rule(clock.rule).text}"
            self._notice(text, clock.rule)
        return True

    # Saving

    def text(self) -> str:
        """The saved game. It holds every secret, and the seed of all luck to come."""
        return saved.write(self, self._written)

    def save(
        self, file: str | os.PathLike[str], overwrite: bool = False, once: bool = False
    ) -> None:
        """Writes the game to `file`, now and, unless `once`, after every move. Raises
        `FileExistsError` rather than replace another file, unless told to."""
        path = Path(file)
        if not overwrite and path != self.file:
            files.refuse_existing(path)
        files.write_atomically(path, self.text())
        if not once:
            self.file, self.unsaved = path, False

    @classmethod
    def open(
        cls,
        file: str | os.PathLike[str],
        seats: Mapping[str, str | Agent] | None = None,
        engine: str = "auto",
    ) -> Table:
        """Continues a saved game, saving to the same file. Raises `DamagedSave`."""
        with Path(file).open("rb") as stream:
            data = stream.read(2 * saved.MOST_BYTES + 4)
        table = cls.from_text(data, str(file), seats, engine)
        table.file = Path(file)
        return table

    @classmethod
    def from_text(
        cls,
        text: str | bytes,
        name: str = "saved game",
        seats: Mapping[str, str | Agent] | None = None,
        engine: str = "auto",
    ) -> Table:
        """As `open`, with no file; `name` is for messages. `seats` replace the saved ones."""
        from rulewright.table.restore import restore

        decoded = text if isinstance(text, str) else files.decode(text)
        return restore(saved.Reader(decoded, name), seats or {}, engine)

    def _undo_point(self, player: str | None) -> int:
        if rule := self.game.conduct.no_undo:
            raise Refused(f"You cannot undo. {self._cite(rule)}", rule)
        if self.forfeited:
            raise Refused("A forfeit cannot be taken back.")
        ply = undoing.last_move_of(self.humans if player is None else (player,), self._states)
        if ply is None:
            raise Refused("There is no move to take back.")
        if undoing.may_have_shown(self._states[ply:-1]):
            raise Refused("That move may have brought a secret to light, so it stands.")
        return ply

    def _mover(self, player: str | None) -> str:
        if self.over:
            raise Refused("The game is over.", self.state.ending)
        if (player or self.to_move[0]) == CHANCE:
            raise Refused("Luck makes its own moves.")
        return player or self.to_move[0]

    def _restore(self, player: str, notation: str) -> None:
        if player not in self.to_move:
            whose = f"the move is {listing(self.to_move)}'s" if self.to_move else "the game is over"
            raise Refused(f"`{player}` cannot move here: {whose}.")
        self._advance(notation, player)

    def _advance(self, move: str | Move, player: str) -> None:
        mover = None if player == CHANCE else player
        found = self.state.find(move, mover) if isinstance(move, str) else move
        still_waiting = [other for other in self.to_move if other != player]
        self._states.append(self.state.play(found, mover))
        self._written.append(saved.write_move(self.ply, player, str(found)))
        self._changed(still_waiting)

    def _changed(self, still_waiting: Collection[str] = ()) -> None:
        self._clocks.stop(but=still_waiting)
        if self.file is None:
            return
        try:
            self.save(self.file)
        except OSError as failure:
            if not self.unsaved:
                self._notice(f"The game could not be saved to {self.file}: {failure.strerror}.")
            self.unsaved = True

    def _notice(self, text: str, rule: str | None = None) -> None:
        self._notices.append(Told(self.ply, text, rule, "notice"))

    def _cite(self, rule: str) -> str:
        return f"Rule {rule}: {self.game.rule(rule).text}"

    def _forfeit(self) -> str:
        assert self.forfeited
        result = f": {winning(self.winners)}" if self.winners else ""
        return f"{proper(self.forfeited)} ran out of time, which forfeits the game{result}."
