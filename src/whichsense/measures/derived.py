"""Measures made of other measures, or of a user's function."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from whichsense.errors import UsageError
from whichsense.lexicon.entries import Synset
from whichsense.measures.measure import Band, Measure, RowFiller

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.lexicon.store import Array
    from whichsense.measures.explanation import Explanation

MeasureFunction = Callable[[Synset, Synset], float | None]


class Scaled(Measure):
    """A measure in 0..1: x / (x + midpoint) where it has one, else x over its upper bound."""

    def __init__(self, lexicon: Lexicon, *, measure: Measure) -> None:
        super().__init__(lexicon, measure=measure)
        if measure.midpoint is None and math.isinf(measure.bounds[1]):
            raise UsageError(f"{measure.name} has no upper bound to scale by; give it `bounds`")
        self._measure = measure
        self.name, self.symmetric = measure.name, measure.symmetric
        self.crosses_parts_of_speech = measure.crosses_parts_of_speech

    @property
    def label(self) -> str:
        return f"{self._measure.label}|scaled"

    def score_one(self, a: int, b: int) -> float:
        return float(self._scale(self._measure.score_one(a, b)))

    def score_pairs(self, a: Array, b: Array) -> Array:
        return np.asarray(self._scale(self._measure.score_pairs(a, b)))

    def score_band(self, band: Band) -> Array:
        return np.asarray(self._scale(self._measure.score_band(band)))

    def row_filler(self, columns: Array) -> RowFiller:
        fill_unscaled = self._measure.row_filler(columns)

        def fill(rows: Array, out: Array) -> None:
            fill_unscaled(rows, out)
            out[:] = self._scale(out)

        return fill

    def add_reasons(self, explanation: Explanation) -> None:
        scaled = explanation.score
        explanation.score = self._measure.score_one(explanation.a.index, explanation.b.index)
        self._measure.add_reasons(explanation)
        explanation.terms["unscaled"], explanation.score = explanation.score, scaled

    def _scale(self, scores: Any) -> Any:
        measure = self._measure
        if measure.midpoint is not None:
            return scores / (scores + measure.midpoint)
        positive = np.maximum(scores, 0) if measure.bounds[0] < 0 else scores
        return positive / (measure.bounds[1] or 1)


class Function(Measure):
    """A user's function of two synsets. None counts as undefined.

    It may carry `bounds` and `symmetric` as attributes.
    """

    def __init__(self, lexicon: Lexicon, *, function: MeasureFunction) -> None:
        super().__init__(lexicon, function=function)
        self._function = function
        self.name = getattr(function, "__name__", type(function).__name__)
        self.bounds = getattr(function, "bounds", (-math.inf, math.inf))
        self.symmetric = getattr(function, "symmetric", False)

    def score_pairs(self, a: Array, b: Array) -> Array:
        lexicon, size = self.lexicon, len(self.lexicon)
        distinct, places = np.unique(a.astype(np.int64) * size + b, return_inverse=True)
        scores = [
            self._function(Synset(lexicon, pair // size), Synset(lexicon, pair % size))
            for pair in distinct.tolist()
        ]
        try:
            return np.array(scores, np.float64).reshape(len(distinct))[places]
        except (TypeError, ValueError):
            raise UsageError(f"the measure {self.name} must return a number or None") from None
