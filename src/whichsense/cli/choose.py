"""`whichsense choose`"""

import re
from pathlib import Path

import click

from whichsense import api
from whichsense.cli import options
from whichsense.cli.terminal import print_json
from whichsense.formats.table import printable

_SPAN = re.compile(r"\(?([0-9]+) *[:,] *([0-9]+)\)?")


@click.command()
@click.argument("text")
@click.argument("word")
@click.argument("definitions", nargs=-1, required=True, metavar="DEFINITION...")
@options.as_json
@options.model
@options.lexicon
def choose(
    text: str,
    word: str,
    definitions: tuple[str, ...],
    as_json: bool,
    model: Path | None,
    lexicon: Path | None,
) -> None:
    """Pick among your own definitions for WORD in TEXT. WORD may be a span, such as 9:13."""
    span = None if word in text else _SPAN.fullmatch(word)
    where = (int(span[1]), int(span[2])) if span else word
    probabilities = api.choose(text, where, definitions, model=model, lexicon=lexicon)
    if as_json:
        print_json({"definitions": definitions, "probabilities": probabilities})
    else:
        for probability, definition in sorted(
            zip(probabilities, definitions, strict=True), key=lambda p: -p[0]
        ):
            click.echo(f"{probability:.3f}  {printable(definition)}")
