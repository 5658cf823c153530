"""Build the embedded lexicon from Princeton's WordNet 3.0 and Pedersen's counts."""

import shutil
from pathlib import Path

import numpy as np

from whichsense.lexicon.compiler import compile_lexicon
from whichsense.lexicon.counts import BUNDLED_PREFIX, read_totals
from whichsense.lexicon.store import new_folder
from whichsense.lexicon.wndb import read_wndb

_INTERLINGUAL_ORDER = "arvn"


def count_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("ic-*.dat"))


def build_embedded(wordnet: Path, counts: Path, folder: Path) -> None:
    records = read_wndb(wordnet)
    ordered = sorted(records.synsets, key=lambda s: (_INTERLINGUAL_ORDER.index(s.pos), s.id))
    for number, synset in enumerate(ordered, 1):
        synset.ili = f"i{number}"
    positions = {synset.id: index for index, synset in enumerate(records.synsets)}
    extra = {
        # One file's name has a slip in it.
        BUNDLED_PREFIX + path.stem.removeprefix("ic-").replace("resnink", "resnik"): (
            read_totals(path, positions).astype(np.float32)
        )
        for path in count_files(counts)
    }
    shutil.rmtree(folder, ignore_errors=True)
    with new_folder(folder) as draft:
        shutil.copy(wordnet / "LICENSE", draft)
        compile_lexicon(records, draft, extra=extra)
