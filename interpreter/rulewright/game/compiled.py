"""The compiled game: all that there is one of for a ruleset under certain options."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from rulewright.compiler.model import Model
from rulewright.compiler.model.declarations import OptionValue
from rulewright.compiler.model.rules import Shown
from rulewright.core.program import RIVAL_ENDINGS, Failure, Position, Program
from rulewright.diagnostics.errors import Diagnostic, RulesetError, Span
from rulewright.runtime import Engine
from rulewright.runtime.reference.machine import Machine
from rulewright.views.lens import Lens

Key = tuple[str, tuple[tuple[str, OptionValue], ...], int, str | None, tuple[tuple[str, str], ...]]
"""What loads a game again: its file, options, number of players, example and sources."""


@dataclass(frozen=True, eq=False, slots=True)
class CompiledGame:
    model: Model
    program: Program
    engine: Engine
    lens: Lens
    key: Key

    def error(self, failure: Failure, moves: list[str] | None) -> RulesetError:
        """A fault in play, placed in the ruleset. `moves` are those that lead to it."""
        failure = failure.endless or failure
        model, fault = self.model, failure.fault
        rule, span = None, model.sections["rules"]
        if failure.rule is not None:
            rule, span = model.rules[failure.rule].name, model.span_of(failure.rule)
        if fault.span and fault.span.file in model.sources:  # not a line of the library
            span = fault.span
        lines = (line.span for each in model.strategies for line in each.lines)
        if any((span.file, span.line) == (each.file, each.line) for each in lines):
            rule = None  # it was only judging that rule's move
        rival, message = fault.code == RIVAL_ENDINGS, fault.message
        value = model.rules[failure.value].name if rival else f"{failure.value:,}"
        discreet = message
        if fault.code != "broken-invariant":
            message, discreet = (message.replace("{}", shown) for shown in (value, "[secret]"))
        elif failure.position:
            broken = next(each for each in model.invariants if each.rule == failure.rule)
            told = self.values(broken.sides, failure.position)
            message += f" Here {told}." if told else ""
        found = Diagnostic.at(span, fault.code, message, rule=rule, moves=moves)
        return RulesetError([found], _discreet=discreet)

    def values(self, sides: Sequence[tuple[Span, Shown]], position: Position) -> str:
        """What the sides of a test that has failed come to."""
        told = []
        for span, shown in sides:
            with suppress(Failure):  # such as the far side of an `and` that was never reached
                machine = Machine(list(position.slots), position.histories)
                told.append(f"`{span.text}` is {self.lens.wording.text(shown, machine)}")
        return "; ".join(told)
