"""A model's vector for each synset of any English wordnet."""

from functools import cache

import numpy as np

from whichsense.errors import UsageError
from whichsense.lexicon.alignment import UNMATCHED, counterparts
from whichsense.lexicon.entries import Synset
from whichsense.lexicon.lexicon import Lexicon, embedded
from whichsense.lexicon.store import Array
from whichsense.model.encoder import Model


class SynsetVectors:
    """Stored vectors carry over by interlingual id or sense key; other glosses are encoded."""

    def __init__(self, model: Model, lexicon: Lexicon) -> None:
        self._model = model
        self._lexicon = lexicon
        self._encoded: dict[int, Array] = {}
        trained_on = model.store.manifest["lexicon"]
        if trained_on == lexicon.ids_digest:
            self._rows = np.arange(len(lexicon))
        elif trained_on == embedded().ids_digest:
            self._rows = counterparts(lexicon, embedded())
        else:
            self._rows = np.full(len(lexicon), UNMATCHED)

    def __getitem__(self, synsets: Array) -> Array:
        """Unit rows of float32."""
        rows = self._rows[synsets]
        vectors = self._model.store["vectors"][rows] * self._model.store["scales"][rows, None]
        for at in np.flatnonzero(rows == UNMATCHED):
            vectors[at] = self._encode(int(synsets[at]))
        return np.asarray(vectors)

    def _encode(self, index: int) -> Array:
        if not self._lexicon.is_english:
            return np.full(self._model.dimensions, np.nan, np.float32)
        if index not in self._encoded:
            synset = Synset(self._lexicon, index)
            word = "".join(synset.lemmas[:1]).replace("_", " ")
            self._encoded[index] = self._model.define(word, synset.definition)
        return self._encoded[index]


synset_vectors = cache(SynsetVectors)


def check_english(lexicon: Lexicon) -> None:
    if not lexicon.is_english:
        raise UsageError(
            f"the neural model reads English only, and {lexicon.name} is in {lexicon.language!r}; "
            "use the method `knowledge` on lemmatised text"
        )
