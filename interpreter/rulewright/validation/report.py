"""What validation found, and what it tried."""

from dataclasses import dataclass, field

from rulewright.diagnostics.errors import Diagnostic
from rulewright.scene.model import Scene
from rulewright.views.story import Event


@dataclass(frozen=True)
class Finding:
    diagnostic: Diagnostic
    scene: Scene | None = None
    """The board at the fault; where there are secrets, as the player to move sees it."""
    story: tuple[Event, ...] = ()
    """The last move and what followed from it, rule by rule."""
    saved_game: str | None = None
    """The text of a saved game that holds every move before the fault."""


@dataclass(frozen=True)
class Missed:
    """A slip that changes the game, and that no example or invariant notices."""

    file: str
    line: int
    column: int
    change: str
    source: str
    """The line as it stands."""
    moves: tuple[str, ...]
    """A game in which the slip shows."""
    written: str
    slipped: str
    """What is then so, under the rules as they are and with the slip."""
    example: str | None
    """One that would notice, to be pasted under `examples:`. None if none could be written."""


@dataclass(frozen=True)
class Mutants:
    caught: int
    missed: tuple[Missed, ...]
    harmless: int
    """Slips that were not seen to change the game."""
    faulty: int
    """Slips with which the ruleset does not load."""
    untried: int
    """Slips that were left out for want of effort."""

    @property
    def tried(self) -> int:
        return self.caught + len(self.missed)


@dataclass
class Report:
    file: str
    files: tuple[str, ...] = ()
    """The ruleset's file and those that it extends, as far as they could be read."""
    findings: list[Finding] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)
    """What was tried, a sentence each."""
    games: int = 0
    """How many were played, apart from examples."""
    positions: int = 0
    """How many the usual setting has, if every one was visited and no error was found."""
    scope: str = ""
    """What was proved, or how little was tried, as words to follow the verdict."""
    mutants: Mutants | None = None
    """If `mutate` was asked for, and the ruleset had no errors."""

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [finding.diagnostic for finding in self.findings]

    @property
    def proved(self) -> bool:
        """Whether every position that play can reach under the usual setting was checked."""
        return self.positions > 0

    @property
    def ok(self) -> bool:
        """Whether there is no error. There may be warnings."""
        return all(found.severity != "error" for found in self.diagnostics)


def has_code(report: Report, code: str) -> bool:
    return any(found.code == code for found in report.diagnostics)


def knows(report: Report, found: Diagnostic) -> bool:
    return _identity(found) in map(_identity, report.diagnostics)


def add(report: Report, finding: Finding) -> None:
    if not knows(report, finding.diagnostic):
        report.findings.append(finding)


def _identity(found: Diagnostic) -> tuple[object, ...]:
    """The same fault, however it was reached."""
    return found.code, found.file, found.line, found.column, found.rule


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
