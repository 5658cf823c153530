"""The first paper's section 9, measured on the tuning sets alone."""

from functools import cache

import numpy as np
from nltk.stem import PorterStemmer

import whichsense as ws
from benchmarks import data
from benchmarks.report import table
from training.tuning_sets import tuning_passages
from whichsense.measures.gloss_texts import OWN_TEXTS, RELATED_TEXTS

_TEXTS = (*OWN_TEXTS, *RELATED_TEXTS)

WINDOW_OPTIONS = {
    "none: lesk-e, window 11": {},
    "`decay=1`": {"decay": 1},
    "`telling=3`": {"telling": 3},
    "`fix=True`": {"fix": True},
    "`prior=0.5`": {"prior": 0.5},
    "`prior=1`": {"prior": 1},
    '`measure=["lesk-e", "jcn"]`': {"measure": ["lesk-e", "jcn"]},
    '`measure=["lesk-e", "jcn", "vector"]`': {"measure": ["lesk-e", "jcn", "vector"]},
    "the same, `prior=0.5`": {"measure": ["lesk-e", "jcn", "vector"], "prior": 0.5},
}
MEASURE_OPTIONS = {
    'lesk-e, `matching="exact"`': ("lesk-e", {"matching": "exact"}),
    'lesk-e, `matching="base"` (default)': ("lesk-e", {}),
    "lesk-e, `matching=PorterStemmer().stem`": ("lesk-e", {"matching": PorterStemmer().stem}),
    "lesk-e, own gloss only": ("lesk-e", {"texts": OWN_TEXTS}),
    **{
        f"lesk-e, without {text}": ("lesk-e", {"texts": [t for t in _TEXTS if t != text]})
        for text in _TEXTS
    },
    **{
        f"lesk-e, with {text}": ("lesk-e", {"texts": [*_TEXTS, text]})
        for text in ("derivation", "topic_domain", "verb_group")
    },
    **{
        f'jcn, `ic="{ic}"`': ("jcn", {"ic": ic})
        for ic in (
            "semcor",
            "semcor-add1",
            "brown",
            "brown-add1",
            "bnc",
            "bnc-add1",
            "bnc-resnik",
            "bnc-resnik-add1",
        )
    },
    "vector": ("vector", {}),
    "vector, `related=True`": ("vector", {"related": True}),
    'vector, `weighting="ppmi"`': ("vector", {"weighting": "ppmi"}),
    "vector, both": ("vector", {"related": True, "weighting": "ppmi"}),
    "vector, `corpus=` Moby Dick": ("vector", {"corpus": data.BOOK}),
}


@cache
def _tunings():
    return list(tuning_passages(ws.load(), data.SEMCOR, data.all_words("semeval2007")[0]))


def _accuracies(options):
    """With ties shared and no back-off, since the order of senses would give SemCor away."""
    totals = np.zeros((2, 3))
    for tuning in _tunings():
        wsd = ws.disambiguator(
            "window", lexicon=tuning.lexicon, ties="all", backoff="none", **options
        )
        words = wsd.tag_passage(tuning.passage)
        right = [
            np.mean(
                [s.index in map(tuning.lexicon.find_sense, tuning.gold[w.id]) for s in w.senses]
            )
            for w in words
        ]
        totals[int(not tuning.is_semcor)] += 2 * sum(right), len(words), len(tuning.passage.targets)
    return (totals[:, 0] / totals[:, 1:].sum(1)).tolist()


def main():
    header = ("Held-out SemCor", "SemEval-2007")
    table(
        "Options of `window`",
        ("Option", *header),
        ((name, *_accuracies(o)) for name, o in WINDOW_OPTIONS.items()),
    )
    rows = (
        (label, *_accuracies({"measure": ws.measure(name, **o)}))
        for label, (name, o) in MEASURE_OPTIONS.items()
    )
    table("Options of the measures, in `window`", ("Measure", *header), rows)
