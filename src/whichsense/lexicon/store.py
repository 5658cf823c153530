"""A folder of flat arrays with a versioned manifest: memory-mapped, read-only, no pickle."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from whichsense.errors import DataError

Array: TypeAlias = NDArray[Any]

MANIFEST = "manifest.json"


class Strings:
    """A column of strings: UTF-8 lines in one array, with the offset of each in another."""

    def __init__(self, text: Array, starts: Array) -> None:
        self._text = text.data
        self._starts = starts.data  # A memoryview indexes several times faster than an array.

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> str:
        return str(self._text[self._starts[index] : self._starts[index + 1] - 1], "utf-8")

    def tolist(self) -> list[str]:
        return str(self._text, "utf-8").split("\n")[:-1]

    def positions(self) -> dict[str, int]:
        return dict(zip(self.tolist(), range(len(self)), strict=True))


class Store:
    """Reads what `write_store` wrote. An array is mapped on first use."""

    def __init__(self, folder: Path, *, kind: str, format_version: int) -> None:
        self.folder = folder
        self._kind = kind
        self._arrays: dict[str, Array] = {}
        try:
            self.manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
            found_kind, found_version = self.manifest["kind"], self.manifest["format"]
            sizes = dict(self.manifest["files"])
        except (OSError, ValueError, LookupError, TypeError):
            raise self._damaged(MANIFEST) from None
        if found_kind != kind:
            raise DataError(f"{folder} holds a {found_kind}; name the folder of a {kind}")
        if found_version != format_version:
            raise DataError(
                f"the {kind} in {folder} has format {found_version}, and this whichsense reads "
                f"format {format_version}; upgrade whichsense"
            )
        # Kernels do not check bounds, so a cut-off file must never reach them.
        for name, size in sizes.items():
            if not (folder / name).is_file() or (folder / name).stat().st_size != size:
                raise self._damaged(name)

    def __getitem__(self, name: str) -> Array:
        if name not in self._arrays:
            try:
                mapped = np.load(self.folder / f"{name}.npy", mmap_mode="r")
            except (OSError, ValueError):
                raise self._damaged(f"{name}.npy") from None
            self._arrays[name] = np.asarray(mapped)
        return self._arrays[name]

    def names(self) -> list[str]:
        return [name[: -len(".npy")] for name in self.manifest["files"] if name.endswith(".npy")]

    def strings(self, name: str) -> Strings:
        return Strings(self[name], self[f"{name}_starts"])

    def _damaged(self, name: str) -> DataError:
        return DataError(
            f"{self.folder} is not a whole {self._kind}: {name} is missing or damaged; "
            "copy, build or install it again"
        )


def write_store(folder: Path, manifest: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
    """Add arrays to `folder`, then a manifest that lists every file there."""
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array, allow_pickle=False)
    files = {p.name: p.stat().st_size for p in sorted(folder.iterdir()) if p.name != MANIFEST}
    text = json.dumps({**manifest, "files": files}, indent=1)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """Yield a scratch folder that becomes `folder` whole or not at all.

    Where another process gets there first, its folder stands.
    """
    folder.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=".partial-", dir=folder.parent))
    try:
        (draft := scratch / "draft").mkdir()  # Unlike `scratch`, it gets the usual permissions.
        yield draft
        try:
            draft.rename(folder)
        except OSError:
            if not (folder / MANIFEST).is_file():
                raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def row_starts(lengths: Iterable[int]) -> Array:
    """Offsets of rows laid end to end: row i is `starts[i]:starts[i + 1]`."""
    return np.cumsum([0, *lengths]).astype(np.int32)


def ragged(name: str, rows: Sequence[Sequence[int]]) -> dict[str, Array]:
    """Rows of integers as the arrays `name` and `name_starts`."""
    values = np.fromiter(chain.from_iterable(rows), np.int32)
    return {name: values, f"{name}_starts": row_starts(map(len, rows))}


def string_column(name: str, strings: Iterable[str]) -> dict[str, Array]:
    """Strings as the arrays that `Store.strings` reads."""
    lines = [string.replace("\n", " ").encode() + b"\n" for string in strings]
    text = np.frombuffer(b"".join(lines), np.uint8)
    return {name: text, f"{name}_starts": row_starts(map(len, lines))}


def spread(lows: Array, highs: Array) -> tuple[Array, Array]:
    """The ranges `lows[i]:highs[i]` laid end to end, and where each one starts."""
    starts = np.concatenate(([0], np.cumsum(highs - lows)))
    return np.repeat(lows - starts[:-1], highs - lows) + np.arange(starts[-1]), starts


def gather_rows(starts: Array, rows: Array) -> tuple[Array, Array]:
    """The positions of all values in the chosen ragged rows, and where each row now starts."""
    return spread(starts[rows], starts[rows + 1])
