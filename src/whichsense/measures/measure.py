"""The interface of every measure. The drivers are here; a family only scores index arrays."""

from __future__ import annotations

import os
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from whichsense.errors import LimitError, UsageError, check_count
from whichsense.files import replacing
from whichsense.lexicon.entries import Sense, Synset
from whichsense.lexicon.lexicon import Lexicon, pos_code
from whichsense.lexicon.store import Array, spread
from whichsense.measures.arguments import (
    Groups,
    Item,
    best_of_groups,
    every_pairing,
    group,
    one_word,
)
from whichsense.measures.explanation import Explanation
from whichsense.signatures import VERSION, signature
from whichsense.workers import worker_count

RowFiller = Callable[[Array, Array], None]
"""Writes the scores of some synsets against fixed columns into a C-ordered array."""

_BLOCK_CELLS = 1 << 21
_BLOCK_PAIRS = 1 << 15


class Band(NamedTuple):
    """Row i meets columns `low[i]` to `high[i]`, less `gap_low[i]` to `gap_high[i]`.

    Neither `low` nor `high` ever falls from row to row. Scores lie end to end, row by row.
    """

    rows: Array
    columns: Array
    low: Array
    gap_low: Array
    gap_high: Array
    high: Array

    @property
    def widths(self) -> Array:
        return np.asarray(self.high - self.low - (self.gap_high - self.gap_low))

    def cells(self) -> tuple[Array, Array]:
        """The row and the column of each score."""
        lows = np.stack([self.low, self.gap_high], 1).ravel()
        highs = np.stack([self.gap_low, self.high], 1).ravel()
        return np.repeat(np.arange(len(self.rows)), self.widths), spread(lows, highs)[0]


class Measure(ABC):
    """Scores how related two meanings are. Undefined scores are NaN.

    An argument is a synset, a sense, an id in any form, or a word. A word stands for whichever
    of its senses scores best, and `pos` narrows those senses.
    """

    name: str
    bounds: tuple[float, float] = (0.0, 1.0)
    symmetric = True
    midpoint: float | None = None
    """For a measure with no useful upper bound, the score that scales to one half."""
    crosses_parts_of_speech = True

    def __init__(self, lexicon: Lexicon, **options: Any) -> None:
        self.lexicon = lexicon
        self.options = options
        self._whole_lexicon: dict[str | None, tuple[Array, RowFiller]] = {}

    @abstractmethod
    def score_pairs(self, a: Array, b: Array) -> Array:
        """The scores of two equally long int32 arrays of valid synset indices."""

    def score_one(self, a: int, b: int) -> float:
        return float(self.score_pairs(np.array([a], np.int32), np.array([b], np.int32))[0])

    def row_filler(self, columns: Array) -> RowFiller:
        def fill(rows: Array, out: Array) -> None:
            scores = self.score_pairs(np.repeat(rows, len(columns)), np.tile(columns, len(rows)))
            out[:] = scores.reshape(out.shape)

        return fill

    def score_band(self, band: Band) -> Array:
        rows, columns = band.cells()
        return self.score_pairs(band.rows[rows], band.columns[columns])

    def mix_senses(self, best: Array, a: Groups, b: Groups) -> Array:
        """Words' scores from those of their best pairs of senses, as pairs or as a matrix."""
        return best

    def add_reasons(self, explanation: Explanation) -> None:  # noqa: B027 - a measure may have none
        """Fill in what produced the score."""

    @property
    def label(self) -> str:
        """The name and the options."""
        return signature(self.name, **self.options)

    @property
    def signature(self) -> str:
        """Names all that decides a score."""
        return signature(self.label, lexicon=self.lexicon.signature, version=VERSION)

    def __call__(self, a: Item, b: Item, *, pos: str | None = None) -> float:
        if type(a) is type(b) is Synset and a.lexicon is b.lexicon is self.lexicon:
            return self.score_one(a.index, b.index)
        return self.best_pair(a, b, pos=pos)[2]

    def best_pair(
        self, a: Item, b: Item, *, pos: str | None = None
    ) -> tuple[Sense | Synset, Sense | Synset, float]:
        """The best sense of each word, and the score. Ties go to the likelier senses."""
        meanings_a, meanings_b = self.lexicon.meanings(a, pos), self.lexicon.meanings(b, pos)
        left, right = one_word(meanings_a), one_word(meanings_b)
        rows, columns = left.synsets, right.synsets
        if len(rows) == len(columns) == 1:
            return meanings_a[0], meanings_b[0], self.score_one(int(rows[0]), int(columns[0]))
        scores = self.score_pairs(rows.repeat(len(columns)), np.tile(columns, len(rows)))
        best = int(np.fmax(scores, -np.inf).argmax())
        row, column = divmod(best, len(columns))
        mixed = self.mix_senses(scores[best : best + 1], left, right)
        return meanings_a[row], meanings_b[column], float(mixed[0])

    def explain(self, a: Item, b: Item, *, pos: str | None = None) -> Explanation:
        """The score with its evidence, and for words the pair of senses behind it."""
        *meanings, score = self.best_pair(a, b, pos=pos)
        synset_a, synset_b = map(self.lexicon.synset, meanings)
        sense_a, sense_b = (m if isinstance(m, Sense) else None for m in meanings)
        explanation = Explanation(self.name, score, synset_a, synset_b, sense_a, sense_b)
        self.add_reasons(explanation)
        return explanation

    def pairs(
        self,
        a: Iterable[Item],
        b: Iterable[Item],
        *,
        pos: str | None = None,
        unknown: str = "raise",
        workers: int = 1,
    ) -> Array:
        """The score of a[i] with b[i], for each i. `workers=-1` uses all cores."""
        left, right = group(a, self.lexicon, pos, unknown), group(b, self.lexicon, pos, unknown)
        if left.size != right.size:
            raise UsageError(
                f"pairs needs lists of one length, not {left.size} and {right.size}; "
                "`matrix` scores each with each"
            )
        out = np.empty(left.size)

        def fill(start: int, stop: int) -> None:
            some_left, some_right = left.part(start, stop), right.part(start, stop)
            if left.starts is None and right.starts is None:
                out[start:stop] = self.score_pairs(some_left.synsets, some_right.synsets)
            else:
                *synsets, starts = every_pairing(some_left, some_right)
                best = best_of_groups(self.score_pairs(*synsets), starts)
                out[start:stop] = self.mix_senses(best, some_left, some_right)

        _in_blocks(fill, left.size, _BLOCK_PAIRS, workers)
        return out

    def matrix(
        self,
        a: Iterable[Item],
        b: Iterable[Item] | None = None,
        *,
        pos: str | None = None,
        unknown: str = "raise",
        workers: int = 1,
        file: str | os.PathLike[str] | None = None,
    ) -> Array:
        """The score of each of `a` with each of `b`, which defaults to `a`.

        With `file`, the matrix goes there by blocks as `.npy`, and comes back memory-mapped.
        """
        rows = group(a, self.lexicon, pos, unknown)
        columns = rows if b is None else group(b, self.lexicon, pos, unknown)
        shape = rows.size, columns.size
        if file is None:
            _check_room(shape, _free_memory, "memory", "write it to a .npy file, or use `nearest`")
            return self._fill_matrix(rows, columns, np.empty(shape), workers)
        with replacing(Path(file)) as draft:
            _check_room(shape, lambda: shutil.disk_usage(draft.parent).free, "disk", "make room")
            out = np.lib.format.open_memmap(draft, "w+", np.float64, shape)
            self._fill_matrix(rows, columns, out, workers)
            out.flush()
            del out
        return np.asarray(np.load(file, mmap_mode="r"))

    def nearest(
        self, a: Item, k: int = 10, *, pos: str | None = None, workers: int = 1
    ) -> list[tuple[Synset, float]]:
        """The `k` synsets of the whole lexicon that score best with `a`, leaving out its own.

        `pos` narrows both the senses of a word and the results.
        """
        check_count("k", k, least=0)
        word = one_word(self.lexicon.meanings(a, pos))
        rows = word.synsets
        if pos not in self._whole_lexicon:
            code, parts = pos_code(pos), self.lexicon.store["synset_pos"]
            columns = np.flatnonzero(np.full(len(parts), True) if code is None else parts == code)
            self._whole_lexicon[pos] = columns, self.row_filler(columns.astype(np.int32))
        columns, filler = self._whole_lexicon[pos]
        out = np.empty((len(rows), len(columns)))
        block = -(-len(rows) // worker_count(workers))
        _in_blocks(lambda i, j: filler(rows[i:j], out[i:j]), len(rows), block, workers)
        if len(rows) > 1:
            out = self.mix_senses(np.fmax.reduce(out)[None], word, Groups(columns))
        scores = out[0]
        best = (at for at in _top(scores, k + len(rows)) if columns[at] not in rows)
        return [(Synset(self.lexicon, int(columns[at])), float(scores[at])) for at in best][:k]

    def _fill_matrix(self, rows: Groups, columns: Groups, out: Array, workers: int) -> Array:
        filler = self.row_filler(columns.synsets)

        def fill(start: int, stop: int) -> None:
            some = rows.part(start, stop)
            if rows.starts is None and columns.starts is None:
                filler(some.synsets, np.asarray(out[start:stop]))
            else:
                filler(some.synsets, scores := np.empty((len(some.synsets), len(columns.synsets))))
                by_row = best_of_groups(scores, some.starts)
                best = best_of_groups(by_row, columns.starts, axis=1)
                out[start:stop] = self.mix_senses(best, some, columns)

        cells_per_row = len(columns.synsets) * len(rows.synsets) // max(rows.size, 1)
        _in_blocks(fill, rows.size, _BLOCK_CELLS // (cells_per_row + 1) + 1, workers)
        return out

    def __repr__(self) -> str:
        return f"<Measure {self.label}>"

    def __reduce__(self) -> tuple[Callable[..., Measure], tuple[Lexicon]]:
        return partial(type(self), **self.options), (self.lexicon,)


def _in_blocks(fill: Callable[[int, int], None], size: int, block: int, workers: int) -> None:
    threads = worker_count(workers)
    block = max(min(block, -(-size // threads)), 1)
    starts = range(0, size, block)
    if threads == 1:
        for start in starts:
            fill(start, start + block)
    else:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda start: fill(start, start + block), starts))


def _top(scores: Array, k: int) -> list[int]:
    """Where the k greatest defined scores are, best first and earlier first among equals."""
    # The k-th best of the blocks' best is a floor for the answer, and cheaper than a partition.
    block_starts = np.arange(0, len(scores), max(len(scores) // (32 * k), 1))
    block_bests = np.sort(np.fmax(np.fmax.reduceat(scores, block_starts), -np.inf))
    places = np.flatnonzero(scores >= block_bests[-k:].min(initial=np.inf))
    return list(places[np.argsort(-scores[places], kind="stable")[:k]].tolist())


def _free_memory() -> int:
    import psutil

    return int(psutil.virtual_memory().available)


def _check_room(shape: tuple[int, int], free: Callable[[], int], where: str, remedy: str) -> None:
    size = 8 * shape[0] * shape[1]
    if size > 8 * _BLOCK_CELLS and size > free():
        raise LimitError(
            f"a {shape[0]:,} by {shape[1]:,} matrix takes {size / 1e9:,.1f} GB, and "
            f"{free() / 1e9:,.1f} GB of {where} is free; {remedy}"
        )
