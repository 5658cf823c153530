"""Hostile and damaged input gives the right result or a clear refusal, within bounds."""

import contextlib
import gzip
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import whichsense as ws
from tests.conftest import COMMAND, refusal
from tests.test_evaluation import KEY, SAMPLE, UNIFIED
from tests.test_files import CONLLU, as_csv
from tests.test_lexicon import ANIMALS
from tests.test_other_wordnets import OWN
from tests.toy import write_wordnet
from whichsense.corpora.tagging import Job
from whichsense.formats.answers import read_answers, read_key_map
from whichsense.formats.documents import WRITERS, read_pieces
from whichsense.formats.pieces import ReadOptions
from whichsense.formats.word_pairs import read_pairs, read_words
from whichsense.lexicon.omw import read_omw

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on resources")


def capped(*arguments):
    """Run under caps on memory and processor time."""
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (700 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120))

    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run(
        [*COMMAND, *arguments],
        preexec_fn=cap,
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )


@linux
def test_a_100_mb_token(tmp_path):
    (path := tmp_path / "token.txt").write_text("x" * 100_000_000 + " aardvark")
    done = capped("tag", "-i", path, "--format", "key")
    assert done.stdout.split()[-1:] == ["aardvark%1:05:00::"], done.stderr
    assert (
        "is over 20,000,000 characters"
        in capped("tag", "-i", path, "--input-format", "jsonl").stderr
    )


@linux
def test_a_million_word_sentence(tmp_path):
    (path := tmp_path / "sentence.txt").write_text("the otter and a heron " * 200_000)
    done = capped("tag", "-i", path, "--method", "window", "--format", "key")
    assert done.stdout.count("\n") == 400_000, done.stderr


@linux
@pytest.mark.parametrize(
    "unit", ["a-", "a.", "'", "a'", "www.", "a@", "1,", " ", "\n ", "é", "\u0301", '"(', ". "]
)
def test_long_runs_of_one_thing(tmp_path, unit):
    (path := tmp_path / "run.txt").write_text(unit * 150_000 + " dog", encoding="utf-8")
    done = capped("tag", "-i", path, "--method", "first", "--format", "key")
    assert done.stdout.split()[-1:] == ["dog%1:05:00::"], done.stderr


def test_nul_and_lone_surrogates_keep_the_offsets():
    assert [(word.start, word.lemma) for word in ws.disambiguate("dog\0\ud800 cat \udfff")] == [
        (0, "dog"),
        (6, "cat"),
    ]


@linux
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<a>" * 1_000_000, "elements deep"),
        (
            '<!DOCTYPE a [<!ENTITY e0 "dog">'
            + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
            + "]><a>&e12;</a>",
            "amplification",
        ),
    ],
    ids=["deep", "entities"],
)
def test_hostile_xml(tmp_path, content, cause):
    (path := tmp_path / "data.xml").write_text(content)
    for arguments in (("tag", "-i", path), ("lookup", "dog", "--lexicon", path)):
        done = capped(*arguments)
        assert (done.returncode, cause in done.stderr) == (1, True), done.stderr


def test_a_cut_off_gzip_file(tmp_path):
    (path := tmp_path / "text.gz").write_bytes(gzip.compress(b"dogs " * 9000)[:-9])
    assert "cut-off" in refusal("tag", "-i", path)


@linux
def test_no_folder_can_be_written(tmp_path):
    # Files stand where the caches' folders would go, which stops even the superuser.
    package = Path(ws.__file__).parent
    shutil.copytree(package, tmp_path / "whichsense", ignore=shutil.ignore_patterns("__pycache__"))
    for folder in tmp_path.rglob("__init__.py"):
        folder.with_name("__pycache__").touch()
    (home := tmp_path / "home").touch()
    options = {"env": {"HOME": str(home), "PYTHONPATH": str(tmp_path)}, "cwd": tmp_path}
    done = subprocess.run(
        [*COMMAND, "tag", "dog", "--method", "window", "--format", "jsonl"],
        capture_output=True,
        check=True,
        **options,
    )
    assert json.loads(done.stdout)["words"][0]["lemma"] == "dog"
    assert "WHICHSENSE_CACHE" in refusal(
        "lookup", "dog", "--lexicon", write_wordnet(tmp_path / "toy", ANIMALS), **options
    )


SEMCOR = "<contextfile>\n<s snum=1>\n<wf cmd=done pos=NN lemma=dog wnsn=1 lexsn=1:05:00::>Dogs</wf>\n<punc>.</punc>\n</s>\n"
JUNK = [
    b"",
    b'"',
    b"\t",
    b"\n",
    b"\r",
    b",",
    b" ",
    b"<",
    b">",
    b"/",
    b"%",
    b"\0",
    b"\xff",
    b"-1",
    b"9" * 30,
    b"nan",
    b"_",
    b"|",
    b"\xc2\xa0",
    b"x",
]


@st.composite
def damaged(draw, text):
    content = text.encode()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(content)))
        content = (
            content[:at]
            + draw(st.sampled_from(JUNK))
            + content[at + draw(st.sampled_from([0, 1, 2, 5, 12, 999])) :]
        )
    return content


def tag_as(kind):
    def tag(path):
        for writer in ("jsonl", "conllu", "tsv"):
            Job(ws.disambiguator("first"), WRITERS[writer]()).to_file(
                read_pieces([path], ReadOptions(kind)), path.with_name("out")
            )

    return tag


def use_lexicon(path):
    lexicon = ws.load(path)
    for name in ("wup", "lesk-e", "hso"):
        ws.measure(name, lexicon=lexicon).matrix(list(lexicon.all_synsets()))
    return [(synset.name, synset.relations()) for synset in lexicon.all_synsets()]


PARSERS = {
    "conllu": (CONLLU, tag_as("conllu")),
    "csv": (as_csv(), tag_as("csv")),
    "jsonl": ('{"id": 1, "text": "Dogs bark."}\n' * 2, tag_as("jsonl")),
    "unified": (UNIFIED, tag_as("xml")),
    "sample": (SAMPLE.replace("&mdash;", ""), tag_as("xml")),
    "semcor": (SEMCOR, tag_as("semcor")),
    "answers": (KEY + "w t3 a%1/.5 b%1/2", read_answers),
    "key map": ("a%1\tb%1\n", read_key_map),
    "pairs": (
        "a,b,c\ndog,cat,1\ncar,bus,2\n",
        lambda path: (read_pairs(path).ratings(), read_words(path)),
    ),
    "counts": (
        "wnver::3.0\n1740n 9 ROOT\n1930n 4\n",
        lambda path: ws.measure("lin", ic=path)("dog", "cat"),
    ),
    "omw": ("# Test\tita\n02084071-n\tita:lemma\tcane\n", read_omw),
    "data.noun": (
        "00000001 05 n 01 pet 0 001 ~ 00000002 n 0000 | a\n00000002 05 n 01 dog 0 001 + 00000001 n 0101 | b\n",
        use_lexicon,
    ),
    "lmf": (OWN, use_lexicon),
}


@pytest.mark.parametrize("name", PARSERS)
@settings(max_examples=2 * settings().max_examples)
@given(data=st.data())
def test_fuzzed_files_raise_only_our_errors(tmp_path, name, data):
    sample, parse = PARSERS[name]
    (path := tmp_path / name).write_text(sample, encoding="utf-8")
    parse(path)
    path.write_bytes(data.draw(damaged(sample)))
    with contextlib.suppress(ws.Error):
        parse(path)
