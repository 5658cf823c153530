"""Tag Arrow batches: the shape that Spark's `mapInArrow` and Hugging Face's `map` want."""

from typing import Any

from whichsense.errors import DataError, import_extra
from whichsense.methods.disambiguator import Disambiguator
from whichsense.methods.words import FIELDS


def tag_batch(batch: Any, wsd: Disambiguator, *, column: str = "text") -> Any:
    """A `pyarrow.Table` or `RecordBatch` with one more column, "words": a list of structs."""
    arrow = import_extra("pyarrow", "parquet")
    names = batch.schema.names
    if column not in names or "words" in names:
        raise DataError(
            f"the batch needs a column {column!r} and no 'words'; it has: {', '.join(names)}"
        )
    tagged = wsd.pipe(text or "" for text in batch.column(column).to_pylist())
    words = [[word.to_dict() for word in found] for found in tagged]
    return batch.append_column(
        "words", arrow.array(words, arrow.list_(arrow.struct(list(FIELDS.items()))))
    )
