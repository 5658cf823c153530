"""Read SemCor's SGML, from one file, a folder or a tar archive."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from whichsense.errors import DataError
from whichsense.files import is_tar, open_bytes, tar_members
from whichsense.lexicon.keys import pos_of_key
from whichsense.text.passage import Passage, Target
from whichsense.text.tags import pos_of_tag

# Attributes are unquoted and "&" stands bare, so no XML parser reads these files.
_ELEMENT = re.compile(r"<(wf|punc)\b([^<>]*)>([^<]*)</\1>|</s>")
_ATTRIBUTE = re.compile(r"""(?<!\w)(\w+)=("[^"]*"|[^\s"]+)""")
_ENCODING = "iso-8859-1"
_MARK, _MARK_WITHIN = b"<contextfile", 200


class WordForm(NamedTuple):
    text: str
    """With spaces between the words of a multiword."""
    attributes: dict[str, str]

    @property
    def keys(self) -> list[str]:
        """Its sense keys. A name that is only classed as a person, group or place has none."""
        lemma, senses = self.attributes.get("lemma"), self.attributes.get("lexsn")
        if not lemma or not senses or "pn" in self.attributes:
            return []
        return [f"{lemma}%{sense}" for sense in senses.split(";")]


@dataclass
class SemcorFile:
    name: str
    sentences: list[list[WordForm]]

    def passage(self) -> tuple[Passage, dict[str, list[str]]]:
        """The file with its tagged words as targets, and their keys by id."""
        forms = [form for sentence in self.sentences for form in sentence]
        bounds = [0, *accumulate(map(len, self.sentences))]
        passage = Passage.from_tokens([form.text for form in forms], bounds)
        passage.tags = [pos_of_tag(form.attributes.get("pos", ".")) for form in forms]
        passage.lemmas = [form.attributes["lemma"] if form.keys else None for form in forms]
        passage.targets = []
        gold = {}
        for at, form in enumerate(forms):
            if form.keys:
                gold[name := f"{self.name}.t{at:04}"] = form.keys
                pos = pos_of_key(form.keys[0])
                passage.targets.append(Target(at, at, pos, passage.lemmas[at], fixed=True, id=name))
        return passage, gold


def is_semcor(path: Path) -> bool:
    """Whether this is a folder, a tar archive or a file of SemCor's."""
    if path.is_dir() or is_tar(path):
        return True
    with open_bytes(path) as file:
        return _MARK in file.read(_MARK_WITHIN)


def read_semcor(path: Path) -> list[SemcorFile]:
    """SemCor's files in order of path, so brown1 comes first."""
    files = [
        _parse(PurePosixPath(name).stem, content.decode(_ENCODING))
        for name, content in sorted(_contents(path))
        if _MARK in content[:_MARK_WITHIN]
    ]
    if not files:
        raise DataError(f"{path} holds no SemCor file; name SemCor's archive, folder or one file")
    return files


def _contents(path: Path) -> Iterator[tuple[str, bytes]]:
    if path.is_dir():
        files = (file for file in path.rglob("*") if file.is_file() and not file.is_symlink())
        yield from ((file.as_posix(), file.read_bytes()) for file in files)
    elif is_tar(path):
        yield from tar_members(path)
    else:
        with open_bytes(path) as file:
            yield path.name, file.read()


def _parse(name: str, text: str) -> SemcorFile:
    sentences: list[list[WordForm]] = [[]]
    for kind, attributes, word in _ELEMENT.findall(text):
        if kind:
            values = {key: value.strip('"') for key, value in _ATTRIBUTE.findall(attributes)}
            sentences[-1].append(WordForm(word.replace("_", " ").strip() or "_", values))
        else:
            sentences.append([])
    return SemcorFile(name, [sentence for sentence in sentences if sentence])
