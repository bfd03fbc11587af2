"""The entry point: runs a command, and turns every failure into a message and a status.

Whatever is slow to import is imported inside `main`, where Ctrl-C is caught.
"""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Sequence

TYPE_CHECKING = False  # `typing` is one of the slow ones
if TYPE_CHECKING:
    import typer

OWN_FAULT = 70
# What a shell reports of a program that SIGINT or SIGPIPE ended.
_QUIET_STATUSES = {KeyboardInterrupt: 130, BrokenPipeError: 141}
# The order of `--help`: playing, then writing, then measuring. Any other command follows.
ORDER = [
    "play", "serve", "resume", "replay", "list", "rules", "print", "new",
    "validate", "find", "diff", "analyse", "compare", "tournament", "tune", "solve",
]  # fmt: skip


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    # Starting up makes many objects and no garbage; looking for some took an eighth of the time.
    gc.set_threshold(100_000)
    try:
        _open_streams()
        return _run(words, arguments is None)
    except (KeyboardInterrupt, OSError) as failure:  # while another failure was being reported
        return _quiet_status(failure) or 1
    finally:
        _drop_unwritable_output()


def _run(words: list[str], from_shell: bool) -> int:
    try:
        try:
            _application(words)(None if from_shell else words, prog_name="rulewright")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        return _quiet_status(stop) or int(stop.code or 0)
    except Exception as failure:
        return _quiet_status(failure) or _report(failure, as_json="--json" in words)
    return 0


def _quiet_status(failure: BaseException | None) -> int | None:
    """Imports wrap Ctrl-C in other errors, and Typer and Rich turn a broken pipe into status 1."""
    while isinstance(failure, SystemExit | RuntimeError | ImportError):
        failure = failure.__context__
    return next((n for kind, n in _QUIET_STATUSES.items() if isinstance(failure, kind)), None)


def _open_streams() -> None:
    """A stream that the caller closed is the null device, so no file can take its number."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, stream := open(os.devnull, mode))  # noqa: SIM115
            os.set_inheritable(stream.fileno(), True)
        if mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _drop_unwritable_output() -> None:
    """Python would try it again on its way out, and complain."""
    for stream in sys.__stdout__, sys.__stderr__:
        if stream:
            try:
                stream.flush()
            except OSError:
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _application(words: Sequence[str]) -> typer.Typer:
    import pkgutil
    from importlib import import_module

    from rulewright_cli import commands

    app = commands.root()
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    names.sort(key=lambda name: ORDER.index(name) if name in ORDER else len(ORDER))
    for name in words[:1] if words and words[0] in names else names:
        app.add_typer(import_module(f"{commands.__name__}.{name}").app)
    return app


def _report(failure: Exception, as_json: bool) -> int:
    from rulewright import IllegalMove, RulesetError, UsageError
    from rulewright_cli import common

    if isinstance(failure, RulesetError) and as_json:
        common.print_json(common.diagnostics_json(failure.diagnostics))
    if isinstance(failure, UsageError | common.WrongCall | IllegalMove):
        common.warn(f"Error: {failure}")
        return common.WRONG_CALL
    if isinstance(failure, RulesetError):
        common.print_diagnostics(failure.diagnostics)
        return common.FAULT
    if isinstance(failure, OSError):
        place = f"{failure.filename}: " if failure.filename else ""
        common.warn(f"Error: {place}{failure.strerror or failure}")
        return common.WRONG_CALL if failure.filename else common.FAULT
    if os.environ.get("RULEWRIGHT_TRACEBACK"):
        raise failure
    common.warn(f"Error: Rulewright itself went wrong ({type(failure).__name__}: {failure}).")
    common.warn("To see where, for a bug report, set RULEWRIGHT_TRACEBACK=1 and run it again.")
    return OWN_FAULT
