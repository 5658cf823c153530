"""The one way that kernels are declared."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger("whichsense")


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and release the GIL."""
    try:
        compiled = numba.njit(function, cache=True, nogil=True, error_model="numpy")
    except RuntimeError:  # No folder can be written, so each process compiles for itself.
        compiled = numba.njit(function, nogil=True, error_model="numpy")
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """A function for kernels alone. It must share their file, or their cache goes stale."""
    return cast(Function, numba.njit(function, inline="always", error_model="numpy"))


class _Notice(event.Listener):  # type: ignore[misc]
    given = False

    def on_start(self, started: Any) -> None:
        if not self.given and started.data["dispatcher"].__module__.startswith("whichsense"):
            self.given = True
            _log.info("compiling kernels; this happens once and takes a few seconds")

    def on_end(self, ended: Any) -> None:
        """Nothing to say."""


event.register("numba:compile", _Notice())


def entry_point(function: Function, *arguments: Any) -> Function:
    """A kernel compiled for the types of `arguments`, to be called with no others."""
    if not isinstance(function, numba.core.dispatcher.Dispatcher):  # NUMBA_DISABLE_JIT is set.
        return function
    return cast(Function, function.compile(tuple(map(numba.typeof, arguments))))
