"""Files of word pairs and word lists, as people save them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from whichsense.errors import DataError
from whichsense.files import bounded_lines, open_text
from whichsense.formats.delimited import NUMBER, SEPARATORS, Row, read_rows
from whichsense.formats.pieces import find_column

_WORD_HEADING = re.compile(
    r"(?:word|term|synset|sense|lemma|label|concept|item|key|text|name|w|x)s?"
    r"(?:[ _]?key)?[ _-]?(?:[12ab]|one|two)?"
    r"|[abxy]|first|second|left|right|source|target",
    re.IGNORECASE,
)
_NUMBERED_HEADING = re.compile(r"[a-z_ ]+[12]", re.IGNORECASE)
_RATING_HEADING = re.compile(r"human|rating|score|sim|gold|mean|related", re.IGNORECASE)
_LINES_TRIED = 200
_TITLE_ROWS = 6


@dataclass
class PairTable:
    separator: str
    header: list[str] | None
    rows: list[list[str]]
    word_columns: tuple[int, int]
    rating_column: int | None

    def column(self, at: int) -> list[str]:
        return [row[at].strip() for row in self.rows]

    def ratings(self) -> list[float] | None:
        if self.rating_column is None:
            return None
        cells = self.column(self.rating_column)
        return [float(c.replace(",", ".") if NUMBER.fullmatch(c) else "nan") for c in cells]


def read_pairs(
    path: Path,
    *,
    encoding: str | None = None,
    header: bool | None = None,
    rating: str | None = None,
) -> PairTable:
    """The words are the first two columns that are not numbers; ratings are numbers after them."""
    lines = _lines(path, encoding)
    separator = max(SEPARATORS + " ", key=lambda s: _regularity(lines[:_LINES_TRIED], s))
    rows = [_cells(row, path) for row in read_rows(lines, separator)]
    width = max(
        Counter(map(_filled_width, rows)).most_common(), key=lambda c: c[::-1], default=(0, 0)
    )[0]
    if width < 2:
        raise DataError(
            f"{path} has no two columns; put a tab, comma or semicolon between the words"
        )
    rows = rows[_titles(rows[:_LINES_TRIED]) :]
    width = max(map(_filled_width, rows))
    rows = [(row + [""] * width)[:width] for row in rows]
    numeric = [_is_numeric([row[at] for row in rows[len(rows) > 1 :]]) for at in range(width)]
    words = [at for at in range(width) if not numeric[at] and any(row[at].strip() for row in rows)]
    if len(words) < 2:
        raise DataError(f"{path} has no two columns of words; check its separator and columns")
    if header is None:
        header = _is_header(rows[0], words[:2], numeric)
    names = [name.strip() for name in rows.pop(0)] if header else None
    headed = [at for at in words if names and _WORD_HEADING.fullmatch(names[at])]
    first, second = (headed if len(headed) > 1 else words)[:2]
    return PairTable(
        "\t" if separator == " " else separator,
        names,
        rows,
        (first, second),
        _rating_column(rating, names, [at for at in range(second, width) if numeric[at]], path),
    )


def read_words(path: Path, *, encoding: str | None = None, header: bool | None = None) -> list[str]:
    """One word or id a line; of several columns, the first."""
    lines = _lines(path, encoding)
    separator = max(SEPARATORS, key=lambda s: _regularity(lines[:_LINES_TRIED], s))
    words = [
        next(c.strip() for c in _cells(row, path) if c.strip())
        for row in read_rows(lines, separator)
    ]
    headed = words[:1] and words[0].lower().rstrip("s") in ("word", "synset", "lemma", "id")
    words = words[bool(headed if header is None else header) :]
    if not words:
        raise DataError(f"{path} has no words; put one on each line")
    return words


def _titles(rows: Sequence[list[str]]) -> int:
    """How many rows stand above the table: all before "word1, word2", else those with one cell."""
    named = (
        at for at, row in enumerate(rows[:_TITLE_ROWS]) if sum(map(_is_numbered_heading, row)) > 1
    )
    filled = (at for at, row in enumerate(rows) if sum(map(bool, map(str.strip, row))) > 1)
    return next(named, next(filled, 0))


def _is_numbered_heading(cell: str) -> bool:
    return cell.strip().endswith(("1", "2")) and bool(_WORD_HEADING.fullmatch(cell.strip()))


def _lines(path: Path, encoding: str | None) -> list[str]:
    with open_text(path, encoding) as file:
        lines = list(bounded_lines(file, path))
    # Comments and Excel's "sep=" go blank, so that line numbers hold.
    return ["\n" if line.startswith(("# ", "sep=")) else line for line in lines]


def _cells(row: Row, path: Path) -> list[str]:
    if row.cells is None:
        raise DataError(f"{path}:{row.line} has a quote that does not pair; mend it")
    return row.cells


def _filled_width(cells: Sequence[str]) -> int:
    return max((at for at, cell in enumerate(cells, 1) if cell.strip()), default=0)


def _regularity(lines: Sequence[str], separator: str) -> tuple[bool, bool, bool]:
    """Whether most rows split, whether by a mark, and whether without cutting decimal commas."""
    rows = [row.cells or [] for row in read_rows(lines, separator)]
    splits = 2 * sum(len(cells) > 1 for cells in rows) >= len(rows)
    return splits, separator != " ", separator != ","


def _is_numeric(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    return 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in filled) > len(filled)


def _is_header(row: Sequence[str], words: Sequence[int], numeric: Sequence[bool]) -> bool:
    over_numbers = [
        cell for cell, is_number in zip(row, numeric, strict=True) if is_number and cell.strip()
    ]
    if over_numbers:
        return not any(map(NUMBER.fullmatch, over_numbers))
    a, b = (row[at].strip().lower() for at in words)
    # "left, right" or "word, term" could as well be a pair; "word1, word2" could not.
    marked = a[:-1] == b[:-1] and (a[-1:], b[-1:]) in (("1", "2"), ("a", "b"))
    plain = (a, b) in (("first", "second"), ("source", "target"), ("x", "y"))
    return plain or (marked and bool(_WORD_HEADING.fullmatch(a) or _NUMBERED_HEADING.fullmatch(a)))


def _rating_column(
    wanted: str | None, names: list[str] | None, numeric: list[int], path: Path
) -> int | None:
    if wanted is None:
        likely = [at for at in numeric if names and _RATING_HEADING.search(names[at])]
        return next(iter(likely or numeric), None)
    if names is None or (name := find_column(wanted, names)) is None:
        raise DataError(
            f"{path} has no column {wanted!r}; its header has: {', '.join(names or ['nothing'])}"
        )
    return names.index(name)
