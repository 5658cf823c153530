"""From scores to words: ranking, ties and back-off, for every method."""

import zlib
from dataclasses import dataclass

import numpy as np

from whichsense.chance import uniform
from whichsense.errors import UsageError, check_choice
from whichsense.lexicon.entries import Sense
from whichsense.lexicon.store import Array
from whichsense.methods.method import MOST_EVIDENCE, Candidates, Reading, Scores
from whichsense.methods.words import Word

BACKOFFS = ("first", "random", "none")
TIES = ("first", "all")

_ROUNDING = 1e-10
"""Sums of the same numbers in another order may differ by this share, and still tie."""


@dataclass(frozen=True)
class Choice:
    backoff: str = "first"
    ties: str = "first"
    min_confidence: float = 0.0
    explain: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        check_choice("backoff", self.backoff, BACKOFFS)
        check_choice("value of ties", self.ties, TIES)
        if not 0 <= self.min_confidence <= 1:
            raise UsageError(f"min_confidence must be from 0 to 1, not {self.min_confidence}")

    def words(self, reading: Reading, scores: Scores) -> list[Word]:
        wanted, passage, values = reading.wanted, reading.passage, scores.values
        tied = best_senses(wanted, values)
        winners = wanted.first_where(tied)
        informed = values[winners] > 0 if scores.informed is None else scores.informed
        shares = wanted.shares(np.maximum(values, 0))[winners]
        confidences = np.where(informed & (shares > 0), shares, 1 / wanted.sizes)
        backed_off = wanted.starts[:-1]
        if self.backoff == "random":
            backed_off = wanted.first_where(best_senses(wanted, random_scores(reading, self.seed)))
        winners = np.where(informed, winners, backed_off)
        kept = (informed | (self.backoff != "none")) & (confidences >= self.min_confidence)

        flat, starts = values.tolist(), wanted.starts.tolist()
        columns = (np.arange(len(winners)), winners, wanted.senses[winners], confidences, ~informed)
        words = []
        for at, winner, sense, confidence, fallback in zip(
            *(c[kept].tolist() for c in columns), strict=True
        ):
            first, last, senses, _, target = wanted.units[at]
            own = slice(starts[at], starts[at + 1])
            word = Word(
                passage.slice(first, last),
                passage.starts[first],
                passage.ends[last],
                Sense(reading.lexicon, sense),
                confidence,
                fallback,
                senses,
                tuple(flat[own]),
            )
            if target:
                word.id = target.id
            if self.ties == "all" and not fallback:
                word._tied = tuple(wanted.senses[own][tied[own]].tolist())
            if scores.proven is not None:
                word.proven = bool(scores.proven[at])
            if self.explain:
                evidence = [] if fallback else scores.evidence(winner)
                word.evidence = tuple(sorted(evidence, key=lambda e: -e.score)[:MOST_EVIDENCE])
            words.append(word)
        return words


def best_senses(candidates: Candidates, values: Array) -> Array:
    """Which senses have their unit's best score."""
    return are_best(values, candidates.greatest(values))


def are_best(values: Array, best: Array) -> Array:
    return np.asarray((values == best) | (values >= best - _ROUNDING * np.abs(best)))


def random_scores(reading: Reading, seed: int) -> Array:
    wanted = reading.wanted
    # A checksum of the words tells texts apart, whatever their line ends or their order.
    text = zlib.crc32(" ".join(reading.passage.forms).encode(errors="replace"))
    return uniform(seed + (text << 32), wanted.firsts[wanted.owners], wanted.senses)
