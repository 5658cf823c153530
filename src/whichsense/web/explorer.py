"""The explorer's four views, drawn on the server by the code that draws for Jupyter."""

import re
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from whichsense import api
from whichsense.drawing.markup import Content, element, number
from whichsense.drawing.pairs import draw_explanation
from whichsense.drawing.words import LEGEND, draw_words
from whichsense.errors import Error, LimitError, UnknownError, check_choice, check_count
from whichsense.lexicon.lookup import look_up
from whichsense.measures.explanation import defined
from whichsense.web.forms import area, field, page, select, submit, synset_link, url
from whichsense.web.schemas import MAX_EXPLAINED_CHARACTERS, MAX_WINDOW, MAX_WORD
from whichsense.web.service import Service, tagging_cost

MAX_MATRIX_WORDS = 40

_EXAMPLE = "A crane lifted the steel beams onto the bank of the river."
_EXAMPLE_WORDS = "dog, cat, horse, car, truck, bicycle, apple, bread, cheese"
_SHOWN_EXPLANATIONS = ("wup", "lesk-e", "hso", "vector")
_RELATED_SHOWN = 40
_PARTS = "nvar"


def explorer_routes(service: Service) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    async def view(
        path: str, form: Content, result: Callable[[], Content], size: int = 0
    ) -> HTMLResponse:
        def draw() -> HTMLResponse:
            try:
                return page(path, form, result())
            except Error as error:
                message = element("p", str(error), class_="error", role="alert")
                return page(path, form, message, 404 if isinstance(error, UnknownError) else 422)

        return await service.run(draw, size)

    @router.get("/")
    async def text_view(
        text: str = _EXAMPLE,
        method: str = "",
        measure: str = "lesk-e",
        window: str = "11",
        compare: str = "",
    ) -> HTMLResponse:
        method = method or (api.DEFAULT_METHOD if service.lexicon.is_english else "knowledge")
        text = text.replace("\r\n", "\n")  # A form sends CRLF, and counts it as one character.
        form = [
            area("Text", "text", text, maxlength=MAX_EXPLAINED_CHARACTERS),
            select("Method", "method", method, api.METHODS),
            select("Compare with", "compare", compare, api.METHODS, "nothing"),
            select("Measure (window, sentence)", "measure", measure, api.MEASURES),
            field("Window", "window", window, type="number", min=2, max=MAX_WINDOW),
            submit("Tag"),
        ]
        size = tagging_cost(len(text), method, explain=True)
        return await view(
            "/", form, lambda: _tagged(service, text, method, compare, measure, window), size
        )

    @router.get("/pair")
    async def pair_view(a: str = "crane", b: str = "truck", pos: str = "") -> HTMLResponse:
        form = [
            field("Word or id", "a", a, maxlength=MAX_WORD, required=True),
            field("Another", "b", b, maxlength=MAX_WORD, required=True),
            select("Part of speech", "pos", pos, _PARTS, "any"),
            submit("Compare"),
        ]
        return await view("/pair", form, lambda: _pair(service, a, b, pos or None))

    @router.get("/matrix")
    async def matrix_view(
        words: str = _EXAMPLE_WORDS, measure: str = api.DEFAULT_MEASURE, pos: str = ""
    ) -> HTMLResponse:
        form = [
            area("Words, with commas or on lines of their own", "words", words),
            select("Measure", "measure", measure, api.MEASURES),
            select("Part of speech", "pos", pos, _PARTS, "any"),
            submit("Draw"),
        ]
        return await view("/matrix", form, lambda: _heat_map(service, words, measure, pos))

    @router.get("/browse")
    async def browse_view(word: str = "crane", pos: str = "") -> HTMLResponse:
        form = [
            field("Word or id", "word", word, maxlength=MAX_WORD, required=True),
            select("Part of speech", "pos", pos, _PARTS, "any"),
            submit("Look up"),
        ]
        return await view(
            "/browse", form, lambda: [*map(_entry, look_up(service.lexicon, word, pos or None))]
        )

    return router


def _tagged(
    service: Service, text: str, method: str, compare: str, measure: str, window: str
) -> Content:
    if len(text) > MAX_EXPLAINED_CHARACTERS:
        raise LimitError(
            f"the page takes {MAX_EXPLAINED_CHARACTERS:,} characters; use `whichsense tag`"
        )
    size = int(window) if re.fullmatch("[0-9]{1,4}", window) else window
    check_count("window", size, least=2, most=MAX_WINDOW)

    def tag(name: str, *, explain: bool) -> dict[str, Any]:
        offered = {"measure": measure, "window": size}
        options = {key: value for key, value in offered.items() if key in api.method_options(name)}
        return service.disambiguator(name, explain=explain, **options)(text).for_drawing(senses=100)

    tagged = tag(method, explain=True)
    if not compare:
        return [LEGEND, draw_words(tagged)]
    other = tag(compare, explain=False)
    theirs = {word["start"]: word["synset"] for word in other["words"]}
    shared = [word for word in tagged["words"] if word["start"] in theirs]
    differing = sum(theirs[word["start"]] != word["synset"] for word in shared)
    summary = (
        f"{method} and {compare} disagree on {differing} of the {len(shared)} words that both tag."
    )
    return [
        LEGEND,
        element("p", summary, class_="rival"),
        draw_words(tagged, other=other, label=compare),
    ]


def _pair(service: Service, a: str, b: str, pos: str | None) -> Content:
    names = [
        api.DEFAULT_MEASURE,
        *(n for n in api.MEASURES if n not in (api.DEFAULT_MEASURE, "random")),
    ]
    explanations = {name: service.measure(name).explain(a, b, pos=pos).to_dict() for name in names}
    rows = []
    for name, found in explanations.items():
        share = defined(service.measure(name, scaled=True)(a, b, pos=pos))
        bar = element("span", number(found["score"]), class_="bar", style=f"--c:{share or 0:.2f}")
        senses = (
            None if share is None else [synset_link(found["a"]), " with ", synset_link(found["b"])]
        )
        rows.append(
            element(
                "tr", element("th", name, scope="row"), element("td", bar), element("td", senses)
            )
        )
    heads = element(
        "tr",
        (element("th", head, scope="col") for head in ("Measure", "Score", "Best pair of senses")),
    )
    return [
        element("div", element("table", heads, rows, class_="measures"), class_="scroll"),
        *(
            draw_explanation(explanations[n], synset_link)
            for n in _SHOWN_EXPLANATIONS
            if explanations[n]["score"]
        ),
    ]


def _heat_map(service: Service, listed: str, name: str, pos: str) -> Content:
    check_choice("measure", name, api.MEASURES)
    separated = (
        re.split(r"[,;\t\r\n]", listed)
        if re.search(r"[,;\t\r\n]", listed.strip())
        else listed.split()
    )
    words = list(dict.fromkeys(word.strip() for word in separated if word.strip()))
    if len(words) > MAX_MATRIX_WORDS:
        raise LimitError(
            f"the page takes {MAX_MATRIX_WORDS} words; use `whichsense similarity --matrix`"
        )
    scores, shares = (
        service.measure(name, scaled=scaled).matrix(words, pos=pos or None)
        for scaled in (False, True)
    )

    def cell(row: int, column: int) -> Content:
        score, a, b = defined(scores[row, column]), words[row], words[column]
        text = "\u2013" if score is None else f"{score:.2f}" if abs(score) < 10 else f"{score:.0f}"
        style = f"--c:{defined(shares[row, column]) or 0:.2f}"
        return element(
            "td",
            element(
                "a", text, href=url("/pair", a=a, b=b, pos=pos), title=f"{a}, {b}", style=style
            ),
        )

    heads = element(
        "tr", element("td"), (element("th", element("span", word), scope="col") for word in words)
    )
    rows = (
        element(
            "tr",
            element("th", word, scope="row"),
            (cell(row, column) for column in range(len(words))),
        )
        for row, word in enumerate(words)
    )
    return element("div", element("table", heads, rows, class_="heat"), class_="scroll")


def _entry(entry: dict[str, Any]) -> Content:
    def related(names: list[str]) -> Content:
        links = [[", " * bool(at), synset_link({"name": name})] for at, name in enumerate(names)]
        rest = links[_RELATED_SHOWN:]
        return [
            links[:_RELATED_SHOWN],
            element("details", element("summary", f"{len(rest)} more"), rest) if rest else None,
        ]

    ids = " \u00b7 ".join(filter(None, (entry["supersense"], entry["key"], entry["synset"])))
    relations = (
        [element("dt", name.replace("_", " ")), element("dd", related(names))]
        for name, names in entry["relations"].items()
    )
    return element(
        "section",
        element("h3", synset_link(entry), " ", element("small", ids)),
        element(
            "p",
            element("b", ", ".join(entry["lemmas"]).replace("_", " ")),
            f" {entry['definition']}",
        ),
        (element("p", element("q", example), class_="muted") for example in entry["examples"]),
        element("dl", relations),
        class_="explanation",
    )
