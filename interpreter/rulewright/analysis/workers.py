"""Runs jobs in this process, in processes of its own, or on a Dask cluster."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from importlib import import_module
from queue import SimpleQueue
from typing import Any, TypeAlias

from rulewright.analysis.jobs import work
from rulewright.diagnostics.errors import usage
from rulewright.runtime.kernels.threads import cores, finish

Results: TypeAlias = Callable[[Iterable[bytes], int], Iterator[Any]]
"""Gives each job's result, in the order of the jobs, on at most so many local processes."""
_MOST_WORKERS = 256
_AHEAD = 8  # jobs handed out for each worker, so that one slow job does not idle the rest
_PATIENCE = 20  # seconds, for a scheduler to answer, and to have a worker


class Lost(ConnectionError):
    """The workers can do no more."""


def hire(workers: int | None, scheduler: str | None) -> AbstractContextManager[Results]:
    if workers is not None and scheduler is not None:
        raise usage("", "workers", "A cluster has workers of its own, so give no number of them.")
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= _MOST_WORKERS):
        raise usage("", "workers", f"The number of workers must be from 1 to {_MOST_WORKERS}.")
    if scheduler is not None:
        return _cluster(scheduler)
    count = workers or cores()
    return nullcontext(lambda jobs, most: map(work, jobs)) if count == 1 else _processes(count)


def _in_order(
    submit: Callable[[bytes], Future[Any]], workers: Callable[[], int], jobs: Iterable[bytes]
) -> Iterator[Any]:
    waiting = deque[Future[Any]]()
    for job in jobs:
        waiting.append(submit(job))
        while len(waiting) >= _AHEAD * workers():
            yield finish(waiting.popleft())
    while waiting:
        yield finish(waiting.popleft())


@contextmanager
def _processes(count: int) -> Iterator[Results]:
    """Fresh interpreters. `multiprocessing` would either fork a process that has threads, or
    import the caller's script again, which a script with no main guard does not survive."""
    children = [_child(), _child()]  # any others wait until there is known to be work for them
    idle, pools = SimpleQueue[subprocess.Popen[bytes]](), list[ThreadPoolExecutor]()
    for child in children:
        idle.put(child)

    def results(jobs: Iterable[bytes], most: int) -> Iterator[Any]:
        used = min(count, most)
        while len(children) < used:
            children.append(_child())
            idle.put(children[-1])
        pools.append(pool := ThreadPoolExecutor(used))
        return _in_order(lambda job: pool.submit(_ask, idle, job), lambda: used, jobs)

    try:
        yield results
    finally:
        for child in children:
            child.kill()
        for pool in pools:
            pool.shutdown(cancel_futures=True)
        for child in children:
            with suppress(OSError), child:  # closes its pipes, and waits for it
                pass


def _ask(idle: SimpleQueue[subprocess.Popen[bytes]], job: bytes) -> Any:
    child = idle.get()
    assert child.stdin and child.stdout
    try:
        pickle.dump(job, child.stdin)
        child.stdin.flush()
        result, failure = pickle.load(child.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        message = "A worker process was ended from outside. If memory ran out, try fewer workers."
        raise Lost(message) from None
    finally:
        idle.put(child)
    if failure:
        raise failure
    return result


def _child() -> subprocess.Popen[bytes]:
    settings = {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    # In a group of its own, so that Ctrl-C reaches only the parent.
    return subprocess.Popen(
        [sys.executable, "-P", "-c", "from rulewright.analysis.jobs import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | settings,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


@contextmanager
def _cluster(address: str) -> Iterator[Results]:
    try:
        dask = import_module("distributed")
    except ImportError:
        message = "A scheduler needs Dask. Install Rulewright with its `cluster` extra."
        raise usage("", "no-dask", message) from None
    if not address.strip():  # Dask would look for a cluster of its own choosing
        raise usage("", "no-scheduler", "The scheduler's address is empty.")
    try:
        client = dask.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as failure:
        message = f"No Dask scheduler answers at `{address}`: {failure}"
        raise usage("", "no-scheduler", message) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise usage("", "no-workers", f"The scheduler at `{address}` has no workers.") from None
        # Dask gives a lost worker's jobs to the others; a job's result is the same anywhere.
        executor = client.get_executor(pure=False)

        def results(jobs: Iterable[bytes], most: int) -> Iterator[Any]:
            submit = partial(executor.submit, work)
            try:
                yield from _in_order(submit, lambda: max(sum(client.nthreads().values()), 1), jobs)
            except (CancelledError, OSError, dask.KilledWorker, dask.client.ClosedClientError) as e:
                raise Lost(f"The cluster at `{address}` failed: {e!r}") from None

        try:
            yield results
        finally:
            executor.shutdown(wait=False)
