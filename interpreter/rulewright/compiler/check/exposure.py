"""Which cards the steps so far have laid before everyone, for the warnings of `secrecy`."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Literal, NamedTuple

from rulewright.compiler.model.components import Variable
from rulewright.compiler.typed import nodes as tree

SIZES = ("count", "some", "length")
_UNSEEN = ("answer", "told answer", "glimpse")


class Label(NamedTuple):
    how: Literal["read", "size", "glimpse", "answer", "shown answer", "told answer", "open answer"]
    """An `answer` was picked from the secret. So was one that is `shown`, but everyone saw it. One
    that is `told` was given to few, as its pause says. An `open` one is no secret, though nobody
    said so. A `glimpse` is what some players saw by `peek`; it serves only for warnings."""
    variable: Variable | None = None
    owner: Hashable = None
    """What stands for its first key; or, for an answer with no `seen_by`, where it is asked."""


Labels = frozenset[Label]


class Exposure:
    def __init__(self, players: int, labels: dict[object, Labels]) -> None:
        self._everyone, self._labels = (1 << players) - 1, labels
        self.values: dict[tree.Local, tree.Scalar] = {}
        """Of the locals that never change."""
        self.latest: dict[tree.Local, tree.Node] = {}
        """What each local was last set to, or goes through."""
        self.face_up: set[object] = set()
        """The locals, and the labels of piles, whose cards everyone sees."""
        self._buried: set[Label] = set()
        """The labels of cards that have been put into a secret pile."""

    def forget(self) -> None:
        self.face_up.clear()
        self._buried.clear()

    def lay(self, cards: tree.Node) -> None:
        self.face_up |= self.sources(cards)

    def bury(self, cards: tree.Node, labels: Labels) -> None:
        self._buried |= labels
        self.face_up -= {*self.sources(cards), *labels}

    def plain(self, value: tree.Node) -> tree.Node:
        while isinstance(value, tree.Use) and value.local in self.values:
            value = self.values[value.local]
        return value

    def sources(self, node: tree.Node) -> set[tree.Local]:
        """The locals from which some cards were worked out, short of what they were picked from."""
        waiting, found = [node], set[tree.Local]()
        for part in waiting:
            if isinstance(part, tree.Use) and part.local not in found:
                found.add(part.local)
                waiting += filter(None, [self.latest.get(part.local)])
            elif not isinstance(part, tree.Ask):
                waiting += tree.children(part)
        return found

    def is_everyone(self, players: tree.Node) -> bool:
        if getattr(players := self.plain(players), "name", "") == "union":
            return any(map(self.is_everyone, tree.children(players)))
        return getattr(players, "value", 0) == self._everyone

    def is_all_but_one(self, players: tree.Node) -> bool:
        players = self.plain(players)
        others = isinstance(players, tree.Call) and players.instance.definition.name == "others"
        return others or self._everyone <= 0b11 or self.is_everyone(players)

    def hides(self, node: tree.Node, known: set[object]) -> bool:
        """Whether it looks at an answer that is a secret, other than by way of a `known` local."""
        waiting, known = list(_looked_at(node)), set(known)
        for local in waiting:
            labels = self._labels.get(local, frozenset())
            if local not in known and any(x.how in _UNSEEN for x in labels):
                value = None if local.mutable else self.latest.get(local)
                if value is None or asks(value):
                    return True
                known.add(local)
                waiting += _looked_at(value)
        return False

    def is_face_up(self, cards: tree.Node) -> bool:
        return not (asks(cards) or self.hides(cards, self.face_up))

    def lies_open(self, label: Label, things: tree.Node) -> bool:
        """Whether everyone sees the cards that have it, and so which of them is picked."""
        if label.how == "answer":
            return self.is_face_up(things)
        return label not in self._buried if label.how == "shown answer" else label in self.face_up


def asks(node: tree.Node) -> bool:
    """Whether it may give a new answer."""
    acts = getattr(node, "name", "") == "invoke" or (
        isinstance(node, tree.Call) and node.instance.acts
    )
    return acts or isinstance(node, tree.Ask) or any(map(asks, tree.children(node)))


def _only_counts(loop: tree.For) -> bool:
    """As `any` and `count` of a list do, whatever its items are."""
    *first, last = loop.body or (None,)
    same = isinstance(last, tree.Yield) and isinstance(last.value, tree.Literal)
    return same and all(isinstance(step, tree.Set) for step in first)


def _looked_at(node: tree.Node) -> Iterator[tree.Local]:
    """The locals in a test, but for asking whether an answer was given at all, which all know."""
    if isinstance(node, tree.Use):
        yield node.local
    elif isinstance(node, tree.For) and _only_counts(node):
        yield from _looked_at(node.source)
    elif isinstance(node, tree.Operation) and node.name in (*SIZES, "series length"):
        yield from (
            x
            for part in tree.children(node)
            if not isinstance(part, tree.Use)
            for x in _looked_at(part)
        )
    elif not (
        getattr(node, "name", "") == "eq"
        and any(getattr(x, "value", 0) == -1 for x in tree.children(node))
    ):
        for child in tree.children(node):
            yield from _looked_at(child)
