"""What is known of a sense before its context is read."""

import numpy as np

from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array

CASE_PENALTY = 3.0
"""Taken off the log odds of a capitalised sense for a word in lower case."""


def log_frequencies(lexicon: Lexicon, senses: Array, counts: Array | None = None) -> Array:
    """The log of each sense's count, smoothed so that unseen senses keep the lexicon's order."""
    counts = lexicon.store["sense_frequency"][senses] if counts is None else counts
    return np.asarray(np.log(counts + 1 / np.sqrt(lexicon.store["sense_number"][senses])))


def case_penalties(lexicon: Lexicon, senses: Array, lower_case: Array | bool) -> Array:
    return np.asarray(CASE_PENALTY * (lexicon.store["sense_capitalised"][senses] & lower_case))
