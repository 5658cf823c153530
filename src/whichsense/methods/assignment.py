"""The assignment of senses with the greatest sum of pairwise scores: a quadratic program.

Senses that cannot be in an optimum are removed first, and HiGHS proves the optimum of the rest.
"""

import time
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

from whichsense.lexicon.store import Array
from whichsense.measures.compiling import helper, kernel
from whichsense.methods.choice import are_best

_MOST_VARIABLES = 60_000
"""Past this, HiGHS overruns any short time limit just in setting up."""
_SLACK = 1e-9
_ROUNDS = 30
_WORK_PER_SECOND = 5e7


class Assignment(NamedTuple):
    chosen: Array
    """For each word, the row of its sense."""
    proven: bool


def best_assignment(scores: Array, starts: Array, budget: float) -> Assignment:
    """`scores` is symmetric over all senses; word i has rows `starts[i]:starts[i + 1]`.

    Scores between senses of one word must be 0. Among equal optima, earlier senses are favoured.
    """
    deadline = time.monotonic() + budget
    chosen = _climb(scores, starts, starts[:-1].copy())
    rows = np.arange(len(scores))
    owners = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    while True:
        inner, bounds = scores[np.ix_(rows, rows)], np.searchsorted(rows, starts)
        rounds = int(min(_ROUNDS, max(1, budget * _WORK_PER_SECOND / 4 / inner.size)))
        ceilings = _ceilings(inner, bounds, rounds)
        hopeful = np.array(
            [rows[low + ceilings[low:high].argmax()] for low, high in pairwise(bounds)]
        )
        chosen = max(chosen, _climb(scores, starts, hopeful), key=lambda c: total(scores, c))
        reached = total(scores, chosen)
        # A sense stays only if some assignment with it might beat the one in hand.
        kept = (ceilings > reached + _SLACK * abs(reached)) | np.isin(rows, chosen)
        if kept.sum() == len(chosen):
            return Assignment(chosen, True)
        stalled, rows = kept.all(), rows[kept]
        if stalled or time.monotonic() > deadline - budget / 2:
            break
    solved = solve_with_highs(scores[np.ix_(rows, rows)], owners[rows], deadline - time.monotonic())
    if solved is not None:
        chosen = max(
            chosen, _climb(scores, starts, rows[solved.chosen]), key=lambda c: total(scores, c)
        )
    return Assignment(chosen, solved is not None and solved.proven)


def total(scores: Array, chosen: Array) -> float:
    return float(scores[np.ix_(chosen, chosen)].sum()) / 2


def solve_with_highs(scores: Array, owners: Array, seconds: float) -> Assignment | None:
    """A binary x for each sense, and a y for each pair, where a sense's pairs with the senses of
    any one other word sum to at most its x. None if no assignment was found in time."""
    count, words = len(scores), owners[-1] + 1
    is_open = np.bincount(owners)[owners] > 1
    unary = scores[:, ~is_open].sum(1) * is_open
    open_pairs = np.triu(np.outer(is_open, is_open) & (owners[:, None] != owners))
    # Raising all pairs alike changes no optimum, and lets those that score 0 be left out.
    gains = scores - scores[open_pairs].min(initial=0)
    a, b = np.nonzero(open_pairs & (gains > 0))
    if len(a) > _MOST_VARIABLES or seconds <= 0:
        return None
    links, link_of = np.unique(
        np.concatenate([a * words + owners[b], b * words + owners[a]]), return_inverse=True
    )
    lines = np.concatenate([owners, words + link_of, words + np.arange(len(links))])
    variables = np.concatenate(
        [np.arange(count), np.tile(count + np.arange(len(a)), 2), links // words]
    )
    signs = np.concatenate([np.ones(count + 2 * len(a)), -np.ones(len(links))])
    one_each = np.arange(words + len(links)) < words
    objective = np.concatenate([unary, gains[a, b]])
    result = optimize.milp(
        -objective * 1e4 / (np.abs(objective).max() or 1),  # Its tolerances are absolute.
        integrality=np.arange(len(objective)) < count,
        bounds=(0, 1),
        constraints=(
            sparse.csr_array((signs, (lines, variables))),
            np.where(one_each, 1, -np.inf),
            one_each,
        ),
        options={"time_limit": seconds, "mip_rel_gap": 0, "presolve": False},
    )
    if result.x is None:
        return None
    return Assignment(np.flatnonzero(result.x[:count] > 0.5), result.status == 0)


def _climb(scores: Array, starts: Array, chosen: Array) -> Array:
    """Move each word to its first best sense given the others, until none moves."""
    moved = True
    while moved:
        moved = False
        for word, (low, high) in enumerate(
            zip(starts[:-1].tolist(), starts[1:].tolist(), strict=True)
        ):
            if high - low > 1:
                support = scores[low:high, chosen].sum(1)
                best = low + are_best(support, support.max()).argmax()
                moved |= best != chosen[word]
                chosen[word] = best
    return chosen


@helper
def _best_with(scores: Array, rest: Array, sense: int, low: int, high: int) -> float:
    best = -np.inf
    for other in range(low, high):
        best = max(best, scores[sense, other] + rest[other])
    return best


@kernel
def _ceilings(scores: Array, starts: Array, rounds: int) -> Array:
    """For each sense, a bound on the total of any assignment that has it.

    Each pair of words in turn shares its score out between its two words' senses, so that the
    shares cover the score whichever senses are taken (Globerson and Jaakkola's MPLP).
    """
    words = len(starts) - 1
    shares, beliefs, rest = (
        np.zeros((words, len(scores))),
        np.zeros(len(scores)),
        np.zeros(len(scores)),
    )
    for _ in range(rounds):
        for i in range(words):
            for j in range(i + 1, words):
                for own, other in ((i, j), (j, i)):
                    for sense in range(starts[own], starts[own + 1]):
                        rest[sense] = beliefs[sense] - shares[other, sense]
                for own, other in ((i, j), (j, i)):
                    for sense in range(starts[own], starts[own + 1]):
                        best = _best_with(scores, rest, sense, starts[other], starts[other + 1])
                        shares[other, sense] = (best - rest[sense]) / 2
                        beliefs[sense] = rest[sense] + shares[other, sense]
    ceiling = 0.0
    for word in range(words):
        best = beliefs[starts[word] : starts[word + 1]].max()
        ceiling += best
        for sense in range(starts[word], starts[word + 1]):
            beliefs[sense] -= best
    return beliefs + ceiling
