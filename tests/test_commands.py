import csv
import io
import json
import math
import os
import signal
import subprocess
import sys

import numpy as np
import pytest

import whichsense as ws
from tests.conftest import COMMAND, refusal, run

BANK = "She sat on the bank of the river."


def test_tag_as_a_table_and_from_standard_input():
    table = run("tag", BANK).stdout
    assert "sloping land" in table
    assert "\x1b" not in table
    assert run("tag", stdin=BANK).stdout == table


def test_tag_as_json_lines():
    (passage,) = map(
        json.loads, run("tag", BANK, "--format", "jsonl", "--explain").stdout.splitlines()
    )
    word = passage["words"][1]
    assert 0 < word.pop("confidence") <= 1
    assert word.pop("evidence")
    assert word == {
        "text": "bank",
        "start": 15,
        "end": 19,
        "lemma": "bank",
        "pos": "n",
        "fallback": False,
        "key": "bank%1:17:01::",
        "synset": "09213565-n",
        "name": "bank.n.01",
        "supersense": "noun.object",
        "definition": "sloping land (especially the slope beside a body of water)",
    }


def test_min_confidence():
    output = run(
        "tag", BANK, "--format", "jsonl", "--method", "first", "--min-confidence", "0.9"
    ).stdout
    assert [word["text"] for word in json.loads(output)["words"]] == ["river"]


def test_lookup():
    assert "goose%1:05:00::" in run("lookup", "geese").stdout
    assert "hypernym: canine.n.02" in run("lookup", "02084071-n").stdout
    assert [
        entry["pos"] for entry in json.loads(run("lookup", "dog", "--pos", "v", "--json").stdout)
    ] == ["v"]


def test_choose():
    options = ("a musical tone", "a short letter")
    assert (
        run("choose", "Sign the note.", "note", *options)
        .stdout.splitlines()[0]
        .endswith("a short letter")
    )
    by_span = json.loads(run("choose", "Sign the note.", "9:13", *options, "--json").stdout)
    assert by_span["probabilities"] == ws.choose("Sign the note.", "note", options)


def test_similarity_of_two():
    assert run("similarity", "dog.n.01", "cat.n.01", "--measure", "path").stdout == "0.2\n"
    assert "crane%1:06:00::" in run("similarity", "crane", "truck", "--explain").stdout
    undefined = run("similarity", "spoon.n.01", "swim.v.01", "--measure", "wup", "--json")
    assert json.loads(undefined.stdout)["score"] is None
    assert "lesk-e" in undefined.stderr
    assert len(run("similarity", "dog", "--nearest", "3").stdout.splitlines()) == 3


def test_similarity_of_pairs(tmp_path):
    (pairs := tmp_path / "pairs.csv").write_text(
        "My ratings\n\nid;word 1;word 2;human;note\n1;dog;cat;7,5;=1+1\n2;dog;frok;1;\n3;car;automobile;10;-3\n4;noon;string;0,5;x\n"
    )
    done = run("similarity", "--pairs", pairs, "--measure", "path")
    assert list(csv.reader(io.StringIO(done.stdout), delimiter=";"))[:4] == [
        ["id", "word 1", "word 2", "human", "note", "path"],
        ["1", "dog", "cat", "7,5", "'=1+1", "0.2"],
        ["2", "dog", "frok", "1", "", ""],
        ["3", "car", "automobile", "10", "-3", "1"],
    ]
    assert "spearman 1.000" in done.stderr
    assert "coverage 0.750" in done.stderr
    assert "1 of 4 rows are empty" in done.stderr


def test_similarity_as_a_matrix(tmp_path):
    (words := tmp_path / "words.txt").write_text("dog\r\ncat\r\n\r\n=frok\r\n")
    done = run("similarity", "--matrix", words, "--measure", "path")
    assert done.stdout == ",dog,cat,'=frok\ndog,1,0.2,\ncat,0.2,1,\n'=frok,,,\n"
    assert "1 of 3 words" in done.stderr
    run("similarity", "--matrix", words, "--measure", "path", "-o", tmp_path / "m.npy")
    assert np.load(tmp_path / "m.npy")[:2, :2].tolist() == [[1, 0.2], [0.2, 1]]


def totals(path):
    return {
        name: float(total) for name, total, *_ in map(str.split, path.read_text().splitlines()[1:])
    }


def test_counts_add_each_ancestor_once(tmp_path, wordnet):
    run("counts", "-o", counts := tmp_path / "counts.dat", stdin="dentist")
    dentist = wordnet.synset("dentist.n.01")
    above = {f"{int(s.id[:8])}n": 1 for s in wordnet.all_synsets("n") if dentist.is_a(s)}
    assert {name: total for name, total in totals(counts).items() if total} == above
    assert ws.measure("res", ic=counts)(dentist, dentist) == 0
    assert math.isnan(ws.measure("lin", ic=counts)("dog.n.01", dentist))


def test_counts_split_raw_words_and_take_tagged_ones_whole(tmp_path):
    (raw := tmp_path / "raw.txt").write_text("A dog barked.")
    run("counts", "-i", raw, "-o", tmp_path / "raw.dat")
    assert totals(tmp_path / "raw.dat")["2084071n"] == 1 / 8
    for kind in ("jsonl", "tsv", "conllu", "key"):
        run("tag", "-i", raw, "--method", "first", "-o", tmp_path / f"tagged.{kind}")
        run(
            "counts",
            "-i",
            tmp_path / f"tagged.{kind}",
            "-o",
            tmp_path / "tagged.dat",
            "--smoothing",
            "0.5",
        )
        assert totals(tmp_path / "tagged.dat")["2084071n"] == 1 + 190 * 0.5


def test_concordance(tmp_path):
    lines = [
        "They fished from the bank of the river.",
        "The banks lend money.",
        "Cats purr.",
        "My bank raised its loan rates.",
    ]
    (corpus := tmp_path / "corpus.txt").write_text("\n".join(lines))
    arguments = ("concordance", "bank", "-i", corpus, "--input-format", "lines")
    found = json.loads(run(*arguments, "--json").stdout)
    assert [(sense["key"], sense["count"]) for sense in found] == [
        ("bank%1:14:00::", 2),
        ("bank%1:17:01::", 1),
    ]
    assert lines[0] in run(*arguments).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("tag", "-i", "missing.txt"), 1, "no file missing.txt"),
        (("tag", "-i", "binary.bin"), 1, "binary"),
        (("tag", "x", "-i", "binary.bin"), 2, "not both"),
        (("tag", "x", "--metod", "first"), 2, "--method"),
        (("tag", "x", "--method", "best"), 2, "neural"),
        (("tag", "x", "--measure", "best"), 2, "lesk-e"),
        (("tag", "x", "--method", "first", "--window", "3"), 2, "no option 'window'"),
        (("tag", "x", "-o", "no/such/folder.tsv"), 2, "folder that exists"),
        (("tag", "x", "--model", "."), 1, "not a whole model"),
        (("tag", "--encoding", "klingon"), 2, "unknown encoding"),
        (("lookup", "frok"), 1, "'fork'"),
        (("lookup", "dog.n.99"), 1, "dog.n.01"),
        (("lookup", "dog", "--lexicon", "binary.bin"), 1, "binary"),
        (("lookup", "dog", "--lexicon", "."), 1, "data.noun"),
        (("similarity", "dog"), 2, "two words"),
        (
            ("similarity", "dog", "cat", "--measure", "lin", "--ic", "binary.bin"),
            1,
            "whichsense counts",
        ),
        (("choose", "dog eat dog", "dog", "a pet"), 2, "span"),
        (("evaluate", "missing.xml", "key"), 1, "missing.xml"),
        (("counts",), 1, "no word"),
        (("translate",), 2, "No such command"),
    ],
)
def test_one_line_names_the_cause(tmp_path, arguments, status, cause):
    (tmp_path / "binary.bin").write_bytes(bytes(range(256)))
    assert cause in refusal(*arguments, status=status, cwd=tmp_path)


def test_control_characters_do_not_reach_the_terminal():
    record = json.dumps({"id": "\x1b[2Jx", "text": "dog"})
    assert "\x1b" not in run("tag", "--input-format", "jsonl", stdin=record).stdout


@pytest.fixture
def busy(tmp_path):
    (text := tmp_path / "long.txt").write_text("Dogs bark at cats. " * 500_000)
    with subprocess.Popen(
        [*COMMAND, "tag", "-i", text, "--method", "first"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        process.stdout.readline()
        yield process
        process.kill()


def test_a_closed_pipe_ends_quietly(busy):
    busy.stdout.close()
    assert (busy.stderr.read(), busy.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_ends_quietly(busy):
    busy.send_signal(signal.SIGINT)
    assert (busy.communicate()[1].strip(), busy.returncode) == (b"", 130)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_colour_and_a_progress_bar(tmp_path):
    def shown(*arguments):
        ours, theirs = os.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
        subprocess.run(
            [*COMMAND, "tag", *arguments], stdout=theirs, stderr=theirs, env=environment, check=True
        )
        output = os.read(ours, 1 << 16).decode()
        os.close(ours), os.close(theirs)
        return output

    (text := tmp_path / "bank.txt").write_text(BANK)
    assert "\x1b[36mbank.n.01" in shown(BANK)
    assert "33/33 bytes" in shown("-i", text, "-o", tmp_path / "out.jsonl")


def test_the_first_compile_gives_notice(tmp_path):
    command = [*COMMAND, "similarity", "dog.n.01", "cat.n.01", "--measure", "path"]
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    first, second = (
        subprocess.run(command, capture_output=True, env=environment, check=True) for _ in range(2)
    )
    assert (b"compiling" in first.stderr, second.stderr) == (True, b"")
