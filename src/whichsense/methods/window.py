"""Maximum relatedness disambiguation (Pedersen, Banerjee and Patwardhan, figure 1)."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from whichsense.errors import UsageError, check_count
from whichsense.measures.arguments import best_of_groups
from whichsense.measures.measure import Band, Measure
from whichsense.methods.baselines import frequency_evidence
from whichsense.methods.choice import best_senses
from whichsense.methods.method import Candidates, Evidence, Method, Reading, Scores
from whichsense.methods.neighbours import find_neighbours, window_offsets

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.lexicon.store import Array


class Window(Method):
    """Each sense scores the sum, over its neighbours, of its best relatedness to each.

    `window` counts the target, and a neighbour adds its score only if that is over `threshold`.
    The other options are the paper's future work:

    - `measure` as a list, or a mapping to weights: each measure casts one vote, in shares;
    - `decay`: a neighbour d places away weighs 1 / d ** decay;
    - `prior`: the power of a sense's probability that multiplies its evidence;
    - `telling`: only so many neighbours count, those that most favour one sense;
    - `fix`: a word already decided keeps only its chosen sense.
    """

    name = "window"
    default_measure = "lesk-e"

    def __init__(
        self,
        lexicon: Lexicon,
        *,
        measure: Measure | Sequence[Measure] | Mapping[Measure, float],
        window: int = 11,
        threshold: float = 0.0,
        decay: float = 0.0,
        prior: float = 0.0,
        telling: int | None = None,
        fix: bool = False,
    ) -> None:
        changed = {"decay": decay, "prior": prior, "telling": telling, "fix": fix}
        changed = {name: value for name, value in changed.items() if value}
        super().__init__(lexicon, measure=measure, window=window, threshold=threshold, **changed)
        if telling is not None:
            check_count("telling", telling, least=1)
        if math.isnan(threshold) or not (0 <= decay <= 10 and 0 <= prior <= 10):
            raise UsageError("threshold must be a number, and decay and prior from 0 to 10")
        measures = [measure] if isinstance(measure, Measure) else measure
        self._votes = (
            dict(measures) if isinstance(measures, Mapping) else dict.fromkeys(measures, 1.0)
        )
        self._offsets = window_offsets(window)
        self._weights = 1 / np.abs(self._offsets) ** float(decay)
        self._threshold, self._prior, self._telling, self._fix = threshold, prior, telling, fix

    def score(self, reading: Reading) -> Scores:
        wanted, layout = reading.wanted, _lay_out(reading, self._offsets)
        cells = [measure.score_band(layout.band) for measure in self._votes]
        shape = len(wanted.senses), len(self._offsets)
        bests = np.array(
            [best_of_groups(scores, layout.cell_starts).reshape(shape) for scores in cells]
        )
        if self._fix:
            self._keep_chosen_senses(reading, layout, cells, bests)
        values, support, informed = self._totals(wanted, bests)

        def evidence(position: int) -> list[Evidence]:
            found = [frequency_evidence(reading, position, wanted.priors[position])] * bool(
                self._prior
            )
            for vote, place in np.argwhere(support[:, position]):
                neighbour = layout.neighbours[wanted.owners[position], place]
                scores = cells[vote][layout.cell_starts[position * shape[1] + place] :]
                best = (
                    reading.context.starts[neighbour]
                    + (scores == bests[vote, position, place]).argmax()
                )
                reason = why_related(
                    [*self._votes][vote], wanted.synsets[position], reading.context.synsets[best]
                )
                unit = reading.context.units[neighbour]
                found.append(reading.evidence_from(unit, support[vote, position, place], reason))
            return found

        return Scores(values, evidence, informed)

    def _totals(self, wanted: Candidates, bests: Array) -> tuple[Array, Array, Array]:
        """From scores by measure, sense and neighbour: each sense's total, its parts, and which
        units had any."""
        counted = bests > self._threshold
        support = np.where(counted, bests, 0) * self._weights
        firsts = wanted.starts[:-1]
        if self._telling is not None:
            means = np.add.reduceat(support, firsts, axis=1) / wanted.sizes[:, None]
            tells = np.maximum.reduceat(support, firsts, axis=1) - means
            ranks = np.argsort(np.argsort(-tells, kind="stable"))
            support *= (ranks < self._telling)[:, wanted.owners]
        if len(self._votes) > 1:
            totals = np.add.reduceat(np.abs(support).sum(2), firsts, axis=1)[:, wanted.owners]
            votes = np.array([*self._votes.values()])[:, None]
            support *= (votes / np.where(totals, totals, 1))[..., None]
        values = support.sum((0, 2))
        informed = np.logical_or.reduceat(counted.any((0, 2)), firsts)
        if self._prior:
            # Adding the unit's mean keeps a common sense alive where it has no evidence.
            values = wanted.shares(np.maximum(values, 0)) + 1 / wanted.sizes[wanted.owners]
            values *= wanted.priors**self._prior
        return values, support, informed

    def _keep_chosen_senses(
        self, reading: Reading, layout: _Layout, cells: list[Array], bests: Array
    ) -> None:
        """Left to right, replace the best over a decided neighbour's senses by its chosen one's."""
        wanted, width = reading.wanted, len(self._offsets)
        chosen: dict[int, int] = {}
        for at, unit in enumerate(wanted.units):
            rows = np.arange(wanted.starts[at], wanted.starts[at + 1])
            for place, neighbour in enumerate(layout.neighbours[at].tolist()):
                if neighbour in chosen:
                    places = layout.cell_starts[rows * width + place] + chosen[neighbour]
                    bests[:, rows, place] = [scores[places] for scores in cells]
            alone = Candidates([unit], reading.passage, self.lexicon)
            values, _, informed = self._totals(alone, bests[:, rows])
            if informed[0] and reading.is_context(unit):
                chosen[int(layout.places[at])] = int(best_senses(alone, values).argmax())


class _Layout(NamedTuple):
    band: Band
    places: Array
    """For each wanted unit, the number of context units before it."""
    neighbours: Array
    """For each wanted unit and place of its window, a context unit, or -1 past the text's end."""
    cell_starts: Array
    """Where the band's scores start for each wanted sense and place."""


def _lay_out(reading: Reading, offsets: Array) -> _Layout:
    wanted, context = reading.wanted, reading.context
    count = len(context.units)
    before, after, neighbours = find_neighbours(reading, offsets)
    edges = (before + offsets[0], before, after, after + max(offsets[-1], 0))
    columns = (context.starts[np.clip(edge, 0, count)][wanted.owners] for edge in edges)
    sizes = np.append(context.sizes, 0)[neighbours][wanted.owners]
    cell_starts = np.concatenate(([0], np.cumsum(sizes)))
    return _Layout(Band(wanted.synsets, context.synsets, *columns), before, neighbours, cell_starts)


def why_related(measure: Measure, a: int, b: int) -> str:
    """The other synset's name and the first of the measure's reasons."""
    explanation = measure.explain(a, b)
    return ": ".join([explanation.b.name, *explanation.reasons()[:1]])
