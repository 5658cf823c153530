"""Build HTML in which every string is escaped unless it is already markup."""

from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files
from typing import TypeAlias

_VOID = frozenset({"input", "meta", "link"})


class Html(str):
    """Finished markup."""

    __slots__ = ()

    def in_notebook(self) -> str:
        return element("div", element("style", Html(stylesheet())), self, class_="ws")


Content: TypeAlias = str | Iterable["Content"] | None


def element(tag: str, /, *content: Content, **attributes: object) -> Html:
    """`class_="a"` and `aria_label="b"` name attributes. None and False leave one out."""
    listed = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None and value is not False
    )
    closing = "" if tag in _VOID else f"</{tag}>"
    return Html(f"<{tag}{listed}>{joined(content)}{closing}")


def joined(*content: Content) -> Html:
    return Html("".join(map(_markup, content)))


def _markup(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Html) else escape(content)
    return "".join(map(_markup, content or ()))


def number(value: float | None) -> str:
    return (
        "undefined" if value is None else f"{value:.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    )


@cache
def stylesheet() -> str:
    return files(__package__).joinpath("style.css").read_text(encoding="utf-8")
