"""Read a passage by rules alone. A word with no tag keeps all its parts of speech."""

from collections.abc import Sequence

from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.records import NOUN, VERB
from whichsense.text.function_words import (
    ALWAYS_FUNCTION_WORDS,
    ARTICLES,
    AUXILIARY_FORMS,
    FUNCTION_WORD_BEFORE,
    FUNCTION_WORDS,
)
from whichsense.text.multiwords import HYPHENS, Multiword
from whichsense.text.passage import Passage
from whichsense.text.units import Senses

_BEFORE_MAIN_VERB = frozenset(
    {"not", "n't", "never", "also", "just", "already", "always", "still", "ever", "all"}
    | {"i", "you", "he", "she", "it", "we", "they"}
)
_LOOK_AHEAD = 4


class RuleJudge:
    weighs_parted_words = False

    def __init__(self, passage: Passage, lexicon: Lexicon) -> None:
        self._passage = passage
        self._lexicon = lexicon
        self._english = lexicon.is_english

    def odds_of(self, multiword: Multiword) -> float:
        if not self._english:
            return 1
        forms = self._passage.forms[multiword.first : multiword.last + 1]
        if forms[0] in ARTICLES or forms[0] in AUXILIARY_FORMS:  # "the street", "is on"
            return 0
        return not all(form in FUNCTION_WORDS or form in HYPHENS for form in forms)

    def is_content_word(self, token: int, senses: Senses) -> bool:
        form = self._passage.forms[token]
        if not self._english:
            return True
        if form in AUXILIARY_FORMS:
            return not self._is_auxiliary(token)
        if form in FUNCTION_WORDS:
            tags = self._passage.tags
            is_noun = tags is not None and tags[token] == NOUN and form not in ALWAYS_FUNCTION_WORDS
            return is_noun or is_acronym(self._passage, token)
        return len(form) > 1 and not form.isdigit()

    def narrow(self, tokens: Sequence[int], senses: Senses) -> Senses:
        if len(tokens) == 1 and self._passage.forms[tokens[0]] in AUXILIARY_FORMS and self._english:
            return tuple(s for s in senses if self._lexicon.sense_pos(s) == VERB) or senses
        return senses

    def _is_auxiliary(self, token: int) -> bool:
        """Whether a form of "be", "have" or "do" leads up to another verb."""
        forms, lemmas = self._passage.forms, self._lexicon.lemmas
        ahead = forms[token + 1 : token + 1 + _LOOK_AHEAD]
        following = next((f for f in ahead if f not in _BEFORE_MAIN_VERB and f[-2:] != "ly"), "")
        if forms[token] in ("do", "does", "did"):
            return "".join(ahead[:1]) in FUNCTION_WORD_BEFORE[forms[token]] or (
                following not in FUNCTION_WORDS - AUXILIARY_FORMS
                and ahead[:1] != [following]
                and bool(lemmas.spellings(following, VERB))
            )
        stems = () if following.endswith("s") else lemmas.stems(following, VERB)
        return any(lemmas.spellings(stem, VERB) for stem in stems)


def is_acronym(passage: Passage, token: int) -> bool:
    """Whether a word is in capitals among words that are not: "the US economy"."""
    word = passage.words[token]
    if len(word) == 1 or not word.isupper():
        return False
    around = passage.words[max(token - 2, 0) : token] + passage.words[token + 1 : token + 3]
    return any(map(str.islower, around)) and not any(w.isupper() for w in around if len(w) > 1)
