"""The entry point: finds the commands, and turns every failure into a message and a status."""

import gc
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from rulewright_cli import commands
from rulewright_cli.common import (
    FAULT,
    WRONG_CALL,
    WrongCall,
    diagnostics_json,
    print_diagnostics,
    print_json,
    warn,
)

INTERRUPTED = 130
OWN_FAULT = 70
# The order of `--help`: playing, then writing, then measuring. Any other command follows.
ORDER = "play serve resume replay list rules new validate analyse compare solve".split()  # noqa: SIM905


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    # Starting up makes many objects and no garbage; looking for some took an eighth of the time.
    gc.set_threshold(10_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _application(words)(None if arguments is None else words, prog_name="rulewright")
    except SystemExit as stop:
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as failure:
        return _report(failure, as_json="--json" in words)
    return 0


def _application(words: Sequence[str]) -> typer.Typer:
    # Plain help, because Rich's takes longer to import than all the rest.
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_rulewright)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    names.sort(key=lambda name: ORDER.index(name) if name in ORDER else len(ORDER))
    for name in words[:1] if words and words[0] in names else names:
        app.add_typer(import_module(f"{commands.__name__}.{name}").app)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"rulewright {version('rulewright')}")
        raise typer.Exit


def _rulewright(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A rulebook that runs: write a game's rules in one YAML file, validate them and play.

    To begin: rulewright play othello
    """


def _report(failure: Exception, as_json: bool) -> int:
    from rulewright import IllegalMove, RulesetError, UsageError

    if isinstance(failure, RulesetError) and as_json:
        print_json(diagnostics_json(failure.diagnostics))
    if isinstance(failure, UsageError | WrongCall | IllegalMove):
        warn(f"Error: {failure}")
        return WRONG_CALL
    if isinstance(failure, RulesetError):
        print_diagnostics(failure.diagnostics)
        return FAULT
    if isinstance(failure, OSError):
        place = f"{failure.filename}: " if failure.filename else ""
        warn(f"Error: {place}{failure.strerror or failure}")
        return WRONG_CALL if failure.filename else FAULT
    if os.environ.get("RULEWRIGHT_TRACEBACK"):
        raise failure
    warn(f"Error: Rulewright itself went wrong ({type(failure).__name__}: {failure}).")
    warn("To see where, for a bug report, set RULEWRIGHT_TRACEBACK=1 and run it again.")
    return OWN_FAULT
