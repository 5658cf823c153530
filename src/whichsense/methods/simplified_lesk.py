"""Simplified Lesk (Kilgarriff and Rosenzweig 2000)."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from whichsense.measures.gloss_texts import base_classes, token_of_word
from whichsense.methods.method import Evidence, Method, Reading, Scores

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon


class SimplifiedLesk(Method):
    """A sense scores the number of the sentence's other content words that its gloss has."""

    name = "simplified-lesk"

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        self._classes, self._is_stop = base_classes(lexicon)

    def score(self, reading: Reading) -> Scores:
        wanted, passage, store = reading.wanted, reading.passage, self.lexicon.store
        known = map(token_of_word(self.lexicon).get, passage.forms)
        tokens = [-1 if t is None or self._is_stop[t] else int(self._classes[t]) for t in known]
        sentences = [
            {tokens[at]: at for at in range(*bounds)} for bounds in pairwise(passage.sentences)
        ]
        segments = store["synset_segments_starts"]
        lows, highs = (
            store["segment_tokens_starts"][segments[wanted.synsets + end]] for end in (0, 1)
        )
        sentence_of = reading.sentence_of(wanted).tolist()

        def shared(position: int) -> list[int]:
            owner = wanted.owners[position]
            unit, places = wanted.units[owner], sentences[sentence_of[owner]]
            gloss = set(
                self._classes[store["segment_tokens"][lows[position] : highs[position]]].tolist()
            )
            gloss.difference_update(tokens[unit.first : unit.last + 1])
            return sorted(places[token] for token in gloss if token in places)

        def evidence(position: int) -> list[Evidence]:
            return [
                Evidence(
                    passage.words[at],
                    1.0,
                    "it is in the gloss",
                    passage.starts[at],
                    passage.ends[at],
                )
                for at in shared(position)
            ]

        return Scores(
            np.array([len(shared(at)) for at in range(len(wanted.senses))], float), evidence
        )
