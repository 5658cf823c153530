"""Sinha and Mihalcea's choice of measure by part of speech."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from whichsense.lexicon.counts import DEFAULT_SOURCE, CountsSource, named_source
from whichsense.lexicon.records import NOUN, VERB
from whichsense.measures.derived import Scaled
from whichsense.measures.measure import Band, Measure, RowFiller
from whichsense.measures.overlap import ExtendedLesk
from whichsense.measures.taxonomic import JiangConrath, LeacockChodorow

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.lexicon.store import Array
    from whichsense.measures.explanation import Explanation


class Combined(Measure):
    """Scaled jcn between nouns, scaled lch between verbs, and scaled lesk-e otherwise. Range 0
    to 1; undefined where jcn is. Sinha and Mihalcea 2007.

    >>> round(ws.measure("combined")("walk.v.01", "run.v.01"), 3)
    0.528
    """

    name = "combined"

    def __init__(self, lexicon: Lexicon, *, ic: CountsSource = DEFAULT_SOURCE) -> None:
        super().__init__(lexicon, ic=named_source(ic))
        self._pos = lexicon.store["synset_pos"]
        self._otherwise = Scaled(lexicon, measure=ExtendedLesk(lexicon))
        self._within = {
            NOUN: Scaled(lexicon, measure=JiangConrath(lexicon, ic=ic)),
            VERB: Scaled(lexicon, measure=LeacockChodorow(lexicon)),
        }

    def score_pairs(self, a: Array, b: Array) -> Array:
        out = np.empty(len(a))
        mixed = (self._pos[a] != self._pos[b]) | (self._pos[a] > VERB)
        out[mixed] = self._otherwise.score_pairs(a[mixed], b[mixed])
        return self._with_taxonomy(out, a, b)

    def score_band(self, band: Band) -> Array:
        rows, columns = band.cells()
        return self._with_taxonomy(
            self._otherwise.score_band(band), band.rows[rows], band.columns[columns]
        )

    def row_filler(self, columns: Array) -> RowFiller:
        fill_otherwise = self._otherwise.row_filler(columns)
        places = {pos: np.flatnonzero(self._pos[columns] == pos) for pos in self._within}
        fillers = {pos: m.row_filler(columns[places[pos]]) for pos, m in self._within.items()}

        def fill(rows: Array, out: Array) -> None:
            fill_otherwise(rows, out)
            for pos, filler in fillers.items():
                some = np.flatnonzero(self._pos[rows] == pos)
                filler(rows[some], scores := np.empty((len(some), len(places[pos]))))
                out[np.ix_(some, places[pos])] = scores

        return fill

    def add_reasons(self, explanation: Explanation) -> None:
        pos_a, pos_b = self._pos[[explanation.a.index, explanation.b.index]].tolist()
        self._within.get(pos_a if pos_a == pos_b else -1, self._otherwise).add_reasons(explanation)

    def _with_taxonomy(self, out: Array, a: Array, b: Array) -> Array:
        for pos, measure in self._within.items():
            both = (self._pos[a] == pos) & (self._pos[b] == pos)
            out[both] = measure.score_pairs(a[both], b[both])
        return out
