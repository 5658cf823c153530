"""`whichsense concordance`"""

from typing import Any

import click

from whichsense.cli import options
from whichsense.cli.terminal import note, print_json
from whichsense.corpora.concordance import concordance as find_uses
from whichsense.formats.documents import read_pieces
from whichsense.formats.table import printable


@click.command()
@click.argument("word")
@options.inputs
@click.option("--pos", type=options.POS, help="Only this part of speech.")
@click.option(
    "--examples", type=click.IntRange(0), default=5, show_default=True, help="Lines for each sense."
)
@options.as_json
@options.min_confidence
@options.workers
@options.scheduler
@options.method
def concordance(
    word: str,
    pos: str | None,
    examples: int,
    as_json: bool,
    workers: int,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Count WORD's senses in a corpus, and show the surest lines of each."""
    inputs = options.Inputs.take(settings)
    wsd, pieces = options.make_disambiguator(settings), read_pieces(inputs.files, inputs.options)
    with options.dask_client(scheduler) as client:
        found = find_uses(
            wsd, word, pieces, pos=pos, examples=examples, workers=workers, client=client
        )
    if as_json:
        print_json(
            [
                {
                    **u.sense.to_dict(),
                    "count": u.count,
                    "lines": [line._asdict() for line in u.lines],
                }
                for u in found
            ]
        )
    elif not found:
        note(f"{word!r} got no sense anywhere in the input")
    else:
        for uses in found:
            sense = uses.sense
            heading = click.style(f"{uses.count:>6}  {printable(sense.key)}", fg="cyan", bold=True)
            click.echo(f"{heading}  {printable(sense.synset.definition)}")
            for line in uses.lines:
                left, right = printable(f"{line.left}|")[:-1], printable(f"|{line.right}")[1:]
                click.echo(f"{left:>53}{click.style(printable(line.text), bold=True)}{right}")
    inputs.finish()
