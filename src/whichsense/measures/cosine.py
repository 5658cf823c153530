"""What all measures share that are the cosine of two synsets' vectors."""

from abc import abstractmethod

import numpy as np

from whichsense.lexicon.store import Array
from whichsense.measures.measure import Band, Measure, RowFiller

_BLOCK_VALUES = 1 << 23
_PAIR_BLOCK_VALUES = 1 << 17
_BAND_ROWS = 64


class Cosine(Measure):
    dimensions: int

    @abstractmethod
    def vectors(self, synsets: Array) -> Array:
        """A float32 row for each synset, of any length. A row of zeros scores 0."""

    def score_pairs(self, a: Array, b: Array) -> Array:
        out = np.empty(len(a))
        block = _PAIR_BLOCK_VALUES // self.dimensions + 1
        for start in range(0, len(a), block):
            left, right = (self.vectors(side[start : start + block]) for side in (a, b))
            squares = _squares(left) * _squares(right)
            out[start : start + block] = np.vecdot(left, right) / np.sqrt(squares)
        return self.from_cosines(out)

    def row_filler(self, columns: Array) -> RowFiller:
        block = _BLOCK_VALUES // self.dimensions + 1
        # Vectors that fit in a few blocks are kept; the others are made again for each call.
        kept = self._units(columns) if len(columns) <= 4 * block else None

        def fill(rows: Array, out: Array) -> None:
            for top in range(0, len(rows), block):
                left = self._units(rows[top : top + block])
                for start in range(0, len(columns), block):
                    part = slice(start, start + block)
                    right = self._units(columns[part]) if kept is None else kept[part]
                    out[top : top + block, part] = left @ right.T
            self.from_cosines(out)

        return fill

    def score_band(self, band: Band) -> Array:
        parts = [np.empty(0)]
        for top in range(0, len(band.rows), _BAND_ROWS):
            rows = slice(top, top + _BAND_ROWS)
            low, high = band.low[top], band.high[rows][-1]
            some = Band(band.rows[rows], band.columns[low:high], *(e[rows] - low for e in band[2:]))
            self.row_filler(some.columns)(some.rows, out := np.empty((len(some.rows), high - low)))
            parts.append(out[some.cells()])
        return np.concatenate(parts)

    def from_cosines(self, cosines: Array) -> Array:
        """Turn cosines into scores, in place."""
        return np.clip(cosines, *self.bounds, out=cosines)  # Rounding can pass the bounds.

    def _units(self, synsets: Array) -> Array:
        return unit_rows(self.vectors(synsets))


def unit_rows(vectors: Array) -> Array:
    """Scale each row to length 1, in place."""
    vectors /= np.sqrt(_squares(vectors)).astype(np.float32)[:, None]
    return vectors


def _squares(vectors: Array) -> Array:
    """Squared lengths, with 1 for a vector of zeros."""
    squares = np.vecdot(vectors, vectors).astype(np.float64)
    return np.where(squares, squares, 1)
