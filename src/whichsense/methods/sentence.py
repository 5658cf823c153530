"""The whole sentence at once (Torres and Gelbukh), solved exactly."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from whichsense.errors import UsageError
from whichsense.measures.measure import Measure
from whichsense.methods.assignment import best_assignment
from whichsense.methods.method import MOST_EVIDENCE, Candidates, Evidence, Method, Reading, Scores
from whichsense.methods.window import why_related

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.lexicon.store import Array

MAX_SENSES = 5000
"""A sentence with more is solved in parts, and marked as not proven."""


class Sentence(Method):
    """The assignment of senses to a sentence's words with the greatest sum of relatedness.

    After `budget` seconds on one sentence the best assignment found stands, marked as not
    proven. A sense's score is its relatedness to the senses chosen for the other words.
    """

    name = "sentence"
    default_measure = "lesk-e"

    def __init__(self, lexicon: Lexicon, *, measure: Measure, budget: float = 5.0) -> None:
        super().__init__(lexicon, measure=measure, budget=budget)
        if not isinstance(measure, Measure) or not 0 < budget < math.inf:
            raise UsageError("sentence takes one measure, and a budget of over 0 seconds")
        self._measure = measure

    def score(self, reading: Reading) -> Scores:
        wanted = reading.wanted
        everything = reading.passage.targets is None
        units = [u for u in reading.units if everything or u.target or reading.is_context(u)]
        words = Candidates(units, reading.passage, self.lexicon)
        positions = reading.wanted_among(words)
        is_asked = np.isin(np.arange(len(units)), words.owners[positions])
        values, informed = np.zeros(len(words.senses)), np.zeros(len(units), bool)
        chosen, proven = words.starts[:-1].copy(), np.ones(len(units), bool)
        parts = np.zeros((len(units), 2), int)
        for first, stop in pairwise(
            np.searchsorted(words.firsts, reading.passage.sentences).tolist()
        ):
            if not is_asked[first:stop].any():
                continue
            senses = words.starts[stop] - words.starts[first]
            cuts = np.linspace(first, stop, -(-senses // MAX_SENSES) + 1).astype(int)
            for low, high in pairwise(cuts.tolist()):
                rows = slice(words.starts[low], words.starts[high])
                scores = self._pair_scores(words.synsets[rows], words.owners[rows])
                starts = words.starts[low : high + 1] - rows.start
                best = best_assignment(scores, starts, self.options["budget"] / (len(cuts) - 1))
                values[rows] = scores[:, best.chosen].sum(1)
                informed[low:high] = np.logical_or.reduceat(values[rows] != 0, starts[:-1])
                chosen[low:high], parts[low:high] = best.chosen + rows.start, (low, high)
                proven[low:high] = best.proven and len(cuts) == 2

        def evidence(position: int) -> list[Evidence]:
            word, synset = words.owners[positions[position]], wanted.synsets[position]
            others = np.array([other for other in range(*parts[word]) if other != word], int)
            synsets = words.synsets[chosen[others]]
            scores = self._measure.matrix(np.array([synset]), synsets)[0]
            return [
                reading.evidence_from(
                    units[others[at]], scores[at], why_related(self._measure, synset, synsets[at])
                )
                for at in np.argsort(-scores, kind="stable")[:MOST_EVIDENCE]
                if scores[at] > 0
            ]

        return Scores(values[positions], evidence, informed[is_asked], proven[is_asked])

    def _pair_scores(self, synsets: Array, owners: Array) -> Array:
        distinct, places = np.unique(synsets, return_inverse=True)
        scores = np.nan_to_num(self._measure.matrix(distinct), posinf=1e12, neginf=-1e12)
        # This also evens out rounding in a measure that is symmetric.
        scores = ((scores + scores.T) / 2)[np.ix_(places, places)]
        scores[owners[:, None] == owners] = 0
        return np.asarray(scores)
