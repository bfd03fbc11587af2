"""Tiles that bear only a name: where they lie, and how they are taken up and drawn."""

import io

import pytest

from language.rulesets import fault, load, shown, start, text
from rulewright.scene.svg import svg
from rulewright_cli.app import main

HEAD = """
board: {grid: 4x1}
tiles: {rows: {jetty: {copies: 1}, reeds: {copies: 2}, mill: {copies: 1}}}
piles: {box: {}}
"""
LAYING = "lay(jetty, b1)\nlay(reeds, c1)\nlay(reeds, d1)"
SINKING = "only:\n  move: sink(cell in tiled)\n  setup: lay(jetty, a1)\n  do: %s"
TINTED = HEAD + "pieces: {pawn: {token: true, look: P, start: a1}}\ndisplay: {tints: {sky: a1}}"


@pytest.mark.parametrize(
    ("formula", "answer"),
    [
        ("jetty.cell", "b1"),
        ("mill.cell == none", "yes"),
        ("reeds.cells", "c1, d1"),
        ("d1.tile.cell", "d1"),
        ("tiles.cells", "b1, c1, d1"),
    ],
)
def test_a_tile_says_where_it_lies(formula, answer):
    assert shown(formula, HEAD, LAYING) == answer


def test_tiles_are_shuffled_onto_a_grid_as_the_manual_says():
    state = start("only:\n  move: wait\n  setup: 'for cell in cells: lay(roll(box), cell)'", HEAD)
    board = state.play("mill").play("reeds").play("jetty").scene("a").board
    assert [site.tile.name for site in board.sites[:3]] == ["mill", "reeds", "jetty"]


def test_a_column_called_cell_is_still_read():
    assert shown("jetty.cell", "board: {grid: 2x1}\ntiles: {rows: {jetty: {cell: b1}}}") == "b1"


@pytest.mark.parametrize("step", ["remove(cell)", "remove(cell.tile)"])
def test_remove_says_how_a_tile_is_taken_up(step):
    assert "`put(cell.tile, box)`" in fault(load, SINKING % step, HEAD).message


def test_a_tint_is_painted_over_its_tile():
    scene = start(SINKING % "put(cell.tile, box)", TINTED).scene("a")
    assert scene.board.sites[0].colour in svg(scene).partition('data-tile="jetty"')[2]


def test_a_terminal_shows_a_tile_with_its_name_cell_piece_and_tint(tmp_path, monkeypatch, capsys):
    (game := tmp_path / "game.yaml").write_text(text(SINKING % "put(cell.tile, box)", TINTED))
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    main(["play", str(game)])
    drawn = capsys.readouterr().out
    assert all(part in drawn for part in ("░a1░", "·jetty·", "░P░"))
