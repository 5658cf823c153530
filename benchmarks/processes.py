"""Run and measure other processes. Pinning to cores needs Linux."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

WHICHSENSE = (sys.executable, "-m", "whichsense")


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    output: str


@contextmanager
def one_core() -> Iterator[None]:
    """For this process and those that it starts."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


# A child's peak memory starts at its parent's, so a small go-between starts the command.
_MEASURE = """import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6, file=sys.stderr)
sys.exit(status != 0)"""


def measured(*command: object, repeats: int = 1) -> Usage:
    """The wall time and peak resident memory of the fastest of some runs."""
    runs = []
    for _ in range(repeats):
        done = subprocess.run(
            [sys.executable, "-c", _MEASURE, *map(str, command)], capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
        runs.append(Usage(*map(float, done.stderr.split()[-2:]), done.stdout))
    return min(runs)


@contextmanager
def serving() -> Iterator[tuple[str, int]]:
    """The address and process id of a server on this machine's loopback."""
    with subprocess.Popen(
        [*WHICHSENSE, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield re.search(r"http://\S+", server.stderr.readline())[0], server.pid
        finally:
            server.terminate()
