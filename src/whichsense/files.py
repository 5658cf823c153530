"""Opening text, and writing files that appear whole or not at all."""

import codecs
import gzip
import hashlib
import io
import lzma
import os
import sys
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, TextIO

from whichsense.errors import DataError, LimitError, UsageError

STANDARD_INPUT = Path("-")
MAX_RECORD = 20_000_000

_MAX_MEMBER = 200_000_000
_SNIFFED_BYTES = 1024


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    """A file or standard input, unpacked if it is gzip or xz."""
    try:
        with ExitStack() as stack:
            raw: Any = (
                sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
            )
            raw = raw if hasattr(raw, "peek") else io.BufferedReader(raw)
            for magic, unpack in ((b"\x1f\x8b", gzip.open), (b"\xfd7zXZ", lzma.open)):
                if raw.peek(len(magic)).startswith(magic):
                    raw = stack.enter_context(unpack(raw))
            yield raw
    except (gzip.BadGzipFile, lzma.LZMAError, zlib.error, EOFError):
        raise DataError(f"{path} is a damaged or cut-off archive; fetch it again") from None
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError, PermissionError) as error:
        raise _unreadable(path, error) from None


@contextmanager
def open_text(
    path: Path, encoding: str | None = None, newline: str | None = ""
) -> Iterator[TextIO]:
    """UTF-8, unless a byte-order mark or `encoding` says otherwise; nothing is guessed.

    By default line ends stay as they are, so that offsets count the file's own characters.
    """
    name = "standard input" if path == STANDARD_INPUT else path
    with open_bytes(path) as raw:
        head = raw.peek(_SNIFFED_BYTES)[:_SNIFFED_BYTES]
        if encoding is None and head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            encoding = "utf-32" if head.startswith(codecs.BOM_UTF32_LE) else "utf-16"
        if encoding is None and b"\0" in head:
            raise DataError(
                f"{name} holds NUL bytes, so it is binary or unmarked UTF-16; "
                "give a text file, or name its --encoding"
            )
        text = io.TextIOWrapper(raw, _codec(encoding or "utf-8"), newline=newline)
        try:
            yield text
        except UnicodeError:
            raise DataError(
                f"{name} is not {encoding or 'UTF-8'} text; save it as UTF-8, or name its "
                "encoding, such as --encoding windows-1252"
            ) from None
        finally:
            text.detach()


def is_tar(path: Path) -> bool:
    with open_bytes(path) as file:
        return file.read(tarfile.BLOCKSIZE)[257:262] == b"ustar"


def tar_members(path: Path, wanted: Callable[[str], bool] = bool) -> Iterator[tuple[str, bytes]]:
    """The names and contents of an archive's regular files. Nothing is extracted."""
    try:
        with open_bytes(path) as raw, tarfile.open(fileobj=raw, mode="r|") as archive:
            for member in archive:
                if (
                    member.isfile()
                    and wanted(member.name)
                    and (file := archive.extractfile(member))
                ):
                    if member.size > _MAX_MEMBER:
                        raise LimitError(
                            f"{member.name} in {path} is over {_MAX_MEMBER:,} bytes; unpack it"
                        )
                    yield member.name, file.read()
    except tarfile.TarError:
        raise DataError(f"{path} is not a whole tar archive; fetch it again") from None


def content_hash(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise _unreadable(path, error) from None


def _unreadable(path: Path, error: OSError) -> DataError:
    return DataError(f"cannot read {path}: {error.strerror}; check the path")


def bounded_lines(file: TextIO, path: Path) -> Iterator[str]:
    """The lines of a file of records, refusing one that would fill memory."""
    for number, line in enumerate(iter(lambda: file.readline(MAX_RECORD + 1), ""), 1):
        if len(line) > MAX_RECORD:
            raise LimitError(
                f"{path}:{number} is over {MAX_RECORD:,} characters; split it into records"
            )
        yield line


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft's path. The draft becomes `path` if the block ends well, and else goes."""
    path = path.resolve()
    if not path.parent.is_dir() or path.is_dir():
        raise UsageError(f"cannot write {path}; name a file in a folder that exists")
    draft = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield draft
        if path.exists():
            draft.chmod(path.stat().st_mode)
        with draft.open("rb+") as file:
            os.fsync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    """Standard output, or a file that appears when it is complete, gzipped if named `.gz`."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.flush()
    elif path.exists() and not path.is_file() and not path.is_dir():  # A pipe or a device.
        with path.open("wb") as stream:
            yield stream
    else:
        with replacing(path) as draft, draft.open("wb") as file:
            if path.suffix != ".gz":
                yield file
                return
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as zipped:
                yield zipped  # type: ignore[misc]


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)
        name = codecs.lookup(encoding).name
    except LookupError:
        raise UsageError(f"unknown encoding {encoding!r}; try utf-8 or windows-1252") from None
    return "utf-8-sig" if name == "utf-8" else name
