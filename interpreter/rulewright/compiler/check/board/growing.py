"""A board that grows has numbered slots for cells. Where each lies is only known in play."""

from dataclasses import replace

from rulewright.compiler.check.board.draft import Draft, Tile
from rulewright.compiler.check.board.shapes import Evaluate, positive
from rulewright.compiler.model.board import Box, Layout, Site, Topology
from rulewright.compiler.source.tree import Map
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error


def growing_board(board: Map, evaluate: Evaluate) -> tuple[Topology, Layout]:
    for key, _ in board:
        if key.value not in ("grows", "tiles", "regions"):
            message = f"A board that `grows` has no shape of its own, so it takes no `{key.value}`."
            raise error(key.span, "board", message)
    capacity, hexagonal = positive(board.text("grows"), evaluate), board.word("tiles") == "hex"
    each = 7 if hexagonal else 5  # at worst, no two filled cells share a neighbour
    if capacity * each >= limits.SITES:
        what = f"filled cells on a board that grows, since each brings {each - 1} neighbours"
        raise limits.exceeded(board["grows"].span, "sites", what, (limits.SITES - 1) // each)
    slots = [Tile(Site(str(at + 1), 0, 0), Box(at, 0)) for at in range(capacity * each + 1)]
    draft = Draft(slots, "hexes" if hexagonal else "squares", hexagonal)
    return replace(draft.topology(), grows=capacity), draft.layout()
