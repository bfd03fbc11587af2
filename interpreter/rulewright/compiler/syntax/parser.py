"""Parses the text of a clause."""

import re
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from lark import UnexpectedInput
from lark.indenter import DedentError

from rulewright.compiler.source.tree import Map, Seq, Text, Tree
from rulewright.compiler.syntax import ast
from rulewright.compiler.syntax.builder import Builder
from rulewright.compiler.syntax.grammar import lark
from rulewright.compiler.syntax.mistakes import STRING, bracket_fault, explain
from rulewright.diagnostics import limits
from rulewright.diagnostics.errors import RulesetError, error

_COMMENT = re.compile(rf"({STRING})|#[^\n]*")
_PROSE = re.compile(r"[\w :,.!?'’-]*")
_LONG_NAME = re.compile(r"[A-Z][\w'’]*( [\w'’]+)* [A-Z][\w'’]*")
_KEPT_LENGTH = 1000
_WORD = re.compile(r"\w+|\S")
_trees: WeakKeyDictionary[Text, dict[str, Any]] = WeakKeyDictionary()


def _check_length(text: Text, source: str) -> None:
    most = limits.CLAUSE_WORDS
    if len(source) > most and len(_WORD.findall(source)) > most:
        raise limits.exceeded(text.span, "clause", "words and signs in one clause", most)


@lru_cache(maxsize=1024)
def _parsed(source: str, start: str) -> Any:
    """Kept, since a ruleset is checked again for each setting and after each edit."""
    return lark().parse(source + "\n", start=start)


def _parse(text: Text, start: str) -> Any:
    """Several parts of the checker look at one clause, so its tree lasts as long as its text."""
    trees = _trees.setdefault(text, {})
    if start not in trees:
        trees[start] = _built(text, start)
    return trees[start]


def _built(text: Text, start: str) -> Any:
    # Blanks keep every position as it was.
    source = _COMMENT.sub(lambda found: found[1] or " " * len(found[0]), text.value).rstrip()
    _check_length(text, source)
    # YAML took the quotes off `"10H"` or `"Game over!"`. As no formula, it can only be text.
    is_text = text.quote and start != "signature" and _PROSE.fullmatch(text.value)
    is_text = is_text or (start == "formula" and _LONG_NAME.fullmatch(source))  # `Elder Green`
    if not is_text and (fault := bracket_fault(text, source)):
        raise fault
    source = source if start == "script" else source.replace("\n", " ")
    try:
        tree = (_parsed if len(source) <= _KEPT_LENGTH else _parsed.__wrapped__)(source, start)
    except (UnexpectedInput, DedentError):
        tree = None
    if is_text and (tree is None or any(tree.find_data("amount"))):  # "3 lives" is text too
        words = ast.String(text.span, (text.value,))
        return words if start == "formula" else (ast.Perform(text.span, words),)
    if tree is not None:
        return Builder(text, template).build(tree)
    if start == "script" and text.unfolded:
        return _parse(text.unfolded, start)
    raise explain(text, source, start)


def formula(tree: Tree) -> ast.Expr:
    """An expression. A YAML list stands for a list of the language."""
    if isinstance(tree, Seq):
        return ast.Items(tree.span, tuple(map(formula, tree.items)))
    if isinstance(tree, Map):
        raise error(tree.span, "wrong-shape", "A formula is needed here, not `name: value` lines.")
    parsed: ast.Expr = _parse(tree, "formula")
    return parsed


def formulas(tree: Tree) -> list[Tree]:
    """Several formulas, one a line or one an item of a YAML list."""
    if not isinstance(tree, Text):
        return tree.items if isinstance(tree, Seq) else [tree]
    if lines := tree.unfolded:
        try:
            formula(tree)
        except RulesetError:
            tree = lines
    return [*tree.find_all(r"(?m)^ *+[^#\n].*")]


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
    _check_length(text, text.value)
    parts: list[str | ast.Expr] = []
    for match in re.finditer(r"\{([^{}]*)\}|[^{}]+|[{}]", text.value):
        if match[0] in ("{", "}"):
            message = "This brace has no partner. A formula in text goes between `{` and `}`."
            raise error(text.span_of(*match.span()), "syntax", message)
        parts.append(match[0] if match[1] is None else formula(text.part(*match.span(1))))
    return ast.String(text.span, tuple(parts))
