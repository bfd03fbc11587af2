"""What a bare name means.

Nearest first: a local, a declared name, a member of one of the ruleset's kinds, the library and
the built-ins, a direction or cell. Where the nearest does not fit what is expected and a member
of the expected kind has the name, that member is meant: `hearts` may be a pile and a suit.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from rulewright.compiler.check.language import bundles, definitions, misspellings, triggers
from rulewright.compiler.check.language.builtin import BUILTINS, Arguments
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import convert, describe_value, loaded, type_of
from rulewright.compiler.check.symbols import member_symbol
from rulewright.compiler.model import types as t
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.index import Symbol
from rulewright.compiler.typed.nodes import (
    Definition,
    Literal,
    Place,
    Scalar,
    Use,
    Value,
    member_named,
    members,
)
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import Reported

Meaning: TypeAlias = tuple[Value, Symbol]
# Release 1.0 put these ahead of a cell or move of the same name. No later built-in may be.
_AHEAD_OF_CELLS = frozenset(
    """cells blocks edges vertices links side directions orthogonal diagonal axes true false none
    players nobody mover to_move phase occupied empty cards mine theirs others opponent nowhere
    move slides leaps hops between flanked follows winning_card holder joint_highest joint_lowest
    highest lowest only abs opposite border has_line line_through connects cut_off
    """.split()  # noqa: SIM905
)


def of_items(expected: t.Type | None) -> t.Type | None:
    """Where a bundle or things in order are expected, a name is that of one of the items."""
    if not (isinstance(expected, t.Series) or t.bundled(expected)):
        return expected
    assert isinstance(expected, t.Many | t.Series)
    key = expected.domain.of or expected.domain
    return t.Many(key) if isinstance(key, t.Domain) else None


def expected_member(span: Span, expected: t.Type | None, name: str) -> Scalar | None:
    expected = of_items(expected)
    if not isinstance(expected, t.One | t.Many):
        return None
    return member_named(span, expected.domain, name)


def _is_stage(cx: Context, name: str) -> bool:
    """A stage is no value, so a phase or a move may have its name."""
    return cx.symbols.declared.get(name) in triggers.of(cx.symbols).rule_of


def is_declared(cx: Context, name: str) -> bool:
    own = name in cx.symbols.declared and not (cx.in_library or _is_stage(cx, name))
    return name in cx.locals or own


def resolve(cx: Context, node: ast.Name, expected: t.Type | None) -> Value:
    found = None
    for meaning in _meanings(cx, node, of_items(expected)):
        if expected is None or _fits(cx, meaning[0], expected, node.span):
            if not (found and _outranks_alias(cx, node, found[0], meaning[1], expected)):
                found = meaning
            break
        found = found or meaning
        if is_declared(cx, node.name) and not expected_member(node.span, expected, node.name):
            break
    if found := found or _card_by_plain_name(cx, node):
        value, symbol = found
        cx.symbols.aliased |= symbol.name != node.name
        cx.symbols.mention(node.span, symbol, loaded(value), uses=symbol.sort != "local")
        return replace(value, span=node.span) if isinstance(value, Literal | Use | Place) else value
    if node.name in cx.symbols.broken:
        raise Reported
    if node.name in BUILTINS:
        signature = BUILTINS[node.name].signature
        raise error(node.span, "arguments", f"`{node.name}` needs brackets: `{signature}`.")
    raise misspellings.unknown_name(cx, node, of_items(expected))


def _card_by_plain_name(cx: Context, node: ast.Name) -> Meaning | None:
    """A table with bars gave its cards no aliases in release 1.0, so any other meaning wins."""
    deck, name = cx.symbols.cards, cx.symbols.card_words.get(node.name)
    if not (deck and name) or cx.in_library or node.name in cx.symbols.broken:
        return None
    card = member_named(node.span, deck, name)
    return (card, member_symbol(deck, name)) if card else None


def _outranks_alias(
    cx: Context, node: ast.Name, nearer: Value, row: Symbol, expected: t.Type | None
) -> bool:
    """A terrain stands for its cells, so `Forest & mine` makes sense though one is called `Mine`.
    In `cell.terrain == mine`, only the row does."""
    rows, other = t.domain_of(expected), t.domain_of(type_of(nearer))
    if not (rows and other and cx.symbols.is_tabled(rows)) or rows.of or row.name == node.name:
        return False
    if not convert(cx, members(node.span, rows), t.Many(other), node.span):
        return False
    if not isinstance(expected, t.Many):
        cx.symbols.notes.correct(node.span, f"`{node.name}` was not taken for `{row.name}`")
        return False
    message = (
        f"`{node.name}` is {describe_value(nearer)} here, and not the {rows.name} `{row.name}`. "
        f'For that, write `"{row.name}"`; or give it another name.'
    )
    cx.symbols.notes.doubt(node.span, "ambiguous-name", message)
    return True


def _fits(cx: Context, value: Value, expected: t.Type, span: Span) -> bool:
    wider = t.Many(expected.domain) if isinstance(expected, t.One) else None
    return bool(convert(cx, value, expected, span) or (wider and convert(cx, value, wider, span)))


def _meanings(cx: Context, node: ast.Name, expected: t.Type | None) -> Iterator[Meaning]:
    symbols, name, span = cx.symbols, node.name, node.span

    def among(domains: Iterable[t.Domain], by_alias: bool = False) -> Iterator[Meaning]:
        for domain in domains:
            word = domain.aliases.get(name, "") if by_alias else name
            if found := member_named(span, domain, word):
                yield found, member_symbol(domain, word)

    if binding := cx.locals.get(name):
        if binding.value is None:
            raise Reported
        held, binding.read = binding.value, True
        held = bundles.element(cx, held) if isinstance(held, Scalar) else held
        yield held, Symbol(name, "local", binding.span)
    on_board = [symbols.board.directions, symbols.board.cells] if symbols.board else []
    if not cx.in_library:
        if name in symbols.declared and not (
            _is_stage(cx, name) and expected_member(span, expected, name)
        ):
            yield _evaluated(cx, symbols.declared[name], span), symbols.named(name)
        yield from among([expected.domain] if isinstance(expected, t.One | t.Many) else [])
        yield from among(d for d in symbols.domains if d not in (*on_board, symbols.moves))
    if name not in _AHEAD_OF_CELLS and not cx.in_library:
        yield from among((*on_board, symbols.moves))
    if own := symbols.library.get(name):
        yield _evaluated(cx, own, span), Symbol(name, "built-in", own.span)
    if (builtin := BUILTINS.get(name)) and "(" not in builtin.signature:
        yield builtin.use(Arguments(cx, span, {}, expected)), Symbol(name, "built-in", None)
    yield from among((*on_board, symbols.moves))
    expected_first = sorted(symbols.domains, key=lambda each: each is not t.domain_of(expected))
    yield from among(() if cx.in_library else expected_first, by_alias=True)
    if not cx.in_library and (kind := misspellings.column_kinds(symbols).get(name)):
        yield members(span, kind), Symbol(name, "built-in", None)


def _evaluated(cx: Context, value: Value, span: Span) -> Value:
    if isinstance(value, Definition) and not value.parameters:
        return definitions.apply(cx, value, [], span)
    return value
