"""Tagged words: what every method returns."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from whichsense.drawing.words import draw_words
from whichsense.errors import import_extra
from whichsense.lexicon.entries import Sense

if TYPE_CHECKING:
    from whichsense.methods.method import Evidence

FIELDS = {
    "text": "string",
    "start": "int64",
    "end": "int64",
    "lemma": "string",
    "pos": "string",
    "key": "string",
    "synset": "string",
    "name": "string",
    "definition": "string",
    "supersense": "string",
    "confidence": "float64",
    "fallback": "bool",
}
"""The fields of a word in every output format, with their Arrow types."""

_DECIMALS = 4
_DRAWN_SENSES = 8


@dataclass(slots=True, unsafe_hash=True)
class Word:
    """A word or multiword with its sense. `text == document[start:end]`."""

    text: str
    start: int
    end: int
    sense: Sense
    confidence: float
    """A probability from `neural`; from other methods, the winner's share of the scores."""
    fallback: bool
    """Whether the back-off chose, because the method had no evidence."""
    _candidates: tuple[int, ...] = field(repr=False)
    _scores: tuple[float, ...] = field(repr=False)
    _tied: tuple[int, ...] = field(default=(), repr=False)
    id: str = field(default="", repr=False)
    """Its id in evaluation data."""
    proven: bool | None = field(default=None, repr=False)
    """From `sentence`: whether its sentence's assignment is the proven optimum."""
    evidence: tuple[Evidence, ...] | None = field(default=None, repr=False)
    """With `explain=True`: what gave the sense its score, the weightiest first."""

    @property
    def lemma(self) -> str:
        return self.sense.lemma

    @property
    def pos(self) -> str:
        return self.sense.pos

    @property
    def definition(self) -> str:
        return self.sense.synset.definition

    @property
    def supersense(self) -> str:
        return self.sense.synset.supersense

    @property
    def synonyms(self) -> list[str]:
        return self.sense.synonyms

    @property
    def ranking(self) -> list[tuple[Sense, float]]:
        """Every candidate with its score, best first."""
        scored = zip(self._candidates, self._scores, strict=True)
        ranked = sorted(scored, key=lambda entry: (entry[0] != self.sense.index, -entry[1]))
        return [(Sense(self.sense.lexicon, sense), score) for sense, score in ranked]

    @property
    def senses(self) -> list[Sense]:
        """All that tied for first under `ties="all"`; else `sense` alone."""
        return [Sense(self.sense.lexicon, sense) for sense in self._tied] or [self.sense]

    def to_dict(self, *, ranking: int = 0) -> dict[str, Any]:
        """Plain data, with so many of the best senses under "ranking"."""
        plain = {
            "text": self.text,
            "start": self.start,
            "end": self.end,
            **self.sense.to_dict(),
            "confidence": round(self.confidence, _DECIMALS),
            "fallback": self.fallback,
        }
        if self.proven is not None:
            plain["proven"] = self.proven
        if self.evidence is not None:
            plain["evidence"] = [evidence._asdict() for evidence in self.evidence]
        if ranking:
            plain["ranking"] = [
                {**sense.to_dict(), "synonyms": sense.synonyms, "score": round(score, _DECIMALS)}
                for sense, score in self.ranking[:ranking]
            ]
        return plain


class Words(list[Word]):
    """A list of tagged words that knows its text, so that Jupyter can draw it."""

    def __init__(self, words: Iterable[Word] = (), text: str = "", offset: int = 0) -> None:
        super().__init__(words)
        self.text = text
        self.offset = offset
        """Where `text` starts in the document."""

    def to_arrow(self) -> Any:
        """A `pyarrow.Table` with a row for each word; `.to_pandas()` takes it on to pandas."""
        arrow = import_extra("pyarrow", "parquet")
        return arrow.Table.from_pylist([word.to_dict() for word in self], arrow.schema(FIELDS))

    def for_drawing(self, senses: int = _DRAWN_SENSES) -> dict[str, Any]:
        words = [word.to_dict(ranking=senses) for word in self]
        return {"text": self.text, "offset": self.offset, "words": words}

    def _repr_html_(self) -> str:
        return draw_words(self.for_drawing()).in_notebook()
