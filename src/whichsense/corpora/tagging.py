"""Tag a stream of pieces to one output or to resumable shards, here or on workers."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from whichsense.errors import UsageError
from whichsense.files import open_output
from whichsense.formats.pieces import Piece
from whichsense.formats.writer import Writer
from whichsense.methods.disambiguator import Disambiguator
from whichsense.workers import batched_by_size, ordered_map

JOB_FILE = "_job.json"
DONE_FILE = "_SUCCESS"


@dataclass
class Job:
    wsd: Disambiguator
    writer: Writer
    workers: int = 1
    client: Any = None
    progress: Callable[[int], None] = field(default=lambda characters: None)

    def to_file(self, pieces: Iterable[Piece], output: Path | None) -> None:
        """Write to a file that appears whole or not at all, or to standard output."""
        writer, pieces = self._fitted_writer(pieces)
        with open_output(output) as file:
            writer.write((out for _, out in self._rendered(writer, ((0, p) for p in pieces))), file)

    def to_shards(
        self, pieces: Iterable[Piece], folder: Path, size: int, inputs: Mapping[str, Any]
    ) -> None:
        """Write `size` passages a file, skipping the files that an earlier run finished.

        `inputs` describes all besides the method and the writer that decides the output.
        """
        writer, pieces = self._fitted_writer(pieces)
        job = {"method": self.wsd.signature, "format": writer.suffix, "explain": writer.explain}
        _claim(folder, json.dumps({**job, "shard_size": size, **inputs}, indent=1).encode())

        def shard(number: int) -> Path:
            return folder / f"part-{number:06}.{writer.suffix}"

        finished = set(folder.iterdir())
        numbered = ((at // size, piece) for at, piece in enumerate(pieces))
        remaining = ((number, piece) for number, piece in numbered if shard(number) not in finished)
        for number, outputs in groupby(self._rendered(writer, remaining), key=lambda out: out[0]):
            with open_output(shard(number)) as file:
                writer.write((out for _, out in outputs), file)
        (folder / DONE_FILE).touch()

    def _fitted_writer(self, pieces: Iterable[Piece]) -> tuple[Writer, Iterator[Piece]]:
        """The writer, with the first record's columns."""
        rest = iter(pieces)
        first = list(islice(rest, 1))
        columns = {name: piece.types.get(name) for piece in first for name in piece.columns}
        return replace(self.writer, columns=columns), chain(first, rest)

    def _rendered(
        self, writer: Writer, pieces: Iterable[tuple[int, Piece]]
    ) -> Iterator[tuple[int, Any]]:
        batches = batched_by_size(pieces, lambda numbered: len(numbered[1].text))
        task = partial(_render, self.wsd, writer)
        for characters, outputs in ordered_map(
            task, batches, workers=self.workers, client=self.client
        ):
            self.progress(characters)
            yield from outputs


def _render(
    wsd: Disambiguator, writer: Writer, batch: list[tuple[int, Piece]]
) -> tuple[int, list[tuple[int, Any]]]:
    outputs = []
    for number, piece in batch:
        passage = piece.passage()
        outputs.append((number, writer.render(piece, passage, wsd.tag_passage(passage))))
    return sum(len(piece.text) for _, piece in batch), outputs


def _claim(folder: Path, job: bytes) -> None:
    """Make sure that the folder is empty or holds this very job, and clear away old drafts."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file; shards need a folder")
    folder.mkdir(parents=True, exist_ok=True)
    drafts = {*folder.glob(".part-*.partial"), *folder.glob(f".{JOB_FILE}.*.partial")}
    others = set(folder.iterdir()) - drafts
    if others and not (folder / JOB_FILE in others and (folder / JOB_FILE).read_bytes() == job):
        raise UsageError(
            f"{folder} holds other files, or a job with other inputs or options; name another"
        )
    for draft in drafts:
        draft.unlink()
    with open_output(folder / JOB_FILE) as file:
        file.write(job)
