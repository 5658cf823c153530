"""Count concepts in a user's corpus, for information content (section 5.2 of the first paper)."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from whichsense.files import bounded_lines, open_text
from whichsense.formats.datasets import read_dataset
from whichsense.formats.documents import input_format, read_pieces
from whichsense.formats.pieces import ReadOptions
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array
from whichsense.text.rules import RuleJudge
from whichsense.text.units import find_units

_KEY = re.compile(r"""(?<![^\s"=,;|>])[^\s"=,;|%<>]{1,100}%[1-5]:\d\d:\d\d:[^\s":]*:\d*""")
_PEEK = 1 << 16


@dataclass
class Counted:
    own: Array
    words: int = 0
    unknown_keys: int = 0


def count_concepts(
    files: Iterable[Path], lexicon: Lexicon, options: ReadOptions, *, tagged: bool | None = None
) -> Counted:
    """A sense key counts 1 for its synset, and a raw word is split evenly among its synsets.

    Unless `tagged` says, a file is sense-tagged if it is SemCor or has a key near its start.
    """
    counted = Counted(np.zeros(len(lexicon)))
    for path in files:
        kind = input_format(path, options)
        if tagged or (tagged is None and _has_keys(path, kind, options)):
            for key, count in Counter(_keys(path, kind, options)).items():
                if (sense := lexicon.find_sense(key)) is None:
                    counted.unknown_keys += count
                else:
                    counted.own[lexicon.sense_synset[sense]] += count
                    counted.words += count
        else:
            for senses, count in Counter(
                _candidates(path, lexicon, replace(options, format=kind))
            ).items():
                synsets = list({lexicon.sense_synset[sense] for sense in senses})
                counted.own[synsets] += count / len(synsets)
                counted.words += count
    return counted


def _has_keys(path: Path, kind: str, options: ReadOptions) -> bool:
    if kind in ("semcor", "parquet", "xml") or not path.is_file():  # A pipe can be read only once.
        return kind == "semcor"
    with open_text(path, options.encoding) as file:
        return bool(_KEY.search(file.read(_PEEK)))


def _keys(path: Path, kind: str, options: ReadOptions) -> Iterator[str]:
    if kind == "semcor":
        yield from (keys[0] for keys in read_dataset(path).gold.values())
    elif kind == "parquet":
        yield from (
            piece.text for piece in read_pieces([path], replace(options, text_column="key"))
        )
    else:
        with open_text(path, options.encoding) as file:
            yield from (key for line in bounded_lines(file, path) for key in _KEY.findall(line))


def _candidates(path: Path, lexicon: Lexicon, options: ReadOptions) -> Iterator[tuple[int, ...]]:
    for piece in read_pieces([path], options):
        passage = piece.passage()
        yield from (
            unit.senses for unit in find_units(passage, lexicon, RuleJudge(passage, lexicon))
        )
