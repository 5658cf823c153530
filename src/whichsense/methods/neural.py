"""Compare a word's vector in context with learned sense vectors."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from whichsense.errors import UsageError
from whichsense.lexicon.records import NOUN, POS
from whichsense.measures.cosine import unit_rows
from whichsense.methods.masking import Masking
from whichsense.methods.method import Candidates, Method, Reading, Scores
from whichsense.methods.neighbours import window_offsets
from whichsense.model.encoder import Encoded, Model, ModelLike, load_model
from whichsense.model.pieces import CLASSES, MEANING
from whichsense.model.vectors import check_english, synset_vectors
from whichsense.signatures import signature

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.lexicon.store import Array
    from whichsense.text.units import Unit

_REPEAT_WEIGHT, _REPEAT_SMOOTHING = 0.9, 3.0
_RARE_DOUBT, _RARE_PRIOR, _LIKENESS_WEIGHT = 0.5, 0.4, 10.0
_NEIGHBOURS = window_offsets(17)


class Neural(Method):
    """The probability of the part of speech, times that of the sense within it.

    `prior` is the weight of the log sense count; less of it lets rare senses win more often.
    """

    name = "neural"
    model: Model

    def __init__(
        self, lexicon: Lexicon, *, model: ModelLike = None, prior: float | None = None
    ) -> None:
        super().__init__(lexicon, model=model, prior=prior)
        check_english(lexicon)
        if prior is not None and not 0 <= prior <= 10:
            raise UsageError(f"prior must be from 0 to 10, not {prior}")
        self.model = load_model(model)
        self._vectors = synset_vectors(self.model, lexicon)
        self._prior = self.model.settings["prior"] if prior is None else prior

    @property
    def label(self) -> str:
        return signature(self.name, prior=self._prior)

    def score(self, reading: Reading) -> Scores:
        assert reading.encoded is not None
        # All words are scored, so that one asked about alone gets the same sense as among the rest.
        words, store = reading.everything, self.lexicon.store
        outputs = unit_outputs(reading.encoded, words.units)
        vectors, pos = self._vectors[words.synsets], store["synset_pos"][words.synsets]
        groups = len(POS) * words.owners + pos
        sizes = np.bincount(groups)[groups]
        counts = np.bincount(groups, store["sense_frequency"][words.senses])[groups]
        # With hardly any text to read, counts are the better guide to the part of speech.
        unread = 1 / len(reading.passage.words) ** 2
        classes = (1 - unread) * outputs[:, CLASSES][words.owners, pos] + unread * np.log(
            counts + 0.5
        )
        pos_odds = sizes * words.softmax(classes - np.log(sizes))
        fits = np.vecdot(outputs[words.owners, MEANING], vectors).astype(np.float64)
        fits += _REPEAT_WEIGHT * _pull_of_repeats(words, fits, pos_odds * (pos == NOUN))
        logits = fits + self._prior * words.log_frequencies - words.case_penalties

        def probabilities(logits: Array) -> Array:
            odds = np.exp((logits - words.greatest(logits)) / self.model.settings["temperature"])
            return np.asarray(pos_odds * odds / np.bincount(groups, odds)[groups])

        # The encoder saw little of a rare word, so there its neighbours' senses get a say.
        rarity = 1 / np.sqrt(1 + counts / 2)
        likeness = _best_likeness(reading, self.model.whitened(vectors), probabilities(logits))
        second_opinion = (
            _RARE_PRIOR * words.log_frequencies + _LIKENESS_WEIGHT * likeness - words.case_penalties
        )
        values = probabilities(logits + rarity * (second_opinion - _RARE_DOUBT * logits))
        values = values[reading.wanted_among(words)]
        return Scores(values, Masking(reading, self.model, values, self._prior).evidence)


def _pull_of_repeats(words: Candidates, fits: Array, weights: Array) -> Array:
    """Toward each sense's fit at its other uses: a noun tends to keep one sense in a passage."""
    _, senses = np.unique(words.senses, return_inverse=True)
    leads = fits - (np.add.reduceat(fits, words.starts[:-1]) / words.sizes)[words.owners]
    uses, totals = (np.bincount(senses, values)[senses] for values in (weights, weights * leads))
    return np.asarray((totals - uses * leads) / (uses + _REPEAT_SMOOTHING))


def _best_likeness(reading: Reading, vectors: Array, probabilities: Array) -> Array:
    """Each sense's greatest cosine with the expected sense of a nearby word of another lemma."""
    words = reading.everything
    vectors = unit_rows(vectors.astype(np.float32))
    expected = np.add.reduceat(
        vectors * probabilities[:, None].astype(np.float32), words.starts[:-1]
    )
    expected[[not reading.is_context(unit) for unit in words.units]] = 0
    best = np.zeros(len(vectors), np.float32)
    for offset in _NEIGHBOURS:
        others = np.clip(words.owners + offset, 0, len(words.units) - 1)
        likeness = np.vecdot(vectors, expected[others]) * (
            words.lemmas[others] != words.lemmas[words.owners]
        )
        best = np.maximum(best, likeness)
    return best


def unit_outputs(encoded: Encoded, units: list[Unit]) -> Array:
    """The encoder's mean output over each unit's pieces."""
    firsts = [unit.first for unit in units]
    outputs = encoded.sums[firsts] / encoded.sizes[firsts, None]
    for at, (first, last, _, satellites, _) in enumerate(units):
        if last > first or satellites:
            outputs[at] = encoded.mean((*range(first, last + 1), *satellites))
    return np.asarray(outputs)
