"""What is refused before a request reaches a route."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from whichsense.web.endpoints import json_response
from whichsense.web.schemas import MAX_BODY

_TOO_LARGE = f"the body is over {MAX_BODY:,} bytes; send it in parts"


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


class Guards:
    """With `local`, a foreign Host header is refused: a web page could else reach this server
    by pointing a name of its own at 127.0.0.1."""

    def __init__(self, app: ASGIApp, *, local: bool) -> None:
        self._app = app
        self._local = local

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        if self._local and not is_loopback(_host_name(headers.get("host", ""))):
            problem = {
                "detail": "this server answers only to localhost; start it with --host to share it"
            }
            return await json_response(problem, 400)(scope, receive, send)
        if int(headers.get("content-length", 0)) > MAX_BODY:
            return await json_response({"detail": _TOO_LARGE}, 413)(scope, receive, send)
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY:  # A chunked body states no length.
                raise HTTPException(413, _TOO_LARGE)
            return message

        return await self._app(scope, counted, send)


def _host_name(header: str) -> str | None:
    try:
        return None if "@" in header else urlsplit(f"//{header}").hostname
    except ValueError:
        return None
