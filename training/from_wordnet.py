"""Labels from WordNet's own examples and definitions, which cover the senses SemCor lacks."""

from collections.abc import Iterator
from typing import NamedTuple

from training.labels import Labelled, Span
from whichsense.lexicon.entries import Synset
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array
from whichsense.model.pieces import PieceMaker
from whichsense.text.function_words import FUNCTION_WORDS
from whichsense.text.multiwords import Multiword, multiword_finder
from whichsense.text.passage import Passage

_GUESSED_WEIGHT = 0.5
_HEADWORD_WORDS = 2


class _Mention(NamedTuple):
    words: Multiword
    senses: list[int]


def label_examples(synset: Synset, maker: PieceMaker) -> Iterator[Labelled]:
    """Each example in which a word of the synset can be found."""
    lexicon = synset.lexicon
    for number, example in enumerate(synset.examples, synset.index):
        # Half are dressed as sentences, lest a lower-case start come to stand for rare senses.
        text = example[0].upper() + example[1:] + "." if number % 2 else example
        passage = Passage.from_text(text)
        if mention := next(_mentions(passage, lexicon, {synset.index}, function_words=True), None):
            labelled = Labelled(maker.words(passage.words))
            words = mention.words
            span = _add(labelled, lexicon, mention, counts=None)
            labelled.classes.append((*span, lexicon.synset_pos[synset.index]))
            if not words.split:
                labelled.add_use(
                    lexicon, words.first, words.last, words.spelling, mention.senses[0]
                )
            labelled.add_plain_nouns(lexicon, passage.words)
            if words.last > words.first and not words.hyphenated:
                labelled.add_link(words.first, words.last, meant=True)
            yield labelled


def label_definition(synset: Synset, word: str, maker: PieceMaker, counts: Array) -> Labelled:
    """ "word: definition", with the word's sense, and those of words that name related synsets."""
    lexicon = synset.lexicon
    labelled = Labelled(maker.definition(word, synset.definition), defines=synset.index)
    candidates = lexicon.lemmas.candidates(word, lexicon.synset_pos[synset.index])
    if right := [sense for sense in candidates if lexicon.sense_synset[sense] == synset.index]:
        span = labelled.span(0, 0)
        labelled.add_choice(lexicon, span, candidates, right, counts=None, weight=_GUESSED_WEIGHT)
    passage = Passage.from_text(synset.definition)
    for words, senses in _mentions(passage, lexicon, _related(synset), function_words=False):
        if len(senses) == 1:
            first, last = words.first + _HEADWORD_WORDS, words.last + _HEADWORD_WORDS
            mention = _Mention(words._replace(first=first, last=last), senses)
            _add(labelled, lexicon, mention, counts=counts, weight=_GUESSED_WEIGHT)
    return labelled


def _related(synset: Synset) -> set[int]:
    """Synsets one link away, then those above the synset and above what it derives from."""
    store = synset.lexicon.store
    linked = store["link_target"][slice(*store["link_starts"][synset.index : synset.index + 2])]
    related = set(linked.tolist())
    for source in (synset, *synset.related("derivation")):
        row = slice(*store["ancestors_starts"][source.index : source.index + 2])
        related.update(store["ancestors"][row][store["ancestor_links"][row] <= 3].tolist())
    return related


def _mentions(
    passage: Passage, lexicon: Lexicon, synsets: set[int], *, function_words: bool
) -> Iterator[_Mention]:
    """The words that can mean one of `synsets`, longest first and without overlap."""
    options = multiword_finder(lexicon).find(passage, parted=True)
    options.sort(key=lambda multiword: -len(multiword.tokens))
    options += [
        Multiword(at, at, word)
        for at, word in enumerate(passage.words)
        if function_words or word.lower() not in FUNCTION_WORDS
    ]
    taken: set[int] = set()
    for words in options:
        candidates = lexicon.lemmas.candidates(words.spelling)
        senses = [sense for sense in candidates if lexicon.sense_synset[sense] in synsets]
        if senses and taken.isdisjoint(words.tokens):
            taken.update(words.tokens)
            yield _Mention(words, senses)


def _add(
    labelled: Labelled,
    lexicon: Lexicon,
    mention: _Mention,
    *,
    counts: Array | None,
    weight: float = 1.0,
) -> Span:
    words, right = mention
    first, last = words.first, words.last
    span = labelled.span(first, first, last) if words.split else labelled.span(first, last)
    candidates = lexicon.lemmas.candidates(words.spelling, lexicon.sense_pos(right[0]))
    labelled.add_choice(lexicon, span, candidates, right, counts=counts, weight=weight)
    return span
