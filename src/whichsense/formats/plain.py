"""Plain text: a file as one document, or one document a line."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TextIO

from whichsense.files import open_text
from whichsense.formats.pieces import Piece, ReadOptions, text_pieces

_CHUNK = 1 << 16


def read_text(path: Path, options: ReadOptions) -> Iterator[Piece]:
    with open_text(path, options.encoding) as file:
        yield from text_pieces(str(path), iter(lambda: file.read(_CHUNK), ""))


def read_lines(path: Path, options: ReadOptions) -> Iterator[Piece]:
    # Line ends are translated here: no offset counts them, and a CRLF cannot straddle chunks.
    with open_text(path, options.encoding, newline=None) as file:
        for number in count(1):
            if not (start := file.readline(_CHUNK)):
                return
            if start.strip() or not start.endswith("\n"):
                yield from text_pieces(f"{path}:{number}", _rest_of_line(start, file))


def _rest_of_line(chunk: str, file: TextIO) -> Iterator[str]:
    while chunk and not chunk.endswith("\n"):
        yield chunk
        chunk = file.readline(_CHUNK)
    yield chunk[:-1]
