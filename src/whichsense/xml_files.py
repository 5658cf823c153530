"""Parse XML without the network, and without files other than a DTD beside the data."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from whichsense.errors import DataError, LimitError
from whichsense.files import open_bytes

MAX_DEPTH = 64

_CHUNK = 1 << 20


def read_xml(path: Path, level: int = 1) -> Iterator[tuple[Element, Element]]:
    """Each element so many levels below the root, whole, with its parent. Memory stays flat."""
    reader = _Reader(path, level)
    with open_bytes(path) as file:
        try:
            while True:
                chunk = file.read(_CHUNK)
                reader.parser.Parse(chunk, not chunk)
                yield from reader.finished
                reader.finished.clear()
                if not chunk:
                    return
        except (expat.ExpatError, LookupError) as error:  # The latter is an unknown encoding.
            raise DataError(f"{path} is not well-formed XML ({error}); mend it there") from None


class _Reader:
    def __init__(self, path: Path, level: int) -> None:
        self._path = path
        self._level = level
        self._open: list[Element] = []
        self._builder = TreeBuilder()
        self.finished: list[tuple[Element, Element]] = []
        self.parser = parser = expat.ParserCreate()  # Expat itself bounds entity expansion.
        parser.buffer_text = True
        parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._builder.data
        parser.ExternalEntityRefHandler = self._external
        parser.SkippedEntityHandler = self._skipped

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) == MAX_DEPTH:
            raise LimitError(f"{self._path} nests over {MAX_DEPTH} elements deep; check the file")
        self._open.append(self._builder.start(tag, attributes))

    def _end(self, tag: str) -> None:
        self._builder.end(tag)
        element = self._open.pop()
        if len(self._open) == self._level:
            self._open[-1].remove(element)
            self.finished.append((self._open[-1], element))

    def _external(
        self, context: str | None, base: str | None, name: str | None, public: str | None
    ) -> int:
        if context is not None:
            raise DataError(f"{self._path} includes another file ({name}); put its text in place")
        folder = self._path.absolute().parent.resolve()
        if (
            name
            and Path(name).name == name
            and (dtd := (folder / name).resolve()).parent == folder
            and dtd.is_file()
        ):
            inner = self.parser.ExternalEntityParserCreate(None)
            inner.ExternalEntityRefHandler = lambda *_: 1
            inner.Parse(dtd.read_bytes(), True)
        return 1

    def _skipped(self, name: str, is_parameter: bool) -> None:
        if not is_parameter:
            raise DataError(
                f"{self._path} uses the entity &{name}; put the DTD that defines it beside it"
            )
