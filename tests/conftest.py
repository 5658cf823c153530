import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import whichsense as ws

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "whichsense"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=int(os.environ.get("WHICHSENSE_EXAMPLES", "50")),
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def need(present, what):
    """Skip without an outside tool, except under .ci/run, which installs them all."""
    if not present:
        (pytest.fail if os.environ.get("WHICHSENSE_TEST_ALL") else pytest.skip)(f"needs {what}")


def run(*arguments, status=0, stdin="", **options):
    """Run the command, and check its status and that it shows no traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        timeout=300,
        check=False,
        **options,
    )
    done.stdout = done.stdout.decode()
    done.stderr = "".join(
        line for line in done.stderr.decode().splitlines(True) if "compiling kernels" not in line
    )
    assert "Traceback" not in done.stderr
    assert done.returncode == status, done.stderr
    return done


def refusal(*arguments, status=1, **options):
    """The one line with which the command refuses."""
    (line,) = run(*arguments, status=status, **options).stderr.splitlines()
    return line


def python(code, **options):
    done = subprocess.run(
        [sys.executable, "-c", code],
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
        **options,
    )
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    os.environ["WHICHSENSE_CACHE"] = str(folder := tmp_path_factory.mktemp("cache"))
    return folder


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("WHICHSENSE_TEST_DATA") or ROOT.parent / "shared")
    if not (folder / "data").is_dir():
        reason = f"no evaluation data in {folder}; set WHICHSENSE_TEST_DATA"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return folder


@pytest.fixture(scope="session")
def all_words(shared):
    folder = shared / "data" / "all-words"
    return lambda name: (folder / f"{name}.data.xml", folder / f"{name}.gold.key.txt")


@pytest.fixture(scope="session")
def lexical_sample(shared):
    names = ("eng-lex-samp.evaluation.xml", "key", "keys-wn17-to-wn30.tsv")
    return [shared / "data" / "lexical-sample" / name for name in names]


@pytest.fixture(scope="session")
def book(shared):
    return (shared / "data" / "text" / "moby-dick.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def wordnet():
    return ws.load()


@pytest.fixture(scope="session")
def server():
    """The address of a real `whichsense serve`."""
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            yield re.search(r"http://\S+", process.stderr.readline())[0]
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()
