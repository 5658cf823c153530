"""Compile definitions and examples to integer tokens, for the gloss measures."""

import re
from collections.abc import Sequence

import numpy as np

from whichsense.lexicon.lemmas import LemmaIndex
from whichsense.lexicon.records import SynsetRecord
from whichsense.lexicon.store import Array, Store, ragged, row_starts, string_column

_GLOSS_WORD = re.compile(r"\w+(?:['-]\w+)*")


def gloss_words(text: str) -> list[str]:
    """The lower-case words of a gloss. Punctuation is dropped; inner hyphens stay."""
    return _GLOSS_WORD.findall(text.lower())


def gloss_arrays(synsets: Sequence[SynsetRecord]) -> dict[str, Array]:
    """Glosses as segments: a synset's definition, then each of its examples.

    - `gloss_vocabulary` (strings): the word of each token.
    - `segment_tokens` (ragged): the tokens of each segment.
    - `synset_segments_starts`: each synset's first segment, which is its definition.
    """
    vocabulary: dict[str, int] = {}
    segments = [
        [vocabulary.setdefault(word, len(vocabulary)) for word in gloss_words(text)]
        for synset in synsets
        for text in (synset.definition, *synset.examples)
    ]
    return {
        **string_column("gloss_vocabulary", vocabulary),
        **ragged("segment_tokens", segments),
        "synset_segments_starts": row_starts(1 + len(synset.examples) for synset in synsets),
    }


def base_form_tokens(store: Store) -> Array:
    """For each word of `gloss_vocabulary`, the token that all forms of its lemma share."""
    lemmas = LemmaIndex(store)
    tokens = store.strings("gloss_vocabulary").positions()
    bases = []
    for token, word in enumerate(list(tokens)):
        senses = lemmas.candidates(word)
        lemma = lemmas.names[store["sense_lemma"][senses[0]]] if senses else word
        bases.append(tokens.setdefault(lemma, token))
    return np.array(bases, np.int32)
