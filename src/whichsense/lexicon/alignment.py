"""Match the synsets of two wordnets, by interlingual id or sense key and never by offset."""

from functools import cache

import numpy as np

from whichsense.lexicon.lexicon import Lexicon, embedded
from whichsense.lexicon.store import Array

UNMATCHED = -1


@cache
def counterparts(lexicon: Lexicon, other: Lexicon) -> Array:
    """For each synset of `lexicon`, its index in `other`, or `UNMATCHED`."""
    if lexicon.ids_digest == other.ids_digest == embedded().ids_digest:
        return np.arange(len(lexicon))
    keys, starts = lexicon.sense_keys.tolist(), lexicon.synset_senses_starts
    matches = (
        other.match(ili, keys[starts[synset] : starts[synset + 1]])
        for synset, ili in enumerate(lexicon.synset_ilis.tolist())
    )
    return np.array([UNMATCHED if match is None else match for match in matches])
