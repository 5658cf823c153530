"""Every measure against NLTK, on one core."""

from collections import deque
from functools import partial

import numpy as np

import whichsense as ws
from benchmarks import data, nltk_peer
from benchmarks.processes import one_core
from benchmarks.report import cell, seconds, table
from whichsense.api import MEASURES

TAXONOMIC = ("path", "lch", "wup", "res", "lin", "jcn")


def main():
    with one_core():
        _compare()


def _compare():
    lexicon, keys = ws.load(), nltk_peer.speed_pairs()
    a, b = ([lexicon.synset(pair[side]) for pair in keys] for side in (0, 1))
    left, right = lexicon.indices(a), lexicon.indices(b)
    nltk = {name: nltk_peer.rates(name) for name in TAXONOMIC}
    nouns = sum(1 for _ in lexicon.all_synsets("n"))

    def row(name):
        measure = ws.measure(name)
        measure.matrix(left[:2])
        size, singles = (5000, len(a)) if name in TAXONOMIC else (2000, 2000)
        peer, peer_loop, *_ = nltk.get(name, nltk["path"])
        rates = (
            singles / seconds(lambda: deque(map(measure, a[:singles], b), 0), 3),
            len(a) / seconds(partial(measure.pairs, left, right), 5),
            len(a) / seconds(partial(measure.pairs, a, b), 5),
            size**2 / seconds(partial(measure.matrix, left[:size], right[:size]), 3),
        )
        nearest = seconds(
            partial(measure.nearest, "dog.n.01", pos="n"), 5 if name in TAXONOMIC else 2
        )
        beside = f" ({cell(nouns / peer_loop / nearest)}x)" if name in nltk else ""
        compared = [f"{cell(rate)} ({cell(rate / peer)}x)" for rate in rates]
        return name, peer if name in nltk else None, *compared, f"{cell(nearest * 1e3)} ms{beside}"

    header = (
        "Measure",
        "NLTK",
        "Single call",
        "`pairs`, arrays",
        "`pairs`, lists",
        "`matrix`",
        "`nearest`",
    )
    table("Pairs a second, and times NLTK", header, map(row, MEASURES))

    words = [[pair[side].partition("%")[0] for pair in keys[:1000]] for side in (0, 1)]
    sense_pairs = np.prod([sum(len(lexicon.synsets(word, "n")) for word in side) for side in words])
    ours = seconds(partial(ws.measure("wup").matrix, *words, pos="n"), 3)
    tagged = ws.disambiguate(data.PAGE.read_text(encoding="utf-8"), method="first")
    in_text = lexicon.indices([sense for word in tagged for sense, _ in word.ranking][:2000])
    lesk = len(in_text) ** 2 / seconds(partial(ws.measure("lesk-e").matrix, in_text), 3)
    floor = seconds(lambda: np.full((5000, 5000), 1.0), 3)
    path = seconds(partial(ws.measure("path").matrix, left[:5000], right[:5000]), 3)
    rows = [
        (
            "wup, 1,000 by 1,000 nouns as words",
            f"{cell(ours)} s",
            f"{cell(sense_pairs / nltk['wup'][2] / ours)}x NLTK's loop",
        ),
        (
            "lesk-e matrix, senses from running text",
            f"{cell(lesk)} a second",
            f"{cell(lesk / nltk['path'][0])}x NLTK's path",
        ),
        (
            "path, 5,000 by 5,000",
            f"{cell(path)} s",
            f"{cell(path / floor)}x the time to fill that much new memory",
        ),
    ]
    table("Other matrices", ("What", "Figure", "Ratio"), rows)
