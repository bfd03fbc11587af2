"""Values, as the words that an author gave them."""

from collections.abc import Sequence

from rulewright.compiler.model import Model
from rulewright.compiler.model import types as t
from rulewright.compiler.model.declarations import Message
from rulewright.compiler.model.rules import Shown
from rulewright.core.nodes import Func
from rulewright.core.operations import members_of
from rulewright.core.program import Failure, Position
from rulewright.runtime.reference.engine import ReferenceEngine
from rulewright.runtime.reference.machine import Fired, Machine, Said
from rulewright.views import printed
from rulewright.views.english import counted, proper
from rulewright.views.sight import Unseen


def _amount(count: int, name: str, typed: bool) -> str:
    return f"{count} × {name}" if name[:1].isdigit() and not typed else f"{count} {name}"


class Wording:
    def __init__(self, model: Model, engine: ReferenceEngine) -> None:
        self._model, self._engine = model, engine

    def value(self, kind: t.Type, value: int, typed: bool = False) -> str:
        """`typed`: as it would stand in a move's notation."""
        match kind:
            case t.One(domain, _, alike):
                return (domain.members if alike else domain.labels)[value] if value >= 0 else "none"
            case t.Many(domain) if isinstance(domain.of, t.Domain):
                counts = zip(t.bundle_counts(domain, value), domain.of.members, strict=True)
                amounts = (_amount(count, name, typed) for count, name in counts if count)
                return ", ".join(amounts) or "none"
            case t.Many(domain, True) if value & domain.separate and value.bit_count() > 1:
                return domain.members[value.bit_length() - 1]
            case t.Many(domain):
                return ", ".join(domain.labels[each] for each in members_of(value)) or "none"
            case t.Series(domain):
                return ", ".join(domain.labels[each] for each in kind.items(value)) or "none"
            case t.Int():
                return str(+value) if typed else f"{value:,}"
            case t.Truth():
                return "yes" if value else "no"
            case t.Words():
                return self._model.texts[value]
        return "none"

    def message(
        self, message: Message, args: Sequence[int], typed: bool = False, spoken: bool = False
    ) -> str:
        words, values, shut = [], iter(args), 0
        for part in message.parts:
            value = 0 if isinstance(part, str) else next(values)
            if shut:
                shut -= 1
            elif isinstance(part, t.Gate):
                shut = 0 if value else part.parts
            elif isinstance(part, str):
                words.append(part)
            else:
                words.append(
                    self._spoken(part, value) if spoken else self.value(part, value, typed)
                )
        return counted("".join(words)) if spoken else "".join(words)

    def _spoken(self, kind: t.Type, value: int) -> str:
        """As it stands in a sentence."""
        words, domain = self.value(kind, value), t.domain_of(kind)
        if domain is None or words == "none":
            return words
        if domain is self._model.players:
            return ", ".join(map(proper, words.split(", ")))
        block = isinstance(kind, t.One) and self._model.is_cells(domain)
        return (block and printed.title(self._model, value)) or words.replace("_", " ")

    def said(self, said: Said) -> str:
        return self.message(self._model.messages[said.message], said.args, spoken=True)

    def text(
        self,
        shown: Shown,
        machine: Machine,
        args: Sequence[int] = (),
        typed: bool = False,
        spoken: bool = False,
    ) -> str:
        trace: list[Fired | Said] = []
        machine.trace = trace
        self._engine.run(shown.func, machine, args)
        assert isinstance(trace[-1], Said)
        return self.message(shown.message, trace[-1].args, typed, spoken)


class Asking:
    """Asks about one position on behalf of one viewer. What rests on a secret has no answer."""

    def __init__(
        self,
        wording: Wording,
        engine: ReferenceEngine,
        position: Position,
        known: list[int],
        secrets: bool,
    ) -> None:
        self._wording, self._engine, self._known = wording, engine, known
        # A history is made of whole positions, secrets and all.
        self._histories = ((),) * len(position.histories) if secrets else position.histories

    def _machine(self) -> Machine:
        return Machine(self._known.copy(), self._histories)

    def number(self, func: Func, *args: int) -> int | None:
        try:
            return self._engine.run(func, self._machine(), args)
        except Unseen:
            return None

    def text(self, shown: Shown, *args: int, spoken: bool = False) -> str | None:
        try:
            return self._wording.text(shown, self._machine(), args, spoken=spoken)
        except Unseen:
            return None
        except Failure as failure:
            if failure.fault.code == "none-used":  # such as the suit of a card not yet led
                return None
            raise

    def entry(self, shown: Shown, *args: int) -> str:
        """For a table, where what is secret must be told from what is blank."""
        try:
            text = self._wording.text(shown, self._machine(), args)
        except Unseen:
            return "?"
        except Failure:
            text = self.text(shown, *args) or ""
        return "" if text == "none" else text

    def facts(self, facts: Sequence[tuple[str, Shown]], *args: int) -> tuple[tuple[str, str], ...]:
        """A fact with nothing to say is left out."""
        answers = ((name, self.text(shown, *args)) for name, shown in facts)
        return tuple((name, text) for name, text in answers if text and text != "none")
