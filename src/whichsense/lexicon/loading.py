"""Open a wordnet by path, compiling it once into a cache keyed by its content."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_cache_path

from whichsense.errors import DataError
from whichsense.lexicon.compiler import FORMAT_VERSION, compile_lexicon
from whichsense.lexicon.lexicon import Lexicon, embedded, open_compiled
from whichsense.lexicon.store import MANIFEST, new_folder
from whichsense.lexicon.wndb import read_wndb, source_files

LexiconLike = Lexicon | str | os.PathLike[str] | None


def load(path: LexiconLike = None) -> Lexicon:
    """The embedded WordNet 3.0, or the wordnet at `path`.

    >>> load().synset("dog.n.01").id
    '02084071-n'
    """
    if path is None:
        return embedded()
    if isinstance(path, Lexicon):
        return path
    source = Path(path).expanduser().resolve()
    if not source.is_dir():
        raise DataError(f"there is no wordnet at {path}; check the path")
    if (source / MANIFEST).is_file():
        return open_compiled(source)
    folder = cache_folder() / f"lexicon-{FORMAT_VERSION}-{_digest(source_files(source))}"
    if not folder.is_dir():
        records = read_wndb(source)
        with new_folder(folder) as draft:
            compile_lexicon(records, draft)
    return open_compiled(folder)


def cache_folder() -> Path:
    """Where compiled things are kept; `WHICHSENSE_CACHE` overrides the system's place."""
    return Path(os.environ.get("WHICHSENSE_CACHE") or user_cache_path("whichsense")).resolve()


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:24]
