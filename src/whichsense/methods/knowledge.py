"""The best mix of WordNet's own evidence, with no learned model."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from whichsense.methods.baselines import frequency_evidence
from whichsense.methods.collocations import collocations
from whichsense.methods.method import Evidence, Method, Reading, Scores
from whichsense.methods.neighbours import Askings, window_offsets
from whichsense.methods.topics import topics

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.lexicon.store import Array

CLUES = {
    "sense frequency": (0.89, ""),
    "neighbours": (1.07, "its senses have like glosses"),
    "gloss": (0.35, "the gloss has words of this passage"),
    "related glosses": (0.16, "nearby synsets' glosses have words of this passage"),
    "supersense": (0.67, "this category is common in the passage"),
    "function word before": (0.4, "an example has the same one"),
    "function word after": (0.75, "an example has the same one"),
    "content word beside": (1.5, "an example has the same one"),
    "object": (0.8, "the verb has an object here and in an example"),
    "same form": (0.23, "an example has this form of the word"),
    "few examples": (0.42, "offsets the luck of senses with many"),
    "leading word": (0.12, "the word comes early in its synset"),
    "case": (0.51, "it is written alike in the lexicon"),
}
"""Each clue's weight in the log odds, from `python -m training.knowledge`, and its reason."""

_WINDOW = 21
# What an unrelated sense scores by chance; a match counts by its ratio to that.
_CHANCE_WITH_NEIGHBOURS, _CHANCE_WITH_PASSAGE = 0.3, 0.1


class Clues(NamedTuple):
    values: dict[str, Array]
    asked: Askings
    support: Array
    """The parts of the clue "neighbours", by sense and place."""


class Knowledge(Method):
    """Sense counts, the topics of glosses, and the collocations of examples, added as log odds."""

    name = "knowledge"

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        self._topics, self._collocations = topics(lexicon), collocations(lexicon)
        self._offsets = window_offsets(_WINDOW)

    def score(self, reading: Reading) -> Scores:
        wanted, clues = reading.wanted, self.clues(reading)
        odds = {name: CLUES[name][0] * values for name, values in clues.values.items()}

        def evidence(position: int) -> list[Evidence]:
            rivals = slice(*wanted.starts[wanted.owners[position] :][:2])
            leads = {
                name: values[position] - values[rivals].mean() for name, values in odds.items()
            }
            found = [frequency_evidence(reading, position, leads.pop("sense frequency"))]
            support = np.maximum(clues.support[position] - clues.support[rivals].mean(0), 0)
            parts = leads.pop("neighbours") * support / (support.sum() or 1)
            found += clues.asked.evidence(position, parts, CLUES["neighbours"][1])
            return found + [
                Evidence(name, float(lead), CLUES[name][1])
                for name, lead in leads.items()
                if lead > 1e-3
            ]

        return Scores(wanted.softmax(np.sum(list(odds.values()), 0)), evidence)

    def clues(self, reading: Reading) -> Clues:
        wanted, store = reading.wanted, self.lexicon.store
        asked = Askings(reading, self._offsets)
        distances = np.abs(
            np.append(reading.context.firsts, -1)[asked.neighbours] - wanted.firsts[:, None]
        )
        support = self._topics.with_neighbours(reading, asked) / np.sqrt(distances)[wanted.owners]
        gloss, related = self._topics.with_passage(reading)
        segments = store["synset_segments_starts"]
        openers, words = set(reading.passage.sentences), reading.passage.words
        named = np.array(
            [words[u.first][:1].isupper() and u.first not in openers for u in wanted.units]
        )
        values = {
            "sense frequency": wanted.log_frequencies,
            "neighbours": np.log1p(support.sum(1) / _CHANCE_WITH_NEIGHBOURS),
            "gloss": np.log1p(gloss / _CHANCE_WITH_PASSAGE),
            "related glosses": np.log1p(related / _CHANCE_WITH_PASSAGE),
            "supersense": np.log(self._topics.supersense_lift(reading) + 0.5),
            **self._collocations.matches(reading),
            "few examples": -np.log1p(segments[wanted.synsets + 1] - segments[wanted.synsets]),
            "leading word": -np.log1p(
                wanted.senses - store["synset_senses_starts"][wanted.synsets]
            ),
            "case": (named[wanted.owners] & store["sense_capitalised"][wanted.senses])
            - wanted.case_penalties,
        }
        return Clues(values, asked, support)
