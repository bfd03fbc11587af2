"""One program's machine code, compiled an entry point at a time as it is wanted."""

from __future__ import annotations

import ctypes
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import wait
from typing import Any

from rulewright.core.nodes import Fault, Func
from rulewright.core.operations import members_of
from rulewright.core.program import Position, Program
from rulewright.diagnostics import limits
from rulewright.runtime.kernels import threads
from rulewright.runtime.kernels.arrays import CACHE_LINE, address, longs
from rulewright.runtime.kernels.steps import Step
from rulewright.runtime.native import layout
from rulewright.runtime.native.emit import emit
from rulewright.runtime.native.jit import Compiled
from rulewright.runtime.native.records import Shipment
from rulewright.runtime.native.rig import NativeRig
from rulewright.runtime.native.translate import translate

_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * 3, *[ctypes.c_int64] * 2)
_DRIVER = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
_MOST_NESTED_COPIES = 4 * (limits.NESTING + limits.LOOK_AHEAD)
_WORD = (1 << 64) - 1
_drivers: dict[Callable[..., None], Compiled] = {}
_translating = threading.Lock()


class NativeEngine:
    """Takes single steps as `ReferenceEngine` does, though it tells no story."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._layout = layout.Layout(program)
        self._faults: list[Fault] = []
        self._numbers: dict[int, int] = {}
        self._code: dict[tuple[Func, bool], Compiled] = {}
        self._entries = longs(len(Step))
        self._compiling = threading.Lock()
        self._idle: list[NativeRig] = []

    def moves(self, position: Position, player: int) -> tuple[list[int], list[int]]:
        rig = self._step(Step.MOVES, position, position, player, 0)
        bunches = rig.bunches[: 3 * rig.context[layout.BUNCHES]].tolist()
        self._idle.append(rig)
        ids: list[int] = []
        weights: list[int] = []
        for at in range(0, len(bunches), 3):
            first, members, weight = bunches[at : at + 3]
            ids += [first + member for member in members_of(members & _WORD)]
            weights += [weight] * (len(ids) - len(weights))
        return ids, weights

    def apply(self, position: Position, player: int, move: int) -> Position:
        rig = self._step(Step.APPLY, position, position, player, move)
        after = rig.position(1)
        self._idle.append(rig)
        return after

    def audit(self, before: Position, after: Position, player: int, move: int) -> None:
        self._idle.append(self._step(Step.AUDIT, before, after, player, move))

    def runner(self, drivers: Sequence[Callable[..., None]], steps: Sequence[Step]) -> NativeRunner:
        for step in steps:
            self._entry(step)
        for driver in drivers:
            _compiled(driver)
        return NativeRunner(self, steps)

    def rig(self, position: Position, slots: int, steps: Sequence[Step] = ()) -> NativeRig:
        program, words = self.program, self._layout.words
        keys = max(map(len, position.histories), default=0) + program.ply_limit
        history_words = keys + layout.HISTORY_SLACK
        stride = words + program.histories * history_words
        stride += -stride % (CACHE_LINE // 8)
        context, memory = longs(layout.FIRED + program.rules + 1), longs(slots * stride)
        spill, bunches = longs(_MOST_NESTED_COPIES * words), program.action_count + 1
        context[layout.HISTORY_WORDS] = history_words
        context[layout.SPILL_END] = address(spill) + spill.nbytes
        rig = NativeRig(
            self._entries, sum({1 << step for step in steps}), context, context[layout.FIRED :],
            longs(3 * bunches), bunches, memory, address(memory), spill, address(spill), stride,
            words, program.histories, history_words, longs(1), self._layout, self._faults,
            self._code,
        )  # fmt: skip
        rig.recover()
        rig.load(0, position)
        return rig

    def _step(
        self, step: Step, before: Position, now: Position, player: int, move: int
    ) -> NativeRig:
        entry = self._entry(step)
        try:
            rig = self._idle.pop()
        except IndexError:
            rig = self.rig(now, 2)
        if any(len(keys) + layout.HISTORY_SLACK > rig.history_words for keys in now.histories):
            rig = self.rig(now, 2)
        if step is Step.AUDIT:
            rig.load(0, before._replace(histories=now.histories))
        rig.load(1, now)
        context = rig.context
        context[layout.BUNCHES] = context[layout.TOTAL] = 0
        context[layout.BEFORE] = rig.memory_address
        state = rig.memory_address + 8 * rig.stride
        _ENTRY(entry)(address(context), state, address(rig.bunches), player, move)
        if failure := rig.failure():
            raise failure
        return rig

    def _entry(self, step: Step) -> int:
        if not self._entries[step]:
            key = step.of(self.program), step.counts
            with self._compiling:
                if key not in self._code:
                    ir = emit(self.program, *key, self._layout, self._number)
                    self._code[key] = Compiled(ir)
                self._entries[step] = self._code[key].address
        return self._entries[step]

    def _number(self, fault: Fault) -> int:
        if id(fault) not in self._numbers:
            self._numbers[id(fault)] = len(self._faults)
            self._faults.append(fault)
        return self._numbers[id(fault)]


class NativeRunner:
    """See `engines.rig.Runner`."""

    name = "native"

    def __init__(self, engine: NativeEngine, steps: Sequence[Step]) -> None:
        self._engine, self._steps = engine, steps
        self.cores = threads.cores()

    def rig(self, position: Position, slots: int) -> NativeRig:
        return self._engine.rig(position, slots, self._steps)

    def run(
        self,
        driver: Callable[..., None],
        work: Sequence[tuple[Any, Any]],
        seconds: float | None = None,
    ) -> None:
        deadline = time.perf_counter() + (float("inf") if seconds is None else seconds)
        for rig, _ in work:
            rig.stop[0] = 0
        try:
            running = [threads.spawn(_drive, driver, rig, job) for rig, job in work]
            while (left := deadline - time.perf_counter()) > 0:
                if not wait(running, min(left, threads.GLANCE)).not_done:
                    break
        finally:
            # Also on Ctrl-C. Each thread holds its own memory until it has stopped.
            for rig, _ in work:
                rig.stop[0] = 1
        for future in running:
            threads.finish(future)


def _drive(driver: Callable[..., None], rig: NativeRig, job: object) -> None:
    shipment = Shipment()
    _DRIVER(_compiled(driver).address)(shipment.send(rig), shipment.send(job))
    shipment.receive()


def _compiled(driver: Callable[..., None]) -> Compiled:
    """A driver knows no game, so it is compiled once for them all."""
    if driver not in _drivers:
        with _translating:
            if driver not in _drivers:
                _drivers[driver] = Compiled(translate(driver))
    return _drivers[driver]
