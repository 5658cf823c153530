"""`whichsense tag`"""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

import click

from whichsense.cli import options
from whichsense.cli.terminal import progress_bar
from whichsense.corpora.tagging import Job
from whichsense.errors import UsageError
from whichsense.files import STANDARD_INPUT
from whichsense.formats.documents import WRITERS, format_of_name, input_format, read_pieces
from whichsense.formats.pieces import text_pieces
from whichsense.signatures import file_signature


@click.command()
@click.argument("text", required=False)
@options.inputs
@click.option("-o", "--output", type=options.PATH, help="Default: standard output.")
@click.option(
    "--format",
    "kind",
    type=options.choice(WRITERS),
    help="Default: by the output's name, else table.",
)
@click.option(
    "--shard-size",
    type=click.IntRange(1),
    metavar="N",
    help="Make the output a folder, with N passages a file. Run again to resume.",
)
@click.option("--explain", is_flag=True, help="Give the evidence for each sense.")
@options.min_confidence
@options.workers
@options.scheduler
@options.method
def tag(
    text: str | None,
    output: Path | None,
    kind: str | None,
    shard_size: int | None,
    workers: int,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Give each word of TEXT, of files or of standard input its sense."""
    paths = settings["paths"]
    if text is not None and paths:
        raise UsageError("give either TEXT or -i, not both")
    inputs = options.Inputs.take(settings)
    options.check_not_input(output, [*paths, *inputs.files, settings["lexicon"], settings["ic"]])
    named = format_of_name(output) if output else ""
    kind = kind or (named if named in WRITERS else "jsonl" if shard_size else "table")
    on_terminal = output is None and sys.stdout.isatty()
    if kind == "parquet" and on_terminal:
        raise UsageError("Parquet is binary; name a file with -o")
    if settings["explain"] and kind in ("conllu", "key"):
        raise UsageError(f"{kind} has no place for evidence; drop --explain, or use jsonl")
    formats = {input_format(path, inputs.options) for path in inputs.files}
    has_columns = formats & {"csv", "tsv", "parquet"}
    writer = WRITERS[kind](
        columns_vary="jsonl" in formats or bool(has_columns and len(inputs.files) > 1),
        explain=settings["explain"],
        colour=on_terminal and not os.environ.get("NO_COLOR"),
        width=shutil.get_terminal_size().columns if on_terminal else None,
    )
    wsd = options.make_disambiguator(settings)
    pieces = read_pieces(inputs.files, inputs.options) if text is None else text_pieces("-", [text])
    sized = formats <= {"text", "lines"} and all(
        p.is_file() and p.suffix not in (".gz", ".xz") for p in inputs.files
    )
    total = sum(path.stat().st_size for path in inputs.files) if sized else None
    with (
        options.dask_client(scheduler) as client,
        progress_bar(total, shown=text is None and not on_terminal) as progress,
    ):
        job = Job(wsd, writer, workers, client, progress)
        if shard_size is None:
            job.to_file(pieces, output)
        elif (
            output is None
            or STANDARD_INPUT in inputs.files
            or not all(map(Path.is_file, inputs.files))
        ):
            raise UsageError(
                "--shard-size needs files (-i) and a folder (-o), so that it can resume"
            )
        else:
            files = {str(path): file_signature(path) for path in inputs.files}
            job.to_shards(pieces, output, shard_size, {"inputs": files, **inputs.settings})
    inputs.finish()
