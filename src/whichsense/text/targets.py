"""Find the one word of a text that a caller asks about."""

import re
from numbers import Integral

from whichsense.errors import UsageError
from whichsense.lexicon.keys import index_form
from whichsense.lexicon.lexicon import Lexicon
from whichsense.text.cutting import cut_text
from whichsense.text.passage import Passage, Target
from whichsense.text.tokens import token_spans


def passage_with_target(
    text: str, where: str | tuple[int, int], lexicon: Lexicon, pos: int | None = None
) -> tuple[Passage, Target]:
    """The passage of `text` that holds a word or a span, with that as its only target."""
    start, end = _find(text, where, lexicon) if isinstance(where, str) else _checked(text, where)
    offset, part = next((at, part) for at, part in cut_text([text]) if at + len(part) > start)
    part = text[offset : max(offset + len(part), end)]
    passage = Passage.from_text(part, offset, splits=(start - offset, end - offset))
    target = Target(*passage.tokens_at(start, end), pos)
    passage.targets = [target]
    return passage, target


def _checked(text: str, span: tuple[int, int]) -> tuple[int, int]:
    match span:
        case [start, end] if all(isinstance(n, Integral) for n in span) and 0 <= start < end <= len(
            text
        ):
            return int(start), int(end)
    raise UsageError(
        f"{span!r} is not a word, or a span (start, end) within {len(text)} characters"
    )


def _find(text: str, word: str, lexicon: Lexicon) -> tuple[int, int]:
    """Where a word stands as written or, failing that, inflected."""
    pattern = r"\s+".join(map(re.escape, word.split()))
    spans = [m.span() for m in re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.I) if pattern]
    if not spans:
        lemma = lexicon.lemmas.positions.get(index_form(word))
        spans = [
            (start, end)
            for start, end in token_spans(text)
            if any(
                lexicon.sense_lemma[s] == lemma for s in lexicon.lemmas.candidates(text[start:end])
            )
        ]
    if not spans:
        raise UsageError(f"the text does not have the word {word[:80]!r}; give it as it is written")
    if len(spans) > 1:
        listed = " or ".join(map(str, spans[:4]))
        raise UsageError(
            f"{word!r} occurs {len(spans)} times; give the span of one, such as {listed}"
        )
    return spans[0]
