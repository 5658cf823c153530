"""The default similarity: the one that agrees best with people."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from whichsense.lexicon.records import RELATIONS
from whichsense.lexicon.store import Array, gather_rows
from whichsense.measures.arguments import NO_SENSE
from whichsense.measures.cosine import unit_rows
from whichsense.measures.embedding import Embedding
from whichsense.model.priors import log_frequencies

if TYPE_CHECKING:
    from whichsense.measures.arguments import Groups
    from whichsense.measures.explanation import Explanation

_NEIGHBOUR_WEIGHT = 1.0
_MEAN_SHARE = 0.75
_COUNT_POWER = 0.5
_ZERO_AT = -0.2
"""Hardly any cosine is lower."""
_BLOCK = 2048


class Blend(Embedding):
    """The cosine of sense vectors, each blended with its neighbours' in the lexicon. Range 0 to
    1; any parts of speech.

    People judge words by their usual senses too, so two words score 1/4 of their best pair
    of senses and 3/4 of the cosine of their mean vectors, in which commoner senses weigh more.

    >>> ws.similarity("huge", "large") > ws.similarity("huge", "purple")
    True
    """

    name = "blend"
    bounds = (0.0, 1.0)

    def vectors(self, synsets: Array) -> Array:
        vectors, known = self._memo
        missing = np.unique(synsets[~known[synsets]])
        for start in range(0, len(missing), _BLOCK):
            some = missing[start : start + _BLOCK]
            vectors[some] = self._blended(some)
            known[some] = True
        return np.asarray(vectors[synsets])

    def mix_senses(self, best: Array, a: Groups, b: Groups) -> Array:
        left, right = self._means(a), self._means(b)
        cosines = np.vecdot(left, right) if best.ndim == 1 else left @ right.T
        return np.asarray(
            best + _MEAN_SHARE * (self.from_cosines(cosines.astype(np.float64)) - best)
        )

    def from_cosines(self, cosines: Array) -> Array:
        cosines -= _ZERO_AT
        cosines /= 1 - _ZERO_AT
        return super().from_cosines(cosines)

    def add_reasons(self, explanation: Explanation) -> None:
        best = self.score_one(explanation.a.index, explanation.b.index)
        explanation.formula = f"{1 - _MEAN_SHARE:g} best pair + {_MEAN_SHARE:g} usual senses"
        explanation.terms = {
            "best pair": best,
            "usual senses": best + (explanation.score - best) / _MEAN_SHARE,
        }

    @cached_property
    def _memo(self) -> tuple[Array, Array]:
        """Pages of zeros take no memory until they are written."""
        return np.zeros((len(self.lexicon), self.dimensions), np.float32), np.zeros(
            len(self.lexicon), bool
        )

    @cached_property
    def _links(self) -> tuple[Array, Array]:
        sources, targets = self.lexicon.links(name for name in RELATIONS if name != "antonym")
        return np.searchsorted(sources, np.arange(len(self.lexicon) + 1)), targets

    def _blended(self, synsets: Array) -> Array:
        starts, targets = self._links
        places, bounds = gather_rows(starts, synsets)
        stored, sizes = self._vectors, np.maximum(np.diff(bounds), 1)[:, None]
        means = _sums(np.nan_to_num(stored[targets[places]]), bounds) / sizes
        own = self._model.whitened(stored[synsets])
        around = self._model.whitened(means) * (np.diff(bounds) > 0)[:, None]
        return np.asarray(unit_rows(unit_rows(own) + _NEIGHBOUR_WEIGHT * unit_rows(around)))

    def _means(self, groups: Groups) -> Array:
        vectors, bounds = self.vectors(groups.synsets), groups.bounds
        if groups.senses is None:
            return vectors
        weights = np.exp(_COUNT_POWER * log_frequencies(self.lexicon, groups.senses))
        vectors *= np.where(groups.senses == NO_SENSE, 1, weights).astype(np.float32)[:, None]
        return unit_rows(_sums(np.nan_to_num(vectors), bounds))


def _sums(rows: Array, bounds: Array) -> Array:
    """The sum of each run of rows, which may be empty."""
    sums = np.zeros((len(bounds) - 1, rows.shape[1]), np.float32)
    filled = np.flatnonzero(np.diff(bounds))
    sums[filled] = np.add.reduceat(rows, bounds[filled])
    return sums
