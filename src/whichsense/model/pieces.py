"""Words as the encoder's input, and the layout of its output. Training shares both."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from whichsense.errors import DataError
from whichsense.lexicon.store import Array
from whichsense.text.tokens import token_spans, well_formed

WINDOW = 128
"""The most pieces in one pass, with the two that open and close it."""
ROOM = WINDOW - 2

FUNCTION_CLASS, NAME_CLASS = 4, 5
"""Word classes after the four parts of speech."""

CLASSES = slice(0, 6)
LINK_FROM = slice(6, 38)
LINK_TO = slice(38, 70)
"""The dot product of a first word's `LINK_FROM` and a last word's `LINK_TO` is the log odds
that a multiword is meant."""
MEANING = slice(70, None)

LOWER_CASE, CAPITALISED, DEFINITION = range(3)
"""Piece types. The vocabulary has no capitals, so they come in this way."""

MASK = "[MASK]"

_MAX_WORD_PIECES = 16
_MAX_WORD_LENGTH = 100
_CACHED_WORDS = 1 << 16
_TREEBANK_SPELLINGS = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")", "--": "-"}
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014_", "''\"\"-- ")


class Pieces(NamedTuple):
    ids: Array
    types: Array
    starts: Array
    """The first piece of each word, and then the number of pieces."""


class PieceMaker:
    def __init__(self, path: Path) -> None:
        try:
            self._tokenizer = Tokenizer.from_file(str(path))
        except Exception as error:  # It raises no narrower kind.
            raise DataError(f"{path} is damaged; copy or install it again") from error
        self.opening, self.closing, self.unknown, self.mask = (
            self._tokenizer.token_to_id(name) for name in ("[CLS]", "[SEP]", "[UNK]", MASK)
        )
        self._of_word = lru_cache(_CACHED_WORDS)(self._split)

    def words(self, words: Sequence[str]) -> Pieces:
        """Every word gets at least one piece, and a bounded number."""
        split = [self._of_word(word[:_MAX_WORD_LENGTH]) for word in words]
        lengths = np.fromiter(map(len, split), np.int64, len(split))
        capitalised = np.fromiter((word[:1].isupper() for word in words), np.int64, len(words))
        return Pieces(
            np.fromiter(chain.from_iterable(split), np.int64),
            np.repeat(capitalised, lengths),
            np.concatenate(([0], np.cumsum(lengths))),
        )

    def definition(self, word: str, definition: str) -> Pieces:
        """A dictionary entry, "word: definition". The word and the colon are words 0 and 1."""
        words = [definition[start:end] for start, end in token_spans(definition)]
        pieces = self.words([word, ":", *words])
        pieces.types[pieces.starts[1]] = DEFINITION
        return pieces

    def _split(self, word: str) -> list[int]:
        plain = well_formed(_TREEBANK_SPELLINGS.get(word, word)).translate(_TYPOGRAPHY)
        ids: list[int] = self._tokenizer.encode(plain, add_special_tokens=False).ids
        return ids[:_MAX_WORD_PIECES] or [self.unknown]
