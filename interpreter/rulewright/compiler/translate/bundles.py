"""Bundles. Each kind has a run of bits, filled from its low end, so a count is a `count` under a
mask, and a count becomes bits again through a table."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.compiler.model import types as t
from rulewright.compiler.translate.idioms import gathered
from rulewright.compiler.translate.translator import Translator, rule
from rulewright.compiler.typed.nodes import Operation
from rulewright.core import build as b
from rulewright.core import nodes as n
from rulewright.diagnostics import limits


def _kind_at(bit: n.Expr) -> n.Expr:
    return b.op("div", bit, n.Const(limits.BUNDLE))


def _firsts(bundle: n.Expr) -> n.Expr:
    return b.op("and", bundle, n.Const(t.bundle_levels(bundle.width)[1], bundle.width))


def _held(bundle: n.Expr, mask: n.Expr) -> n.Expr:
    return b.op("count", b.op("and", bundle, mask))


def _level(node: Operation, count: n.Expr) -> n.Expr:
    """So many of every kind."""
    message = f"A bundle holds 0 to {limits.BUNDLE} of a kind, and here it would hold {{}}."
    count = b.checked(count, 0, limits.BUNDLE, n.Fault("out-of-range", message, node.span))
    return b.lookup(t.bundle_levels(width := t.width_of(node.type)), count, 0, width)


def _recounted(
    node: Operation, bundle: n.Expr, kinds: n.Expr, count: Callable[[n.Expr], n.Expr]
) -> n.Expr:
    """A bundle with a new count of each kind that `kinds` holds. `count` is given its mask."""
    found, mask, first = n.Local("found", bundle.width), n.Local("mask", bundle.width), n.Local("i")
    run = b.op("and", _level(node, count(mask)), mask)
    body = (
        n.Set(mask, b.lookup(t.bundle_masks(mask.width), _kind_at(first), 0, mask.width)),
        n.Set(found, b.op("or", b.op("minus", found, mask), run)),
    )
    return b.do((n.Set(found, bundle), n.Each(first, _firsts(kinds), body)), found)


def tidied(node: Operation, items: n.Expr) -> n.Expr:
    """Any items of a bundle, as a bundle."""
    steps, item = list[n.Stmt](), n.Local("item")
    found, mask = n.Local("found", items.width), n.Local("mask", items.width)
    items = b.keep(items, steps)
    body = (
        n.Set(mask, b.lookup(t.bundle_masks(mask.width), _kind_at(item), 0, mask.width)),
        n.Set(found, b.op("or", found, b.op("and", _level(node, _held(items, mask)), mask))),
    )
    return b.do((*steps, n.Set(found, n.Const(0, found.width)), n.Each(item, items, body)), found)


@rule("bundle of", pure=True)
def _of(tr: Translator, node: Operation, kind: n.Expr, count: n.Expr) -> n.Expr:
    """None makes the empty bundle."""
    width = t.width_of(node.type)
    return b.op("and", b.lookup((0, *t.bundle_masks(width)), kind, -1, width), _level(node, count))


@rule("bundle add", "bundle sub", pure=True)
def _joined(tr: Translator, node: Operation, left: n.Expr, right: n.Expr) -> n.Expr:
    steps: list[n.Stmt] = []
    left, right = b.keep(left, steps), b.keep(right, steps)

    def count(mask: n.Expr) -> n.Expr:
        if node.name == "bundle sub":
            return _held(b.op("minus", left, right), mask)
        return b.op("add", _held(left, mask), _held(right, mask))

    if node.name == "bundle sub":
        return b.do(tuple(steps), _recounted(node, left, right, count))
    either, both = b.op("or", left, right), b.op("and", left, right)  # only these need counting
    return b.do(tuple(steps), _recounted(node, either, both, count))


@rule("bundle times", pure=True)
def _times(tr: Translator, node: Operation, bundle: n.Expr, factor: n.Expr) -> n.Expr:
    steps: list[n.Stmt] = []
    bundle, most = b.keep(bundle, steps), n.HIGHEST // limits.BUNDLE
    factor = b.keep(b.op("max", b.op("min", factor, n.Const(most)), n.Const(-most)), steps)
    found = _recounted(node, bundle, bundle, lambda mask: b.op("mul", _held(bundle, mask), factor))
    return b.do(tuple(steps), found)


@rule("bundle afforded", pure=True)
def _afforded(
    tr: Translator, node: Operation, cost: n.Expr, stock: n.Expr, faults: list[n.Fault]
) -> n.Expr:
    """Gives the cost, or fails with the fault of the first kind that is short."""
    steps: list[n.Stmt] = []
    cost = b.keep(cost, steps)
    short = b.keep(b.op("minus", cost, stock), steps)
    tests = (
        n.Eval(b.checked(_held(short, n.Const(mask, cost.width)), 0, 0, fault))
        for mask, fault in zip(t.bundle_masks(cost.width), faults, strict=True)
    )
    return b.do((*steps, *b.when(b.some(short), tuple(tests))), cost)


@rule("bundle kinds", pure=True)
def _kinds(tr: Translator, node: Operation, bundle: n.Expr) -> n.Expr:
    return gathered(_firsts(bundle), t.width_of(node.type), _kind_at)


@rule("bundle kind", pure=True)
def _kind(tr: Translator, node: Operation, item: n.Expr) -> n.Expr:
    return _kind_at(item)
