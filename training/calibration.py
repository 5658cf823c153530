"""Fit the temperatures that make an exported model's scores probabilities."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import logsumexp

import whichsense as ws
from training.tuning_sets import Tuning
from whichsense.lexicon.store import Array
from whichsense.methods.definitions import definition_logits
from whichsense.methods.neural import unit_outputs
from whichsense.model.pieces import MEANING

_DEFINITION_EVERY = 12

Choice = tuple[Array, Array]
"""The logits of a word's senses, and which of them are right."""


def temperatures(model: Path, tunings: Sequence[Tuning]) -> dict[str, float]:
    """`model` must have been exported with a temperature of 1."""
    senses: list[Choice] = []
    definitions: list[Choice] = []
    for tuning in tunings:
        wsd = ws.disambiguator(model=model, lexicon=tuning.lexicon)
        reading = wsd.read(tuning.passage)
        wanted, right = reading.wanted, tuning.right_senses(reading)
        logits = np.log(wsd.method.score(reading).values + 1e-300)
        meanings = unit_outputs(reading.encoded, wanted.units)[:, MEANING]
        for at, unit in enumerate(wanted.units):
            own = slice(*wanted.starts[at : at + 2])
            if right[own].any() and not right[own].all():
                senses.append((logits[own], right[own]))
                if len(senses) % _DEFINITION_EVERY == 1:
                    word = unit.target.lemma.replace("_", " ")
                    texts = [tuning.lexicon.synset(s).definition for s in wanted.synsets[own]]
                    fits = definition_logits(wsd.analyser, wsd.lexicon, meanings[at], word, texts)
                    definitions.append((fits, right[own]))
    return {"temperature": _fitted(senses), "definition_temperature": _fitted(definitions)}


def _fitted(choices: Sequence[Choice]) -> float:
    width = max(len(logits) for logits, _ in choices)
    table, is_right = np.full((len(choices), width), -np.inf), np.zeros((len(choices), width), bool)
    for row, (logits, right) in enumerate(choices):
        table[row, : len(logits)], is_right[row, : len(right)] = logits, right

    def loss(temperature: float) -> float:
        scaled = table / temperature
        return (logsumexp(scaled, 1) - logsumexp(np.where(is_right, scaled, -np.inf), 1)).mean()

    return round(float(minimize_scalar(loss, bounds=(0.25, 4), method="bounded").x), 2)
