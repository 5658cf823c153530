"""Messages, results and progress."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from whichsense.formats.jsonl import to_json
from whichsense.formats.table import printable

if TYPE_CHECKING:
    from rich.console import Console


def note(message: str) -> None:
    click.echo(f"whichsense: {printable(message)}", err=True)


def print_json(value: Any) -> None:
    click.echo(to_json(value))


def console() -> "Console":
    """Rich, set to show every string as it is."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


@contextmanager
def progress_bar(total: int | None, *, shown: bool) -> Iterator[Callable[[int], None]]:
    """A bar over the characters read, where standard error is a terminal."""
    if not (shown and sys.stderr.isatty()):
        yield lambda characters: None
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.DownloadColumn(), progress.TransferSpeedColumn())
    with progress.Progress(
        *columns,
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda characters: bar.advance(task, characters)
