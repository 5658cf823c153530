"""`whichsense counts`"""

import math
from pathlib import Path
from typing import Any

import click

from whichsense.cli import options
from whichsense.cli.terminal import note
from whichsense.corpora.counting import count_concepts
from whichsense.errors import DataError, UsageError
from whichsense.files import open_output
from whichsense.lexicon.counts import counts_lines
from whichsense.lexicon.loading import load


@click.command()
@options.inputs
@click.option("-o", "--output", type=options.PATH, help="Default: standard output.")
@click.option(
    "--smoothing",
    type=float,
    default=0.0,
    metavar="X",
    help="Add X to every synset, so none is undefined.",
)
@click.option(
    "--tagged/--raw",
    default=None,
    help="Count sense keys, or words. Default: keys if there are any.",
)
@options.lexicon
def counts(
    output: Path | None,
    smoothing: float,
    tagged: bool | None,
    lexicon: Path | None,
    **settings: Any,
) -> None:
    """Count concepts in a corpus, making a source for --ic."""
    if not 0 <= smoothing < math.inf:
        raise UsageError(f"--smoothing must be 0 or more, not {smoothing}")
    paths, inputs, wordnet = settings["paths"], options.Inputs.take(settings), load(lexicon)
    options.check_not_input(output, [*paths, *inputs.files, lexicon])
    counted = count_concepts(inputs.files, wordnet, inputs.options, tagged=tagged)
    if not counted.words:
        raise DataError(f"the input has no word or key that {wordnet.name} knows; check it")
    with open_output(output) as file:
        file.write("".join(counts_lines(counted.own + smoothing, wordnet)).encode())
    skipped = f"; {counted.unknown_keys:,} keys are not in {wordnet.name}" * bool(
        counted.unknown_keys
    )
    note(f"counted {counted.words:,} words{skipped}")
    inputs.finish()
