"""One sentence with everything that the model is taught about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from training.inflection import ending_of
from whichsense.lexicon.keys import index_form
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.records import NOUN
from whichsense.lexicon.store import Array
from whichsense.model.pieces import Pieces
from whichsense.model.priors import case_penalties, log_frequencies
from whichsense.text.function_words import FUNCTION_WORDS

_PLAIN_SHARE = 0.75

Span = tuple[int, int, int, int]
"""Two ranges of pieces. The second is empty, except for a split verb's particle."""


@dataclass(slots=True)
class Choice:
    """A word to disambiguate. The arrays hold one value for each candidate."""

    span: Span
    synsets: Array
    right: Array
    log_frequency: Array
    penalty: Array
    weight: float
    unseen: bool


class Use(NamedTuple):
    """Words of a known sense, for which another word can stand in."""

    first: int
    last: int
    sense: int
    ending: str


@dataclass(slots=True)
class Labelled:
    pieces: Pieces
    classes: list[tuple[int, int, int, int, int]] = field(default_factory=list)
    """A span and its word class."""
    links: list[tuple[int, int, int, int, int]] = field(default_factory=list)
    """The pieces of a possible multiword's first and last word, and whether it is meant."""
    choices: list[Choice] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    defines: int = -1
    """The synset whose definition this is."""

    def span(self, first: int, last: int, particle: int | None = None) -> Span:
        starts = self.pieces.starts
        apart = (0, 0) if particle is None else (starts[particle], starts[particle + 1])
        return starts[first], starts[last + 1], *apart

    def add_link(self, first: int, last: int, *, meant: bool) -> None:
        self.links.append((*self.span(first, first, last), meant))

    def add_use(self, lexicon: Lexicon, first: int, last: int, written: str, sense: int) -> None:
        lemma, pos = lexicon.lemmas.names[lexicon.sense_lemma[sense]], lexicon.sense_pos(sense)
        if (first == last or pos == NOUN) and not lexicon.store["sense_capitalised"][sense]:
            self.uses.append(Use(first, last, sense, ending_of(index_form(written), lemma, pos)))

    def add_plain_nouns(self, lexicon: Lexicon, words: Sequence[str]) -> None:
        """Add the use of each other word that is nearly always one and the same noun."""
        taken = {at for use in self.uses for at in range(use.first, use.last + 1)}
        for at, word in enumerate(words):
            if at not in taken and (sense := _plain_noun(lexicon, word)) is not None:
                self.add_use(lexicon, at, at, word, sense)

    def add_choice(
        self,
        lexicon: Lexicon,
        span: Span,
        candidates: Sequence[int],
        right: Sequence[int],
        *,
        counts: Array | None,
        weight: float = 1.0,
    ) -> None:
        """`counts` is None where the text shows senses evenly and not as often as they occur."""
        senses = np.array(list(dict.fromkeys((*candidates, *right))))
        is_right = np.isin(senses, right)
        frequency = np.zeros(len(senses))
        if counts is not None:
            frequency = log_frequencies(lexicon, senses, counts[senses])
        penalty = case_penalties(lexicon, senses, not self.pieces.types[span[0]])
        unseen = counts is not None and not counts[senses[is_right]].any()
        synsets = lexicon.store["sense_synset"][senses]
        self.choices.append(Choice(span, synsets, is_right, frequency, penalty, weight, unseen))


@cache
def _plain_noun(lexicon: Lexicon, word: str) -> int | None:
    senses = np.array(lexicon.lemmas.candidates(word), int)
    if not len(senses) or len(word) < 3 or not word.islower() or word in FUNCTION_WORDS:
        return None
    odds = np.exp(log_frequencies(lexicon, senses) - case_penalties(lexicon, senses, True))
    is_plain = odds[0] > _PLAIN_SHARE * odds.sum() and lexicon.sense_pos(senses[0]) == NOUN
    return int(senses[0]) if is_plain else None
