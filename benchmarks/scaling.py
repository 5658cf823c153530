"""What ten times the work costs, in time and memory, and what a second worker gives."""

import os
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import whichsense as ws
from benchmarks import data
from benchmarks.processes import WHICHSENSE, measured, one_core
from benchmarks.report import seconds, table
from whichsense.api import MEASURES

_WORDS = {"first": 1_000_000, "knowledge": 100_000, "window": 100_000, "neural": 20_000}


def main():
    words = data.BOOK.read_text(encoding="utf-8").split()
    with tempfile.TemporaryDirectory() as folder:

        def tag(method, count, *options):
            """The book's words, over again as needed, on one line."""
            (path := Path(folder, "line.txt")).write_text(
                " ".join((words * (count // len(words) + 1))[:count]), encoding="utf-8"
            )
            return measured(
                *WHICHSENSE,
                "tag",
                "-i",
                path,
                "--method",
                method,
                "--format",
                "jsonl",
                "-o",
                os.devnull,
                *options,
            )

        def row(method):
            with one_core():
                small, large = tag(method, _WORDS[method]), tag(method, 10 * _WORDS[method])
            shared = tag(method, 10 * _WORDS[method], "--workers", 2)
            ratios = (
                large.seconds / small.seconds,
                large.megabytes / small.megabytes,
                large.seconds / shared.seconds,
            )
            return (
                f"`{method}`",
                f"{10 * _WORDS[method]:,}",
                10 * _WORDS[method] / large.seconds,
                large.megabytes,
                *ratios,
            )

        header = (
            "Method",
            "Words",
            "Words a second",
            "MB",
            "Time over a tenth's",
            "Memory over a tenth's",
            "Gain from two workers",
        )
        table("Ten times the words, by command line", header, map(row, _WORDS))
    with one_core():
        table(
            "Ten times the scores: time",
            ("Measure", "`pairs`", "`matrix`"),
            map(_measure_row, MEASURES),
        )


def _measure_row(name):
    measure = ws.measure(name)
    size = 5000 if name in ("hso", "vector") else 50_000
    a, b = np.random.default_rng(0).integers(0, 82_115, (2, 10 * size))
    pairs = [seconds(partial(measure.pairs, a[:n], b[:n]), 2) for n in (size, 10 * size)]
    side = 500 if name in ("hso", "vector") else 2200
    matrices = [
        seconds(partial(measure.matrix, a[:n], b[:n]), 2) for n in (side, round(side * 10**0.5))
    ]
    return f"`{name}`", pairs[1] / pairs[0], matrices[1] / matrices[0]
