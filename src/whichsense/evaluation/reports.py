"""Run or read a system's answers, and report on them."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from whichsense.errors import DataError, UsageError
from whichsense.evaluation.scoring import Outcomes, resampled_f1
from whichsense.formats.answers import (
    GONE,
    NO_SENSE_TAGS,
    Answers,
    answer_line,
    even_weights,
    read_answers,
    read_key,
    read_key_map,
)
from whichsense.formats.datasets import Dataset, read_dataset
from whichsense.lexicon.keys import canonical_key, pos_of_key
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.records import POS
from whichsense.methods.baselines import First
from whichsense.methods.choice import Choice
from whichsense.methods.disambiguator import Disambiguator
from whichsense.signatures import VERSION, signature

PathLike = str | os.PathLike[str]

_UNIFIED_ID_PARTS = 4  # senseval2.d000.s000.t000


class Comparison(NamedTuple):
    """A paired bootstrap test of two systems."""

    difference: float
    """The first one's F1 less the second's."""
    interval: tuple[float, float]
    p_value: float
    """Two-sided."""


@dataclass(frozen=True, eq=False, repr=False)
class Report(Outcomes):
    """`precision`, `recall` and `f1`, from 0 to 1, with all that is needed to read them."""

    key: Key
    signature: str
    seconds: float | None = None
    """For disambiguation alone, after loading and compiling."""
    baseline: Report | None = None
    """The first sense on the same data."""
    answers: str = ""
    """In the official format."""

    @property
    def missing_keys(self) -> int:
        """How many distinct right keys the lexicon lacks."""
        return self.key.missing

    @property
    def by_pos(self) -> dict[str, Outcomes]:
        codes = (
            next((c for c in map(pos_of_key, keys) if c is not None), None)
            for keys in self.key.gold.values()
        )
        parts = self._grouped("none" if code is None else POS[code] for code in codes)
        return {name: parts[name] for name in (*POS, "none") if name in parts}

    @property
    def by_set(self) -> dict[str, Outcomes]:
        """The data sets that the ids name, as those of the unified ALL do."""
        ids = [name.split(".") for name in self.key.gold]
        named = all(len(parts) == _UNIFIED_ID_PARTS for parts in ids)
        return self._grouped(parts[0] for parts in ids) if named else {}

    def compare(self, other: Report) -> Comparison:
        if list(self.key.gold) != list(other.key.gold):
            raise UsageError("a paired test needs two reports on the same instances; use one key")
        differences = np.subtract(*resampled_f1(self, other))
        low, high = np.percentile(differences, (2.5, 97.5))
        rarer = min((differences <= 0).sum(), (differences >= 0).sum())
        p_value = min(2 * (rarer + 1) / (len(differences) + 1), 1)
        return Comparison(self.f1 - other.f1, (float(low), float(high)), float(p_value))

    def to_dict(self) -> dict[str, Any]:
        plain = {**self.totals(), "signature": self.signature}
        if self.seconds is not None:
            plain["seconds"] = self.seconds
        plain |= {"interval": self.interval(), "missing_keys": self.missing_keys}
        for name in ("by_pos", "by_set"):
            plain[name] = {
                part: outcomes.totals() for part, outcomes in getattr(self, name).items()
            }
        if self.baseline:
            plain["first_sense"] = self.baseline.to_dict()
        return plain

    def _grouped(self, names: Iterable[str]) -> dict[str, Outcomes]:
        groups = np.array(list(names))
        return {name: self.only(groups == name) for name in dict.fromkeys(groups.tolist())}

    def __repr__(self) -> str:
        return f"<Report F1 {self.f1:.4f} on {self.instances:,} instances: {self.signature}>"


class Key:
    """The right answers, carried over to a lexicon's keys."""

    def __init__(
        self,
        gold: Mapping[str, list[str]],
        key_map: PathLike | None,
        lexicon: Lexicon,
        **sources: PathLike | None,
    ) -> None:
        self._lexicon = lexicon
        self._map = read_key_map(Path(key_map)) if key_map else {}
        self._sources = {k: Path(v) for k, v in {**sources, "key_map": key_map}.items() if v}
        self.gold = {
            name: [self._carried(canonical_key(key)) for key in keys] for name, keys in gold.items()
        }
        keys = {key for keys in self.gold.values() for key in keys} - NO_SENSE_TAGS
        self.missing = sum(lexicon.find_sense(key) is None for key in keys)

    def score(self, answers: Path) -> Report:
        given = read_answers(answers)
        return self.report(
            given,
            signature("score", answers=answers, lexicon=self._lexicon.signature, version=VERSION),
        )

    def report(self, answers: Answers, system: str) -> Report:
        if answers and answers.keys().isdisjoint(self.gold):
            raise DataError(
                f"the key has none of these ids, such as {next(iter(answers))[:60]}; "
                "name the key of this data set"
            )
        if self._map:
            answers = {name: self._carried_answer(weights) for name, weights in answers.items()}
        outcomes = Outcomes.of(answers, self.gold)
        named = signature(system, **self._sources)
        return Report(outcomes.credit, outcomes.attempted, self, named)

    def _carried(self, key: str) -> str:
        """A key that is gone is marked, lest the lexicon have reused it for another sense."""
        new = self._map.get(key, key)
        return f"{key}:gone" if new == GONE else new

    def _carried_answer(self, weights: Mapping[str, float]) -> dict[str, float]:
        """Answers may be of the old version too: those that the lexicon lacks are mapped."""
        carried: dict[str, float] = {}
        for key, weight in weights.items():
            new = self._carried(key) if self._lexicon.find_sense(key) is None else key
            carried[new] = carried.get(new, 0) + weight
        return carried


def evaluate_file(
    wsd: Disambiguator, data_path: PathLike, key_path: PathLike | None, key_map: PathLike | None
) -> Report:
    if not isinstance(wsd, Disambiguator):
        raise UsageError(f"expected the result of ws.disambiguator(), not {type(wsd).__name__}")
    dataset = read_dataset(Path(data_path))
    gold = read_key(Path(key_path)) if key_path else dataset.gold
    if not gold:
        raise UsageError(f"{data_path} does not carry its answers; name its key file too")
    key = Key(gold, key_map, wsd.lexicon, data=data_path, key=key_path)
    report = evaluate_dataset(wsd, dataset, key)
    first = Disambiguator(First(wsd.lexicon), Choice())
    return replace(report, baseline=evaluate_dataset(first, dataset, key))


def evaluate_dataset(wsd: Disambiguator, dataset: Dataset, key: Key) -> Report:
    wsd.warm_up()
    started = time.perf_counter()
    tagged = [wsd.tag_passage(document.passage) for document in dataset.documents]
    seconds = time.perf_counter() - started
    rows = [
        (document.item, word.id, [sense.key for sense in word.senses])
        for document, words in zip(dataset.documents, tagged, strict=True)
        for word in words
    ]
    report = key.report({name: even_weights(keys) for _, name, keys in rows}, wsd.signature)
    return replace(report, seconds=seconds, answers="".join(answer_line(*row) for row in rows))


def score_file(
    answers_path: PathLike, key_path: PathLike, key_map: PathLike | None, lexicon: Lexicon
) -> Report:
    return Key(read_key(Path(key_path)), key_map, lexicon, key=key_path).score(Path(answers_path))
