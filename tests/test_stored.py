"""What a release stored still opens. Each archive is written once, and never again."""

import json
import math
import zipfile

import pytest

import whichsense as ws
from tests.conftest import ROOT


def test_format_1(tmp_path):
    with zipfile.ZipFile(ROOT / "tests" / "stored" / "format-1.zip") as archive:
        archive.extractall(tmp_path)
    lexicon = ws.load(tmp_path / "lexicon")
    assert lexicon.synset("river_bank.n.01").is_a("bank.n.02")
    assert ws.measure("lesk-e", lexicon=lexicon)("river bank", "bank.n.02") == 10
    res = ws.measure("res", lexicon=lexicon, ic=tmp_path / "counts.dat")
    assert res("money", "money") == pytest.approx(math.log(3))
    wsd = ws.disambiguator(lexicon=lexicon, model=tmp_path / "model")
    assert wsd.word("The money bank.", "bank").sense.key == "bank%1:06:00::"
    (word,) = json.loads((tmp_path / "tagged.jsonl").read_text())["words"]
    assert lexicon.sense(word["key"]).synset == lexicon.synset(word["synset"])
