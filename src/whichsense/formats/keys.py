"""Write answers in Senseval's format."""

from whichsense.formats.answers import answer_line
from whichsense.formats.pieces import Piece
from whichsense.formats.writer import Writer
from whichsense.methods.words import Words
from whichsense.text.passage import Passage


class KeyWriter(Writer):
    """A word with no id of its own gets its document's, and its span."""

    suffix = "key"

    def render(self, piece: Piece, passage: Passage, words: Words) -> str:
        document = "_".join(str(piece.id).split())
        return "".join(
            answer_line(
                piece.item,
                word.id or f"{document}.{word.start}-{word.end}",
                [s.key for s in word.senses],
            )
            for word in words
        )
