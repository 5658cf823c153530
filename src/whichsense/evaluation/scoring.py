"""Senseval's fine-grained scheme: an answer earns the weight that it puts on right senses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from whichsense.formats.answers import Answers
from whichsense.lexicon.store import Array

_RESAMPLES = 2000


@dataclass(frozen=True, eq=False)
class Outcomes:
    """Each instance's result, kept apart from the totals."""

    credit: Array
    attempted: Array

    @classmethod
    def of(cls, answers: Answers, gold: Mapping[str, Sequence[str]]) -> Outcomes:
        given = [answers.get(name, {}) for name in gold]
        credit = [
            sum(w.get(key, 0) for key in set(keys))
            for w, keys in zip(given, gold.values(), strict=True)
        ]
        return cls(np.array(credit, float), np.array([*map(bool, given)], bool))

    @property
    def instances(self) -> int:
        return len(self.credit)

    @property
    def answered(self) -> int:
        return int(self.attempted.sum())

    @property
    def precision(self) -> float:
        return float(self.credit.sum()) / max(self.answered, 1)

    @property
    def recall(self) -> float:
        return float(self.credit.sum()) / max(self.instances, 1)

    @property
    def f1(self) -> float:
        return float(_f1(self.credit.sum(), self.answered, self.instances))

    def only(self, chosen: Array) -> Outcomes:
        return Outcomes(self.credit[chosen], self.attempted[chosen])

    def interval(self) -> tuple[float, float]:
        """A 95% bootstrap interval for F1, from seeded resamples of the instances."""
        (scores,) = resampled_f1(self)
        low, high = np.percentile(scores, (2.5, 97.5))
        return float(low), float(high)

    def totals(self) -> dict[str, Any]:
        return {
            name: getattr(self, name)
            for name in ("precision", "recall", "f1", "instances", "answered")
        }


def resampled_f1(*systems: Outcomes) -> list[Array]:
    """Each system's F1 on the same resamples."""
    # Instances fall into few kinds, so drawing the counts of kinds equals drawing instances.
    table = np.column_stack([column for s in systems for column in (s.credit, s.attempted)])
    kinds, counts = np.unique(table, axis=0, return_counts=True)
    totals = (
        np.random.default_rng(0).multinomial(len(table), counts / len(table), _RESAMPLES) @ kinds
    )
    return [_f1(totals[:, 2 * at], totals[:, 2 * at + 1], len(table)) for at in range(len(systems))]


def _f1(credit: Any, answered: Any, instances: int) -> Any:
    return 2 * credit / np.maximum(answered + instances, 1)
