"""`whichsense similarity`"""

import math
from pathlib import Path
from typing import Any

import click
import numpy as np

from whichsense import api
from whichsense.cli import options
from whichsense.cli.terminal import note, print_json
from whichsense.errors import UsageError
from whichsense.evaluation.correlation import agreement
from whichsense.files import open_output
from whichsense.formats.delimited import spreadsheet_text
from whichsense.formats.documents import format_of_name
from whichsense.formats.word_pairs import read_pairs, read_words
from whichsense.formats.writer import encode, kept_name
from whichsense.measures.measure import Measure

_SEPARATORS = {"csv": ",", "tsv": "\t"}


@click.command()
@click.argument("words", nargs=-1, metavar="[A B]")
@click.option(
    "--measure", type=options.choice(api.MEASURES), default=api.DEFAULT_MEASURE, show_default=True
)
@options.ic
@click.option("--scaled", is_flag=True, help="Put the scores in 0..1.")
@click.option("--pos", type=options.POS, help="Use only the words' senses of this part of speech.")
@click.option("--explain", is_flag=True, help="Show the senses and the evidence.")
@click.option(
    "--nearest", type=click.IntRange(1), metavar="K", help="List the K synsets nearest to A."
)
@click.option(
    "--pairs", type=options.PATH, metavar="FILE", help="Score each row of a table of pairs."
)
@click.option("--rating-column", metavar="NAME", help="People's ratings in that table.")
@click.option(
    "--matrix", type=options.PATH, metavar="FILE", help="Score a list of words, each with each."
)
@click.option(
    "--against", type=options.PATH, metavar="FILE", help="Another list, for the matrix's columns."
)
@click.option(
    "--header/--no-header", default=None, help="Whether the file has one. Default: judged."
)
@click.option(
    "-o", "--output", type=options.PATH, help="For --pairs or --matrix: .csv, .tsv or .npy."
)
@options.encoding
@options.workers
@options.as_json
@options.model
@options.lexicon
def similarity(words: tuple[str, ...], **given: Any) -> None:
    """Score how related two words or ids are, or many."""
    mode = [name for name in ("pairs", "matrix", "nearest") if given[name]]
    if len(mode) > 1 or len(words) != {"pairs": 0, "matrix": 0, "nearest": 1}.get("".join(mode), 2):
        raise UsageError(
            "give two words, or one word and --nearest, or --pairs FILE, or --matrix FILE"
        )
    for name, modes in _ONLY_WITH.items():
        if given[name] and "".join(mode) not in modes:
            with_what = " or ".join(f"--{m}" if m else "two words" for m in modes)
            raise UsageError(f"--{name.replace('_', '-')} goes only with {with_what}")
    options.check_not_input(
        given["output"], [given[n] for n in ("pairs", "matrix", "against", "ic", "lexicon")]
    )
    chosen = options.given({name: given[name] for name in ("ic", "model", "scaled", "lexicon")})
    measure = api.measure(given["measure"], **chosen)
    if given["pairs"]:
        _score_pairs(measure, given)
    elif given["matrix"]:
        _score_matrix(measure, given)
    elif given["nearest"]:
        _list_nearest(measure, words[0], given)
    else:
        _score_two(measure, words, given)


_ONLY_WITH = {
    "explain": [""],
    "against": ["matrix"],
    "rating_column": ["pairs"],
    "output": ["pairs", "matrix"],
    "as_json": ["", "pairs", "nearest"],
}


def _score_two(measure: Measure, words: tuple[str, ...], given: dict[str, Any]) -> None:
    explanation = measure.explain(*words, pos=given["pos"])
    if given["as_json"]:
        print_json(
            {**explanation.to_dict(evidence=given["explain"]), "signature": measure.signature}
        )
    else:
        click.echo(explanation if given["explain"] else _cell(explanation.score) or "undefined")
    if math.isnan(explanation.score):
        note(
            f"{measure.name} is undefined here: it needs two nouns or two verbs"
            f"{' that have counts' * ('ic:' in measure.label)}; "
            f"--measure {api.DEFAULT_MEASURE}, lesk-e or vector works for any pair"
        )


def _list_nearest(measure: Measure, word: str, given: dict[str, Any]) -> None:
    nearest = measure.nearest(word, given["nearest"], pos=given["pos"], workers=given["workers"])
    rows = [
        {"score": score, "synset": s.id, "name": s.name, "definition": s.definition}
        for s, score in nearest
    ]
    if given["as_json"]:
        print_json(rows)
    else:
        for row in rows:
            click.echo(f"{row['score']:<8.4g} {row['name']:24} {row['definition']}")


def _score_pairs(measure: Measure, given: dict[str, Any]) -> None:
    table = read_pairs(
        given["pairs"],
        encoding=given["encoding"],
        header=given["header"],
        rating=given["rating_column"],
    )
    a, b = map(table.column, table.word_columns)
    scores = measure.pairs(a, b, pos=given["pos"], unknown="nan", workers=given["workers"])
    ratings = table.ratings()
    summary = agreement(scores, ratings) if ratings else {}
    if given["output"] or not given["as_json"]:
        header = (
            [[*table.header, kept_name(measure.name, table.header, ())]] if table.header else []
        )
        rows = [
            *header,
            *([*row, _cell(score)] for row, score in zip(table.rows, scores.tolist(), strict=True)),
        ]
        with open_output(given["output"]) as file:
            file.write(encode(spreadsheet_text(rows, _separator(given["output"], table.separator))))
    if given["as_json"]:
        pairs = [
            {"a": x, "b": y, "score": score}
            for x, y, score in zip(a, b, scores.tolist(), strict=True)
        ]
        print_json({"pairs": pairs, **summary, "signature": measure.signature})
    elif summary:
        note(
            ", ".join(
                f"{name} {'undefined' if v is None else f'{v:.3f}'}" for name, v in summary.items()
            )
        )
    if unrated := sum(map(math.isnan, ratings or ())):
        note(f"{unrated} of {len(scores)} ratings are not numbers, and are not in the correlation")
    if len(empty := np.flatnonzero(np.isnan(scores))):
        note(
            f"{len(empty)} of {len(scores)} rows are empty (an unknown word, or undefined), "
            f"such as {a[empty[0]]!r} with {b[empty[0]]!r}"
        )


def _score_matrix(measure: Measure, given: dict[str, Any]) -> None:
    output = given["output"]
    rows, columns = (
        read_words(path, encoding=given["encoding"], header=given["header"]) if path else None
        for path in (given["matrix"], given["against"])
    )
    assert rows is not None
    columns = columns or rows
    as_array = output is not None and output.suffix.lower() == ".npy"
    file = output if as_array else None
    scores = measure.matrix(
        rows, columns, pos=given["pos"], unknown="nan", workers=given["workers"], file=file
    )
    if not as_array:
        separator = _separator(output, ",")
        with open_output(output) as table:
            table.write(encode(spreadsheet_text([["", *columns]], separator)))
            for word, row in zip(rows, scores, strict=True):
                numbers = separator.join(map(_cell, row.tolist()))
                table.write(
                    encode(f"{spreadsheet_text([[word]], separator)[:-1]}{separator}{numbers}\n")
                )
    lexicon = measure.lexicon
    words = dict.fromkeys([*rows, *columns])
    if unknown := [
        w for w in words if not lexicon.senses(w, given["pos"]) and lexicon.find_synset(w) is None
    ]:
        note(f"{len(unknown)} of {len(words)} words are unknown, such as {unknown[0]!r}")


def _separator(output: Path | None, default: str) -> str:
    named = _SEPARATORS.get(format_of_name(output) if output else "", default)
    return default if (named, default) == (",", ";") else named  # A semicolon file stays one.


def _cell(score: float) -> str:
    return "" if math.isnan(score) else f"{score:.8g}"
