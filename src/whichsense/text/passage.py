"""A tokenised stretch of a document: the unit of work."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from whichsense.errors import UsageError
from whichsense.lexicon.keys import index_form
from whichsense.text.cutting import MAX_WORDS
from whichsense.text.tokens import sentence_bounds, token_spans

_MAX_TOKENS = 2 * MAX_WORDS


class Target(NamedTuple):
    """Tokens `first` to `last` must get a sense, function word or not."""

    first: int
    last: int
    pos: int | None = None
    lemma: str | None = None
    fixed: bool = False
    """Whether `lemma` is the last word on it; if not, a multiword around the target may win."""
    satellites: tuple[int, ...] = ()
    """The other tokens of its multiword, where the data marks them."""
    id: str = ""


@dataclass
class Passage:
    words: list[str]
    starts: list[int]
    """Offsets count characters from the start of the document."""
    ends: list[int]
    sentences: list[int]
    """The first token of each sentence, and then the number of tokens."""
    text: str
    offset: int = 0
    """Where `text` starts in the document."""
    tags: Sequence[int | None] | None = None
    lemmas: Sequence[str | None] | None = None
    targets: list[Target] | None = None
    """None asks for every content word."""

    @classmethod
    def from_text(cls, text: str, offset: int = 0, splits: Sequence[int] = ()) -> Passage:
        """Tokenise `text`. No token crosses an offset into it that is listed in `splits`."""
        spans = token_spans(text)
        for split in splits:
            at = bisect_left(spans, (split, 0)) - 1
            if at >= 0 and spans[at][1] > split:
                spans[at : at + 1] = [(spans[at][0], split), (split, spans[at][1])]
        return cls.from_spans(text, spans, offset=offset)

    @classmethod
    def from_tokens(
        cls, words: Sequence[str], sentences: list[int] | None = None, offset: int = 0
    ) -> Passage:
        """Take tokens as they are. The text is the tokens joined by spaces."""
        starts = accumulate((len(word) + 1 for word in words), initial=0)
        spans = [(start, start + len(word)) for start, word in zip(starts, words, strict=False)]
        return cls.from_spans(" ".join(words), spans, offset=offset, sentences=sentences)

    @classmethod
    def from_spans(
        cls,
        text: str,
        spans: Sequence[tuple[int, int]],
        *,
        offset: int = 0,
        sentences: list[int] | None = None,
    ) -> Passage:
        starts, ends = [start for start, _ in spans], [end for _, end in spans]
        return cls(
            words=[text[start:end] for start, end in spans],
            starts=[offset + start for start in starts],
            ends=[offset + end for end in ends],
            sentences=sentences or sentence_bounds(text, starts, ends),
            text=text,
            offset=offset,
        )

    @cached_property
    def forms(self) -> list[str]:
        """The words as the lexicon would index them."""
        return [word.lower() if word.isalpha() and word.isascii() else index_form(word)
                for word in self.words]  # fmt: skip

    def slice(self, first: int, last: int) -> str:
        """The text from token `first` to token `last`."""
        return self.text[self.starts[first] - self.offset : self.ends[last] - self.offset]

    def tokens_at(self, start: int, end: int) -> tuple[int, int]:
        """The first and last token that overlap a span of characters."""
        first, last = bisect_right(self.ends, start), bisect_left(self.starts, end) - 1
        if first > last:
            raise UsageError(f"there is no word at ({start}, {end}); give the span of one")
        return first, last

    def cut(self) -> Iterator[Passage]:
        """Parts of bounded size, for a passage that came as tokens. They end with sentences."""
        first, count = 0, len(self.words)
        while first < count:
            limit = first + _MAX_TOKENS
            stop = self.sentences[bisect_right(self.sentences, limit) - 1]
            stop = stop if stop > first else limit
            yield self if stop - first == count else self._part(first, stop)
            first = stop

    def _part(self, first: int, stop: int) -> Passage:
        inner = self.sentences[
            bisect_right(self.sentences, first) : bisect_left(self.sentences, stop)
        ]
        targets = self.targets and [
            target._replace(
                first=target.first - first,
                last=min(target.last, stop - 1) - first,
                satellites=tuple(at - first for at in target.satellites if first <= at < stop),
            )
            for target in self.targets
            if first <= target.first < stop
        ]
        return replace(
            self,
            words=self.words[first:stop],
            starts=self.starts[first:stop],
            ends=self.ends[first:stop],
            sentences=[bound - first for bound in (first, *inner, stop)],
            text=self.slice(first, stop - 1),
            offset=self.starts[first],
            tags=self.tags and self.tags[first:stop],
            lemmas=self.lemmas and self.lemmas[first:stop],
            targets=targets,
        )
