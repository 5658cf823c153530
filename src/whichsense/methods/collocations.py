"""Evidence from the lexicon's examples: the words that stand right beside a sense."""

from functools import cache

import numpy as np

from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.records import VERB
from whichsense.lexicon.store import Array
from whichsense.measures.gloss_texts import base_classes, token_of_word
from whichsense.methods.method import Reading

_STARTS_OBJECT = "the a an his her my your their its our this that him me them it us"
BEFORE, AFTER, FORM = range(3)


class Collocations:
    def __init__(self, lexicon: Lexicon) -> None:
        store = lexicon.store
        self._lexicon = lexicon
        self._tokens = token_of_word(lexicon)
        classes, is_stop = base_classes(lexicon)
        self._size = len(classes) + 1
        # One more token stands for no word, or one that no gloss has.
        self._classes = np.append(classes, self._size - 1)
        self._is_stop = np.append(is_stop, False)
        objects = [self._tokens[word] for word in _STARTS_OBJECT.split() if word in self._tokens]
        self._object = objects[0] if objects else -1
        self._after = self._classes.copy()
        self._after[objects] = self._object  # All that start an object count as one word.

        tokens, starts, firsts = (
            store["segment_tokens"],
            store["segment_tokens_starts"],
            store["synset_segments_starts"],
        )
        segments = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
        synsets = np.repeat(np.arange(len(lexicon)), np.diff(firsts))[segments]
        places = np.flatnonzero(segments != firsts[synsets])
        bases = np.append(store["gloss_base_forms"], self._size - 1)
        lemma_tokens = np.array(
            [self._tokens.get(name, -1) for name in lexicon.lemmas.names.tolist()]
        )
        own = self._keys(store["sense_synset"], bases[lemma_tokens[store["sense_lemma"]]])
        places = places[_contains(np.sort(own), self._keys(synsets[places], bases[tokens[places]]))]
        before = places[places > starts[segments[places]]]
        after = places[places + 1 < starts[segments[places] + 1]]
        self._seen = [
            np.sort(self._keys(synsets[before], self._classes[tokens[before - 1]])),
            np.sort(self._keys(synsets[after], self._after[tokens[after + 1]])),
            np.sort(self._keys(synsets[places], tokens[places])),
        ]

    def matches(self, reading: Reading) -> dict[str, Array]:
        """For each wanted sense, whether an example of it has what the text has."""
        wanted, forms = reading.wanted, [*reading.passage.forms, ""]
        places = [(unit.first - 1, unit.last + 1, unit.first) for unit in wanted.units]
        before, after, form = np.array(
            [[self._tokens.get(forms[at], -1) for at in row] for row in places]
        ).T[:, wanted.owners]
        seen = [
            _contains(keys, self._keys(wanted.synsets, tokens))
            for keys, tokens in zip(
                self._seen,
                (self._classes[before], self._after[after], form % self._size),
                strict=True,
            )
        ]
        has_object = self._after[after] == self._object
        is_verb = self._lexicon.store["synset_pos"][wanted.synsets] == VERB
        return {
            "function word before": seen[BEFORE] & self._is_stop[before],
            "function word after": seen[AFTER] & self._is_stop[after] & ~has_object,
            "content word beside": (seen[BEFORE] & ~self._is_stop[before])
            | (seen[AFTER] & ~self._is_stop[after]),
            "object": seen[AFTER] & has_object & is_verb,
            "same form": seen[FORM],
        }

    def _keys(self, synsets: Array, tokens: Array) -> Array:
        return np.asarray(synsets.astype(np.int64) * self._size + tokens)


collocations = cache(Collocations)


def _contains(ordered: Array, values: Array) -> Array:
    if not len(ordered):
        return np.zeros(len(values), bool)
    return np.asarray(ordered.take(np.searchsorted(ordered, values), mode="clip") == values)
