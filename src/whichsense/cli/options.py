"""Options that several commands share, and the objects that they make."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any

import click

from whichsense import api
from whichsense.cli.terminal import note
from whichsense.errors import DataError, UsageError, import_extra
from whichsense.files import STANDARD_INPUT
from whichsense.formats.documents import READERS, input_files
from whichsense.formats.pieces import ReadOptions
from whichsense.methods.choice import BACKOFFS, TIES
from whichsense.methods.disambiguator import Disambiguator

Decorator = Callable[[Any], Any]

PATH = click.Path(path_type=Path, readable=False)
POS = click.Choice(["n", "v", "a", "r"], case_sensitive=False)


def stacked(*decorators: Decorator) -> Decorator:
    return lambda command: reduce(lambda made, add: add(made), reversed(decorators), command)


def choice(names: Any) -> click.Choice[str]:
    return click.Choice(list(names), case_sensitive=False)


lexicon = click.option(
    "--lexicon", type=PATH, help="Another wordnet: database files, WN-LMF or OMW tab."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
model = click.option("--model", type=PATH, metavar="FOLDER", help="Another neural model.")
ic = click.option(
    "--ic", metavar="SOURCE", help="Counts: semcor-add1 (default), bnc, brown, ... or a file."
)
encoding = click.option(
    "--encoding", help="Of the input. Default: UTF-8, or as its byte-order mark says."
)
workers = click.option(
    "--workers", type=int, default=1, metavar="N", help="Cores to use; -1 for all."
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
min_confidence = click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="Keep only words at least this sure.",
)

method = stacked(
    click.option(
        "--method",
        type=choice(api.METHODS),
        help="Default: neural, or window if a measure, window or threshold is given.",
    ),
    click.option(
        "--measure", metavar="M", help="For window and sentence. Commas make an ensemble."
    ),
    ic,
    click.option(
        "--window", type=int, metavar="N", help="Words in the window, with the target. Default: 11."
    ),
    click.option(
        "--threshold", type=float, metavar="X", help="A neighbour counts if it scores over this."
    ),
    click.option("--decay", type=float, metavar="X", help="A neighbour d away weighs 1 / d^X."),
    click.option("--prior", type=float, metavar="X", help="The weight of sense frequency."),
    click.option(
        "--telling", type=int, metavar="N", help="Use only the N most telling neighbours."
    ),
    click.option("--fix", is_flag=True, default=None, help="Keep the senses already chosen."),
    click.option(
        "--budget",
        type=float,
        metavar="SECONDS",
        help="For sentence: the time to prove one optimum.",
    ),
    click.option("--backoff", type=choice(BACKOFFS), help="With no evidence. Default: first."),
    click.option("--ties", type=choice(TIES), help="Which tied senses to answer. Default: first."),
    click.option("--seed", type=int, help="For random choices."),
    click.option(
        "--analysis",
        type=choice(["rules", "neural"]),
        help="What finds parts of speech and multiwords.",
    ),
    model,
    lexicon,
)

inputs = stacked(
    click.option(
        "-i", "--input", "paths", type=PATH, multiple=True, help="A file or folder; repeatable."
    ),
    click.option(
        "--input-format", type=choice(READERS), help="Default: by the file's name, else text."
    ),
    click.option(
        "--text-column", default="text", metavar="NAME", help="In tables and JSON. Default: text."
    ),
    click.option("--id-column", metavar="NAME", help="Default: id, else the file and line."),
    encoding,
)


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def make_disambiguator(options: Mapping[str, Any]) -> Disambiguator:
    chosen = given(options)
    if "measure" in chosen:
        names = [name.strip().lower() for name in chosen["measure"].split(",")]
        chosen["measure"] = names if len(names) > 1 else names[0]
    implied = "window" if chosen.keys() & {"measure", "window", "threshold"} else api.DEFAULT_METHOD
    return api.disambiguator(chosen.pop("method", implied), **chosen)


@dataclass
class Inputs:
    """The files to read. A bad record is reported at once, and fails the command at its end."""

    files: list[Path]
    settings: dict[str, Any]
    bad_records: int = field(default=0, init=False)

    @classmethod
    def take(cls, options: dict[str, Any]) -> "Inputs":
        """Takes the `inputs` options out of a command's."""
        settings = {name: options.pop(name) for name in ("text_column", "id_column", "encoding")}
        settings["format"] = options.pop("input_format")
        return cls(input_files(options.pop("paths") or [STANDARD_INPUT]), settings)

    @property
    def options(self) -> ReadOptions:
        return ReadOptions(**self.settings, bad_record=self._report)

    def finish(self) -> None:
        if self.bad_records:
            raise DataError(
                f"{self.bad_records} bad record(s), named above, were left out; all others are done"
            )

    def _report(self, message: str) -> None:
        self.bad_records += 1
        note(message)


def check_not_input(output: Path | None, sources: Sequence[Any]) -> None:
    """Refuse to write over an input, under any of its names, or into an input folder."""
    if output is None:
        return
    for source in map(Path, filter(None, sources)):
        if source == STANDARD_INPUT:
            source = Path("/dev/stdin")
        same = output.is_file() and source.exists() and output.samefile(source)
        if same or (source.is_dir() and output.resolve().is_relative_to(source.resolve())):
            raise UsageError(
                f"the output {output} {'is' if same else 'lies in'} an input; name another place"
            )


@contextmanager
def dask_client(address: str | None) -> Iterator[Any]:
    if address is None:
        yield None
        return
    distributed = import_extra("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        raise UsageError(
            f"no Dask scheduler answers at {address}; start one, or check the address"
        ) from None
    with client:
        yield client
