"""Builds the AST from Lark's parse tree."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from lark import Token, Tree

from rulewright.diagnostics.errors import Span, error
from rulewright.source.tree import Text
from rulewright.syntax import ast

_LARGEST = (1 << 63) - 1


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
        return built[id(tree)]

    def _token(self, token: Token | None) -> Any:
        if token is None:
            return None
        start = token.start_pos or 0
        span = self._text.span_of(start, start + len(token))
        if token.type == "NAME":
            return ast.Name(span, str(token))
        if token.type == "NUMBER":
            digits = token.replace("_", "")
            if len(digits) > 30 or int(digits) > _LARGEST:
                raise error(span, "overflow", f"A number can be at most {_LARGEST:,}.")
            return ast.Number(span, int(digits))
        if token.type == "STRING":
            inner = self._text.part(start + 1, start + len(token) - 1)
            inner = Text(token[1:-1], inner.file, inner.start, inner.end)
            return ast.String(span, self._template(inner).parts)
        return str(token)


_PLAIN: dict[str, Callable[..., ast.Node]] = {
    "signature": ast.Signature,
    "parameter": ast.Parameter,
    "for_statement": ast.For,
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
        case "formula" | "name" | "number" | "string" | "gather":
            return parts[0]
        case "script" | "block" | "parameters" | "elifs" | "keyword":
            return tuple(parts)
        case "arguments":
            return tuple(part if isinstance(part, tuple) else (None, part) for part in parts)
        case "items":
            return ast.Items(span, tuple(parts))
        case "generator":
            return ast.Generator(span, parts[0], tuple(parts[1:]))
        case "binary":
            return ast.Binary(span, parts[1], parts[0], parts[2])
        case "compare":
            pairs = zip(parts[1::2], parts[::2], parts[2::2], strict=False)
            tests = [ast.Binary(span, *pair) for pair in pairs]
            return reduce(lambda left, right: ast.Binary(span, "and", left, right), tests)
        case "assign":
            return ast.Assign(span, parts[0], parts[1].removesuffix("="), parts[2])
        case "if_statement":
            branches, rest = [*parts[:2], *parts[2]], parts[3] or ()
            for test, then in reversed(list(zip(branches[::2], branches[1::2], strict=True))):
                rest = (ast.If(span, test, then, rest),)
            return rest[0]
        case "repeat_statement":
            return ast.While(span, None, parts[0])
        case "break_statement" | "continue_statement":
            return ast.Jump(span, rule.removesuffix("_statement"))
    return " ".join(parts)  # an operator
