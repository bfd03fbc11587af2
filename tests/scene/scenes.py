"""Scenes built by hand, one for each style of board, so that drawing is tested with no ruleset."""

from dataclasses import replace

from rulewright.scene.model import Board, Card, Dice, Label, Line, Piece, Pile, Scene, Seat, Site

BLACK = Piece("disc", "●", "b", "disc", "#1b1b1f", "black")
WHITE = Piece("disc", "○", "w", "disc", "#f4f1e8", "white")
SEATS = (
    Seat("black", "#1b1b1f", BLACK, 2, True, False),
    Seat("white", "#f4f1e8", WHITE, 12000, False, False, (("job", "chef"),)),
)


def glyph(look, colour, **more):
    return Piece("figure", look, "f", "glyph", colour, "someone", **more)


def grid(width, height, held=(), stagger=0, **more):
    held = dict(held)
    names = {(x, y): f"{chr(97 + x)}{y + 1}" for y in range(height) for x in range(width)}
    return tuple(
        Site(
            name,
            "cell",
            x + y * stagger,
            y,
            1,
            1,
            changed=name == "b2",
            **more,
            pieces=tuple(held.get(name, ())),
        )
        for (x, y), name in names.items()
    )


def scene(style, width, height, colour, sites, **more):
    return Scene(
        style, None, "black to move", SEATS, Board(style, width, height, colour, sites, **more)
    )


def every_style():
    two = {"b2": [BLACK], "c2": [WHITE], "a3": [WHITE]}
    axes = (*(Label(chr(97 + x), x + 0.5, -0.5) for x in range(4)), Label("1", -0.5, 0.5))
    yield scene("squares", 4, 4, "#1f7a4d", grid(4, 4, two), labels=axes)
    figures = {
        "a1": [glyph("♞", "#1b1b1f")],
        "b2": [glyph("♕", "#ffffff")],
        "c3": [glyph("♟", "#ffffff")],
    }
    yield scene("checkered", 4, 4, "#b58863", grid(4, 4, figures))
    yield scene("crossings", 4, 4, "#dcb35c", grid(4, 4, two))
    yield scene("holes", 4, 4, "#2456c4", grid(4, 4, two))
    yield scene("hexes", 5.5, 4, "#d9c9a3", grid(4, 4, two, stagger=0.5))
    links = (Line("a1", "b1"), Line("b1", "b2"), Line("b2", "c2"), Line("a1", "a3"))
    yield scene("graph", 3, 3, "#dcb35c", grid(3, 3, two), lines=links)

    walls = ((0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (2, 2), (3, 2), (2, 3), (3, 3))
    pill = Piece("pill", "•", "o", "dot", "#ff3b3b")
    held = {
        "b2": [glyph("ᗧ", "#ffe100", key="hero")],
        "a4": [pill],
        "d2": [pill, glyph("ᗣ", "#ff88cc", caption="1")],
    }
    corridors = tuple(site for site in grid(4, 4, held) if (site.x, site.y) not in walls)
    yield scene("maze", 4, 4, "#2438e8", corridors, walls=walls)

    def seeds(count):
        return (Piece("seeds", "•", "s", "disc", "#e8d9b0", count=count),)

    pits = [
        replace(s, x=s.x + 1, label=s.name, pieces=seeds(int(s.x * 7 + s.y))) for s in grid(3, 2)
    ]
    store = Site("store", "cell", 0, 0, 1, 2, label="store", pieces=seeds(70))
    yield scene("pits", 4, 2, "#9a6232", (*pits, store))

    cars = [
        glyph("🚗", colour, key=colour)
        for colour in ("#d33333", "#3366dd", "#22aa55", "#eecc22", "#ee8822", "#9944cc")
    ]
    squares = grid(
        4, 3, {"a1": cars, "c2": cars[:1]}, label="Insurance office", note="collect 100,000"
    )
    routes = (
        Line("a1", "b1", "road"),
        Line("b1", "b2", "road"),
        Line("a3", "d1", "short", "#cc7722"),
    )
    yield scene("track", 4, 3, "#3f8f5f", squares, lines=routes)

    points = tuple(
        Site(
            f"p{x}{y}",
            "cell",
            x,
            y,
            1,
            5,
            label=str(x),
            pieces=(replace(BLACK if y else WHITE, count=x * 3),),
        )
        for x in range(4)
        for y in (0, 6)
    )
    yield scene("points", 4, 11, "#24543c", points)

    red = Piece("line", "-", "r", "block", "#d33333", "red")
    edges = (
        Site("top", "edge", 0, 0, 1, 0, pieces=(red,), changed=True),
        Site("side", "edge", 1, 0, 0, 1, pieces=(red,)),
        Site("corner", "vertex", 1, 1, 0, 0),
    )
    yield scene("dots", 3, 3, "#f7f3e8", (*grid(3, 3, {"c3": [red]}), *edges))

    army = replace(BLACK, count=12)
    places = (
        Site("Ash", "cell", 0, 0, 1, 1, "Ash", "port", "#7fb069", pieces=(army,)),
        Site("Birch", "cell", 3, 1, 1, 1, "Birch", changed=True),
        Site("Cedar", "cell", 1, 3, 1, 1, "Cedar"),
        Site("Ash-Birch", "edge", 2, 1, 0, 0, pieces=(red,), ends=((0.5, 0.5), (3.5, 1.5))),
        Site(
            "Ash-Cedar", "edge", 1, 2, 0, 0, note="3", ends=((0.5, 0.5), (1.5, 3.5)), one_way=True
        ),
    )
    yield scene("map", 4, 4, "#f7f3e8", places)

    cross = glyph("X", "#d33333")
    blocks = (
        Site("A", "block", 0, 0, 3, 3, pieces=(cross,)),
        Site("B", "block", 3, 0, 3, 3, highlighted=True),
    )
    marks = {"a1": [cross], "e2": [glyph("O", "#3366dd")]}
    yield replace(scene("squares", 6, 3, "#f7f3e8", (*grid(6, 3, marks), *blocks)), title="blocks")

    hand = tuple(
        Card(rank + suit, rank + suit, colour)
        for rank in ("2", "10", "Q")
        for suit, colour in (("♠", "#111111"), ("♥", "#cc2222"))
    )
    piles = (
        Pile("hand", "black", hand, 0),
        Pile("hand", "white", (), 5),
        Pile("deck", None, (), None, stacked=True),
        Pile("discards", None, hand, 0, stacked=True),
        Pile("trick", None, (), 0),
        Pile(
            "spells",
            None,
            (Card("fire", "Fire ball", "#cc2222", "Deal two damage"), Card("7", "7", "#111111")),
            0,
        ),
    )
    dice = (Dice("roll", None, (1, 5, 6, 10, None)),)
    yield Scene(
        "cards", "black", "black to move", SEATS, piles=piles, dice=dice, facts=(("pot", "3"),)
    )
