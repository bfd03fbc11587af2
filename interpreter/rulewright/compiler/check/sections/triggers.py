"""Rules that come after, ahead of or into a definition."""

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.source.document import RuleSource


def declare(cx: Context, in_force: list[RuleSource]) -> None:
    """Runs once every name is declared, and before any clause is checked."""
