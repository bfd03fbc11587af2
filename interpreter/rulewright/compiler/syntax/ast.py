"""The tree of a clause, as written. Names are not yet resolved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from rulewright.diagnostics.errors import Span


@dataclass(frozen=True, eq=False)
class Node:
    span: Span


@dataclass(frozen=True, eq=False)
class Name(Node):
    name: str


@dataclass(frozen=True, eq=False)
class Number(Node):
    value: int


@dataclass(frozen=True, eq=False)
class String(Node):
    parts: tuple[str | Expr, ...]
    """Words, and the formulas that stood between braces."""


@dataclass(frozen=True, eq=False)
class Items(Node):
    items: tuple[Expr, ...]


@dataclass(frozen=True, eq=False)
class Clause(Node):
    name: Name
    source: Expr
    condition: Expr | None


@dataclass(frozen=True, eq=False)
class Generator(Node):
    element: Expr
    clauses: tuple[Clause, ...]


@dataclass(frozen=True, eq=False)
class Unary(Node):
    operator: str
    operand: Expr


@dataclass(frozen=True, eq=False)
class Binary(Node):
    operator: str
    left: Expr
    right: Expr


@dataclass(frozen=True, eq=False)
class Choice(Node):
    then: Expr
    test: Expr
    otherwise: Expr


@dataclass(frozen=True, eq=False)
class Attribute(Node):
    subject: Expr
    name: Name


@dataclass(frozen=True, eq=False)
class Index(Node):
    subject: Expr
    index: Expr


@dataclass(frozen=True, eq=False)
class Call(Node):
    function: Name
    arguments: tuple[tuple[Name | None, Expr], ...]


@dataclass(frozen=True, eq=False)
class Method(Node):
    """`card.effect(target)`: a call of what stands in a row's column."""

    subject: Expr
    call: Call


@dataclass(frozen=True, eq=False)
class Let(Node):
    name: Name
    value: Expr
    alias: bool = False
    """The name is for a pile itself, and not for the cards that are in it now."""


@dataclass(frozen=True, eq=False)
class Assign(Node):
    target: Expr
    operator: str
    """Empty for `=`; `+` for `+=`."""
    value: Expr


@dataclass(frozen=True, eq=False)
class Perform(Node):
    action: Expr


@dataclass(frozen=True, eq=False)
class If(Node):
    test: Expr
    then: Block
    otherwise: Block


@dataclass(frozen=True, eq=False)
class For(Node):
    name: Name
    source: Expr
    body: Block


@dataclass(frozen=True, eq=False)
class Alternative(Node):
    label: String
    condition: Expr | None
    body: Block


@dataclass(frozen=True, eq=False)
class Menu(Node):
    head: Call
    alternatives: tuple[Alternative, ...]
    otherwise: Block


@dataclass(frozen=True, eq=False)
class While(Node):
    test: Expr | None
    """None for `repeat`."""
    body: Block


@dataclass(frozen=True, eq=False)
class Jump(Node):
    word: str


@dataclass(frozen=True, eq=False)
class Return(Node):
    value: Expr | None


@dataclass(frozen=True, eq=False)
class Parameter(Node):
    name: Name
    domain: Expr | None
    default: Expr | None


@dataclass(frozen=True, eq=False)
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
