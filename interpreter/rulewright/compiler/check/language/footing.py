"""Warns of a search that is given edges which it will never step on.

A search steps from place to place, or from vertex to vertex, and never onto the edge between. So
`connects(mine, Ash, Cole)` takes no notice of my links. It cannot be given that meaning, since
`mine` may hold places too, and while it is empty nothing says which was meant.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulewright.compiler.check.language.context import Context, Needs
from rulewright.compiler.check.language.conversions import expect
from rulewright.compiler.check.language.definitions import given_to
from rulewright.compiler.check.language.searches.holdings import Holdings
from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.nodes import Scalar
from rulewright.core.operations import members_of
from rulewright.diagnostics.report import quoted


class _Form(NamedTuple):
    through: str
    ends: tuple[str, ...]
    instead: str
    floods: bool = True
    """It goes by `adjacent`, and release 1.0 had it."""


_WALLED = "`{walls}` in place of `through`"
_FORMS = {
    "connects": _Form("region", ("one", "other"), "`distance({0}, {1}, {walls}) < unreachable`"),
    "cut_off": _Form("region", ("source",), "`{through} - reach({0}, {walls}).edges`"),
    "flood": _Form("through", ("region",), "`reach({0}, {walls})`"),
    "reach": _Form("through", ("from",), _WALLED, floods=False),
    "distance": _Form("through", ("from", "to"), _WALLED, floods=False),
}


class _Search(NamedTuple):
    call: ast.Call
    given: dict[str, ast.Expr]
    through: Scalar
    ends: list[Scalar]


_NOTED = WeakKeyDictionary[Symbols, list[_Search]]()


def note(cx: Context, call: ast.Call, parameters: Sequence[ast.Parameter]) -> None:
    """Of any call of a built-in. Where pieces may stand is known only once all is checked."""
    symbols, form = cx.symbols, _FORMS.get(call.function.name)
    if form and not cx.in_library and symbols.board and symbols.board.topology.of_kind("edge"):
        cx, region = replace(cx, may_act=False, needs=Needs()), symbols.region_type(call.span)
        with symbols.tentatively():
            if form.through in (given := given_to(cx, call, parameters)):
                through, *ends = (expect(cx, given[x], region) for x in (form.through, *form.ends))
                _NOTED.setdefault(symbols, []).append(_Search(call, given, through, ends))


def warn(symbols: Symbols, clauses: object) -> None:
    if not (searches := _NOTED.pop(symbols, None)):
        return
    assert symbols.board
    topology, held = symbols.board.topology, Holdings(symbols, (clauses, searches)).of
    board = symbols.document.sections.section("board")
    edges, joints = topology.of_kind("edge"), topology.of_kind("vertex")
    joints = topology.of_kind("cell") if "places" in board else joints
    joined = any(topology.adjacent[edge] for edge in members_of(edges))
    # A line of `links`, or a route, may lead from any sort of site to any other.
    for search in (each for each in searches if not (topology.links or "along" in each.given)):
        at, floods = search.call.function.span, _FORMS[search.call.function.name].floods
        (may, must), ends = held(search.through), [held(end).may for end in search.ends]
        only_edges = bool(may) and not may & ~edges
        # To hold every edge, as `empty` does where nothing stands on them, says nothing of them.
        some_edges = may & edges and edges & ~must and "walls" not in search.given
        if any(end & joints and not end & edges for end in ends):
            if only_edges or some_edges:
                is_sure = only_edges or joined or not floods  # or else release 1.0 may have had it
                say = symbols.notes.warn if is_sure else symbols.notes.doubt
                say(at, "board", _passed_over(search, "places" in board, only_edges))
        elif floods and not joined and may & edges and all(x and not x & ~edges for x in ends):
            message = (
                f"The edges of this board have no neighbours, so {quoted(at)} cannot follow them. "
                "Give the board `edges: joined` in place of `edges: true`."
            )
            symbols.notes.warn(at, "board", message)


def _passed_over(search: _Search, is_map: bool, only_edges: bool) -> str:
    name, given = search.call.function.name, search.given
    site, sites, edges = ("place", "places", "links") if is_map else ("vertex", "vertices", "edges")
    form = _FORMS[name]
    through = _operand(given[form.through])
    ends = (given[end].span.text for end in form.ends)
    instead = form.instead.format(*ends, through=through, walls=f"walls={edges} - {through}")
    return (
        f"`{name}` steps from {site} to {site} here, so it takes no notice of the {edges} in "
        f"{quoted(given[form.through].span)}. To go only along those {edges}, write {instead}."
    ) + f" If only the {sites} are meant, write `{through} & {sites}`." * (not only_edges)


def _operand(node: ast.Expr) -> str:
    whole = isinstance(node, ast.Name | ast.Attribute | ast.Index | ast.Call)
    return node.span.text if whole else f"({node.span.text})"
