"""Parquet, through pyarrow."""

from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import IO, Any

from whichsense.errors import DataError, import_extra
from whichsense.formats.pieces import Piece, ReadOptions, record_pieces
from whichsense.formats.rows import RowWriter
from whichsense.methods.words import Words
from whichsense.text.passage import Passage
from whichsense.text.tokens import well_formed

_READ_ROWS = 256
_WRITE_ROWS = 20_000


def read_parquet(path: Path, options: ReadOptions) -> Iterator[Piece]:
    arrow, parquet = import_extra("pyarrow", "parquet"), import_extra("pyarrow.parquet", "parquet")
    try:
        with (
            path.open("rb") as raw,
            parquet.ParquetFile(raw, buffer_size=1 << 20, pre_buffer=False) as file,
        ):
            types = {field.name: field.type for field in file.schema_arrow}
            columns, numbers = options.find_columns(types, path), count(1)
            for batch in file.iter_batches(_READ_ROWS, use_threads=False):
                for record in batch.to_pylist():
                    yield from record_pieces(
                        record, columns, f"{path}:{next(numbers)}", options, types=types
                    )
    except (arrow.ArrowException, OSError) as error:
        raise DataError(f"cannot read {path} as Parquet ({error}); check the file") from None


class ParquetWriter(RowWriter):
    suffix = "parquet"

    def render(self, piece: Piece, passage: Passage, words: Words) -> list[list[Any]]:
        return self.rows(piece, words)

    def write(self, rendered: Iterable[Any], file: IO[bytes]) -> None:
        arrow, parquet = (
            import_extra("pyarrow", "parquet"),
            import_extra("pyarrow.parquet", "parquet"),
        )
        schema, rows = arrow.schema(self.schema), chain.from_iterable(rendered)
        with parquet.ParquetWriter(file, schema) as writer:
            while some := list(islice(rows, _WRITE_ROWS)):
                columns = [
                    [well_formed(cell) if isinstance(cell, str) else cell for cell in column]
                    for column in zip(*some, strict=True)
                ]
                try:
                    table = arrow.table(columns, schema=schema)
                except arrow.ArrowException as error:
                    raise DataError(
                        f"the inputs' columns differ in type ({error}); tag them apart"
                    ) from None
                writer.write_table(table)
