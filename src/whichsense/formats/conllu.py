"""CoNLL-U. Lines pass through as they are, with the sense added to MISC."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from pathlib import Path

from whichsense.errors import UsageError
from whichsense.files import bounded_lines, open_text
from whichsense.formats.pieces import Piece, ReadOptions
from whichsense.formats.writer import Writer
from whichsense.methods.words import Words
from whichsense.text.passage import Passage
from whichsense.text.tags import pos_of_tag

FORM, LEMMA, UPOS, XPOS, MISC = 1, 2, 3, 4, 9

_WORD_LINE = re.compile(r"[0-9]+\t")
_NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s+id\s*=\s*(.*\S))?")
_OUR_FIELDS = ("Sense=", "SenseOf=")
_PASSAGE_LINES = 600


def read_conllu(path: Path, options: ReadOptions) -> Iterator[Piece]:
    name, offset = str(path), 0
    sentences: list[list[str]] = []
    with open_text(path, options.encoding) as file:
        for number, lines in _sentences(bounded_lines(file, path)):
            new = next(filter(None, map(_NEW_DOCUMENT.match, lines)), None)
            if sentences and (new or sum(map(len, sentences)) > _PASSAGE_LINES):
                yield (piece := _piece(name, offset, sentences))
                offset, sentences = offset + len(piece.text) + 1, []
            if new:
                name, offset = new[1] or f"{path}:{number}", 0
            if faults := [(at, f) for at, line in enumerate(lines, number) if (f := _fault(line))]:
                options.bad_record(f"{path}:{faults[0][0]} {faults[0][1]}")
            else:
                sentences.append(lines)
    if sentences:
        yield _piece(name, offset, sentences)


def _sentences(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each sentence's first line number and lines, with the blank ones that follow it."""
    first, sentence = 1, list[str]()
    for number, line in enumerate(lines, 1):
        if sentence and line.strip() and not sentence[-1].strip():
            yield first, sentence
            first, sentence = number, []
        sentence.append(line)
    if sentence:
        yield first, sentence


def _fault(line: str) -> str | None:
    if line.startswith("#") or not line.strip():
        return None
    if len(cells := line.split("\t")) != MISC + 1:
        return f"has {len(cells)} columns; CoNLL-U has ten, with tabs between"
    try:
        _pos(cells)
    except UsageError as error:
        return f"has an {error}"
    return None


def _pos(cells: list[str]) -> int | None:
    return pos_of_tag(cells[XPOS] if cells[UPOS] == "_" else cells[UPOS])


def _piece(name: str, offset: int, sentences: list[list[str]]) -> Piece:
    rows = [[line.split("\t") for line in lines if _WORD_LINE.match(line)] for lines in sentences]
    words = [cells for row in rows for cells in row]
    bounds = sorted({0, *accumulate(map(len, rows))})
    passage = Passage.from_tokens([cells[FORM] for cells in words], bounds, offset)
    passage.tags = [*map(_pos, words)]
    passage.lemmas = [None if cells[LEMMA] == "_" else cells[LEMMA] for cells in words]
    lines = [line for sentence in sentences for line in sentence]
    if lines[-1].strip():  # A file's last sentence needs its blank line, as another may follow.
        lines[-1:] = [lines[-1].rstrip("\r\n") + (end := "\r\n" if "\r" in lines[0] else "\n"), end]
    return Piece(name, passage.text, offset, tokens=passage, lines=lines)


class ConlluWriter(Writer):
    """The first token of a word gets `Sense=key`, and any others `SenseOf=` that token's id."""

    suffix = "conllu"

    def render(self, piece: Piece, passage: Passage, words: Words) -> str:
        lines = list(piece.lines or _new_lines(piece, passage, words))
        places = [at for at, line in enumerate(lines) if _WORD_LINE.match(line)]
        marks: dict[int, str] = {}
        for word in words:
            first, last = passage.tokens_at(word.start, word.end)
            head = lines[places[first]].partition("\t")[0]
            marks |= dict.fromkeys(places[first + 1 : last + 1], f"SenseOf={head}")
            marks[places[first]] = f"Sense={word.sense.key}"
        for at in places:
            if at in marks or "Sense" in lines[at]:
                lines[at] = _with_mark(lines[at], marks.get(at))
        return "".join(lines)


def _with_mark(line: str, mark: str | None) -> str:
    body = line.rstrip("\r\n")
    before, _, misc = body.rpartition("\t")
    kept = [
        field for field in misc.split("|") if field != "_" and not field.startswith(_OUR_FIELDS)
    ]
    return f"{before}\t{'|'.join(filter(None, [*kept, mark])) or '_'}{line[len(body) :]}"


def _new_lines(piece: Piece, passage: Passage, words: Words) -> Iterator[str]:
    tagged = {word.start: word for word in words}
    if piece.offset == 0 and passage.words:
        yield f"# newdoc id = {' '.join(str(piece.id).split())}\n"
    for first, stop in pairwise(passage.sentences):
        yield f"# text = {' '.join(passage.slice(first, stop - 1).split())}\n"
        for number, at in enumerate(range(first, stop), 1):
            word = tagged.get(passage.starts[at])
            lemma = word.lemma if word and word.end == passage.ends[at] else "_"
            upos = _UPOS[word.pos] if word and lemma != "_" else "_"
            joined = at + 1 < stop and passage.ends[at] == passage.starts[at + 1]
            cells = (
                number,
                " ".join(passage.words[at].split()),
                lemma,
                upos,
                *"_____",
                "SpaceAfter=No" if joined else "_",
            )
            yield "\t".join(map(str, cells)) + "\n"
        yield "\n"


_UPOS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
