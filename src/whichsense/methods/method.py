"""What a method is given, and what it returns."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from whichsense.lexicon.store import Array
from whichsense.model.priors import case_penalties, log_frequencies
from whichsense.signatures import signature
from whichsense.text.function_words import AUXILIARY_FORMS, CLITICS, FUNCTION_WORDS

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.model.encoder import Encoded, Model
    from whichsense.text.passage import Passage
    from whichsense.text.units import Unit

MOST_EVIDENCE = 8

_LIGHT_WORDS = AUXILIARY_FORMS.union(CLITICS)


class Evidence(NamedTuple):
    """One thing that gave the winning sense its score."""

    text: str
    """The neighbouring word, or the name of another source such as "sense frequency"."""
    score: float
    reason: str = ""
    start: int | None = None
    end: int | None = None


class Candidates:
    """The senses of some units, end to end: unit i has `senses[starts[i]:starts[i + 1]]`."""

    def __init__(self, units: list[Unit], passage: Passage, lexicon: Lexicon) -> None:
        self.units = units
        self._passage = passage
        self._lexicon = lexicon
        self.sizes = np.array([len(unit.senses) for unit in units], np.int64)
        self.starts = np.concatenate(([0], np.cumsum(self.sizes)))
        self.senses = np.fromiter(chain.from_iterable(unit.senses for unit in units), np.int32)
        self.synsets = lexicon.store["sense_synset"][self.senses]
        self.owners = np.repeat(np.arange(len(units)), self.sizes)
        self.firsts = np.array([unit.first for unit in units], np.int64)

    @cached_property
    def lemmas(self) -> Array:
        """Each unit's likeliest lemma."""
        return np.asarray(self._lexicon.store["sense_lemma"][self.senses[self.starts[:-1]]])

    @cached_property
    def log_frequencies(self) -> Array:
        return log_frequencies(self._lexicon, self.senses)

    @cached_property
    def case_penalties(self) -> Array:
        lower = np.array([not self._passage.words[u.first][:1].isupper() for u in self.units], bool)
        return case_penalties(self._lexicon, self.senses, lower[self.owners])

    @cached_property
    def priors(self) -> Array:
        """Each sense's probability before its context is read."""
        return self.shares(np.exp(self.log_frequencies - self.case_penalties))

    def greatest(self, values: Array) -> Array:
        """For each sense, the greatest value among its unit's senses."""
        return np.asarray(np.maximum.reduceat(values, self.starts[:-1])[self.owners])

    def shares(self, values: Array) -> Array:
        """Each value over its unit's total; 0 where that is 0."""
        totals = np.add.reduceat(values, self.starts[:-1])[self.owners]
        return np.asarray(values / np.where(totals, totals, 1))

    def softmax(self, logits: Array) -> Array:
        return self.shares(np.exp(logits - self.greatest(logits)))

    def first_where(self, chosen: Array) -> Array:
        """The position of each unit's first chosen sense. Each must have one."""
        places = np.flatnonzero(chosen)
        return np.asarray(places[np.searchsorted(places, self.starts[:-1])])


@dataclass
class Reading:
    """A passage as units."""

    passage: Passage
    units: list[Unit]
    lexicon: Lexicon
    encoded: Encoded | None = None

    @cached_property
    def wanted(self) -> Candidates:
        """The units to score."""
        if self.passage.targets is None:
            return self.everything
        return Candidates([unit for unit in self.units if unit.target], self.passage, self.lexicon)

    @cached_property
    def everything(self) -> Candidates:
        return Candidates(self.units, self.passage, self.lexicon)

    def wanted_among(self, words: Candidates) -> Array:
        """Where the wanted senses are among those of more words."""
        is_wanted = [self.passage.targets is None or bool(unit.target) for unit in words.units]
        return np.flatnonzero(np.array(is_wanted)[words.owners])

    @cached_property
    def context(self) -> Candidates:
        """The units that count as neighbours: none that is a function word, even if wanted."""
        return Candidates([*filter(self.is_context, self.units)], self.passage, self.lexicon)

    def is_context(self, unit: Unit) -> bool:
        form = self.passage.forms[unit.first]
        if unit.last > unit.first or form not in FUNCTION_WORDS or not self.lexicon.is_english:
            return True
        return unit.target is None and form not in _LIGHT_WORDS

    def sentence_of(self, candidates: Candidates) -> Array:
        """The number of each unit's sentence."""
        return np.searchsorted(self.passage.sentences, candidates.firsts, side="right") - 1

    def evidence_from(self, unit: Unit, score: float, reason: str = "") -> Evidence:
        passage = self.passage
        start, end = passage.starts[unit.first], passage.ends[unit.last]
        return Evidence(passage.slice(unit.first, unit.last), float(score), reason, start, end)


class Scores(NamedTuple):
    values: Array
    """One for each of `reading.wanted.senses`; greater is better."""
    evidence: Callable[[int], list[Evidence]]
    """What gave the sense at a position its score."""
    informed: Array | None = None
    """For each unit, whether there was any evidence. By default, whether a score is over 0."""
    proven: Array | None = None
    """For each unit, whether an exact search finished."""


class Method(ABC):
    name: str
    model: Model | None = None
    """Set by a method that needs the passage encoded."""

    def __init__(self, lexicon: Lexicon, **options: Any) -> None:
        self.lexicon = lexicon
        self.options = options

    @abstractmethod
    def score(self, reading: Reading) -> Scores:
        """Score the wanted units, of which there is at least one."""

    @property
    def label(self) -> str:
        return signature(self.name, **self.options)

    def __reduce__(self) -> tuple[Callable[..., Method], tuple[Lexicon]]:
        return partial(type(self), **self.options), (self.lexicon,)
