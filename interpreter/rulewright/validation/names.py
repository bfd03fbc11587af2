"""What a ruleset declares and never uses."""

import re
from collections.abc import Iterator

from rulewright.compiler.check import types as t
from rulewright.compiler.check.values import Definition, Scalar
from rulewright.compiler.check.world import World
from rulewright.diagnostics.errors import Diagnostic
from rulewright.validation.report import counted
from rulewright.validation.settings import Settings


def unused(settings: Settings) -> Iterator[Diagnostic]:
    """A variant need not use all that it inherits."""
    document = settings.document
    worlds = [game._ruleset.world for game in settings.games.values()]
    used = {name for world in worlds for name in world.used}
    used.update(re.findall(r"\.(\w+)", "\n".join(document.sources.values())))
    used.update(word.value for rule in document.rules for word in rule.clauses.words("see"))
    for name, span in worlds[0].places.items():
        if span.file != document.file or name in used:
            continue
        if name in document.sections.section("tables") and used & _parts(worlds[0], name):
            continue
        value = worlds[0].declared[name]
        unchecked = isinstance(value, Definition) and value.parameters
        message = f"`{name}` is never used{', so it is not checked either' * bool(unchecked)}."
        message += " Use it, or delete it."
        yield Diagnostic.at(span, "unused-name", message, severity="warning")
    for rule in [] if settings.narrowed or settings.faults else settings.left_out():
        tried = counted(len(settings.games), "setting")
        message = f"This leaves the rule out in each of {tried} tried, so it is not checked."
        at, name = rule.clauses["with"].span, rule.name.value
        yield Diagnostic.at(at, "never-in-force", message, severity="warning", rule=name)


def _parts(world: World, table: str) -> set[str]:
    """A table is in use if a column or a row is."""
    value = world.declared[table]
    assert isinstance(value, Scalar) and isinstance(value.type, t.Many)
    return {*value.type.domain.columns, *value.type.domain.members, *value.type.domain.aliases}
