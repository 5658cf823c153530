"""Which words stand in each target's window."""

import numpy as np

from whichsense.errors import check_count
from whichsense.lexicon.store import Array, gather_rows
from whichsense.methods.method import Evidence, Reading

MAX_WINDOW = 201
NOBODY = -1


def window_offsets(size: int) -> Array:
    """Where the neighbours stand, counted from the target. Size 2 is one word to the left."""
    check_count("window", size, least=2, most=MAX_WINDOW)
    return np.delete(np.arange(size) - size // 2, size // 2)


def find_neighbours(reading: Reading, offsets: Array) -> tuple[Array, Array, Array]:
    """For each wanted unit: where it starts and stops among the context units, and the context
    unit at each offset, or `NOBODY` past the passage's ends."""
    wanted, context = reading.wanted, reading.context
    before = np.searchsorted(context.firsts, wanted.firsts)
    after = np.searchsorted(context.firsts, wanted.firsts, side="right")
    neighbours = np.where(offsets < 0, before[:, None], after[:, None] - 1) + offsets
    neighbours[(neighbours < 0) | (neighbours >= len(context.units))] = NOBODY
    return before, after, neighbours


class Askings:
    """Windows turned round: context unit i is asked about `synsets[starts[i]:starts[i + 1]]`.

    A word is not asked about another use of itself.
    """

    def __init__(self, reading: Reading, offsets: Array) -> None:
        self._reading = reading
        wanted, context = reading.wanted, reading.context
        self.neighbours = neighbours = find_neighbours(reading, offsets)[2]
        neighbours[np.append(context.lemmas, -1)[neighbours] == wanted.lemmas[:, None]] = NOBODY
        units, places = np.nonzero(neighbours != NOBODY)
        order = np.argsort(asked := neighbours[units, places], kind="stable")
        self._senses, starts = gather_rows(wanted.starts, units[order])
        self._places = np.repeat(places[order], np.diff(starts))
        self.starts = starts[np.searchsorted(asked[order], np.arange(len(context.units) + 1))]
        self.synsets = wanted.synsets[self._senses]

    def by_sense(self, answers: Array) -> Array:
        """Answers, one for each of `synsets`, by wanted sense and place in its window."""
        table = np.zeros((len(self._reading.wanted.senses), self.neighbours.shape[1]))
        table[self._senses, self._places] = answers
        return table

    def evidence(self, position: int, support: Array, reason: str) -> list[Evidence]:
        reading = self._reading
        parts = zip(self.neighbours[reading.wanted.owners[position]], support, strict=True)
        return [
            reading.evidence_from(reading.context.units[u], score, reason)
            for u, score in parts
            if score > 0
        ]
