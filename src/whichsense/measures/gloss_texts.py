"""Which glosses stand for a synset, and which of their words count as the same."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from whichsense.errors import check_choice
from whichsense.lexicon.entries import RELATION_GROUPS
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array, spread
from whichsense.text.function_words import GLOSS_STOP_WORDS

OWN_TEXTS = ("definition", "examples")
RELATED_TEXTS = (
    *("hypernym", "hyponym", "holonym", "meronym"),
    *("attribute", "similar_to", "also_see", "pertainym"),
)
TEXTS = (*OWN_TEXTS, *RELATION_GROUPS)

Matching = str | Callable[[str], str]
"""Words match in their "exact" form, their "base" form, or as a function spells them."""


class Segments(NamedTuple):
    """Synset s has `segments[starts[s]:starts[s + 1]]`, text by text."""

    starts: Array
    segments: Array
    texts: Array


def segments_of_texts(
    lexicon: Lexicon, texts: Sequence[str], *, examples: bool = False
) -> Segments:
    """With `examples`, a related synset brings its examples as well as its definition."""
    firsts = lexicon.store["synset_segments_starts"]
    everyone = np.arange(len(lexicon))
    owners, segments = [], []
    for text in texts:
        check_choice("gloss text", text, TEXTS)
        sources, targets = everyone, everyone
        if text not in OWN_TEXTS:
            instances = (f"instance_{text}",) if text in ("hypernym", "hyponym") else ()
            sources, targets = lexicon.links((text, *instances))
        whole = text == "examples" or (examples and text != "definition")
        lows = firsts[targets] + (text == "examples")
        places, starts = spread(lows, firsts[targets + 1] if whole else lows + 1)
        owners.append(np.repeat(sources, np.diff(starts)))
        segments.append(places)
    order = np.argsort(all_owners := np.concatenate(owners), kind="stable")
    numbers = np.repeat(np.arange(len(texts), dtype=np.uint8), [len(part) for part in owners])
    starts = np.concatenate(([0], np.cumsum(np.bincount(all_owners, minlength=len(lexicon)))))
    return Segments(starts, np.concatenate(segments)[order], numbers[order])


def word_classes(lexicon: Lexicon, matching: Matching) -> tuple[Array, Array]:
    """For each gloss word, the token that its matches share, and whether it is a stop word."""
    words = vocabulary(lexicon)
    if callable(matching):
        firsts: dict[str, int] = {}
        classes = np.array(
            [firsts.setdefault(matching(w), i) for i, w in enumerate(words)], np.int32
        )
    else:
        check_choice("matching", matching, ("exact", "base"))
        exact = np.arange(len(words), dtype=np.int32)
        classes = lexicon.store["gloss_base_forms"] if matching == "base" else exact
    is_stop = np.fromiter(map(GLOSS_STOP_WORDS.__contains__, words), np.bool_, len(words))
    is_stop |= is_stop[classes]
    return np.where(is_stop, np.arange(len(words), dtype=np.int32), classes), is_stop


@cache
def vocabulary(lexicon: Lexicon) -> list[str]:
    return lexicon.store.strings("gloss_vocabulary").tolist()


@cache
def token_of_word(lexicon: Lexicon) -> dict[str, int]:
    return lexicon.store.strings("gloss_vocabulary").positions()


@cache
def base_classes(lexicon: Lexicon) -> tuple[Array, Array]:
    return word_classes(lexicon, "base")
