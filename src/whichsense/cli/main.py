"""The `whichsense` command, and how each kind of failure ends it."""

import errno
import gc
import logging
import os
import signal
import sys
from typing import Any, NoReturn

import click

from whichsense.cli import choose, concordance, counts, evaluate, lookup, serve, similarity, tag
from whichsense.cli.terminal import note
from whichsense.errors import Error, UsageError
from whichsense.signatures import VERSION

BAD_DATA, BAD_USAGE, INTERRUPTED = 1, 2, 130


class _OutputClosed(Exception):  # noqa: N818
    """The reader of our output has had enough, which is no failure."""


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # Click would make this exit status 1.
            raise _OutputClosed from None


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="whichsense")
def main() -> None:
    """Say what each word of a text means, and how related two meanings are."""


for _command in (
    *(tag.tag, similarity.similarity, choose.choose, lookup.lookup, concordance.concordance),
    *(counts.counts, evaluate.evaluate, evaluate.score, serve.serve),
):
    main.add_command(_command)


def run() -> NoReturn:
    gc.set_threshold(50_000)  # Tagging makes many small objects and hardly any cycles.
    log = logging.getLogger("whichsense")
    log.setLevel(logging.INFO)
    log.addHandler(handler := logging.StreamHandler())
    handler.setFormatter(logging.Formatter("whichsense: %(message)s"))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that drafts are cleared away.
    try:
        status = main(prog_name="whichsense", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = BAD_USAGE
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "whichsense"
        _fail(f"{error.format_message().rstrip('.')}; see `{command} --help`", BAD_USAGE)
    except (click.Abort, KeyboardInterrupt):
        status = INTERRUPTED
    except Error as error:
        _fail(str(error), BAD_USAGE if isinstance(error, UsageError) else BAD_DATA)
    except MemoryError:
        _fail("out of memory; free some, or give less input at once", BAD_DATA)
    except (OSError, _OutputClosed) as error:
        # What is still buffered cannot be written, and Python would complain of it on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError | _OutputClosed):
            sys.exit(0)
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        remedy = (
            "free some disk space or write elsewhere"
            if full
            else "check the path and its permissions"
        )
        _fail(f"{error.filename or 'output'}: {error.strerror or error}; {remedy}", BAD_DATA)
    sys.exit(status or 0)


def _fail(message: str, status: int) -> NoReturn:
    note(message)
    sys.exit(status)
