"""Open a wordnet by path, compiling it once into a cache keyed by its content."""

import hashlib
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from platformdirs import user_cache_path

from whichsense.errors import DataError
from whichsense.files import content_hash, is_tar, open_bytes, tar_members
from whichsense.lexicon.borrowing import completed
from whichsense.lexicon.compiler import FORMAT_VERSION, compile_lexicon
from whichsense.lexicon.lexicon import Lexicon, embedded, open_compiled
from whichsense.lexicon.lmf import read_lmf
from whichsense.lexicon.omw import read_omw
from whichsense.lexicon.records import Records
from whichsense.lexicon.store import MANIFEST, new_folder
from whichsense.lexicon.wndb import FILE_NAMES, read_wndb, source_files

LexiconLike = Lexicon | str | os.PathLike[str] | None


def load(path: LexiconLike = None) -> Lexicon:
    """The embedded WordNet 3.0, or the wordnet at `path`.

    That may be database files (a folder or a tar archive), a WN-LMF file, an Open Multilingual
    Wordnet tab file, or a compiled lexicon's folder.

    >>> load().synset("dog.n.01").id
    '02084071-n'
    """
    if path is None:
        return embedded()
    if isinstance(path, Lexicon):
        return path
    source = Path(path).expanduser().resolve()
    if (source / MANIFEST).is_file():
        return open_compiled(source)
    files = _sources(source)
    folder = cache_folder() / f"lexicon-{FORMAT_VERSION}-{_digest(files)}"
    if not folder.is_dir():
        try:
            with new_folder(folder) as draft:
                compile_lexicon(_read(files), draft)
        except OSError as error:
            raise DataError(
                f"cannot compile into {folder.parent} ({error.strerror}); "
                "make room, or set WHICHSENSE_CACHE to a folder that you can write"
            ) from None
    return open_compiled(folder)


def cache_folder() -> Path:
    return Path(os.environ.get("WHICHSENSE_CACHE") or user_cache_path("whichsense")).resolve()


def _sources(source: Path) -> list[Path]:
    if source.is_file():
        return source_files(source.parent) if source.name in FILE_NAMES else [source]
    if not source.is_dir():
        raise DataError(f"there is no wordnet at {source}; check the path")
    files = source_files(source) or source_files(source / "dict")
    single = [*source.glob("*.tab"), *source.glob("*.xml")]
    if not files and len(single) != 1:
        raise DataError(
            f"{source} has no data.noun or the like; name WordNet's `dict` folder, or one file"
        )
    return files or single


def _read(files: list[Path]) -> Records:
    path = files[0]
    if path.name in FILE_NAMES:
        return read_wndb(path.parent)
    if is_tar(path):
        with tempfile.TemporaryDirectory() as folder:
            for name, content in tar_members(
                path, lambda name: PurePosixPath(name).name in FILE_NAMES
            ):
                Path(folder, PurePosixPath(name).name).write_bytes(content)
            return read_wndb(Path(folder), name=path.name)
    with open_bytes(path) as file:
        is_xml = file.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
    return completed(read_lmf(path) if is_xml else read_omw(path))


def _digest(paths: Iterable[Path]) -> str:
    parts = [(path.name in FILE_NAMES and path.name, content_hash(path)) for path in paths]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
