"""A table for people to read in a terminal."""

from click import style

from whichsense.formats.pieces import Piece
from whichsense.formats.writer import Writer
from whichsense.methods.words import Word, Words
from whichsense.text.passage import Passage

_WORD_WIDTH, _SENSE_WIDTH = 14, 22
_SURE, _LIKELY = 0.75, 0.5


def printable(text: object) -> str:
    """One line with no control characters, so that input cannot drive the terminal."""
    return "".join(c if c.isprintable() else "?" for c in " ".join(str(text).split()))


class TableWriter(Writer):
    """Rows are laid out by hand: a table library would cost more than the tagging."""

    suffix = "txt"

    def opening(self) -> str:
        return (
            self._styled(
                f"{'word':{_WORD_WIDTH}} {'sense':{_SENSE_WIDTH}} conf  definition", bold=True
            )
            + "\n"
        )

    def render(self, piece: Piece, passage: Passage, words: Words) -> str:
        named = piece.offset == 0 and piece.id not in ("-", None)
        title = self._styled(f"# {printable(piece.id)}", dim=True) + "\n" if named else ""
        return title + "".join(map(self._row, words))

    def _row(self, word: Word) -> str:
        sense, sure = word.sense, word.confidence
        text = f"{printable(word.text):{_WORD_WIDTH}}"
        name = f"{printable(f'{sense.lemma}.{sense.pos}.{sense.number:02}'):{_SENSE_WIDTH}}"
        confidence = "  - " if word.fallback else f"{sure:.2f}"
        colour = "green" if sure >= _SURE else "yellow" if sure >= _LIKELY else "red"
        definition = self._fitted(printable(word.definition), len(text) + len(name) + 8)
        row = (
            f"{self._styled(text, bold=True)} {self._styled(name, fg='cyan')} "
            f"{self._styled(confidence, fg=colour)}  {definition}\n"
        )
        for evidence in word.evidence or ():
            line = (
                f"{evidence.score:+8.3g}  {printable(evidence.text)}: {printable(evidence.reason)}"
            )
            row += self._styled(f"  {self._fitted(line, 2)}", dim=True) + "\n"
        return row

    def _fitted(self, text: str, used: int) -> str:
        room = len(text) if self.width is None else max(self.width - used, 20)
        return text if len(text) <= room else text[: room - 1] + "\u2026"

    def _styled(
        self, text: str, *, fg: str | None = None, bold: bool | None = None, dim: bool | None = None
    ) -> str:
        return style(text, fg=fg, bold=bold, dim=dim) if self.colour else text
