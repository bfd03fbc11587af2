"""What a ruleset declares and never uses."""

from collections.abc import Iterator

from rulewright.diagnostics.errors import Diagnostic
from rulewright.game.internal import compiled
from rulewright.validation.report import counted
from rulewright.validation.settings import Settings


def unused(settings: Settings) -> Iterator[Diagnostic]:
    """The names that no setting uses, and the rules that none brings in."""
    first, *others = (compiled(game).model for game in settings.games.values())
    yield from (found for found in first.unused if all(found in other.unused for other in others))
    for name in [] if settings.narrowed or settings.faults else settings.left_out():
        tried = counted(len(settings.games), "setting")
        message = f"This leaves the rule out in each of {tried} tried, so it is not checked."
        at = first.written[name].values["with"]
        yield Diagnostic.at(at, "never-in-force", message, severity="warning", rule=name)
