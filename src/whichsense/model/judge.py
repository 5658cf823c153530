"""Read a passage with the encoder: parts of speech, multiwords, auxiliaries and names."""

from collections.abc import Sequence

from whichsense.lexicon.lexicon import Lexicon
from whichsense.model.encoder import Encoded
from whichsense.model.pieces import CLASSES, FUNCTION_CLASS, LINK_FROM, LINK_TO, NAME_CLASS
from whichsense.text.function_words import ALWAYS_FUNCTION_WORDS, FUNCTION_WORDS
from whichsense.text.multiwords import Multiword
from whichsense.text.passage import Passage
from whichsense.text.rules import is_acronym
from whichsense.text.units import Senses


class ModelJudge:
    finds_split_verbs = True

    def __init__(
        self, passage: Passage, lexicon: Lexicon, encoded: Encoded, *, narrows: bool
    ) -> None:
        """Without `narrows`, a word keeps all its parts of speech for the method to weigh."""
        self._passage = passage
        self._lexicon = lexicon
        self._encoded = encoded
        self._narrows = narrows
        self._classes = encoded.sums[:, CLASSES].tolist()

    def is_meant(self, multiword: Multiword) -> bool:
        if multiword.hyphenated:
            return True
        first, last = self._encoded.sums[multiword.first], self._encoded.sums[multiword.last]
        return bool(first[LINK_FROM] @ last[LINK_TO] > 0)

    def is_content_word(self, token: int, senses: Senses) -> bool:
        passage, classes = self._passage, self._classes[token]
        form = passage.forms[token]
        if form in ALWAYS_FUNCTION_WORDS:
            return is_acronym(passage, token)
        rivals = []
        if form in FUNCTION_WORDS or len(form) == 1 or form.isdigit():
            rivals.append(classes[FUNCTION_CLASS])
        if passage.words[token][0].isupper() and not self._is_famous(token, senses):
            rivals.append(classes[NAME_CLASS])
        return not rivals or max(rivals) < max(classes[self._lexicon.sense_pos(s)] for s in senses)

    def narrow(self, tokens: Sequence[int], senses: Senses) -> Senses:
        if not self._narrows:
            return senses
        parts = [self._lexicon.sense_pos(sense) for sense in senses]
        best = max(sorted(set(parts)), key=lambda pos: sum(self._classes[t][pos] for t in tokens))
        return tuple(sense for sense, pos in zip(senses, parts, strict=True) if pos == best)

    def _is_famous(self, token: int, senses: Senses) -> bool:
        """A name that stands alone and has one bearer in the lexicon, as "Shakespeare" has."""
        around = self._classes[max(token - 1, 0) : token] + self._classes[token + 1 : token + 2]
        alone = all(classes[NAME_CLASS] < max(classes) for classes in around)
        return (
            alone and len(senses) == 1 and bool(self._lexicon.store["sense_capitalised"][senses[0]])
        )
