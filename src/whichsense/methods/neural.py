"""Compare a word's vector in context with learned sense vectors."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from whichsense.errors import UsageError
from whichsense.lexicon.records import NOUN, POS
from whichsense.methods.masking import Masking
from whichsense.methods.method import Candidates, Method, Reading, Scores
from whichsense.model.encoder import Encoded, Model, ModelLike, load_model
from whichsense.model.pieces import CLASSES, MEANING
from whichsense.model.vectors import check_english, synset_vectors
from whichsense.signatures import signature

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.lexicon.store import Array
    from whichsense.text.units import Unit

_CLASS_WEIGHT, _SENSES_WEIGHT = 0.7, 0.3
"""A part of speech is chosen by the word's class, and by how well its senses fit."""
_REPEAT_WEIGHT, _REPEAT_SMOOTHING = 0.9, 3.0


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

        def group_totals(values: Array) -> Array:
            """For each sense, the sum over its word's senses of the same part of speech."""
            return np.asarray(np.bincount(groups, values)[groups])

        fits = np.vecdot(outputs[words.owners, MEANING], vectors).astype(np.float64)
        logits = fits + self._prior * words.log_frequencies - words.case_penalties
        counts = group_totals(store["sense_frequency"][words.senses])
        by_context = _CLASS_WEIGHT * outputs[:, CLASSES][words.owners, pos]
        by_context = by_context + _SENSES_WEIGHT * np.log(group_totals(words.softmax(logits)))
        # With hardly any text to read, counts are the better guide to the part of speech.
        unread = 1 / len(reading.passage.words) ** 2
        classes = (1 - unread) * by_context + unread * np.log(counts + 0.5)
        sizes = group_totals(np.ones(len(groups)))
        pos_odds = sizes * words.softmax(classes - np.log(sizes))
        logits += _REPEAT_WEIGHT * _pull_of_repeats(words, fits, pos_odds * (pos == NOUN))
        odds = words.softmax(logits / self.model.settings["temperature"])
        values = (pos_odds * odds / group_totals(odds))[reading.wanted_among(words)]
        return Scores(values, Masking(reading, self.model, values, self._prior).evidence)


def _pull_of_repeats(words: Candidates, fits: Array, weights: Array) -> Array:
    """Toward each sense's fit at its other uses: a noun tends to keep one sense in a passage."""
    _, senses = np.unique(words.senses, return_inverse=True)
    leads = fits - (np.add.reduceat(fits, words.starts[:-1]) / words.sizes)[words.owners]
    uses, totals = (np.bincount(senses, values)[senses] for values in (weights, weights * leads))
    return np.asarray((totals - uses * leads) / (uses + _REPEAT_SMOOTHING))


def unit_outputs(encoded: Encoded, units: list[Unit]) -> Array:
    """The encoder's mean output over each unit's pieces."""
    firsts = [unit.first for unit in units]
    outputs = encoded.sums[firsts] / encoded.sizes[firsts, None]
    for at, (first, last, _, satellites, _) in enumerate(units):
        if last > first or satellites:
            outputs[at] = encoded.mean((*range(first, last + 1), *satellites))
    return np.asarray(outputs)
