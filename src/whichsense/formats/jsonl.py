"""JSON Lines: a record a line in, and a passage a line out."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from whichsense.errors import DataError
from whichsense.files import bounded_lines, open_text
from whichsense.formats.pieces import Piece, ReadOptions, record_pieces
from whichsense.formats.writer import Writer, kept_name
from whichsense.methods.words import Words
from whichsense.text.passage import Passage

_ENCODER = json.JSONEncoder(allow_nan=False, default=str, check_circular=False)


def read_jsonl(path: Path, options: ReadOptions) -> Iterator[Piece]:
    with open_text(path, options.encoding) as file:
        for number, line in enumerate(bounded_lines(file, path), 1):
            if not line.strip():
                continue
            place = f"{path}:{number}"
            try:
                record = json.loads(line)
                if not isinstance(record, dict):
                    raise DataError(f'{place} is not an object; write it as {{"text": "..."}}')
                columns = options.find_columns(record, place)
            except DataError as error:
                options.bad_record(str(error))
            except (ValueError, RecursionError) as error:
                options.bad_record(
                    f"{place} is not JSON ({getattr(error, 'msg', 'too deep or long')}); mend it"
                )
            else:
                yield from record_pieces(record, columns, place, options)


def to_json(value: Any) -> str:
    """Strict JSON in ASCII: NaN becomes null, and a date or the like its text."""
    try:
        return _ENCODER.encode(value)
    except ValueError:
        return to_json(_finite(value))


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_finite, value)]
    return None if isinstance(value, float) and not math.isfinite(value) else value


class JsonLinesWriter(Writer):
    suffix = "jsonl"

    def render(self, piece: Piece, passage: Passage, words: Words) -> str:
        kept = {
            kept_name(name, ("id", "words"), piece.columns): v for name, v in piece.columns.items()
        }
        return to_json({"id": piece.id, **kept, "words": [word.to_dict() for word in words]}) + "\n"
