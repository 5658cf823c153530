"""Compile the is-a hierarchy: each synset's ancestors, their distances, and depths.

With n synsets, node n is the virtual root of the nouns and node n + 1 that of the verbs.
"""

from collections.abc import Sequence

import numpy as np

from whichsense.lexicon.records import NOUN, VERB
from whichsense.lexicon.store import Array, ragged


def taxonomy_arrays(parents: Sequence[Sequence[int]], pos: Sequence[int]) -> dict[str, Array]:
    """Arrays over all nodes, the two roots included.

    - `ancestors` (ragged): the node itself and all above it, in rising order of index. The row
      of an adjective or adverb is empty.
    - `ancestor_links`: beside each ancestor, the fewest links up to it.
    - `depth`: nodes on the longest chain, counting the root as 1.
    """
    count = len(pos)
    links_up: list[dict[int, int]] = [{} for _ in range(count)] + [{count: 0}, {count + 1: 0}]
    depth = [0] * count + [1, 1]
    for node in _parents_first(parents):
        if pos[node] not in (NOUN, VERB):
            continue
        # A parent with no depth yet closes a cycle, and that link is left out.
        above = [parent for parent in parents[node] if depth[parent] and pos[parent] == pos[node]]
        above = above or [count + pos[node]]
        nearest = {node: 0}
        for parent in above:
            for ancestor, links in links_up[parent].items():
                nearest[ancestor] = min(links + 1, nearest.get(ancestor, links + 1))
        links_up[node] = dict(sorted(nearest.items()))
        depth[node] = 1 + max(depth[parent] for parent in above)
    return {
        **ragged("ancestors", [list(row) for row in links_up]),
        "ancestor_links": np.array([n for row in links_up for n in row.values()], np.int32),
        "depth": np.array(depth, np.int32),
    }


def _parents_first(parents: Sequence[Sequence[int]]) -> list[int]:
    """Depth-first post-order, without recursion."""
    order = []
    seen = [False] * len(parents)
    stack = [(-1, iter(range(len(parents))))]
    while stack:
        unvisited = stack[-1][1]
        parent = next((other for other in unvisited if not seen[other]), None)
        if parent is None:
            order.append(stack.pop()[0])
        else:
            seen[parent] = True
            stack.append((parent, iter(parents[parent])))
    return order[:-1]
