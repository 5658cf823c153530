"""python -m benchmarks [SECTION...]: print each section's tables. With none, all that time."""

import os
import sys
from importlib import import_module

TIMED = ("measures", "methods", "encoder", "interfaces", "scaling", "server")
OTHERS = ("accuracy", "papers", "future_work", "solvers")

if __name__ == "__main__":
    # Before numpy loads, so that one core means one thread.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    if unknown := set(sys.argv[1:]) - {*TIMED, *OTHERS}:
        sys.exit(f"unknown section {unknown.pop()}; choose from: {', '.join(TIMED + OTHERS)}")
    for section in sys.argv[1:] or TIMED:
        import_module(f"benchmarks.{section}").main()
