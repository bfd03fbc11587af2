"""All that one ruleset needs in order to be looked at."""

from collections import Counter
from functools import cached_property

from rulewright.compiler.check.model import Ruleset, Shown
from rulewright.core.nodes import If, Load, Var
from rulewright.core.program import Position
from rulewright.core.walk import walk_deep
from rulewright.runtime.reference.engine import ReferenceEngine
from rulewright.views.sight import Sight
from rulewright.views.wording import Asking, Wording


class Lens:
    def __init__(self, ruleset: Ruleset, engine: ReferenceEngine) -> None:
        self.ruleset, self.world, self.engine = ruleset, ruleset.world, engine
        self.players = ruleset.world.players.members
        self.secrets = ruleset.has_secrets
        self.sight = Sight(ruleset, engine)
        self.wording = Wording(ruleset, engine)

    def asking(self, position: Position, viewer: int) -> Asking:
        known = self.sight.known(position, viewer)
        return Asking(self.wording, self.engine, position, known, self.secrets and bool(viewer))

    @cached_property
    def fleeting_facts(self) -> set[str]:
        """The headings of those that only count within a turn."""
        fleeting = {variable.var for variable in self.world.variables if variable.lasts != "game"}

        def read(fact: Shown) -> set[Var]:
            return {node.var for node in walk_deep(*fact.func.body) if isinstance(node, Load)}

        facts = [*self.ruleset.display.panel, *self.ruleset.display.each_player]
        return {name for name, fact in facts if read(fact) <= fleeting}

    @cached_property
    def with_one_token(self) -> set[str]:
        held = Counter[str]()
        for look in self.ruleset.display.loose:
            each = self.world.players in look.variable.keys
            owners = [p for seat, p in enumerate(self.players) if each or seat == look.owner]
            for owner in owners if look.variable.role == "token" else ():
                held[owner] += look.variable.count // len(owners)
        return {player for player, count in held.items() if count == 1}

    @cached_property
    def self_evident(self) -> set[int]:
        """The rules whose sentence is true news whenever they act: they have a condition, and
        once it holds there is only one thing that they can do."""
        ruleset = self.ruleset
        clauses = [clause for move in ruleset.moves for clause in move.consequences]
        clauses += [*ruleset.turn_start, *ruleset.turn_end]
        branching = {c.rule for c in clauses if any(isinstance(step, If) for step in c.body)}
        return ruleset.conditional - branching

    @cached_property
    def nouns(self) -> set[str]:
        """The names that the ruleset gives to things."""
        names = {variable.name for variable in self.world.variables if variable.role != "record"}
        kinds = (kind for kind in self.world.domains if kind.name != "move")
        return names.union(*([kind.name, *kind.members] for kind in kinds))
