"""`pieces`: those that stand one to a cell, heaps that are counted, and tokens that wander."""

from dataclasses import replace
from typing import cast

from rulewright.compiler.check import types as t
from rulewright.compiler.check.language.clauses import constant, function
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.model import Look, Ruleset
from rulewright.compiler.check.sections import colours, state
from rulewright.compiler.check.world import Placed, World, check_name
from rulewright.compiler.source.tree import Map, Text, Tree
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import unknown
from rulewright.scene.model import Piece, Shape

_KEYS = (
    "text", "look", "letter", "shape", "colour", "picture", "owner", "heap", "token", "per",
    "start", "seen_by", "others_see",
)  # fmt: skip
_SHAPES: dict[str, Shape] = {**dict.fromkeys("●○◉◯⬤", "disc"), **dict.fromkeys("·•", "dot")}
_LONGEST_LOOK = 8  # code points: one emoji may take several
_LARGEST_PICTURE = 32


def _entries(sections: Map) -> list[tuple[Text, Map]]:
    return [(name, _spelt_out(name, entry)) for name, entry in sections.section("pieces")]


def _spelt_out(name: Text, entry: Tree) -> Map:
    key = Text("look", name.file, name.start, name.end)
    return entry if isinstance(entry, Map) else Map(entry.span, {"look": (key, entry)})


def _is_loose(entry: Map) -> bool:
    return "heap" in entry or entry.flag("token")


def _is_owned(world: World, entry: Map) -> bool:
    return "owner" in entry or any(name in entry for name in world.seats)


def declare_placed(cx: Context, ruleset: Ruleset) -> None:
    world, placed = cx.world, []
    for name, entry in _entries(ruleset.document.sections):
        world.need_board(name.span)
        check_name(name)
        with world.report.attempt():
            _check_keys(world, entry)
        if not _is_loose(entry):
            placed.append((name, entry))
    if not placed or not world.board:
        return
    if len(placed) > limits.KINDS:
        raise limits.exceeded(placed[limits.KINDS][0].span, "kinds", "kinds of piece", limits.KINDS)
    kinds = t.Domain("kind", [name.value for name, _ in placed])
    neutral = sum(1 << k for k, (_, entry) in enumerate(placed) if not _is_owned(world, entry))
    world.placed = Placed(world.players, kinds, neutral, world.board.cells.size)
    world.reserve(placed[0][0].span, *world.placed.vars)
    world.domains += [kinds, world.placed.pieces]
    alone = kinds.size - neutral.bit_count() == 1
    looks = [_looks(ruleset, name, entry, alone) for name, entry in placed]
    ruleset.display.pieces = [each[o] for o in range(world.players.size + 1) for each in looks]


def _check_keys(world: World, entry: Map) -> None:
    for key, _ in entry:
        if key.value not in _KEYS and key.value not in world.seats:
            raise unknown(
                key.span, "unknown-key", "player or key", key.value, [*world.seats, *_KEYS]
            )
    needs = {"per": "token", "owner": "token", "start": "token` or `heap"}
    for word, needed in needs.items():
        if word in entry and not (entry.flag("token") or (word == "start" and "heap" in entry)):
            raise error(entry.key(word).span, "misplaced", f"`{word}` goes with `{needed}`.")


def _looks(ruleset: Ruleset, name: Text, entry: Map, alone: bool) -> list[Piece]:
    """The piece as each player has it, and last as nobody's."""
    world, found = ruleset.world, []
    players, owned = world.players.members, _is_owned(world, entry)
    initials = len({player[0].upper() for player in players}) == len(players)
    for index, owner in enumerate([*players, None]):
        piece = Piece(name.value, "●", name.value[0].upper(), "disc", colours.NAMED["grey"], owner)
        with world.report.attempt():
            key = owner if owner and owner in entry else "look"
            look = entry.word(key) or "●"
            if len(look) > _LONGEST_LOOK:
                raise error(entry[key].span, "wrong-value", "A look is one or two characters.")
            letter = entry.word("letter")[:1] or name.value[0]
            if owner and alone and "letter" not in entry:
                letter = owner[0].upper() if initials else f"{index + 1:X}"[-1]
            elif owner and owned and "owner" not in entry:
                letter = letter.lower() if index % 2 else letter.upper()
            if look.isascii() and "letter" not in entry and (key == owner or not owned):
                letter = look[0]
            colour = ruleset.display.colours[index] if owner else piece.colour
            piece = replace(
                piece,
                look=look,
                letter=letter if letter.isascii() and letter.isprintable() else "?",
                shape=cast(Shape, entry.word("shape")) or _SHAPES.get(look, "glyph"),
                colour=next(iter(_colours(entry)), colour),
                picture=_picture(entry.text("picture")) if "picture" in entry else (),
            )
        found.append(piece)
    return found


def _colours(entry: Map) -> list[str]:
    return [colours.colour(word) for word in entry.words("colour")]


def _picture(drawing: Text) -> tuple[str, ...]:
    if strays := drawing.find_all(r"[^#ox.\s]"):
        message = "A picture is drawn with `#` (its colour), `o` (white), `x` (black) and `.`."
        raise error(strays[0].span, "wrong-value", message)
    rows = tuple(drawing.value.split())
    if max([len(rows), *map(len, rows)]) > _LARGEST_PICTURE:
        message = f"A picture is at most {_LARGEST_PICTURE} by {_LARGEST_PICTURE}."
        raise error(drawing.span, "wrong-value", message)
    return rows


def declare_loose(cx: Context, ruleset: Ruleset) -> list[state.Declared]:
    """A heap is a count for each cell, and a token is a variable that holds a cell."""
    world, declared = cx.world, []
    loose = [pair for pair in _entries(ruleset.document.sections) if _is_loose(pair[1])]
    for name, entry in loose:
        with world.declaring(name):
            cells = world.need_board(name.span).cells
            kind: t.Type = t.One(cells)
            keys = state.keys_of(cx, entry)
            if "heap" in entry:
                kind = t.Int(0, max(constant(cx, entry["heap"], t.INT), 1))
                keys = (world.players, cells) if _is_owned(world, entry) else (cells,)
            variable = state.add(cx, name, kind, keys)
            variable.role = "heap" if "heap" in entry else "token"
            owner = constant(cx, entry["owner"], t.One(world.players)) if "owner" in entry else -1
            # Tokens that look alike go by their owners' initials, where there is no colour.
            each = variable.role == "token" and world.players in keys
            alone = each or (len(loose) == 1 and not world.placed)
            look = Look(variable, _looks(ruleset, name, entry, alone), owner)
            ruleset.display.loose.append(look)
            with world.report.attempt():
                look.colours = _colours(entry)
            declared.append((variable, entry))
    return declared


def read_secrets(cx: Context, sections: Map) -> None:
    world = cx.world
    for name, entry in _entries(sections):
        if "seen_by" in entry and not _is_loose(entry) and world.placed and world.board:
            with world.report.attempt():
                owner = t.One(world.players, _is_owned(world, entry))
                given = {"owner": owner, "cell": t.One(world.board.cells, True)}
                func = function(cx, entry["seen_by"], t.Many(world.players), given)
                others = state.others_see(entry, ("nothing", "owner"))
                world.placed.seen_by[world.placed.kinds.members.index(name.value)] = func, others
