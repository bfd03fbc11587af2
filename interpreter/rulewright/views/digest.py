"""A fingerprint of a position, for saved games.

It is made of the ruleset's own names and values, so it outlasts any change to how they are kept.
"""

import hashlib
from collections.abc import Sequence

from rulewright.core.program import Position
from rulewright.views.lens import Lens
from rulewright.views.sight import REFEREE


def digest(lens: Lens, position: Position, to_move: Sequence[str]) -> str:
    model, lines = lens.model, [f"to move: {', '.join(to_move)}"]
    for cell, (owner, kind) in lens.sight.pieces(position, REFEREE).items():
        assert model.board and model.placed
        whose = lens.players[owner] if owner >= 0 else ""
        lines.append(
            f"{model.board.cells.members[cell]}: {whose} {model.placed.kinds.members[kind]}"
        )
    for variable in model.variables:
        if variable.role != "record" and (variable.lasts != "move" or variable.role == "shown"):
            entries = lens.sight.entries(variable, position, REFEREE).values()
            lists = [entry if isinstance(entry, tuple) else (entry,) for entry in entries]
            words = (
                [lens.wording.value(variable.type, v, True) for v in each if isinstance(v, int)]
                for each in lists
            )
            lines.append(f"{variable.name}: {'; '.join(map(' '.join, words))}")
    return hashlib.sha256("\n".join(sorted(lines)).encode(errors="replace")).hexdigest()[:16]
