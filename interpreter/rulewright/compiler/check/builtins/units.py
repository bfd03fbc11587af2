"""Built-ins for units, and their part in `put`, `remove` and `destroy`."""

from __future__ import annotations

from rulewright.compiler.check.language import places
from rulewright.compiler.check.language.builtin import Arguments, topic
from rulewright.compiler.check.language.conversions import convert, converted, natural, sole_unit
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Units
from rulewright.compiler.typed.nodes import Items, Literal, Place, Scalar, Value, member, members
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import quoted, unknown

builtin = topic("Reserves, stacks and units")


def _units(a: Arguments) -> Units:
    if a.cx.symbols.units is None:
        raise error(a.span, "missing-section", "This needs `units`, and the game has none.")
    return a.cx.symbols.units


def _on(a: Arguments, units: Units, region: Scalar) -> Scalar:
    return a.op(t.Many(units.domain), "units on", Place(a.span, units.cell), region)


def _store(a: Arguments, name: str, which: Scalar, cell: Scalar) -> Value:
    units = _units(a)
    return a.action(name, Place(a.span, units.cell), Place(a.span, units.destroyed), which, cell)


def _has_others(a: Arguments) -> bool:
    """Whether a name in quotes could be that of a piece, a card or a cell instead."""
    return bool(a.cx.symbols.placed or a.cx.symbols.cards) or "what" not in a.given


def _given(a: Arguments, units: Units, name: str) -> Scalar | None:
    """An input that is a unit or a kind of unit, or a set of either."""
    value, at = a.value(name), a.at(name)
    words = value.items if isinstance(value, Items) else (value,)
    if any(isinstance(each, Literal) and each.type == t.WORDS for each in words):  # `"rat 1"`
        kinds = t.One(units.domain), t.Many(units.domain), t.One(units.kinds)
        value = next(filter(None, (convert(a.cx, value, kind, at) for kind in kinds)), value)
        if isinstance(value, Literal) and value.type == t.WORDS and not _has_others(a):
            label = a.cx.symbols.texts[value.value]
            raise unknown(at, "unknown-name", "unit", label, units.domain.labels, '"{}"'.format)
    found = natural(a.cx, value, at)
    found = found and (sole_unit(a.cx, found) or found)
    return found if found and t.domain_of(found.type) in (units.domain, units.kinds) else None


def put(a: Arguments) -> Value | None:
    """None if what is put is no unit."""
    units, at = a.cx.symbols.units, a.at("what")
    if not (units and (given := _given(a, units, "what"))):
        return None
    if "from" in a.given:
        raise error(a.at("from"), "arguments", "`from` goes only with cards and piles.")
    if t.domain_of(given.type) is units.kinds:
        message = f"{quoted(at)} is a kind of unit. To bring one on from the reserve, use `deploy`."
        raise error(at, "type", message)
    given = places.sure(a.cx, given, at) if isinstance(given.type, t.One) else given
    cell = a.cell("where")
    return _store(a, "put units", converted(a.cx, given, t.Many(units.domain), at), cell)


def take_off(a: Arguments, name: str, destroys: bool) -> Value | None:
    """A region stands for the units on it, unless the game has other pieces to take off."""
    symbols = a.cx.symbols
    if not (units := symbols.units):
        return None
    if given := _given(a, units, name):
        which = converted(a.cx, given, t.Many(units.domain), a.at(name))
    elif symbols.placed:
        return None
    else:
        which = _on(a, units, a.region(name))
    nowhere = member(a.span, symbols.need_board(a.span).cells, -1)
    return _store(a, "destroy units" if destroys else "put units", which, nowhere)


@builtin("units")
def _all(a: Arguments) -> Value:
    """Every unit, wherever it is. See [Units](pieces.md#units)."""
    return members(a.span, _units(a).domain)


@builtin("deployed")
def _deployed(a: Arguments) -> Value:
    """The units that are on the board."""
    return _on(a, _units(a), members(a.span, a.cx.symbols.need_board(a.span).cells))


@builtin("destroyed")
def _destroyed(a: Arguments) -> Value:
    """The units that `destroy` has taken out of the game."""
    return places.read(Place(a.span, _units(a).destroyed))


def _waiting(a: Arguments, among: Scalar) -> Scalar:
    units = _units(a)
    out = _on(a, units, members(a.span, a.cx.symbols.need_board(a.span).cells))
    out = a.op(among.type, "or", out, places.read(Place(a.span, units.destroyed)))
    return a.op(t.Many(units.domain), "minus", among, out)


@builtin("in_reserve")
def _in_reserve(a: Arguments) -> Value:
    """The units that are neither `deployed` nor `destroyed`."""
    return _waiting(a, members(a.span, _units(a).domain))


@builtin("deploy(units, where)")
def _deploy(a: Arguments) -> Value:
    """Puts one of some units on each cell of a region, taking them in order from the reserve:
    `deploy(mover.archer, [a1, b1])`. If too few are there, that is a fault."""
    a.cx.act(a.span)
    units = _units(a)
    which = _waiting(a, a.typed("units", t.Many(units.domain)))
    return a.action("deploy", Place(a.span, units.cell), which, a.region("where"))
