"""Refuses a pause where nobody could be asked. A call of an effect hides that from the checker."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rulewright.compiler.model.rules import Model
from rulewright.compiler.translate import Translator
from rulewright.compiler.typed.piles import WATCHING
from rulewright.core import nodes as n
from rulewright.core.walk import walk
from rulewright.diagnostics.errors import Diagnostic, RulesetError, Span

_ADVICE = "Say what must hold beforehand instead. For a choice, `required=true` may serve."
_STAGED = "This waits for an answer, so the `set` of the example `{}` cannot use it. Use `play`."
_ENDED = "The ending `{}` can reach this, and by then the game is already over."
_TURN = "Only the `flow` can give a turn. The rule `{}` can reach this; there, use `turn_to`."


def check(model: Model, tr: Translator) -> None:
    if not (tr.pauses or tr.stops):
        return

    def pause_in(nodes: Iterable[n.Node], only: str = "", unless: str = "") -> Span | None:
        for call in _calls(nodes, unless):
            if call.func in tr.pauses and not only:
                return tr.pauses[call.func].span
            if call.func in tr.stops and only in ("", call.func.name):
                return tr.stops[call.func]
        return None

    def refuse(span: Span | None, code: str, message: str, rule: str | None) -> None:
        if span:
            span = span if span.file in model.sources else model.sections["rules"]
            raise RulesetError([Diagnostic.at(span, code, message, rule=rule)])

    for trial, at in tr.trials:
        if span := pause_in([trial]):
            message = (
                f"This tries out steps that wait for a player or for luck, on line {span.line}. "
                + _ADVICE
            )
            refuse(at, "pause-in-question", message, None)
    for name, example in model.examples.items():
        # No rule that watches a pile is set off while an example lays out its cards.
        refuse(
            pause_in(example.staging or (), unless=WATCHING),
            "pause-in-question",
            _STAGED.format(name),
            None,
        )
    for ending in model.endings:
        rule = model.rules[ending.rule].name
        refuse(pause_in(ending.body, "test endings"), "misplaced", _ENDED.format(rule), rule)
    for steps in tr.rehearsals.values():
        refuse(
            pause_in(steps.body, "gather"),
            "misplaced",
            "One `together` block cannot begin within another.",
            None,
        )
        refuse(
            pause_in(steps.body, "take turn"),
            "misplaced",
            "A `together` block cannot give a turn.",
            None,
        )
    for number, body in model.steps if model.flow else ():
        rule = model.rules[number].name
        refuse(pause_in(body, "take turn"), "misplaced", _TURN.format(rule), rule)


def _calls(nodes: Iterable[n.Node], unless: str) -> Iterator[n.Call]:
    """At any depth, but not within a function of that name."""
    waiting, entered = list(nodes), set[n.Func]()
    while waiting:
        for call in (node for node in walk(waiting.pop()) if isinstance(node, n.Call)):
            yield call
            if call.func not in entered and call.func.name != unless:
                entered.add(call.func)
                waiting += call.func.body
