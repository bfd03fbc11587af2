"""Checks a formula, bidirectionally: what is expected of it settles what a bare name means, and
its type comes back up."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.compiler.check.language import (
    access,
    amounts,
    bundles,
    columns,
    definitions,
    footing,
    measuring,
    misspellings,
    names,
    odds,
    pitfalls,
)
from rulewright.compiler.check.language.alternatives import common_type
from rulewright.compiler.check.language.builtin import BUILTINS, FOR_THE_LIBRARY, Arguments
from rulewright.compiler.check.language.comprehensions import gather
from rulewright.compiler.check.language.context import Binding, Context, Needs
from rulewright.compiler.check.language.conversions import (
    convert,
    converted,
    describe_value,
    expect,
    labelled,
    loaded,
    natural,
    single,
    type_of,
)
from rulewright.compiler.check.language.operators import arithmetic, combine, flattened
from rulewright.compiler.check.language.wording import gated, parts_of
from rulewright.compiler.check.symbols import member_symbol
from rulewright.compiler.model import types as t
from rulewright.compiler.source.numerals import note_thousands
from rulewright.compiler.syntax import ast
from rulewright.compiler.typed.index import Symbol
from rulewright.compiler.typed.nodes import (
    Definition,
    Items,
    Keyed,
    Literal,
    Measure,
    Phrase,
    Place,
    Scalar,
    Value,
    is_pile,
    number,
)
from rulewright.diagnostics.errors import error
from rulewright.diagnostics.report import Reported, quoted, unknown

_LITERALS = (ast.Name, ast.Number, ast.String)
_AMOUNT = re.compile(r"[0-9_]+ +[^\s*]+")
_COMPARING = ("==", "!=", "<", "<=", ">", ">=", "..")


def check_formula(cx: Context, node: ast.Expr, expected: t.Type | None) -> Value:
    cx.symbols.spend(node.span)
    with cx.deeper(node.span):
        return _formula(cx, node, expected)


def _formula(cx: Context, node: ast.Expr, expected: t.Type | None) -> Value:
    span = node.span
    match node:
        case ast.Name():
            return names.resolve(cx, node, expected)
        case ast.Number(value=value):
            return names.expected_member(span, expected, str(value)) or number(span, value)
        case ast.String():
            return _string(cx, node, names.of_items(expected))
        case ast.Items(items=items):
            values = tuple(cx.value(item, expected) for item in items)
            if not isinstance(expected, t.One | t.Many):
                note_thousands(cx.symbols.notes, [item.span for item in items])
            counted = any(getattr(each, "counted", False) for each in values)
            return Items(span, flattened(values), counted)
        case ast.Generator():
            return gather(cx, node, expected)
        case ast.Unary(operator="not", operand=operand):
            return cx.test(span, "not", expect(cx, operand, t.TRUTH))
        case ast.Unary(operand=operand):
            return arithmetic(cx, "sub", number(span, 0), expect(cx, operand, t.INT), span)
        case ast.Binary(operator="and" | "or"):
            _refuse_twice(cx, node)
            tests = [expect(cx, side, t.TRUTH) for side in (node.left, node.right)]
            return cx.test(span, "all" if node.operator == "and" else "any", *tests)
        case ast.Binary():
            return _binary(cx, node, expected)
        case ast.Choice():
            return _choice(cx, node, expected)
        case ast.Attribute():
            return access.attribute(cx, node)
        case ast.Index():
            return access.index(cx, node, expected)
        case ast.Call():
            return _call(cx, node, expected)
        case ast.Method():
            return columns.call(cx, node, expected)


def _refuse_twice(cx: Context, node: ast.Binary) -> None:
    """`1 < x < 3` is two comparisons that share the node `x`, so it is worked out twice."""
    earlier = node.left
    while isinstance(earlier, ast.Binary) and earlier.operator == "and":
        earlier = earlier.right
    if not (cx.may_act and isinstance(earlier, ast.Binary) and isinstance(node.right, ast.Binary)):
        return
    if (middle := earlier.right) is node.right.left:
        trial = replace(cx, needs=Needs())
        with cx.symbols.tentatively():
            trial.value(middle)
        if trial.needs.pauses:
            message = (
                "Between two comparisons, this would be asked twice. Name it first, with `let`."
            )
            raise error(middle.span, "misplaced", message)
        if trial.needs.acts:
            message = "Between two comparisons, this is done twice. Name it first, with `let`."
            cx.symbols.notes.warn(middle.span, "misplaced", message)


def _string(cx: Context, node: ast.String, expected: t.Type | None) -> Value:
    if all(isinstance(part, str) for part in node.parts):
        words = "".join(map(str, node.parts))
        if not isinstance(expected, t.One | t.Many):
            return Literal(node.span, t.WORDS, cx.symbols.text(words))
        for domain in (expected.domain, *cx.symbols.domains):
            if found := labelled(node.span, domain, words):
                name = words if words in domain.named else words.rpartition(" ")[0]
                cx.symbols.mention(node.span, member_symbol(domain, name), found)
                return found
        raise unknown(node.span, "unknown-name", expected.domain.name, words, expected.domain.named)
    parts: list[str | Scalar] = []
    for part in node.parts:
        parts += [part] if isinstance(part, str) else parts_of(cx, cx.value(part), part.span)
    return Phrase(node.span, tuple(parts))


def _binary(cx: Context, node: ast.Binary, expected: t.Type | None) -> Value:
    """Each side tells the other what a bare name means, starting from the less doubtful side."""
    operator, sides = node.operator, [node.left, node.right]
    typed_as = quoted(node.span)[1:-1]
    if isinstance(node.left, ast.Number) and names.expected_member(node.span, expected, typed_as):
        message = f"`{typed_as}` reads as a sum. As a name, it goes between quotes."
        raise error(node.span, "type", message, node.span.replaced(f'"{typed_as}"'))
    if operator == "*" and isinstance(node.right, ast.Name) and _AMOUNT.fullmatch(typed_as):
        return _amount(cx, node, expected)
    key = t.bundled(expected)
    if operator == "&":  # beside a bundle, anything else names kinds
        expected = names.of_items(expected)
    algebra = operator in ("|", "&", "..") or (operator in "+-" and isinstance(expected, t.Many))
    outer = expected if algebra and isinstance(expected, t.One | t.Many) else None
    doubt = [
        isinstance(side, _LITERALS) and not names.is_declared(cx, getattr(side, "name", ""))
        for side in sides
    ]
    quoted_first = isinstance(node.left, ast.String) and isinstance(node.right, ast.Name)
    lead = 1 if doubt == [True, False] or quoted_first else 0
    first = cx.value(sides[lead], outer)
    found = natural(cx, first, sides[lead].span)
    hint = found.type if found and found.type != t.NOTHING else None
    if operator == "&" or isinstance(hint, t.Series):
        hint = names.of_items(hint)
    if isinstance(hint, t.One | t.Many) and operator not in _COMPARING:
        hint = (outer if algebra else None) or t.Many(hint.domain)
    pieces = (placed.kinds, placed.pieces) if (placed := cx.symbols.placed) else ()
    if isinstance(sides[1 - lead], ast.Number) and t.domain_of(hint) in pieces:
        hint = cx.symbols.region_type(node.span)  # a piece stands for cells, which may be numbered
    if operator in ("*", "//", "%") or (
        operator in "+-"
        and isinstance(sides[1 - lead], ast.Number)
        and not isinstance(type_of(first), t.Many)
    ):
        hint = t.INT
    second = cx.value(sides[1 - lead], hint)
    gathers = operator != "&" and isinstance(sides[lead], ast.Generator)
    if gathers and bundles.is_bundle(other := loaded(second)):  # so its repeats count after all
        first = cx.value(sides[lead], other.type)
    left, right = (second, first) if lead else (first, second)
    made = combine(cx, operator, (left, node.left.span), (right, node.right.span), node.span, key)
    pitfalls.note_countdown(cx, node, made)
    if operator == "-":
        pitfalls.note_one_fewer(cx, node, left, right)
    if operator == "|":
        pitfalls.note_grouping(cx, node)
    if operator in ("in", "not in") and isinstance(type_of(left), t.Int):
        pitfalls.note_flags(cx, right, node.right.span)
    if operator in ("in", "not in") and is_pile(right):
        whole = f"any({quoted(node.right.span)[1:-1]} & {quoted(node.left.span)[1:-1]})"
        pitfalls.note_every_card(cx, left, node.left.span, f"To ask for one, write `{whole}`.")
    return made


def _amount(cx: Context, node: ast.Binary, expected: t.Type | None) -> Value:
    """`2 timber`, which is a bundle wherever it stands."""
    things, at = cx.value(node.right, expected if t.bundled(expected) else None), node.right.span
    if amounts.is_number(things) or not (keys := amounts.own_keys(things)):
        message = f"{quoted(at)} is {describe_value(things)}. To multiply, write `*`."
        mended = node.span.replaced(" * ".join(quoted(node.span)[1:-1].split()))
        raise error(node.span, "syntax", message, mended)
    count = cx.value(node.left), node.left.span
    return combine(cx, "*", count, (things, at), node.span, t.bundled(expected) or keys[0])


def _choice(cx: Context, node: ast.Choice, expected: t.Type | None) -> Value:
    test, span, branches = expect(cx, node.test, t.TRUTH), node.span, list[Scalar]()
    sides = [(cx.value(side, expected), side) for side in (node.then, node.otherwise)]
    if any(isinstance(value, Phrase) for value, _ in sides):
        yes, no = (parts_of(cx, value, side.span) for value, side in sides)
        return Phrase(span, (*gated(cx, test, yes), *gated(cx, cx.test(span, "not", test), no)))
    for value, side in sides:
        narrows = bundles.is_bundle(loaded(value)) or isinstance(
            getattr(value, "type", 0), t.Series
        )
        wanted = convert(cx, value, expected, side.span) if expected and not narrows else None
        if wanted:
            odds.note_list(cx.symbols, value, wanted)
        branches.append(wanted or single(cx, value, side.span))
    kind = common_type(cx, branches, span)
    then, otherwise = (converted(cx, branch, kind, span) for branch in branches)
    return cx.symbols.folder.narrowed(cx.choice(span, kind, test, then, otherwise))


def _call(cx: Context, node: ast.Call, expected: t.Type | None) -> Value:
    symbols, name, at = cx.symbols, node.function.name, node.function.span
    binding = cx.locals.get(name) or Binding(None)
    own = None if cx.in_library else symbols.declared.get(name)
    if isinstance(binding.value, Place | Keyed) and len(node.arguments) == 1:
        # So that a definition can be handed a variable where it expects another definition.
        return access.index(cx, ast.Index(node.span, node.function, node.arguments[0][1]), None)
    if isinstance(binding.value, Measure):
        return measuring.asked(cx, binding.value, cx.value(node.arguments[0][1]), node.span)
    for found, sort in zip(
        (binding.value, own, symbols.library.get(name)),
        ("local", "declared", "built-in"),
        strict=True,
    ):
        if isinstance(found, Definition):
            declared = {"local": binding.span, "declared": symbols.places.get(name)}.get(
                sort, found.span
            )
            symbols.mention(at, Symbol(name, sort, declared), uses=True)
            _note_thousands(cx, node, sum(not each.default for each in found.parameters))
            if found.library:
                footing.note(cx, node, found.parameters)
            return definitions.call(cx, found, node)
    if builtin := BUILTINS.get(name) or (cx.in_library and FOR_THE_LIBRARY.get(name)):
        if "(" not in builtin.signature:
            message = f"`{name}` takes no brackets."
            raise error(node.span, "arguments", message, node.span.replaced(name))
        symbols.mention(at, Symbol(name, "built-in", None), uses=True)
        needed = sum(not each.default for each in builtin.parameters)
        _note_thousands(cx, node, 2 if name in ("min", "max") else needed)
        if name in ("min", "max") and len(node.arguments) > 2:
            half = len(node.arguments) // 2
            halves = (node.arguments[:half], node.arguments[half:])
            sides = (
                part[0][1] if len(part) == 1 else replace(node, arguments=part) for part in halves
            )
            node = replace(node, arguments=tuple((None, side) for side in sides))
        footing.note(cx, node, builtin.parameters)
        given = definitions.given_to(cx, node, builtin.parameters)
        return builtin.use(Arguments(cx, node.span, given, expected))
    if name in symbols.broken:
        raise Reported
    if (held := binding.value or own) is not None:
        message = f"`{name}` is {describe_value(held)}, so round brackets cannot follow it."
        raise error(at, "arguments", message)
    raise misspellings.unknown_call(cx, node)


def _note_thousands(cx: Context, node: ast.Call, needed: int) -> None:
    """Two inputs can only be one number if the call could do without one."""
    if len(node.arguments) > needed:
        note_thousands(cx.symbols.notes, [argument.span for _, argument in node.arguments])
