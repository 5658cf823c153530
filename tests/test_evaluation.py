import json
import tarfile

import numpy as np
import pytest

import whichsense as ws
from tests.conftest import refusal, run
from whichsense.formats.datasets import read_dataset

UNIFIED = """<corpus><text id="d0"><sentence>
<instance id="t0" lemma="dog" pos="NOUN">Dogs</instance><wf lemma="often" pos="ADV">often</wf>
<instance id="t1" lemma="give_up" pos="VERB">give up</instance>
<instance id="t2" lemma="huge" pos="ADJ">huge</instance>
</sentence></text></corpus>"""
KEY = "t0 dog%1:05:00::\nt1 give_up%2:42:00::\nt2 huge%3:00:01:large:00\n"
SAMPLE = """<?xml version="1.0" encoding="iso-8859-1"?><!DOCTYPE corpus SYSTEM "{dtd}"><corpus>
<lexelt item="art.n"><instance id="art.1"><context>Caf\xe9 &mdash; pop <head>Art</head>is [/p] here.</context></instance></lexelt>
<lexelt item="call.v"><instance id="call.1"><context>They <head sats="s">called</head> it <sat id="s">off</sat>.</context></instance></lexelt>
</corpus>"""


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / name).write_text(text, encoding="iso-8859-1")
        return tmp_path / name

    return written


@pytest.mark.parametrize(
    ("system", "precision", "recall"),
    [
        ("jhu", 0.6423, 0.6423),
        ("uned", 0.4015, 0.4011),
        ("cl-research", 0.2927, 0.2927),
        ("commonest", 0.4762, 0.4762),
        ("lesk", 0.2256, 0.2256),
    ],
)
def test_the_official_results_of_2001(lexical_sample, system, precision, recall):
    key = lexical_sample[1]
    report = ws.score(key.parent / "answers" / f"{system}.txt", key)
    assert (round(report.precision, 4), round(report.recall, 4)) == (precision, recall)


@pytest.mark.parametrize(
    ("line", "credit"),
    [
        ("w 1 a%1", 1),
        ("w 1 a%1/.3 c%1/.7", 0.3),
        ("w 1 a%1/30 b%1/40 c%1/30 !! a comment", 0.7),
        ("w 1 a%1 b%1 c%1", 2 / 3),
        ("w 1 a%1/9 c%1", 0.5),
        ("w 1 c%1\nw 1 a%1", 0),
        ("1 A%1\r\n\r\n", 1),
        ('<answer head="1" senseid="b%1"/>', 1),
    ],
)
def test_weighted_and_tied_answers(write, line, credit):
    report = ws.score(write("answers", line), write("key", "w 1 a%1 b%1\nw 2 a%1\n"))
    assert (report.precision, report.recall, report.answered) == pytest.approx(
        (credit, credit / 2, 1)
    )


def test_unified_data_and_its_report(write):
    report = ws.evaluate(ws.disambiguator("first"), write("data.xml", UNIFIED), write("key", KEY))
    assert {pos: part.f1 for pos, part in report.by_pos.items()} == {"n": 1, "v": 0, "a": 1}
    assert report.f1 == report.baseline.f1 == pytest.approx(2 / 3)
    assert all(
        part in report.signature for part in ("first", "WordNet-3.0", "data.xml#", ws.__version__)
    )


def test_a_key_map_and_missing_keys(write):
    data, key = (
        write("data.xml", UNIFIED),
        write("key", "t0 hound%1:99:00::\nt2 huge%5:00:01:large:00\n"),
    )
    first = ws.disambiguator("first")
    plain = ws.evaluate(first, data, key)
    assert (plain.missing_keys, plain.credit.tolist()) == (1, [0, 1])
    mapped = ws.evaluate(
        first,
        data,
        key,
        write("map", "old\tnew\nhound%1:99:00::\tdog%1:05:00::\nhuge%5:00:01:large:00\t-\n"),
    )
    assert (mapped.missing_keys, mapped.credit.tolist()) == (1, [1, 0])


def test_the_lexical_sample_format(write):
    write("sample.dtd", '<!ENTITY mdash "[mdash]">')
    documents = read_dataset(write("sample.xml", SAMPLE.format(dtd="sample.dtd"))).documents
    assert documents[0].passage.text == "Café — pop Art is here."
    assert [ws.disambiguator("first").tag_passage(d.passage)[0].lemma for d in documents] == [
        "pop_art",
        "call_off",
    ]


def test_reading_stays_in_the_datas_folder(tmp_path, write):
    outside = write("outside.dtd", '<!ENTITY mdash "secret">')
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "link.dtd").symlink_to(outside)
    for dtd in ("../outside.dtd", outside, outside.as_uri(), "link.dtd"):
        with pytest.raises(ws.DataError, match="&mdash;"):
            read_dataset(write("data/sample.xml", SAMPLE.format(dtd=dtd)))
    with pytest.raises(ws.DataError, match="includes another file"):
        read_dataset(
            write("data/x.xml", f'<!DOCTYPE c [<!ENTITY x SYSTEM "{outside}">]><c>&x;</c>')
        )


def test_semcor(shared, tmp_path):
    with tarfile.open(shared / "data" / "semcor-3.0.tar.xz") as archive:
        (tmp_path / "br-a01").write_bytes(
            archive.extractfile("semcor-3.0/brown1/tagfiles/br-a01").read()
        )
    for path in (tmp_path, tmp_path / "br-a01"):
        report = ws.evaluate(ws.disambiguator("first"), path)
        assert report.instances > 800
        assert report.f1 > 0.7


@pytest.mark.parametrize(
    ("data", "key", "instances"),
    [
        ("senseval2-aw/eng-all-words.test.xml", "senseval2-aw/key", 2473),
        ("senseval3-aw/english-all-words.xml", "senseval3-aw/EnglishAW.test.key", 2041),
        (
            "semeval2007-aw/english-all-words.test.xml",
            "semeval2007-aw/english-all-words.test.key",
            465,
        ),
    ],
)
def test_the_original_all_words_tasks(shared, data, key, instances):
    folder = shared / "data" / "original-all-words"
    report = ws.evaluate(ws.disambiguator("first"), folder / data, folder / key)
    assert report.instances == instances
    assert report.f1 > 0.45
    assert report.answers.split()[0] in ("d00", "d000")


def test_figures_on_all(all_words):
    def report(method):
        return ws.evaluate(ws.disambiguator(method), *all_words("ALL"))

    first, knowledge = report("first"), report("knowledge")
    assert round(first.f1, 3) == 0.652
    assert report("window").f1 >= 0.54
    assert knowledge.f1 >= 0.675
    assert [part.instances for part in first.by_set.values()] == [2282, 1850, 455, 1644, 1022]
    error = 1.96 * np.sqrt(first.f1 * (1 - first.f1) / first.instances)
    assert first.interval() == pytest.approx((first.f1 - error, first.f1 + error), abs=0.002)
    assert knowledge.compare(first).p_value < 0.01 < first.compare(first).p_value


def test_sentence_reaches_the_second_paper(all_words):
    for name, published in (("senseval2", 0.547), ("senseval3", 0.498), ("semeval2007", 0.366)):
        report = ws.evaluate(ws.disambiguator("sentence"), *all_words(name))
        assert report.f1 >= published
        assert report.answered == report.instances


def test_figures_on_the_lexical_sample(lexical_sample):
    assert (
        ws.evaluate(ws.disambiguator("window", ties="all", backoff="none"), *lexical_sample).f1
        >= 0.295
    )
    assert ws.evaluate(ws.disambiguator("knowledge"), *lexical_sample).f1 >= 0.46


def test_the_commands_agree(write, tmp_path):
    data, key, answers = write("data.xml", UNIFIED), write("key", KEY), tmp_path / "answers"
    method = ("--method", "window", "--ties", "all")
    evaluated = json.loads(
        run("evaluate", data, key, *method, "--answers", answers, "--json").stdout
    )
    scored = json.loads(run("score", answers, key, "--json", "--compare", key).stdout)
    for field in ("precision", "recall", "f1", "instances", "answered"):
        assert evaluated[field] == scored[field]
    assert evaluated["seconds"] > 0 >= scored["comparison"]["difference"]
    assert run("tag", "-i", data, *method, "--format", "key").stdout == answers.read_text()
    assert "first sense" in run("evaluate", data, key, "--method", "first").stdout


def test_bad_files(write):
    data, key = write("data.xml", UNIFIED), write("key", KEY)
    assert "not well-formed XML" in refusal("evaluate", write("cut.xml", UNIFIED[:90]), key)
    assert "none of these ids" in refusal("evaluate", data, write("other", "x dog%1:05:00::"))
    assert "name a key file" in refusal("evaluate", data, data)
    assert "key file" in refusal("evaluate", data, status=2)
    assert "is an input" in refusal("evaluate", data, key, "--answers", key, status=2)
    assert "answers:1" in refusal("score", write("answers", "t0 dog%1:05:00::/much"), key)
