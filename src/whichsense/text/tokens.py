"""Tokens with exact offsets, and the sentences and paragraphs that they form."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

from sentencex import get_sentence_boundaries

PARAGRAPH_BREAK = re.compile(r"(?:\r\n|\n|\r(?!\n))[^\S\r\n]*[\r\n]|\u2029")

_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u00ad])"
_APOSTROPHE = r"['\u2019]"
_CLITIC = rf"(?:s|re|ve|ll|d|m)(?!{_LETTER})"
_TOKEN = re.compile(
    rf"""
      [a-z]++(?=[\s,;]|$)                                  # most words: no need to look further
    | (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'\u2019\u201d]
    | (?<![\w.+-])[a-z0-9][\w.+-]{{0,63}}+@[\w-]+(?:\.[\w-]+)+
    | (?:[a-z]\.){{2,}}+ | (?:mrs?|ms|dr|ph\.d)\.
    | \d++(?:[.,:]\d+)+
    | [a-z]{{1,6}}(?=n{_APOSTROPHE}t\b) | n{_APOSTROPHE}t\b
    | {_APOSTROPHE}{_CLITIC}
    | {_LETTER}++(?:{_APOSTROPHE}(?!{_CLITIC}){_LETTER}++)*
    | -{{2,}} | \.{{2,}} | `` | '' | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)


def token_spans(text: str) -> list[tuple[int, int]]:
    """Where each token is. Hyphens are tokens, and contractions split as "do" + "n't"."""
    return [match.span() for match in _TOKEN.finditer(text)]


def well_formed(text: str) -> str:
    """The text with "?" for each lone surrogate, which compiled libraries refuse."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def sentence_bounds(text: str, starts: Sequence[int], ends: Sequence[int]) -> list[int]:
    """The first token of each sentence, and then the number of tokens."""
    breaks = {bisect_left(starts, match.end()) for match in PARAGRAPH_BREAK.finditer(text)}
    bounds = {0, len(starts), *breaks}
    for first, stop in pairwise(sorted(bounds)):
        # White space is made uniform, so that line ends and wrapping cannot move a boundary.
        gaps = [*(ends[at] < starts[at + 1] for at in range(first, stop - 1)), False]
        tokens = [text[starts[at] : ends[at]] + " " * gap for at, gap in enumerate(gaps, first)]
        places = [0, *accumulate(map(len, tokens))]
        for sentence in get_sentence_boundaries("en", well_formed("".join(tokens))):
            bounds.add(first + bisect_left(places, sentence["start_index"]))
    return sorted(bounds)
