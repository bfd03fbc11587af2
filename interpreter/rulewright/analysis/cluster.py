"""Workers on a Dask cluster. Dask gives a lost worker's jobs to the others."""

import logging
import pickle
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

from rulewright.analysis.jobs import Lost, fingerprint, work
from rulewright.diagnostics.errors import usage

_PATIENCE = 20  # seconds, for a scheduler to answer, and to have a worker


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            self._dask = import_module("distributed")
        except ImportError:
            message = "A scheduler needs Dask. Install Rulewright with its `cluster` extra."
            raise usage("", "no-dask", message) from None
        if not address.strip():  # Dask would look for a cluster of its own choosing
            raise usage("", "no-scheduler", "The scheduler's address is empty.")
        try:
            self._client = self._dask.Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError) as failure:
            message = f"No Dask scheduler answers at `{address}`: {failure}"
            raise usage("", "no-scheduler", message) from None
        self._breakdowns = OSError, self._dask.KilledWorker, self._dask.client.ClosedClientError
        self._address, self._executor = address, self._client.get_executor(pure=False)
        try:
            with self.failures():
                self._check_workers()
        except BaseException:
            self.close()
            raise

    def _check_workers(self) -> None:
        if not self._threads():
            raise usage("", "no-workers", f"The scheduler at `{self._address}` has no workers.")
        answers = self._client.run(pickle.loads, _sealed(b""), on_error="return")
        for worker, answer in answers.items():
            if isinstance(answer, Exception) and not isinstance(answer, OSError):
                raise usage("", "other-version", _refusal(f"The worker at `{worker}`", answer))

    def _threads(self) -> int:
        """Waits for there to be some, as a lost worker may be started again."""
        client, deadline = self._client, time.monotonic() + _PATIENCE
        while True:
            if client.scheduler is None:
                raise ConnectionError
            threads = client.sync(client.scheduler.ncores, callback_timeout=_PATIENCE)
            if threads or time.monotonic() > deadline:
                return int(sum(threads.values()))
            time.sleep(0.1)

    def size(self, useful: int) -> int:
        if threads := self._threads():
            return threads
        raise Lost(f"The cluster at `{self._address}` has had no workers for {_PATIENCE} seconds.")

    def submit(self, job: bytes) -> Future[bytes]:
        future: Future[bytes] = self._executor.submit(pickle.loads, _sealed(job))
        return future

    def collect(self, future: Future[bytes]) -> bytes:
        failure = future.exception()
        if failure and not isinstance(failure, self._breakdowns):
            raise Lost(_refusal(f"A worker that joined `{self._address}`", failure))
        return future.result()

    @contextmanager
    def failures(self) -> Iterator[None]:
        try:
            yield
        except Lost:
            raise
        except (CancelledError, *self._breakdowns) as failure:
            why = str(failure).rstrip(".") or "its scheduler does not answer"
            raise Lost(f"The cluster at `{self._address}` failed: {why}.") from None

    def close(self) -> None:
        # Dask logs a traceback if it is closed while it tries to reconnect.
        log = logging.getLogger("distributed.client")
        disabled, log.disabled = log.disabled, True
        try:
            with suppress(TimeoutError):
                self._client.close(timeout=_PATIENCE / 4)
        finally:
            log.disabled = disabled


def _sealed(job: bytes) -> bytes:
    """Bytes that do the job when they are unpickled. An empty job only checks the version.

    Dask hangs on a task that it cannot unpickle, so the task itself names nothing of Rulewright's.
    """

    class Call:
        def __reduce__(self) -> tuple[Any, ...]:
            return work, (job, fingerprint())

    return pickle.dumps(Call())


def _refusal(worker: str, failure: BaseException) -> str:
    what = "has another version of Rulewright, which may give other figures"
    if isinstance(failure, ImportError):
        what = f"cannot import Rulewright ({failure})"
    return f"{worker} {what}. Install this one on every worker, and start them again."
