"""Writes random rulesets whose rules ask many kinds of question about a cell."""

import random

BOARDS = (
    "{grid: 4x4}",
    "{grid: 8x8}",
    "{grid: 9x9, blocks: 3x3}",
    "{grid: 5x5, tiles: hex}",
    "{grid: 12x12}",
)
# Of 16, 20, 32, 64, 65, 128, 132, 256, 260 and 520 cells, and with more than 64 rows.
BORDERS = tuple(
    f"{{grid: {size}}}"
    for size in ("4x4", "5x4", "8x4", "16x4", "5x13", "8x16", "4x33", "16x16", "4x65", "26x20")
)
FORMS = {
    "truth": (
        "{cell} in {region}", "{cell} in {region}", "{cell} not in {region}", "any({region})",
        "any({region} & {region})", "any(adjacent({cell}) & {region})", "not ({truth})",
        "({truth} and {truth})", "({truth} or {truth})", "({truth} if {truth} else {truth})",
        "{number} < {number}", "{number} == {number}", "{cell} == {cell}", "{cell} != {cell}",
        "{cell}.owner == mover", "{cell}.kind == stone", "crowded({cell})", "has_line({region}, 2)",
        "any(flanked({cell}, over={region}, by={region}))", "mover == black",
        "any({*truth} for {*} in {region})", "all({*truth} for {*} in {region})",
        "next({cell}, {way}).row > 1", "9 // ({cell}.column - small) > 1",
        "supposing(remove({cell}), {truth})",
    ),
    "region": (
        "({region} | {region})", "({region} & {region})", "({region} - {region})",
        "adjacent({region})", "shift({region}, {way})", "ray({region}, {way}, {region})",
        "slides({cell}, {way})", "flood({region}, {region})", "row({number})", "beside({cell})",
        "({region} if {truth} else {region})", "[{*} for {*} in {region} if {*truth}]",
        "[{*region} for {*} in {region}]", "({cell} | nowhere)", "hops({cell}, directions, theirs)",
    ),
    "cell": ("next({cell}, {way})", "first({region})", "({cell} if {truth} else {cell})"),
    "number": (
        "{cell}.row", "{cell}.column", "count({region})", "({number} + {number})", "heat[{cell}]",
        "({number} - {number})", "({number} // {number})", "({number} % 3)", "({number} * large)",
        "count({*truth} for {*} in {region})", "min({number}, {number})",
    ),
    "way": ("rotate({way}, 1)", "({way} if {truth} else {way})"),
}  # fmt: skip
LEAVES = {
    "truth": ("mover == black", "small > 1", "latest in theirs"),
    "region": ("mine", "theirs", "empty", "occupied", "cells", "(tower & cells)", "row(2)"),
    "cell": ("latest", "b2"),
    "number": ("0", "1", "2", "3", "small"),
    "way": ("left", "right", "up_left", "down_right", "forward[mover]"),
}
RULESET = """
format: 1
players: [black, white]
board: {board}
pieces:
  stone: {{black: X, white: O}}
  tower: {{black: A, white: B}}
state:
  latest: cell
  small: 0..3
  large: {{start: 1_000_000_000_000_000_000}}
  heat: {{per: cell, type: 0..3}}
  marked: region
define:
  forward: {{white: up_left, black: down_right}}
  beside(place): |
    let found = nowhere
    for way in directions:
      if any(shift(place, way) & occupied):
        found |= shift(place, way)
    return found
  crowded(place): |
    if place in row(1):
      return true
    if any(shift(place, left) & mine):
      return any(shift(place, right) & theirs)
    return false
rules:
  constitutive:
    opening:
      text: Some pieces.
      setup: |
        put(black.tower, [a1, c3, b4])
        put(white.stone, [b1, d3, c2, b2])
    placing:
      text: Put a piece.
      move: place(cell in empty & cells)
      require: >
        {0}
      do: |
        put(mover.stone, cell)
        latest = cell
        small = (small + 1) % 4
        heat[cell] = small
        marked = {1}
    also:
      text: A second condition.
      restrict: place
      require: >
        {2}
    moving:
      text: Move a piece.
      move: |
        step(from in mine, to in {3} - mine)
      notation: "{{from}}-{{to}}"
      require: >
        {4}
      do: move(from, to)
    passing:
      text: Or pass.
      move: pass
      do: small = 2 if can(opponent, [step, place]) else 1
    {5}
"""
RANKINGS = ("", "", "best: {text: Move if you can., restrict: step, prefer: true}")


class Writer:
    def __init__(self, seed):
        self.luck = random.Random(seed)

    def formula(self, kind, names, depth):
        luck, bound = self.luck, f"each{len(names)}"
        if depth <= 0 or luck.random() < (0.75 if kind in ("cell", "way") else 0.15):
            named = kind == "cell" and luck.random() < 0.85
            return luck.choice([*names, names[-1]] if named else LEAVES[kind])
        first, *holes = luck.choice(FORMS[kind]).split("{")
        for hole in holes:
            wanted, _, rest = hole.partition("}")
            inner = [*names, bound] if wanted.startswith("*") else names
            first += bound if wanted == "*" else self.formula(wanted.strip("*"), inner, depth - 1)
            first += rest
        return first

    def ruleset(self, board=None):
        parts = [
            self.formula("truth", ["cell"], 3),
            self.formula("region", ["cell"], 3),
            self.formula("truth", ["cell"], 2),
            self.formula("region", ["from"], 2),
            self.formula("truth", ["from", "to"], 3),
        ]
        return RULESET.format(
            *parts, self.luck.choice(RANKINGS), board=board or self.luck.choice(BOARDS)
        )
