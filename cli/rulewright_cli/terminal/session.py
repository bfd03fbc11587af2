"""The turns and commands of one game, until it ends or the player leaves, as a transcript."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from rulewright import IllegalMove, RulesetError
from rulewright.table import Table
from rulewright_cli import kept
from rulewright_cli.common import FAULT, command_line
from rulewright_cli.terminal import asking, reading, replies
from rulewright_cli.terminal.drafts import draft_for, folded, selection_of
from rulewright_cli.terminal.drawing.canvas import BOLD, DIM
from rulewright_cli.terminal.drawing.window import WAYS, Window
from rulewright_cli.terminal.piped import piped_lines
from rulewright_cli.terminal.replies import ALIASES, COMMANDS, Reply, plain
from rulewright_cli.terminal.screen import Screen
from rulewright_cli.terminal.typed import read_line
from rulewright_cli.terminal.view import View


def _whereabouts(table: Table) -> str:
    if table.unsaved:
        return f"The last moves could not be saved to {table.file}."
    if table.file is None or not table.file.exists():
        return "Nothing has been saved."
    return f"The game is saved. To continue it: {command_line('resume', str(table.file))}"


class Session:
    """Leaving is an `EOFError`."""

    def __init__(self, table: Table, screen: Screen) -> None:
        self.table, self.screen = table, screen
        self.view = View(table, screen)
        self.viewer = table.humans[0] if len(table.humans) == 1 else None
        self.queued = ""
        """The rest of a line that held several moves."""
        self.pending: Reply = []
        """What to say with the next board, which may be another player's."""
        self._lines = piped_lines()
        self._copies: dict[Path, object] = {}
        """The files that `save` wrote, as it left them."""
        self._mark()
        self.view.skip_to(table.ply)

    @property
    def shared(self) -> bool:
        return len(self.table.humans) > 1

    def play(self) -> int:
        """Returns the exit status."""
        table, first = self.table, self.table.file
        try:
            self.run()
        except EOFError:
            pass
        except RulesetError as fault:
            if not (table.game.has_secrets or table.committing):
                raise
            raise RulesetError(fault.without_secrets()) from None
        finally:
            with suppress(OSError, RulesetError):
                # The file may have been replaced or deleted, or Ctrl-C have come during a write.
                table.catch_up()
                if table.file and (table.unsaved or (table.ply and not table.file.exists())):
                    table.save(table.file)
                kept.note(table)
            if not table.over or table.unsaved or table.file != first:
                self.screen.say(_whereabouts(table))
        return FAULT if table.unsaved else 0

    def run(self) -> None:
        table = self.table
        while self._catch_up() or not table.over:
            if table.automatic:
                self.let_think()
            elif not table.over:
                self._turn(table.to_move[0])
        self.finish()

    def let_think(self) -> None:
        asked = self.table.question(self.table.to_move[0])
        if self.table.to_move != ("chance",) and not (asked and asked.picked):
            self.view.transcribe(None if self.shared else self.viewer)
        self._accept()

    def begin_turn(self, player: str) -> None:
        self.view.transcribe(player)
        self.answer(player, self.pending)
        self.show_board(player)

    def show_board(self, player: str) -> None:
        draft = draft_for(self.table, player)
        self.screen.say("")
        self.screen.print(self.view.picture(player, draft=draft))
        self.screen.say("")
        self.answer(player, asking.lines(self.table, player, draft))

    def read(self, player: str, masked: bool) -> str | None:
        """A line, or None if the table changed while waiting."""
        line = next(self._lines, None)
        if line is None:
            raise EOFError
        self.screen.say(f"{player}> {'(secret)' if masked else line[:200]}")
        return line

    def answer(self, player: str, reply: Reply) -> None:
        for line in reply:
            self.screen.write(line, indent=2)

    def finish(self) -> None:
        viewer = None if self.shared else self.viewer
        self.view.transcribe(viewer)
        self.screen.say("")
        self.screen.print(self.view.picture(viewer))

    def _mark(self) -> None:
        """The table is as this session has made it."""
        table = self.table
        self._state, self._ply, self._humans, self._file = (
            table.state,
            table.ply,
            table.humans,
            table.file,
        )

    @property
    def _overtaken(self) -> bool:
        return self.table.state is not self._state or self.table.humans != self._humans

    def _catch_up(self) -> bool:
        """With what another window has done. The table may have found that out already."""
        table = self.table
        if not (table.catch_up() or self._overtaken or table.file != self._file):
            return False
        if self._overtaken:
            self.queued = ""
            self.pending = self.pending or plain("The game has moved on in another window.")
            if not self.shared or self.viewer not in table.humans:
                self.viewer = table.humans[0] if len(table.humans) == 1 else None
        self._jumped(min(self._ply + 1, table.ply))
        self._mark()
        return True

    def _jumped(self, ply: int) -> None:
        """The game has been taken back, or on, to where its news begins with move `ply`."""
        self.view.skip_to(ply)

    def _accept(self) -> None:
        if self.table.accept(self.table.thinker()()):
            self._moved()

    def _moved(self) -> None:
        file = self._file
        self._mark()
        if file != self._file:
            self.pending = plain(
                f"{file} no longer holds this game, which goes on in {self._file}."
            )

    def _turn(self, player: str) -> None:
        table = self.table
        self.begin_turn(player)
        self.viewer, self.pending = player, []
        state = table.state
        while table.state is state and not (table.over or self._overtaken):
            line, self.queued = self.queued, ""
            typed = line or self.read(player, self._masked(player))
            if typed is not None and (reply := self._obey(player, typed)):
                if self._overtaken:
                    self.pending = reply
                else:
                    self.answer(player, reply)

    def _masked(self, player: str) -> bool:
        return self.shared and self.table.committing and not self.table.question(player)

    def _obey(self, player: str, line: str) -> Reply:
        command, text, rest = read_line(line, self.table, player, [*COMMANDS, *ALIASES])
        if command is None:
            return self._move(player, text, rest)
        return self._command(player, ALIASES.get(command, command), text)

    def _command(self, player: str, command: str, text: str) -> Reply:
        table = self.table
        match command:
            case "help":
                return replies.help_text(table, player)
            case "moves":
                return replies.moves(table, player)
            case "hint":
                if self.screen.interactive:
                    self.screen.say("Thinking…", DIM)
                return replies.hint(table, player)
            case "why":
                return replies.why(table, player, text)
            case "rules":
                return replies.rules(table.game, text)
            case "read":
                return reading.read(table, player, text, self.screen)
            case "log":
                return replies.log(table, player)
            case "board" if text:
                return self._look_at(player, text)
            case "board":
                return self._board(player)
            case "undo":
                return self._undo(player)
            case "save":
                return self._save(text)
            case "flip":
                self.view.flipped = not self.view.flipped
                return self._board(player)
            case "speed":
                return plain("Moves are played out step by step only at a terminal.")
            case "quit":
                raise EOFError
            case other:
                return replies.unknown(other)

    def _move(self, player: str, text: str, rest: str = "") -> Reply:
        before = self.table.ply
        try:
            self.table.play(self._whole(text), player)
        except IllegalMove as refusal:
            if self._overtaken:
                return [[(str(refusal), BOLD)]]
            if self.table.over:
                return []
            if refusal.rule is None and self._takes_records(player):
                return self._record(player, text)
            return replies.refused(self.table, player, text, refusal)
        self._moved()
        self.view.caught_up(player, min(before + 1, self.table.ply))
        self.queued = rest
        return []

    def _takes_records(self, player: str) -> bool:
        return not (self._masked(player) or selection_of(self.table, player))

    def _record(self, player: str, text: str) -> Reply:
        table, before, reply = self.table, self.table.ply, Reply()
        try:
            table.play_record(text)
        except IllegalMove as refusal:
            if table.ply == before and not self._overtaken:
                return replies.refused(table, player, text, refusal)
            reply = [[(str(refusal), BOLD)]]
        if table.ply > before:
            self._recorded(before + 1)
            self._moved()
            self.pending += reply
            return []
        return reply

    def _recorded(self, first: int) -> None:
        """A transcript goes on to tell each move of a record."""

    def _whole(self, text: str) -> str:
        """A piped pick is made at once, as a saved game lists it."""
        return text

    def _board(self, player: str) -> Reply:
        self.show_board(player)
        return []

    def _look_at(self, player: str, text: str) -> Reply:
        board = self.table.scene(player).board
        names = {folded(site.name): site.name for site in (board.sites if board else ())}
        if (word := folded(text)) == "all":
            self.screen.print(
                self.view.picture(player, None, draft_for(self.table, player), whole=True)
            )
            return []
        if word in WAYS:
            self.view.window.slide(word)
        elif word in names:
            self.view.window = Window(names[word])
        else:
            return plain(f"There is no place `{text[:60]}` on the board. Try `board all`.")
        return self._board(player)

    def _undo(self, player: str) -> Reply:
        before = self.table.ply
        try:
            self.table.undo()
        except IllegalMove as refusal:
            return [[(str(refusal), BOLD)]]
        self._mark()
        self._jumped(self.table.ply + 1)
        count = before - self.table.ply
        self.pending = plain(f"Took back {count} move{'s' * (count > 1)}.")
        return []

    def _save(self, name: str) -> Reply:
        file = Path(os.path.expanduser(name.strip("\"'"))) if name else self.table.file
        if file is None:
            return plain("Say where, as in `save my.game`.")
        try:
            copy = file.resolve() != (self.table.file or file).resolve()
            # An earlier copy is replaced unasked only if nobody has played on in it.
            untouched = copy and file in self._copies and self._copies[file] == kept.stamp(file)
            try:
                self.table.save(file, overwrite=untouched, once=copy)
            except FileExistsError:
                if not self.screen.confirm(f"There is a {file} already. Replace it?"):
                    return plain(f"Not saved: there is a {file} already. Choose another name.")
                self.table.save(file, overwrite=True, once=copy)
        except (OSError, ValueError, RuntimeError) as failure:
            return plain(f"Not saved: {file}: {getattr(failure, 'strerror', failure)}.")
        self._copies[file], self._file = kept.stamp(file), self._file or self.table.file
        where = f"{file}" if copy else f"{self.table.file}, as after every move"
        return plain(f"Saved to {where}.")
