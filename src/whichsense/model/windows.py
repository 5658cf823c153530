"""Cover a passage's pieces with windows that the encoder can take."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from whichsense.model.pieces import ROOM

_OVERLAP = 16


class Window(NamedTuple):
    """The encoder reads `start` to `stop`; its output stands for `keep_start` to `keep_stop`."""

    start: int
    keep_start: int
    keep_stop: int
    stop: int


def plan_windows(sentence_bounds: Sequence[int]) -> Iterator[Window]:
    """Runs of whole sentences. A longer sentence goes in even parts that overlap."""
    start = 0
    for first, stop in pairwise(sentence_bounds):
        if stop - start > ROOM and first > start:
            yield Window(start, start, first, first)
            start = first
        if stop - start > ROOM:
            parts = -(-(stop - start) // (ROOM - 2 * _OVERLAP))
            cuts = [start + (stop - start) * part // parts for part in range(parts + 1)]
            for low, high in pairwise(cuts):
                yield Window(max(low - _OVERLAP, start), low, high, min(high + _OVERLAP, stop))
            start = stop
    if start < sentence_bounds[-1]:
        yield Window(start, start, sentence_bounds[-1], sentence_bounds[-1])
