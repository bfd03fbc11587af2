"""Workers on this machine, kept by loky.

`multiprocessing` would either fork a process that has threads, or import the caller's script
again, which a script with no main guard does not survive.
"""

import gc
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import Pipe, resource_tracker
from pathlib import Path
from typing import Any

from rulewright.analysis.jobs import Lost, attempt

_starting = threading.Lock()


class Pool:
    def __init__(self, most: int, least: int) -> None:
        self._most, self._least, self._size = most, least, 0
        self._executor: Any = None
        self._folder = tempfile.TemporaryDirectory(prefix="rulewright-")
        self._lifeline = Pipe(duplex=False)

    def size(self, useful: int) -> int:
        """How many workers there are. If more would be useful, a larger pool takes over."""
        if self._size < (wanted := min(max(useful, self._least), self._most)):
            import loky

            self._stop()
            self._size, start = wanted, (self._lifeline[0], self._folder.name)
            with _sheltered():
                self._executor = loky.ProcessPoolExecutor(
                    wanted, initializer=_begin, initargs=start
                )
                self._executor.submit(int)  # the first job starts them all
        return self._size

    def submit(self, job: bytes) -> Future[str]:
        future: Future[str] = self._executor.submit(_attempt, job, self._folder.name)
        return future

    def collect(self, future: Future[str]) -> bytes:
        file = Path(future.result())
        attempted = file.read_bytes()
        file.unlink()
        return attempted

    @contextmanager
    def failures(self) -> Iterator[None]:
        try:
            yield
        except BrokenExecutor:
            advice = "If memory ran out, try fewer workers."
            raise Lost(f"A worker process was ended from outside. {advice}") from None

    def close(self) -> None:
        with self._folder, self._lifeline[0], self._lifeline[1]:
            self._stop()

    def _stop(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)


@contextmanager
def _sheltered() -> Iterator[None]:
    """What starts meanwhile is deaf to Ctrl-C, and imports nothing from the working folder.

    loky's own `env` does not reach its helpers, which also warn of leaks if this process is killed.
    """
    settings = {
        "PYTHONSAFEPATH": "1",
        "PYTHONPATH": os.pathsep.join(map(str, sys.path)),
        "PYTHONWARNINGS": "ignore",
        "OPENBLAS_NUM_THREADS": "1",
        "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",  # compiled games and search trees are no leak
    }
    with _starting, ExitStack() as undo:
        undo.callback(os.environ.update, {k: os.environ[k] for k in settings if k in os.environ})
        for name, value in settings.items():
            undo.callback(os.environ.pop, name, None)
            os.environ[name] = value
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # first, since it unblocks the signal
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _begin(lifeline: Any, folder: str) -> None:
    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)  # the parent has gone, so even a job in hand is of no use

    gc.set_threshold(10_000)  # compiling makes many objects and little garbage
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _attempt(job: bytes, folder: str) -> str:
    """Only a file's name goes back: loky waits for ever on a worker killed in a long message."""
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
        file.write(attempt(job))
    return file.name
