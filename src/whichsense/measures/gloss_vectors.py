"""Second-order gloss vectors (Patwardhan and Pedersen)."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

from whichsense.errors import check_choice
from whichsense.files import open_text
from whichsense.lexicon.glosses import gloss_words
from whichsense.lexicon.store import Array, row_starts
from whichsense.measures.compiling import kernel
from whichsense.measures.cosine import Cosine
from whichsense.measures.gloss_counts import DROPPED, Rows, as_rows, gloss_counts, term_counts
from whichsense.measures.gloss_texts import token_of_word, vocabulary
from whichsense.text.function_words import VECTOR_STOP_WORDS

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.measures.explanation import Explanation

Corpus = str | os.PathLike[str] | Sequence[str]
"""A text file, or a list of texts."""

_CONTEXT_WORDS = 30
"""A corpus's lines are contexts; a longer one is cut, so that the cost stays linear."""
_CONTEXTS_AT_ONCE = 100_000
_SHOWN_DIMENSIONS = 8


class Terms:
    """Gloss words as written, with each two that form a lemma ("united states") joined."""

    def __init__(self, lexicon: Lexicon) -> None:
        words, tokens = vocabulary(lexicon), token_of_word(lexicon)
        self._size = len(words)
        self._is_stop = np.array([word in VECTOR_STOP_WORDS for word in words], bool)
        parts = (lemma.partition("_") for lemma in lexicon.lemmas.names.tolist())
        pairs = sorted(
            (tokens[a] * len(words) + tokens[b], f"{a} {b}")
            for a, _, b in parts
            if a in tokens and b in tokens and not {a, b} <= VECTOR_STOP_WORDS
        )
        self._pairs = np.array([key for key, _ in pairs] + [len(words) ** 2], np.int64)
        self.names = words + [name for _, name in pairs]

    def of(self, tokens: Array, starts: Array) -> Array:
        """A term for each token of some rows, joining from the left."""
        keys = tokens[:-1].astype(np.int64) * self._size + tokens[1:]
        places = np.searchsorted(self._pairs, keys)
        joins = np.flatnonzero(self._pairs[places] == keys)
        joins = joins[~np.isin(joins + 1, starts)]
        run_starts = np.maximum.accumulate(np.where(np.diff(joins, prepend=-2) > 1, joins, 0))
        joins = joins[(joins - run_starts) % 2 == 0]
        terms = np.where(self._is_stop[tokens], DROPPED, tokens)
        terms[joins], terms[joins + 1] = self._size + places[joins], DROPPED
        return terms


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

    Words met fewer or more times than `cutoffs` are no dimensions, and those met more add no
    vector. `related` follows the authors' later package: it adds the glosses one link away, and
    keeps every word's vector. Co-occurrence comes from the lexicon's glosses or from `corpus`, as
    "count" or as "ppmi" (positive pointwise mutual information).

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
        corpus = Path(corpus).absolute() if isinstance(corpus, str | os.PathLike) else corpus
        super().__init__(
            lexicon, related=related, weighting=weighting, corpus=corpus, cutoffs=cutoffs
        )
        check_choice("weighting", weighting, ("count", "ppmi"))
        self._terms = terms = Terms(lexicon)
        size = len(terms.names)
        in_glosses = terms.of(
            lexicon.store["segment_tokens"], lexicon.store["segment_tokens_starts"]
        )
        self._words_of = as_rows(gloss_counts(lexicon, in_glosses, size, related=related))
        contexts = (
            [gloss_counts(lexicon, in_glosses, size)]
            if corpus is None
            else _contexts(corpus, lexicon, terms)
        )
        together, frequency = _cooccurrence(contexts, size)
        self._dimension_words = np.flatnonzero(
            (cutoffs[0] <= frequency) & (frequency <= cutoffs[1])
        )
        together = together[:, self._dimension_words]
        if not related:  # Very common words would swamp the sum of one short gloss.
            together = sparse.diags_array(frequency <= cutoffs[1], dtype=np.float32) @ together
        self._vectors = as_rows(_positive_pmi(together) if weighting == "ppmi" else together)
        self.dimensions = max(len(self._dimension_words), 1)

    def vectors(self, synsets: Array) -> Array:
        return _sum_word_vectors(self._words_of, self._vectors, synsets, self.dimensions)

    def add_reasons(self, explanation: Explanation) -> None:
        parts = self._units(self.lexicon.indices([explanation.a, explanation.b])).prod(0)
        explanation.dimensions = [
            (self._terms.names[self._dimension_words[at]], float(parts[at]))
            for at in np.argsort(-parts, kind="stable")[:_SHOWN_DIMENSIONS]
            if parts[at] > 0
        ]
        explanation.formula = "the cosine of the two gloss vectors"


def _contexts(
    corpus: Path | Sequence[str], lexicon: Lexicon, terms: Terms
) -> Iterator[sparse.csr_array]:
    tokens_of = token_of_word(lexicon)

    def runs(lines: Iterable[str]) -> Iterator[list[int]]:
        for line in lines:
            tokens = [tokens_of[word] for word in gloss_words(line) if word in tokens_of]
            yield from (
                tokens[at : at + _CONTEXT_WORDS] for at in range(0, len(tokens), _CONTEXT_WORDS)
            )

    contexts = runs(_corpus_lines(corpus))
    while some := list(islice(contexts, _CONTEXTS_AT_ONCE)):
        starts = row_starts(map(len, some))
        yield term_counts(terms.of(np.concatenate(some), starts), starts, len(terms.names))


def _corpus_lines(corpus: Path | Sequence[str]) -> Iterator[str]:
    if isinstance(corpus, Path):
        with open_text(corpus) as file:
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
