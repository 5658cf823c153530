"""One sentence with everything that the model is taught about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array
from whichsense.model.pieces import Pieces
from whichsense.model.priors import case_penalties, log_frequencies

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


@dataclass(slots=True)
class Labelled:
    pieces: Pieces
    classes: list[tuple[int, int, int, int, int]] = field(default_factory=list)
    """A span and its word class."""
    links: list[tuple[int, int, int, int, int]] = field(default_factory=list)
    """The pieces of a possible multiword's first and last word, and whether it is meant."""
    choices: list[Choice] = field(default_factory=list)
    defines: int = -1
    """The synset whose definition this is."""

    def span(self, first: int, last: int, particle: int | None = None) -> Span:
        starts = self.pieces.starts
        apart = (0, 0) if particle is None else (starts[particle], starts[particle + 1])
        return starts[first], starts[last + 1], *apart

    def add_link(self, first: int, last: int, *, meant: bool) -> None:
        self.links.append((*self.span(first, first, last), meant))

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
