"""Measures on the is-a hierarchy. They are defined between two nouns and between two verbs."""

from __future__ import annotations

import math
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from whichsense.lexicon.counts import (
    DEFAULT_SOURCE,
    CountsSource,
    information_content,
    is_top,
    named_source,
)
from whichsense.lexicon.entries import Synset
from whichsense.lexicon.records import NOUN, VERB
from whichsense.measures import hubs
from whichsense.measures.compiling import entry_point
from whichsense.measures.measure import Measure, RowFiller

if TYPE_CHECKING:
    from collections.abc import Callable

    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.lexicon.store import Array
    from whichsense.measures.explanation import Explanation


class _Taxonomic(Measure):
    """The best score over common ancestors. `root=False` takes the verbs' virtual root away."""

    crosses_parts_of_speech = False
    formula: str

    def _set_scoring(self, rows: Array, table: Array, finish: int = hubs.AS_IS) -> None:
        """An ancestor c, reached by n links in all, scores `table[rows[c], n]`.

        A table of one column ignores the links.
        """
        store, count = self.lexicon.store, len(self.lexicon)
        # A root over a single top with a score never wins, and costs a pass over all columns.
        tops = np.flatnonzero(is_top(self.lexicon))
        needs = np.bincount(store["synset_pos"][tops], 1 + np.isnan(table[rows[tops], 0]), 2) > 1
        is_hub = np.append(
            np.full(count, True), (needs[NOUN], needs[VERB] and self.options["root"])
        )
        kept = is_hub[store["ancestors"]]
        starts = np.concatenate(([0], np.cumsum(kept)))[store["ancestors_starts"]].astype(np.int32)
        ancestors = store["ancestors"][kept]
        links = store["ancestor_links"][kept] * (table.shape[1] > 1)
        left = hubs.Labels(
            starts, ancestors, (rows * table.shape[1]).astype(np.int32)[ancestors] + links
        )
        self._labels = left, left._replace(values=links)
        self._scoring = hubs.Scoring(table.ravel(), np.nan, finish, table[:, 0].copy())

    def score_one(self, a: int, b: int) -> float:
        return self._one(a, b)

    @cached_property
    def _one(self) -> Callable[[int, int], float]:
        # Numba's dispatch would cost several times the score, so the compiled entry is bound.
        arguments = (*self._labels, self._scoring)
        return partial(entry_point(hubs.score_one, *arguments, 0, 0), *arguments)

    def score_pairs(self, a: Array, b: Array) -> Array:
        return hubs.score_pairs(*self._labels, self._scoring, a, b)

    def row_filler(self, columns: Array) -> RowFiller:
        left, right = self._labels
        return partial(hubs.fill_rows, left, hubs.postings(right, columns), self._scoring)

    def add_reasons(self, explanation: Explanation) -> None:
        a, b = explanation.a.index, explanation.b.index
        above_a, above_b = self._above(a, 0), self._above(b, 1)
        if math.isnan(explanation.score):
            return
        scores = {c: self._scoring.table[above_a[c] + above_b[c]] for c in above_a if c in above_b}
        depth = self.lexicon.store["depth"]
        top = max(scores, key=lambda c: (np.fmax(scores[c], -np.inf), depth[c]))
        rising, falling = self._chain(a, top), self._chain(b, top)
        explanation.path = [self._node(node) for node in (*rising, *falling[-2::-1])]
        explanation.links = ["up"] * (len(rising) - 1) + ["down"] * (len(falling) - 1)
        explanation.subsumer = self._node(top)
        explanation.formula = self.formula
        explanation.terms = self._terms(a, b, top, len(explanation.links))

    def _terms(self, a: int, b: int, subsumer: int, links: int) -> dict[str, float]:
        return {"len": links + 1}

    def _above(self, node: int, side: int) -> dict[int, int]:
        starts, ancestors, values = self._labels[side]
        row = slice(starts[node], starts[node + 1])
        return dict(zip(ancestors[row].tolist(), values[row].tolist(), strict=True))

    def _chain(self, node: int, top: int) -> list[int]:
        """A shortest way up."""
        chain = [node]
        while chain[-1] != top:
            parents = [c for c, links in self._links_up(chain[-1]).items() if links == 1]
            chain.append(min(parents, key=lambda c: self._links_up(c).get(top, math.inf)))
        return chain

    def _links_up(self, node: int) -> dict[int, int]:
        store = self.lexicon.store
        row = slice(*store["ancestors_starts"][node : node + 2])
        return dict(
            zip(
                store["ancestors"][row].tolist(), store["ancestor_links"][row].tolist(), strict=True
            )
        )

    def _node(self, node: int) -> Synset | None:
        return Synset(self.lexicon, node) if node < len(self.lexicon) else None

    def _possible_links(self) -> Array:
        return np.arange(2 * self.lexicon.store["ancestor_links"].max() + 2)


class Path(_Taxonomic):
    """1 / len, where len counts the nodes on the shortest path. Range 0 to 1. Rada et al. 1989.

    >>> ws.measure("path")("dog.n.01", "cat.n.01")
    0.2
    """

    name = "path"
    formula = "1 / len"

    def __init__(self, lexicon: Lexicon, *, root: bool = True) -> None:
        super().__init__(lexicon, root=root)
        self._set_scoring(np.zeros(len(lexicon) + 2, int), 1 / (1 + self._possible_links()[None]))


class LeacockChodorow(_Taxonomic):
    """ln(2D / len), where D is the hierarchy's depth. Range 0 to ln 2D. Leacock and Chodorow 1998.

    >>> round(ws.measure("lch")("dog.n.01", "cat.n.01"), 4)
    2.0794
    """

    name = "lch"
    formula = "ln(2 D / len)"

    def __init__(self, lexicon: Lexicon, *, root: bool = True) -> None:
        super().__init__(lexicon, root=root)
        ancestors, links = lexicon.store["ancestors"], lexicon.store["ancestor_links"]
        self._depths = [1 + links[ancestors == len(lexicon) + pos].max() for pos in (NOUN, VERB)]
        table = np.log(2 * np.array(self._depths)[:, None] / (1 + self._possible_links()))
        self.bounds = 0.0, float(table.max())
        pos = np.append(np.minimum(lexicon.store["synset_pos"], VERB), (NOUN, VERB))
        self._set_scoring(pos, table)

    def _terms(self, a: int, b: int, subsumer: int, links: int) -> dict[str, float]:
        return {"D": self._depths[self.lexicon.synset_pos[a]], "len": links + 1}


class WuPalmer(_Taxonomic):
    """2 depth(c) / (2 depth(c) + links) at the best ancestor c. Range 0 to 1. Wu and Palmer 1994.

    >>> round(ws.measure("wup")("dog.n.01", "cat.n.01"), 4)
    0.8667
    """

    name = "wup"
    formula = "2 depth / (2 depth + links)"

    def __init__(self, lexicon: Lexicon, *, root: bool = True) -> None:
        super().__init__(lexicon, root=root)
        depth = lexicon.store["depth"]
        twice = 2 * np.arange(1, depth.max() + 1)[:, None]
        self._set_scoring(depth - 1, twice / (twice + self._possible_links()))

    def _terms(self, a: int, b: int, subsumer: int, links: int) -> dict[str, float]:
        return {"depth": self.lexicon.store["depth"][subsumer], "links": links}


class Resnik(_Taxonomic):
    """The greatest information content of a common ancestor. From 0 up. Resnik 1995.

    >>> round(ws.measure("res", ic="brown")("dog.n.01", "cat.n.01"), 4)
    7.9117
    """

    name = "res"
    formula = "IC(subsumer)"
    _finish = hubs.AS_IS

    def __init__(
        self, lexicon: Lexicon, *, ic: CountsSource = DEFAULT_SOURCE, root: bool = True
    ) -> None:
        super().__init__(lexicon, ic=named_source(ic), root=root)
        content = information_content(ic, lexicon)
        self._set_scoring(np.arange(len(content)), content[:, None], self._finish)
        if self._finish == hubs.AS_IS:
            self.bounds = 0.0, float(np.nanmax(content))

    def _terms(self, a: int, b: int, subsumer: int, links: int) -> dict[str, float]:
        content = self._scoring.content
        return {"IC(a)": content[a], "IC(b)": content[b], "IC(subsumer)": content[subsumer]}


class Lin(Resnik):
    """2 res / (IC(a) + IC(b)). Range 0 to 1; undefined where a synset has no count. Lin 1998.

    >>> round(ws.measure("lin", ic="brown")("dog.n.01", "cat.n.01"), 4)
    0.8768
    """

    name = "lin"
    formula = "2 IC(subsumer) / (IC(a) + IC(b))"
    _finish = hubs.LIN


class JiangConrath(Resnik):
    """1 / max(IC(a) + IC(b) - 2 res, 0.01). Range 0 to 100; undefined where a synset has no
    count. Jiang and Conrath 1997.

    >>> round(ws.measure("jcn", ic="brown")("dog.n.01", "cat.n.01"), 4)
    0.4498
    """

    name = "jcn"
    formula = "1 / max(IC(a) + IC(b) - 2 IC(subsumer), 0.01)"
    bounds = (0.0, 1 / hubs.JCN_LEAST_DISTANCE)
    midpoint = 0.067
    _finish = hubs.JCN
