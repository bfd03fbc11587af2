"""The entry points of a program that a kernel may call, by number."""

from enum import IntEnum
from typing import Self

from rulewright.core.nodes import Func
from rulewright.core.program import Program

STEPS = 96
"""How many numbers there are: as many for each of the plain steps, `STRATEGY` and `BANS`."""


class Step(IntEnum):
    MOVES = 0
    APPLY = 1
    SCORE = 2
    EVALUATION = 3
    AUDIT = 4
    CANDIDATES = 5
    ALLOWED = 6
    COUNTED_MOVES = 7
    """The plain listing, counting each rule that forbids a move."""
    COUNTED_APPLY = 8
    """Counts each rule that fires."""
    INSPECT = 9
    REFUSAL = 10
    LEADER = 11
    KEY = 12
    FEATURES = 13
    GUIDE = 14
    """Lists the candidates that the guiding strategy likes. `ALLOWED` may refuse them all."""
    SURE_GUIDE = 15
    """The same, but only legal moves."""
    STRATEGY = 32
    """Plus a strategy's number: lists the legal moves that it likes."""
    BANS = 64
    """Plus a strategy's number: lists moves that it rules out."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not (isinstance(value, int) and cls.STRATEGY < value < STEPS):
            return None
        step = int.__new__(cls, value)
        step._name_, step._value_ = f"STEP_{value}", value
        return step

    @property
    def counts(self) -> bool:
        return self in (Step.COUNTED_MOVES, Step.COUNTED_APPLY)

    def of(self, program: Program) -> Func:
        if self in (Step.COUNTED_MOVES, Step.REFUSAL):  # these name the rule, so stay plain
            return program.plain_moves if self.counts else program.refusal
        if self in (Step.KEY, Step.FEATURES):  # made only if they are wanted
            return program.optimise(program.key if self is Step.KEY else program.features().func)
        if self >= Step.STRATEGY:
            make = program.strategies.bans if self >= Step.BANS else program.strategies.listing
            return program.optimise(make(self % Step.STRATEGY))
        if self in (Step.GUIDE, Step.SURE_GUIDE) and program.strategies.guide:
            return program.optimise(program.strategies.guide(self == Step.GUIDE))
        plain = {
            Step.MOVES: program.moves,
            Step.APPLY: program.apply,
            Step.SCORE: program.score,
            Step.EVALUATION: program.evaluation or program.score,
            Step.AUDIT: program.audit,
            Step.LEADER: program.leader,
            Step.INSPECT: program.inspect,
            Step.CANDIDATES: program.candidates,
            Step.ALLOWED: program.allowed,
            Step.COUNTED_APPLY: program.apply,
        }[self]
        assert plain, "the program has no use for this step"
        return program.optimise(plain)
