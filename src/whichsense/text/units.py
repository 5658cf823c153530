"""Group a passage's tokens into units: the words and multiwords that can take a sense."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from whichsense.lexicon.keys import index_form
from whichsense.lexicon.lemmas import ALL_POS
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.records import NOUN, VERB
from whichsense.text.function_words import CLITICS
from whichsense.text.multiwords import Multiword, multiword_finder
from whichsense.text.passage import Passage, Target
from whichsense.text.tags import NO_SENSE

Senses = tuple[int, ...]


class Unit(NamedTuple):
    first: int
    last: int
    senses: Senses
    """Its candidates, the likeliest first."""
    satellites: tuple[int, ...] = ()
    """Its tokens outside `first` to `last`, such as the particle of "gave it up"."""
    target: Target | None = None


class Judge(Protocol):
    """Decides what the lexicon and the input's tags leave open."""

    weighs_parted_words: bool

    def odds_of(self, multiword: Multiword) -> float:
        """Over 0 if it is meant. Of two that overlap and are equally long, the higher wins."""
        ...

    def is_content_word(self, token: int, senses: Senses) -> bool: ...

    def narrow(self, tokens: Sequence[int], senses: Senses) -> Senses:
        """Those of the senses, at least one, that suit these tokens' part of speech."""
        ...


def find_units(passage: Passage, lexicon: Lexicon, judge: Judge) -> list[Unit]:
    """Units in order of position. Targets claim their tokens first, then longer multiwords."""
    finder = _UnitFinder(passage, lexicon, judge)
    units = [*filter(None, map(finder.target, passage.targets or ()))]
    units += filter(None, map(finder.multiword, finder.multiwords))
    units += filter(None, map(finder.word, finder.free_tokens()))
    return sorted(units, key=lambda unit: unit.first)


class _UnitFinder:
    def __init__(self, passage: Passage, lexicon: Lexicon, judge: Judge) -> None:
        self._passage = passage
        self._lexicon = lexicon
        self._candidates = lexicon.lemmas.candidates
        self._judge = judge
        self._tags = passage.tags or [None] * len(passage.words)
        self._taken = [False] * len(passage.words)
        self.multiwords: list[Multiword] = []
        # Data that fixes its targets' lemmas has joined its multiwords already.
        if not (passage.targets and all(target.fixed for target in passage.targets)):
            found = multiword_finder(lexicon).find(passage, parted=judge.weighs_parted_words)
            odds = {m: math.inf if m.hyphenated else judge.odds_of(m) for m in found}
            meant = (multiword for multiword in found if odds[multiword] > 0)
            self.multiwords = sorted(meant, key=lambda m: (-len(m.tokens), m.split, -odds[m]))

    def free_tokens(self) -> list[int]:
        tags = self._tags
        return [at for at, taken in enumerate(self._taken) if not taken and tags[at] != NO_SENSE]

    def target(self, target: Target) -> Unit | None:
        first, last, pos = target.first, target.last, target.pos
        if target.fixed and target.lemma and (senses := self._of_lemma(target.lemma, pos)):
            return self._claim(Unit(first, last, senses, target.satellites, target), pos)
        if target.satellites:
            tokens = sorted({*range(first, last + 1), *target.satellites})
            spelling = " ".join(self._passage.words[at] for at in tokens)
            if senses := self._candidates(spelling, pos) or self._candidates(spelling):
                return self._claim(Unit(first, last, senses, target.satellites, target), None)
        else:
            for multiword in self.multiwords:
                covers = first in multiword.tokens and last in multiword.tokens
                if covers and (unit := self.multiword(multiword, pos)):
                    return unit._replace(target=target)
        written = self._passage.slice(first, last)
        senses = self._candidates(CLITICS.get(index_form(written), written), pos)
        senses = senses or self._of_lemma(target.lemma or "", pos)
        return self._claim(Unit(first, last, senses, (), target), pos) if senses else None

    def multiword(self, multiword: Multiword, pos: int | None = None) -> Unit | None:
        first, last = multiword.first, multiword.last
        if any(self._taken[at] for at in multiword.tokens):
            return None
        if multiword.split and pos not in (None, VERB):
            return None
        senses = self._candidates(multiword.spelling, VERB if multiword.split else pos)
        if pos is None:
            senses = self._suiting_tags(multiword, senses)
        if not senses:
            return None
        unit = Unit(first, first, senses, (last,)) if multiword.split else Unit(first, last, senses)
        return self._claim(unit, pos)

    def word(self, token: int) -> Unit | None:
        passage, pos = self._passage, self._tags[token]
        lemma = passage.lemmas[token] if passage.lemmas else None
        written = CLITICS.get(passage.forms[token], passage.words[token])
        senses = (lemma and self._of_lemma(lemma, pos)) or self._candidates(written, pos)
        if not senses or not self._judge.is_content_word(token, senses):
            return None
        return Unit(
            token, token, senses if pos is not None else self._judge.narrow((token,), senses)
        )

    def _claim(self, unit: Unit, pos: int | None) -> Unit:
        tokens = (*range(unit.first, unit.last + 1), *unit.satellites)
        for at in tokens:
            self._taken[at] = True
        return (
            unit._replace(senses=self._judge.narrow(tokens, unit.senses)) if pos is None else unit
        )

    def _of_lemma(self, lemma: str, pos: int | None) -> Senses:
        lemmas, form = self._lexicon.lemmas, index_form(lemma)
        return tuple(
            sense
            for part in (ALL_POS if pos is None else (pos,))
            for spelling in lemmas.spellings(form, part)
            for sense in lemmas.senses(spelling, part)
        )

    def _suiting_tags(self, multiword: Multiword, senses: Senses) -> Senses:
        """With tags, a verb must start with a verb, and a noun hold a noun and end in no verb."""
        tags = [self._tags[at] for at in multiword.tokens]
        if None in tags or multiword.hyphenated:
            return senses
        suits = {VERB: tags[0] == VERB, NOUN: NOUN in tags and tags[-1] != VERB}
        return tuple(s for s in senses if suits.get(self._lexicon.sense_pos(s), True))
