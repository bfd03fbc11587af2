"""One game's engine: the reference engine, with the native one beside it where that pays."""

from __future__ import annotations

import logging
import threading
from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import cache, cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from rulewright.core.effects import Analysis
from rulewright.core.nodes import Func
from rulewright.core.program import Failure, Position, Program
from rulewright.runtime.interrupts import checkpoint
from rulewright.runtime.kernels.context import Kernel, Runner
from rulewright.runtime.kernels.steps import Step
from rulewright.runtime.kernels.threads import finish, spawn
from rulewright.runtime.reference.context import ReferenceRunner
from rulewright.runtime.reference.engine import ReferenceEngine
from rulewright.runtime.reference.machine import Fired, Said

if TYPE_CHECKING:
    from rulewright.runtime.native.engine import NativeEngine

NAMES = ("auto", "reference", "native", "plain")
_WORTH_COMPILING = 3000
"""Steps. The reference engine takes about as long over these as the compiler does over a game."""
_LOOKING_AHEAD = 10
_SINGLE_STEPS = (Step.MOVES, Step.APPLY)
_loading = threading.Lock()


def select(program: Program, name: str = "auto") -> Engine:
    """Costs nothing: llvmlite is loaded, and code compiled, only when there is work for it.

    `plain` is the reference engine on code as it was lowered, so its `program` is another.
    """
    if name not in NAMES:
        raise ValueError(f"There is no engine called {name!r}. Choose from {', '.join(NAMES)}.")
    if name == "plain":
        program = replace(program, moves=program.plain_moves, optimise=lambda func: func)
    return Engine(program, name)


class Engine:
    """Takes single steps as `ReferenceEngine` does, and makes runners for kernels."""

    def __init__(self, program: Program, name: str) -> None:
        self.program = program
        self.name = name
        self.compiles = name in ("auto", "native")
        self.hasty = False
        """Set before any compiling by one who will run too little to repay careful work."""
        self.reference = ReferenceEngine(program)
        self._native: NativeEngine | None = None
        self._stepper: ReferenceEngine | NativeEngine = self.reference
        self._builds: dict[object, Future[Runner | None]] = {}
        self._steps_taken = 0

    def start(self, trace: list[Fired | Said] | None = None) -> Position:
        return self.reference.start(trace)

    def moves(self, position: Position, player: int) -> tuple[list[int], list[int]]:
        return self._for_step().moves(position, player)

    def apply(
        self, position: Position, player: int, move: int, trace: list[Fired | Said] | None = None
    ) -> Position:
        if trace is not None:
            return self.reference.apply(position, player, move, trace)
        try:
            return self._for_step().apply(position, player, move)
        except Failure as failure:
            if self._stepper is not self.reference:
                self.reference.blame(failure, position, player, move)
            raise

    def audit(self, before: Position, after: Position, player: int, move: int) -> None:
        engine = self._for_step() if self.name == "native" else self.reference
        engine.audit(before, after, player, move)

    def value(self, func: Func, position: Position, args: Sequence[int] = ()) -> int:
        return self.reference.value(func, position, args)

    def runner(
        self,
        kernels: Sequence[Kernel],
        steps: Sequence[Step],
        work: int = _WORTH_COMPILING,
        patience: float | None = None,
    ) -> Runner:
        """A runner for about `work` steps.

        Under `auto`, it is the reference engine's if there is too little work to repay compiling,
        or if the compiler, which carries on meanwhile, takes longer than `patience` seconds.
        """
        fallback = ReferenceRunner(
            self.reference, steps, "reference" if self.compiles else self.name
        )
        if not self.compiles:
            return fallback
        if self.name == "auto":
            self._steps_taken += work * self._step_weight
            if self._steps_taken < _WORTH_COMPILING:
                return fallback
        build = self._build(kernels, steps)
        if self.name == "auto" and patience is not None and wait([build], patience).not_done:
            return fallback
        return finish(build) or fallback

    @cached_property
    def _step_weight(self) -> int:
        """Listing costs far more where each move must be tried out."""
        saved = Analysis().of_func(self.program.moves).saved
        return _LOOKING_AHEAD if len(saved) > 1 else 1  # one is `mover`

    def _for_step(self) -> ReferenceEngine | NativeEngine:
        checkpoint()
        if self._stepper is self.reference and self.compiles:
            runner = self.runner((), _SINGLE_STEPS, work=1, patience=0)
            if self._native and runner.name == "native":
                self._stepper = self._native
        return self._stepper

    def _build(self, kernels: Sequence[Kernel], steps: Sequence[Step]) -> Future[Runner | None]:
        key = (*kernels, *steps)
        if key not in self._builds:
            self._builds[key] = spawn(self._compile, kernels, steps, daemon=True)
        return self._builds[key]

    def _compile(self, kernels: Sequence[Kernel], steps: Sequence[Step]) -> Runner | None:
        with _loading:
            if not _llvm_works():
                return None
            from rulewright.runtime.native.engine import NativeEngine

            self._native = self._native or NativeEngine(self.program, self.hasty)
        return self._native.runner(kernels, steps)


@cache
def _llvm_works() -> bool:
    try:
        import_module("rulewright.runtime.native.jit")
    except (ImportError, OSError, RuntimeError) as error:
        logging.getLogger("rulewright").warning(
            "The fast engine cannot start here, so the slower reference engine is used (%s).",
            str(error).strip().partition("\n")[0],
        )
        return False
    return True
