"""Generic traversal of core nodes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any, TypeVar, cast, get_args

from rulewright.core import nodes as n

_HOLDS_NODES = ("Expr", "Block", "tuple[Expr, ...]")
CHILD_FIELDS: dict[type, tuple[str, ...]] = {
    kind: tuple(field.name for field in fields(kind) if field.type in _HOLDS_NODES)
    for kind in get_args(n.Node)
}
N = TypeVar("N", bound=n.Node)
_IMPURE = (n.Call, n.Do, n.Speculate)


def _finder(kind: type) -> Callable[[Any], tuple[n.Node, ...]]:
    """Every pass asks for children, so each kind of node has the quickest way that serves."""
    names = CHILD_FIELDS[kind]
    several = [field.type != "Expr" for field in fields(kind) if field.name in names]
    if not names:
        return lambda node: ()
    get: Callable[[Any], Any] = attrgetter(*names)
    if several == [False]:
        return lambda node: (get(node),)
    if len(names) == 1 or not any(several):
        return get

    def mixed(node: n.Node) -> tuple[n.Node, ...]:
        found: tuple[n.Node, ...] = ()
        for part in get(node):
            found += part if type(part) is tuple else (part,)
        return found

    return mixed


_FINDERS = {kind: _finder(kind) for kind in CHILD_FIELDS}


def children(node: n.Node) -> tuple[n.Node, ...]:
    return _FINDERS[type(node)](node)


def rebuilt(node: N, change: Callable[[Any], Any]) -> N:
    """The node with each child changed, in order; the same node, if none is different."""
    parts, same = dict[str, Any](), True
    for name in CHILD_FIELDS[type(node)]:
        old = getattr(node, name)
        parts[name] = new = tuple(map(change, old)) if type(old) is tuple else change(old)
        same = same and new == old
    return node if same else cast(N, replace(cast(Any, node), **parts))


def depth(node: n.Node) -> int:
    return 1 + max(map(depth, children(node)), default=0)


def walk(*roots: n.Node) -> Iterator[n.Node]:
    """Every node under the roots, not entering the functions that they call."""
    pending = list(roots)
    while pending:
        node = pending.pop()
        yield node
        pending += _FINDERS[type(node)](node)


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


def variables_read(*roots: n.Node) -> set[n.Var]:
    """Under the roots and in the functions that they call."""
    return {node.var for node in walk_deep(*roots) if isinstance(node, n.Load)}


def is_plain(expr: n.Expr) -> bool:
    """Whether evaluating it certainly changes nothing."""
    return not any(isinstance(node, _IMPURE) for node in walk(expr))


def is_inert(expr: n.Expr) -> bool:
    """Whether it certainly neither changes anything nor fails, and so may be left out."""
    return not any(isinstance(x, _IMPURE) or getattr(x, "fault", None) for x in walk(expr))


def rewriter(change: Callable[[n.Func, n.Func], None]) -> Callable[[n.Func], n.Func]:
    """Gives a pass over functions, which leaves them as they are.

    It copies a function and all that it calls, each once, and hands `change` each original with
    its copy, to alter.
    """
    copies: dict[n.Func, n.Func] = {}

    def node_copy(node: Any) -> Any:
        node = rebuilt(node, node_copy)
        return replace(node, func=func_copy(node.func)) if isinstance(node, n.Call) else node

    def func_copy(func: n.Func) -> n.Func:
        if func not in copies:
            copy = copies[func] = replace(func)
            copy.body = tuple(map(node_copy, func.body))
            copy.set_form = func.set_form and func_copy(func.set_form)
            change(func, copy)
        return copies[func]

    return func_copy
