"""Hirst and St-Onge's lexical chains, as hubs where a way out of one synset meets a way in."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from whichsense.lexicon.entries import Synset
from whichsense.lexicon.keys import index_form, loose_form
from whichsense.measures import hubs
from whichsense.measures.compiling import kernel
from whichsense.measures.measure import Measure, RowFiller

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.lexicon.store import Array
    from whichsense.measures.explanation import Explanation

DIRECTIONS = {
    "up": ("hypernym", "instance_hypernym", "meronym"),
    "down": ("hyponym", "instance_hyponym", "holonym", "entailment", "cause"),
    "horizontal": ("attribute", "similar_to", "also_see", "antonym", "pertainym"),
}
STRONG = 16.0
MOST_LINKS = 5
ONE_LINK = 7.0

# Moves 0 to 2 follow DIRECTIONS, and 3 to 5 follow them backward.
UP, DOWN, LEVEL, BACK_UP, BACK_DOWN, BACK_LEVEL = range(6)
START = -1
# A walk is an earlier walk and then one or more moves of a kind. Walk 0 is the synset alone.
WALKS = np.array(
    [
        (START, START),
        (0, UP),
        (0, LEVEL),
        (1, LEVEL),
        (0, BACK_DOWN),
        (0, BACK_LEVEL),
        (5, BACK_DOWN),
    ]
)
# The allowed patterns: a walk out of the first synset, a walk back from the second, and turns.
# No walk goes down, where the fan-out is great.
PATTERNS = np.array(
    [
        (1, 0, 0),  # U
        (0, 4, 0),  # D
        (2, 0, 0),  # H
        (1, 4, 1),  # UD
        (3, 0, 1),  # UH
        (3, 4, 2),  # UHD
        (0, 6, 1),  # DH
        (2, 4, 1),  # HD
        (0, 0, 0),  # the same synset
    ]
)
_TURN = 2 * MOST_LINKS + 1
"""A label's value is its links plus this for each turn."""
_BLOCK = 4096


class Graph(NamedTuple):
    """Move m leads from synset s to `targets[starts[m, s]:starts[m, s + 1]]`."""

    starts: Array
    targets: Array


@kernel
def _walk(graph: Graph, synset: int, seen: Array, found: Array, bounds: Array) -> None:
    """Fill `found[bounds[w]:bounds[w + 1]]` with node * 8 + fewest links, for each walk w."""
    found[0], size = 8 * synset, 1
    bounds[0], bounds[1] = 0, 1
    for walk in range(1, len(WALKS)):
        earlier, move = WALKS[walk, 0], WALKS[walk, 1]
        level_start = size
        for links in range(MOST_LINKS):
            level_stop = size
            # Step from the earlier walk's nodes at this distance, and from this walk's own.
            for start, stop in ((bounds[earlier], bounds[earlier + 1]), (level_start, level_stop)):
                for entry in found[start:stop]:
                    if entry % 8 == links:
                        node = entry // 8
                        for at in range(graph.starts[move, node], graph.starts[move, node + 1]):
                            target = graph.targets[at]
                            if not seen[target]:
                                seen[target] = True
                                found[size] = 8 * target + links + 1
                                size += 1
            level_start = level_stop
        bounds[walk + 1] = size
        for entry in found[bounds[walk] : size]:
            seen[entry // 8] = False


@kernel
def _labels(graph: Graph, synsets: Array, side: int) -> tuple[Array, Array]:
    """Labels as hub * 64 + value, unsorted. Every pattern is laid out in both directions."""
    count = graph.starts.shape[1] - 1
    seen = np.zeros(count, np.bool_)
    found, bounds = np.empty(len(WALKS) * count, np.int64), np.empty(len(WALKS) + 1, np.int64)
    starts, labels, size = np.zeros(len(synsets) + 1, np.int64), np.empty(1024, np.int64), 0
    for row in range(len(synsets)):
        _walk(graph, synsets[row], seen, found, bounds)
        if size + 2 * len(PATTERNS) * bounds[-1] > len(labels):
            labels = np.concatenate(
                (labels, np.empty(size + 2 * len(PATTERNS) * bounds[-1], np.int64))
            )
        for kind in range(2 * len(PATTERNS)):
            pattern = PATTERNS[kind // 2]
            walk = pattern[(kind + side) % 2]
            turns = pattern[2] * _TURN if side == 0 else 0
            for entry in found[bounds[walk] : bounds[walk + 1]]:
                labels[size] = 64 * (kind * count + entry // 8) + entry % 8 + turns
                size += 1
        starts[row + 1] = size
    return starts, labels[:size]


class HirstStOnge(Measure):
    """16 for a strong relation, else the best 8 - links - turns over allowed paths of 1 to 5
    links, else 0. Any parts of speech. Hirst and St-Onge 1998.

    >>> ws.measure("hso")("dog.n.01", "canine.n.02")
    7.0
    """

    name = "hso"
    bounds = (0.0, STRONG)

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        forward = [lexicon.links(relations) for relations in DIRECTIONS.values()]
        starts, targets, size = [], [], 0
        for sources, ends in (*forward, *(links[::-1] for links in forward)):
            order = np.argsort(sources, kind="stable")
            starts.append(size + np.searchsorted(sources[order], np.arange(len(lexicon) + 1)))
            targets.append(ends[order])
            size += len(ends)
        self._graph = Graph(np.array(starts, np.int32), np.concatenate(targets).astype(np.int32))
        turns, links = np.divmod(np.arange(3 * _TURN), _TURN)
        table = np.where(links <= MOST_LINKS, 8.0 - links - turns, 0.0)
        table[0] = STRONG
        self._scoring = hubs.Scoring(table, 0.0)
        self._is_strong = lru_cache(1 << 16)(self._neighbours_are_strong)

    def score_pairs(self, a: Array, b: Array) -> Array:
        out = np.empty(len(a))
        for start in range(0, len(a), _BLOCK):
            part = slice(start, start + _BLOCK)
            (left, rows), (right, columns) = self._side(a[part], 0), self._side(b[part], 1)
            out[part] = hubs.score_pairs(left, right, self._scoring, rows, columns)
        for pair in np.flatnonzero(out == ONE_LINK):
            if self._is_strong(int(a[pair]), int(b[pair])):
                out[pair] = STRONG
        return out

    def row_filler(self, columns: Array) -> RowFiller:
        right = hubs.postings(*self._side(columns, 1))

        def fill(rows: Array, out: Array) -> None:
            left, places = self._side(rows, 0)
            hubs.fill_rows(left, right, self._scoring, places, out)
            for row, column in np.argwhere(out == ONE_LINK):
                if self._is_strong(int(rows[row]), int(columns[column])):
                    out[row, column] = STRONG

        return fill

    def add_reasons(self, explanation: Explanation) -> None:
        a, b = explanation.a.index, explanation.b.index
        if not explanation.score:
            explanation.formula = f"0: no allowed path of up to {MOST_LINKS} links"
            return
        (left, _), (right, _) = (
            self._side(np.array([s], np.int32), i) for i, s in enumerate((a, b))
        )
        shared, i, j = np.intersect1d(left.hubs, right.hubs, return_indices=True)
        best = self._scoring.table[left.values[i] + right.values[j]].argmax()
        kind, hub = divmod(int(shared[best]), len(self.lexicon))
        walk_a, walk_b = PATTERNS[kind // 2, [kind % 2, 1 - kind % 2]]
        route_a, route_b = self._route(a, walk_a, hub), self._route(b, walk_b, hub)
        nodes = [node for node, _ in (*route_a, *route_b[-2::-1])]
        explanation.path = [Synset(self.lexicon, node) for node in nodes]
        # A move made backward, or made from `b`, shows reversed.
        onward = ("up", "down", "horizontal", "down", "up", "horizontal")
        explanation.links = [onward[move] for _, move in route_a[1:]]
        explanation.links += [onward[(move + 3) % 6] for _, move in route_b[:0:-1]]
        if explanation.score == STRONG:
            explanation.formula = "16: a strong relation"
        else:
            explanation.formula = "8 - links - turns"
            explanation.terms = {"links": len(nodes) - 1, "turns": int(PATTERNS[kind // 2, 2])}

    def _side(self, synsets: Array, side: int) -> tuple[hubs.Labels, Array]:
        """Labels for the distinct synsets, and each synset's row among them."""
        distinct, rows = np.unique(synsets, return_inverse=True)
        starts, labels = _labels(self._graph, distinct, side)
        for start, stop in zip(starts[:-1].tolist(), starts[1:].tolist(), strict=True):
            labels[start:stop].sort()
        hub_ids, values = (labels >> 6).astype(np.int32), (labels & 63).astype(np.int32)
        return hubs.Labels(starts.astype(np.int32), hub_ids, values), rows.astype(np.int32)

    def _steps(self, node: int, move: int) -> list[int]:
        starts, targets = self._graph
        return list(targets[starts[move, node] : starts[move, node + 1]].tolist())

    def _route(self, start: int, walk: int, goal: int) -> list[tuple[int, int]]:
        """The nodes of a shortest walk to `goal`, each with the move that reached it."""
        routes = [(0, [(start, START)])]
        seen: set[tuple[int, int]] = set()
        for stage, route in routes:
            if stage == walk and route[-1][0] == goal:
                return route
            for later, (earlier, move) in enumerate(WALKS.tolist()):
                if later and stage in (earlier, later) and later in (walk, WALKS[walk, 0]):
                    fresh = [n for n in self._steps(route[-1][0], move) if (later, n) not in seen]
                    seen.update((later, node) for node in fresh)
                    routes += [(later, [*route, (node, move)]) for node in fresh]
        raise AssertionError("a hub is always reachable")

    def _neighbours_are_strong(self, a: int, b: int) -> bool:
        """Linked synsets are, if the link is horizontal or a word of one is in the other's."""
        if b in self._steps(a, LEVEL) + self._steps(a, BACK_LEVEL):
            return True
        words_a, words_b = (
            [f"_{loose_form(index_form(word))}_" for word in Synset(self.lexicon, synset).lemmas]
            for synset in (a, b)
        )
        return any(x != y and (x in y or y in x) for x in words_a for y in words_b)
