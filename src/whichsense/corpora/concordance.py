"""A word's senses in a corpus, with counts and example lines."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from whichsense.formats.pieces import Piece
from whichsense.lexicon.entries import Sense
from whichsense.methods.disambiguator import Disambiguator
from whichsense.text.multiwords import multiword_finder
from whichsense.workers import batched_by_size, ordered_map

_CONTEXT_CHARACTERS = 45


class Line(NamedTuple):
    id: Any
    start: int
    end: int
    left: str
    text: str
    right: str
    confidence: float


@dataclass
class Uses:
    sense: Sense
    count: int = 0
    lines: list[Line] = field(default_factory=list)
    """The surest ones, surest first."""


def concordance(
    wsd: Disambiguator,
    word: str,
    pieces: Iterable[Piece],
    *,
    pos: str | None = None,
    examples: int = 5,
    workers: int = 1,
    client: Any = None,
) -> list[Uses]:
    """The senses of `word`, in any inflection, the commonest first."""
    senses = {sense.index for sense in wsd.lexicon.senses(word, pos)}
    if not senses:
        raise wsd.lexicon.unknown(word, pos)
    found: dict[Sense, Uses] = {}
    batches = batched_by_size(pieces, lambda piece: len(piece.text))
    for lines in ordered_map(partial(_lines, wsd, senses), batches, workers=workers, client=client):
        for sense, line in lines:
            uses = found.setdefault(sense, Uses(sense))
            uses.count += 1
            uses.lines = sorted([*uses.lines, line], key=lambda kept: -kept.confidence)[:examples]
    return sorted(found.values(), key=lambda uses: -uses.count)


def _lines(wsd: Disambiguator, senses: set[int], pieces: list[Piece]) -> list[tuple[Sense, Line]]:
    candidates, finder = wsd.lexicon.lemmas.candidates, multiword_finder(wsd.lexicon)
    lines = []
    for piece in pieces:
        passage = piece.passage()
        multiwords = (multiword.spelling for multiword in finder.find(passage, parted=True))
        spellings = {*passage.words, *multiwords, *filter(None, passage.lemmas or ())}
        if all(senses.isdisjoint(candidates(spelling)) for spelling in spellings):
            continue  # Looking a passage up is far cheaper than tagging it.
        for word in wsd.tag_passage(passage):
            if word.sense.index in senses:
                start, end = word.start - piece.offset, word.end - piece.offset
                left = _one_line(piece.text[:start])[-_CONTEXT_CHARACTERS:]
                right = _one_line(piece.text[end:])[:_CONTEXT_CHARACTERS]
                line = Line(piece.id, word.start, word.end, left, word.text, right, word.confidence)
                lines.append((word.sense, line))
    return lines


def _one_line(text: str) -> str:
    return " ".join(f"|{text}|".split())[1:-1]  # The bars keep a space at either end.
