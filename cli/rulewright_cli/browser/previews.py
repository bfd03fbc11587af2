"""Moves that are seen on the board before they are made."""

from collections.abc import Sequence
from dataclasses import replace

from rulewright import Move
from rulewright.scene import Board, Scene, Site
from rulewright.scene.svg import svg
from rulewright.table import Table


def picture(table: Table, player: str, move: str) -> str | None:
    """It keeps the present board's extent, so that nothing shifts under the pointer."""
    scene, after = table.scene(player), table.state.preview(move, player)
    if not (scene.board and after):
        return None
    sites = []
    for site, then in _paired(scene.board, after):
        changed = (site.pieces, site.tile) != (then.pieces, then.tile)
        held = replace(site, pieces=then.pieces, tile=then.tile, stacked=then.stacked)
        sites.append(replace(held, changed=changed))
    return svg(Scene(scene.title, player, "", (), replace(scene.board, sites=tuple(sites))))


def placing(table: Table, player: str, scene: Scene, moves: Sequence[Move]) -> set[str]:
    """The names of the moves that lay a tile, a shape or a wall, whose clicks do not show how it
    would lie. One move of each name is tried."""
    cards = (card for pile in scene.piles for card in pile.cards)
    if not (board := scene.board) or not (
        any(card.tile or card.cells for card in cards)
        or any(site.kind == "edge" or site.tile for site in board.sites)
    ):
        return set()
    found = set()
    for name, move in {move.name: move for move in moves if move.sites}.items():
        after = table.state.preview(move, player)
        if after and any(_is_laid(*pair, move) for pair in _paired(board, after)):
            found.add(name)
    return found


def _paired(board: Board, after: Board) -> list[tuple[Site, Site]]:
    later = {site.name: site for site in after.sites}
    return [(site, later.get(site.name, replace(site, pieces=()))) for site in board.sites]


def _is_laid(site: Site, then: Site, move: Move) -> bool:
    come = [piece for piece in then.pieces if piece not in site.pieces]
    unnamed = site.kind == "edge" and site.name not in move.sites
    return bool(then.tile and not site.tile) or any(piece.joined or unnamed for piece in come)
