"""Read a passage with the encoder: parts of speech, multiwords, auxiliaries and names."""

import math
from collections.abc import Sequence

import numpy as np

from whichsense.lexicon.entries import Sense
from whichsense.lexicon.lexicon import Lexicon
from whichsense.model.encoder import Encoded, Model
from whichsense.model.pieces import CLASSES, FUNCTION_CLASS, LINK_FROM, LINK_TO, MEANING, NAME_CLASS
from whichsense.model.vectors import synset_vectors
from whichsense.text.function_words import (
    ALWAYS_FUNCTION_WORDS,
    AUXILIARY_FORMS,
    CLITICS,
    FUNCTION_WORD_BEFORE,
    FUNCTION_WORDS,
    PREPOSITIONS_AT_TIMES,
)
from whichsense.text.multiwords import Multiword
from whichsense.text.passage import Passage
from whichsense.text.rules import is_acronym
from whichsense.text.units import Senses

_FIT_WEIGHT, _FIT_OFFSET = 0.5, 0.75
_PARTED_PENALTY = 3.5
_SETTLED = 10.0
_GRAMMAR_MARGIN, _FUNCTION_MARGIN, _NAME_MARGIN = 1.0, 3.5, 2.0
"""A word is left untagged only if those classes lead by this much in log odds."""
_SETTLED_BY_GRAMMAR = AUXILIARY_FORMS | PREPOSITIONS_AT_TIMES | (CLITICS.keys() - {"n't"})
"""SemCor tags these by their use, but words such as "some" and "all" only now and then."""


class ModelJudge:
    weighs_parted_words = True

    def __init__(
        self, passage: Passage, lexicon: Lexicon, model: Model, encoded: Encoded, *, narrows: bool
    ) -> None:
        """Without `narrows`, a word keeps all its parts of speech for the method to weigh."""
        self._passage = passage
        self._lexicon = lexicon
        self._vectors = synset_vectors(model, lexicon)
        self._encoded = encoded
        self._narrows = narrows
        self._classes = (encoded.sums[:, CLASSES] / encoded.sizes[:, None]).tolist()

    def odds_of(self, multiword: Multiword) -> float:
        first, last = (self._encoded.mean([token]) for token in (multiword.first, multiword.last))
        odds = float(first[LINK_FROM] @ last[LINK_TO])
        odds -= _PARTED_PENALTY * (multiword.split or multiword.solid)
        if abs(odds) > _SETTLED:
            return odds
        # "looked up at the sky" has the shape of a phrasal verb, but none of its meanings.
        whole = self._best_fit(multiword.tokens, multiword.spelling)
        apart = max(self._best_fit([at], self._passage.words[at]) for at in multiword.tokens)
        return odds + _FIT_WEIGHT * (whole - apart) + _FIT_OFFSET if apart > -math.inf else odds

    def is_content_word(self, token: int, senses: Senses) -> bool:
        passage, classes = self._passage, self._classes[token]
        form = passage.forms[token]
        if form in ALWAYS_FUNCTION_WORDS:
            return is_acronym(passage, token)
        if "".join(passage.forms[token + 1 : token + 2]) in FUNCTION_WORD_BEFORE.get(form, ()):
            return False
        rivals = []
        if form in FUNCTION_WORDS or len(form) == 1 or form.isdigit():
            margin = _GRAMMAR_MARGIN if form in _SETTLED_BY_GRAMMAR else _FUNCTION_MARGIN
            rivals.append(classes[FUNCTION_CLASS] - margin)
        if passage.words[token][0].isupper():
            if self._is_beside_name(token):
                rivals.append(classes[NAME_CLASS])
            elif not self._is_famous(senses):
                rivals.append(classes[NAME_CLASS] - _NAME_MARGIN)
        return not rivals or max(rivals) < max(classes[self._lexicon.sense_pos(s)] for s in senses)

    def narrow(self, tokens: Sequence[int], senses: Senses) -> Senses:
        if not self._narrows:
            return senses
        parts = [self._lexicon.sense_pos(sense) for sense in senses]
        best = max(sorted(set(parts)), key=lambda pos: sum(self._classes[t][pos] for t in tokens))
        return tuple(sense for sense, pos in zip(senses, parts, strict=True) if pos == best)

    def _is_beside_name(self, token: int) -> bool:
        around = self._classes[max(token - 1, 0) : token] + self._classes[token + 1 : token + 2]
        return any(classes[NAME_CLASS] == max(classes) for classes in around)

    def _is_famous(self, senses: Senses) -> bool:
        """Whether the lexicon has a name as a place or the like, or as a person who has no
        namesake there or is often meant."""
        capitalised = self._lexicon.store["sense_capitalised"]
        named = [Sense(self._lexicon, sense) for sense in senses if capitalised[sense]]
        return len(named) == len(senses) and (
            len(named) == 1 or any(s.count or s.synset.supersense != "noun.person" for s in named)
        )

    def _best_fit(self, tokens: Sequence[int], spelling: str) -> float:
        senses = list(self._lexicon.lemmas.candidates(spelling))
        vectors = self._vectors[self._lexicon.store["sense_synset"][senses]]
        return float(np.vecdot(vectors, self._encoded.mean(tokens)[MEANING]).max(initial=-math.inf))
