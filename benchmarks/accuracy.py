"""The neural model's accuracy, and each measure's agreement with people."""

import csv
from bisect import bisect_left
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from unittest import mock

import numpy as np

import whichsense as ws
from benchmarks import data
from benchmarks.report import table
from training.from_semcor import held_out
from whichsense.api import MEASURES
from whichsense.evaluation.correlation import agreement
from whichsense.formats.answers import read_key
from whichsense.formats.datasets import read_dataset
from whichsense.formats.semcor import read_semcor
from whichsense.formats.word_pairs import read_pairs
from whichsense.lexicon.keys import canonical_key

_CALIBRATION_BINS = 10
_HOMONYMS = Path(__file__).with_name("homonyms.tsv")


@cache
def _all():
    path, key = data.all_words("ALL")
    return [document.passage for document in read_dataset(path).documents], read_key(key)


@cache
def _semcor():
    return read_semcor(data.SEMCOR)


def _is_right(word, keys):
    return canonical_key(word.sense.key) in keys


def on_all(wsd):
    passages, gold = _all()
    words = [word for passage in passages for word in wsd.tag_passage(passage)]
    assert len(words) == len(gold)
    right = np.array([_is_right(word, gold[word.id]) for word in words])
    seen = {
        canonical_key(key)
        for f in _semcor()
        for row in f.sentences
        for form in row
        for key in form.keys
    }
    not_first = [all(wsd.lexicon.sense(key).number > 1 for key in gold[word.id]) for word in words]
    confidences = np.array([word.confidence for word in words])
    bins = np.minimum(confidences * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    return {
        "ALL": right.mean(),
        "ALL without SemEval-2007": right[
            [not w.id.startswith("semeval2007") for w in words]
        ].mean(),
        "right sense is not the first": right[not_first].mean(),
        "right sense is not in SemCor": right[[seen.isdisjoint(gold[w.id]) for w in words]].mean(),
        "expected calibration error": np.abs(np.bincount(bins, confidences - right)).sum()
        / len(words),
    }


def _overlapping(words, start, end):
    at = bisect_left(words, start + 1, key=lambda word: word.end)
    return [word for word in words[at : at + 8] if word.start < end]


def as_raw_text(wsd):
    """ALL with its tokens joined by spaces, and no lemmas or tags."""
    passages, gold = _all()
    right = 0
    for passage in passages:
        words = wsd(passage.text)
        for target in passage.targets:
            found = _overlapping(words, passage.starts[target.first], passage.ends[target.last])
            right += any(_is_right(word, gold[target.id]) for word in found)
    return right / len(gold)


def through_choose():
    """Each target in its sentence, with its candidates as bare definitions in sorted order."""
    passages, gold = _all()
    first, right = ws.disambiguator("first"), 0
    for passage in passages:
        sentences = {t: (a, b) for a, b in pairwise(passage.sentences) for t in range(a, b)}
        for unit in first.read(passage).wanted.units:
            start, stop = sentences[unit.first]
            span = (
                passage.starts[unit.first] - passage.starts[start],
                passage.ends[unit.last] - passage.starts[start],
            )
            senses = sorted(
                (ws.Sense(first.lexicon, s) for s in unit.senses), key=lambda s: s.synset.definition
            )
            odds = ws.choose(
                passage.slice(start, stop - 1),
                span,
                [s.synset.definition for s in senses],
            )
            right += canonical_key(senses[np.argmax(odds)].key) in gold[unit.target.id]
    return right / len(gold)


def _without_prior(measurement):
    """The definitions here are WordNet's own, which makes them easy to match with its senses."""
    with mock.patch("whichsense.methods.definitions._PRIOR_WEIGHT", 0):
        return measurement()


def on_held_out_semcor(wsd):
    """As raw text. A multiword is right if the same lemma is found on an overlapping span."""
    counts = Counter()
    for file in held_out(_semcor()):
        passage, gold = file.passage()
        words, names = wsd(passage.text), [f for row in file.sentences for f in row]
        found_right = set()
        for target in passage.targets:
            senses = [
                wsd.lexicon.sense(k)
                for k in gold[target.id]
                if wsd.lexicon.find_sense(k) is not None
            ]
            if not senses:
                continue
            found = _overlapping(words, passage.starts[target.first], passage.ends[target.last])
            same = [w for w in found if (w.lemma, w.pos) == (senses[0].lemma, senses[0].pos)]
            is_multiword = "_" in senses[0].lemma
            counts.update(words=1, right=bool(same), multiwords=is_multiword)
            if is_multiword:
                found_right.update(w for w in found if w.lemma == senses[0].lemma)
                counts.update(found=any(w.lemma == senses[0].lemma for w in found))
        # SemCor gives names no lemma, so those that we tag cannot be judged.
        judged = [
            w
            for w in words
            if "_" in w.lemma and "pn" not in names[passage.tokens_at(w.start, w.end)[0]].attributes
        ]
        counts.update(claimed=len(judged), claimed_right=len(found_right))
    return {
        "held-out SemCor: lemma and part of speech": counts["right"] / counts["words"],
        "held-out SemCor: multiword precision": counts["claimed_right"] / counts["claimed"],
        "held-out SemCor: multiword recall": counts["found"] / counts["multiwords"],
    }


def on_homonyms(wsd):
    """Short everyday sentences, model-labelled, each with a noun whose meanings are far apart."""
    with _HOMONYMS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return np.mean(
        [
            any(
                word.text == row["word"] and word.sense.synset.name in row["right synsets"].split()
                for word in wsd(row["sentence"])
            )
            for row in rows
        ]
    )


def word_similarity(measure):
    """Spearman's rho over all pairs. One with an unknown word, or undefined, scores lowest."""

    def rho(name, lines=slice(None)):
        pairs = read_pairs(data.DATA / "word-similarity" / f"EN-{name}.txt")
        scores = measure.pairs(*map(pairs.column, pairs.word_columns), unknown="nan")
        return agreement(np.nan_to_num(scores, nan=-1)[lines], pairs.ratings()[lines])["spearman"]

    return {
        "SimLex-999": rho("SIMLEX-999"),
        "its even lines (not tuned on)": rho("SIMLEX-999", slice(1, None, 2)),
        "WordSim-353": rho("WS-353-ALL"),
        "RG-65 (tuned on)": rho("RG-65"),
        "MC-30 (tuned on)": rho("MC-30"),
    }


def main():
    wsd = ws.disambiguator()
    figures = {
        **on_all(wsd),
        "ALL as raw text": as_raw_text(wsd),
        "ALL through `choose`": through_choose(),
        "the same, with no prior from WordNet": _without_prior(through_choose),
        **on_held_out_semcor(wsd),
        "Senseval-2 lexical sample": ws.evaluate(wsd, *data.LEXICAL_SAMPLE).f1,
        "everyday homonyms": on_homonyms(wsd),
    }
    table(
        "The neural model",
        ("What", "Figure"),
        ((name, f"{value:.4f}") for name, value in figures.items()),
    )
    rhos = {name: word_similarity(ws.measure(name)) for name in MEASURES}
    table(
        "Agreement with people",
        ("Measure", *rhos["path"]),
        ((name, *row.values()) for name, row in rhos.items()),
    )
