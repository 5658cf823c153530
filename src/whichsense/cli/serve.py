"""`whichsense serve`"""

from pathlib import Path

import click

from whichsense.cli import options
from whichsense.errors import import_extra
from whichsense.lexicon.loading import load


@click.command()
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="Any other opens it to the network."
)
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@options.model
@options.lexicon
def serve(host: str, port: int, model: Path | None, lexicon: Path | None) -> None:
    """Open the explorer page and the JSON API."""
    import_extra("fastapi", "serve")
    import_extra("uvicorn", "serve")
    from whichsense.web.server import run_server

    run_server(load(lexicon), model, host, port)
