"""The lexicon as one graph."""

from functools import cache

import numpy as np
from scipy import sparse

from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.records import RELATIONS


@cache
def undirected_links(lexicon: Lexicon) -> sparse.csr_array:
    """1 between two synsets with any relation either way."""
    ends = np.array(lexicon.links(RELATIONS), np.int32)
    links = sparse.csr_array((np.ones(ends.shape[1], bool), tuple(ends)), (len(lexicon),) * 2)
    return (links + links.T).astype(np.float32)
