"""Sends a document to the terminal or to a file, without ever leaving half of one."""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO

import typer

from rulewright_cli.common import WrongCall, ruleset_files, safe

HtmlOption = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", help="Write one self-contained page; - prints it."),
]
_PLAINER = str.maketrans("█▉▊▋▌▍▎▏▁▂▃▄▅▆▇·–−×", "#####   ___-###.--x")


def width() -> int:
    return min(shutil.get_terminal_size().columns, 100)


def show(text: str) -> None:
    """Prints a document for people."""
    try:
        "▏▁".encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        text = text.translate(_PLAINER)
    print(safe(text, lines=True), end="")


def to_terminal(*files: Path | None, as_json: bool = False) -> bool:
    """Whether standard output is still free. Refuses two documents for one place."""
    places = [os.path.abspath(file) for file in files if file]
    places += [os.path.abspath("-")] * as_json
    if len(set(places)) < len(places):
        raise WrongCall("Two outputs are going to the same place. Give each a file of its own.")
    return os.path.abspath("-") not in places


@contextmanager
def writing(file: Path | None, encoding: str = "utf-8") -> Iterator[TextIO | None]:
    """Opens at once, so that a bad path is found before a long run; replaces only on success."""
    if file is None:
        yield None
    elif str(file) == "-":
        with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as stream:
            yield stream
            stream.seek(0)
            sys.stdout.flush()
            if sys.stdout.isatty():
                show(stream.read())
            else:
                sys.stdout.buffer.writelines(line.encode() for line in stream)
    elif file.suffix.lower() in (".yaml", ".yml"):
        raise WrongCall(f"`{file}` is named like a ruleset, so it will not be written over.")
    elif os.path.realpath(file) in ruleset_files:
        raise WrongCall(f"`{file}` is part of this game, so it will not be written over.")
    elif file.exists() and not file.is_file():  # a pipe or a device; a folder fails here
        with file.open("w", encoding=encoding, newline="") as stream:
            yield stream
    else:
        with _replacing(file, encoding) as stream:
            yield stream


@contextmanager
def _replacing(file: Path, encoding: str) -> Iterator[TextIO]:
    target = Path(os.path.realpath(file))
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(file))
    try:
        stream = draft.open("x", encoding=encoding, errors="replace", newline="")
    except OSError as failure:
        raise OSError(failure.errno, failure.strerror, str(file)) from failure
    try:
        with stream:
            yield stream
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
