"""Secrets that say who the traitors are, for the warnings of `secrecy` about who is asked."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator

from rulewright.compiler.check.exposure import Labels
from rulewright.compiler.check.language.repeats import within
from rulewright.compiler.model import types as t
from rulewright.compiler.model.components import Variable
from rulewright.compiler.typed import nodes as tree
from rulewright.compiler.typed import ruleset as typed


def stays_secret(audience: tree.Scalar, secrets: Container[Variable]) -> bool:
    """Whether a `seen_by` is for a secret team: it rests on secrets alone, and never names all."""
    read = [node.variable for node in within([audience]) if isinstance(node, tree.Place)]
    return bool(read) and all(x in secrets for x in read) and not _may_be_all(audience)


def _may_be_all(node: tree.Node) -> bool:
    if isinstance(node, tree.Literal):
        return isinstance(node.type, t.Many) and node.value.bit_count() == node.type.domain.size
    if isinstance(node, tree.Call):
        return any(map(_may_be_all, node.instance.body))
    passes_on = getattr(node, "name", "") in ("choice", "select", "union")
    passes_on = passes_on or isinstance(node, tree.If | tree.Return)
    return passes_on and any(map(_may_be_all, tree.children(node)))


def secret_entries(
    rules: typed.Rules, telling: Callable[[tree.Scalar], Labels]
) -> Iterator[tuple[tree.Scalar, Labels]]:
    """The tests by which a secret lets a player into a `together` move, if the others have no
    such move to make in its place."""
    moves = [move for move in rules.moves if move.kind == "together"]
    tests = [{test: telling(test) for test in _entry_tests(rules, move)} for move in moves]

    def written(found: dict[tree.Scalar, Labels], secret: bool) -> set[str]:
        return {test.span.text for test, labels in found.items() if bool(labels) == secret}

    for move, own in zip(moves, tests, strict=True):
        covered = any(
            other.phases & move.phases
            and written(theirs, False) <= written(own, False)
            and not written(theirs, True) >= written(own, True)
            for other, theirs in zip(moves, tests, strict=True)
        )
        yield from ((test, labels) for test, labels in own.items() if labels and not covered)


def _entry_tests(rules: typed.Rules, move: typed.Move) -> Iterator[tree.Scalar]:
    """Those that bar the whole move, whatever its inputs."""
    required = (x.test for x in rules.clauses if x.when == "require" and x.move == move.name)
    waiting = [move.gate, *required]
    for test in waiting:
        parts = [x for x in tree.children(test) if isinstance(x, tree.Scalar)]
        parts, name = (
            [x for x in parts if not isinstance(x, tree.Literal)],
            getattr(test, "name", ""),
        )
        if name == "all" or (name == "any" and len(parts) == 1):
            waiting += parts
        elif not (isinstance(test, tree.Literal) or {*tree.free_locals(test)} & {*move.locals}):
            yield test
