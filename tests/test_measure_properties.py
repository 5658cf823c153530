"""One harness: naive = single = pairs = matrix = band, for every measure, on generated graphs."""

import math
from functools import partial
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import whichsense as ws
from tests import naive
from tests.toy import Entry, toy_lexicon, wordnets
from whichsense.api import MEASURES
from whichsense.lexicon.counts import counts_lines
from whichsense.measures.measure import Band

WEIGHTS = {"definition": 2.0, "hypernym": 0.5, "examples": 1.0}
CLOSE = {"rtol": 1e-5, "atol": 1e-6}


def agreed_matrix(measure):
    """The scores of all pairs, once every driver has given the same ones."""
    synsets = list(measure.lexicon.all_synsets())
    count = len(synsets)
    single = np.array([[measure(a, b) for b in synsets] for a in synsets])
    a, b = zip(*product(synsets, synsets), strict=True)
    np.testing.assert_allclose(measure.pairs(a, b).reshape(count, count), single, **CLOSE)
    np.testing.assert_allclose(measure.matrix(synsets), single, **CLOSE)
    np.testing.assert_allclose(measure.matrix(synsets, synsets, workers=2), single, **CLOSE)
    at, indices = np.arange(count), np.arange(count, dtype=np.int32)
    band = Band(indices, indices, np.maximum(at - 2, 0), at, at + 1, np.minimum(at + 3, count))
    np.testing.assert_allclose(measure.score_band(band), single[band.cells()], **CLOSE)
    nearest = [score for _, score in measure.nearest(synsets[0], 3)]
    np.testing.assert_allclose(
        nearest, sorted(single[0, 1:][~np.isnan(single[0, 1:])])[::-1][:3], **CLOSE
    )
    assert measure.symmetric
    np.testing.assert_array_equal(single, single.T)
    defined = single[~np.isnan(single)]
    assert ((measure.bounds[0] <= defined) & (defined <= measure.bounds[1])).all()
    assert not np.signbit(defined[defined == 0]).any()
    return single


def check(measure, oracle):
    synsets = list(measure.lexicon.all_synsets())
    expected = [[oracle(a, b) for b in synsets] for a in synsets]
    np.testing.assert_allclose(agreed_matrix(measure), expected, **CLOSE)


@pytest.mark.parametrize("name", ["path", "lch", "wup"])
@given(wordnets())
def test_path_measures(name, entries):
    check(ws.measure(name, lexicon=toy_lexicon(entries)), getattr(naive, name))


@given(entries=wordnets(), data=st.data())
def test_information_measures(tmp_path, entries, data):
    lexicon = toy_lexicon(entries)
    own = {s: data.draw(st.integers(0, 3)) for s in lexicon.all_synsets() if s.pos in "nv"}
    counts = np.array([own.get(s, 0) for s in lexicon.all_synsets()], float)
    (path := tmp_path / "counts.dat").write_text("".join(counts_lines(counts, lexicon)))
    for name in ("res", "lin", "jcn"):
        check(ws.measure(name, lexicon=lexicon, ic=path), getattr(naive.Content(own), name))


@pytest.mark.parametrize(
    ("name", "options", "oracle"),
    [
        ("hso", {}, naive.hso),
        ("lesk-o", {}, naive.lesk_o),
        ("lesk-e", {}, naive.lesk_e),
        ("lesk-e", {"texts": WEIGHTS}, partial(naive.lesk_e, weights=WEIGHTS)),
        ("vector", {"cutoffs": (2, 12)}, partial(naive.vector, cutoffs=(2, 12))),
    ],
)
@given(wordnets(cycles=True))
def test_measures_for_any_graph(name, options, oracle, entries):
    check(ws.measure(name, lexicon=toy_lexicon(entries), **options), oracle)


@given(wordnets(cycles=True), st.sampled_from(list(MEASURES)), st.booleans())
def test_drivers_agree_on_graphs_with_cycles(entries, name, scaled):
    measure = ws.measure(name, lexicon=toy_lexicon(entries), scaled=scaled)
    agreed_matrix(measure)
    assert not scaled or measure.bounds == (0, 1)


@given(wordnets(cycles=True), st.sampled_from(list(MEASURES)))
def test_words_score_alike_in_every_driver(entries, name):
    measure = ws.measure(name, lexicon=toy_lexicon(entries))
    words = sorted({entry.words for entry in entries})
    single = np.array([[measure(a, b) for b in words] for a in words])
    np.testing.assert_allclose(measure.matrix(words), single, **CLOSE)
    np.testing.assert_allclose(
        measure.pairs(words, words[::-1]), single[:, ::-1].diagonal(), **CLOSE
    )
    if name != "blend":
        synsets = measure.lexicon.synsets
        best = [
            [np.fmax.reduce(measure.matrix(synsets(a), synsets(b)), None) for b in words]
            for a in words
        ]
        np.testing.assert_allclose(single, best, **CLOSE)


@given(wordnets(cycles=True))
def test_explanations_add_up_to_the_score(entries):
    lexicon = toy_lexicon(entries)
    lesk, hso, path = (ws.measure(name, lexicon=lexicon) for name in ("lesk-e", "hso", "path"))
    for a, b in product(lexicon.all_synsets(), repeat=2):
        assert sum(phrase.score for phrase in lesk.explain(a, b).phrases) == lesk(a, b)
        if not math.isnan(path(a, b)):
            nodes = path.explain(a, b).path
            assert (nodes[0], nodes[-1], len(nodes)) == (a, b, round(1 / path(a, b)))
        if 0 < (chain := hso.explain(a, b)).score < 16:
            turns = sum(x != y for x, y in zip(chain.links, chain.links[1:], strict=False))
            assert (chain.path[0], chain.path[-1]) == (a, b)
            assert chain.score == 8 - len(chain.links) - turns


def test_extended_overlap_on_real_glosses(wordnet):
    synsets = [s for word in ("lake", "anchor", "huge") for s in wordnet.synsets(word)[1:4]]
    expected = [[naive.lesk_e(a, b) for b in synsets] for a in synsets]
    assert ws.measure("lesk-e", matching="exact").matrix(synsets).tolist() == expected


def test_the_root_subsumes_a_top_with_no_count(tmp_path):
    lexicon = toy_lexicon([Entry("oak")])
    (path := tmp_path / "counts.dat").write_text("".join(counts_lines(np.zeros(1), lexicon)))
    assert ws.measure("res", lexicon=lexicon, ic=path)("oak", "oak") == 0


def test_a_cycle_ends():
    lexicon = toy_lexicon([Entry("alpha", links=[("@", 1)]), Entry("beta", links=[("@", 0)])])
    assert ws.measure("path", lexicon=lexicon)("alpha", "beta") == 0.5


def test_the_papers_bank_and_lake():
    bank = Entry("bank", "sloping land especially beside a body of water")
    lexicon = toy_lexicon([bank, Entry("lake", "body of water surrounded by land")])
    assert ws.measure("lesk-o", lexicon=lexicon)("bank", "lake") == 3
    assert ws.measure("lesk-e", lexicon=lexicon)("bank", "lake") == 10


def test_gloss_vectors_join_two_word_lemmas_from_the_left():
    words = [Entry("sea_salt", "red sea salt"), Entry("red_sea", "the red"), Entry("pool", "sea")]
    vector = ws.measure("vector", lexicon=toy_lexicon(words), cutoffs=(1, 9))
    assert {word for word, _ in vector.explain("sea salt", "sea salt").dimensions} == {
        "red sea",
        "salt",
    }
