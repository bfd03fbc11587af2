"""Tiles, maps, stacks, units, walls and shapes, as a person at an 80-column terminal sees them."""

import random
import re

import pytest
from rich.cells import cell_len

import rulewright
from loading import game, played
from rulewright.scene.text import diagram
from rulewright.table import Table
from rulewright_cli.terminal import asking, reading
from rulewright_cli.terminal.drafts import draft_for
from rulewright_cli.terminal.drawing.canvas import Palette
from rulewright_cli.terminal.drawing.layout import draw
from rulewright_cli.terminal.drawing.window import Window
from rulewright_cli.terminal.screen import Screen
from rulewright_cli.terminal.view import View

COLOUR, PLAIN, ASCII = Palette(True, False), Palette(False, False), Palette(False, True)
STOP = "    stopping: {text: Stop., move: stop}\n    over: {text: Over., end: times(stop) == 9}\n"


class Glass(Screen):
    """Keeps the last frame."""

    width, height = 80, 24

    def __init__(self, palette=PLAIN):
        super().__init__()
        self.palette, self.interactive = palette, True

    def redraw(self, canvas):
        self.rows = [self.fit("".join(text for text, _ in row)) for row in canvas.rows()]


def shown(state, palette=PLAIN):
    table, glass, player = Table.at(state), Glass(palette), state.to_move[0]
    view = View(table, glass)
    view.skip_to(table.ply + 1)
    draft = draft_for(table, player)
    view.frame(player, draft=draft, question=asking.lines(table, player, draft))
    return glass.rows


def start(parts, setup="", players="[red, blue]", rules=""):
    rules += f"    opening: {{text: Begin., setup: {setup!r}}}\n".replace("'", '"') * bool(setup)
    text = f"format: 1\nname: Trial\nplayers: {players}\n{parts}\nrules:\n  constitutive:\n"
    sources = {"a.yaml": text + rules + STOP}
    return rulewright.load("a.yaml", sources=sources, engine="plain").start()


def holds(rows, picture):
    """Whether the lines of the picture stand one below another. A `?` is any character."""
    patterns = [re.compile(re.escape(line).replace(r"\?", ".")) for line in picture]
    rows = [row.ljust(80) for row in rows]
    return any(
        all(pattern.match(row, x) for pattern, row in zip(patterns, rows[y:], strict=False))
        for y in range(len(rows) - len(picture) + 1)
        for x in range(80)
    )


def at_random(state, moves, seed=1):
    dice = random.Random(seed)
    while not state.over and (moves > 0 or state.to_move == ("chance",)):
        moves -= state.to_move != ("chance",)
        state = state.play(dice.choice(state.moves()))
    return state


def test_a_tile_in_hand_is_shown_in_each_turn_and_lies_as_it_was_shown():
    state = game("shire").start().play("westgate")
    assert holds(
        shown(state),
        [
            "0     1     2     3    ",
            "·ttt· ··│·t ··│·· t····",
            "──┐·· ──┘·t ··└── t·┌──",
            "··│·· ····t ·ttt· t·│··",
        ],
    )
    rows = shown(played(state, "3 turn 1, done, lane"))
    assert holds(rows, ["│", "│"]) and any(re.search("─┘[·:]+t", row) for row in rows)


def test_segments_are_named_when_one_is_to_be_chosen_and_then_bear_the_follower():
    state = played(game("shire").start(), "crossroads, 3 turn 0")
    names = {str(move) for move in state.moves()} - {"done"}
    assert len(names) == 8
    for palette in COLOUR, ASCII:
        assert names <= set(re.findall(r"[RF]\d+", " ".join(shown(state, palette)[:-3])))
    east = sorted(name for name in names if name[0] == "R")[1]
    assert any(re.search("o─+R", row) for row in shown(played(state, [east, "lane"])))


def test_two_towns_that_only_touch_are_parted():
    apart, joined = (shown(game("shire").start().play(tile)) for tile in ("suburb", "corner"))
    assert "╱" in "".join(apart) and "╱" not in "".join(joined)


def test_a_hexagonal_tile_has_its_six_turns():
    state = start(
        "board: {grows: 3, tiles: hex}\npiles: {hand: {per: player}}\n"
        "tiles: |\n  tile | sides\n  bay  | water land land land land land",
        "put(bay, hand[red])",
    )
    rows = shown(state)
    assert holds(rows, ["0", "lllllwwww?"]) and holds(rows, ["3", "?", "?", "lwwwwlllll"])
    assert "bay: water NE; land" in diagram(state.scene("red"))


@pytest.mark.slow
def test_a_board_too_large_for_the_screen_slides_until_every_name_has_been_seen():
    moves = "put(stone, cell)"
    state = start(
        "board: {grows: 40, tiles: hex}\npieces: {stone: {look: o}}",
        rules=f"    placing: {{text: Place., move: place(cell in empty), do: '{moves}'}}\n",
    )
    for _ in range(24):
        sites = (site for site in state.scene(None).board.sites if not site.pieces)
        state = state.play(f"place {max(sites, key=lambda site: (site.y, site.x)).name}")
    table, glass, seen = Table.at(state), Glass(), set()
    view = View(table, glass)
    view.skip_to(table.ply + 1)
    for way in ["down", *["up"] * 6, *["left"] * 2, *["down"] * 6]:
        view.window.slide(way)
        view.frame("red")
        assert len(glass.rows) < 24 and "More" in "".join(glass.rows)
        seen |= set(" ".join(glass.rows).split())
    names = {site.name for site in state.scene(None).board.sites}
    whole = ["".join(text for text, _ in row) for row in view.picture("red", whole=True).rows()]
    assert names <= seen and names <= set(re.findall(r"\d+", " ".join(whole)))
    assert max(map(cell_len, whole)) <= 80
    view.window = Window("2")
    view.frame("red")
    assert "More ↓" in "".join(glass.rows)


def test_squares_that_are_drawn_only_where_in_use_bear_their_names():
    board = 'board: {map: "#..#\\n....\\n#..#", legend: {"#": wall}, drawn: in-use}'
    state = start(f"{board}\npieces: {{stone: {{look: o}}}}", "put(stone, b2)")
    assert {"a2", "b1", "b2", "b3", "c2"} <= set(re.findall(r"[a-d]\d", " ".join(shown(state))))


def test_every_corner_of_an_island_is_named_and_no_number_is_cut():
    state = start(
        "board: {grid: 5x5, tiles: hex, outline: hexagon, edges: true, vertices: true}\n"
        "pieces: {hut: {look: ▲, red: ▲, blue: ▲, green: ▲}, way: {red: r, blue: b, green: g}}\n"
        'display: {note: \'"meadowland 12" if cell in cells else ""\'}',
        "put(green.hut, first(vertices))",
        "[red, blue, green]",
    )
    for palette in COLOUR, PLAIN, ASCII:
        words = "\n".join(shown(state, palette))
        assert {str(corner) for corner in range(1, 55)} <= set(re.findall(r"\d+", words))
        assert len(re.findall(r"mea\w* 12", words)) == 19
    assert "green hut: 1\n" in diagram(state.scene(None))


_LEAVES = {"─": "EW", "│": "NS", "┌": "ES", "┐": "WS", "└": "NE", "┘": "NW", "┼": "NESW"}
_STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
_BACK = dict(zip("NESW", "SWNE", strict=True))


def followed(rows):
    """The pairs of places between which a finger can follow a line."""
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    places = {
        (x, y + down): found[0][:2]
        for y, row in enumerate(rows)
        for found in re.finditer(r"P[a-z]··", row)
        for x in range(*found.span())
        for down in (0, 1)
    }
    for (start_x, start_y), name in places.items():
        for way in _STEPS:
            x, y = start_x + _STEPS[way][0], start_y + _STEPS[way][1]
            while _BACK[way] in (leaves := _LEAVES.get(marks.get((x, y)), "")):
                way = way if len(leaves) == 4 else leaves.replace(_BACK[way], "")
                x, y = x + _STEPS[way][0], y + _STEPS[way][1]
            if places.get((x, y), name) != name:
                yield frozenset((name, places[x, y]))


@pytest.mark.parametrize("seed", range(3))
def test_each_link_of_a_map_can_be_followed_or_is_told_and_there_is_no_other(seed):
    dice, names = random.Random(seed), [f"P{letter}" for letter in "abcdefghij"]
    points = dice.sample([(x, y) for x in range(6) for y in range(4)], len(names))
    links = {frozenset(dice.sample(names, 2)) for _ in range(14)}
    places = "".join(f"    {n} | {x} | {y}\n" for n, (x, y) in zip(names, points, strict=True))
    joins = "".join(sorted(f"    {' | '.join(sorted(link))}\n" for link in links))
    rows = shown(
        start(f"board:\n  places: |\n    place | x | y\n{places}  links: |\n    from | to\n{joins}")
    )
    told = {frozenset(pair) for pair in re.findall(r"(P\w)–(P\w)", " ".join(rows))}
    assert set(followed(rows)) == links - told and len(told) < 3


def test_a_one_way_link_has_an_arrow_and_a_link_to_be_chosen_has_its_name():
    state = start(
        "board:\n  places: |\n    place | x | y\n    Ash | 0 | 0\n    Bray | 4 | 0\n"
        "  links: |\n    link | from | to | one way\n    ford | Bray | Ash | yes",
        rules="    crossing: {text: Cross., move: cross(way in links)}\n",
    )
    assert re.search(r"<-*ford-*", "\n".join(shown(state, ASCII)))
    assert "Ash: ·\nBray: ·; to Ash\n" in diagram(state.scene(None))


def test_a_stack_shows_its_order_and_a_tall_one_is_told_in_full():
    def stacked(owners):
        steps = "\n".join(f"stack({owner}.disc, b2)" for owner in owners)
        parts = "board: {grid: 6x6}\npieces: {disc: {red: x, blue: o, copies: 9, stacks: true}}"
        return "\n".join(shown(start(parts, steps)))

    assert re.search(r"│ +xxo +│", stacked(["red", "red", "blue"]))
    tall = stacked(["red", *["blue"] * 6, "red", "red"])
    assert "│…ooooxx│" in tall and "b2 xooooooxx" in tall
    assert "disc ×6" in tall and "disc ×3" in tall


def test_units_show_their_owners_and_numbers():
    state = start(
        "board: {grid: 4x4}\nunits: |\n  unit | owner\n  archer | red\n  axeman | blue\n"
        "state: {life: {per: unit, type: 0..9, start: 7}}",
        "deploy(red.archer, a1)\ndeploy(blue.axeman, d4)\nlife[d4.unit] = 2",
    )
    words = "\n".join(shown(state, ASCII))
    assert "A:7" in words and "a:2" in words and re.search(r"d4 blue axeman +2", words)
    assert "d4 blue axeman: life 2" in diagram(state.scene(None))


def test_a_wall_lies_between_its_squares_and_only_steps_are_marked():
    rows = shown(played(game("quoridor").start(), "e1h, a8v"), ASCII)
    assert holds(rows, ["+=======+", "| S | * |"]) and holds(
        rows, ["9 |   #", "??+---#", "8 |   #"]
    )
    assert "".join(rows).count("*") == 2


def test_a_shape_is_drawn_whole_and_each_turn_that_is_shown_is_the_one_that_is_laid():
    state = game("pentominoes").start()
    assert holds(shown(state.play("L a8 turn 0")), ["│[L]│   │", "│   └───┴", "│[L] [L] [L] [L]│"])
    reply = reading.read(Table.at(state), "white", "F", Glass())
    rows = ["".join(text for text, _ in line) for line in reply]
    for turn in range(8):
        sites = state.play(f"F d5 turn {turn}").scene(None).board.sites
        cells = {(site.x, site.y) for site in sites if site.pieces}
        left, top = map(min, zip(*cells, strict=True))
        picture = [
            "".join("██" if (left + x, top + y) in cells else "  " for x in range(3))
            for y in range(3)
        ]
        assert holds(rows, [str(turn), *picture])


def test_squares_are_labelled_where_moves_name_squares():
    state = start(
        "board: {grid: 3x3, edges: true}\npieces: {pawn: {red: x, blue: o}}",
        rules="    go: {text: Go., move: place(cell in cells), do: 'put(mover.pawn, cell)'}\n",
    ).play("place b3")
    rows = shown(state)
    (row,) = (row for row in rows if "[x]" in row)
    assert row.startswith("3") and any(r[row.index("x") :].startswith("b ") for r in rows[-4:])
    assert "a1-b1" not in "".join(rows)


@pytest.mark.parametrize("style", ["maze", "holes", "crossings", "track", "pits", "checkered"])
def test_no_style_hides_what_stands_on_an_edge(style):
    parts = "board: {grid: 3x3, edges: true}\npieces: {wall: {shape: block}}\n"
    rows = shown(start(f"{parts}display: {{style: {style}}}", "put(wall, b2.edges)"))
    assert sum("━" in row for row in rows) == 2 and any(row.count("┃") == 2 for row in rows)


def test_words_with_an_unbreakable_space_are_shortened_to_fit_their_square():
    state = start("board: {track: 40}\ndisplay: {label: '\"Gagnez aussitôt 100\xa0€\"'}")
    assert "Gagne" in "".join(shown(state))


def test_pits_show_owners_and_tints():
    state = start(
        "board: {layout: p q r s}\npieces: {men: {heap: 7, red: ○, blue: ●}}\n"
        "display: {tints: {gold: r}}",
        "men[red][p] = 1\nmen[blue][q] = 2",
    )
    assert holds(shown(state), ["│  1○  ││  2●  ││░░0░░░││  0   │"])


def test_cards_with_much_written_on_them_have_faces():
    state = start(
        "cards: |\n  card | copies\n  mill | 1\n  barn | 1\npiles: {offer: {}}\n"
        "display: {each_card: {costs: '\"2 timber, 1 clay and a coin\"'}}",
        "put(cards, offer)",
    )
    assert holds(shown(state), ["offer", "╭mill──", "│costs 2 timber, 1 clay and a coin│"])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["shire", "isle", "marches", "tak", "hive", "skirmish"])
def test_a_game_in_progress_fits_the_screen(name):
    state = game(name, players=game(name).player_counts[-1]).start()
    for palette in COLOUR, ASCII, PLAIN:
        state = at_random(state, 13)
        rows = shown(state, palette)
        assert len(rows) < 24 and max(map(cell_len, rows)) <= 80
        assert palette is not ASCII or "?" not in "".join(rows[:15])


def beds(players):
    return start(
        "tiles: {rows: {bluebell: {copies: 3, colour: blue}, blueberry: {}, fern: {}}}\n"
        "board: {grid: 5x5, per: player}\ndisplay: {tints: {red: column(5)}}",
        "for tile in one_of_each(tiles): lay(tile, first(spaces))",
        players,
    )


@pytest.mark.parametrize(
    ("players", "row", "key"),
    [
        ("[red, blue, green]", "1  blu ble fer  ·   ░", "ble blueberry"),
        ("[red, blue, green, pink]", "1  bl bu fe ·  ░", "bu blueberry"),
    ],
)
def test_named_tiles_keep_apart_and_every_players_board_fits(players, row, key):
    rows = shown(beds(players))
    assert holds(rows, [row]) and key in "\n".join(rows) and "More" not in "".join(rows)


def test_names_keep_apart_in_colour_and_a_tinted_space_is_filled():
    scene = beds("[red, blue]").scene(None)
    tint = next(site.colour for site in scene.board.sites if site.colour)
    rows = list(draw(scene, COLOUR, 80, 24).rows())
    assert any("blue blub fern" in "".join(text for text, _ in row) for row in rows)
    filled = sum(len(text) for row in rows for text, ink in row if ink.ground == tint)
    assert filled == 2 * 5 * 5 * 3  # boards, spaces, columns and rows


@pytest.mark.parametrize(("program", "hollow"), [("vscode", True), ("tmux", False)])
def test_white_stays_hollow_in_a_terminal_that_would_darken_it(program, hollow, monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", program)
    rows = shown(game("othello").start(), Screen().palette._replace(colour=True, ascii=False))
    assert ("○" in "".join(rows)) == hollow
