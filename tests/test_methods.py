import itertools
import os
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import whichsense as ws
from tests import naive
from tests.conftest import python
from tests.toy import Entry, toy_lexicon, wordnets
from whichsense.api import MEASURES, METHODS
from whichsense.methods import assignment

TEXT = "The fisherman sat on the bank of the river and watched the water."
WORDS = st.lists(st.integers(0, 99), min_size=1, max_size=7)


def sentence_of(entries, picks):
    words = sorted({entry.words for entry in entries if "_" not in entry.words}) or ["oak_tree"]
    return [words[pick % len(words)] for pick in picks]


def lopsided(a, b):
    return (3 * a.index + b.index) % 5 - 1


@given(
    wordnets(),
    WORDS,
    st.integers(2, 8),
    st.sampled_from(["lesk-e", "path", lopsided]),
    st.sampled_from([0, 0.3, 2, -2]),
)
def test_window_is_the_papers_figure_1(entries, picks, size, name, threshold):
    lexicon = toy_lexicon(entries)
    measure = ws.measure(name, lexicon=lexicon)
    words = ws.disambiguator("window", measure=measure, window=size, threshold=threshold).tokens(
        sentence_of(entries, picks)
    )
    senses = [lexicon.senses(word.text) for word in words]
    for at, word in enumerate(words):
        expected = naive.window_scores(measure, senses, at, size, threshold)
        assert dict(word.ranking) == pytest.approx(dict(zip(senses[at], expected, strict=True)))
        assert word.fallback or word.sense == senses[at][np.argmax(np.round(expected, 9))]


@given(wordnets(), WORDS, st.sampled_from(["lesk-e", "wup", lopsided]))
def test_sentence_finds_the_optimum(entries, picks, name):
    lexicon = toy_lexicon(entries)
    measure = ws.measure(name, lexicon=lexicon)
    words = ws.disambiguator("sentence", measure=measure).tokens(sentence_of(entries, picks[:5]))
    scores = np.nan_to_num(measure.matrix(list(lexicon.all_synsets())))

    def total(senses):
        return sum(
            scores[a.synset.index, b.synset.index] for a, b in itertools.permutations(senses, 2)
        )

    best = max(map(total, itertools.product(*(lexicon.senses(word.text) for word in words))))
    assert total([word.sense for word in words]) == pytest.approx(best)
    assert all(word.proven for word in words)


@given(
    st.lists(st.integers(1, 4), min_size=1, max_size=6),
    st.integers(0, 10**6),
    st.sampled_from([0, -3]),
)
def test_the_solver_alone_and_after_pruning_against_brute_force(sizes, seed, lowest):
    owners, starts = np.repeat(range(len(sizes)), sizes), np.cumsum([0, *sizes])
    scores = np.random.default_rng(seed).integers(lowest, 6, (len(owners),) * 2).astype(float)
    scores = (scores + scores.T) * (owners[:, None] != owners)
    best = max(
        assignment.total(scores, np.array(c))
        for c in itertools.product(*map(range, starts, starts[1:]))
    )
    for found in (
        assignment.best_assignment(scores, starts, 60),
        assignment.solve_with_highs(scores, owners, 60),
    ):
        assert (assignment.total(scores, found.chosen), found.proven) == (best, True)


def test_a_sentence_too_hard_to_prove_still_gets_senses(wordnet):
    lemmas = [
        s.lemmas[0] for s in wordnet.all_synsets("n") if s.lemmas[0].isalpha() and s.count > 15
    ][:500]
    words = ws.disambiguator("sentence", measure="random", budget=0.5).tokens(
        lemmas, tags=["NN"] * 500
    )
    assert len(words) > 480
    assert {word.proven for word in words} == {False}


def test_a_tie_goes_to_the_first_sense_or_is_shared():
    lexicon = toy_lexicon(
        [
            Entry("bat", "dry wood"),
            Entry("bat", "red fur"),
            Entry("bat", "red club"),
            Entry("fox", "red"),
        ]
    )
    tied, _ = ws.disambiguate("bat fox", method="window", lexicon=lexicon, ties="all")
    assert ([s.number for s in tied.senses], tied.sense.number, tied.confidence) == ([2, 3], 2, 0.5)
    assert [
        s.number for s in ws.disambiguate("bat fox", method="window", lexicon=lexicon)[0].senses
    ] == [2]


def test_back_off():
    assert ws.disambiguate("mouse", method="window", backoff="none") == []
    drawn = [
        ws.disambiguate("mouse", method="window", backoff="random", seed=n)[0] for n in range(20)
    ]
    assert all(word.fallback and word.ranking[0][0] == word.sense for word in drawn)
    assert len({word.sense for word in drawn}) > 2


@pytest.mark.parametrize("seed", ["0", "1", "2"])
def test_ties_do_not_depend_on_the_hash_seed(seed):
    code = "import whichsense as ws; w, = ws.disambiguate('mouse', method='window'); print(w.sense.key, w.fallback)"
    assert (
        python(code, env={**os.environ, "PYTHONHASHSEED": seed}).stdout == "mouse%1:05:00:: True\n"
    )


def test_a_name_is_no_fallback():
    wsd = ws.disambiguator("first")
    assert wsd("crane")[0].sense.key == "crane%2:29:00::"
    assert wsd.word("crane", "crane", pos="n").sense.key == "crane%1:06:00::"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_ranks_explains_and_pickles(method):
    wsd = ws.disambiguator(method, explain=True)
    words = wsd(TEXT)
    assert [word.text for word in words] == [
        "fisherman",
        "sat",
        "bank",
        "river",
        "watched",
        "water",
    ]
    for word in words:
        scores = [score for _, score in word.ranking]
        assert word.ranking[0][0] == word.sense
        assert scores == sorted(scores, reverse=True)
        assert 0 <= word.confidence <= 1
        assert bool(word.evidence) != word.fallback
        assert all(e.start is None or TEXT[e.start : e.end] == e.text for e in word.evidence)
        assert ws.measure("lesk-e")(word.sense, word.sense) > 0
    assert len(pickled := pickle.dumps(wsd)) < 1000
    assert pickle.loads(pickled)(TEXT) == words


@pytest.mark.parametrize("method", ["window", "sentence", "knowledge", "simplified-lesk", "neural"])
def test_the_evidence_names_the_telling_neighbour(method):
    word = ws.disambiguator(method, explain=True).word(
        "She sat on the bank of the river.", "bank", pos="n"
    )
    assert word.supersense == "noun.object"
    assert "river" in [evidence.text for evidence in word.evidence]


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("method", ["window", "sentence"])
def test_any_measure_fits(method, measure):
    words = ws.disambiguate(
        "The pine cone fell from the tree.", method=method, measure=measure, explain=True
    )
    assert any(word.evidence for word in words)


def window_scores(**options):
    return [
        dict(word.ranking)
        for word in ws.disambiguate("bank river money", method="window", **options)
    ]


def test_window_options():
    lesk = ws.measure("lesk-e")
    for sense, score in window_scores(decay=1)[0].items():
        assert score == lesk(sense, "river") + lesk(sense, "money") / 2
    told = window_scores(telling=1)[0]
    assert any(told == {s: lesk(s, word) for s in told} for word in ("river", "money"))
    fixed = window_scores(fix=True, window=2)
    chosen = max(fixed[1], key=fixed[1].get)
    assert fixed[2] == {sense: lesk(sense, chosen) for sense in fixed[2]}
    assert sum(window_scores(measure={"lesk-e": 2, "wup": 1})[0].values()) == pytest.approx(3)
    heavy = ws.disambiguate(TEXT, method="window", prior=10)
    assert heavy[-1].sense == ws.disambiguate(TEXT, method="first")[-1].sense


def test_tokens_with_tags():
    wsd = ws.disambiguator("first")
    for tags in (["NNS", "VBP", "."], ["noun", "verb", "punct"]):
        assert [
            (w.lemma, w.pos, w.start) for w in wsd.tokens(["Dogs", "bark", "."], tags=tags)
        ] == [("dog", "n", 0), ("bark", "v", 5)]
    many = wsd.tokens(["Dogs", "bark", "."] * 3000)
    assert (len(many), many[-1].start) == (6000, 12 * 2999 + 5)


def test_one_target():
    wsd = ws.disambiguator("first")
    assert wsd.word("It might rain.", (3, 8), pos="n").lemma == "might"
    assert wsd.word("They ate hot dogs.", "dogs").text == "hot dogs"
    assert wsd.word("word " * 5000 + "geese", "goose").start == 25_000
    assert ws.disambiguator("window", backoff="none").word("mouse", (0, 5)) is None


def test_other_methods_can_use_the_neural_analysis():
    text = "The dogs bark."
    assert {s.pos for s, _ in ws.disambiguate(text, method="window")[1].ranking} == {"n", "v"}
    assert {
        s.pos for s, _ in ws.disambiguate(text, method="window", analysis="neural")[1].ranking
    } == {"v"}


def test_pipe_is_lazy():
    endless = ws.disambiguator("first").pipe(itertools.repeat("Dogs bark."), workers=2)
    assert len(next(endless)) == 2


def test_workers_take_a_lambda_and_keep_the_order():
    wsd = ws.disambiguator("window", measure=lambda a, b: float(a.supersense == b.supersense))
    texts = ["", TEXT, "Dogs bark. " * 1200, "zzxq", "Cats purr."]
    results = list(wsd.pipe(texts, workers=2))
    assert results == [wsd(text) for text in texts]
    assert [words.text for words in results] == texts


@pytest.mark.parametrize("method", ["window", "neural"])
def test_eight_threads_make_their_first_call_at_once(method):
    python(
        "import threading, whichsense as ws\n"
        "from concurrent.futures import ThreadPoolExecutor\n"
        "gate = threading.Barrier(8)\n"
        "def tag(_):\n"
        "    gate.wait()\n"
        f"    return ws.disambiguate({TEXT!r}, method={method!r})\n"
        "results = list(ThreadPoolExecutor(8).map(tag, range(8)))\n"
        f"assert results == [ws.disambiguate({TEXT!r}, method={method!r})] * 8 and results[0]"
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda wsd: wsd.pipe("Dogs bark."), "not one string"),
        (lambda wsd: wsd.tokens("Dogs bark."), "not one string"),
        (lambda wsd: wsd(["Dogs bark."]), "must be a string"),
        (lambda wsd: wsd.tokens(["Dogs"], tags=["NNS", "VB"]), "1 words and 2 tags"),
        (lambda wsd: wsd.tokens(["Dogs"], tags=["THING"]), "unknown tag"),
        (lambda wsd: wsd.word("Dogs bark.", (5, 99)), "span"),
        (lambda wsd: wsd.word("Dogs  bark.", (4, 5)), "no word"),
        (lambda wsd: wsd.word("dog eat dog", "dog"), "2 times"),
        (lambda wsd: wsd.word("a frok", "frok"), "fork"),
        (lambda wsd: ws.disambiguator("windows"), "choose one of"),
        (lambda wsd: ws.disambiguator("window", window=1), "from 2"),
        (lambda wsd: ws.disambiguator("window", measure=ws.measure("jcn"), ic="bnc"), "already"),
        (lambda wsd: ws.disambiguator("first", window=3), "no option 'window'"),
        (lambda wsd: ws.disambiguator("first", backoff="last"), "choose one of"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(ws.Error, match=message):
        call(ws.disambiguator("first"))


def test_pagerank_is_the_fixed_point_of_the_walk():
    links = [[("+", 2)], [("+", 3)], [("+", 3), ("+", 4)], [("+", 4)], []]
    words = ["bat", "bat", "cave", "wing", "fox"]
    lexicon = toy_lexicon([Entry(word, links=own) for word, own in zip(words, links, strict=True)])
    graph = np.zeros((5, 5))
    for source, own in enumerate(links):
        for _, target in own:
            graph[source, target] = graph[target, source] = 1
    ranks = np.linalg.solve(np.eye(5) - 0.85 * graph / graph.sum(0), 0.15 * np.eye(5)[2])
    priors = np.array([1, 2**-0.5]) / (1 + 2**-0.5)
    bat, _ = ws.disambiguate("bat cave", method="pagerank", lexicon=lexicon, explain=True)
    assert [score for _, score in bat.ranking] == pytest.approx(ranks[:2] * priors, abs=1e-4)
    assert bat.evidence[0].text == "cave"
