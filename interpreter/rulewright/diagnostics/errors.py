"""The diagnostic type and the exceptions that carry it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal


@dataclass(frozen=True)
class Span:
    """A stretch of one line of an author's file. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    length: int = 1
    source: str = field(default="", compare=False)
    """The whole line, as the author wrote it."""

    @property
    def text(self) -> str:
        return self.source[self.column - 1 :][: self.length]

    def replaced(self, text: str) -> str:
        """The source line with `text` in place of this stretch."""
        start = self.column - 1
        return self.source[:start] + text + self.source[start + self.length :]


@dataclass(frozen=True)
class Diagnostic:
    """One thing wrong with a ruleset or a saved game: where it is, why, and what to try."""

    code: str
    message: str
    file: str
    line: int
    column: int
    severity: Literal["error", "warning"] = "error"
    rule: str | None = None
    moves: list[str] | None = field(default=None, hash=False)
    """The moves, in notation, of a game that shows the fault."""
    length: int = 1
    source: str = ""
    mended: str | None = None
    """The source line as it should probably read."""

    @classmethod
    def at(cls, span: Span, code: str, message: str, **more: Any) -> Diagnostic:
        if (more.get("mended") or "\n").rstrip() == span.source.rstrip():
            more["mended"] = None  # advice that changes nothing only puzzles
        place = (span.file, span.line, span.column)
        return cls(code, message, *place, length=span.length, source=span.source, **more)

    def __str__(self) -> str:
        rule = f" (rule {self.rule})" if self.rule else ""
        return f"{self.file}:{self.line}:{self.column}: {self.message}{rule}"


class RulesetError(Exception):
    """A ruleset does not load, or faults while running."""

    _discreet = "The rules go wrong here."

    def __init__(self, diagnostics: Iterable[Diagnostic], *, _discreet: str | None = None) -> None:
        """`_discreet` is the message of a fault in play, less any value from the game."""
        self.diagnostics = list(diagnostics)
        if _discreet:
            self._discreet = _discreet
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

    def without_secrets(self) -> list[Diagnostic]:
        """A fault in play as any player may be told it: its place and cause, but not the moves
        that led to it or the value that was wrong."""
        return [replace(each, message=self._discreet, moves=None) for each in self.diagnostics]


class UsageError(RulesetError, ValueError):
    """The call is wrong, not the ruleset: no such game, option, player count or example."""

    def __str__(self) -> str:
        return "\n".join(diagnostic.message for diagnostic in self.diagnostics)


class IllegalMove(ValueError):
    """A move was refused. `rule` names the rule that forbids it; None if the text is no move."""

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(message)
        self.rule = rule


def error(span: Span, code: str, message: str, mended: str | None = None) -> RulesetError:
    return RulesetError([Diagnostic.at(span, code, message, mended=mended)])


def usage(file: str, code: str, message: str) -> UsageError:
    return UsageError([Diagnostic(code, message, file, 1, 1)])
