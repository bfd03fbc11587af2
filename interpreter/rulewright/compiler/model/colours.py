"""The colours that a ruleset may name."""

import re

NAMED = {
    "black": "#22252a",
    "white": "#f7f5ef",
    "grey": "#8a8f98",
    "gray": "#8a8f98",
    "silver": "#c0c4cc",
    "red": "#d93a32",
    "orange": "#ef8a24",
    "yellow": "#f5cf2e",
    "gold": "#d9a520",
    "lime": "#8bc34a",
    "green": "#2e8b57",
    "teal": "#1f9e9a",
    "cyan": "#3cc8e0",
    "sky": "#a8d4f0",
    "blue": "#2f6fd6",
    "navy": "#16215a",
    "purple": "#8a4fc7",
    "pink": "#f29ac0",
    "brown": "#7a4a25",
    "wood": "#dcb36c",
    "cream": "#f3ead3",
}
_IN_TURN = ("red", "blue", "green", "orange", "purple", "teal", "pink", "brown")


def named(word: str) -> str | None:
    word = word.strip().lower()
    if match := re.fullmatch("#?([0-9a-f]{6})|#([0-9a-f]{3})", word):
        return "#" + (match[1] or "".join(2 * digit for digit in match[2]))
    return NAMED.get(word)


def for_players(names: list[str]) -> list[str]:
    """A player who is named for a colour has it; the others take those that are left."""
    spare = [name for name in _IN_TURN if name not in map(str.lower, names)] or ["grey"]
    others = iter(spare * len(names))
    return [NAMED.get(name.lower()) or NAMED[next(others)] for name in names]
