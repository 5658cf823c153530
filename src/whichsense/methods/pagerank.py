"""Personalised PageRank, word to word, as in UKB (Agirre and Soroa 2009)."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from whichsense.measures.compiling import kernel
from whichsense.methods.graph import undirected_links
from whichsense.methods.method import Evidence, Method, Reading, Scores
from whichsense.methods.neighbours import Askings, window_offsets

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.lexicon.store import Array

DAMPING = 0.85
TOLERANCE = 1e-5
"""Rank that comes to less than this for each link of a synset is not passed on."""


class Graph(NamedTuple):
    starts: Array
    targets: Array


@kernel
def rank_from_words(
    graph: Graph, starts: Array, seeds: Array, weights: Array, asked_starts: Array, asked: Array
) -> Array:
    """For each word, the PageRank of its `asked` synsets when walks restart at its own.

    Rank is pushed outward from the seeds (Andersen, Chung and Lang 2006), so the work does not
    depend on the size of the graph.
    """
    count = len(graph.starts) - 1
    reached, waiting = np.zeros(count), np.zeros(count)
    queue, touched = np.empty(count + 1, np.int32), np.empty(count, np.int32)
    queued = np.zeros(count, np.bool_)
    out = np.empty(len(asked))
    for word in range(len(starts) - 1):
        head = tail = size = 0
        for at in range(starts[word], starts[word + 1]):
            seed = seeds[at]
            if not queued[seed]:
                queued[seed], queue[tail], touched[size] = True, seed, seed
                tail, size = tail + 1, size + 1
            reached[seed] = waiting[seed] = waiting[seed] + weights[at]
        while head != tail:
            node, head = queue[head], (head + 1) % len(queue)
            links = graph.targets[graph.starts[node] : graph.starts[node + 1]]
            share = DAMPING * waiting[node] / max(len(links), 1)
            queued[node], waiting[node] = False, 0
            for other in links:
                if not reached[other]:
                    touched[size], size = other, size + 1
                reached[other] += share
                waiting[other] += share
                if not queued[other] and waiting[other] > TOLERANCE * (
                    graph.starts[other + 1] - graph.starts[other]
                ):
                    queued[other], queue[tail], tail = True, other, (tail + 1) % len(queue)
        for at in range(asked_starts[word], asked_starts[word + 1]):
            out[at] = (1 - DAMPING) * reached[asked[at]]
        for node in touched[:size]:
            reached[node] = waiting[node] = 0
    return out


class PageRank(Method):
    """A sense scores its PageRank when walks restart at its neighbours' senses, times its prior.

    The graph is all of the lexicon's relations, undirected. Rank is linear in where walks
    restart, so each neighbour's part is found once and on its own.
    """

    name = "pagerank"

    def __init__(self, lexicon: Lexicon, *, window: int = 21) -> None:
        super().__init__(lexicon, window=window)
        self._offsets = window_offsets(window)
        links = undirected_links(lexicon)
        self._graph = Graph(links.indptr.astype(np.int32), links.indices.astype(np.int32))

    def score(self, reading: Reading) -> Scores:
        wanted, context = reading.wanted, reading.context
        asked = Askings(reading, self._offsets)
        ranks = rank_from_words(
            self._graph,
            context.starts,
            context.synsets,
            context.priors,
            asked.starts,
            asked.synsets,
        )
        support = asked.by_sense(ranks) * wanted.priors[:, None]

        def evidence(position: int) -> list[Evidence]:
            return asked.evidence(
                position, support[position], "rank from its senses, times the prior"
            )

        return Scores(support.sum(1), evidence)
