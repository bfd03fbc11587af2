"""What a bare name means.

Nearest first: a local, a declared name, a member of one of the ruleset's kinds, the library and
the built-ins, a direction or cell. Where the nearest does not fit what is expected and a member
of the expected kind has the name, that member is meant: `hearts` may be a pile and a suit.
"""

from collections.abc import Iterator

from rulewright.compiler.check import types as t
from rulewright.compiler.check.builtins.table import BUILTINS, Arguments
from rulewright.compiler.check.language import definitions, spelling
from rulewright.compiler.check.language.context import Context
from rulewright.compiler.check.language.conversions import convert
from rulewright.compiler.check.values import (
    Definition,
    Scalar,
    Value,
    member_named,
)
from rulewright.compiler.syntax import ast
from rulewright.diagnostics.errors import Span, error
from rulewright.diagnostics.report import Reported


def expected_member(expected: t.Type | None, name: str) -> Scalar | None:
    return member_named(expected.domain, name) if isinstance(expected, t.One | t.Many) else None


def is_declared(cx: Context, name: str) -> bool:
    return name in cx.locals or (name in cx.world.declared and not cx.in_library)


def resolve(cx: Context, node: ast.Name, expected: t.Type | None) -> Value:
    first = None
    for meaning in _meanings(cx, node, expected):
        if expected is None or convert(cx, meaning, expected, node.span):
            return meaning
        first = first or meaning
        if isinstance(expected, t.One) and convert(cx, meaning, t.Many(expected.domain), node.span):
            return meaning
        if is_declared(cx, node.name) and not expected_member(expected, node.name):
            break
    if first is not None:
        return first
    if node.name in cx.world.broken:
        raise Reported
    if node.name in BUILTINS:
        usage = BUILTINS[node.name].signature
        raise error(node.span, "arguments", f"`{node.name}` needs brackets: `{usage}`.")
    raise spelling.unknown_name(cx, node, expected)


def _meanings(cx: Context, node: ast.Name, expected: t.Type | None) -> Iterator[Value]:
    world, name = cx.world, node.name
    if name in cx.locals:
        if (value := cx.locals[name].value) is None:
            raise Reported
        yield value
    if not cx.in_library:
        world.used.add(name)
        if name in world.declared:
            yield _evaluated(cx, world.declared[name], node.span)
    on_board = [world.board.directions, world.board.cells] if world.board else []
    if not cx.in_library:
        if found := expected_member(expected, name):
            yield found
        own = [domain for domain in world.domains if domain not in (*on_board, world.moves)]
        yield from filter(None, (member_named(domain, name) for domain in own))
    if name in world.library:
        yield _evaluated(cx, world.library[name], node.span)
    if (builtin := BUILTINS.get(name)) and "(" not in builtin.signature:
        world.built_ins_used.add(name)
        yield builtin.make(Arguments(cx, node.span, {}, expected))
    yield from filter(None, (member_named(domain, name) for domain in (*on_board, world.moves)))
    for domain in () if cx.in_library else world.domains:
        yield from filter(None, [member_named(domain, domain.aliases.get(name, ""))])


def _evaluated(cx: Context, value: Value, span: Span) -> Value:
    if isinstance(value, Definition) and not value.parameters:
        return definitions.apply(cx, value, [], span)
    return value
