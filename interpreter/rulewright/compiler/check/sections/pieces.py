"""`pieces`: those that stand one to a cell, heaps that are counted, and tokens that wander."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from rulewright.compiler.check.language.clauses import constant, function
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.sections import state, stock, tiles
from rulewright.compiler.check.sections.looks import colour_of
from rulewright.compiler.check.symbols import Symbols, check_name
from rulewright.compiler.model import colours
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Placed, Variable
from rulewright.compiler.model.declarations import Look, PieceEntry
from rulewright.compiler.source import images
from rulewright.compiler.source.tree import Map, Text, Tree
from rulewright.compiler.typed import ruleset as typed
from rulewright.core.nodes import Var
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import unknown
from rulewright.scene.model import Piece, Shape

_KEYS = (
    "text", "look", "letter", "shape", "colour", "picture", "owner", "heap", "token", "per",
    "start", "seen_by", "others_see", "stands_on", *stock.KEYS,
)  # fmt: skip
_SHAPES: dict[str, Shape] = {**dict.fromkeys("●○◉◯⬤", "disc"), **dict.fromkeys("·•", "dot")}
LONGEST_LOOK = 8  # code points: one emoji may take several
_LARGEST_PICTURE = 32


def _entries(sections: Map) -> list[tuple[Text, Map]]:
    return [(name, _spelt_out(name, entry)) for name, entry in sections.section("pieces")]


def _spelt_out(name: Text, entry: Tree) -> Map:
    key = Text("look", name.file, name.start, name.end)
    return entry if isinstance(entry, Map) else Map(entry.span, {"look": (key, entry)})


def _is_loose(entry: Map) -> bool:
    return "heap" in entry or entry.flag("token") or "stands_on" in entry


def _is_owned(symbols: Symbols, entry: Map) -> bool:
    return "owner" in entry or any(name in entry for name in symbols.seats)


def declare_placed(cx: Context, inks: Sequence[str]) -> tuple[Piece, ...]:
    """Gives the look of each. `inks` are the players' colours."""
    symbols, placed = cx.symbols, []
    for name, entry in _entries(cx.symbols.document.sections):
        symbols.need_board(name.span)
        check_name(name)
        with symbols.report.attempt():
            _check_keys(symbols, entry)
        if not _is_loose(entry):
            placed.append((name, entry))
    if not placed or not symbols.board:
        return ()
    if len(placed) > limits.KINDS:
        raise limits.exceeded(placed[limits.KINDS][0].span, "kinds", "kinds of piece", limits.KINDS)
    kinds, players = symbols.add_domain("kind", (name for name, _ in placed)), symbols.players
    neutral = sum(1 << k for k, (_, entry) in enumerate(placed) if not _is_owned(symbols, entry))
    pairs = [(o, k) for o in (*range(players.size), -1) for k in range(kinds.size)]
    names = (f"{players.members[o]} " * (o >= 0) + kinds.members[k] for o, k in pairs)
    pieces, width = symbols.add_domain("piece", names), symbols.board.cells.size
    symbols.add_column(pieces, "owner", t.Column(t.One(players), tuple(o for o, _ in pairs)))
    symbols.add_column(pieces, "kind", t.Column(t.One(kinds), tuple(k for _, k in pairs)))
    by_kind = Var("pieces by kind", width, kinds.size) if kinds.size > 1 or neutral else None
    by_owner = Var("pieces by owner", width, players.size)
    symbols.placed = Placed(kinds, pieces, neutral, by_owner, by_kind)
    symbols.reserve(placed[0][0].span, *symbols.placed.vars)
    symbols.placed = stock.declare(cx, symbols.placed, placed)
    alone = kinds.size - neutral.bit_count() == 1
    looks = [_looks(symbols, inks, name, entry, alone) for name, entry in placed]
    return tuple(each[o] for o in range(players.size + 1) for each in looks)


def entries(symbols: Symbols) -> Iterator[PieceEntry]:
    for name, entry in _entries(symbols.document.sections):
        each = any("heap" not in entry or "player" in key.value for key in entry.words("per"))
        owned = each or any(player in entry for player in symbols.players.members)
        text = f"{entry.word('text')} {stock.described(symbols.placed, name.value)}".strip()
        yield PieceEntry(name.value, text, owned, "heap" in entry)


def _check_keys(symbols: Symbols, entry: Map) -> None:
    for key, _ in entry:
        if key.value not in _KEYS and key.value not in symbols.seats:
            raise unknown(
                key.span, "unknown-key", "player or key", key.value, [*symbols.seats, *_KEYS]
            )
    for word in (word for word in stock.KEYS if word in entry and word not in symbols.seats):
        if _is_loose(entry):
            message = f"`{word}` goes only with pieces that stand one to a cell."
            raise error(entry.key(word).span, "misplaced", message)
    needs = {"per": "token` or `heap", "owner": "token", "start": "token` or `heap"}
    for word, needed in () if "stands_on" in entry else needs.items():
        if word in entry and not (entry.flag("token") or (word != "owner" and "heap" in entry)):
            raise error(entry.key(word).span, "misplaced", f"`{word}` goes with `{needed}`.")


def _looks(
    symbols: Symbols, inks: Sequence[str], name: Text, entry: Map, alone: bool
) -> tuple[Piece, ...]:
    """The piece as each player has it, and last as nobody's."""
    found = []
    players, owned = symbols.players.members, _is_owned(symbols, entry)
    initials = len({player[0].upper() for player in players}) == len(players)
    for index, owner in enumerate([*players, None]):
        piece = Piece(name.value, "●", name.value[0].upper(), "disc", colours.NAMED["grey"], owner)
        with symbols.report.attempt():
            key = owner if owner and owner in entry else "look"
            look = entry.word(key) or "●"
            if len(look) > LONGEST_LOOK:
                raise error(entry[key].span, "wrong-value", "A look is one or two characters.")
            letter = entry.word("letter")[:1] or name.value[0]
            if owner and alone and "letter" not in entry:
                letter = owner[0].upper() if initials else f"{index + 1:X}"[-1]
            elif owner and owned and "owner" not in entry:
                letter = letter.lower() if index % 2 else letter.upper()
            if look.isascii() and "letter" not in entry and (key == owner or not owned):
                letter = look[0]
            colour = inks[index] if owner else piece.colour
            piece = replace(
                piece,
                look=look,
                letter=letter if letter.isascii() and letter.isprintable() else "?",
                shape=cast(Shape, entry.word("shape")) or _SHAPES.get(look, "glyph"),
                colour=next(iter(_colours(entry)), colour),
            )
            if "picture" in entry and images.is_name(entry.word("picture")):
                piece = replace(piece, image=images.fetch(symbols.document, entry.text("picture")))
            elif "picture" in entry:
                piece = replace(piece, picture=_picture(entry.text("picture")))
        found.append(piece)
    return tuple(found)


def _colours(entry: Map) -> tuple[str, ...]:
    return tuple(colour_of(word) for word in entry.words("colour"))


def _picture(drawing: Text) -> tuple[str, ...]:
    if strays := drawing.find_all(r"[^#ox.\s]"):
        message = "A picture is drawn with `#` (its colour), `o` (white), `x` (black) and `.`."
        raise error(strays[0].span, "wrong-value", message)
    rows = tuple(drawing.value.split())
    if max([len(rows), *map(len, rows)]) > _LARGEST_PICTURE:
        message = f"A picture is at most {_LARGEST_PICTURE} by {_LARGEST_PICTURE}."
        raise error(drawing.span, "wrong-value", message)
    return rows


def declare_loose(cx: Context, inks: Sequence[str]) -> tuple[list[state.Declared], list[Look]]:
    """A heap is a count for each cell, and a token is a variable that holds a cell."""
    symbols, declared, looks = cx.symbols, [], []
    loose = [pair for pair in _entries(cx.symbols.document.sections) if _is_loose(pair[1])]
    for name, entry in loose:
        with symbols.declaring(name):
            cells = symbols.need_board(name.span).cells
            kind: t.Type = t.One(cells)
            keys = state.keys_of(cx, entry)
            if "heap" in entry:
                kind = t.Int(0, max(constant(cx, entry["heap"], t.INT), 1))
                keys = _heap_keys(symbols, entry, keys)
            role = "heap" if "heap" in entry else "token"
            if "stands_on" in entry:
                kind, role = tiles.follower_type(symbols, entry, keys), "follower"
            variable = state.add(cx, name, kind, keys, role=role)
            owner = constant(cx, entry["owner"], t.One(symbols.players)) if "owner" in entry else -1
            # Tokens that look alike go by their owners' initials, where there is no colour.
            each = variable.role != "heap" and symbols.players in keys
            alone = each or (len(loose) == 1 and not symbols.placed)
            own: tuple[str, ...] = ()
            with symbols.report.attempt():
                own = _colours(entry)
            looks.append(Look(variable, _looks(symbols, inks, name, entry, alone), owner, own))
            declared.append((variable, entry))
    return declared, looks


def _heap_keys(symbols: Symbols, entry: Map, keys: tuple[t.Key, ...]) -> tuple[t.Key, ...]:
    cells = symbols.need_board(entry.span).cells
    sorts = (*(symbols.players,) * _is_owned(symbols, entry), *keys)
    sorts = tuple(key for key in dict.fromkeys(sorts) if key is not cells)
    if len(sorts) > 1 or not all(isinstance(key, t.Domain) for key in sorts):
        message = "A cell has one heap, or one for each player, or one for each row of one table."
        raise error(entry["per"].span, "wrong-value", message)
    return *sorts, cells


def secret_reserves(cx: Context) -> dict[Variable, typed.Secret]:
    return stock.secrets(cx, _entries(cx.symbols.document.sections))


def read_secrets(cx: Context, sections: Map) -> dict[int, typed.Secret]:
    """By kind."""
    symbols, secrets = cx.symbols, {}
    for name, entry in _entries(sections):
        if "seen_by" in entry and not _is_loose(entry) and symbols.placed and symbols.board:
            with symbols.report.attempt():
                owner = t.One(symbols.players, _is_owned(symbols, entry))
                given = {"owner": owner, "cell": t.One(symbols.board.cells, True)}
                seen_by = function(cx, entry["seen_by"], t.Many(symbols.players), given)
                secret = typed.Secret(seen_by, state.others_see(entry, ("nothing", "owner")))
                secrets[symbols.placed.kinds.members.index(name.value)] = secret
    return secrets
