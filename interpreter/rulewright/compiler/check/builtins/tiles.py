"""Built-ins for tiles, and for the features that their segments join into."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.builtin import BUILTINS, Arguments, topic
from rulewright.compiler.check.language.conversions import converted
from rulewright.compiler.check.language.piles import Handling
from rulewright.compiler.check.language.triggers import moving
from rulewright.compiler.model import types as t
from rulewright.compiler.model.shapes import Shapes
from rulewright.compiler.model.tiles import Part, Tiling, side_ways
from rulewright.compiler.typed.nodes import (
    Action,
    Numbers,
    Place,
    Scalar,
    Step,
    Value,
    constant_of,
    effect,
    members,
    number,
    when,
)
from rulewright.core.nodes import Fault
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import quoted

builtin = topic("Tiles")


def _tiling(a: Arguments, plain: bool = False) -> Tiling:
    if a.cx.symbols.tiling is None or not (plain or a.cx.symbols.tiling.segments.size):
        message = "This needs `tiles` with `sides` or `segments`, and the game has none."
        raise error(a.span, "missing-section", message)
    return a.cx.symbols.tiling


def _either(a: Arguments) -> tuple[Tiling | Shapes, t.Domain]:
    """Where the tiles are kept, of whichever sort they are, and the deck that they belong to."""
    symbols = a.cx.symbols
    if not ((kept := symbols.tiling or symbols.shapes) and symbols.cards):
        raise error(a.span, "missing-section", "This needs `tiles`, and the game has none.")
    return kept, symbols.cards


def tile_given(a: Arguments) -> Scalar:
    return a.real("tile", _either(a)[1])


def laid(a: Arguments, laying: Callable[[Scalar, list[Step]], Step]) -> Action:
    """Takes the copy that is meant from wherever it lies, and then makes the step that lays it."""
    cx, (kept, deck), at, steps = a.cx, _either(a), a.at("tile"), list[Step]()
    cx.act(a.span)
    do, value = Handling(cx, a.span), a.value("tile", t.One(deck))
    tile = places.sure(cx, converted(cx, value, t.One(deck), at), at)
    if (known := constant_of(tile)) is not None and not kept.tiles >> known & 1:
        raise error(at, "type", f"{quoted(at)} is a card, and not a tile.")
    named = t.is_name(getattr(value, "type", None))
    cards = do.meant(value, at, Place(at, kept.laid), None) if named else do.set(tile)
    cards = cx.keep(do.op("and", cards, members(at, deck, kept.tiles)), steps)
    fault = Fault("none-used", f"{quoted(at)} is not a tile that can be laid here.", at)
    steps += when(do.some(cards), (), (effect(at, "fail", fault),))
    last = laying(a.op(t.One(deck, True), "first", cards), steps)
    taken = effect(a.span, "take cards", cards, do.stock)
    return Action(a.span, (*steps, *moving(cx, cards, (taken, last))))


def _of_segments(a: Arguments, name: str, kind: t.Type | None = None) -> Scalar:
    several = t.Many(_tiling(a).segments)
    return a.op(kind or several, name, _tiling(a), a.typed("segments", several))


@builtin("tiles")
def _tiles(a: Arguments) -> Value:
    """Every card that is a tile, wherever it lies."""
    kept, deck = _either(a)
    return members(a.span, deck, kept.tiles)


@builtin("tiled")
def _tiled(a: Arguments) -> Value:
    """The cells that have a tile. See `cell.tile`, `cell.turn` and `cell.segments`."""
    return places.read(Place(a.span, _either(a)[0].tiled))


@builtin("spaces")
def _spaces(a: Arguments) -> Value:
    """The cells that have no tile."""
    tiled = places.read(Place(a.span, _either(a)[0].tiled))
    return a.op(tiled.type, "minus", BUILTINS["cells"].use(a), tiled)


@builtin("turns(tile)")
def _turns(a: Arguments) -> Value:
    """The turns at which a tile looks different. Turn 0 is as its row is written, and each further
    turn is one side clockwise."""
    tiling, tile = _tiling(a, plain=True), tile_given(a)

    def differing(parts: tuple[Part, ...]) -> int:
        looks = [Counter(tiling.turned(p, turn) for p in parts) for turn in range(tiling.sides)]
        return sum({1 << looks.index(look) for look in looks})

    known = {parts: differing(parts) for parts in set(tiling.parts)}
    table = [known[parts] * (tiling.tiles >> at & 1) for at, parts in enumerate(tiling.parts)]
    run = t.Int(0, tiling.sides - 1)
    return Numbers(a.span, run, a.op(t.Many(t.numbers_in(run)), "lookup", table, tile))


def _tried(a: Arguments, kind: t.Type, name: str) -> Scalar:
    return a.op(kind, name, _tiling(a), tile_given(a), a.cell(), a.number("turn"))


@builtin("fits(tile, cell, turn=0)")
def _fits(a: Arguments) -> Value:
    """Whether a cell is one of the `spaces`, and a tile there would match every tile beside it."""
    return _tried(a, t.TRUTH, "fits")


@builtin("sides_matched(tile, cell, turn=0)")
def _sides_matched(a: Arguments) -> Value:
    """How many of the tiles beside a cell a tile there would match. Two blank sides do not
    count."""
    return _tried(a, t.Int(0, _tiling(a).sides), "sides matched")


@builtin("lay(tile, cell, turn=0)")
def _lay(a: Arguments) -> Value:
    """Takes a tile from wherever it lies and lays it on a cell, whether or not it fits. A tile that
    was there leaves the game. Of a name with copies, it lays one that is not on the board."""

    def laying(tile: Scalar, steps: list[Step]) -> Step:
        cell, turn = a.cx.keep(a.cell(), steps), a.cx.keep(a.number("turn"), steps)
        return effect(a.span, "lay tile", _tiling(a, plain=True), tile, cell, turn)

    return laid(a, laying)


@builtin("segment_at(cell, direction, half=none)")
def _segment_at(a: Arguments) -> Value:
    """The segment in the middle of one side of a cell's tile, as it lies; or `none`. With
    `half`, the one in its first or second half, counted clockwise."""
    tiling, board = _tiling(a), a.cx.symbols.need_board(a.span)
    ways, way = side_ways(board.topology), a.real("direction", board.directions)
    table = [ways.index(each) if each in ways else -1 for each in range(board.directions.size)]
    message = f"{quoted(a.at('direction'))} does not lead across a side of a tile."
    if constant_of(way) not in (None, *ways):
        raise error(a.at("direction"), "wrong-value", message)
    run, fault = t.Int(0, tiling.sides - 1), Fault("bad-index", message, a.at("direction"))
    side = a.op(run, "checked", a.op(t.INT, "lookup", table, way), run, fault)
    port: Scalar = number(a.span, 1)
    if "half" in a.given:
        half = places.bounded(a.cx, a.number("half"), t.Int(1, 2), "bad-index", "A half", a.span)
        port = a.op(t.Int(0, 2), "lookup", (0, 0, 2), half)
    return a.op(t.One(tiling.segments), "segment at", tiling, a.cell(), side, port)


@builtin("feature(segments)")
def _feature(a: Arguments) -> Value:
    """A segment, or a set of them, with all that is joined to it from tile to tile. Its `.cells`
    are those that it runs through."""
    return _of_segments(a, "feature")


@builtin("features(segments)")
def _features(a: Arguments) -> Value:
    """Just one of these segments from each feature, so that you can count the features."""
    return _of_segments(a, "features")


@builtin("is_complete(segments)")
def _is_complete(a: Arguments) -> Value:
    """Whether the feature of a segment meets a tile wherever it reaches a side."""
    return _of_segments(a, "is complete", t.TRUTH)


@builtin("open_ends(segments)")
def _open_ends(a: Arguments) -> Value:
    """The `spaces` into which the feature of a segment could go on."""
    return _of_segments(a, "open ends", a.cx.symbols.region_type(a.span))


@builtin("bordering(segments)")
def _bordering(a: Arguments) -> Value:
    """The segments that lie against these on the same tile: next to one round the rim, or in the
    middle."""
    return _of_segments(a, "bordering")
