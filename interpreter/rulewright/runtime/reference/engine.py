"""The steps of a game, run on the reference engine."""

from collections.abc import Sequence

from rulewright.core.nodes import Func
from rulewright.core.program import OUT_OF_FUEL, Failure, Position, Program
from rulewright.diagnostics import limits
from rulewright.runtime.interrupts import checkpoint
from rulewright.runtime.reference.machine import Fired, Machine, Said
from rulewright.runtime.reference.statements import Functions


class ReferenceEngine:
    """Every method may raise `Failure`. Players and moves are numbers."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._functions = Functions(program.offsets)
        self.fuel: int | None = None
        """If set, each step gets only so much, since the rules are likely to loop for ever."""

    def start(self, trace: list[Fired | Said] | None = None, setup: Func | None = None) -> Position:
        return self._changed(setup or self.program.setup, self.program.blank, [], trace)

    def moves(self, position: Position, player: int) -> tuple[list[int], list[int]]:
        """The ids of the legal moves, and their weights."""
        machine = Machine(list(position.slots), position.histories)
        self.run(self.program.optimise(self.program.moves), machine, [player])
        return machine.ids, machine.weights

    def apply(
        self, position: Position, player: int, move: int, trace: list[Fired | Said] | None = None
    ) -> Position:
        apply = self.program.optimise(self.program.apply)
        return self._changed(apply, position, [player, move], trace)

    def blame(self, failure: Failure, position: Position, player: int, move: int) -> None:
        """Finds the endless loop of a move that ran out of fuel in native code, which does not
        count passes. A part of the fuel is enough for that, and all of it would take seconds."""
        if failure.fault == OUT_OF_FUEL and not (failure.endless or self.fuel):
            machine = Machine(list(position.slots), position.histories, fuel=limits.FUEL // 10)
            try:
                self.run(self.program.optimise(self.program.apply), machine, [player, move])
            except Failure as again:
                failure.endless = again.endless

    def audit(self, before: Position, after: Position, player: int, move: int) -> None:
        machine = Machine(list(after.slots), after.histories, before.slots)
        try:
            self.run(self.program.optimise(self.program.audit), machine, [player, move])
        except Failure as failure:
            failure.position = after
            raise

    def value(self, func: Func, position: Position, args: Sequence[int] = ()) -> int:
        return self.run(func, Machine(list(position.slots), position.histories), args)

    def run(self, func: Func, machine: Machine, args: Sequence[int] = ()) -> int:
        checkpoint()
        if self.fuel:
            machine.fuel = self.fuel
        return +self._functions.get(func)(machine, list(args))

    def _changed(
        self, func: Func, position: Position, args: list[int], trace: list[Fired | Said] | None
    ) -> Position:
        machine = Machine(list(position.slots), position.histories, trace=trace)
        self.run(func, machine, args)
        return Position(tuple(machine.slots), machine.histories)
