"""Read Princeton's database files (wndb(5WN)) into records."""

import re
from collections.abc import Iterator
from pathlib import Path

from whichsense.errors import DataError
from whichsense.lexicon.keys import SYNTACTIC_MARKER, canonical_key
from whichsense.lexicon.records import RELATIONS, Link, Records, SenseRecord, SynsetRecord

FILE_POS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
FILE_NAMES = (
    *(name.format(part) for part in FILE_POS for name in ("data.{}", "index.{}", "{}.exc")),
    "cntlist.rev",
)

_SYMBOLS = r"@ @i ~ ~i #m #s #p %m %s %p = & ^ \ ! + * > $ < ;c ;r ;u -c -r -u"
_RELATION_OF_SYMBOL = dict(zip(_SYMBOLS.split(), RELATIONS, strict=True))
_KEY_DIGIT = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}

_NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling
    food group location motive object person phenomenon plant possession process quantity
    relation shape state substance time"""
_VERB_FILES = """body change cognition communication competition consumption contact creation
    emotion motion perception possession social stative weather"""
SUPERSENSES = (
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
)
"""The lexicographer files, by number (lexnames(5WN))."""

# A quotation inside a definition, as in: (as in "a dog's life"), is not an example.
_FIRST_EXAMPLE = re.compile(r'(?:^|[;:]|,? e\.g\.,?)\s*"|(?<=[).,])\s+"(?=[^()]*$)')
_QUOTED = re.compile(r'"([^"]+)(?:"|$)')
_VERSION = re.compile(r"WordNet (\d[\d.]*) Copyright")


def source_files(folder: Path) -> list[Path]:
    """The files of `folder` that `read_wndb` uses."""
    return [path for name in FILE_NAMES if (path := folder / name).is_file()]


def read_wndb(folder: Path, name: str = "") -> Records:
    """Read a folder of database files. Only one `data.*` file is required."""
    lines = {path.name: _read_lines(path) for path in source_files(folder)}
    if not any(file.startswith("data.") for file in lines):
        raise DataError(
            f"{name or folder} has no data.noun or the like; name WordNet's `dict` folder"
        )
    reader = _Reader(folder, lines)
    header = "\n".join(line for rows in lines.values() for line in rows[:30])
    version = _VERSION.search(header)
    return Records(
        name="WordNet" if version else name or folder.name,
        version=version[1] if version else "",
        synsets=reader.synsets(),
        exceptions=reader.exceptions(),
    )


def split_gloss(gloss: str) -> tuple[str, list[str]]:
    """A gloss's definition and its quoted examples."""
    first = _FIRST_EXAMPLE.search(gloss)
    if first is None:
        return gloss.strip(" ;"), []
    examples = (quoted.strip(" ;") for quoted in _QUOTED.findall(gloss, first.end() - 1))
    return gloss[: first.start()].strip(" ;,"), [example for example in examples if example]


def _read_lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError as error:
        raise DataError(f"{path} is not UTF-8 text ({error.reason}); save it as UTF-8") from None


class _Reader:
    """Parses by line and never by offset, so any line ends will do."""

    def __init__(self, folder: Path, lines: dict[str, list[str]]) -> None:
        self._folder = folder
        self._lines = lines
        self._place = ""
        self._frequencies: dict[str, int] = {}
        self._numbers: dict[tuple[str, str], int] = {}
        self._heads: dict[str, str] = {}

    def synsets(self) -> list[SynsetRecord]:
        try:
            self._read_tables()
            return [self._synset(line) for part in FILE_POS for line in self._rows(f"data.{part}")]
        except (ValueError, LookupError):
            raise DataError(
                f"{self._folder / self._place} is not in WordNet's database format; "
                "mend that line or fetch the file again"
            ) from None

    def exceptions(self) -> dict[tuple[str, str], list[str]]:
        exceptions: dict[tuple[str, str], list[str]] = {}
        for part, pos in FILE_POS.items():
            for form, *lemmas in map(str.split, self._rows(f"{part}.exc")):
                exceptions.setdefault((pos, form), []).extend(lemmas)
        return exceptions

    def _rows(self, name: str) -> Iterator[str]:
        for number, line in enumerate(self._lines.get(name, ()), 1):
            if line.strip() and not line.startswith("  "):  # The licence is indented.
                self._place = f"{name}:{number}"
                yield line

    def _read_tables(self) -> None:
        for key, _, frequency in map(str.split, self._rows("cntlist.rev")):
            self._frequencies[canonical_key(key)] = int(frequency)
        for part, pos in FILE_POS.items():
            for fields in map(str.split, self._rows(f"index.{part}")):
                for number, offset in enumerate(fields[-int(fields[2]) :], 1):
                    self._numbers[fields[0], f"{offset}-{pos}"] = number
        for offset, _, kind, _, word, lex_id, *_ in map(str.split, self._rows("data.adj")):
            if kind == "a":
                head = SYNTACTIC_MARKER.sub("", word).lower()
                self._heads[f"{offset}-a"] = f"{head}:{int(lex_id, 16):02}"

    def _synset(self, line: str) -> SynsetRecord:
        columns, _, gloss = line.partition("|")
        offset, file_number, kind, word_count, *rest = columns.split()
        if kind not in _KEY_DIGIT or not int(word_count, 16):
            raise ValueError
        synset_id = _synset_id(offset, kind)
        words_end = 2 * int(word_count, 16)
        links_end = words_end + 1 + 4 * int(rest[words_end])
        links = [_link(rest[at : at + 4]) for at in range(words_end + 1, links_end, 4)]
        head = ":"
        if kind == "s":
            similar = (link.target for link in links if link.relation == "similar_to")
            head = next((self._heads[target] for target in similar if target in self._heads), ":")
        senses = []
        for word, lex_id in zip(rest[:words_end:2], rest[1:words_end:2], strict=True):
            lemma = SYNTACTIC_MARKER.sub("", word)
            lower = lemma.lower()
            key = f"{lower}%{_KEY_DIGIT[kind]}:{int(file_number):02}:{int(lex_id, 16):02}:{head}"
            number = self._numbers.get((lower, synset_id), 0)
            frequency = self._frequencies.get(canonical_key(key), 0)
            senses.append(SenseRecord(lemma, key, number, frequency))
        definition, examples = split_gloss(gloss.strip())
        supersense = SUPERSENSES[int(file_number)]
        return SynsetRecord(
            synset_id, synset_id[-1], senses, definition, examples, supersense, links
        )


def _synset_id(offset: str, kind: str) -> str:
    return f"{offset}-{'a' if kind == 's' else kind}"


def _link(fields: list[str]) -> Link:
    symbol, offset, kind, words = fields
    source, target = int(words[:2], 16) - 1, int(words[2:], 16) - 1
    return Link(_RELATION_OF_SYMBOL[symbol], _synset_id(offset, kind), source, target)
