"""Concept counts for information content: bundled sources and files in Pedersen's format.

A synset's *own* count is how often it was met; its *total* adds all that lies below it.
"""

import math
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np

from whichsense.errors import DataError, UsageError
from whichsense.lexicon.alignment import UNMATCHED, counterparts
from whichsense.lexicon.lexicon import Lexicon, embedded
from whichsense.lexicon.records import ADJECTIVE
from whichsense.lexicon.store import Array

CountsSource = str | os.PathLike[str]

BUNDLED_PREFIX = "counts-"
DEFAULT_SOURCE = "semcor-add1"

_WORDNET_30 = "wnver::eOS9lXC6GvMWznF1wkZofDdtbBU"  # WordNet::Similarity's hash of that version.
_PEDERSEN_ID = re.compile(r"([0-9]+)([nv])")
_OFFSET_ID = re.compile(r"([0-9]{8})-([nv])")


def bundled_sources() -> list[str]:
    names = (name for name in embedded().store.names() if name.startswith(BUNDLED_PREFIX))
    return sorted(name.removeprefix(BUNDLED_PREFIX) for name in names)


def named_source(source: CountsSource) -> CountsSource:
    """A bundled source's name, or else a file's full path."""
    return source if source in bundled_sources() else Path(source).absolute()


def information_content(source: CountsSource, lexicon: Lexicon) -> Array:
    """-ln(probability) of each synset and then the two roots; NaN where there is no count."""
    smoothed = source in bundled_sources() and str(source).endswith("add1")
    totals, pos = _load_totals(source, lexicon, smoothed), lexicon.store["synset_pos"]
    corpus_sizes = np.bincount(pos, totals * is_top(lexicon))[pos]
    if smoothed:  # Pedersen's copy of WordNet had a cycle, and his smoothing missed 59 verbs.
        totals = np.where(totals, totals, propagate(np.ones(len(lexicon)), lexicon))
    seen = (totals > 0) & (corpus_sizes > 0)
    content = np.full(len(totals), np.nan)
    content[seen] = np.log(np.maximum(corpus_sizes[seen] / totals[seen], 1))
    return np.append(content, (0.0, 0.0))


def _load_totals(source: CountsSource, lexicon: Lexicon, smoothed: bool) -> Array:
    wordnet_30 = embedded()
    if source in bundled_sources():
        totals = wordnet_30.store[f"{BUNDLED_PREFIX}{source}"].astype(np.float64)
        return _carried_over(totals, wordnet_30, lexicon, floor=float(smoothed))
    path = Path(source)
    if not path.is_file():
        raise UsageError(
            f"unknown counts {str(source)!r}; name a file or one of: {', '.join(bundled_sources())}"
        )
    version = next(_lines(path), (0, [""]))[1][0]
    if version == _version_line(lexicon):
        return read_totals(path, lexicon.synset_positions)
    if version in (_WORDNET_30, "wnver::3.0"):
        return _carried_over(read_totals(path, wordnet_30.synset_positions), wordnet_30, lexicon)
    raise DataError(
        f"{path} starts with {version[:40]!r}, so it has no counts for {lexicon.signature} or "
        "WordNet 3.0; build it with `whichsense counts` and this lexicon"
    )


def read_totals(path: Path, positions: Mapping[str, int]) -> Array:
    totals = np.zeros(1 + max(positions.values()))
    rows = _lines(path)
    next(rows)
    for number, (name, *values) in rows:
        offset = _PEDERSEN_ID.fullmatch(name)
        try:
            synset = positions[f"{offset[1]:0>8}-{offset[2]}" if offset else name]
            totals[synset] = float(values[0])
            if not 0 <= totals[synset] < math.inf:
                raise ValueError
        except (LookupError, ValueError):
            raise DataError(
                f"{path}:{number} is not a known synset and its count, such as '1740n 42'; mend it"
            ) from None
    return totals


def counts_lines(own: Array, lexicon: Lexicon) -> Iterator[str]:
    """A file in Pedersen's format for these own counts."""
    yield _version_line(lexicon) + "\n"
    totals, tops = propagate(own, lexicon).tolist(), is_top(lexicon)
    for synset in np.flatnonzero(lexicon.store["synset_pos"] < ADJECTIVE).tolist():
        name = lexicon.synset_ids[synset]
        if offset := _OFFSET_ID.fullmatch(name):
            name = f"{int(offset[1])}{offset[2]}"
        yield f"{name} {totals[synset]:.15g}{' ROOT' * bool(tops[synset])}\n"


def propagate(own: Array, lexicon: Lexicon) -> Array:
    """Totals from own counts. An ancestor reached by two routes counts once."""
    store, count = lexicon.store, len(lexicon)
    lengths = np.diff(store["ancestors_starts"])
    weights = np.repeat(np.append(own, (0, 0)), lengths)
    return np.bincount(store["ancestors"], weights, minlength=count)[:count]


def is_top(lexicon: Lexicon) -> Array:
    """Which synsets stand directly under a virtual root."""
    return np.asarray(lexicon.store["depth"][: len(lexicon)] == 2)


def _carried_over(totals: Array, source: Lexicon, lexicon: Lexicon, floor: float = 0.0) -> Array:
    """Move own counts to the matching synsets of another hierarchy, and add them up anew."""
    matches = counterparts(lexicon, source)
    same_hierarchy = np.array_equal(source.store["ancestors"], lexicon.store["ancestors"])
    if same_hierarchy and np.array_equal(matches, np.arange(len(source))):
        return totals
    children, parents = source.links(("hypernym", "instance_hypernym"))
    own = np.maximum(totals - np.bincount(parents, totals[children], len(source)), floor)
    return propagate(np.where(matches == UNMATCHED, floor, own[matches]), lexicon)


def _version_line(lexicon: Lexicon) -> str:
    """It names the ids and not the compiled bytes, so counts outlive a change of compiler."""
    return (
        _WORDNET_30
        if lexicon.ids_digest == embedded().ids_digest
        else f"wnver::{lexicon.ids_digest}"
    )


def _lines(path: Path) -> Iterator[tuple[int, list[str]]]:
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    return ((number, line.split()) for number, line in enumerate(lines, 1) if line.strip())
