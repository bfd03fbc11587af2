import pytest
from rich.cells import cell_len

import rulewright
from cli.terminal.test_boards import at_random
from loading import BUNDLED
from rulewright_cli.terminal.drawing.canvas import Palette
from rulewright_cli.terminal.drawing.layout import draw
from rulewright_cli.terminal.view import BELOW
from table.rulesets import FILL

PALETTES = Palette(True, False), Palette(False, False), Palette(False, True)


def drawn(state, palette=PALETTES[1], width=80):
    canvas = draw(state.scene(state.game.players[0]), palette, width, 24 - BELOW)
    return ["".join(text for text, _ in row) for row in canvas.rows()]


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.slow
def test_every_bundled_game_reaches_its_prompt_and_fits_80_by_24_at_its_largest_table(run, name):
    game = rulewright.load(name, engine="reference")
    seats = (f"--seat={player}=random" for player in game.players[1:])
    status, out, _ = run(f"play {name} --ascii --engine reference --seed 1", *seats, piped="help")
    assert status == 0 and "> help" in out and out.isascii()
    if len(game.players) != game.player_counts[-1]:
        game = rulewright.load(name, players=game.player_counts[-1], engine="reference")
    state = at_random(game.start(), 15)
    for palette in PALETTES:
        rows = drawn(state, palette)
        assert len(rows) <= 24 - BELOW and max(map(cell_len, rows)) <= 80
        assert all(player in "".join(rows) for player in game.players)


def test_othello_as_a_player_would_sketch_it():
    rows = drawn(rulewright.load("othello").start().play("d3"))
    squares = ["".join(s[1] for s in row.split("│")[1:9]) for row in rows if "│" in row]
    assert squares[2:5] == ["   ●    ", "   ●●   ", "   ●○   "]
    assert "[●]" in rows[6] and "~●~" in rows[8]  # the disc placed, and the one turned


def test_wide_characters_line_up():
    text = FILL.replace("north: ●, south: ○", "north: 将, south: 🐸")
    state = rulewright.load("wide.yaml", sources={"wide.yaml": text}).start().play("a1").play("b1")
    rows = [row[: row.rindex("│")] for row in drawn(state) if "│" in row]
    assert any("将" in row and "🐸" in row for row in rows)
    assert len(set(map(cell_len, rows))) == 1


@pytest.mark.parametrize("name", ["life", "hex", "backgammon"])
def test_a_narrow_window_is_never_overrun(name):
    assert max(map(cell_len, drawn(rulewright.load(name).start(), width=30))) <= 30


def test_every_row_and_column_of_a_hexagon_is_labelled():
    text = FILL.replace("grid: 3x3", "grid: 5x5\n  tiles: hex\n  outline: hexagon")
    state = rulewright.load("a.yaml", sources={"a.yaml": text}).start()
    assert set("abcde12345") <= set(" ".join(drawn(state)).split())
