import math
import subprocess
from pathlib import Path

import pytest

import whichsense as ws
from tests.conftest import COMMAND, need, refusal, run
from tests.toy import Entry, write_wordnet
from whichsense.api import MEASURES, METHODS
from whichsense.lexicon import compiler

OWN = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.3.dtd">
<LexicalResource><Lexicon id="lab" label="Lab" language="en-GB" version="1">
<LexicalEntry id="e1"><Lemma writtenForm="cell" partOfSpeech="n"/>
 <Sense id="s1" synset="battery"><Count>3</Count></Sense><Sense id="s2" synset="living"/></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="power source" partOfSpeech="n"/><Form writtenForm="PSU"/>
 <Sense id="s3" synset="source"/></LexicalEntry>
<LexicalEntry id="e3"><Lemma writtenForm="and" partOfSpeech="c"/><Sense id="s4" synset="and"/></LexicalEntry>
<Synset id="battery" ili="" partOfSpeech="n"><Definition>a device that stores electric charge</Definition>
 <SynsetRelation relType="hypernym" target="source"/></Synset>
<Synset id="living" ili="in"><Definition>the smallest unit of a living organism</Definition></Synset>
<Synset id="source" ili="" partOfSpeech="n"><Definition>anything that gives power</Definition></Synset>
<Synset id="and" ili="" partOfSpeech="c"/>
</Lexicon></LexicalResource>"""


@pytest.fixture(scope="module")
def wordnets(shared):
    return shared / "data" / "wordnets"


@pytest.fixture(
    scope="module", params=["wordnet-3.1.tar.xz", "oewn-2024.xml.xz", "/usr/share/wordnet"]
)
def english(request, wordnets):
    need((wordnets / request.param).exists(), "Debian's wordnet-base")
    return ws.load(wordnets / request.param)


@pytest.fixture(scope="module")
def italian(wordnets):
    return ws.load(wordnets / "italian")


def test_every_measure_and_method_runs(english):
    for name in MEASURES.keys() - {"random"}:
        measure = ws.measure(name, lexicon=english)
        assert measure("car", "automobile") > measure("car", "honesty"), name
    for method in METHODS:
        assert [
            word.lemma for word in ws.disambiguate("Geese swam.", method=method, lexicon=english)
        ] == ["goose", "swim"]
    assert (
        ws.disambiguate("A crane lifted the steel beams", lexicon=english)[0].sense.key
        == "crane%1:06:00::"
    )


def test_counts_and_ids_carry_over_by_key_and_never_by_offset(english, wordnet, tmp_path):
    run(
        "counts",
        "-o",
        counts := tmp_path / "3.0.dat",
        stdin="dentist surgeon dog sprint sprint swim",
    )
    for ic in ("brown", counts):
        for pair in (("dentist", "surgeon"), ("sprint", "swim")):
            there, here = (
                ws.measure("res", ic=ic, lexicon=lexicon)(*pair) for lexicon in (english, wordnet)
            )
            assert there == pytest.approx(here, rel=0.1)
    assert english.sense("dog%1:05:00::").count == 42
    swim = wordnet.synset("swim.v.01")
    assert english.synset(swim).definition == swim.definition
    assert english.synset(english.synset(swim).id[-10:]) == english.synset(swim)


def test_counts_of_an_unrelated_wordnet_are_refused(tmp_path):
    toy = write_wordnet(tmp_path / "toy", [Entry("dog")])
    run("counts", "--lexicon", toy, "-o", counts := tmp_path / "toy.dat", stdin="dog")
    assert ws.measure("lin", ic=counts, lexicon=toy)("dog", "dog") == 1
    with pytest.raises(ws.DataError, match="no counts for WordNet"):
        ws.measure("lin", ic=counts)


def test_a_users_own_wordnet_with_glosses_that_the_model_never_saw(tmp_path):
    (path := tmp_path / "lab.xml").write_text(OWN)
    lexicon = ws.load(path)
    assert [s.id for s in lexicon.synsets("PSU")[0].related("hyponym")] == ["battery"]
    wsd = ws.disambiguator(lexicon=lexicon)
    assert wsd("The virus infects the cells of the liver.")[0].sense.synset.id == "living"
    assert wsd("The torch runs on two rechargeable cells.")[0].sense.synset.id == "battery"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('synset="living"', 'synset="lost"', "lost"),
        (">3<", ">many<", "many"),
        ('id="living"', 'id="battery"', "two synsets"),
        ("Lexicon", "Other", "one <Lexicon>"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, old, new, cause):
    (path := tmp_path / "lab.xml").write_text(OWN.replace(old, new))
    assert cause in refusal("lookup", "cell", "--lexicon", path)


def test_italian_borrows_structure_and_glosses(italian, wordnet):
    for name in ("wup", "lin", "lesk-e", "blend"):
        assert ws.similarity("cane", "gatto", measure=name, lexicon=italian) > ws.similarity(
            "cane", "onestà", measure=name, lexicon=italian
        )
    lin = ws.measure("lin", lexicon=italian)
    assert (
        lin("gatto", "dog")
        == lin.pairs(["gatto"], ["dog"])[0]
        >= lin("gatto", wordnet.synset("dog.n.01"))
        > 0.8
    )
    assert ws.measure("path")(italian.senses("gatto")[0], "cat") == 1


def test_knowledge_tags_lemmatised_italian(italian):
    wsd = ws.disambiguator("knowledge", lexicon=italian)
    assert wsd.tokens(["pesca", "mela", "frutta", "mangiare"])[0].supersense == "noun.food"
    assert wsd.tokens(["pesca", "rete", "pescatore", "pesce"])[0].supersense == "noun.act"


def test_the_english_model_refuses_another_language(italian):
    with pytest.raises(ws.UsageError, match="English only"):
        ws.disambiguator(lexicon=italian)


def test_a_wordnet_of_bare_lemmas(wordnets):
    abui = ws.load(wordnets / "abui.xml")
    assert "swine" in abui.synsets("fe")[0].definition
    assert not math.isnan(ws.similarity("fe", "hiéng", measure="wup", lexicon=abui))


def test_concurrent_and_interrupted_compiles_leave_nothing_broken(tmp_path, monkeypatch):
    monkeypatch.setenv("WHICHSENSE_CACHE", str(cache := tmp_path / "cache"))
    toy = write_wordnet(tmp_path / "toy", [Entry(f"word{n}") for n in range(9000)])
    monkeypatch.setattr(
        compiler, "base_form_tokens", lambda store: (_ for _ in ()).throw(KeyboardInterrupt)
    )
    with pytest.raises(KeyboardInterrupt):
        ws.load(toy)
    assert not list(cache.iterdir())
    processes = [
        subprocess.Popen([*COMMAND, "lookup", "word7", "--lexicon", toy], stdout=subprocess.PIPE)
        for _ in range(3)
    ]
    assert all(b"word7.n.01" in process.communicate()[0] for process in processes)
    assert [Path(folder).name[:8] for folder in cache.iterdir()] == ["lexicon-"]
