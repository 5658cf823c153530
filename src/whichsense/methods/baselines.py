"""The baselines that read no context."""

import numpy as np

from whichsense.lexicon.entries import Sense
from whichsense.lexicon.lexicon import Lexicon
from whichsense.methods.choice import random_scores
from whichsense.methods.method import Evidence, Method, Reading, Scores


class First(Method):
    """The first sense. Scores are smoothed sense counts, with none reaching the first's."""

    name = "first"

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)

    def score(self, reading: Reading) -> Scores:
        wanted = reading.wanted
        firsts = wanted.starts[:-1]
        values = np.minimum(wanted.priors, 0.999 * wanted.priors[firsts][wanted.owners])
        values[firsts] = wanted.priors[firsts]
        return Scores(values, lambda at: [frequency_evidence(reading, at, values[at])])


class Random(Method):
    """Any sense, by a seeded draw."""

    name = "random"

    def __init__(self, lexicon: Lexicon, *, seed: int = 0) -> None:
        super().__init__(lexicon, seed=seed)

    def score(self, reading: Reading) -> Scores:
        values = random_scores(reading, self.options["seed"])
        return Scores(
            values, lambda at: [Evidence("chance", float(values[at]), "the highest draw")]
        )


def frequency_evidence(reading: Reading, position: int, score: float) -> Evidence:
    sense = Sense(reading.lexicon, int(reading.wanted.senses[position]))
    reason = f"sense {sense.number} of {sense.lemma}, with a count of {sense.count}"
    return Evidence("sense frequency", float(score), reason)
