"""A whole page that loads nothing and runs no script."""

from whichsense.drawing.markup import Html, element, stylesheet

CONTENT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "form-action 'self'; base-uri 'none'"
)


def page_ends(title: str) -> tuple[str, str]:
    """What comes before and after a page's content."""
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", http_equiv="Content-Security-Policy", content=CONTENT_POLICY),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("link", rel="icon", href="data:,"),
        element("title", title),
        element("style", Html(stylesheet())),
    )
    return (
        f'<!doctype html>\n<html lang="en">{head}<body class="ws ws-page">\n',
        "\n</body></html>\n",
    )
