"""Plays a table at the terminal, or from piped moves, until the game ends or the player leaves."""

from __future__ import annotations

import os
import shlex
import time
from contextlib import suppress
from pathlib import Path

from rulewright import IllegalMove, RulesetError
from rulewright.table import Table
from rulewright_cli import kept
from rulewright_cli.common import FAULT
from rulewright_cli.terminal import asking, replies
from rulewright_cli.terminal.drawing.canvas import BOLD, DIM, paragraph, stack
from rulewright_cli.terminal.drawing.window import WAYS, Window
from rulewright_cli.terminal.piped import piped_lines
from rulewright_cli.terminal.replies import ALIASES, COMMANDS, Reply, plain
from rulewright_cli.terminal.screen import Screen
from rulewright_cli.terminal.typed import read_line
from rulewright_cli.terminal.view import BELOW, View

PACE = 0.08  # seconds for which each of a computer's quick moves stays on the screen


def play_at(table: Table, screen: Screen) -> int:
    """Returns the exit status."""
    first = table.file
    try:
        (_AtTerminal if screen.interactive else _Session)(table, screen).run()
    except EOFError:
        pass
    finally:
        with suppress(OSError, RulesetError):
            # The file may have been replaced or deleted, or Ctrl-C may have come during a write.
            table.catch_up()
            if table.file and (table.unsaved or (table.ply and not table.file.exists())):
                table.save(table.file)
            kept.note(table)
        if not table.over or table.unsaved or table.file != first:
            screen.say(_whereabouts(table))
    return FAULT if table.unsaved else 0


def _whereabouts(table: Table) -> str:
    if table.unsaved:
        return f"The last moves could not be saved to {table.file}."
    if table.file is None or not table.file.exists():
        return "Nothing has been saved."
    quoted = f'"{table.file}"' if os.name == "nt" else shlex.quote(str(table.file))
    return f"The game is saved. To continue it: rulewright resume {quoted}"


class _Session:
    """The turns and the commands, as a transcript. Leaving is an `EOFError`."""

    def __init__(self, table: Table, screen: Screen) -> None:
        self.table, self.screen = table, screen
        self.view = View(table, screen)
        self.viewer = table.humans[0] if len(table.humans) == 1 else None
        self.queued = ""
        """The rest of a line that held several moves."""
        self.pending: Reply = []
        """What to say with the next board, which may be another player's."""
        self.gathering: asking.Gathering | None = None
        """Only a person gathers: a piped pick is made at once, as a saved game lists it."""
        self._lines = piped_lines()
        self._copies: dict[Path, object] = {}
        """The files that `save` wrote, as it left them."""
        self._mark()
        self.view.skip_to(table.ply)

    @property
    def shared(self) -> bool:
        return len(self.table.humans) > 1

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
        self.screen.say("")
        self.screen.print(self.view.picture(player, marked=True))
        self.screen.say("")
        self.answer(player, asking.lines(self.table, player, None))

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
        self.view.skip_to(min(self._ply + 1, table.ply))
        self._mark()
        return True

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
            masked = self.shared and table.committing and not table.question(player)
            typed = line or self.read(player, masked)
            if typed is not None and (reply := self._obey(player, typed)):
                if self._overtaken:
                    self.pending = reply
                else:
                    self.answer(player, reply)

    def _obey(self, player: str, line: str) -> Reply:
        table = self.table
        if not line.strip():
            if self.gathering and self.gathering.names:
                return self._move(player, asking.DONE)
            moves = table.moves(player)
            return self._move(player, str(moves[0])) if len(moves) == 1 else self._board(player)
        command, text, rest = read_line(line, table, player, [*COMMANDS, *ALIASES])
        match ALIASES.get(command or "", command):
            case None:
                return self._move(player, text, rest)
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
            case "card":
                return replies.card(table, player, text, self.screen)
            case "log":
                return replies.log(table, player)
            case "board" if text:
                return self._look_at(player, text)
            case "board":
                return self._board(player)
            case "undo" if self.gathering and self.gathering.names:
                self.gathering.names.pop()
                return self._board(player)
            case "undo":
                return self._undo()
            case "save":
                return self._save(text)
            case "quit":
                raise EOFError
            case other:
                return replies.unknown(other)

    def _move(self, player: str, text: str, rest: str = "") -> Reply:
        gathering, before = self.gathering, self.table.ply
        if gathering and (name := gathering.named(text)) and gathering.has_room_after_one():
            gathering.names.append(name)
            self.queued = rest
            return self._board(player)
        try:
            self.table.play(gathering.whole(text) if gathering else text, player)
        except IllegalMove as refusal:
            if self._overtaken:
                return [[(str(refusal), BOLD)]]
            return [] if self.table.over else replies.refused(self.table, player, text, refusal)
        self._moved()
        self.view.caught_up(player, min(before + 1, self.table.ply))
        self.queued = rest
        return []

    def _board(self, player: str) -> Reply:
        self.show_board(player)
        return []

    def _look_at(self, player: str, text: str) -> Reply:
        board = self.table.scene(player).board
        names = {asking.folded(site.name): site.name for site in (board.sites if board else ())}
        if (word := asking.folded(text)) == "all":
            self.screen.print(self.view.picture(player, marked=True, whole=True))
            return []
        if word in WAYS:
            self.view.window.slide(word)
        elif word in names:
            self.view.window = Window(names[word])
        else:
            return plain(f"There is no place `{text[:60]}` on the board. Try `board all`.")
        return self._board(player)

    def _undo(self) -> Reply:
        before = self.table.ply
        try:
            self.table.undo()
        except IllegalMove as refusal:
            return [[(str(refusal), BOLD)]]
        self._mark()
        self.view.skip_to(self.table.ply + 1)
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


class _AtTerminal(_Session):
    """The same game, redrawn in place, with a prompt, a clock and a keyboard to pass."""

    def __init__(self, table: Table, screen: Screen) -> None:
        from rulewright_cli.terminal import prompt

        super().__init__(table, screen)
        self._keyboard = prompt
        self._prompt = prompt.Prompt(screen, COMMANDS)
        self._holding_commit = False
        self._drawn_at = 0.0

    def let_think(self) -> None:
        table, mover = self.table, self.table.to_move[0]
        if not table.humans:
            self.view.caught_up(None, table.ply)
        watching = mover != "chance" and (table.humans or time.monotonic() > self._drawn_at + PACE)
        if watching:
            thinking = paragraph([(f"{mover} is thinking…", DIM)], self.screen.width)
            self.view.frame(self.viewer, thinking)
            self._drawn_at = time.monotonic()
        self._accept()
        if watching and table.humans:
            time.sleep(max(0.0, self._drawn_at + PACE - time.monotonic()))

    def begin_turn(self, player: str) -> None:
        table = self.table
        private = table.game.has_secrets or (table.committing and self._holding_commit)
        if self.shared and private and player != self.viewer:
            self._pass_keyboard(player)
        self._holding_commit = table.committing
        asked = asking.selection_of(table, player)
        self.gathering = asking.Gathering(asked) if asked else None
        self.answer(player, self.pending)
        table.start_clock(player)

    def show_board(self, player: str) -> None:
        self.answer(player, [])

    def read(self, player: str, masked: bool) -> str | None:
        sliding = self.view.window.corner is not None
        try:
            return self._prompt.read(self.table, player, masked, self.gathering, sliding)
        except self._keyboard.Interrupted:
            if not self._overtaken:
                self._mark()
                self.show_board(player)
            return None

    def answer(self, player: str, reply: Reply) -> None:
        canvas = stack(paragraph(line, self.screen.width, indent=2) for line in reply[:BELOW])
        if len(reply) < BELOW and canvas.height < BELOW:
            question = asking.lines(self.table, player, self.gathering)
            self.view.frame(player, canvas, marked=True, question=question)
        else:
            super().answer(player, reply)

    def finish(self) -> None:
        if self.shared:
            self.view.caught_up(None, self.view.news_of(self.viewer))
        self.view.frame(None if self.shared else self.viewer)

    def _pass_keyboard(self, player: str) -> None:
        self.queued = ""
        self.screen.wipe()
        first = self.view.news_of(self.viewer)
        self.view.tell(self.table.narration(None, min(first, self.table.ply))[-12:])
        if self.table.question(player):
            self.screen.say(self.table.scene(None).status)
        self.screen.say(f"\nPass the keyboard to {player}.", BOLD)
        self._keyboard.wait_for_enter("Press Enter when nobody else is looking. ")
