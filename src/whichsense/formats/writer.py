"""What every output format provides."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import IO, Any, ClassVar

from whichsense.formats.pieces import Piece
from whichsense.methods.words import Words
from whichsense.text.passage import Passage


@dataclass(frozen=True)
class Writer(ABC):
    """`render` runs in the workers, and `write` joins its results in order."""

    suffix: ClassVar[str]

    columns: dict[str, Any] = field(default_factory=dict)
    """The first record's other columns, with their Arrow types where known."""
    columns_vary: bool = False
    """Whether later records may have columns that the first lacks."""
    explain: bool = False
    colour: bool = False
    width: int | None = None

    @abstractmethod
    def render(self, piece: Piece, passage: Passage, words: Words) -> Any: ...

    def opening(self) -> str:
        return ""

    def closing(self) -> str:
        return ""

    def write(self, rendered: Iterable[Any], file: IO[bytes]) -> None:
        opening = self.opening()  # Held back, so that an error in the input comes alone.
        for text in rendered:
            file.write(encode(opening + text))
            opening = ""
        file.write(encode(opening + self.closing()))


def encode(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # A lone surrogate has no UTF-8.


def kept_name(name: str, ours: Collection[str], theirs: Collection[str]) -> str:
    """The output name of an input column: its own, unless one of ours has that."""
    if name in ours:
        while name in ours or name in theirs:
            name = f"input_{name}"
    return name
