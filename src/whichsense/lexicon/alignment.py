"""Match the synsets of two wordnets, by interlingual id or sense key and never by offset."""

from collections import Counter
from functools import cache

import numpy as np

from whichsense.lexicon.keys import canonical_key
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array

UNMATCHED = -1


@cache
def counterparts(lexicon: Lexicon, other: Lexicon) -> Array:
    """For each synset of `lexicon`, its index in `other`, or `UNMATCHED`."""
    if lexicon.digest == other.digest:
        return np.arange(len(lexicon))
    by_ili = other.synset_ilis.positions()
    by_key = dict(
        zip(map(canonical_key, other.sense_keys.tolist()), other.sense_synset, strict=True)
    )
    keys, starts = lexicon.sense_keys.tolist(), lexicon.synset_senses_starts
    matches = []
    for synset, ili in enumerate(lexicon.synset_ilis.tolist()):
        if ili and ili in by_ili:
            matches.append(by_ili[ili])
            continue
        own_keys = map(canonical_key, keys[starts[synset] : starts[synset + 1]])
        votes = Counter(by_key[key] for key in own_keys if key in by_key)
        matches.append(max(votes, key=votes.__getitem__, default=UNMATCHED))
    return np.array(matches)
