"""Games, states and moves: the face of the engines."""

from rulewright.game.game import Game, load
from rulewright.game.library import Listing, bundled
from rulewright.game.moves import Move
from rulewright.game.state import State
from rulewright.views.story import Event

__all__ = ["Event", "Game", "Listing", "Move", "State", "bundled", "load"]
