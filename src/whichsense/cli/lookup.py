"""`whichsense lookup`"""

from pathlib import Path

import click

from whichsense.cli import options
from whichsense.cli.terminal import print_json
from whichsense.formats.table import printable
from whichsense.lexicon.loading import load
from whichsense.lexicon.lookup import look_up

_RELATED_SHOWN = 12


@click.command()
@click.argument("query", nargs=-1, required=True, metavar="WORD_OR_ID")
@click.option("--pos", type=options.POS, help="Only this part of speech.")
@options.as_json
@options.lexicon
def lookup(query: tuple[str, ...], pos: str | None, as_json: bool, lexicon: Path | None) -> None:
    """List a word's senses, or show one synset with its relations."""
    entries = look_up(load(lexicon), " ".join(query), pos)
    if as_json:
        print_json(entries)
        return
    for entry in entries:
        ids = "  ".join(filter(None, (entry["key"], entry["synset"], entry["supersense"])))
        name = click.style(printable(entry["name"]), fg="cyan", bold=True)
        click.echo(f"{name}  {click.style(printable(ids), dim=True)}")
        lines = [
            f"{', '.join(entry['lemmas'])}: {entry['definition']}",
            *(f'"{e}"' for e in entry["examples"]),
        ]
        if len(entries) == 1:
            for relation, names in entry["relations"].items():
                more = f", and {len(names) - _RELATED_SHOWN} more" * (len(names) > _RELATED_SHOWN)
                lines.append(f"{relation}: {', '.join(names[:_RELATED_SHOWN])}{more}")
        for line in lines:
            click.echo(f"    {printable(line)}")
