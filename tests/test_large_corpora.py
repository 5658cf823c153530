import os
import subprocess
import sys
import time
import tracemalloc

import psutil
import pytest

import whichsense as ws
from tests.conftest import COMMAND, refusal, run
from whichsense.formats.documents import read_pieces
from whichsense.formats.pieces import ReadOptions

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")
SENTENCES = [
    "Dogs bark at the bank.",
    "A crane lifted {} beams.",
    "She plays the bass.",
    "He gave up.",
]


def corpus(path, sentences):
    path.write_text(" ".join(SENTENCES[n % 4].format(n) for n in range(sentences)))
    return path


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("method", ["neural", "random"])
def test_workers_change_nothing(tmp_path, method):
    arguments = (
        "tag",
        "-i",
        corpus(tmp_path / "in.txt", 1200),
        "--format",
        "jsonl",
        "--method",
        method,
    )
    assert run(*arguments, "--workers", "2").stdout == run(*arguments).stdout


@pytest.mark.parametrize("kind", ["text", "lines"])
def test_one_long_line_streams(tmp_path, kind):
    path = corpus(tmp_path / "in.txt", 150_000)
    tracemalloc.start()
    characters = sum(len(piece.text) for piece in read_pieces([path], ReadOptions(kind)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert characters == path.stat().st_size > 2 * peak


@posix
def test_an_output_never_replaces_an_input(tmp_path):
    text = corpus(tmp_path / "in.txt", 4)
    before = text.read_text()
    (tmp_path / "soft.txt").symlink_to(text)
    os.link(text, tmp_path / "hard.txt")
    for output in ("in.txt", "soft.txt", "hard.txt"):
        assert "is an input" in refusal("tag", "-i", text, "-o", tmp_path / output, status=2)
    assert "lies in an input" in refusal(
        "tag", "-i", tmp_path, "-o", tmp_path / "new.tsv", status=2
    )
    with text.open() as file:
        assert (
            subprocess.run([*COMMAND, "tag", "-o", text], stdin=file, check=False).returncode == 2
        )
    assert text.read_text() == before


def test_a_failed_run_leaves_the_old_output(tmp_path):
    text = corpus(tmp_path / "in.txt", 20_000)
    text.write_bytes(text.read_bytes() + b"\xff")
    (tmp_path / "out.jsonl").write_text("old")
    refusal("tag", "-i", text, "-o", tmp_path / "out.jsonl", "--method", "first")
    assert {name: len(data) for name, data in contents(tmp_path).items() if name != "in.txt"} == {
        "out.jsonl": 3
    }


@posix
@pytest.mark.parametrize("kind", ["jsonl", "parquet"])
def test_a_full_disk_is_a_clear_error(tmp_path, kind):
    import resource

    arguments = (
        "tag",
        "-i",
        corpus(tmp_path / "in.txt", 9000),
        "-o",
        tmp_path / f"out.{kind}",
        "--method",
        "first",
    )
    assert "disk space" in refusal(
        *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))
    )
    assert list(contents(tmp_path)) == ["in.txt"]


def test_a_killed_job_resumes_to_the_same_bytes(tmp_path):
    text = corpus(tmp_path / "in.txt", 40_000)
    arguments = ["tag", "-i", str(text), "--method", "first", "--shard-size", "4", "-o"]
    run(*arguments, tmp_path / "whole")
    with subprocess.Popen(
        [*COMMAND, *arguments, tmp_path / "killed", "--workers", "2"], stderr=subprocess.DEVNULL
    ) as process:
        wait_for((done := tmp_path / "killed" / "part-000001.jsonl").exists)
        workers = psutil.Process(process.pid).children()
        process.kill()
    assert not (tmp_path / "killed" / "_SUCCESS").exists()
    wait_for(
        lambda: not any(w.is_running() and w.status() != psutil.STATUS_ZOMBIE for w in workers)
    )
    written = done.stat().st_mtime_ns
    run(*arguments, tmp_path / "killed")
    assert contents(tmp_path / "killed") == contents(tmp_path / "whole")
    assert done.stat().st_mtime_ns == written
    corpus(text, 39_999)
    assert "other inputs or options" in refusal(*arguments, tmp_path / "killed", status=2)


def test_dask_survives_the_death_of_a_worker(tmp_path):
    from distributed import Client, LocalCluster

    arguments = [
        "tag",
        "-i",
        str(corpus(tmp_path / "in.txt", 30_000)),
        "--method",
        "first",
        "--shard-size",
        "2",
        "-o",
    ]
    run(*arguments, tmp_path / "local")
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with (
        LocalCluster(**options, local_directory=tmp_path / "dask") as cluster,
        Client(cluster) as client,
    ):
        victim = psutil.Process(next(iter(client.run(os.getpid).values())))
        with subprocess.Popen(
            [*COMMAND, *arguments, tmp_path / "cluster", "--scheduler", cluster.scheduler_address]
        ) as job:
            wait_for((tmp_path / "cluster" / "part-000001.jsonl").exists)
            victim.kill()
            assert not (tmp_path / "cluster" / "_SUCCESS").exists()
        assert job.returncode == 0
        wsd = ws.disambiguator()
        assert list(wsd.pipe(SENTENCES, client=client)) == list(wsd.pipe(SENTENCES))
    assert contents(tmp_path / "cluster") == contents(tmp_path / "local")
