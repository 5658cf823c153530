"""A word a row: the layout that TSV and Parquet share."""

from functools import cached_property
from typing import Any

from whichsense.formats.jsonl import to_json
from whichsense.formats.pieces import Piece
from whichsense.formats.writer import Writer, kept_name
from whichsense.methods.words import FIELDS, Words


class RowWriter(Writer):
    @cached_property
    def schema(self) -> dict[str, Any]:
        """Column names with their Arrow types."""
        ours = {"id": "string", **FIELDS}
        ours |= {"evidence": "string"} if self.explain else {}
        later = {"other_columns": "string"} if self.columns_vary else {}
        names = (kept_name(name, {*ours, *later}, self.columns) for name in self.columns)
        types = (kind or "string" for kind in self.columns.values())
        return {**ours, **dict(zip(names, types, strict=True)), **later}

    def rows(self, piece: Piece, words: Words) -> list[list[Any]]:
        others = dict(piece.columns)
        kept = [
            others.pop(name, None) if kind else _as_text(others.pop(name, None))
            for name, kind in self.columns.items()
        ]
        kept += [to_json(others) if others else None] * self.columns_vary
        name = _as_text(piece.id)
        plain = [word.to_dict() for word in words]
        return [
            [
                name,
                *(word[field] for field in FIELDS),
                *([to_json(word["evidence"])] if self.explain else ()),
                *kept,
            ]
            for word in plain
        ]


def _as_text(value: Any) -> str | None:
    return value if isinstance(value, str | None) else to_json(value)
