"""Which sites and cards to mark, as those that the player may choose next."""

from __future__ import annotations

from collections import Counter

from rulewright import Move
from rulewright.scene import Board
from rulewright.table import Table
from rulewright_cli.terminal.drafts import FEW, Draft, Gathering, Narrowing

OFFERED, PICKED = "▲", "✓"


def cards(table: Table, player: str, draft: Draft) -> dict[tuple[int | None, str], str]:
    """Each by the place of its pile in the scene, and its name."""
    named = {str(move): move.cards for move in draft.left}
    picked: Counter[str] = Counter()
    if isinstance(draft, Gathering):
        picked.update(draft.given)
        named = {name: (name,) for name in [*draft.options * bool(draft.room), *picked]}
    return {
        (pile, name): f"{PICKED}{picked[name] if picked[name] > 1 else ''}"
        if picked[name]
        else OFFERED
        for text, piles in table.sources(player).items()
        for pile, name in zip(piles, named.get(text, ()), strict=False)
    }


def sites(board: Board, draft: Draft) -> dict[str, str]:
    """The sites and segments, each with what to show there if not the usual mark."""
    moves, which = draft.left, _site_asked(draft)
    placing = [move for move in moves if move.sites]
    if any(site.kind == "edge" and not site.ends for site in board.sites):
        # A wall is named for a square beside it, to mark which would look like a way to step.
        placing = [move for move in placing if str(move) == move.sites[-1]] or placing
    targets = {m.sites[min(which, len(m.sites) - 1)]: _shorthand(m) for m in placing}
    if segments := {each.name for s in board.sites if s.tile for each in s.tile.segments}:
        chosen = (str(value) for move in moves for value in move.arguments.values())
        targets |= {name: "" for name in chosen if name in segments}
    if isinstance(draft, Gathering) and targets:
        return dict.fromkeys(draft.options * bool(draft.room), "") | dict.fromkeys(
            draft.given, PICKED
        )
    return targets


def _site_asked(draft: Draft) -> int:
    """Which of a move's sites to mark: the last, unless they are asked for one by one."""
    if not isinstance(draft, Narrowing) or not (draft.given or len(draft.moves) > FEW):
        return -1
    return len({site for move in draft.left for site in move.sites} & set(draft.given))


def _shorthand(move: Move) -> str:
    """What is typed for a site, if that is brief and not its name: a column's number, say."""
    return str(move) if len(str(move)) <= 2 and str(move) != move.sites[-1] else ""
