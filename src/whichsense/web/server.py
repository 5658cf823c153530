"""Put the application together, and run it."""

import logging
import socket
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from whichsense.errors import Error, UnknownError, UsageError
from whichsense.lexicon.lexicon import Lexicon
from whichsense.signatures import VERSION
from whichsense.web.endpoints import api_routes, json_response
from whichsense.web.explorer import explorer_routes
from whichsense.web.guards import Guards, is_loopback
from whichsense.web.service import Service

_PROBLEMS_LISTED = 3

_log = logging.getLogger("whichsense")


def create_app(service: Service, *, local: bool = True) -> FastAPI:
    # FastAPI's own documentation pages load scripts from elsewhere, so they are off.
    app = FastAPI(title="whichsense", version=VERSION, docs_url=None, redoc_url=None)
    app.include_router(api_routes(service))
    app.include_router(explorer_routes(service))
    app.add_middleware(Guards, local=local)

    @app.exception_handler(Error)
    async def refused(request: Request, error: Error) -> Response:
        return json_response(
            {"detail": str(error)}, 404 if isinstance(error, UnknownError) else 422
        )

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        problems = (
            f"{'.'.join(map(str, e['loc']))[:100]}: {e['msg']}"
            for e in error.errors()[:_PROBLEMS_LISTED]
        )
        return json_response({"detail": "; ".join(problems)}, 422)

    return app


def run_server(lexicon: Lexicon, model: Path | None, host: str, port: int) -> None:
    service = Service(lexicon, model)
    if lexicon.is_english:
        service.disambiguator("neural").warm_up()
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        raise UsageError(
            f"cannot listen on {host}:{port} ({error}); choose another --port or --host"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Else replies wait 40 ms.
    bound, port = listener.getsockname()[:2]
    _log.info("serving on http://%s:%d (Ctrl-C stops)", f"[{host}]" if ":" in host else host, port)
    config = uvicorn.Config(
        create_app(service, local=is_loopback(bound)), log_level="warning", access_log=False
    )
    uvicorn.Server(config).run([listener])
