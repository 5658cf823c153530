"""Read evaluation data: the unified and the original Senseval XML, and SemCor."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.entities import html5
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from whichsense.errors import DataError, UsageError
from whichsense.formats.semcor import is_semcor, read_semcor
from whichsense.text.passage import Passage, Target
from whichsense.text.tags import NO_SENSE, pos_of_tag
from whichsense.xml_files import read_xml

_CORPUS_MARKUP = re.compile(r"\[/?([\w.]+)(?: \w+=[^\[\]]*)?\]")
_TRACE = re.compile(r"\*.*|0")
_QUOTES = {"bquo;": '"', "equo;": '"'}


class Document(NamedTuple):
    id: str
    passage: Passage
    item: str = ""
    """What the official answer format puts before each target's id, if anything."""


@dataclass
class Dataset:
    documents: list[Document]
    gold: dict[str, list[str]] = field(default_factory=dict)
    """The keys of data that carries its own."""


def read_dataset(path: Path) -> Dataset:
    if is_semcor(path):
        dataset = Dataset([])
        for file in read_semcor(path):
            passage, gold = file.passage()
            dataset.documents.append(Document(file.name, passage))
            dataset.gold |= gold
        return dataset
    try:
        documents = [document for _, element in read_xml(path) for document in _documents(element)]
    except KeyError as error:
        raise DataError(f"{path} has a target with no {error} attribute; add it") from None
    except UsageError as error:
        raise DataError(f"{path}: {error}") from None
    if not any(document.passage.targets for document in documents):
        raise DataError(
            f"{path} has no <instance> or <head> to tag; name a Senseval or SemCor file"
        )
    return Dataset(documents)


def _documents(element: Element) -> Iterator[Document]:
    if element.tag == "lexelt":
        yield from (
            _sample(element.attrib["item"], instance) for instance in element.iter("instance")
        )
    elif element.tag == "text":
        yield _all_words(element) if element.find("sentence") is None else _unified(element)


def _unified(text: Element) -> Document:
    tokens: list[Element] = []
    bounds = [0]
    for sentence in filter(len, text):
        tokens += sentence
        bounds.append(len(tokens))
    passage = Passage.from_tokens([token.text or "" for token in tokens], bounds)
    passage.tags = tags = [pos_of_tag(token.get("pos")) for token in tokens]
    passage.lemmas = [token.get("lemma") for token in tokens]
    passage.targets = [
        Target(
            at,
            at,
            None if tags[at] == NO_SENSE else tags[at],
            token.get("lemma"),
            True,
            id=token.attrib["id"],
        )
        for at, token in enumerate(tokens)
        if token.tag == "instance"
    ]
    return Document(text.get("id", ""), passage)


def _sample(item: str, instance: Element) -> Document:
    lemma, _, pos = item.rpartition(".") if "." in item else (item, "", "")
    parts = [(_without_markup(text), mark) for text, mark in _parts(instance.find("context"))]
    passage = _marked_passage(parts)
    known = {"pos": pos_of_tag(pos), "lemma": lemma, "id": instance.attrib["id"]}
    passage.targets = [target._replace(**known) for target in (passage.targets or [])[:1]]  # type: ignore[arg-type]
    return Document(instance.attrib["id"], passage, lemma)


def _all_words(text: Element) -> Document:
    """One token a line, with the Treebank's traces among them."""
    parts = [
        (
            part
            if mark is not None
            else " ".join(w for w in part.split() if not _TRACE.fullmatch(w)),
            mark,
        )
        for part, mark in _parts(text)
    ]
    passage = _marked_passage(parts)
    if not all(target.id for target in passage.targets or ()):
        raise KeyError("id")
    return Document(text.get("id", ""), passage, text.get("id", ""))


def _parts(context: Element | None) -> Iterator[tuple[str, Element | None]]:
    """Running text, and heads and satellites with their elements."""
    if context is not None:
        yield context.text or "", None
        for child in context:
            yield "".join(child.itertext()), child
            yield child.tail or "", None


def _marked_passage(parts: list[tuple[str, Element | None]]) -> Passage:
    # The data often lacks a space beside a head, so every part gets one.
    parts = [(words, mark) for text, mark in parts if (words := " ".join(text.split()))]
    joined = Passage.from_tokens([text for text, _ in parts], [0, len(parts)])
    passage = Passage.from_text(joined.text)
    marks = [
        (mark, passage.tokens_at(start, end))
        for (_, mark), start, end in zip(parts, joined.starts, joined.ends, strict=True)
        if mark is not None
    ]
    satellites: dict[str | None, list[int]] = {}
    for mark, (first, last) in marks:
        if mark.tag == "sat":
            satellites.setdefault(mark.get("id"), []).extend(range(first, last + 1))
    passage.targets = [
        Target(
            *tokens,
            satellites=tuple(
                t for name in mark.get("sats", "").split() for t in satellites.get(name, ())
            ),
            id=mark.get("id", ""),
        )
        for mark, tokens in marks
        if mark.tag == "head"
    ]
    return passage


def _without_markup(text: str) -> str:
    """The lexical sample writes both entities and the BNC's tags in brackets: [mdash], [/p]."""
    return _CORPUS_MARKUP.sub(lambda m: _QUOTES.get(f"{m[1]};") or html5.get(f"{m[1]};", " "), text)
