"""The default similarity: the one that agrees best with people."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from whichsense.lexicon.store import Array
from whichsense.measures.arguments import NO_SENSE
from whichsense.measures.cosine import unit_rows
from whichsense.measures.embedding import Embedding
from whichsense.model.priors import log_frequencies

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.measures.arguments import Groups
    from whichsense.measures.explanation import Explanation
    from whichsense.model.encoder import ModelLike

_MEAN_SHARE = 0.5
_COUNT_POWER = 0.5
_ZERO_AT = -0.2
"""Hardly any cosine is lower."""
_BLOCK = 2048


class Blend(Embedding):
    """The cosine of gloss embeddings, each blended with its neighbours' in WordNet. Range 0 to
    1; any parts of speech.

    People judge words by their usual senses too, so two words score half of their best pair
    of senses and half of the cosine of their mean vectors, in which commoner senses weigh more.

    >>> ws.similarity("huge", "large") > ws.similarity("huge", "purple")
    True
    """

    name = "blend"
    bounds = (0.0, 1.0)

    def __init__(self, lexicon: Lexicon, *, model: ModelLike = None) -> None:
        super().__init__(lexicon, model=model)
        self.dimensions = self._model.store["whitening"].shape[1]

    def vectors(self, synsets: Array) -> Array:
        vectors, known = self._memo
        missing = np.unique(synsets[~known[synsets]])
        for start in range(0, len(missing), _BLOCK):
            some = missing[start : start + _BLOCK]
            vectors[some] = unit_rows(self._whitened(some))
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

    def _whitened(self, synsets: Array) -> Array:
        """The part of their vectors in which like meanings are near, its variances evened out.

        In float64, so that how a batch is multiplied leaves no trace in the result.
        """
        store = self._model.store
        centred = self._vectors[synsets].astype(np.float64) - store["centre"]
        return np.asarray(centred @ store["whitening"])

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
