"""Finds which columns are called, and which of those as steps, before any name has a type.

A table's columns must be known before a clause can be checked, so this goes by syntax alone: a
worklist over the clauses, and then over the cells of each column that they are found to call.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from rulewright.compiler.check.symbols import Symbols
from rulewright.compiler.source.document import parts_of
from rulewright.compiler.source.draft import Keys, Kind, kind_at
from rulewright.compiler.source.tree import Faulty, Map, Text, Tree
from rulewright.compiler.syntax import ast, parser
from rulewright.compiler.typed.nodes import Definition
from rulewright.diagnostics.errors import RulesetError
from rulewright.diagnostics.report import Reported

_CALL = re.compile(r"\.\s*(\w+)\s*\(")
_NO_CODE = ("cards", "tables", "rules", "replace", "name", "about")


def parsed(tree: Tree) -> ast.Block | None:
    with suppress(RulesetError, Reported):
        return parser.script(tree)
    return None


def are_steps(symbols: Symbols, cells: list[ast.Block], as_step: bool) -> bool:
    """As against formulas. Where each cell is one call, the use that is made of them decides."""
    if any(_must_be_steps(symbols, block) for block in cells):
        return True
    lone = (block[0] for block in cells if len(block) == 1)
    actions = (each.action for each in lone if isinstance(each, ast.Perform))
    might = not any(cells) or any(isinstance(a, ast.Call | ast.Method | ast.Name) for a in actions)
    return as_step and might


def _must_be_steps(symbols: Symbols, block: ast.Block) -> bool:
    seen = set[Definition]()
    while len(block) == 1 and isinstance(block[0], ast.Perform):
        name = _name_called(block[0].action)
        own = symbols.declared.get(name) or symbols.library.get(name)
        if not isinstance(own, Definition) or own in seen or not isinstance(own.source, Text):
            return False
        seen.add(own)
        block = parsed(own.source) or ()
    returns = (each for each in ast.statements_in(block) if isinstance(each, ast.Return))
    return bool(block) and not any(each.value for each in returns)


def _name_called(action: ast.Expr) -> str:
    action = action.function if isinstance(action, ast.Call) else action
    return action.name if isinstance(action, ast.Name) else ""


def _is_one_formula(block: ast.Block) -> bool:
    return len(block) == 1 and isinstance(block[0], ast.Perform)


def called_columns(
    symbols: Symbols, cells: Mapping[str, list[Tree]], rules: Iterable[Map]
) -> dict[str, bool]:
    """Each that is called, with whether that is ever as a step. `cells` are by column."""
    clauses, called = list(_clauses(symbols, rules)), dict[str, bool]()
    for tree, kind in clauses:
        for name in _called_in(tree, kind):
            if name in cells and name not in called:
                called[name] = False
                clauses += [(cell, Kind.DEFINITION) for cell in cells[name]]
    if not called:
        return called
    # What stands as a step is one; so is the lone formula of a definition or cell that does.
    steps = [
        block
        for tree, kind in clauses
        if kind in (Kind.STEPS, Kind.DEFINITION)
        and (block := parsed(tree))
        and (kind is Kind.STEPS or not _is_one_formula(block))
    ]
    followed = set[str]()
    for block in steps:
        for step in ast.statements_in(block):
            action = step.action if isinstance(step, ast.Perform) else None
            sources: list[Tree] = []
            if isinstance(action, ast.Method):
                name = action.call.function.name.casefold()
                if called.get(name) is False:
                    called[name], sources = True, cells[name]
            elif action and (name := _name_called(action)) not in followed:
                followed.add(name)
                if isinstance(own := symbols.declared.get(name), Definition):
                    sources = [own.source]
            steps += filter(None, map(parsed, sources))
    return called


def _clauses(symbols: Symbols, rules: Iterable[Map]) -> Iterator[tuple[Tree, Kind]]:
    sections = symbols.document.sections
    roots: list[tuple[Keys, Tree]] = [(("replace", ""), rule) for rule in rules]
    roots += [((key.value,), tree) for key, tree in sections if key.value not in _NO_CODE]
    for start, root in roots:
        for path, part in parts_of(root, start):
            kind = kind_at(path)
            moves = path[0] == "examples" and kind is not Kind.STEPS
            if isinstance(part, Text) and not (moves or kind in (Kind.SENTENCE, Kind.PICTURE)):
                yield part, Kind.OTHER if path[-1] == "expect" else kind


def _called_in(tree: Tree, kind: Kind) -> set[str]:
    texts = [p for _, p in parts_of(tree) if isinstance(p, Text) and not isinstance(p, Faulty)]
    found = set[str]()
    for text in (text for text in texts if _CALL.search(text.value)):
        if kind is not Kind.NOTATION and (block := parsed(text)) is not None:
            methods = (each for each in ast.nodes_in(block) if isinstance(each, ast.Method))
            found.update(each.call.function.name for each in methods)
        else:  # a move's heading, words around formulas, or a fault that will be reported
            is_words = kind is Kind.NOTATION or (kind is Kind.OTHER and "{" in text.value)
            code = " ".join(re.findall(r"\{.*?\}", text.value)) if is_words else text.value
            found.update(_CALL.findall(code))
    return {name.casefold() for name in found}
