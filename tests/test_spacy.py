import os

import pytest
import spacy

import whichsense as ws
from tests.conftest import need, python

TEXTS = [
    "She sat on the bank of the river.",
    "",
    "Her sisters-in-law gave up hot dogs.\n\n  A crane lifted the beams.",
]


@pytest.fixture(scope="module")
def trained():
    name = os.environ.get("WHICHSENSE_SPACY_MODEL", "en_core_web_sm")
    need(spacy.util.is_package(name) or os.path.isdir(name), "spaCy's en_core_web_sm")  # noqa: PTH112
    nlp = spacy.load(name)
    nlp.add_pipe("whichsense")
    return nlp


def keys(doc):
    return [token._.sense_key for token in doc]


def test_no_import_is_needed_and_docs_survive_processes_and_docbin():
    python(
        "import spacy\n"
        "from spacy.tokens import DocBin\n"
        "nlp = spacy.blank('en')\n"
        "nlp.add_pipe('whichsense')\n"
        f"docs = list(nlp.pipe({TEXTS!r} * 3, n_process=2, batch_size=2))\n"
        "stored = DocBin(store_user_data=True, docs=docs).to_bytes()\n"
        "for doc in DocBin().from_bytes(stored).get_docs(nlp.vocab):\n"
        "    assert [t._.sense for t in doc] == [t._.sense for t in nlp(doc.text)]\n"
        "assert docs[0][4]._.sense.key == 'bank%1:17:01::'"
    )


def test_a_blank_pipeline_gives_the_direct_calls_senses():
    nlp = spacy.blank("en")
    nlp.add_pipe("whichsense")
    for doc in nlp.pipe(TEXTS):
        assert list(dict.fromkeys(filter(None, keys(doc)))) == [
            w.sense.key for w in ws.disambiguate(doc.text)
        ]
    assert keys(nlp("sisters-in-law")) == ["sister-in-law%1:18:00::"] * 5


def test_its_tags_are_used_and_options_are_saved(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("whichsense", config={"method": "window", "options": {"window": 3}})
    nlp.to_disk(tmp_path / "pipeline")
    nlp = spacy.load(tmp_path / "pipeline")
    doc = spacy.tokens.Doc(nlp.vocab, ["bark"], pos=["VERB"])
    assert nlp(doc)[0]._.sense.pos == "v"
    doc[0].pos_ = "DET"
    assert nlp(doc)[0]._.sense is None


def test_a_trained_pipeline(trained):
    bank, empty, long = trained.pipe(TEXTS)
    assert (bank[4]._.sense_key, len(empty), long[-5]._.sense_key) == (
        "bank%1:17:01::",
        0,
        "crane%1:06:00::",
    )
