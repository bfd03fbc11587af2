"""The command in a pseudo-terminal, with an emulator that keeps what a person would see."""

import atexit
import codecs
import json
import os
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

UP, DOWN, RIGHT, LEFT, HOME, END = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[H", "\x1b[F"


@cache
def _launcher():
    command = [sys.executable, Path(__file__).with_name("launcher.py")]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(process.communicate)
    return process


class Terminal:
    """Moves are not played out, unless a `--speed` is given."""

    def __init__(self, command, *arguments, size=(80, 24), **environment):
        import termios

        import pyte

        self.screen = pyte.Screen(*size)
        self.stream = pyte.Stream(self.screen)
        self.output = ""
        """Everything that was sent to the terminal."""
        self._decoder, self._status = codecs.getincrementaldecoder("utf-8")(), None
        inherited = {
            k: v
            for k, v in os.environ.items()
            if k not in ("NO_COLOR", "TERM_PROGRAM", "COLUMNS", "LINES")
        }
        inherited |= {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"}
        self._device, theirs = os.openpty()
        termios.tcsetwinsize(theirs, size[::-1])
        still = ["--speed=off"] * (command in ("play", "replay", "resume"))
        words = [command, *still, *map(str, arguments)]
        job = os.ttyname(theirs), os.getcwd(), inherited | environment, words
        print(json.dumps(job), file=_launcher().stdin, flush=True)
        self._pid = int(_launcher().stdout.readline())
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """Kills the command, if it is still running."""
        if self._status is None:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)
            _launcher().stdout.readline()
        os.close(self._device)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def line(self):
        """The line that the cursor is on."""
        return self.screen.display[self.screen.cursor.y].rstrip()

    def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"Still waiting, at:\n{self.text}"
            assert self._read() or condition(), f"It ended, at:\n{self.text}"
        return self

    def shows(self, words):
        return self.until(lambda: words in " ".join(self.text.split()))

    def asks(self, player):
        """Waits for a fresh prompt."""
        return self.until(lambda: self.line.startswith(player) and "> " in self.line + " ")

    def press(self, keys):
        os.write(self._device, keys.encode())
        return self

    def enter(self, line=""):
        """Types a line, and waits until its prompt has closed."""
        seen = len(self.output)
        return self.press(line + "\r").until(lambda: "\x1b[?2004l" in self.output[seen:])

    def paste(self, text):
        """As a terminal does, between the marks that tell it from typing."""
        return self.enter(f"\x1b[200~{text}\x1b[201~")

    def watch(self, line, player):
        """Types a line, and gives the text of each picture that is drawn before the next prompt."""
        seen = len(self.output)
        self.enter(line).asks(player)
        return self.pictures(seen)

    def pictures(self, since):
        drawn = self.output[since:].split("\x1b[H")[1:]
        return [re.sub(r"\x1b\[[\d;?]*\w|\r", "", picture) for picture in drawn]

    def cell(self, words, offset=0):
        """The character cell, with its colours, at which these words begin."""
        y, row = next((y, row) for y, row in enumerate(self.screen.display) if words in row)
        return self.screen.buffer[y][row.index(words) + offset]

    def status(self):
        self.until(lambda: not self._read())
        self._status = int(_launcher().stdout.readline())
        return self._status

    def _read(self):
        """False once the command has ended."""
        if not select.select([self._device], [], [], 1)[0]:
            return True
        with suppress(OSError):  # which is how Linux says that the other end has closed
            if data := os.read(self._device, 1 << 16):
                self.output += (text := self._decoder.decode(data))
                self.stream.feed(text)
                return True
        return False
