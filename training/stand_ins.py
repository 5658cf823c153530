"""Examples of rare senses, made by putting their word where a word of like meaning stood.

"A heron flew over the marsh" becomes "A crane flew over the marsh", labelled with the bird.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from training.inflection import inflected
from training.labels import Labelled, Use
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.records import ADJECTIVE, NOUN, VERB
from whichsense.lexicon.store import Array
from whichsense.model.pieces import PieceMaker, Pieces

_POS_ODDS = {NOUN: 1.0, VERB: 0.3, ADJECTIVE: 0.3}
_RELATIVES = 12
_LEAST_LIKENESS = 0.55
_CLEAR_LEAD = 0.2
"""A rival sense counts as wrong only if the relative is this much less like it."""
_SHARPNESS = 8.0
_PIECES_POWER = 2.5
"""The more pieces a word has, the rarer it is, and the less often it is drawn."""
_WEIGHT = 0.7
_ENOUGH_USES = 12
_WORDS_AROUND = (5, 12)


class _Pairing(NamedTuple):
    sense: int
    relative: int
    rivals: tuple[int, ...]


class StandIns:
    def __init__(self, sentences: Iterable[Labelled], lexicon: Lexicon, space: Array) -> None:
        self._uses: dict[int, list[tuple[Pieces, Use]]] = defaultdict(list)
        for sentence in sentences:
            for use in sentence.uses:
                self._uses[lexicon.sense_synset[use.sense]].append((sentence.pieces, use))
        pairings = [item for pos in _POS_ODDS for item in self._pair(lexicon, space, pos)]
        self._pairings = [pairing for pairing, _ in pairings]
        self._odds = np.array([odds for _, odds in pairings])

    def draw(
        self, count: int, lexicon: Lexicon, maker: PieceMaker, random: np.random.Generator
    ) -> Iterator[Labelled]:
        """At most `count`: a draw that finds the word itself in the sentence is dropped."""
        lemmas = [lexicon.lemmas.names[lexicon.sense_lemma[p.sense]] for p in self._pairings]
        odds = self._odds / np.diff(maker.words(lemmas).starts) ** _PIECES_POWER
        for index in random.choice(len(odds), count, p=odds / odds.sum()) if len(odds) else ():
            sense, relative, rivals = self._pairings[index]
            uses = self._uses[relative]
            pieces, use = uses[random.integers(len(uses))]
            word = inflected(lexicon, maker, lemmas[index], lexicon.sense_pos(sense), use.ending)
            if lexicon.sense_lemma[use.sense] != lexicon.sense_lemma[sense]:
                labelled, at = _spliced(pieces, use, maker.words([word]), random)
                span = labelled.span(at, at)
                labelled.add_choice(lexicon, span, rivals, [sense], counts=None, weight=_WEIGHT)
                yield labelled

    def _pair(self, lexicon: Lexicon, space: Array, pos: int) -> Iterator[tuple[_Pairing, float]]:
        """Each sense of an ambiguous word with its nearest relatives in use, and their odds."""
        store = lexicon.store
        used = np.array([s for s in self._uses if lexicon.synset_pos[s] == pos], int)
        plenty = np.sqrt([min(len(self._uses[synset]), _ENOUGH_USES) for synset in used])
        vectors = space[used].T.copy()
        for lemma, name in enumerate(lexicon.lemmas.names.tolist()):
            senses = np.array(lexicon.lemmas.senses(lemma, pos), int)
            senses = senses[~store["sense_capitalised"][senses]]
            if len(senses) < 2 or not name.isalpha():
                continue
            likeness = space[store["sense_synset"][senses]] @ vectors
            counts = store["sense_frequency"][senses]
            for sense, own, count in zip(senses.tolist(), likeness, counts, strict=True):
                # The rare senses of common words have most to gain.
                need = _POS_ODDS[pos] * (2 + np.log1p(counts.sum())) / np.sqrt(1 + count)
                for relative, wrong, odds in _telling_relatives(own, likeness, plenty):
                    rivals = tuple(senses[wrong].tolist())
                    yield _Pairing(sense, int(used[relative]), rivals), float(need * odds)


def _telling_relatives(
    own: Array, likeness: Array, plenty: Array
) -> Iterator[tuple[int, Array, float]]:
    """The relatives that set a sense apart, each with the senses it rules out, and its odds.

    `likeness` has a row for each of the word's senses, `own` among them, and a column for each
    synset in use.
    """
    near = np.flatnonzero(own > _LEAST_LIKENESS)
    near = near[np.argsort(-own[near], kind="stable")[:_RELATIVES]]
    leads = own[near] - likeness[:, near]
    wrong = leads > _CLEAR_LEAD
    suits_no_rival_better = leads.min(0) > -_CLEAR_LEAD / 2
    shares = np.exp(_SHARPNESS * own[near]) * plenty[near] * suits_no_rival_better
    odds = shares / max(shares.sum(), 1) * (leads * wrong).sum(0) / (len(likeness) - 1)
    return ((near[at], wrong[:, at], odds[at]) for at in np.flatnonzero(odds))


def _spliced(
    sentence: Pieces, use: Use, word: Pieces, random: np.random.Generator
) -> tuple[Labelled, int]:
    """The words around a use, with `word` in its place; and where that is among them."""
    before, after = random.integers(*_WORDS_AROUND, 2)
    first, stop = max(use.first - before, 0), min(use.last + 1 + after, len(sentence.starts) - 1)
    low, start, end, high = sentence.starts[[first, use.first, use.last + 1, stop]]
    types = word.types + sentence.types[start] * (use.first == 0)
    sizes = np.diff(sentence.starts)
    pieces = Pieces(
        np.concatenate((sentence.ids[low:start], word.ids, sentence.ids[end:high])),
        np.concatenate((sentence.types[low:start], types, sentence.types[end:high])),
        np.cumsum([0, *sizes[first : use.first], len(word.ids), *sizes[use.last + 1 : stop]]),
    )
    return Labelled(pieces), use.first - first
