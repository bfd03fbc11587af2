"""The names that no rule uses: checks what can be checked of them, and warns."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from rulewright.compiler.check.language.bundles import is_counted
from rulewright.compiler.check.language.context import Context, Needs
from rulewright.compiler.check.language.definitions import apply, body_of
from rulewright.compiler.check.language.misspellings import proofread
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.model import types as t
from rulewright.compiler.source.tree import Map
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import Definition, Scalar
from rulewright.diagnostics.errors import Diagnostic

_NEWER_SECTIONS = ("flow", "tiles", "units", "strategies", "spellings")
_NEWER_CLAUSES = ("stage", "ahead", "adjust", "carried_by", "until", "told", "prompt", "refusal")


def check_definitions(cx: Context) -> None:
    """One with inputs has types only where it is used, but its names can be checked."""
    symbols, used = cx.symbols, cx.symbols.used()
    anywhere = replace(cx, may_act=True, may_look_back=True, needs=Needs())
    for name, value in symbols.declared.items():
        if isinstance(value, Definition) and not value.parameters and name not in used:
            with symbols.report.attempt():
                apply(anywhere, value, [], value.span)
        if isinstance(value, Definition) and not isinstance(value.source, Map):
            with symbols.report.attempt():
                proofread(
                    cx, body_of(symbols, value), (each.name.name for each in value.parameters)
                )


def warnings(symbols: Symbols) -> Iterator[Diagnostic]:
    """A variant need not use all that it inherits."""
    document, used = symbols.document, symbols.used()
    used.update(re.findall(r"\.(\w+)", "\n".join(document.sources.values())))
    used.update(word.value for rule in document.rules for word in rule.clauses.words("see"))
    for name, span in symbols.places.items():
        value = symbols.declared[name]
        if span.file != document.file or name in used:
            continue
        if name in document.sections.section("tables"):  # it is in use if a column or a row is
            assert isinstance(value, Scalar) and isinstance(value.type, t.Many)
            rows = value.type.domain
            columns = (each for domain in symbols.domains for each in domain.columns.items())
            holders = (name for name, column in columns if t.domain_of(column.type) is rows)
            names = (*rows.columns, *rows.members, *holders)
            if is_counted(symbols, rows) or not used.isdisjoint(names):
                continue
        unchecked = isinstance(value, Definition) and value.parameters
        message = f"`{name}` is never used{', so it is not checked either' * bool(unchecked)}."
        message += " Use it, or delete it."
        yield Diagnostic.at(span, "unused-name", message, severity="warning")


def note_hidden_variables(symbols: Symbols) -> None:
    """One that is read may be meant, and so may one that only counts a loop's passes."""
    read = {symbol.span for each in symbols.mentions.values() for symbol in each}
    for span, step in symbols.hiding.items():
        name, meant = step.name.name, span in read or isinstance(step, ast.For)
        message = (
            f"This makes a new `{name}` for these steps alone, and the variable `{name}` that "
            f"other rules read stays as it was. To set the variable, write `{name} = ...` on a "
            "line of its own. Otherwise use another name here."
        )
        note = symbols.notes.doubt if meant else symbols.notes.warn
        note(span, "ambiguous-name", message)


def is_newer(symbols: Symbols) -> bool:
    """Whether the ruleset plainly has something that release 1.0 could not load. Which copy a
    move takes rests on it (see `origins`), so add only forms that no release has had."""
    document, deck = symbols.document, symbols.cards
    return (
        bool(symbols.pauses or symbols.aliased or (deck and deck.loose))
        or any(t.bundled(variable.type) for variable in symbols.variables)
        or any(key in document.sections for key in _NEWER_SECTIONS)
        or any(key in rule.clauses for rule in document.rules for key in _NEWER_CLAUSES)
    )
