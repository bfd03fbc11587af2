"""The sides and corners of a grid's outline."""

from rulewright.compiler.check.board.draft import Draft

# Clockwise. A side is the cells that lie furthest in a way, which is so much along the rows and so
# much down the columns. Each is followed by the corner at its end.
_FOUR = (
    ("top", (0, -1), "top_right"),
    ("right", (1, 0), "bottom_right"),
    ("bottom", (0, 1), "bottom_left"),
    ("left", (-1, 0), "top_left"),
)
_OUTLINES = {
    "triangle": (
        ("right", (1, 0), "bottom_right"),
        ("bottom", (0, 1), "bottom_left"),
        ("left", (-1, -1), "top"),
    ),
    "hexagon": (
        ("top", (0, -1), "top_right"),
        ("top_right", (1, 0), "right"),
        ("bottom_right", (1, 1), "bottom_right"),
        ("bottom", (0, 1), "bottom_left"),
        ("bottom_left", (-1, 0), "left"),
        ("top_left", (-1, -1), "top_left"),
    ),
}


def name_sides(draft: Draft, outline: str) -> None:
    points = (tile.points[0] for tile in draft.tiles)
    places = [((x - y) // 2 if draft.hexagonal else x, y) for x, y in points]
    sides = _OUTLINES.get(outline, _FOUR)
    for name, (across, down), _ in sides:
        reaches = [across * x + down * y for x, y in places]
        furthest = max(reaches)
        draft.sides[name] = sum(1 << at for at, far in enumerate(reaches) if far == furthest)
    for (name, _, corner), (after, _, _) in zip(sides, (*sides[1:], sides[0]), strict=True):
        draft.tips[corner] = draft.sides[name] & draft.sides[after]
