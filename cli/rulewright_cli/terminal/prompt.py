"""Reading from a person at a terminal: completion, history, arrow keys and the clock."""

from __future__ import annotations

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from rulewright.table import Table
from rulewright_cli.terminal.asking import DONE, Gathering
from rulewright_cli.terminal.drawing.canvas import clip, width_of
from rulewright_cli.terminal.screen import Screen
from rulewright_cli.terminal.typed import LONGEST_LINE

ARROWS = {
    "up": ("up", "north", "n"),
    "down": ("down", "south", "s"),
    "left": ("left", "west", "w"),
    "right": ("right", "east", "e"),
}
HURRY = 10  # seconds left at which the clock stands out


class Interrupted(Exception):
    """The clock has just warned or forfeited, or the game has moved on in another window."""


class Prompt:
    def __init__(self, screen: Screen, commands: Collection[str]) -> None:
        self._screen = screen
        self._commands = commands
        # One each, so that the up arrow never shows another player's secret move.
        self._histories: dict[str, InMemoryHistory] = defaultdict(InMemoryHistory)
        self._unfinished = ""

    def read(
        self, table: Table, player: str, masked: bool, gathering: Gathering | None, sliding: bool
    ) -> str:
        """With `sliding`, arrow keys that make no move slide the board.

        Raises `EOFError` for Ctrl-D, and `Interrupted`."""
        fit = self._screen.fit
        moves = [str(move) for move in table.moves(player)]
        only = moves[0] if len(moves) == 1 else ""
        moves = [*dict.fromkeys(gathering.left), DONE] if gathering else moves
        arrows = _arrows(moves)
        keys = KeyBindings()
        slides = {key: f":board {key}" for key in ARROWS if sliding}
        for key, move in (arrows or slides).items():
            keys.add(key, filter=Condition(lambda: not session.default_buffer.text))(_type(move))
        words = [move for move in moves if move.isprintable()]
        session = _session(
            completer=None if masked else _Words(words, self._commands, table.texts()),
            history=InMemoryHistory() if masked else self._histories[player],
            is_password=masked,
            key_bindings=keys,
            refresh_interval=0.25,
        )

        def message() -> StyleAndTextTuples:
            return [("bold", fit(player)), *_clock(table.time_left(player)), ("bold", "> ")]

        def watch_table(_: object) -> None:
            if session.app.is_running and not session.app.is_done:
                state = table.state
                if table.catch_up() or table.check_clock() or table.state is not state:
                    # What was typed is no answer to a new position, and may be another's secret.
                    same = table.state is state
                    self._unfinished = session.default_buffer.text if same else ""
                    session.app.exit(exception=Interrupted())

        session.app.before_render += watch_table
        room = self._screen.width - width_of(player) - 10
        tip = (
            _gathering_tip(gathering, only)
            if gathering
            else _tip(moves, bool(arrows), masked, room)
        )
        tip = fit(clip(tip, room))
        typed, self._unfinished = self._unfinished, ""
        return session.prompt(message, default=typed, placeholder=[("dim", tip)])[:LONGEST_LINE]


def ask_word(question: str, choices: Sequence[str] = ()) -> str:
    try:
        return _session(completer=_Words(choices, ())).prompt(question).strip()
    except EOFError:
        return ""


def wait_for_enter(message: str) -> None:
    """Ignores keys pressed before now, so that an extra Enter uncovers nobody's cards."""
    session = _session(is_password=True)
    clear_typeahead(session.input)
    if sys.platform != "win32":
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
    session.prompt(message)


def read_key(message: str, meanings: Mapping[str, str]) -> str:
    """Waits for one of the keys, and returns its meaning."""
    keys = KeyBindings()
    keys.add("<any>")(lambda event: None)
    for key, meaning in meanings.items():
        keys.add(key)(_choose(meaning))
    return _session(key_bindings=keys).prompt([("dim", message)])


def _session(**settings: Any) -> PromptSession[str]:
    # Nothing here needs the cursor's row, and a terminal that does not report it causes a wait.
    output = create_output()
    output.enable_cpr = False  # type: ignore[attr-defined]
    style = CompleteStyle.READLINE_LIKE
    return PromptSession(
        output=output, complete_style=style, complete_while_typing=False, **settings
    )


def _type(text: str) -> Callable[[KeyPressEvent], None]:
    def press(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text(text)
        event.app.exit(result=text)

    return press


def _choose(meaning: str) -> Callable[[KeyPressEvent], None]:
    return lambda event: event.app.exit(result=meaning)


def _arrows(moves: Sequence[str]) -> dict[str, str]:
    """What each arrow key types, if any legal move is just a direction."""
    legal = {move.lower() for move in moves}
    for vocabulary in zip(*ARROWS.values(), strict=True):
        lettered = len(vocabulary[0]) == 1  # `e` among `a` to `g` is a column, not a direction
        if legal <= set(vocabulary) if lettered else legal & set(vocabulary):
            return dict(zip(ARROWS, vocabulary, strict=True))
    return {}


def _tip(moves: Sequence[str], arrows: bool, masked: bool, room: int) -> str:
    if len(moves) == 1 and not masked:
        return f"Enter for {moves[0]}"
    lead = "in secret: " if masked else "arrow keys: " if arrows else ""
    for tip in (f"{lead}{', '.join(moves)}{ending}" for ending in ("; or help", "")):
        if width_of(tip) <= room:
            return tip
    return f"{lead}{len(moves)} moves, such as {moves[len(moves) // 2]}; Tab completes; or help"


def _gathering_tip(gathering: Gathering, only: str) -> str:
    if gathering.names:
        return "another name; Enter to finish; undo puts one back"
    if only == DONE:
        return f"Enter for {DONE}"
    if gathering.asked.most == 1:
        return "a name; Tab completes; or help"
    return f"names, in one line or one by one; all; {DONE}; Tab completes"


def _clock(left: float | None) -> StyleAndTextTuples:
    if left is None:
        return []
    minutes, seconds = divmod(abs(math.ceil(left)), 60)
    shown = f"{'-' if left <= -1 else ''}{minutes}:{seconds:02}"
    return [("", " "), ("reverse" if left < HURRY else "", shown)]


class _Words(Completer):
    """Completes the end of the line to a move, or the whole of it to a command."""

    def __init__(
        self, moves: Sequence[str], commands: Collection[str], cards: Collection[str] = ()
    ) -> None:
        self._moves, self._commands, self._cards = moves, commands, cards

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        colon = ":" * line.startswith(":")
        commands = [colon + command for command in self._commands] if line else []
        starts = [0, *(index + 1 for index, character in enumerate(line) if character in " ,+")]
        names = self._cards if line.removeprefix(":").startswith("card ") else ()
        for start in starts:
            begun = line[start:].casefold()
            words = [*self._moves, *names, *(commands if start == 0 else ())]
            if found := [word for word in words if word.casefold().startswith(begun)]:
                yield from (Completion(word, start - len(line)) for word in dict.fromkeys(found))
                return
