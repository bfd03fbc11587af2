"""Stages, and the rules that come after, ahead of or into a definition."""

from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.sections import definitions, moves
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.check.triggers import Triggers
from rulewright.compiler.source.document import RuleSource
from rulewright.compiler.source.tree import Seq


def declare(cx: Context, in_force: list[RuleSource]) -> None:
    """Runs once every name is declared, and before any clause is checked."""
    cx.symbols.triggers = Triggers()
    _declare_stages(cx.symbols, in_force)


def _declare_stages(symbols: Symbols, in_force: list[RuleSource]) -> None:
    """One that the options leave out, or that a variant dropped, can be called and does nothing."""
    document, found = symbols.document, symbols.triggers
    for rule, source in enumerate((*in_force, *document.rules, *document.dropped)):
        if "stage" not in source.clauses:
            continue
        heading, live = source.clauses.text("stage"), rule < len(in_force)
        name = moves.name_in(heading)
        if not live and (name.value in symbols.declared or name.value in symbols.broken):
            continue
        with symbols.report.attempt(source.name.value), symbols.declaring(name):
            steps = source.clauses.get("do") if live else None
            stage = definitions.headed(heading, Seq([steps] if steps else [], heading.span))
            symbols.declare(name, stage)
            found.stages |= {stage.name: stage} if live else {}
            found.rule_of[stage] = rule if live else None
