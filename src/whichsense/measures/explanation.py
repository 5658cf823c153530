"""Why two meanings got their score."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from whichsense.drawing.pairs import draw_explanation
from whichsense.lexicon.entries import Sense, Synset

_LISTED = 8


class Phrase(NamedTuple):
    """An overlap between one text of each synset."""

    text: str
    score: float
    source_a: str
    """Which text of the first synset: "definition", "examples" or a relation."""
    source_b: str
    context_a: tuple[str, str, str]
    """The gloss that holds it, as the words before, the phrase, and the words after."""
    context_b: tuple[str, str, str]


@dataclass
class Explanation:
    """A score as data; `str()` gives it as text, and Jupyter draws it."""

    measure: str
    score: float
    a: Synset
    b: Synset
    sense_a: Sense | None = None
    """Where a word was given, the sense of it that scored best."""
    sense_b: Sense | None = None
    formula: str = ""
    terms: dict[str, float] = field(default_factory=dict)
    path: list[Synset | None] = field(default_factory=list)
    """From `a` to `b`. None is the virtual root."""
    links: list[str] = field(default_factory=list)
    """The direction of each step of `path`: "up", "down" or "horizontal"."""
    subsumer: Synset | None = None
    phrases: list[Phrase] = field(default_factory=list)
    dimensions: list[tuple[str, float]] = field(default_factory=list)
    """The heaviest shared dimensions, each with its part of the cosine."""

    def to_dict(self, *, evidence: bool = True) -> dict[str, Any]:
        """Plain data that is valid JSON: undefined numbers are None."""
        result = {
            "measure": self.measure,
            "score": defined(self.score),
            "a": _describe(self.a, self.sense_a),
            "b": _describe(self.b, self.sense_b),
        }
        if not evidence:
            return result
        return result | {
            "formula": self.formula,
            "terms": {name: defined(value) for name, value in self.terms.items()},
            "path": [synset and _describe(synset) for synset in self.path],
            "links": self.links,
            "subsumer": self.subsumer and _describe(self.subsumer),
            "phrases": [phrase._asdict() for phrase in self.phrases],
            "dimensions": [{"word": word, "weight": weight} for word, weight in self.dimensions],
        }

    def reasons(self) -> list[str]:
        """The evidence alone, a line for each kind."""
        lines = []
        if self.path:
            names = [synset.name if synset else "(root)" for synset in self.path]
            steps = (f" -{link}-> {name}" for link, name in zip(self.links, names[1:], strict=True))
            lines.append(f"path: {names[0]}{''.join(steps)}")
        if self.subsumer:
            lines.append(f"subsumer: {self.subsumer.name}")
        if self.phrases:
            totals: dict[str, float] = {}
            for phrase in self.phrases:
                totals[phrase.text] = totals.get(phrase.text, 0) + phrase.score
            best = sorted(totals.items(), key=lambda item: -item[1])
            listed = ", ".join(f'"{text}" {score:g}' for text, score in best[:_LISTED])
            more = f", and {len(best) - _LISTED} more" * (len(best) > _LISTED)
            lines.append(f"overlaps: {listed}{more}")
        if self.dimensions:
            lines.append("shared: " + ", ".join(f"{w} {part:.3f}" for w, part in self.dimensions))
        if self.formula:
            terms = ", ".join(f"{name} = {value:.5g}" for name, value in self.terms.items())
            lines.append(f"{self.formula}{', with ' * bool(terms)}{terms}")
        return lines

    def __str__(self) -> str:
        score = "undefined" if math.isnan(self.score) else f"{self.score:.5g}"
        ends = [
            f"{synset.name}{f' ({sense.key})' if sense else ''}: {synset.definition}"
            for synset, sense in ((self.a, self.sense_a), (self.b, self.sense_b))
        ]
        return "\n  ".join([f"{self.measure} = {score}", *ends, *self.reasons()])

    def _repr_html_(self) -> str:
        return draw_explanation(self.to_dict()).in_notebook()


def defined(value: float) -> float | None:
    """A number for JSON, which has no NaN."""
    return None if math.isnan(value) else float(value)


def _describe(synset: Synset, sense: Sense | None = None) -> dict[str, Any]:
    return {
        "synset": synset.id,
        "name": synset.name,
        "definition": synset.definition,
        "key": sense and sense.key,
    }
