"""The work that requests start: each piece on a thread of its own, for as long as it is wanted.

A thread cannot be killed, so a job is asked, between steps of the rules, whether to go on. A step
is bounded by its fuel. The threads are daemons, and the server does not wait for one to stop.
"""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Generic, TypeVar

from starlette.requests import ClientDisconnect, Request

from rulewright import interruptible
from rulewright_cli.browser import limits
from rulewright_cli.browser.limits import Declined

T = TypeVar("T")


class Abandoned(Exception):
    """Nobody is waiting for this work any more."""


class TooSlow(Declined):
    def __init__(self) -> None:
        message = f"That takes more than the {limits.WORK_SECONDS:g} seconds that a request may."
        super().__init__(503, message)


class Jobs:
    """Belongs to the event loop."""

    def __init__(self) -> None:
        self._stopped = asyncio.Event()
        self._running: dict[Hashable, _Job[Any]] = {}

    def stop(self) -> None:
        self._stopped.set()

    async def run(
        self,
        request: Request,
        slots: asyncio.Semaphore,
        work: Callable[[], T],
        shared_as: Hashable = None,
    ) -> T:
        """Call once the request's body has been read. `slots` limits how much of one kind runs.

        Requests with one `shared_as` wait for one job. That job outlasts their time for as long
        as they keep coming, so that a long game does open in the end.
        """
        key = shared_as or object()
        job: _Job[T] | None = self._running.get(key)
        if job is None or not job.wanted():
            job = self._running[key] = _Job(work, slots, self._stopped)
            job.task.add_done_callback(lambda task: self._forget(key, task))
        job.waiting, grace = job.waiting + 1, limits.GRACE_SECONDS
        try:
            if await self.wait(request, job.task, limits.WORK_SECONDS):
                return job.task.result()
            grace *= bool(shared_as)  # what has been refused must not then happen
            raise TooSlow
        finally:
            job.until = time.monotonic() + grace
            job.waiting -= 1

    async def wait(self, request: Request, task: asyncio.Task[Any], seconds: float) -> bool:
        """Whether the task ends in time. Raises if the client leaves, or the server stops."""
        left, stopped = map(asyncio.create_task, (_leaving(request), self._stopped.wait()))
        try:
            await asyncio.wait(
                [task, left, stopped], timeout=seconds, return_when=asyncio.FIRST_COMPLETED
            )
            if self._stopped.is_set():
                raise Declined(503, "The server is stopping.")
            if left.done():
                raise ClientDisconnect
            return task.done()
        finally:
            left.cancel()
            stopped.cancel()

    def _forget(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        if key in self._running and self._running[key].task is task:
            del self._running[key]
        with suppress(asyncio.CancelledError):
            task.exception()  # or asyncio would report one that nobody stayed to hear


class _Job(Generic[T]):
    def __init__(
        self, work: Callable[[], T], slots: asyncio.Semaphore, stopped: asyncio.Event
    ) -> None:
        self.waiting = 0
        self.until = math.inf
        """When to give up, if no request is waiting."""
        self._stopped = stopped
        self.task = asyncio.create_task(self._run(work, slots))

    def wanted(self) -> bool:
        return not self._stopped.is_set() and (self.waiting > 0 or time.monotonic() < self.until)

    def _check(self) -> None:
        if not self.wanted():
            raise Abandoned

    async def _run(self, work: Callable[[], T], slots: asyncio.Semaphore) -> T:
        future: Future[T] = Future()

        def run() -> None:
            try:
                with interruptible(self._check):
                    future.set_result(work())
            except BaseException as failure:
                future.set_exception(failure)

        async with slots:
            self._check()
            future.set_running_or_notify_cancel()
            threading.Thread(target=run, daemon=True).start()
            return await asyncio.wrap_future(future)


async def _leaving(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
