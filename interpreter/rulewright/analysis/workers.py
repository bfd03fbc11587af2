"""Runs jobs in this process, in processes of its own, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import closing, contextmanager
from multiprocessing import current_process
from typing import Any, TypeAlias

from rulewright.analysis.cluster import Cluster
from rulewright.analysis.jobs import outcome, run
from rulewright.analysis.pool import Pool
from rulewright.diagnostics.errors import usage
from rulewright.runtime.kernels.threads import GLANCE, cores

Results: TypeAlias = Callable[[Iterable[bytes], int], Iterator[Any]]
"""Gives each job's result, in the order of the jobs, on at most so many local processes."""
_MOST_WORKERS = 256
_AHEAD = 8  # jobs handed out for each worker, so that one slow job does not idle the rest


@contextmanager
def hire(workers: int | None, scheduler: str | None) -> Iterator[Results]:
    if workers is not None and scheduler is not None:
        raise usage("", "workers", "A cluster has workers of its own, so give no number of them.")
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= _MOST_WORKERS):
        raise usage("", "workers", f"The number of workers must be from 1 to {_MOST_WORKERS}.")
    count = workers or cores()
    # Python lets a daemon, such as a worker of the caller's own pool, start no processes.
    if scheduler is None and (count == 1 or current_process().daemon):
        yield lambda jobs, most: map(run, jobs)
        return
    with closing(Pool(count, workers or 2) if scheduler is None else Cluster(scheduler)) as team:
        yield lambda jobs, most: map(outcome, _in_order(team, jobs, most))


def _in_order(team: Pool | Cluster, jobs: Iterable[bytes], most: int) -> Iterator[bytes]:
    waiting = deque[Future[Any]]()

    def oldest() -> bytes:
        while wait([waiting[0]], GLANCE).not_done:
            team.size(most)  # raises if nobody is left to do it
        return team.collect(waiting.popleft())

    with team.failures():
        for job in jobs:
            room = _AHEAD * team.size(most)
            waiting.append(team.submit(job))
            while len(waiting) >= room:
                yield oldest()
        while waiting:
            yield oldest()
