"""Glosses as sparse counts of terms."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array, gather_rows
from whichsense.measures.gloss_texts import (
    OWN_TEXTS,
    RELATED_TEXTS,
    segments_of_texts,
)

DROPPED = -1


class Rows(NamedTuple):
    """A sparse matrix for kernels: row r is `columns[starts[r]:starts[r + 1]]`, and so `values`."""

    starts: Array
    columns: Array
    values: Array


def as_rows(matrix: sparse.csr_array) -> Rows:
    starts, columns = matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32)
    return Rows(starts, columns, matrix.data.astype(np.float32))


def term_counts(terms: Array, starts: Array, size: int) -> sparse.csr_array:
    """How often each row of terms has each of `size` terms. Those that are `DROPPED` are not."""
    values = (terms != DROPPED).astype(np.float32)
    counts = sparse.csr_array(
        (values, np.maximum(terms, 0), starts.copy()), (len(starts) - 1, size)
    )
    counts.sum_duplicates()
    counts.eliminate_zeros()
    return counts


def gloss_counts(
    lexicon: Lexicon, terms: Array, size: int, *, related: bool = False
) -> sparse.csr_array:
    """A row for each synset, over its definition and examples, and its neighbours' if `related`.

    `terms` has one term for each of the lexicon's gloss tokens.
    """
    segments = segments_of_texts(lexicon, (*OWN_TEXTS, *RELATED_TEXTS * related), examples=True)
    places, starts = gather_rows(lexicon.store["segment_tokens_starts"], segments.segments)
    return term_counts(terms[places], starts[segments.starts], size)
