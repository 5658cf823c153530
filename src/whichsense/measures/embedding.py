"""The cosine of the neural model's sense vectors."""

from __future__ import annotations

from typing import TYPE_CHECKING

from whichsense.measures.cosine import Cosine
from whichsense.model.encoder import ModelLike, load_model
from whichsense.model.vectors import synset_vectors

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon
    from whichsense.lexicon.store import Array
    from whichsense.measures.explanation import Explanation


class Embedding(Cosine):
    """The cosine of two learned sense vectors. Range -1 to 1; any parts of speech.

    >>> embedding = ws.measure("embedding")
    >>> embedding("swim.v.01", "pool.n.01") > embedding("swim.v.01", "spoon.n.01")
    True
    """

    name = "embedding"
    bounds = (-1.0, 1.0)

    def __init__(self, lexicon: Lexicon, *, model: ModelLike = None) -> None:
        super().__init__(lexicon, model=model)
        self._model = load_model(model)
        self._vectors = synset_vectors(self._model, lexicon)
        self.dimensions = self._model.dimensions

    @property
    def label(self) -> str:
        return f"{self.name}|model:{self._model.label}"

    def vectors(self, synsets: Array) -> Array:
        return self._vectors[synsets]

    def add_reasons(self, explanation: Explanation) -> None:
        explanation.formula = "the cosine of the two sense vectors"
