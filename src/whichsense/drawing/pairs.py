"""Why two meanings are related: their path, overlapping phrases and shared dimensions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from whichsense.drawing.markup import Content, Html, element, number

Data = Mapping[str, Any]
Linker = Callable[[Data], Content]
"""Draws a synset's name, as a link where there is somewhere to go."""

_PHRASES_SHOWN = 10
_ARROWS = {"up": "\u2191", "down": "\u2193", "horizontal": "\u2194"}


def _plain_name(synset: Data) -> Content:
    return element("b", synset["name"])


def draw_explanation(explanation: Data, name: Linker = _plain_name) -> Html:
    """`explanation` is `Explanation.to_dict()`."""
    terms = ", ".join(f"{term} = {number(value)}" for term, value in explanation["terms"].items())
    return element(
        "section",
        element("h3", f"{explanation['measure']} = {number(explanation['score'])}"),
        (
            element("p", name(end), f" {end['definition']}")
            for end in (explanation["a"], explanation["b"])
        ),
        _path(explanation["path"], explanation["links"], name) if explanation["links"] else None,
        _phrases(explanation["phrases"]) if explanation["phrases"] else None,
        _dimensions(explanation["dimensions"]) if explanation["dimensions"] else None,
        element("p", explanation["formula"], terms and f", with {terms}", class_="muted"),
        class_="explanation",
    )


def _path(path: Sequence[Data | None], links: Sequence[str], name: Linker) -> Html:
    def node(synset: Data | None) -> Html:
        title = synset["definition"] if synset else "the virtual root"
        return element("li", name(synset) if synset else "(root)", title=title)

    top = links.count("up")
    if list(links) != ["up"] * top + ["down"] * (len(links) - top):
        steps = (
            [element("li", _ARROWS[link], class_="arrow", title=link), node(s)]
            for link, s in zip(links, path[1:], strict=True)
        )
        return element("ol", node(path[0]), steps, class_="chain")
    branches = [
        element("ol", map(node, side)) for side in (path[:top][::-1], path[top + 1 :]) if side
    ]
    return element(
        "div",
        element("ol", node(path[top]), class_="apex"),
        element("div", branches, class_="branches"),
        class_="tree",
        role="group",
        aria_label="The path up to the common ancestor",
    )


def _phrases(phrases: Sequence[Data]) -> Html:
    def gloss(source: str, context: Sequence[str]) -> Html:
        before, phrase, after = context
        return element(
            "td",
            element("small", source.replace("_", " ")),
            f" {before} ",
            element("mark", phrase),
            f" {after}",
        )

    rows = (
        element(
            "tr",
            element("td", number(phrase["score"]), class_="number"),
            gloss(phrase["source_a"], phrase["context_a"]),
            gloss(phrase["source_b"], phrase["context_b"]),
        )
        for phrase in phrases[:_PHRASES_SHOWN]
    )
    more = len(phrases) - _PHRASES_SHOWN
    return element(
        "table",
        element("caption", f"and {more} more") if more > 0 else None,
        rows,
        class_="phrases",
    )


def _dimensions(dimensions: Sequence[Data]) -> Html:
    top = dimensions[0]["weight"]
    chips = (
        [
            element(
                "span",
                d["word"],
                class_="word",
                style=f"--c:{d['weight'] / top:.2f}",
                title=number(d["weight"]),
            ),
            " ",
        ]
        for d in dimensions
    )
    return element("p", "Heaviest shared dimensions: ", chips)
