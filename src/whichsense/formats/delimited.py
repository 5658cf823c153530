"""CSV and TSV as people save them: any separator, empty rows, a title above the header."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from whichsense.files import MAX_RECORD, bounded_lines, open_text
from whichsense.formats.pieces import Piece, ReadOptions, find_column, record_pieces
from whichsense.formats.rows import RowWriter
from whichsense.methods.words import Words
from whichsense.text.passage import Passage

SEPARATORS = "\t,;|"
NUMBER = re.compile(r"\s*[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?\s*")

_HEADER_WITHIN = 30
_ONE_COLUMN = "\x1f"
"""A separator that no text has."""
_FORMULA_START = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r]")


class Row(NamedTuple):
    line: int
    cells: list[str] | None
    """None where its quotes do not pair."""


def read_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """The rows that hold anything. A stray quote spoils its own line and no other."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))
    source, again = iter(lines), deque[str]()
    number = 1

    def feed(used: list[str]) -> Iterator[str]:
        while (line := again.popleft() if again else next(source, None)) is not None:
            used.append(line)
            yield line

    while True:
        used: list[str] = []
        try:
            cells = next(
                csv.reader(feed(used), delimiter=separator, strict=True, skipinitialspace=True),
                None,
            )
            if cells is None:
                return
        except csv.Error:
            again.extendleft(reversed(used[1:]))
            used = used[:1]
            # Most programs write tabs with no quoting, so there a quote is just a character.
            cells = (
                used[0].rstrip("\r\n").split(separator)
                if separator in ("\t", _ONE_COLUMN)
                else None
            )
        if cells is None or any(map(str.strip, cells)):
            yield Row(number, cells)
        number += len(used)


def read_delimited(path: Path, options: ReadOptions) -> Iterator[Piece]:
    with open_text(path, options.encoding) as file:
        lines = bounded_lines(file, path)
        head = list(islice(lines, _HEADER_WITHIN))
        if not any(map(str.strip, head)):
            return
        separator, header = _find_header(head, options.text_column)
        names = _distinct_names(header.cells or [])
        columns = options.find_columns(filter(None, names), path)
        for line, cells in read_rows(chain(head, lines), separator):
            if line <= header.line:
                continue
            if cells is None or any(map(str.strip, cells[len(names) :])):
                fault = (
                    "a quote that does not pair"
                    if cells is None
                    else f"more than {len(names)} cells"
                )
                options.bad_record(
                    f"{path}:{line} has {fault}; quote the cell, doubling quotes in it"
                )
            elif len(cells) <= names.index(columns[0]):
                options.bad_record(
                    f"{path}:{line} ends before its {columns[0]!r} cell; mend the row"
                )
            else:
                cells += [""] * (len(names) - len(cells))
                record = {
                    name or f"column_{at}": cell
                    for at, (name, cell) in enumerate(zip(names, cells, strict=False), 1)
                }
                yield from record_pieces(record, columns, f"{path}:{line}", options)


def _find_header(head: Sequence[str], text_column: str) -> tuple[str, Row]:
    """The widest row that names the text column; else the widest row, to list in an error."""
    rows = [(separator, row) for separator in SEPARATORS for row in read_rows(head, separator)]

    def likeness(found: tuple[str, Row]) -> tuple[bool, bool, int, int]:
        line, cells = found[1].line, found[1].cells or []
        filled = sum(bool(cell.strip()) for cell in cells)
        return find_column(text_column, cells) is not None, filled > 1, -line, len(cells)

    separator, header = max(rows, key=likeness, default=(",", Row(0, [])))
    return _ONE_COLUMN if len(header.cells or ()) == 1 else separator, header


def _distinct_names(cells: Sequence[str]) -> list[str]:
    names: list[str] = []
    for name in map(str.strip, cells):
        while name and name in names:
            name += "_"
        names.append(name)
    return names


def spreadsheet_text(rows: Iterable[Iterable[Any]], separator: str) -> str:
    """Rows as text. A cell that a spreadsheet would run as a formula gets an apostrophe."""
    text = io.StringIO()
    # With CRLF as its line end, the csv module quotes a cell that holds either character.
    writer = csv.writer(text, delimiter=separator)
    for row in rows:
        writer.writerow(f"'{cell}" if _is_formula(cell) else cell for cell in row)
        text.seek(text.tell() - 2)
        text.write("\n")
    text.truncate()
    return text.getvalue()


def _is_formula(cell: Any) -> bool:
    return isinstance(cell, str) and bool(_FORMULA_START.match(cell)) and not NUMBER.fullmatch(cell)


class TsvWriter(RowWriter):
    suffix = "tsv"
    separator = "\t"

    def opening(self) -> str:
        return spreadsheet_text([self.schema], self.separator)

    def render(self, piece: Piece, passage: Passage, words: Words) -> str:
        return spreadsheet_text(self.rows(piece, words), self.separator)


class CsvWriter(TsvWriter):
    suffix = "csv"
    separator = ","
