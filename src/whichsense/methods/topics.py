"""Evidence from what glosses are about: tf-idf vectors, smoothed two links over the graph."""

from functools import cache

import numpy as np
from scipy import sparse

from whichsense.lexicon.keys import loose_form
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array, row_starts
from whichsense.measures.compiling import kernel
from whichsense.measures.gloss_counts import DROPPED, Rows, as_rows, gloss_counts, term_counts
from whichsense.measures.gloss_texts import base_classes, token_of_word
from whichsense.methods.graph import undirected_links
from whichsense.methods.method import Candidates, Reading
from whichsense.methods.neighbours import Askings

_LEAST_WEIGHT = 0.025
"""Smaller parts of a unit vector are dropped, which keeps the vectors sparse."""
_LEAST_PRIOR = 0.03
_LEAST_RARITY = 3.0
_SUPERSENSE_SMOOTHING = 30


@kernel
def _dots(
    vectors: Rows, mixed: Rows, mixes: Rows, asked_starts: Array, asked: Array, size: int
) -> Array:
    """Each row of `mixes` weighs rows of `mixed` into a query, to multiply its asked `vectors`."""
    query, out = np.zeros(size, np.float32), np.zeros(len(asked))
    for mix in range(len(asked_starts) - 1):
        if asked_starts[mix] == asked_starts[mix + 1]:
            continue
        parts = range(mixes.starts[mix], mixes.starts[mix + 1])
        for part in parts:
            row = mixes.columns[part]
            for at in range(mixed.starts[row], mixed.starts[row + 1]):
                query[mixed.columns[at]] += mixes.values[part] * mixed.values[at]
        for question in range(asked_starts[mix], asked_starts[mix + 1]):
            span = slice(vectors.starts[asked[question]], vectors.starts[asked[question] + 1])
            columns, values, total = vectors.columns[span], vectors.values[span], np.float32(0)
            for at in range(len(columns)):
                total += values[at] * query[columns[at]]
            out[question] = total
        for part in parts:
            row = mixes.columns[part]
            for at in range(mixed.starts[row], mixed.starts[row + 1]):
                query[mixed.columns[at]] = 0
    return out


class Topics:
    def __init__(self, lexicon: Lexicon) -> None:
        store, tokens = lexicon.store, token_of_word(lexicon)
        self._lexicon = lexicon
        parts = [
            [tokens[w] for w in loose_form(name).split("_") if w in tokens]
            for name in lexicon.lemmas.names.tolist()
        ]
        classes, is_stop = base_classes(lexicon)
        terms, self._size = np.where(is_stop, DROPPED, classes), len(classes)
        lemma_terms = terms[[token for row in parts for token in row]]
        lemma_words = term_counts(lemma_terms, row_starts(map(len, parts)), self._size)
        ones = np.ones(len(store["sense_lemma"]), np.float32)
        members = sparse.csr_array(
            (ones, store["sense_lemma"], store["synset_senses_starts"]), (len(lexicon), len(parts))
        )
        own = (
            gloss_counts(lexicon, terms[store["segment_tokens"]], self._size)
            + members @ lemma_words
        )
        rarity = np.log1p(
            len(lexicon) / (1 + np.bincount(own.indices, minlength=self._size))
        ).astype(np.float32)
        own.data = (1 + np.log(own.data)) * rarity[own.indices]
        lemma_words.data = rarity[lemma_words.indices]
        links = undirected_links(lexicon).copy()
        degrees = np.maximum(links.sum(1), 1)
        links.data *= degrees[links.indices] ** -0.25  # A hub says less about each neighbour.
        own = _unit_rows(own, 0)
        near = _unit_rows(links @ own, _LEAST_WEIGHT)
        far = _unit_rows(links @ _unit_rows(own + near, 2 * _LEAST_WEIGHT), _LEAST_WEIGHT)
        self._own, self._wide = as_rows(own), as_rows(_unit_rows(own + near + far, _LEAST_WEIGHT))
        self._lemma_words = as_rows(lemma_words)
        self._lemma_rarity = np.full(len(parts), _LEAST_RARITY, np.float32)
        np.maximum.at(self._lemma_rarity, lemma_words.tocoo().row, lemma_words.data)
        uses = np.bincount(store["sense_synset"], store["sense_frequency"], len(lexicon)) + 0.05
        self._usual_supersenses = np.bincount(store["synset_supersense"], uses) / uses.sum()

    def with_neighbours(self, reading: Reading, asked: Askings) -> Array:
        """By wanted sense and place: its likeness to that neighbour's senses, by their priors."""
        context = reading.context
        likely = context.priors > _LEAST_PRIOR
        weights = context.priors * self._lemma_rarity[context.lemmas][context.owners]
        starts = np.concatenate(([0], np.cumsum(likely)))[context.starts]
        mixes = _rows(starts, context.synsets[likely], weights[likely])
        return asked.by_sense(
            _dots(self._wide, self._wide, mixes, asked.starts, asked.synsets, self._size)
        )

    def with_passage(self, reading: Reading) -> list[Array]:
        """For each wanted sense, how its own and its widened gloss match the other words."""
        wanted = reading.wanted
        lemmas, repeats = np.unique(reading.context.lemmas, return_counts=True)
        weights = np.sqrt(repeats / max(repeats.sum(), 1))
        everything = _rows(np.array([0, len(lemmas)]), lemmas, weights)
        itself = _rows(
            np.arange(len(wanted.units) + 1), wanted.lemmas, _of_lemma(wanted, lemmas, weights)
        )
        return [
            np.maximum(
                _dots(
                    vectors,
                    self._lemma_words,
                    everything,
                    wanted.starts[[0, -1]],
                    wanted.synsets,
                    self._size,
                )
                - _dots(
                    vectors, self._lemma_words, itself, wanted.starts, wanted.synsets, self._size
                ),
                0,
            )
            for vectors in (self._own, self._wide)
        ]

    def supersense_lift(self, reading: Reading) -> Array:
        """How much commoner than usual each wanted sense's supersense is among the other words."""
        wanted, context = reading.wanted, reading.context
        supersenses, usual = self._lexicon.store["synset_supersense"], self._usual_supersenses
        lemmas, kinds, repeats = np.unique(context.lemmas, return_inverse=True, return_counts=True)
        table = np.zeros((len(lemmas), len(usual)))
        owners = kinds[context.owners]
        np.add.at(
            table, (owners, supersenses[context.synsets]), context.priors / np.sqrt(repeats[owners])
        )
        others = table.sum(0) - _of_lemma(wanted, lemmas, table) + _SUPERSENSE_SMOOTHING * usual
        lifts = others / others.sum(1, keepdims=True) / usual
        return np.asarray(lifts[wanted.owners, supersenses[wanted.synsets]])


topics = cache(Topics)


def _of_lemma(wanted: Candidates, lemmas: Array, values: Array) -> Array:
    """For each wanted unit, the row of `values` for its lemma, or zeros."""
    places = np.where(np.isin(wanted.lemmas, lemmas), np.searchsorted(lemmas, wanted.lemmas), -1)
    return np.asarray(np.concatenate([values, np.zeros((1, *values.shape[1:]))])[places])


def _rows(starts: Array, columns: Array, values: Array) -> Rows:
    return Rows(starts.astype(np.int64), columns.astype(np.uint32), values.astype(np.float32))


def _unit_rows(matrix: sparse.csr_array, least: float) -> sparse.csr_array:
    rows = np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))
    matrix.data /= np.sqrt(np.bincount(rows, matrix.data**2)).astype(np.float32)[rows]
    matrix.data[matrix.data < least] = 0
    matrix.eliminate_zeros()
    return matrix
