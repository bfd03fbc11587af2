"""Builds the AST from Lark's parse tree."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lark import Token, Tree

from rulewright.compiler.source.tree import Text
from rulewright.compiler.syntax import ast
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import Span, error

_LARGEST = (1 << 63) - 1
_LONG_CHAIN = 24  # operands; a longer run of one operator is halved, to keep the tree shallow


class Builder:
    def __init__(self, text: Text, template: Callable[[Text], ast.String]) -> None:
        self._text = text
        self._template = template

    def build(self, tree: Tree[Token]) -> Any:
        built: dict[int, Any] = {}
        for node in tree.iter_subtrees():
            parts = [
                built[id(child)] if isinstance(child, Tree) else self._token(child)
                for child in node.children
            ]
            meta = node.meta
            span = self._text.span_of(*((0, 0) if meta.empty else (meta.start_pos, meta.end_pos)))
            built[id(node)] = _node(str(node.data), span, parts)
        _check_depth(built[id(tree)])
        return built[id(tree)]

    def _token(self, token: Token | None) -> Any:
        if token is None:
            return None
        start = token.start_pos or 0
        span = self._text.span_of(start, start + len(token))
        if token.type == "NAME":
            return ast.Name(span, str(token))
        if token.type == "AMOUNT":
            digits, name = token.split()
            number = Token("NUMBER", digits, start)
            thing = Token("NAME", name, start + len(token) - len(name))
            return ast.Binary(span, "*", self._token(number), self._token(thing))
        if token.type == "NUMBER":
            digits = token.replace("_", "")
            typed = self._text.value[max(start - 2, 0) : start + len(token)]
            if re.fullmatch("[0-9],0[0-9][0-9]", typed):  # it would pass for two inputs
                comma = self._text.span_of(start - 1, start)
                message = "In a formula, group digits with `_`, as in `10_000`."
                raise error(comma, "syntax", message, comma.replaced("_"))
            if len(digits) > 30 or int(digits) > _LARGEST:
                raise error(span, "overflow", f"A number can be at most {_LARGEST:,}.")
            return ast.Number(span, int(digits))
        if token.type == "STRING":
            inner = self._text.stretch(start + 1, start + len(token) - 1)
            return ast.String(span, self._template(inner).parts)
        return str(token)


_PLAIN: dict[str, Callable[..., ast.Node]] = {
    "signature": ast.Signature,
    "parameter": ast.Parameter,
    "for_statement": ast.For,
    "alternative": ast.Alternative,
    "while_statement": ast.While,
    "let": ast.Let,
    "return_statement": ast.Return,
    "perform": ast.Perform,
    "choice": ast.Choice,
    "unary": ast.Unary,
    "attribute": ast.Attribute,
    "index": ast.Index,
    "call": ast.Call,
    "clause": ast.Clause,
}


def _node(rule: str, span: Span, parts: list[Any]) -> Any:
    if rule in _PLAIN:
        return _PLAIN[rule](span, *parts)
    match rule:
        case "formula" | "name" | "number" | "string" | "gather" | "amount":
            return parts[0]
        case "script" | "block" | "parameters" | "elifs" | "keyword" | "alternatives":
            return tuple(parts)
        case "arguments":
            return tuple(part if isinstance(part, tuple) else (None, part) for part in parts)
        case "items":
            return ast.Items(span, tuple(parts))
        case "generator":
            return ast.Generator(span, parts[0], tuple(parts[1:]))
        case "chain":
            return _chain(span, parts[::2], parts[1::2])
        case "compare":
            pairs = zip(parts[1::2], parts[::2], parts[2::2], strict=False)
            tests = [ast.Binary(span, *pair) for pair in pairs]
            return _chain(span, list(tests), ["and"] * (len(tests) - 1))
        case "assign":
            return ast.Assign(span, parts[0], parts[1].removesuffix("="), parts[2])
        case "if_statement":
            branches, rest = [*parts[:2], *parts[2]], tuple(parts[3] or ())
            for test, then in reversed(list(zip(branches[::2], branches[1::2], strict=True))):
                rest = (ast.If(span, test, then, rest),)
            return rest[0]
        case "menu":
            head = ast.Call(parts[0].span, *parts[:2])
            return ast.Menu(parts[0].span, head, parts[2], tuple(parts[3] or ()))
        case "method":
            return ast.Method(span, parts[0], ast.Call(span, *parts[1:]))
        case "repeat_statement":
            return ast.While(span, None, parts[0])
        case "break_statement" | "continue_statement":
            return ast.Jump(span, rule.removesuffix("_statement"))
    return " ".join(parts)  # an operator


def _chain(span: Span, operands: list[ast.Expr], operators: list[str]) -> ast.Expr:
    """Operators of one strength, which apply from left to right."""
    if len(operands) > _LONG_CHAIN and set(operators) in ({"and"}, {"or"}, {"|"}, {"&"}, {"+"}):
        half = len(operands) // 2
        left = _chain(span, operands[:half], operators[: half - 1])
        return ast.Binary(span, operators[0], left, _chain(span, operands[half:], operators[half:]))
    found = operands[0]
    for index, (operator, operand) in enumerate(zip(operators, operands[1:], strict=True), 1):
        end = operand.span.column + operand.span.length
        end += operand.span.source[end - 1 : end] == ")"
        shorter = index < len(operators) and operand.span.line == span.line
        at = replace(span, length=end - span.column) if shorter else span
        found = ast.Binary(at, operator, found, operand)
    return found


def _check_depth(root: object) -> None:
    """Later stages follow the tree by recursion."""
    waiting = [(root, 0)]
    while waiting:
        part, depth = waiting.pop()
        if isinstance(part, tuple):
            waiting += [(each, depth) for each in part]
        elif isinstance(part, ast.Node) and not isinstance(part, ast.Name | ast.Number):
            depth += not isinstance(part, ast.Perform | ast.Assign | ast.Let | ast.Return)
            depth += len(part.clauses) - 2 if isinstance(part, ast.Generator) else 0
            if depth > limits.NESTING:
                raise limits.too_deep(part.span, "operations or `elif`s, one within another")
            waiting += [(each, depth) for each in vars(part).values()]
