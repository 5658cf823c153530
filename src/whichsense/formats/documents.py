"""Formats by name, and the reading of any mix of files and folders."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from whichsense.errors import DataError, check_choice
from whichsense.files import STANDARD_INPUT
from whichsense.formats.conllu import ConlluWriter, read_conllu
from whichsense.formats.datasets import read_dataset
from whichsense.formats.delimited import CsvWriter, TsvWriter, read_delimited
from whichsense.formats.html import HtmlWriter
from whichsense.formats.jsonl import JsonLinesWriter, read_jsonl
from whichsense.formats.keys import KeyWriter
from whichsense.formats.parquet import ParquetWriter, read_parquet
from whichsense.formats.pieces import Piece, ReadOptions
from whichsense.formats.plain import read_lines, read_text
from whichsense.formats.semcor import is_semcor
from whichsense.formats.table import TableWriter
from whichsense.formats.writer import Writer


def _read_evaluation(path: Path, options: ReadOptions) -> Iterator[Piece]:
    for name, passage, item in read_dataset(path).documents:
        yield from (Piece(name, p.text, p.offset, tokens=p, item=item) for p in passage.cut())


READERS: dict[str, Callable[[Path, ReadOptions], Iterator[Piece]]] = {
    "text": read_text,
    "lines": read_lines,
    "jsonl": read_jsonl,
    "csv": read_delimited,
    "tsv": read_delimited,
    "parquet": read_parquet,
    "conllu": read_conllu,
    "xml": _read_evaluation,
    "semcor": _read_evaluation,
}
WRITERS: dict[str, type[Writer]] = {
    "table": TableWriter,
    "jsonl": JsonLinesWriter,
    "tsv": TsvWriter,
    "csv": CsvWriter,
    "conllu": ConlluWriter,
    "key": KeyWriter,
    "html": HtmlWriter,
    "parquet": ParquetWriter,
}
_OTHER_SUFFIXES = {"ndjson": "jsonl", "json": "jsonl", "htm": "html", "txt": "text"}


def format_of_name(path: Path) -> str:
    suffix = Path(path.name.lower().removesuffix(".gz").removesuffix(".xz")).suffix[1:]
    return _OTHER_SUFFIXES.get(suffix, suffix)


def input_format(path: Path, options: ReadOptions) -> str:
    if options.format:
        check_choice("input format", options.format, READERS)
        return options.format
    if (named := format_of_name(path)) in READERS:
        return named
    return "semcor" if path.is_file() and is_semcor(path) else "text"


def input_files(paths: Iterable[Path]) -> list[Path]:
    """The files themselves, and those under each folder in order of name, less hidden ones."""
    files = []
    for path in paths:
        if path != STANDARD_INPUT and not path.exists():
            raise DataError(f"there is no file {path}; check the path")
        if not path.is_dir():
            files.append(path)
            continue
        inside = [
            file
            for file in sorted(path.rglob("*"))
            if file.is_file() and not any(part[0] == "." for part in file.relative_to(path).parts)
        ]
        if not inside:
            raise DataError(f"the folder {path} has no files; check the path")
        files += inside
    return files


def read_pieces(files: Iterable[Path], options: ReadOptions) -> Iterator[Piece]:
    for path in files:
        yield from READERS[input_format(path, options)](path, options)
