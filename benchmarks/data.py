"""Where the public data sets are."""

import os
from pathlib import Path

FOLDER = Path(
    os.environ.get("WHICHSENSE_TEST_DATA") or Path(__file__).resolve().parents[2] / "shared"
)
DATA = FOLDER / "data"
SEMCOR = DATA / "semcor-3.0.tar.xz"
BOOK = DATA / "text" / "moby-dick.txt"
PAGE = DATA / "text" / "inaugural-2009.txt"
SPEED_PAIRS = FOLDER / "reference" / "speed-pairs.tsv"
LEXICAL_SAMPLE = tuple(
    DATA / "lexical-sample" / name
    for name in ("eng-lex-samp.evaluation.xml", "key", "keys-wn17-to-wn30.tsv")
)


def all_words(name: str) -> tuple[Path, Path]:
    return DATA / "all-words" / f"{name}.data.xml", DATA / "all-words" / f"{name}.gold.key.txt"
