"""The spaCy component. An entry point registers it, so `nlp.add_pipe("whichsense")` just works."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Token

from whichsense import api
from whichsense.errors import UsageError
from whichsense.lexicon.entries import Sense
from whichsense.lexicon.loading import load
from whichsense.methods.disambiguator import Disambiguator
from whichsense.text.passage import Passage
from whichsense.text.tags import pos_of_tag

_STORED = (("._.", "sense_key"), ("._.", "sense_confidence"))


def _sense(token: Token) -> Sense | None:
    key = token._.sense_key
    return None if key is None else load(token.doc._.whichsense_lexicon).sense(key)


# Only strings and numbers are stored, so a Doc survives DocBin and other processes.
Doc.set_extension("whichsense_lexicon", default=None, force=True)
Token.set_extension("sense_key", default=None, force=True)
Token.set_extension("sense_confidence", default=None, force=True)
Token.set_extension("sense", getter=_sense, force=True)


class Component:
    """Every token of a multiword gets its sense."""

    def __init__(self, wsd: Disambiguator, lexicon: str | None) -> None:
        self._wsd = wsd
        self._lexicon = lexicon and str(wsd.lexicon.store.folder)

    def __call__(self, doc: Doc) -> Doc:
        # Columns, because making a Token or its `._` costs more than a fast method's tagging.
        starts, lengths, is_space, spaced = doc.to_array(
            ["IDX", "LENGTH", "IS_SPACE", "SPACY"]
        ).T.astype(int)
        kept = np.flatnonzero(is_space == 0)
        strings = doc.vocab.strings
        words = map(strings.__getitem__, doc.to_array("ORTH").tolist())
        text = "".join(word + " " * gap for word, gap in zip(words, spaced.tolist(), strict=True))
        spans = list(zip(starts[kept].tolist(), (starts + lengths)[kept].tolist(), strict=True))
        sentences = None
        if doc.has_annotation("SENT_START") and len(doc) > 1:
            firsts = np.searchsorted(kept, [sentence.start for sentence in doc.sents])
            sentences = sorted({0, len(kept), *firsts.tolist()})
        passage = Passage.from_spans(text, spans, sentences=sentences)
        if doc.has_annotation("POS") or doc.has_annotation("TAG"):
            passage.tags = [_pos(doc[at]) for at in kept.tolist()]
        if not self._wsd.lexicon.is_english:
            passage.lemmas = [doc[at].lemma_ or None for at in kept.tolist()]
        doc._.whichsense_lexicon = self._lexicon
        # `token._` keeps each value here, under ("._.", name, offset, None).
        stored: dict[Any, Any] = doc.user_data
        for key in [key for key in stored if isinstance(key, tuple) and key[:2] in _STORED]:
            del stored[key]  # Senses from an earlier run must not outlive this one.
        for word in self._wsd.tag_passage(passage):
            first, last = passage.tokens_at(word.start, word.end)
            for start in passage.starts[first : last + 1]:
                stored[*_STORED[0], start, None] = word.sense.key
                stored[*_STORED[1], start, None] = word.confidence
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        """The encoder runs a window at a time whatever the batch, so that results never vary."""
        return map(self, docs)


def _pos(token: Token) -> int | None:
    try:
        return pos_of_tag(token.pos_ or token.tag_)
    except UsageError:  # Another language's fine-grained tags.
        return None


@Language.factory(
    "whichsense",
    default_config={"method": api.DEFAULT_METHOD, "lexicon": None, "options": {}},
    assigns=["token._.sense_key", "token._.sense", "token._.sense_confidence"],
)
def make_component(
    nlp: Language, name: str, method: str, lexicon: str | None, options: dict[str, Any]
) -> Component:
    """`options` are those of `whichsense.disambiguator`."""
    return Component(api.disambiguator(method, lexicon=lexicon, **options), lexicon)
