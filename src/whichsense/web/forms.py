"""The explorer's frame and form controls. Forms use GET, so every view has a link."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlencode

from fastapi.responses import HTMLResponse

from whichsense.drawing.markup import Content, Html, element
from whichsense.drawing.page import CONTENT_POLICY, page_ends
from whichsense.formats.writer import encode

VIEWS = {"/": "Text", "/pair": "Two words", "/matrix": "Heat map", "/browse": "Browse"}

_HEADERS = {"Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors 'none'"}


def page(path: str, form: Content, result: Content, status: int = 200) -> HTMLResponse:
    opening, closing = page_ends(f"{VIEWS[path]} \u00b7 whichsense")
    links = (
        element("a", name, href=to, aria_current=to == path and "page")
        for to, name in VIEWS.items()
    )
    header = element(
        "header",
        element("h1", "whichsense"),
        element("nav", links, element("a", "API", href="/openapi.json")),
    )
    main = element("main", element("form", form, action=path), result)
    return HTMLResponse(encode(opening + header + main + closing), status, _HEADERS)


def field(label: str, name: str, value: str, **attributes: object) -> Html:
    return element("label", label, element("input", name=name, value=value, **attributes))


def area(label: str, name: str, value: str, **attributes: object) -> Html:
    # Browsers drop one leading line break from a text area.
    return element(
        "label", label, element("textarea", "\n", value, name=name, rows=4, **attributes)
    )


def select(
    label: str, name: str, value: str, choices: Iterable[str], blank: str | None = None
) -> Html:
    labels = ({} if blank is None else {"": blank}) | {choice: choice for choice in choices}
    options = (
        element("option", text, value=key, selected=key == value) for key, text in labels.items()
    )
    return element("label", label, element("select", options, name=name))


def submit(label: str) -> Html:
    return element("button", label, type="submit")


def url(path: str, **query: str) -> str:
    given = {name: value for name, value in query.items() if value}
    return f"{path}?{urlencode(given, errors='replace')}"


def synset_link(synset: Mapping[str, Any]) -> Html:
    return element("a", synset["name"], href=url("/browse", word=synset["name"]))
