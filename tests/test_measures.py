import csv
import json
import math
import pickle

import numpy as np
import pytest
from scipy.stats import spearmanr

import whichsense as ws
from whichsense.api import MEASURES

TAXONOMIC = ("path", "lch", "wup", "res", "lin", "jcn")


def reference(shared, name, measure):
    with (shared / "reference" / name).open() as file:
        rows = [row for row in csv.reader(file, delimiter="\t") if row[2] == measure]
    a, b, _, values = zip(*rows, strict=True)
    return a, b, np.array(values, float)


def test_the_perl_packages_exact_values(shared):
    checked = 0
    for name in TAXONOMIC:
        a, b, values = reference(shared, "similarity-exact.tsv", name)
        np.testing.assert_allclose(ws.measure(name).pairs(a, b), values, rtol=1e-5, err_msg=name)
        checked += len(values)
    assert checked == 3119


@pytest.mark.parametrize(
    ("name", "options"), [("hso", {}), ("lesk-e", {}), ("vector", {"related": True})]
)
def test_the_perl_packages_ranks(shared, name, options):
    a, b, values = reference(shared, "similarity-ranked.tsv", name)
    assert spearmanr(ws.measure(name, **options).pairs(a, b), values).statistic >= 0.9


def test_known_values():
    expected = dict(zip(TAXONOMIC, (0.2, 2.0794, 0.8667, 7.9117, 0.8768, 0.4498), strict=True))
    for name, value in expected.items():
        assert ws.measure(name, ic="brown")("dog.n.01", "cat.n.01") == pytest.approx(
            value, abs=5e-5
        )


@pytest.mark.parametrize("name", MEASURES)
def test_order_does_not_matter(wordnet, name):
    a, b = wordnet.synsets("bank") + wordnet.synsets("light"), wordnet.synsets("run")[::-1]
    measure, size = ws.measure(name), min(len(a), len(b))
    np.testing.assert_array_equal(
        measure.pairs(a[:size], b[:size]), measure.pairs(b[:size], a[:size])
    )


def test_every_synset_is_wholly_like_itself(wordnet):
    synsets = wordnet.indices([*wordnet.all_synsets("n"), *wordnet.all_synsets("v")])
    for name in ("wup", "path", "lin"):
        assert (ws.measure(name).pairs(synsets, synsets) == 1).all()


def test_the_deepest_subsumer_wins():
    explanation = ws.measure("wup").explain("dentist.n.01", "farmer.n.01")
    assert (explanation.score, explanation.subsumer.name) == (16 / 23, "person.n.01")
    assert "-up-> person.n.01 -down->" in str(explanation)


def test_hso_levels():
    hso = ws.measure("hso")
    assert hso("dog.n.01", "canine.n.02") == 7
    assert hso("hot.a.01", "cold.a.01") == hso("car.n.01", "racing_car.n.01") == 16
    assert hso.explain("dog.n.01", "wolf.n.01").links == ["up", "down"]


@pytest.mark.parametrize("name", TAXONOMIC)
def test_undefined_is_nan(name):
    assert math.isnan(ws.measure(name)("spoon.n.01", "swim.v.01"))
    assert math.isnan(ws.measure(name, scaled=True)("huge", "large", pos="a"))
    assert json.dumps(
        ws.measure(name).explain("spoon.n.01", "swim.v.01").to_dict(), allow_nan=False
    )


def test_edges_are_plain_numbers():
    assert ws.measure("jcn")("dog.n.01", "dog.n.01") == 100
    assert ws.measure("lin")("entity.n.01", "entity.n.01") == 1
    assert repr(ws.measure("res")("spoon.n.01", "idea.n.01")) == "0.0"


def test_an_unseen_synset_has_no_information_content():
    assert math.isnan(ws.measure("jcn", ic="semcor")("aardvark.n.01", "dog.n.01"))
    assert ws.measure("res", ic="semcor")("aardvark.n.01", "dog.n.01") > 0


def test_verbs_of_different_trees_need_the_root():
    assert ws.measure("path")("eat.v.01", "think.v.01") > 0
    assert math.isnan(ws.measure("path", root=False)("eat.v.01", "think.v.01"))
    assert ws.measure("wup", root=False)("dog.n.01", "idea.n.01") == ws.measure("wup")(
        "dog.n.01", "idea.n.01"
    )


def test_combined_picks_by_part_of_speech():
    for a, b, name in [
        ("dog.n.01", "cat.n.01", "jcn"),
        ("eat.v.01", "run.v.01", "lch"),
        ("eat.v.01", "food.n.01", "lesk-e"),
    ]:
        assert ws.measure("combined")(a, b) == ws.measure(name, scaled=True)(a, b)


def test_the_default_scores_adjectives():
    assert 1 >= ws.similarity("huge", "large") > ws.similarity("huge", "purple") >= 0


@pytest.mark.parametrize("name", ["blend", "wup", "lin"])
def test_every_sense_is_tried(name):
    assert ws.measure(name).explain("crane", "truck").sense_a.key == "crane%1:06:00::"


def test_unknown_is_not_unrelated():
    with pytest.raises(ws.UnknownError, match="'fork'"):
        ws.similarity("spoon", "frok")
    with pytest.raises(ws.UnknownError):
        ws.measure("path").pairs(["spoon"], ["frok"])
    for name in ("path", "blend", "lesk-e"):
        scores = ws.measure(name).matrix(["frok", "spoon", None], ["fork", "frok"], unknown="nan")
        assert np.isnan(scores).tolist() == [[True, True], [False, True], [True, True]]


@pytest.mark.parametrize("name", MEASURES)
def test_empty_batches(name):
    measure = ws.measure(name)
    assert measure.pairs([], []).shape == (0,)
    assert measure.matrix([], ["dog"]).shape == (0, 1)
    assert measure.matrix(["dog"], []).shape == (1, 0)
    assert np.isnan(measure.matrix(["zzxq"], ["zzxq"], unknown="nan")).all()
    assert np.isnan(measure.pairs(["zzxq"], ["dog"], unknown="nan")).all()


@pytest.mark.parametrize(
    "call",
    [
        lambda m: m.pairs("dog", "cat"),
        lambda m: m.pairs(["dog"], []),
        lambda m: m.pairs(np.array([-1]), np.array([0])),
        lambda m: m.matrix(np.array([2**40]), np.array([0])),
        lambda m: m(1.5, "dog"),
        lambda m: m("dog", "cat", pos="noun phrase"),
        lambda m: m.nearest("dog", k=-1),
        lambda m: m.matrix(["dog"], workers=0),
        lambda m: ws.measure("wup", depth=3),
        lambda m: ws.measure("lin", ic="browne"),
        lambda m: ws.measure("lesk-e", texts=["cousin"]),
        lambda m: ws.measure("lesque"),
    ],
)
def test_bad_arguments_raise_our_errors(call):
    with pytest.raises(ws.Error):
        call(ws.measure("path"))


def test_nearest(wordnet):
    nearest = ws.measure("wup").nearest("dog.n.01", k=5)
    scores = ws.measure("wup").matrix(["dog.n.01"], list(wordnet.all_synsets("n")))[0]
    assert [score for _, score in nearest] == sorted(scores)[-2:-7:-1]
    assert ws.measure("wup").nearest("huge.a.01") == []
    assert all(synset.pos == "v" for synset, _ in ws.measure().nearest("swim", pos="v"))


def test_a_huge_matrix_is_refused_at_once_with_its_size(wordnet):
    everything = np.zeros(3_000_000, np.int32)
    with pytest.raises(ws.LimitError, match=r"72,000\.0 GB"):
        ws.measure("path").matrix(everything)


def test_a_matrix_goes_to_disk(tmp_path):
    words = ["dog", "cat", "huge"]
    ws.measure("path").matrix(words, file=tmp_path / "m.npy")
    np.testing.assert_array_equal(np.load(tmp_path / "m.npy"), ws.measure("path").matrix(words))
    assert [path.name for path in tmp_path.iterdir()] == ["m.npy"]


def test_a_function_is_a_measure():
    measure = ws.measure(lambda a, b: len(a.lemmas) - len(b.lemmas) or None)
    assert not measure.symmetric
    assert measure("dog.n.01", "cat.n.01") == 1
    assert math.isnan(measure("dog.n.01", "dog.n.01"))


@pytest.mark.parametrize("name", MEASURES)
def test_measures_pickle_small(name):
    measure = ws.measure(name, scaled=True)
    assert len(pickled := pickle.dumps(measure)) < 600
    assert pickle.loads(pickled)("dog", "cat") == measure("dog", "cat")


def test_signatures_tell_options_apart():
    options = [{}, {"ic": "bnc"}, {"scaled": True}, {"root": False}]
    assert len({ws.measure("jcn", **chosen).signature for chosen in options}) == len(options)


def test_gloss_vectors_from_a_corpus(tmp_path):
    (corpus := tmp_path / "corpus.txt").write_text(
        "metal cutlery food\n" * 6 + "ocean ship sail\n" * 6
    )
    for weighting in ("count", "ppmi"):
        measure = ws.measure("vector", corpus=corpus, weighting=weighting)
        assert measure("spoon.n.01", "fork.n.01") > 0.9 > measure("spoon.n.01", "ocean.n.01")
        assert {word for word, _ in measure.explain("spoon.n.01", "fork.n.01").dimensions} == {
            "metal",
            "cutlery",
            "food",
        }


def test_matching_base_forms_finds_more():
    exact, base = (
        ws.measure("lesk-e", matching=m)("river.n.01", "lake.n.01") for m in ("exact", "base")
    )
    assert (
        exact
        < base
        <= ws.measure("lesk-e", matching=lambda word: word[:4])("river.n.01", "lake.n.01")
    )


def test_nltk_synsets_are_arguments():
    from nltk.corpus.reader.wordnet import Lemma, Synset

    dog = Synset(None)
    dog._lemmas = [Lemma(None, dog, "dog", 5, 0, None)]
    dog._lemmas[0]._key = "dog%1:05:00::"
    assert (
        ws.measure("path")(dog, "cat.n.01")
        == ws.measure("path").pairs([dog], ["cat.n.01"])[0]
        == 0.2
    )
