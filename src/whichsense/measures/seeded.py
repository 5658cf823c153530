"""The papers' random baseline."""

import numpy as np

from whichsense.chance import uniform
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array
from whichsense.measures.measure import Measure


class Random(Measure):
    """A number in 0..1 that depends only on the seed and the pair, in either order.

    >>> random = ws.measure("random", seed=1)
    >>> random("dog.n.01", "cat.n.01") == random("cat.n.01", "dog.n.01")
    True
    """

    name = "random"

    def __init__(self, lexicon: Lexicon, *, seed: int = 0) -> None:
        super().__init__(lexicon, seed=seed)

    def score_pairs(self, a: Array, b: Array) -> Array:
        return uniform(self.options["seed"], np.minimum(a, b), np.maximum(a, b))
