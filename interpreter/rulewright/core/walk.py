"""Generic traversal of core nodes."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import get_args

from rulewright.core import nodes as n

_HOLDS_NODES = ("Expr", "Block", "tuple[Expr, ...]")
CHILD_FIELDS: dict[type, tuple[str, ...]] = {
    kind: tuple(field.name for field in fields(kind) if field.type in _HOLDS_NODES)
    for kind in get_args(n.Node)
}
_IMPURE = (n.Call, n.Do, n.Probe)


def children(node: n.Node) -> list[n.Node]:
    found: list[n.Node] = []
    for name in CHILD_FIELDS[type(node)]:
        child = getattr(node, name)
        if type(child) is tuple:
            found.extend(child)
        else:
            found.append(child)
    return found


def walk(*roots: n.Node) -> Iterator[n.Node]:
    """Every node under the roots, not entering the functions that they call."""
    pending = list(roots)
    while pending:
        node = pending.pop()
        yield node
        pending.extend(children(node))


def reachable(funcs: Iterable[n.Func]) -> list[n.Func]:
    """The functions, and all that they call."""
    found = list(dict.fromkeys(funcs))
    seen = set(found)
    for func in found:
        for node in walk(*func.body):
            if isinstance(node, n.Call) and node.func not in seen:
                seen.add(node.func)
                found.append(node.func)
    return found


def walk_deep(*roots: n.Node) -> Iterator[n.Node]:
    """Every node under the roots and in the functions that they call."""
    yield from walk(*roots)
    for func in reachable(node.func for node in walk(*roots) if isinstance(node, n.Call)):
        yield from walk(*func.body)


def locals_in(*roots: n.Node) -> set[n.Local]:
    return {node for node in walk(*roots) if isinstance(node, n.Local)}


def is_plain(expr: n.Expr) -> bool:
    """Whether evaluating it certainly changes nothing."""
    return not any(isinstance(node, _IMPURE) for node in walk(expr))
