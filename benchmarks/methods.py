"""Accuracy against speed on ALL, beside NLTK's Lesk, on one core."""

import json
import sys
import time
from pathlib import Path

from benchmarks import data, nltk_peer
from benchmarks.processes import WHICHSENSE, measured, one_core
from benchmarks.report import table
from whichsense.api import METHODS
from whichsense.formats.answers import read_key
from whichsense.formats.datasets import read_dataset
from whichsense.lexicon.keys import canonical_key
from whichsense.lexicon.records import POS

CHART = Path(__file__).resolve().parents[1] / "docs" / "accuracy-speed.svg"
SENTENCE = "She sat on the bank of the river."

# Measured apart from this benchmark, on the same kind of processor: F1, and targets a second.
OTHER_PEERS = {"pywsd": (0.581, 266), "SenseRelate (Perl)": (0.544, 39), "UKB": (0.673, 247)}
GLOSSBERT, BEM = 0.769, 0.790


def nltk_lesk():
    nltk_peer.prepare()
    from nltk.corpus import wordnet
    from nltk.wsd import lesk

    path, key = data.all_words("ALL")
    asked = []
    for _, passage, _ in read_dataset(path).documents:
        for target in passage.targets:
            stop = next(bound for bound in passage.sentences if bound > target.first)
            start = passage.sentences[passage.sentences.index(stop) - 1]
            asked.append((passage.words[start:stop], target))
    wordnet.ensure_loaded()
    started = time.perf_counter()
    found = [
        lesk(words, t.lemma, synsets=wordnet.synsets(t.lemma, POS[t.pos])) for words, t in asked
    ]
    rate, gold = len(asked) / (time.perf_counter() - started), read_key(key)
    keys = ({canonical_key(lemma.key()) for lemma in synset.lemmas()} for synset in found)
    return sum(not k.isdisjoint(gold[t.id]) for k, (_, t) in zip(keys, asked, strict=True)) / len(
        asked
    ), rate


def main():
    with one_core():
        lesk_f1, lesk_rate = nltk_lesk()
        nltk_start = measured(sys.executable, "-c", nltk_peer.FIRST_ANSWER, repeats=3)
        points, rows = {}, []
        for method in METHODS:
            start = measured(*WHICHSENSE, "tag", SENTENCE, "--method", method, repeats=4)
            report = json.loads(
                measured(
                    *WHICHSENSE, "evaluate", *data.all_words("ALL"), "--method", method, "--json"
                ).output
            )
            points[method] = report["f1"], report["instances"] / report["seconds"]
            others = [part for name, part in report["by_set"].items() if name != "semeval2007"]
            without = sum(part["recall"] * part["instances"] for part in others) / sum(
                part["instances"] for part in others
            )
            f1, rate = points[method]
            rows.append(
                (f"`{method}`", f1, without, rate, rate / lesk_rate, start.seconds, start.megabytes)
            )
    rows.append(
        ("`nltk.wsd.lesk`", lesk_f1, None, lesk_rate, 1.0, nltk_start.seconds, nltk_start.megabytes)
    )
    header = (
        "Method",
        "F1 on ALL",
        "Without SemEval-2007",
        "Targets a second",
        "Times NLTK",
        "First answer, s",
        "MB",
    )
    table("Accuracy against speed", header, rows)
    _draw(
        {name: points[name] for name in ("neural", "knowledge", "window", "sentence", "first")},
        {**OTHER_PEERS, "NLTK's Lesk": (lesk_f1, lesk_rate)},
    )


def _draw(ours, peers):
    from matplotlib import pyplot, ticker

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": ""})
    figure, axes = pyplot.subplots(figsize=(7.2, 3.6), layout="constrained")
    for points, colour, label in (
        (ours, "#1a66c7", "whichsense"),
        (peers, "#777777", "other tools"),
    ):
        scores, rates = zip(*points.values(), strict=True)
        axes.scatter(rates, scores, color=colour, label=label, zorder=3)
        for name, (f1, rate) in points.items():
            axes.annotate(name, (rate, f1), (6, -3), textcoords="offset points", color=colour)
    axes.axhspan(GLOSSBERT, BEM, color="#777777", alpha=0.15, linewidth=0)
    axes.annotate(
        "BERT systems: GlossBERT to BEM", (24, (GLOSSBERT + BEM) / 2), va="center", color="#555555"
    )
    axes.set(
        xscale="log",
        xlim=(20, 5e5),
        ylim=(0.42, 0.82),
        xlabel="targets a second, one core",
        ylabel="F1 on ALL",
    )
    axes.xaxis.set_major_formatter(ticker.StrMethodFormatter("{x:,.0f}"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower left", frameon=False)
    figure.savefig(CHART, metadata={"Date": None, "Creator": None})
