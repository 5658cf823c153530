"""Second-order gloss vectors (Patwardhan and Pedersen)."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import sparse

from whichsense.errors import check_choice
from whichsense.files import open_text
from whichsense.lexicon.glosses import gloss_words
from whichsense.lexicon.store import Array, gather_rows, row_starts
from whichsense.measures.compiling import kernel
from whichsense.measures.cosine import Cosine
from whichsense.measures.gloss_texts import (
    OWN_TEXTS,
    RELATED_TEXTS,
    segments_of_texts,
    vocabulary,
    word_classes,
)

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.measures.explanation import Explanation

Corpus = str | os.PathLike[str] | Sequence[str]
"""A text file, or a list of texts."""

_CONTEXT_WORDS = 30
"""A corpus's lines are contexts; a longer one is cut, so that the cost stays linear."""
_CONTEXTS_AT_ONCE = 100_000
_SHOWN_DIMENSIONS = 8


class Rows(NamedTuple):
    """A sparse matrix: row r is `columns[starts[r]:starts[r + 1]]`, with `values` beside."""

    starts: Array
    columns: Array
    values: Array


@kernel
def _sum_word_vectors(words_of: Rows, vectors: Rows, synsets: Array, dimensions: int) -> Array:
    out = np.zeros((len(synsets), dimensions), np.float32)
    for row, synset in enumerate(synsets):
        total = out[row]
        for word in words_of.columns[words_of.starts[synset] : words_of.starts[synset + 1]]:
            span = slice(vectors.starts[word], vectors.starts[word + 1])
            columns, values = vectors.columns[span], vectors.values[span]
            for at in range(len(columns)):
                total[columns[at]] += values[at]
    return out


class GlossVector(Cosine):
    """The cosine of two glosses' vectors, each the sum of its words' co-occurrence vectors.
    Range 0 to 1; any parts of speech. Patwardhan and Pedersen 2006.

    Words met fewer or more times than `cutoffs` are no dimensions. `related` adds the glosses
    one link away. Co-occurrence comes from the lexicon's glosses or from `corpus`, as "count"
    or as "ppmi" (positive pointwise mutual information).

    >>> vector = ws.measure("vector")
    >>> vector("lamp.n.01", "sun.n.01") > vector("lamp.n.01", "cabbage.n.01")
    True
    """

    name = "vector"

    def __init__(
        self,
        lexicon: Lexicon,
        *,
        related: bool = False,
        weighting: str = "count",
        corpus: Corpus | None = None,
        cutoffs: tuple[int, int] = (5, 1000),
    ) -> None:
        super().__init__(
            lexicon, related=related, weighting=weighting, corpus=corpus, cutoffs=cutoffs
        )
        check_choice("weighting", weighting, ("count", "ppmi"))
        self._words_of = _rows(_synset_words(lexicon, related))
        contexts = [_gloss_contexts(lexicon)] if corpus is None else _contexts(corpus, lexicon)
        together, frequency = _cooccurrence(contexts, len(vocabulary(lexicon)))
        self._dimension_words = np.flatnonzero(
            (cutoffs[0] <= frequency) & (frequency <= cutoffs[1])
        )
        together = together[:, self._dimension_words]
        self._vectors = _rows(_positive_pmi(together) if weighting == "ppmi" else together)
        self.dimensions = max(len(self._dimension_words), 1)

    def vectors(self, synsets: Array) -> Array:
        return _sum_word_vectors(self._words_of, self._vectors, synsets, self.dimensions)

    def add_reasons(self, explanation: Explanation) -> None:
        parts = self._units(self.lexicon.indices([explanation.a, explanation.b])).prod(0)
        words = vocabulary(self.lexicon)
        explanation.dimensions = [
            (words[self._dimension_words[at]], float(parts[at]))
            for at in np.argsort(-parts, kind="stable")[:_SHOWN_DIMENSIONS]
            if parts[at] > 0
        ]
        explanation.formula = "the cosine of the two gloss vectors"


def _rows(matrix: sparse.csr_array) -> Rows:
    starts, columns = matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32)
    return Rows(starts, columns, matrix.data.astype(np.float32))


@lru_cache(maxsize=1)
def _content_classes(lexicon: Lexicon) -> tuple[Array, Array]:
    return word_classes(lexicon, "base")


def _word_counts(lexicon: Lexicon, tokens: Array, starts: Array) -> sparse.csr_array:
    """How often each row of tokens has each content word."""
    classes, is_stop = _content_classes(lexicon)
    values = (~is_stop[tokens]).astype(np.float32)
    counts = sparse.csr_array((values, classes[tokens], starts), (len(starts) - 1, len(classes)))
    counts.sum_duplicates()
    counts.eliminate_zeros()
    return counts


def _synset_words(lexicon: Lexicon, related: bool) -> sparse.csr_array:
    texts = (*OWN_TEXTS, *RELATED_TEXTS) if related else OWN_TEXTS
    segments = segments_of_texts(lexicon, texts, examples=True)
    places, starts = gather_rows(lexicon.store["segment_tokens_starts"], segments.segments)
    return _word_counts(lexicon, lexicon.store["segment_tokens"][places], starts[segments.starts])


def _gloss_contexts(lexicon: Lexicon) -> sparse.csr_array:
    return _synset_words(lexicon, related=False)


def _contexts(corpus: Corpus, lexicon: Lexicon) -> Iterator[sparse.csr_array]:
    tokens_of = lexicon.store.strings("gloss_vocabulary").positions()

    def runs(lines: Iterable[str]) -> Iterator[list[int]]:
        for line in lines:
            tokens = [tokens_of[word] for word in gloss_words(line) if word in tokens_of]
            yield from (
                tokens[at : at + _CONTEXT_WORDS] for at in range(0, len(tokens), _CONTEXT_WORDS)
            )

    contexts = runs(_corpus_lines(corpus))
    while some := list(islice(contexts, _CONTEXTS_AT_ONCE)):
        yield _word_counts(lexicon, np.concatenate(some), row_starts(map(len, some)))


def _corpus_lines(corpus: Corpus) -> Iterator[str]:
    if isinstance(corpus, str | os.PathLike):
        with open_text(Path(corpus)) as file:
            yield from file
    else:
        yield from corpus


def _cooccurrence(
    contexts: Iterable[sparse.csr_array], size: int
) -> tuple[sparse.csr_array, Array]:
    """How often two words share a context, and how often each occurs."""
    together, frequency = sparse.csr_array((size, size), dtype=np.float32), np.zeros(size)
    for counts in contexts:
        together = together + counts.T.tocsr() @ counts
        frequency += counts.sum(0)
    return together, frequency


def _positive_pmi(together: sparse.csr_array) -> sparse.csr_array:
    cells = together.tocoo()
    expected = together.sum(1)[cells.row] * together.sum(0)[cells.col] / max(together.sum(), 1)
    cells.data = np.maximum(np.log(cells.data / expected), 0)
    cells.eliminate_zeros()
    return cells.tocsr()
