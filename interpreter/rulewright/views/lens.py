"""All that one ruleset needs in order to be looked at."""

from rulewright.check.model import Ruleset
from rulewright.core.program import Position
from rulewright.reference.engine import ReferenceEngine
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
