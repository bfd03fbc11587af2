"""Rulewright: a rulebook that runs."""

# ruff: noqa: E402
import os
import signal
import sys


def _leave(*_: object) -> None:
    os._exit(130)


# `python -m rulewright` imports all this before the command is there to catch Ctrl-C.
if (
    sys.argv[:1] == ["-m"]
    and sys.orig_argv[-len(sys.argv)].removeprefix("-m") == __name__
    and signal.getsignal(signal.SIGINT) is signal.default_int_handler
):
    signal.signal(signal.SIGINT, _leave)

from rulewright.compiler.pipeline import schema
from rulewright.diagnostics.errors import Diagnostic, IllegalMove, RulesetError, UsageError
from rulewright.game import Game, Move, State, bundled, load
from rulewright.runtime.interrupts import interruptible

__all__ = [
    "Diagnostic",
    "Game",
    "IllegalMove",
    "Move",
    "RulesetError",
    "State",
    "UsageError",
    "bundled",
    "interruptible",
    "load",
    "schema",
]
