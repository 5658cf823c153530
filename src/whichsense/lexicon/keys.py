"""The spellings of words and sense keys that count as the same."""

import re
import unicodedata

from whichsense.lexicon.records import ADJECTIVE, ADVERB, NOUN, POS, VERB

SYNTACTIC_MARKER = re.compile(r"\((?:a|p|ip)\)")

_POS_OF_DIGIT = {"1": NOUN, "2": VERB, "3": ADJECTIVE, "4": ADVERB, "5": ADJECTIVE}
_COMBINING_ACCENT = re.compile("[\u0300-\u036f]")
_TYPOGRAPHY = str.maketrans({"\u2019": "'", "\u2010": "-", "\u2011": "-", "\u00ad": None})


def canonical_key(key: str) -> str:
    """One spelling for a sense key: lower case, no "(a)" marker, satellites as adjectives."""
    return SYNTACTIC_MARKER.sub("", key.lower()).replace("%5:", "%3:")


def pos_of_key(key: str) -> int | None:
    """The code of a sense key's part of speech; None for what is no key."""
    return _POS_OF_DIGIT.get(key.partition("%")[2][:1])


def made_up_key(form: str, pos: str, number: int) -> str:
    """A key for a wordnet that has none. No lexicographer file is 99, so it is never WordNet's."""
    return f"{form}%{POS.find(pos) + 1}:99:{number:02}::"


def index_form(word: str) -> str:
    """A word as the lexicon indexes it: lower case, with underscores for spaces."""
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).translate(_TYPOGRAPHY)
    return "_".join(word.lower().split())


def loose_form(form: str) -> str:
    """An index form without the things that writers vary: hyphens and accents."""
    if not form.isascii():
        form = _COMBINING_ACCENT.sub("", unicodedata.normalize("NFD", form))
    return form.replace("-", "_")
