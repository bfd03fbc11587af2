"""The tree of a clause, as written. Names are not yet resolved."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from rulewright.compiler.syntax.records import record
from rulewright.diagnostics.errors import Span


@record
class Node:
    span: Span


@record
class Name(Node):
    name: str


@record
class Number(Node):
    value: int


@record
class String(Node):
    parts: tuple[str | Expr, ...]
    """Words, and the formulas that stood between braces."""


@record
class Items(Node):
    items: tuple[Expr, ...]


@record
class Clause(Node):
    name: Name
    source: Expr
    condition: Expr | None


@record
class Generator(Node):
    element: Expr
    clauses: tuple[Clause, ...]


@record
class Unary(Node):
    operator: str
    operand: Expr


@record
class Binary(Node):
    operator: str
    left: Expr
    right: Expr


@record
class Choice(Node):
    then: Expr
    test: Expr
    otherwise: Expr


@record
class Attribute(Node):
    subject: Expr
    name: Name


@record
class Index(Node):
    subject: Expr
    index: Expr


@record
class Call(Node):
    function: Name
    arguments: tuple[tuple[Name | None, Expr], ...]


@record
class Method(Node):
    """`card.effect(target)`: a call of what stands in a row's column."""

    subject: Expr
    call: Call


@record
class Let(Node):
    name: Name
    value: Expr
    alias: bool = False
    """The name is for a pile itself, and not for the cards that are in it now."""


@record
class Assign(Node):
    target: Expr
    operator: str
    """Empty for `=`; `+` for `+=`."""
    value: Expr


@record
class Perform(Node):
    action: Expr


@record
class If(Node):
    test: Expr
    then: Block
    otherwise: Block


@record
class For(Node):
    name: Name
    source: Expr
    body: Block


@record
class Alternative(Node):
    label: String
    condition: Expr | None
    body: Block


@record
class Menu(Node):
    head: Call
    alternatives: tuple[Alternative, ...]
    otherwise: Block


@record
class While(Node):
    test: Expr | None
    """None for `repeat`."""
    body: Block


@record
class Jump(Node):
    word: str


@record
class Return(Node):
    value: Expr | None


@record
class Parameter(Node):
    name: Name
    domain: Expr | None
    default: Expr | None


@record
class Signature(Node):
    name: Name
    parameters: tuple[Parameter, ...] | None
    """None if there are no brackets."""


Expr: TypeAlias = (
    Name | Number | String | Items | Generator | Unary | Binary | Choice | Attribute | Index | Call
    | Method
)  # fmt: skip
Stmt: TypeAlias = Let | Assign | Perform | If | For | While | Menu | Jump | Return
Block: TypeAlias = tuple[Stmt, ...]


def nodes_in(root: Node | Block) -> Iterator[Node]:
    """Every node, at any depth."""
    waiting: list[object] = [root]
    for part in waiting:
        if isinstance(part, Node):
            yield part
            waiting += vars(part).values()
        elif isinstance(part, tuple):
            waiting += part


def statements_in(block: Block) -> list[Stmt]:
    """Every statement of a block, at any depth."""
    found = list(block)
    for statement in found:
        if isinstance(statement, If):
            found += statement.then + statement.otherwise
        elif isinstance(statement, For | While):
            found += statement.body
        elif isinstance(statement, Menu):
            found += sum((each.body for each in statement.alternatives), statement.otherwise)
    return found
