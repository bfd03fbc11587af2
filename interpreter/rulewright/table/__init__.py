"""A game in progress: seats, luck, clocks, undo, narration and saving, for any front end."""

from rulewright.table.narration import Told
from rulewright.table.record import Refused
from rulewright.table.saved import DamagedSave
from rulewright.table.table import Decision, Table

__all__ = ["DamagedSave", "Decision", "Refused", "Table", "Told"]
