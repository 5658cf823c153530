"""`whichsense evaluate` and `whichsense score`"""

from pathlib import Path
from typing import Any

import click

from whichsense import api
from whichsense.cli import options
from whichsense.cli.terminal import console, print_json
from whichsense.evaluation.reports import Report
from whichsense.evaluation.scoring import Outcomes
from whichsense.files import open_output
from whichsense.formats.writer import encode

_shared = options.stacked(
    click.option(
        "--key-map",
        type=options.PATH,
        metavar="FILE",
        help="Old keys to the lexicon's, in two columns.",
    ),
    click.option(
        "--compare",
        type=options.PATH,
        metavar="FILE",
        help="Another system's answers, for a paired test.",
    ),
    options.as_json,
)


@click.command()
@click.argument("data", type=options.PATH)
@click.argument("key", type=options.PATH, required=False)
@click.option(
    "--answers",
    type=options.PATH,
    metavar="FILE",
    help="Write the answers there, in the official format.",
)
@_shared
@options.method
def evaluate(
    data: Path,
    key: Path | None,
    answers: Path | None,
    key_map: Path | None,
    compare: Path | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Tag the targets of DATA (Senseval XML or SemCor) and score them against KEY."""
    options.check_not_input(
        answers, [data, key, key_map, compare, settings["lexicon"], settings["ic"]]
    )
    report = api.evaluate(options.make_disambiguator(settings), data, key, key_map)
    if answers:
        with open_output(answers) as file:
            file.write(encode(report.answers))
    _show(report, compare, as_json)


@click.command()
@click.argument("answers", type=options.PATH)
@click.argument("key", type=options.PATH)
@_shared
@options.lexicon
def score(
    answers: Path,
    key: Path,
    key_map: Path | None,
    compare: Path | None,
    as_json: bool,
    lexicon: Path | None,
) -> None:
    """Score a file of ANSWERS against KEY, by the official fine-grained scheme."""
    _show(api.score(answers, key, key_map, lexicon=lexicon), compare, as_json)


def _show(report: Report, compare: Path | None, as_json: bool) -> None:
    test = report.compare(report.key.score(compare)) if compare else None
    if as_json:
        print_json(report.to_dict() | ({"comparison": test._asdict()} if test else {}))
        return
    from rich.table import Column, Table

    names = [
        "instances",
        "answered",
        "precision",
        "recall",
        "F1",
        *["first sense"] * bool(report.baseline),
    ]
    table = Table("", *(Column(name, justify="right") for name in names), box=None)
    baselines = _parts(report.baseline) if report.baseline else {}
    for name, part in _parts(report).items():
        shares = (
            part.precision,
            part.recall,
            part.f1,
            *([baselines[name].f1] if baselines else ()),
        )
        table.add_row(
            name, f"{part.instances:,}", f"{part.answered:,}", *(f"{x:.4f}" for x in shares)
        )
    console().print(table)
    click.echo("F1 {:.4f}, 95% interval {:.4f} to {:.4f}".format(report.f1, *report.interval()))
    if test:
        click.echo(
            f"against {compare}: {test.difference:+.4f}, p = {test.p_value:.3g} (paired bootstrap)"
        )
    if report.missing_keys:
        click.echo(f"{report.missing_keys} right keys are not in the lexicon; see --key-map")
    if report.seconds is not None:
        click.echo(
            f"{report.seconds:.2f} s, {report.instances / report.seconds:,.0f} targets a second"
        )
    click.echo(report.signature)


def _parts(report: Report) -> dict[str, Outcomes]:
    return {
        "all": report,
        **{f"pos {name}": part for name, part in report.by_pos.items()},
        **report.by_set,
    }
