"""A method with its way of reading and choosing: the object that users call."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from whichsense.errors import UsageError, check_not_string
from whichsense.lexicon.lexicon import Lexicon, pos_code
from whichsense.methods.choice import Choice
from whichsense.methods.method import Method, Reading
from whichsense.methods.words import Word, Words
from whichsense.model.judge import ModelJudge
from whichsense.signatures import VERSION, signature
from whichsense.text.cutting import cut_text
from whichsense.text.passage import Passage
from whichsense.text.rules import RuleJudge
from whichsense.text.tags import pos_of_tag
from whichsense.text.targets import passage_with_target
from whichsense.text.units import Judge, find_units
from whichsense.workers import batched_by_size, ordered_map

if TYPE_CHECKING:
    from whichsense.model.encoder import Model

_Piece = tuple[bool, int, str]
"""A passage's offset and text, after whether it is the last of its document."""


@dataclass(frozen=True)
class Disambiguator:
    """Tags text with senses. It is safe to share among threads, and pickles small."""

    method: Method
    choice: Choice
    analyser: Model | None = None
    """The model that settles parts of speech and multiwords; None leaves that to rules."""

    @property
    def lexicon(self) -> Lexicon:
        return self.method.lexicon

    @property
    def signature(self) -> str:
        """Names all that decides the senses."""
        choice = self.choice
        return signature(
            self.method.label,
            model=self.analyser,
            backoff=choice.backoff,
            ties=choice.ties,
            seed=choice.seed if choice.backoff == "random" else None,
            min_confidence=choice.min_confidence or None,
            lexicon=self.lexicon.signature,
            version=VERSION,
        )

    def __call__(self, text: str) -> Words:
        """The words of `text` that got a sense, in order."""
        parts = (self.tag_text(part, offset) for offset, part in cut_text([_checked(text)]))
        return Words((word for part in parts for word in part), text)

    def pipe(
        self, texts: Iterable[str], *, workers: int = 1, client: Any = None
    ) -> Iterator[Words]:
        """Tag each text, lazily and in order, in `workers` processes or by a Dask `client`."""
        check_not_string("texts", texts)
        if workers == 1 and client is None:
            return map(self, texts)
        batches = batched_by_size(_pieces(texts), lambda piece: len(piece[2]))
        return _joined(ordered_map(self._tag_pieces, batches, workers=workers, client=client))

    def tokens(
        self,
        words: Sequence[str],
        *,
        tags: Sequence[str | None] | None = None,
        lemmas: Sequence[str | None] | None = None,
    ) -> Words:
        """Tag tokens, with Penn or Universal `tags`. Offsets are into them joined by spaces."""
        for name, values in (("words", words), ("tags", tags), ("lemmas", lemmas)):
            check_not_string(name, values)
            if values is not None and len(values) != len(words):
                raise UsageError(
                    f"there are {len(words)} words and {len(values)} {name}; give one each"
                )
        passage = Passage.from_tokens([*map(_checked, words)])
        passage.tags = None if tags is None else [*map(pos_of_tag, tags)]
        passage.lemmas = None if lemmas is None else [lemma and _checked(lemma) for lemma in lemmas]
        return self.tag_passage(passage)

    def word(
        self, text: str, where: str | tuple[int, int], *, pos: str | None = None
    ) -> Word | None:
        """One word of `text`, given as a span or as itself. None where it is left open.

        The result spans a multiword if the word is part of one.
        """
        passage, target = passage_with_target(_checked(text), where, self.lexicon, pos_code(pos))
        reading = self.read(passage)
        if not reading.wanted.units:
            raise self.lexicon.unknown(passage.slice(target.first, target.last), pos)
        return next(iter(self.choice.words(reading, self.method.score(reading))), None)

    def warm_up(self) -> None:
        """Load and compile now, and not in the first call that counts."""
        lemmas = self.lexicon.lemmas.names
        self(" ".join(lemmas[len(lemmas) * part // 8] for part in range(8)))

    def tag_text(self, text: str, offset: int = 0) -> Words:
        """Tag one passage that `cut_text` made."""
        return self.tag_passage(Passage.from_text(text, offset))

    def tag_passage(self, passage: Passage) -> Words:
        words = Words((), passage.text, passage.offset)
        for reading in map(self.read, passage.cut()):
            if reading.wanted.units:
                words += self.choice.words(reading, self.method.score(reading))
        return words

    def read(self, passage: Passage) -> Reading:
        lexicon, encoded = self.lexicon, None
        judge: Judge = RuleJudge(passage, lexicon)
        if self.analyser:
            encoded = self.analyser.read(passage.words, passage.sentences)
            judge = ModelJudge(
                passage, lexicon, self.analyser, encoded, narrows=self.method.model is None
            )
        return Reading(passage, find_units(passage, lexicon, judge), lexicon, encoded)

    def _tag_pieces(self, pieces: list[_Piece]) -> list[tuple[bool, Words]]:
        return [(is_last, self.tag_text(text, offset)) for is_last, offset, text in pieces]

    def __repr__(self) -> str:
        return f"<Disambiguator {self.signature}>"


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise UsageError(f"a text must be a string, not {type(text).__name__}; `pipe` takes lists")
    return text


def _pieces(texts: Iterable[str]) -> Iterator[_Piece]:
    for text in texts:
        for offset, part in cut_text([_checked(text)]):
            yield offset + len(part) == len(text), offset, part


def _joined(batches: Iterable[list[tuple[bool, Words]]]) -> Iterator[Words]:
    parts: list[Words] = []
    for batch in batches:
        for is_last, words in batch:
            parts.append(words)
            if is_last:
                yield Words((w for part in parts for w in part), "".join(p.text for p in parts))
                parts = []
