"""Every example in the docstrings, the manual and examples/ runs, and shows what it says."""

import doctest
import importlib
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import whichsense as ws
from tests.conftest import ROOT, need, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def test_docstrings():
    names = [module.name for module in pkgutil.walk_packages(ws.__path__, "whichsense.")]
    modules = [importlib.import_module(name) for name in names if name != "whichsense.__main__"]
    results = [doctest.testmod(module, extraglobs={"ws": ws}) for module in modules]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda p: p.name
)
def test_python_in_the_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {"ws": ws}, page.name, str(page), 0
    )
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda p: p.name
)
def test_commands_in_the_manual(page, tmp_path):
    need(os.name == "posix", "a POSIX shell")
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    for command, shown in re.findall(
        r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M
    ):
        done = subprocess.run(
            command,
            shell=True,
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env=environment,
            check=True,
        )
        # The model's last digits vary between processors.
        shown, printed = (re.sub(r"(?<![\w.])0\.\d+", "0.x", text) for text in (shown, done.stdout))
        assert doctest.OutputChecker().check_output(shown, printed, FLAGS), (
            f"{command}\n{done.stdout}"
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def example(name, *arguments):
    command = [sys.executable, ROOT / "examples" / f"{name}.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_examples_on_text(tmp_path):
    (text := tmp_path / "chapter.txt").write_text(
        "The whale dived under the harpooner. We ate bread and cheese."
    )
    assert "harpooner (n): someone who launches harpoons" in example("vocabulary", text)
    assert example("animals_and_food", text) == "animals: whale 1\nfood: bread 1, cheese 1\n"
    assert example("synonyms", "She drove her car.") == "She drove her automobile.\n"


def test_examples_on_lists_and_tables(tmp_path, all_words):
    (ours := tmp_path / "ours.txt").write_text("n02099601\ntench, Tinca tinca\nzzxq\n")
    (theirs := tmp_path / "theirs.txt").write_text("truck\nfish\ndog\n")
    matches = [line.split("\t")[1] for line in example("match_labels", ours, theirs).splitlines()]
    assert matches == ["dog", "fish", "(unknown)"]
    (tmp_path / "reviews.csv").write_text(
        "Review;stars\nThe waiter was rude.;1\nWe loved the soup.;5\n"
    )
    run("tag", "-i", "reviews.csv", "--text-column", "review", "-o", "words.csv", cwd=tmp_path)
    assert (
        example("review_supersenses", tmp_path / "words.csv", "stars")
        == "supersense,1,5\nnoun.food,0,1\nnoun.person,1,0\n"
    )
    assert "measure:(same_supersense" in example("own_measure", *all_words("semeval2007"))
