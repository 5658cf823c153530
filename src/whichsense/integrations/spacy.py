"""The spaCy component. An entry point registers it, so `nlp.add_pipe("whichsense")` just works."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token

from whichsense import api
from whichsense.errors import UsageError
from whichsense.lexicon.entries import Sense
from whichsense.lexicon.loading import load
from whichsense.methods.disambiguator import Disambiguator
from whichsense.text.passage import Passage
from whichsense.text.tags import pos_of_tag


def _sense(token: Token) -> Sense | None:
    key = token._.sense_key
    return None if key is None else load(token.doc._.whichsense_lexicon).sense(key)


# Only strings and numbers are stored, so a Doc survives DocBin and other processes.
Doc.set_extension("whichsense_lexicon", default=None, force=True)
Doc.set_extension("whichsense_done", default=False, force=True)
Token.set_extension("sense_key", default=None, force=True)
Token.set_extension("sense_confidence", default=None, force=True)
Token.set_extension("sense", getter=_sense, force=True)


class Component:
    """Every token of a multiword gets its sense."""

    def __init__(self, wsd: Disambiguator, lexicon: str | None) -> None:
        self._wsd = wsd
        self._lexicon = lexicon and str(wsd.lexicon.store.folder)

    def __call__(self, doc: Doc) -> Doc:
        tokens = [token for token in doc if not token.is_space]
        spans = [(token.idx, token.idx + len(token)) for token in tokens]
        sentences = None
        if doc.has_annotation("SENT_START") and len(doc) > 1:
            starts = [token.i for token in tokens]
            sentences = sorted({0, len(tokens), *(bisect_left(starts, s.start) for s in doc.sents)})
        passage = Passage.from_spans(doc.text, spans, sentences=sentences)
        if doc.has_annotation("POS") or doc.has_annotation("TAG"):
            passage.tags = [*map(_pos, tokens)]
        if not self._wsd.lexicon.is_english:
            passage.lemmas = [token.lemma_ or None for token in tokens]
        if doc._.whichsense_done:  # Senses from an earlier run must not outlive this one.
            for token in tokens:
                token._.sense_key = token._.sense_confidence = None
        doc._.whichsense_lexicon, doc._.whichsense_done = self._lexicon, True
        for word in self._wsd.tag_passage(passage):
            first, last = passage.tokens_at(word.start, word.end)
            for token in tokens[first : last + 1]:
                extensions = token._
                extensions.sense_key, extensions.sense_confidence = word.sense.key, word.confidence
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
