"""Kernels for measures that are a best score over the places where two synsets meet.

Each synset has labels: hubs that it reaches, such as its ancestors, each with a value. Two
synsets score the greatest `table[value_a + value_b]` over the hubs that they share.
"""

from typing import NamedTuple

import numpy as np

from whichsense.lexicon.store import Array, gather_rows
from whichsense.measures.compiling import helper, kernel

AS_IS, LIN, JCN = range(3)
"""What becomes of the best score."""

JCN_LEAST_DISTANCE = 0.01


class Labels(NamedTuple):
    """Synset i has `hubs[starts[i]:starts[i + 1]]`, in rising order."""

    starts: Array
    hubs: Array
    values: Array


class Scoring(NamedTuple):
    table: Array
    if_apart: float
    """The score of synsets that share no hub."""
    finish: int = AS_IS
    content: Array = np.zeros(1)
    """Information content, for `LIN` and `JCN`."""


class Postings(NamedTuple):
    """A matrix's columns by hub: `hubs[i]` is in `columns[starts[i]:starts[i + 1]]`."""

    hubs: Array
    starts: Array
    columns: Array
    values: Array
    synsets: Array


def postings(labels: Labels, synsets: Array) -> Postings:
    places, starts = gather_rows(labels.starts, synsets)
    order = np.argsort(labels.hubs[places], kind="stable")
    hubs = labels.hubs[places[order]]
    firsts = np.flatnonzero(np.diff(hubs, prepend=-1))
    # Unsigned indices spare the kernel a test for negative ones.
    columns = np.repeat(np.arange(len(synsets), dtype=np.uint32), np.diff(starts))[order]
    values = labels.values[places[order]].astype(np.uint32)
    return Postings(hubs[firsts], np.append(firsts, len(hubs)), columns, values, synsets)


@helper
def _lin(shared: float, total: float) -> float:
    # A counts file may put a parent below its child, and 0 * NaN keeps NaN.
    return float(np.minimum(2 * shared / total, 1.0)) if total != 0 else 1.0 + 0 * shared


@helper
def _jcn(shared: float, total: float) -> float:
    return float(1 / np.maximum(total - 2 * shared, JCN_LEAST_DISTANCE))


@helper
def _finish(scoring: Scoring, best: float, a: int, b: int) -> float:
    if scoring.finish == AS_IS:
        return best
    total = scoring.content[a] + scoring.content[b]
    return _lin(best, total) if scoring.finish == LIN else _jcn(best, total)


@helper
def _score(left: Labels, right: Labels, scoring: Scoring, a: int, b: int) -> float:
    best = scoring.if_apart
    i, i_stop = np.uint64(left.starts[a]), np.uint64(left.starts[a + 1])
    j, j_stop = np.uint64(right.starts[b]), np.uint64(right.starts[b + 1])
    while i < i_stop and j < j_stop:
        hub_a, hub_b = left.hubs[i], right.hubs[j]
        if hub_a == hub_b:
            best = np.fmax(best, scoring.table[np.uint64(left.values[i] + right.values[j])])
            i, j = i + np.uint64(1), j + np.uint64(1)
        elif hub_a < hub_b:
            i += np.uint64(1)
        else:
            j += np.uint64(1)
    return _finish(scoring, best, a, b)


@kernel
def score_one(left: Labels, right: Labels, scoring: Scoring, a: int, b: int) -> float:
    return _score(left, right, scoring, a, b)


@kernel
def score_pairs(left: Labels, right: Labels, scoring: Scoring, a: Array, b: Array) -> Array:
    out = np.empty(len(a))
    for pair in range(len(a)):
        out[pair] = _score(left, right, scoring, a[pair], b[pair])
    return out


@kernel
def fill_rows(left: Labels, right: Postings, scoring: Scoring, rows: Array, out: Array) -> None:
    for row in range(len(rows)):
        a, scores = rows[row], out[row]
        scores[:] = scoring.if_apart
        for label in range(left.starts[a], left.starts[a + 1]):
            at = np.searchsorted(right.hubs, left.hubs[label])
            if at < len(right.hubs) and right.hubs[at] == left.hubs[label]:
                table = scoring.table[left.values[label] :]
                columns = right.columns[right.starts[at] : right.starts[at + 1]]
                values = right.values[right.starts[at] : right.starts[at + 1]]
                for i in range(len(columns)):
                    scores[columns[i]] = np.fmax(scores[columns[i]], table[values[i]])
        if scoring.finish != AS_IS:
            for column in range(len(scores)):
                scores[column] = _finish(scoring, scores[column], a, right.synsets[column])
