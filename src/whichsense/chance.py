"""Random numbers that depend on what they are for, and not on the order of the draws."""

import numpy as np
from numpy.typing import NDArray


def uniform(seed: int, *keys: NDArray[np.integer]) -> NDArray[np.float64]:
    """A number in (0, 1) for each position of the integer arrays `keys`, by SplitMix64."""
    state = np.full(len(keys[0]), seed % 2**64, np.uint64)
    for key in keys:
        state = (state ^ key.astype(np.uint64)) + np.uint64(0x9E3779B97F4A7C15)
        state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        state ^= state >> np.uint64(31)
    return ((state >> np.uint64(12)) + 0.5) / 2.0**52
