import json
import pickle
import re
import shutil

import pytest

import whichsense as ws
from tests.conftest import python
from tests.toy import Entry, write_wordnet

ANIMALS = [Entry("animal", links=[("~", 1)]), Entry("dog hound", 'a pet; "good dog"', [("@", 0)])]


@pytest.mark.parametrize(
    "name",
    [
        "dog.n.01",
        "02084071-n",
        "n02084071",
        "02084071n",
        "dog#n#1",
        "dog%1:05:00::",
        "Dog.N.01",
        "domestic_dog.n.01",
        "i46360",
    ],
)
def test_every_id_form(wordnet, name):
    synset = wordnet.synset(name)
    assert (synset.id, synset.name, synset.ili) == ("02084071-n", "dog.n.01", "i46360")


def test_all_keys_and_names_round_trip(wordnet):
    senses = [sense for synset in wordnet.all_synsets() for sense in synset.senses]
    assert len({sense.key for sense in senses}) == len(senses) == 206_941
    assert all(wordnet.sense(sense.key) == sense for sense in senses)
    assert all(wordnet.synset(synset.name) == synset for synset in wordnet.all_synsets())


@pytest.mark.parametrize(
    ("key", "synset"),
    [
        ("bank%1:17:01::", "09213565-n"),
        ("bank%1:14:00::", "08420278-n"),
        ("huge%5:00:01:large:00", "01387319-a"),
        ("huge%3:00:01:large:00", "01387319-a"),
        ("Paris%1:15:00::", "08932568-n"),
        ("above%5:00:00:preceding(a):00", "00125993-a"),
    ],
)
def test_keys(wordnet, key, synset):
    assert wordnet.sense(key).synset.id == synset


def test_a_synsets_parts(wordnet):
    dog = wordnet.synset("dog.n.01")
    assert dog.lemmas == ["dog", "domestic_dog", "Canis_familiaris"]
    assert dog.definition.endswith("occurs in many breeds")
    assert (dog.examples, dog.supersense) == (["the dog barked all night"], "noun.animal")
    assert [s.name for s in dog.related("hypernym")] == ["canine.n.02", "domestic_animal.n.01"]
    assert dog.is_a("animal.n.01")
    assert not dog.is_a("cat.n.01")
    assert wordnet.synset("paris.n.01").is_a("city.n.01")
    assert (dog.senses[0].count, dog.senses[0].synonyms) == (
        42,
        ["domestic dog", "Canis familiaris"],
    )
    assert [s.lemma for s in wordnet.sense("good.a.01").related("antonym")] == ["bad"]


def test_case_and_markers(wordnet):
    assert wordnet.synsets("PARIS")[0].id == "08932568-n"
    assert [s.lemmas for s in wordnet.synsets("galore")] == [["galore"], ["abounding", "galore"]]
    assert wordnet.synset("huge.s.01") == wordnet.synsets("huge", pos="a")[0]


@pytest.mark.parametrize(
    ("word", "lemmas"),
    [
        ("geese", {"goose"}),
        ("has", {"have"}),
        ("pass", {"pass"}),
        ("boss", {"boss"}),
        ("was", {"be"}),
        ("gas", {"gas"}),
        ("hoped", {"hope"}),
        ("hopped", {"hop"}),
        ("labeling", {"label"}),
        ("benefited", {"benefit"}),
        ("coworkers", {"co-worker"}),
        ("recovers", {"recover"}),
        ("cares", {"care"}),
        ("glasses", {"glass", "glasses"}),
        ("sisters-in-law", {"sister-in-law"}),
        ("attorneys general", {"attorney_general"}),
        ("gave up", {"give_up"}),
        ("lost his temper", {"lose_one's_temper"}),
        ("in her own right", {"in_her_own_right"}),
        ("cafés", {"cafe"}),
        ("zzxq", set()),
        ("", set()),
    ],
)
def test_base_forms(wordnet, word, lemmas):
    assert {sense.lemma for sense in wordnet.senses(word)} == lemmas


def test_american_spellings_that_do_not_double_an_l(wordnet):
    verbs = [
        name for name in wordnet.lemmas.names.tolist() if re.fullmatch("[a-z]{3,}[^aeiou]el", name)
    ]
    verbs = [verb for verb in verbs if verb in {s.lemma for s in wordnet.senses(verb, "v")}]
    assert len(verbs) > 40
    for verb in verbs:
        for form in (verb + "ed", verb + "ing"):
            assert verb in {sense.lemma for sense in wordnet.senses(form, "v")}


@pytest.mark.parametrize(
    "name", ["dog.n.99", "dog.n.00", "99999999-n", "dog%1:99:00::", "dog", "", "%", 10**9, None]
)
def test_unknown_ids_raise(wordnet, name):
    with pytest.raises(ws.Error):
        wordnet.synset(name)


def test_objects_pickle_small_and_stay_equal(wordnet):
    for thing in (wordnet, wordnet.synset("dog.n.01"), wordnet.sense("dog%1:05:00::")):
        assert len(pickled := pickle.dumps(thing)) < 200
        assert {pickle.loads(pickled)} == {thing}
    assert wordnet.synset(0) != wordnet.synset(0).senses[0]


def test_senses_come_back_from_a_spawned_pool():
    python(
        "import multiprocessing, whichsense as ws\n"
        "with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "    words = pool.apply(ws.disambiguate, ('Dogs bark.',))\n"
        "assert set(words) == set(ws.disambiguate('Dogs bark.')) and words.text == 'Dogs bark.'"
    )


def test_import_and_look_up_are_silent_and_light():
    done = python(
        "import sys, whichsense as ws, whichsense.cli.main\n"
        "ws.load().synsets('dogs')\n"
        "assert not {'numba', 'onnxruntime', 'scipy', 'torch'} & set(sys.modules)"
    )
    assert done.stdout + done.stderr == ""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_any_folder_of_database_files(tmp_path, newline):
    lexicon = ws.load(write_wordnet(tmp_path / "pets", ANIMALS, newline))
    (dog,) = lexicon.synsets("hounds")
    assert (dog.definition, dog.examples, dog.is_a("animal.n.01")) == ("a pet", ["good dog"], True)
    assert ws.load(lexicon.store.folder) is lexicon is pickle.loads(pickle.dumps(lexicon))


def test_the_cache_follows_content(tmp_path):
    before = ws.load(write_wordnet(tmp_path / "pets", ANIMALS))
    after = ws.load(write_wordnet(tmp_path / "pets", [*ANIMALS, Entry("cat")]))
    assert (len(before), len(after)) == (2, 3)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("00000003 06 n zz", r"data\.noun:3"),
        ("00000003 06 n 01 cat 0 002 @ 00000001 n 0000 ~ | x", r"data\.noun:3"),
        ("00000003 06 n 01 cat 0 001 @ 00000009 n 0000 | x", "00000009-n"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    with (write_wordnet(tmp_path / "pets", ANIMALS) / "data.noun").open("a") as file:
        file.write(line)
    with pytest.raises(ws.DataError, match=message):
        ws.load(tmp_path / "pets")


@pytest.fixture
def compiled(tmp_path):
    return shutil.copytree(
        ws.load(write_wordnet(tmp_path / "pets", ANIMALS)).store.folder, tmp_path / "copy"
    )


def test_a_cut_off_lexicon_is_refused(compiled):
    (compiled / "ancestors.npy").write_bytes((compiled / "ancestors.npy").read_bytes()[:-4])
    with pytest.raises(ws.DataError, match=r"ancestors\.npy is missing or damaged"):
        ws.load(compiled)


def test_a_newer_format_is_refused(compiled):
    manifest = json.loads((compiled / "manifest.json").read_text())
    (compiled / "manifest.json").write_text(json.dumps({**manifest, "format": 99}))
    with pytest.raises(ws.DataError, match=r"format 99.*upgrade"):
        ws.load(compiled)
