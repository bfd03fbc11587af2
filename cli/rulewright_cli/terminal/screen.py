"""Standard output: what it can show, and the one place where drawings become characters."""

from __future__ import annotations

import os
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.control import Control
from rich.segment import ControlType
from rich.style import Style
from rich.text import Text

from rulewright_cli.common import safe
from rulewright_cli.terminal.drawing.canvas import (
    PLAIN,
    Canvas,
    Ink,
    Palette,
    Run,
    paragraph,
    span_of,
    width_of,
)
from rulewright_cli.terminal.drawing.layout import draw

if TYPE_CHECKING:
    from rulewright.scene import Scene

_IN_ASCII = {
    "─━═—–−": "-",
    "│┃║▏": "|",
    "┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝┏┓┗┛": "+",
    "╱": "/",
    "╲": "\\",
    "·∙…": ".",
    "•★": "*",
    "✓": "+",
    "≈": "~",
    "●○": "o",
    "█▒": "#",
    "░": ":",
    "▶→": ">",
    "←": "<",
    "↑▲": "^",
    "↓": "v",
    "×": "x",
    "‘’": "'",
    "“”": '"',
    "♠": "S",
    "♥": "H",
    "♦": "D",
    "♣": "C",
}
YES = ("y", "yes")
_ERASE_LINE = Control((ControlType.ERASE_IN_LINE, 2))
TRANSCRIBED = 36  # rows for a picture where there is no screen to fit
_ASCII = {character: plain for group, plain in _IN_ASCII.items() for character in group}


class Screen:
    def __init__(self, ascii: bool = False) -> None:
        self.live = sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
        """A terminal that can be styled and redrawn."""
        self.interactive = self.live and sys.stdin.isatty()
        console = Console(force_terminal=self.live)
        if console.color_system == "standard":
            # Sixteen colours would merge pieces with boards, and terminals that claim no more
            # than that understand 256 all the same.
            console = Console(force_terminal=True, color_system="256")
        self._console, self._drawn = console, False
        colour = self.live and not (console.no_color or console.legacy_windows)
        ascii = ascii or not console.encoding.startswith("utf")
        self.palette = Palette(colour, ascii, os.environ.get("TERM_PROGRAM") == "vscode")

    @property
    def width(self) -> int:
        return max(20, self._console.width) if self.live else 80

    @property
    def height(self) -> int:
        return self._console.height if self.live else TRANSCRIBED

    def redraw(self, canvas: Canvas) -> None:
        """Writes over the last picture, since clearing flickers and may fill the scrollback."""
        console, rows = self._console, list(canvas.rows())
        with console:  # in one write
            if not self._drawn or len(rows) >= self.height:
                console.clear()
            for y in reversed(range(len(rows), self.height)):
                console.control(Control.move_to(0, y), _ERASE_LINE)
            console.control(Control.home())
            for row in rows:
                console.control(_ERASE_LINE)
                self._emit([row])
        self._drawn = True

    def wipe(self) -> None:
        """Clears the screen and whatever has scrolled off it."""
        self._console.clear()
        if not self._console.legacy_windows:
            self._console.file.write("\x1b[3J")
            self._console.file.flush()

    def fit(self, text: str) -> str:
        """`text` as this screen can show it."""
        text = safe(text, lines=True)
        return "".join(map(_ascii, text)) if self.palette.ascii and not text.isascii() else text

    def say(self, text: str, ink: Ink = PLAIN) -> None:
        self._emit([[(safe(text, lines=True), ink)]])

    def write(self, runs: Sequence[Run], indent: int = 0) -> None:
        """One line: wrapped on a terminal, and whole anywhere else, where it may be searched."""
        if self.live and span_of(runs) > self.width:
            self.print(paragraph(runs, self.width, indent))
        else:
            self._emit([[(safe(text), ink) for text, ink in runs]])

    def print(self, canvas: Canvas) -> None:
        self._emit(canvas.rows())

    def confirm(self, question: str) -> bool:
        """No, if there is nobody to ask."""
        if not self.interactive:
            return False
        from rulewright_cli.terminal.keyboard import ask_word

        return ask_word(self.fit(f"{question} [y/N] ")).lower() in YES

    def print_scene(self, scene: Scene) -> None:
        self.print(draw(scene, self.palette, self.width, self.height - 4))

    def _emit(self, rows: Iterable[Iterable[tuple[str, Ink]]]) -> None:
        if not self.live:
            lines = ("".join(self.fit(words) for words, _ in row).rstrip(" ") for row in rows)
            print(
                "".join(f"{line}\n" for line in lines), end="", file=self._console.file, flush=True
            )
            return
        text = Text()
        for row in rows:
            for words, ink in row:
                text.append(self.fit(words), self._style(ink))
            text.append("\n")
        self._console.print(text, end="", soft_wrap=True)

    def _style(self, ink: Ink) -> Style:
        colour, ground = (ink.colour, ink.ground) if self.palette.colour else (None, None)
        return Style(color=colour, bgcolor=ground, bold=ink.bold, dim=ink.dim)


def _ascii(character: str) -> str:
    """A stand-in of the same width."""
    if character.isascii():
        return character
    plain = _ASCII.get(character) or unicodedata.normalize("NFKD", character)[0]
    return (plain if plain.isascii() else "?") * width_of(character)
