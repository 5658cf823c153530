"""Cut a document of any length into passages of bounded size."""

import re
from collections.abc import Iterable, Iterator

from whichsense.text.tokens import PARAGRAPH_BREAK, sentence_bounds, token_spans

MAX_WORDS = 1500
MAX_CHARACTERS = 50_000

# Sizes count words, so that a file is cut alike whatever its line ends.
_THIRD = re.compile(rf"(?:\s*+\S++){{{MAX_WORDS // 3}}}")
_WHOLE = re.compile(rf"(?:\s*+\S++){{{MAX_WORDS}}}(?=\s++\S)")
_LAST_WORD_BREAK = re.compile(r".*\W", re.DOTALL)


def cut_text(chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The offset and text of each passage: at least one, and the same however `chunks` fall."""
    offset, buffer, at = 0, "", 0
    remaining = iter(chunks)
    while True:
        while len(buffer) - at <= MAX_CHARACTERS and (chunk := next(remaining, None)) is not None:
            buffer, at = buffer[at:] + chunk, 0
        head = buffer[at : at + MAX_CHARACTERS]
        words = _WHOLE.match(head)
        if not words and at + len(head) == len(buffer):
            yield offset, head
            return
        length = _cut_point(words[0] if words else head)
        yield offset, head[:length]
        offset += length
        at += length


def _cut_point(head: str) -> int:
    """The last paragraph end past the first third; else sentence end; else word end."""
    third = _THIRD.match(head)
    earliest = third.end() if third else len(head) // 3
    if paragraphs := list(PARAGRAPH_BREAK.finditer(head, earliest)):
        return paragraphs[-1].start() or len(head)
    if spans := token_spans(head):
        starts, ends = zip(*spans, strict=True)
        last_sentence = starts[sentence_bounds(head, starts, ends)[-2]]
        if last_sentence > earliest:
            return int(last_sentence)
    word_break = _LAST_WORD_BREAK.match(head, earliest)
    return word_break.end() if word_break else len(head)
