"""All that one ruleset needs in order to be looked at."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from rulewright.compiler.model import Model
from rulewright.compiler.model.rules import MoveRule, Shown, WordingKey
from rulewright.compiler.model.types import Domain, bundled
from rulewright.core.nodes import Call, If, Var
from rulewright.core.program import Position
from rulewright.core.walk import variables_read, walk_deep
from rulewright.diagnostics.report import listing
from rulewright.runtime.reference.engine import ReferenceEngine
from rulewright.views import printed
from rulewright.views.english import VERBS, does, is_many, is_used_as_verb, proper, stopped
from rulewright.views.sight import Sight
from rulewright.views.wording import Asking, Wording


class Lens:
    def __init__(self, model: Model, engine: ReferenceEngine) -> None:
        self.model, self.engine = model, engine
        self.players = model.players.members
        self.secrets = model.has_secrets
        self.sight = Sight(model, engine)
        self.wording = Wording(model, engine)

    def name_of(self, rule: int) -> str | None:
        return self.model.rules[rule].name if rule >= 0 else None

    def asking(self, position: Position, viewer: int, mover: int = -1) -> Asking:
        """Unless there is a `mover`, it is whoever moved last."""
        if mover >= 0:
            slots = list(position.slots)
            slots[self.engine.program.offsets[self.model.turn.mover]] = mover
            position = position._replace(slots=tuple(slots))
        known = self.sight.known(position, viewer)
        return Asking(self.wording, self.engine, position, known, self.secrets and bool(viewer))

    def does(self, player: str, verb: str) -> str:
        return does(proper(player), verb, player in self.plural)

    def winning(self, winners: Sequence[str]) -> str:
        if len(winners) == 1:
            return self.does(winners[0], "win")
        return f"{listing(map(proper, winners), most=16)} win"

    @cached_property
    def plural(self) -> frozenset[str]:
        """The players whose names take a plural verb."""
        prose = " ".join([self.model.about, *(stopped(rule.text) for rule in self.model.rules)])
        return frozenset(player for player in self.players if is_many(player, prose))

    @cached_property
    def titles(self) -> dict[str, str]:
        sites = self.model.board.cells.members if self.model.board else ()
        found = ((name, printed.title(self.model, at)) for at, name in enumerate(sites))
        return {name: f"the {title}" for name, title in found if title}

    def verb_of(self, move: MoveRule) -> str | None:
        """The first word of its name, if that is a common verb or its rule uses it as one."""
        word = move.name.partition("_")[0].lower()
        used = word not in self.nouns and is_used_as_verb(word, self.model.rules[move.rule].text)
        return word if word in VERBS or used else None

    def worded(
        self, key: WordingKey, position: Position, viewer: int, mover: int = -1, *inputs: int
    ) -> str:
        """The author's words. Empty if there are none, or if they rest on what the viewer does not
        see."""
        if (shown := self.model.wordings.get(key)) is None:
            return ""
        words = self.asking(position, viewer, mover).text(shown, *inputs, spoken=True)
        return " ".join((words or "").split())

    def _slots(self, var: Var | None) -> range:
        start = self.engine.program.offsets.get(var) if var else None
        return range(start, start + var.size) if var and start is not None else range(0)

    @cached_property
    def components(self) -> frozenset[int]:
        """The slots of the ruleset's variables, as against the workings of the turn."""
        stored = (var for variable in self.model.variables for var in variable.vars)
        return frozenset(at for var in stored for at in self._slots(var))

    @cached_property
    def moving(self) -> dict[int, str]:
        """By slot, what is kept there of the things that are seen to move."""
        found: dict[int, str] = {}
        units = self.model.units
        for each in self.model.variables:
            if each.role in ("heap", "token") or (units and each is units.cell):
                found |= dict.fromkeys(self._slots(each.var), "loose")
            elif each.role == "pile":
                found |= dict.fromkeys(self._slots(each.var), "item" if each.length else "pile")
                found |= dict.fromkeys(self._slots(each.length), "length")
        return found

    @cached_property
    def fleeting_facts(self) -> set[str]:
        """The headings of those that only count within a turn."""
        fleeting = {variable.var for variable in self.model.variables if variable.lasts != "game"}

        facts = [*self.model.display.panel, *self.model.display.each_player]
        return {name for name, fact in facts if _read(fact) <= fleeting}

    @cached_property
    def card_facts(self) -> set[str]:
        """The headings of those that follow from the piles, and so change with each card dealt."""
        cards, stored = self.model.cards, self.model.variables
        piles = {var for v in stored if v.role == "pile" or cards in v.keys for var in v.vars}
        facts = [*self.model.display.panel, *self.model.display.each_player]
        return {name for name, fact in facts if piles & _read(fact)}

    @cached_property
    def bundle_facts(self) -> list[str]:
        """The headings of the public ones that are just a bundle of things."""
        facts = [*self.model.display.panel, *self.model.display.each_player]
        secret = {variable.var for variable in self.model.secrets}
        return [
            name
            for name, fact in facts
            if [
                isinstance(bundled(part), Domain)
                for part in fact.message.parts
                if not isinstance(part, str)
            ]
            == [True]
            and secret.isdisjoint(_read(fact))
        ]

    @cached_property
    def list_facts(self) -> set[str]:
        """The headings of the public ones that give the items of a list."""
        facts = [*self.model.display.panel, *self.model.display.each_player]
        lists = {each.length for each in self.model.variables if each.role == "state"}
        secret = {variable.var for variable in self.model.secrets}
        return {
            name
            for name, fact in facts
            if ", " in fact.message.parts and lists & _read(fact) and secret.isdisjoint(_read(fact))
        }

    @cached_property
    def with_one_token(self) -> set[str]:
        held = Counter[str]()
        for look in self.model.looks.loose:
            each = self.model.players in look.variable.keys
            owners = [p for seat, p in enumerate(self.players) if each or seat == look.owner]
            for owner in owners if look.variable.role == "token" else ():
                held[owner] += look.variable.count // len(owners)
        return {player for player, count in held.items() if count == 1}

    @cached_property
    def self_evident(self) -> frozenset[int]:
        """The rules whose sentence is true news whenever they act: they have a condition, and
        once it holds there is only one thing that they can do."""
        model = self.model
        clauses = [clause for move in model.moves for clause in move.consequences]
        clauses += [*model.turn_start, *model.turn_end]
        branching = {c.rule for c in clauses if any(isinstance(step, If) for step in c.body)}
        if model.machine:  # the answer is the news
            wait = model.machine.questions.wait
            calls = (
                (c.rule, x) for c in clauses for x in walk_deep(*c.body) if isinstance(x, Call)
            )
            branching |= {rule for rule, call in calls if call.func is wait}
        return model.conditional - branching - self.repeating

    @cached_property
    def repeating(self) -> frozenset[int]:
        """The rules that act once for each thing that carries them, or for each enacting."""
        return frozenset(
            index
            for index, rule in enumerate(self.model.rules)
            if self.model.written[rule.name].keys.keys() & {"carried_by", "until"}
        )

    @cached_property
    def nouns(self) -> set[str]:
        """The names that the ruleset gives to things."""
        names = {variable.name for variable in self.model.variables if variable.role != "record"}
        kinds = (kind for kind in self.model.domains if kind.name != "move")
        return names.union(*([kind.name, *kind.members] for kind in kinds))


def _read(fact: Shown) -> set[Var]:
    return variables_read(*fact.func.body)
