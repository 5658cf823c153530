"""What every reader of documents yields, and every writer takes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from whichsense.errors import DataError
from whichsense.text.cutting import cut_text
from whichsense.text.passage import Passage


@dataclass
class Piece:
    """One passage of a document: the unit of work, of output and of resuming."""

    id: Any
    text: str
    offset: int = 0
    columns: Mapping[str, Any] = field(default_factory=dict)
    """The rest of its record."""
    types: Mapping[str, Any] = field(default_factory=dict)
    """The Arrow types of those columns, where the input has types."""
    tokens: Passage | None = None
    """The passage, where the input comes tokenised."""
    lines: Sequence[str] | None = None
    """The CoNLL-U that it came from."""
    item: str = ""

    def passage(self) -> Passage:
        return self.tokens or Passage.from_text(self.text, self.offset)


def _refuse(message: str) -> None:
    raise DataError(message)


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    """By default a file's name decides."""
    encoding: str | None = None
    text_column: str = "text"
    id_column: str | None = None
    """By default "id", where there is one; else the record's file and line."""
    bad_record: Callable[[str], None] = _refuse
    """Is told of each record that cannot be read. If it returns, reading goes on."""

    def find_columns(self, names: Iterable[str], where: object) -> tuple[str, str | None]:
        """The text column and any id column among `names`, whatever their case and padding."""
        names = list(names)
        text, name = (
            find_column(wanted, names) for wanted in (self.text_column, self.id_column or "id")
        )
        if text is None or (name is None and self.id_column):
            kind, wanted = ("text", self.text_column) if text is None else ("id", self.id_column)
            raise DataError(
                f"{where} has no column {wanted!r}; "
                f"set --{kind}-column to one of: {', '.join(names)[:300]}"
            )
        return text, name


def find_column(wanted: str, names: Sequence[str]) -> str | None:
    alike = (name for name in names if name.strip().casefold() == wanted.strip().casefold())
    return wanted if wanted in names else next(alike, None)


def text_pieces(name: Any, chunks: Iterable[str], **record: Any) -> Iterator[Piece]:
    return (Piece(name, text, offset, **record) for offset, text in cut_text(chunks))


def record_pieces(
    record: Mapping[str, Any],
    columns: tuple[str, str | None],
    place: str,
    options: ReadOptions,
    **more: Any,
) -> Iterator[Piece]:
    """The pieces of one row of a table. A missing value is an empty text."""
    text_column, id_column = columns
    text = record[text_column]
    if not isinstance(text, str | None):
        options.bad_record(f"{place}: {text_column} holds {type(text).__name__}, not text")
        return
    others = {name: value for name, value in record.items() if name not in columns}
    name = place if id_column is None else record[id_column]
    yield from text_pieces(name, [text or ""], columns=others, **more)
