"""The server's lexicon and model, and the lanes that its work runs in."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import anyio

from whichsense import api
from whichsense.lexicon.lexicon import Lexicon
from whichsense.measures.measure import Measure
from whichsense.methods.disambiguator import Disambiguator
from whichsense.workers import worker_count

Result = TypeVar("Result")

_SHORT = 1000
_SHORT_LANE = 4
_SENTENCE_BUDGET = 1.0


class Service:
    def __init__(self, lexicon: Lexicon, model: Path | None) -> None:
        self.lexicon = lexicon
        self.model = model
        # Long jobs queue for their own few threads, and so can never hold up short ones.
        self._long = anyio.CapacityLimiter(worker_count(-1))
        self._short = anyio.CapacityLimiter(max(worker_count(-1), _SHORT_LANE))

    async def run(self, work: Callable[[], Result], size: int = 0) -> Result:
        """`size` is the job's cost, in characters of plain tagging."""
        return await anyio.to_thread.run_sync(
            work, limiter=self._long if size > _SHORT else self._short
        )

    def disambiguator(self, method: str, **options: Any) -> Disambiguator:
        takes = api.method_options(method)
        options = {name: value for name, value in options.items() if value is not None}
        if "budget" in takes:
            options["budget"] = _SENTENCE_BUDGET
        model = self.model if {"model", "measure"}.intersection(takes) else None
        return api.disambiguator(method, lexicon=self.lexicon, model=model, **options)

    def measure(self, name: str, ic: str | None = None, *, scaled: bool = False) -> Measure:
        options: dict[str, Any] = {} if ic is None else {"ic": ic}
        if self.model and "model" in api.measure_options(name):
            options["model"] = self.model
        return api.measure(name, lexicon=self.lexicon, scaled=scaled, **options)


def tagging_cost(characters: int, method: str, *, explain: bool) -> int:
    return characters * (10 if explain or method in ("sentence", "pagerank") else 1)
