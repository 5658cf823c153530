"""Explain the neural method's choice by hiding one neighbour at a time."""

from __future__ import annotations

from bisect import bisect_right
from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from whichsense.methods.baselines import frequency_evidence
from whichsense.methods.method import Evidence, Reading
from whichsense.model.pieces import CLASSES, MASK, MEANING
from whichsense.model.vectors import synset_vectors

if TYPE_CHECKING:
    from whichsense.lexicon.store import Array
    from whichsense.model.encoder import Encoded, Model
    from whichsense.text.units import Unit

_EXPLAINED_TOKENS = 60
_LEAST_EFFECT = 0.05


class Masking:
    def __init__(self, reading: Reading, model: Model, scores: Array, prior: float) -> None:
        self._reading = reading
        self._model = model
        self._scores = scores
        self._prior = prior
        # Not a bound method: that cycle would keep each passage's arrays until a collection.
        self._read = cache(partial(_read_hiding, model, reading.passage.words))

    def evidence(self, position: int) -> list[Evidence]:
        """How far a sense's lead over the runner-up falls when each neighbour is hidden."""
        reading = self._reading
        wanted, lexicon = reading.wanted, reading.lexicon
        if (rival := self._runner_up(position)) is None:
            return [Evidence("the lexicon", 1.0, "the word has one sense")]
        unit, synsets = wanted.units[wanted.owners[position]], wanted.synsets[[position, rival]]
        pos, rival_pos = lexicon.store["synset_pos"][synsets]
        direction = np.subtract(*synset_vectors(self._model, lexicon)[synsets])
        start, stop = _surroundings(reading, unit)
        tokens = range(unit.first - start, min(unit.last + 1, stop) - start)
        name = lexicon.synset(synsets[1]).name

        def lead(hidden: range) -> float:
            output = self._read(start, stop, hidden).mean(tokens)
            by_class = output[CLASSES][pos] - output[CLASSES][rival_pos]
            return float(by_class + output[MEANING] @ direction)

        by_count = self._prior * (wanted.log_frequencies[position] - wanted.log_frequencies[rival])
        found, whole = [frequency_evidence(reading, position, by_count)], lead(range(0))
        for other in reading.units:
            if start <= other.first < stop and other is not unit:
                effect = whole - lead(range(other.first, other.last + 1))
                found.append(reading.evidence_from(other, effect, f"log odds gained over {name}"))
        telling = [item for item in found if item.score > _LEAST_EFFECT]
        return telling or [Evidence("the word in its place", whole, f"log odds over {name}")]

    def _runner_up(self, position: int) -> int | None:
        """One of the same part of speech if there is one: it shows meaning at work, not grammar."""
        wanted = self._reading.wanted
        owner, synset = wanted.owners[position], wanted.synsets[position]
        rivals = np.arange(*wanted.starts[owner : owner + 2])
        if not len(rivals := rivals[wanted.synsets[rivals] != synset]):
            return None
        pos = self._reading.lexicon.store["synset_pos"]
        is_alike = pos[wanted.synsets[rivals]] == pos[synset]
        return int(rivals[(self._scores[rivals] + is_alike).argmax()])


def _read_hiding(model: Model, words: list[str], start: int, stop: int, hidden: range) -> Encoded:
    shown = [MASK if at in hidden else words[at] for at in range(start, stop)]
    return model.read(shown, [0, len(shown)])


def _surroundings(reading: Reading, unit: Unit) -> tuple[int, int]:
    """The unit's sentence, or its part of a very long one."""
    bounds = reading.passage.sentences
    sentence = bisect_right(bounds, unit.first)
    start = unit.first - (unit.first - bounds[sentence - 1]) % _EXPLAINED_TOKENS
    return start, min(start + _EXPLAINED_TOKENS, bounds[sentence])
