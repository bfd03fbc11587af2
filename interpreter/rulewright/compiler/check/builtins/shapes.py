"""Built-ins for tiles that cover several cells, and for turning a region."""

from __future__ import annotations

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.builtin import BUILTINS, SHAPED, Arguments, topic
from rulewright.compiler.check.language.conversions import converted
from rulewright.compiler.check.language.piles import Handling
from rulewright.compiler.check.language.triggers import moving
from rulewright.compiler.model import types as t
from rulewright.compiler.model.shapes import Shapes
from rulewright.compiler.typed.nodes import (
    Action,
    Numbers,
    Place,
    Scalar,
    Step,
    Value,
    effect,
    members,
    when,
)
from rulewright.core.nodes import Fault
from rulewright.core.operations import members_of
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import quoted

builtin = topic("Tiles")


def _shapes(a: Arguments) -> Shapes:
    if a.cx.symbols.shapes is None:
        message = "This needs `tiles` with a column `shape`, and the game has none."
        raise error(a.span, "missing-section", message)
    return a.cx.symbols.shapes


def _deck(a: Arguments) -> t.Domain:
    _shapes(a)
    assert a.cx.symbols.cards
    return a.cx.symbols.cards


def _turn(a: Arguments) -> Scalar:
    """It does not go round, since one more than the last unflipped turn would be a flip."""
    run, at = t.Int(0, _shapes(a).turns - 1), a.at("turn") if "turn" in a.given else a.span
    return places.bounded(a.cx, a.number("turn"), run, "out-of-range", "A shape's turn", at)


def _covered(a: Arguments, tile: Scalar) -> Scalar:
    board = a.cx.symbols.need_board(a.span)
    cell = a.real("cell", board.cells)
    return a.op(t.Many(board.cells), "shape covers", _shapes(a), board, tile, cell, _turn(a))


@builtin("covers(tile, cell, turn=0)")
def _covers(a: Arguments) -> Value:
    """The cells that a [shape](measures.md#shapes) would cover, with the leftmost cell of its top
    row on this one; none if any part of it would be off the board."""
    return _covered(a, a.real("tile", _deck(a)))


@builtin("places_for(tile, turn=0, within=spaces)")
def _places_for(a: Arguments) -> Value:
    """Every cell at which a shape `covers` only cells of a region."""
    board, tile = a.cx.symbols.need_board(a.span), a.real("tile", _deck(a))
    within = a.region("within") if "within" in a.given else _spaces(a)
    return a.op(within.type, "shape places", _shapes(a), board, tile, _turn(a), within)


@builtin("spin(region, notches=1)")
def _spin(a: Arguments) -> Value:
    """Turns the pieces, heaps, tokens and units in a region clockwise about its middle: a quarter
    turn a notch, or a sixth on hexagons. The region must look the same afterwards, as a square
    does. Negative notches turn back."""
    a.cx.act(a.span)
    symbols, board = a.cx.symbols, a.cx.symbols.need_board(a.span)
    topology, placed = board.topology, symbols.placed
    cells = members_of(topology.of_kind("cell"))
    if topology.grows or any(len(topology.lattice.points[cell]) != 1 for cell in cells):
        message = "Only a fixed board of squares or hexagons, all of one size, can be turned."
        raise error(a.span, "board", message)
    if symbols.tiling or symbols.shapes or (placed and placed.stacks):
        raise error(a.span, "board", "`spin` cannot turn stacks or tiles, and this game has some.")
    loose = [each for each in symbols.variables if each.role in ("heap", "token")]
    loose += [symbols.units.cell] if symbols.units else []
    region, at = a.region("region"), a.at("region")
    message = f"{quoted(at)} is not a set of cells that would turn onto itself, as a square does."
    fault = Fault("bad-index", message, at)
    return a.action("spin", board, placed, loose, fault, region, a.number("notches", 1))


def _tiles(a: Arguments) -> Scalar:
    return members(a.span, _deck(a), _shapes(a).tiles)


def _tiled(a: Arguments) -> Scalar:
    return places.read(Place(a.span, _shapes(a).tiled))


def _spaces(a: Arguments) -> Scalar:
    return a.op(_tiled(a).type, "minus", BUILTINS["cells"].use(a), _tiled(a))


def _turns(a: Arguments) -> Value:
    shapes, tile = _shapes(a), a.real("tile", _deck(a))
    table = [sum({1 << forms.index(form) for form in forms}) for forms in shapes.forms]
    run = t.Int(0, shapes.turns - 1)
    return Numbers(a.span, run, a.op(t.Many(t.numbers_in(run)), "lookup", table, tile))


def _fits(a: Arguments) -> Value:
    return a.op(t.TRUTH, "some within", _covered(a, a.real("tile", _deck(a))), _spaces(a))


def _lay(a: Arguments) -> Value:
    cx, shapes, at, steps = a.cx, _shapes(a), a.at("tile"), list[Step]()
    cx.act(a.span)
    do, value = Handling(cx, a.span), a.value("tile", t.One(_deck(a)))
    tile = places.sure(cx, converted(cx, value, t.One(do.deck), at), at)
    named = getattr(getattr(value, "type", None), "alike", False)
    cards = do.meant(value, at, Place(at, shapes.laid), None) if named else do.set(tile)
    cards = cx.keep(do.op("and", cards, _tiles(a)), steps)

    def unless_some(things: Scalar, code: str, message: str) -> None:
        fault = Fault(code, f"{quoted(at)} {message}", at)
        steps.extend(when(cx.test(at, "some", things), (), (effect(at, "fail", fault),)))

    unless_some(cards, "none-used", "is not a tile that can be laid here.")
    tile = a.op(t.One(do.deck, True), "first", cards)
    region = cx.keep(_covered(a, tile), steps)
    unless_some(region, "bad-index", "would not lie wholly on the board here. Test `fits` first.")
    taken = effect(a.span, "take cards", cards, do.stock)
    laid = effect(a.span, "lay shape", shapes, tile, region)
    return Action(a.span, (*steps, *moving(cx, cards, (taken, laid))))


SHAPED.update(tiles=_tiles, tiled=_tiled, spaces=_spaces, turns=_turns, fits=_fits, lay=_lay)
