"""The working memory of one engine step."""

from typing import NamedTuple

from rulewright.diagnostics import limits


class Fired(NamedTuple):
    """A rule is about to act on these slots."""

    rule: int
    slots: tuple[int, ...]
    ends: bool = False
    """It has finished instead, and the rule that it interrupted goes on."""


class Said(NamedTuple):
    message: int
    audience: int
    args: tuple[int, ...]


class Machine:
    __slots__ = ("before", "fuel", "histories", "ids", "result", "slots", "trace", "weights")

    def __init__(
        self,
        slots: list[int],
        histories: tuple[tuple[int, ...], ...] = (),
        before: tuple[int, ...] = (),
        trace: list[Fired | Said] | None = None,
        fuel: int = limits.FUEL,
    ) -> None:
        self.slots = slots
        self.histories = histories
        self.before = before
        self.trace = trace
        self.fuel = fuel
        self.ids: list[int] = []
        self.weights: list[int] = []
        self.result = 0
