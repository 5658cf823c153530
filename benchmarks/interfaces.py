"""Each method and measure through each interface, on a sentence, a page and a book."""

import tempfile
from functools import partial
from pathlib import Path

import httpx
import spacy

import whichsense as ws
from benchmarks import data, nltk_peer
from benchmarks.processes import WHICHSENSE, measured, one_core, serving
from benchmarks.report import cell, seconds, table
from whichsense.api import MEASURES, METHODS
from whichsense.text.cutting import cut_text
from whichsense.web.schemas import MAX_PAIRS

SENTENCE = "The old captain kept his charts in a chest under the stern windows."
_SLOW_METHODS = ("sentence", "pagerank")
"""These read a twentieth of the book."""
_BATCH = 8
"""Passages in one request."""


def main():
    with (
        one_core(),
        serving() as (address, _),
        tempfile.TemporaryDirectory() as folder,
        httpx.Client(base_url=address, timeout=600, trust_env=False) as client,
    ):

        def post(path, **body):
            return client.post(path, json=body).raise_for_status().json()

        header = (
            "Method",
            "Text",
            "`pipe`, ms",
            "Single call",
            "Command",
            "spaCy",
            "HTTP",
            "Command, MB",
        )
        rows = (row for method in METHODS for row in _method_rows(method, post, Path(folder)))
        table("Methods: time, as a multiple of `pipe`", header, rows)
        header = (
            "Measure",
            "Call, ms",
            "HTTP, ms",
            "Command, s",
            "`pairs`, ms",
            "HTTP, ms",
            "Command, s",
            "Command, MB",
        )
        table(
            "Measures: two words, then 10,000 pairs of words",
            header,
            (_measure_row(n, post, Path(folder)) for n in MEASURES),
        )


def _method_rows(method, post, folder):
    book = data.BOOK.read_text(encoding="utf-8")
    texts = {"sentence": SENTENCE, "page": data.PAGE.read_text(encoding="utf-8")}
    texts |= {"1/20 book": book[: len(book) // 20]} if method in _SLOW_METHODS else {"book": book}
    for name, text in texts.items():
        repeats = {"sentence": 20, "page": 2}.get(name, 1)
        yield f"`{method}`", name, *_method_times(method, text, repeats, post, folder)


def _method_times(method, text, repeats, post, folder):
    wsd, nlp = ws.disambiguator(method), spacy.blank("en")
    nlp.add_pipe("whichsense", config={"method": method})
    wsd.warm_up()
    (path := folder / "text.txt").write_text(text, encoding="utf-8")
    passages = [part for _, part in cut_text([text])]
    batches = [passages[at : at + _BATCH] for at in range(0, len(passages), _BATCH)]
    command = measured(*WHICHSENSE, "tag", "-i", path, "--method", method, "-o", folder / "o.jsonl")
    pipe = seconds(lambda: list(wsd.pipe([text])), repeats)
    others = (
        seconds(partial(wsd, text), repeats),
        command.seconds,
        seconds(lambda: list(nlp.pipe(passages)), repeats),
        seconds(lambda: [post("/api/tag", texts=some, method=method) for some in batches], repeats),
    )
    return pipe * 1e3, *(cell(other / pipe) for other in others), command.megabytes


def _measure_row(name, post, folder):
    measure = ws.measure(name)
    pairs = [[key.partition("%")[0] for key in pair] for pair in nltk_peer.speed_pairs()]
    (path := folder / "pairs.tsv").write_text("".join(f"{a}\t{b}\n" for a, b in pairs))
    command = (*WHICHSENSE, "similarity", "--measure", name)
    requests = [pairs[at : at + MAX_PAIRS] for at in range(0, len(pairs), MAX_PAIRS)]
    many = measured(*command, "--pairs", path)
    return (
        f"`{name}`",
        1e3 * seconds(partial(measure, "harbour", "ship"), 20),
        1e3 * seconds(partial(post, "/api/similarity", a="harbour", b="ship", measure=name), 20),
        measured(*command, "harbour", "ship").seconds,
        1e3 * seconds(partial(measure.pairs, *zip(*pairs, strict=True))),
        1e3
        * seconds(lambda: [post("/api/similarity", pairs=some, measure=name) for some in requests]),
        many.seconds,
        many.megabytes,
    )
