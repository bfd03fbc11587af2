"""Parses the text of a clause."""

import re
from functools import cache
from typing import Any

from lark import Lark, UnexpectedInput
from lark.indenter import DedentError, Indenter

from rulewright.diagnostics.errors import error
from rulewright.source.tree import Map, Seq, Text, Tree
from rulewright.syntax import ast
from rulewright.syntax.builder import Builder


class _Indenter(Indenter):
    NL_type = "_NEWLINE"
    OPEN_PAREN_types = ("LPAR", "LSQB")  # type: ignore[assignment]
    CLOSE_PAREN_types = ("RPAR", "RSQB")  # type: ignore[assignment]
    INDENT_type = "_INDENT"
    DEDENT_type = "_DEDENT"
    tab_len = 8

    def handle_NL(self, token: Any) -> Any:
        return super().handle_NL(token) if "\n" in token else iter(())


@cache
def _lark() -> Lark:
    return Lark.open_from_package(
        __package__,
        "grammar.lark",
        parser="lalr",
        lexer="basic",
        start=["formula", "script", "signature"],
        postlex=_Indenter(),
        propagate_positions=True,
    )


def _parse(text: Text, start: str) -> Any:
    source = text.value.rstrip()
    if start != "script":
        # A formula may run over several lines. Blanks keep every position as it was.
        source = re.sub(r"(\"[^\"\n]*\"|'[^'\n]*')|#[^\n]*|\n", _blank, source)
    try:
        tree = _lark().parse(source + "\n", start=start)
    except UnexpectedInput as fault:
        at = fault.pos_in_stream or 0
        raise error(text.span_of(at, at + 1), "syntax", "I cannot read this.") from None
    except (DedentError, AssertionError):
        raise error(text.span, "syntax", "The indents or brackets here do not match.") from None
    return Builder(text, template).build(tree)


def _blank(match: re.Match[str]) -> str:
    return match[1] or " " * len(match[0])


def formula(tree: Tree) -> ast.Expr:
    """An expression. A YAML list stands for a list of the language."""
    if isinstance(tree, Seq):
        return ast.Items(tree.span, tuple(map(formula, tree.items)))
    if isinstance(tree, Map):
        raise error(tree.span, "wrong-shape", "A formula is needed here.")
    parsed: ast.Expr = _parse(tree, "formula")
    return parsed


def script(tree: Tree) -> ast.Block:
    """Statements, one a line or one an item of a YAML list."""
    if isinstance(tree, Seq):
        return tuple(statement for item in tree.items for statement in script(item))
    if isinstance(tree, Map):
        raise error(tree.span, "wrong-shape", "Steps are needed here. Begin them with `|`.")
    parsed: ast.Block = _parse(tree, "script")
    return parsed


def definition(tree: Tree) -> ast.Block:
    """The body of a definition: steps, or one formula, which is then its only step."""
    if isinstance(tree, Seq):
        return (ast.Perform(tree.span, formula(tree)),)
    return script(tree)


def signature(text: Text) -> ast.Signature:
    parsed: ast.Signature = _parse(text, "signature")
    return parsed


def template(text: Text) -> ast.String:
    """Words with formulas between braces."""
    parts: list[str | ast.Expr] = []
    for match in re.finditer(r"\{([^{}]*)\}|[^{}]+|[{}]", text.value):
        if match[0] in "{}":
            message = "This brace has no partner. A formula in text goes between `{` and `}`."
            raise error(text.span_of(*match.span()), "syntax", message)
        parts.append(match[0] if match[1] is None else formula(text.part(*match.span(1))))
    return ast.String(text.span, tuple(parts))
