"""Run a function over a stream, here, in worker processes or on a Dask cluster, in order."""

import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, TypeVar

from whichsense.errors import Error, UsageError

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_PER_WORKER = 4
_BATCH_CHARACTERS = 6000
_ITEM_OVERHEAD = 20
_WORKER_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12",  # Else loky takes a filling cache for a leak.
}


def worker_count(workers: int) -> int:
    """-1 means every core that this process may use."""
    if workers == -1:
        affinity = getattr(os, "sched_getaffinity", None)
        return len(affinity(0)) if affinity else os.cpu_count() or 1
    if not isinstance(workers, int) or workers < 1:
        raise UsageError(f"workers must be 1 or more, or -1 for all cores, not {workers!r}")
    return workers


def ordered_map(
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    *,
    workers: int = 1,
    client: Any = None,
) -> Iterator[Result]:
    """Like `map`, and as lazy: only a few tasks for each worker are ever under way."""
    if client is None and worker_count(workers) == 1:
        yield from map(function, tasks)
        return
    import cloudpickle  # It can send a lambda, or a function from a notebook.

    job = os.urandom(8).hex(), cloudpickle.dumps(function)
    with _executor(workers, client) as (executor, slots):
        pending: deque[Any] = deque()
        try:
            for number, task in enumerate(tasks):
                pending.append(executor.submit(_call, job, number, task))
                if len(pending) >= _TASKS_PER_WORKER * slots:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor:
            raise Error("a worker process died; check free memory, or use fewer workers") from None
        finally:
            for future in pending:
                future.cancel()


def batched_by_size(items: Iterable[Task], size: Callable[[Task], int]) -> Iterator[list[Task]]:
    """Group small items, so that each task is worth sending to a worker."""
    batch: list[Task] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item) + _ITEM_OVERHEAD
        if total >= _BATCH_CHARACTERS:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


@contextmanager
def _executor(workers: int, client: Any) -> Iterator[tuple[Any, int]]:
    """A Dask client or a pool of processes, which submit alike, and its number of threads."""
    if client is not None:
        yield client, max(sum(client.nthreads().values()), 1)
        return
    # Unlike multiprocessing, loky needs no guard in the caller's script.
    from loky import ProcessPoolExecutor

    slots = worker_count(workers)
    start = {"initializer": _start_worker, "initargs": (os.getpid(),), "env": _WORKER_ENVIRONMENT}
    with ProcessPoolExecutor(slots, **start) as pool:
        yield pool, slots


def _call(job: tuple[str, bytes], number: int, task: Any) -> Any:
    """The job's name and the task's number also keep Dask from merging equal tasks."""
    return _unpickled(job)(task)


@lru_cache(maxsize=4)
def _unpickled(job: tuple[str, bytes]) -> Any:
    """Once for each job, since setting a measure up can cost more than a task."""
    return pickle.loads(job[1])


def _start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    import psutil

    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(1)
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
