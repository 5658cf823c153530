"""Turn what users pass to a measure into synset indices."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from whichsense.errors import UnknownError, UsageError, check_choice, check_not_string
from whichsense.lexicon.entries import Sense, Synset
from whichsense.lexicon.lexicon import Lexicon, pos_code
from whichsense.lexicon.store import Array, gather_rows, row_starts

Item = Any
"""A synset, a sense, an id, a word, an index, or one of NLTK's synsets."""

NO_SENSE = -1


class Groups(NamedTuple):
    """The synsets of a list of items. A word has several, and an unknown one has none."""

    synsets: Array
    starts: Array | None = None
    """None where each item is exactly one synset."""
    senses: Array | None = None
    """Beside `starts`: the sense of the word that gave each synset, or `NO_SENSE`."""

    @property
    def size(self) -> int:
        return len(self.synsets) if self.starts is None else len(self.starts) - 1

    @property
    def bounds(self) -> Array:
        return np.arange(self.size + 1) if self.starts is None else self.starts

    def part(self, start: int, stop: int) -> "Groups":
        if self.starts is None:
            return Groups(self.synsets[start:stop])
        starts = self.starts[start : stop + 1]
        own = slice(starts[0], starts[-1])
        return Groups(
            self.synsets[own], starts - starts[0], None if self.senses is None else self.senses[own]
        )


def one_word(meanings: Sequence[Sense | Synset]) -> Groups:
    synsets, senses = np.array([*map(_indices, meanings)], np.int32).T.copy()
    return Groups(synsets, np.array([0, len(synsets)]), senses)


def _indices(meaning: Sense | Synset) -> tuple[int, int]:
    if isinstance(meaning, Sense):
        return meaning.lexicon.sense_synset[meaning.index], meaning.index
    return meaning.index, NO_SENSE


def group(items: Iterable[Item], lexicon: Lexicon, pos: str | None, unknown: str) -> Groups:
    check_choice("value of unknown", unknown, ("raise", "nan"))
    if isinstance(items, np.ndarray) and items.dtype.kind in "iu" and items.ndim == 1:
        if len(items):  # Kernels do not check bounds.
            lexicon.synset(items.min())
            lexicon.synset(items.max())
        return Groups(items.astype(np.int32))
    check_not_string("each side of a batch", items)
    if not isinstance(items, Iterable):
        raise UsageError(f"each side of a batch must be a list, not {type(items).__name__}")
    items = list(items)
    plain = [item.index for item in items if type(item) is Synset and item.lexicon is lexicon]
    if len(plain) == len(items):
        return Groups(np.array(plain, np.int32))
    code = pos_code(pos)
    rows = [_synsets(item, lexicon, pos, code, lenient=unknown == "nan") for item in items]
    flat = np.fromiter(chain.from_iterable(chain.from_iterable(rows)), np.int32)
    synsets, senses = flat.reshape(-1, 2).T.copy()
    if set(map(len, rows)) == {1}:
        return Groups(synsets)
    return Groups(synsets, row_starts(map(len, rows)), senses)


def _synsets(
    item: Item, lexicon: Lexicon, pos: str | None, code: int | None, *, lenient: bool
) -> list[tuple[int, int]]:
    if isinstance(item, str):
        if senses := lexicon.lemmas.candidates(item, code):
            return [(lexicon.sense_synset[sense], sense) for sense in senses]
        if (synset := lexicon.find_synset(item)) is not None:
            return [(synset, NO_SENSE)]
        if english := lexicon.english_meanings(item, pos):
            return [*map(_indices, english)]
    # Near spellings are slow to find, and a missing cell of a table is None or NaN.
    if lenient and (item is None or isinstance(item, str | float)):
        return []
    try:
        return [*map(_indices, lexicon.meanings(item, pos))]
    except UnknownError:
        if lenient:
            return []
        raise


def every_pairing(a: Groups, b: Groups) -> tuple[Array, Array, Array]:
    """Each synset of a[i] with each of b[i], and where the pairings of each i start."""
    sizes_a, sizes_b = np.diff(a.bounds), np.diff(b.bounds)
    items = np.repeat(np.arange(a.size), sizes_a)
    places_b, _ = gather_rows(b.bounds, items)
    starts = np.concatenate(([0], np.cumsum(sizes_a * sizes_b)))
    return np.repeat(a.synsets, sizes_b[items]), b.synsets[places_b], starts


def best_of_groups(scores: Array, starts: Array | None, axis: int = 0) -> Array:
    """The greatest defined score of each group along an axis; NaN where there is none."""
    if starts is None:
        return scores
    filled = np.flatnonzero(np.diff(starts))
    best = np.fmax.reduceat(scores, starts[filled], axis=axis)
    if len(filled) == len(starts) - 1:
        return best
    shape = list(scores.shape)
    shape[axis] = len(starts) - 1
    padded = np.full(shape, np.nan)
    padded.swapaxes(0, axis)[filled] = best.swapaxes(0, axis)
    return padded
