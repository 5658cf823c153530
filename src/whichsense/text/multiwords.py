"""Find the runs of tokens that could be a multiword of the lexicon, inflected or not."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from whichsense.lexicon.entries import Sense
from whichsense.lexicon.keys import loose_form
from whichsense.lexicon.lemmas import IMPERSONAL
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.records import NOUN, VERB
from whichsense.text.function_words import AUXILIARY_FORMS, PARTICLES
from whichsense.text.passage import Passage

HYPHENS = frozenset("-_")

_LONGEST_OBJECT = 4
_ENDS_OBJECT = PARTICLES | AUXILIARY_FORMS | {"to", "and", "or", "but", "with", "for", "at", "as"}
_ALSO_SOLID = frozenset({("per", "cent"), ("any", "more"), ("some", "day")})
"""Listed, because most pairs that spell a word do not mean it: "green house", "any way"."""
_CACHED_WORDS = 1 << 16


class Multiword(NamedTuple):
    first: int
    last: int
    spelling: str
    """What to look up, as written."""
    hyphenated: bool = False
    """Written without a space, so surely meant as one word."""
    split: bool = False
    """Only `first` and `last` belong to it: "gave it up"."""
    solid: bool = False
    """The lexicon writes it as one word: "per cent"."""

    @property
    def tokens(self) -> range | tuple[int, int]:
        return (self.first, self.last) if self.split else range(self.first, self.last + 1)


class MultiwordFinder:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._lemmas = lexicon.lemmas
        self._prefixes = lexicon.lemmas.multiword_prefixes
        self._variants = lru_cache(_CACHED_WORDS)(self._list_variants)
        self._openings = lru_cache(_CACHED_WORDS)(self._list_openings)

    def find(self, passage: Passage, *, parted: bool = False) -> list[Multiword]:
        """Every possible multiword, overlapping or not; with `parted`, split and solid ones too."""
        found: list[Multiword] = []
        forms = passage.forms
        for start, stop in pairwise(passage.sentences):
            for first in range(start, stop - 1):
                if (openings := self._openings(forms[first])) or forms[first + 1] == "-":
                    found += self._starting_at(passage, first, stop, openings)
                if parted and forms[first + 1] in PARTICLES:
                    found += self._split_before(passage, first + 1, start)
                if parted and (forms[first], forms[first + 1]) in _ALSO_SOLID:
                    spelling = passage.words[first] + passage.words[first + 1]
                    found.append(Multiword(first, first + 1, spelling, solid=True))
        return found

    def _starting_at(
        self, passage: Passage, first: int, stop: int, prefixes: list[str]
    ) -> Iterator[Multiword]:
        forms, lemmas = passage.forms, self._lemmas
        spelling, joint, unspaced, spaced_hyphen = passage.words[first], " ", True, False
        for last in range(first + 1, stop):
            form, touches = forms[last], passage.ends[last - 1] == passage.starts[last]
            unspaced &= touches
            if form in HYPHENS and joint == " ":
                joint, spaced_hyphen = form, spaced_hyphen or not touches
                continue
            if form == "'s" or (form == "'" and touches):
                spelling += form
                grown = [prefix + form for prefix in prefixes]
            else:
                spelling += joint + passage.words[last]
                grown = [f"{prefix}_{end}" for prefix in prefixes for end in self._variants(form)]
            senses = any(map(lemmas.has_loose_form, grown)) and lemmas.candidates(spelling)
            # Between spaces it is a dash, unless tokens came that way and the lemma has a hyphen.
            if senses and (not spaced_hyphen or "-" in Sense(self._lexicon, senses[0]).lemma):
                yield Multiword(first, last, spelling, unspaced and form[0] != "'")
            elif (
                unspaced and joint == "-" and lemmas.candidates(solid := spelling.replace("-", ""))
            ):
                yield Multiword(first, last, solid, hyphenated=True)  # "to-day", "re-set"
            possessive = last + 1 < stop and forms[last + 1] in ("'s", "'")
            prefixes = [prefix for prefix in grown if possessive or prefix in self._prefixes]
            joint = " "
            if not prefixes:
                return

    def _split_before(self, passage: Passage, particle: int, start: int) -> Iterator[Multiword]:
        forms = passage.forms
        for verb in range(particle - 2, max(start, particle - 1 - _LONGEST_OBJECT) - 1, -1):
            if forms[verb + 1] in _ENDS_OBJECT or not forms[verb + 1][-1:].isalnum():
                return
            spelling = f"{passage.words[verb]} {passage.words[particle]}"
            if forms[verb] not in AUXILIARY_FORMS and self._lemmas.candidates(spelling, VERB):
                yield Multiword(verb, particle, spelling, split=True)

    def _list_variants(self, form: str) -> list[str]:
        stems = (*self._lemmas.stems(form, NOUN), *self._lemmas.stems(form, VERB))
        return list(dict.fromkeys(map(loose_form, (form, *stems, IMPERSONAL.get(form, form)))))

    def _list_openings(self, form: str) -> list[str]:
        return [
            variant
            for variant in self._variants(form)
            if any(variant + ending in self._prefixes for ending in ("", "'s", "'"))
        ]


@cache
def multiword_finder(lexicon: Lexicon) -> MultiwordFinder:
    return MultiwordFinder(lexicon)
