"""Rebuild both papers' tables, with the published figures beside ours."""

import csv
import time
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track

import whichsense as ws
from benchmarks import data
from benchmarks.report import table
from whichsense.evaluation.reports import Key, evaluate_dataset
from whichsense.formats.answers import read_key
from whichsense.formats.datasets import Dataset, read_dataset
from whichsense.lexicon.records import POS
from whichsense.workers import ordered_map

PLOT = Path(__file__).resolve().parents[1] / "docs" / "window-size.svg"
WINDOWS = (2, 3, 5, 11, 21, 51)
FAR_BELOW = 0.05

_COUNTS = {"sem": "semcor", "bnc": "bnc-resnik"}
FIRST_MEASURES = {
    "random": ("random", {}),
    **{
        label: (name, {"root": False})
        for label, name in (("edge", "path"), ("lch", "lch"), ("wup", "wup"))
    },
    "hso": ("hso", {}),
    **{
        f"{name}-{short}": (name, {"ic": ic, "root": False})
        for name in ("res", "lin", "jcn")
        for short, ic in _COUNTS.items()
    },
    **{name: (name, {}) for name in ("lesk-o", "lesk-e", "vector")},
}
FIRST_TABLES = {
    "n": "Table 2: nouns",
    "v": "Table 3: verbs",
    "a": "Table 4: adjectives",
    "all": "Table 5: all instances",
}

SECOND_MEASURES = {
    "jcn": {"ic": "semcor"},
    "lesk-o": {},
    "lesk-e": {},
    "combined": {"ic": "semcor"},
    "lin": {"ic": "semcor"},
}
# Its jcn, lesk and comb, with the first-sense and then the random back-off; and the first sense.
SECOND_PUBLISHED = {
    "senseval2": ((0.605, 0.547, 0.562), (0.504, 0.546, 0.550), 0.640),
    "senseval3": ((0.530, 0.498, 0.537), (0.452, 0.496, 0.484), 0.613),
    "semeval2007": ((0.353, 0.366, 0.374), (0.326, 0.363, 0.363), 0.475),
    "semcor": ((0.639, 0.555, 0.616), (0.531, 0.553, 0.484), 0.737),
}
_SEMCOR_FILES = 21


@cache
def dataset(name):
    if name == "semcor":
        whole = read_dataset(data.SEMCOR)
        documents = whole.documents[:_SEMCOR_FILES]
        gold = {t.id: whole.gold[t.id] for document in documents for t in document.passage.targets}
        return Dataset(documents), Key(gold, None, ws.load())
    path, key, *key_map = data.LEXICAL_SAMPLE if name == "sample" else (*data.all_words(name), None)
    return read_dataset(path), Key(read_key(key), *key_map, ws.load())


def first_paper_cell(label, window):
    name, options = FIRST_MEASURES[label]
    wsd = ws.disambiguator(
        "window", measure=ws.measure(name, **options), window=window, ties="all", backoff="none"
    )
    sample, key = dataset("sample")
    report = evaluate_dataset(wsd, sample, key)
    pos_of = {t.id: POS[t.pos] for document in sample.documents for t in document.passage.targets}
    parts = np.array([pos_of[name] for name in key.gold])
    return {"all": report.f1} | {pos: report.only(parts == pos).f1 for pos in "nva"}


def second_paper_cell(corpus, name, backoff):
    options = (
        {"measure": ws.measure(name, **SECOND_MEASURES[name]), "backoff": backoff} if name else {}
    )
    return evaluate_dataset(
        ws.disambiguator("sentence" if name else "first", **options), *dataset(corpus)
    ).recall


def _run(job):
    return (first_paper_cell if job[0] in FIRST_MEASURES else second_paper_cell)(*job)


def _beside(ours, published):
    text = f"{ours:.3f}" if published is None else f"{ours:.3f} ({published:.3f})"
    return (f"**{text}**" if published and ours < published - FAR_BELOW else text).replace(
        "0.", "."
    )


def main():
    started = time.perf_counter()
    jobs = [
        *product(FIRST_MEASURES, WINDOWS),
        *product(SECOND_PUBLISHED, SECOND_MEASURES, ("first", "random")),
    ]
    jobs += [(corpus, None, None) for corpus in SECOND_PUBLISHED]
    outcomes = track(
        ordered_map(_run, jobs, workers=-1), "Tables", len(jobs), console=Console(stderr=True)
    )
    results = dict(zip(jobs, outcomes, strict=True))
    with Path(__file__).with_name("first_paper.tsv").open() as file:
        published = {
            (pos, label): [*map(float, row)]
            for pos, label, *row in csv.reader(file, delimiter="\t")
            if pos != "pos"
        }
    for part, title in FIRST_TABLES.items():
        rows = (
            (
                label,
                *(
                    _beside(results[label, w][part], theirs)
                    for w, theirs in zip(WINDOWS, row, strict=True)
                ),
            )
            for (pos, label), row in published.items()
            if pos == part
        )
        table(title, ("Measure", *map(str, WINDOWS)), rows)
    table(
        "Tables 1 to 10",
        ("Corpus", "Back-off", *SECOND_MEASURES, "Best", "First sense"),
        _second_rows(results),
    )
    _plot(results, published)
    print(f"\nRebuilt in {(time.perf_counter() - started) / 60:.1f} minutes.")


def _second_rows(results):
    for corpus, (*by_backoff, first_sense) in SECOND_PUBLISHED.items():
        for backoff, row in zip(("first", "random"), by_backoff, strict=True):
            theirs = dict(zip(("jcn", "lesk-e", "combined"), row, strict=True))
            ours = {name: results[corpus, name, backoff] for name in SECOND_MEASURES}
            best = f"{max(ours, key=ours.get)} ({max(theirs, key=theirs.get)})"
            cells = (_beside(score, theirs.get(name)) for name, score in ours.items())
            yield corpus, backoff, *cells, best, _beside(results[corpus, None, None], first_sense)


def _plot(results, published):
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": ""})
    figure, panels = pyplot.subplots(1, 3, figsize=(9, 3.2), sharey=True, layout="constrained")
    for axes, pos in zip(panels, "nva", strict=True):
        for colour, label in enumerate(("lesk-e", "vector", "lesk-o", "jcn-sem", "wup")):
            if (pos, label) in published:
                axes.plot(
                    WINDOWS,
                    [results[label, w][pos] for w in WINDOWS],
                    f"C{colour}o-",
                    markersize=3,
                    label=label,
                )
                axes.plot(WINDOWS, published[pos, label], f"C{colour}:")
        axes.set(xscale="log", title=FIRST_TABLES[pos].split()[-1], xlabel="window size")
        axes.set_xticks(WINDOWS, map(str, WINDOWS))
        axes.minorticks_off()
    panels[0].set_ylabel("F: ours solid, the paper's dotted")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(PLOT, metadata={"Date": None, "Creator": None})
