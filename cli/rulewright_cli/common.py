"""What the commands share: options, loading, exit statuses and printing an author's text."""

from __future__ import annotations

import json
import os
import shlex
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from rich.console import Console

    from rulewright import Diagnostic, Game

FAULT = 1
WRONG_CALL = 2
INTERRUPTED = 130
EXCERPT = 100  # characters of a long source line that are shown around the fault

ruleset_files: set[str] = set()
"""What the games that have been loaded are made of, so that no output is written over it."""


class WrongCall(Exception):
    """The command line asks for something that cannot be: the message is shown, with status 2."""


class Engine(StrEnum):
    auto = "auto"
    reference = "reference"
    native = "native"
    plain = "plain"


def complete_game(incomplete: str) -> list[str]:
    import rulewright

    folder = incomplete[: incomplete.rfind("/") + 1]
    files = [folder + file.name for file in Path(folder).glob("*.y*ml")]
    return [listing.name for listing in rulewright.bundled()] + sorted(files)


GAME = typer.Argument(
    metavar="GAME", help="A bundled game's name, or a ruleset's path.", autocompletion=complete_game
)
GameArgument = Annotated[str, GAME]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Set one of the game's options; repeatable."),
]
SetOtherOption = Annotated[
    list[str] | None,
    typer.Option("--set-other", metavar="NAME=VALUE", help="Set an option of OTHER alone."),
]
PlayersOption = Annotated[
    int | None, typer.Option("--players", metavar="N", help="The number of players.")
]
SeedOption = Annotated[
    int | None,
    typer.Option(
        "--seed", metavar="N", min=0, max=2**63 - 1, help="Fix the luck, to repeat a run."
    ),
]
EngineOption = Annotated[Engine, typer.Option("--engine", help="What runs the rules.")]
ExampleOption = Annotated[
    str | None,
    typer.Option("--example", metavar="NAME", help="Start from one of the ruleset's examples."),
]
TrainedOption = Annotated[
    bool,
    typer.Option("--trained", help="Let seats with a number of playouts use what `train` learnt."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


def pairs(flag: str, given: Iterable[str] | None, shape: str = "NAME=VALUE") -> dict[str, str]:
    """The values of a repeatable `--flag NAME=VALUE`."""
    found = {}
    for item in given or ():
        name, equals, value = item.partition("=")
        if not (equals and name.strip()):
            raise WrongCall(f"{flag} takes {shape}, not `{item}`.")
        found[name.strip()] = value.strip()
    return found


def load_game(
    game: str,
    settings: Iterable[str] | None = None,
    players: int | None = None,
    engine: Engine = Engine.auto,
    example: str | None = None,
) -> Game:
    import rulewright

    options = pairs("--set", settings)
    loaded = rulewright.load(game, options, players, engine=engine.value, example=example)
    ruleset_files.update(map(os.path.realpath, loaded.sources))
    print_warnings(loaded)
    return loaded


def print_warnings(game: Game) -> None:
    if game.warnings:  # Rich is slow to import
        print_diagnostics(game.warnings)


def command_line(*words: str) -> str:
    """As it would be typed in this system's shell."""
    from subprocess import list2cmdline

    return (list2cmdline if os.name == "nt" else shlex.join)(["rulewright", *words])


def safe(text: str, lines: bool = False) -> str:
    """`text` with nothing that a terminal would obey. Line breaks stay only with `lines`."""
    if text.isprintable():
        return text
    return "".join(c if c == "\n" and lines else _inert(c) for c in text)


def _inert(character: str) -> str:
    if character.isspace():
        return " "
    reorders = "\u202a" <= character <= "\u202e" or "\u2066" <= character <= "\u2069"
    return "\ufffd" if reorders or unicodedata.category(character) in ("Cc", "Cs") else character


def console(stderr: bool = False) -> Console:
    """A Rich console that reads no markup. Pass an author's text through `safe` first."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def warn(text: str) -> None:
    print(safe(text, lines=True), file=sys.stderr)


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def diagnostics_json(diagnostics: Iterable[Diagnostic]) -> dict[str, Any]:
    """The document that `validate --json` prints."""
    fields = ("severity", "code", "message", "file", "line", "column", "rule", "moves")
    rows = [{field: getattr(found, field) for field in fields} for found in diagnostics]
    return {"ok": all(row["severity"] != "error" for row in rows), "diagnostics": rows}


def print_diagnostics(diagnostics: Iterable[Diagnostic], stderr: bool = True) -> None:
    """Each with its place, message, marked source line and, where there is one, mended line."""
    from rich.cells import cell_len
    from rich.text import Text

    out = console(stderr)
    for found in diagnostics:
        colour = "bold red" if found.severity == "error" else "bold yellow"
        text = Text.assemble(
            (safe(f"{found.file}:{found.line}:{found.column}: "), "bold"),
            (f"{found.severity}: ", colour),
            safe(found.message, lines=True),
            (safe(f" (rule {found.rule})") if found.rule else ""),
            (f" [{found.code}]", "dim"),
        )
        gutter = f"\n  {'':{max(3, len(str(found.line)))}} | "
        start = max(0, found.column - 1 - EXCERPT)
        if found.source:
            source = safe(found.source[start : found.column + EXCERPT])
            before = source[: found.column - 1 - start]
            marked = source[len(before) : len(before) + found.length]
            text.append(f"\n  {found.line:3} | ", "dim").append(source).append(gutter, "dim")
            text.append(" " * cell_len(before) + "^" * max(1, cell_len(marked)), colour)
        if found.mended is not None:
            for number, line in enumerate(found.mended.split("\n")):
                text.append(gutter if number else gutter[:-6] + "try | ", "dim")
                text.append(safe(line[start : start + 4 * EXCERPT]), "green")
        out.print(text, end="\n\n", soft_wrap=True)


@contextmanager
def progress(what: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, if that is a terminal. Call what it yields with the amount done."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console(True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(safe(what), total=total)
        yield lambda done: bar.update(task, completed=done)
