"""Senseval's answer and key files, and maps of sense keys between WordNet versions."""

import math
import re
from collections.abc import Iterable, Iterator
from html import unescape
from pathlib import Path

from whichsense.errors import DataError
from whichsense.files import open_text
from whichsense.lexicon.keys import canonical_key

Answers = dict[str, dict[str, float]]
"""For each instance, its keys with weights that add up to 1."""

NO_SENSE_TAGS = frozenset({"u", "p"})
"""Unassignable, and proper noun."""
GONE = "-"

_XML_ANSWER = re.compile(r'<answer\s+(?:head|instance)="([^"]*)"\s+senseid="([^"]*)"')
_WEIGHTED = re.compile(r"(.+)/([^/%]*)")


def read_answers(path: Path) -> Answers:
    """Lines of `[item] id key[/weight]... [!! comment]`. An id's first line stands."""
    answers: Answers = {}
    for number, line in _lines(path):
        if line.startswith("<"):
            fields = (
                unescape(" ".join(found.groups())).split()
                if (found := _XML_ANSWER.match(line))
                else []
            )
        else:
            fields = line.partition("!!")[0].split()
            fields = fields[1:] if len(fields) > 1 and not _is_sense(fields[1]) else fields
        if fields and fields[0] not in answers:
            try:
                answers[fields[0]] = _weights(fields[1:])
            except ValueError:
                raise DataError(
                    f"{path}:{number} has a weight that is not a number of 0 or more; mend it"
                ) from None
    return answers


def read_key(path: Path) -> dict[str, list[str]]:
    gold = {name: list(keys) for name, keys in read_answers(path).items() if keys}
    if not any("%" in key or key.isdigit() for keys in gold.values() for key in keys):
        raise DataError(f"{path} has no lines like 'd000.s000.t000 art%1:09:00::'; name a key file")
    return gold


def read_key_map(path: Path) -> dict[str, str]:
    """Old key to new key, or to `GONE`: the first two columns."""
    rows = (re.split(r"[\s,;]+", line.replace('"', "")) for _, line in _lines(path))
    pairs = {
        canonical_key(row[0]): canonical_key(row[1])
        for row in rows
        if len(row) > 1 and "%" in row[0]
    }
    if not pairs:
        raise DataError(f"{path} maps no sense key; give lines of an old key, a tab and a new key")
    return pairs


def answer_line(item: str, name: str, keys: Iterable[str]) -> str:
    return " ".join(filter(None, (item, name, *keys))) + "\n"


def even_weights(keys: Iterable[str]) -> dict[str, float]:
    distinct = dict.fromkeys(map(canonical_key, keys))
    return {key: 1 / len(distinct) for key in distinct}


def _is_sense(field: str) -> bool:
    return "%" in field or field.partition("/")[0].lower() in NO_SENSE_TAGS


def _weights(fields: list[str]) -> dict[str, float]:
    matches = [_WEIGHTED.fullmatch(field) for field in fields]
    weighted = [(canonical_key(match[1]), float(match[2])) for match in matches if match]
    if not all(0 <= weight < math.inf for _, weight in weighted):
        raise ValueError
    total = sum(weight for _, weight in weighted)
    if len(weighted) < len(fields) or not total:  # One missing weight voids them all.
        return even_weights(m[1] if m else field for m, field in zip(matches, fields, strict=True))
    weights: dict[str, float] = {}
    for key, weight in weighted:
        weights[key] = weights.get(key, 0) + weight / total
    return weights


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with open_text(path) as file:
        yield from ((n, line.strip()) for n, line in enumerate(file, 1) if line.strip())
