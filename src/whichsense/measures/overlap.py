"""Lesk's gloss overlap, plain and extended. Both are defined for any parts of speech."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from whichsense.errors import LimitError, UsageError, check_not_string
from whichsense.measures import overlap_kernels as kernels
from whichsense.measures.explanation import Explanation, Phrase
from whichsense.measures.gloss_texts import (
    OWN_TEXTS,
    RELATED_TEXTS,
    Matching,
    segments_of_texts,
    vocabulary,
    word_classes,
)
from whichsense.measures.measure import Band, Measure, RowFiller

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.lexicon.store import Array

_COLUMN_BLOCK = 512
"""So many columns have an index that fits the processor's cache."""
_NO_TRACE = np.empty((0, 3), np.int64)


@lru_cache(maxsize=2)
def _glosses(
    lexicon: Lexicon, texts: tuple[str, ...], matching: Matching, extended: bool
) -> kernels.Glosses:
    classes, is_stop = word_classes(lexicon, matching)
    segments = segments_of_texts(lexicon, texts)
    starts, tokens = (
        lexicon.store["segment_tokens_starts"],
        classes[lexicon.store["segment_tokens"]],
    )
    size = int(np.diff(starts)[segments.segments].sum())
    glosses = kernels.gather_glosses(segments, starts, tokens, is_stop, size, extended)
    if np.diff(glosses.starts).max() > kernels.MOST_WORDS:
        raise LimitError(
            f"a synset has over {kernels.MOST_WORDS:,} gloss words; use fewer relations"
        )
    return glosses


class _Overlap(Measure):
    bounds = (0.0, math.inf)
    formula: str

    def _set_texts(self, weights: Mapping[str, float], *, extended: bool) -> None:
        self._texts = tuple(weights)
        self._weights = np.array(list(weights.values()), np.float64)
        self._glosses = _glosses(self.lexicon, self._texts, self.options["matching"], extended)

    def score_band(self, band: Band, trace: Array = _NO_TRACE) -> Array:
        if (band.high - band.low).max(initial=0) > kernels.MOST_COLUMNS:
            return super().score_band(band)
        kernels.score_band(
            self._glosses, self._weights, band, out := np.empty(band.widths.sum()), trace
        )
        return out

    def score_pairs(self, a: Array, b: Array, trace: Array = _NO_TRACE) -> Array:
        lows = np.arange(len(a))
        return self.score_band(Band(a, b, lows, lows, lows, lows + 1), trace)

    def row_filler(self, columns: Array) -> RowFiller:
        def fill(rows: Array, out: Array) -> None:
            zeros = np.zeros(len(rows), np.int64)
            for start in range(0, len(columns), _COLUMN_BLOCK):
                some = columns[start : start + _COLUMN_BLOCK]
                scores = self.score_band(Band(rows, some, zeros, zeros, zeros, zeros + len(some)))
                out[:, start : start + len(some)] = scores.reshape(len(rows), len(some))

        return fill

    def add_reasons(self, explanation: Explanation) -> None:
        a, b = explanation.a.index, explanation.b.index
        starts, words, _, texts, _ = self._glosses
        trace = np.zeros((len(self._texts) * (starts[a + 1] - starts[a]), 3), np.int64)
        self.score_pairs(np.array([a], np.int32), np.array([b], np.int32), trace)
        runs = [(x, y, n) if a <= b else (y, x, n) for x, y, n in trace.tolist() if n]
        # The kernel counts shared words without placing them; phrases use up some of that count.
        size = len(vocabulary(self.lexicon))
        used = Counter(
            (texts[x], texts[y], words[x + step] % size) for x, y, n in runs for step in range(n)
        )
        theirs: dict[int, list[int]] = {}
        for y in range(starts[b], starts[b + 1]):
            theirs.setdefault(words[y], []).append(y)
        runs += [
            (x, y, 1)
            for x in range(starts[a], starts[a + 1])
            for y in theirs.get(words[x], ())
            if words[x] // size >= used[texts[x], texts[y], words[x] % size]
        ]
        explanation.phrases = sorted((self._phrase(*run) for run in runs), key=lambda p: -p.score)
        explanation.formula = self.formula

    def _phrase(self, x: int, y: int, count: int) -> Phrase:
        text_a, text_b = self._glosses.texts[[x, y]]
        context_a, context_b = self._context(x, count), self._context(y, count)
        weight = self._weights[text_a] * self._weights[text_b]
        score = float(weight * len(context_a[1].split()) ** 2)
        return Phrase(
            context_a[1], score, self._texts[text_a], self._texts[text_b], context_a, context_b
        )

    def _context(self, position: int, count: int) -> tuple[str, str, str]:
        store, words = self.lexicon.store, vocabulary(self.lexicon)
        first, last = self._glosses.places[[position, position + count - 1]]
        after = store["segment_tokens_starts"].searchsorted(first, side="right")
        start, stop = store["segment_tokens_starts"][after - 1 : after + 1]
        before, phrase, rest = (
            " ".join(words[token] for token in store["segment_tokens"][low:high].tolist())
            for low, high in ((start, first), (first, last + 1), (last + 1, stop))
        )
        return before, phrase, rest


class OriginalLesk(_Overlap):
    """The number of distinct content words that two definitions share. From 0 up. Lesk 1986.

    >>> ws.measure("lesk-o")("bank.n.01", "lake.n.01")
    3.0
    """

    name = "lesk-o"
    formula = "the number of shared content words"
    midpoint = 1.0

    def __init__(self, lexicon: Lexicon, *, matching: Matching = "base") -> None:
        super().__init__(lexicon, matching=matching)
        self._set_texts({"definition": 1.0}, extended=False)


class ExtendedLesk(_Overlap):
    """The sum of squared lengths of the overlaps between all pairs of two synsets' texts. From
    0 up. Banerjee and Pedersen 2003.

    `texts` lists "definition", "examples" and relations, or maps them to weights; an overlap
    counts with the product of its two texts' weights.

    >>> ws.measure("lesk-e", texts=["definition"])("bank.n.01", "lake.n.01")
    3.0
    """

    name = "lesk-e"
    formula = "the sum of the squared lengths of the overlaps"
    midpoint = 2.0

    def __init__(
        self,
        lexicon: Lexicon,
        *,
        texts: Sequence[str] | Mapping[str, float] | None = None,
        matching: Matching = "base",
    ) -> None:
        super().__init__(lexicon, texts=texts, matching=matching)
        check_not_string("texts", texts)
        chosen = (*OWN_TEXTS, *RELATED_TEXTS) if texts is None else texts
        weights = chosen if isinstance(chosen, Mapping) else dict.fromkeys(chosen, 1.0)
        if not weights or not all(0 <= weight < math.inf for weight in weights.values()):
            raise UsageError("texts needs at least one text, and weights of 0 or more")
        self._set_texts(weights, extended=True)
