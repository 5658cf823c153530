"""One self-contained page of tagged text."""

from whichsense.drawing.page import page_ends
from whichsense.drawing.words import LEGEND, draw_words
from whichsense.formats.pieces import Piece
from whichsense.formats.writer import Writer
from whichsense.methods.words import Words
from whichsense.text.passage import Passage

_SENSES_SHOWN = 4


class HtmlWriter(Writer):
    suffix = "html"

    def opening(self) -> str:
        return page_ends("Word senses")[0] + LEGEND

    def render(self, piece: Piece, passage: Passage, words: Words) -> str:
        named = piece.offset == 0 and piece.id not in ("-", None)
        return draw_words(words.for_drawing(_SENSES_SHOWN), title=str(piece.id) if named else None)

    def closing(self) -> str:
        return page_ends("")[1]
