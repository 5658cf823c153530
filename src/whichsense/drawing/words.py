"""Tagged text: each word shaded by confidence, and opening a card of its senses."""

import hashlib
from collections.abc import Mapping
from typing import Any

from whichsense.drawing.markup import Content, Html, element, number

Data = Mapping[str, Any]

LEGEND = element(
    "p",
    "Choose a word to see its senses. ",
    element("span", "unsure", class_="word", style="--c:0.2"),
    " ",
    element("span", "sure", class_="word", style="--c:1"),
    " ",
    element("span", "no evidence", class_="word fallback", style="--c:0"),
    class_="legend",
)


def draw_words(
    tagged: Data, *, title: str | None = None, other: Data | None = None, label: str = ""
) -> Html:
    """`tagged` is `Words.for_drawing()`. Words where `other`, named `label`, differs are marked."""
    text, offset = tagged["text"], tagged["offset"]
    # Ids must differ between drawings on one page, and not between runs.
    prefix = hashlib.sha256(repr((title, tagged)).encode(errors="replace")).hexdigest()[:10]
    rivals = {word["start"]: word for word in other["words"]} if other else {}
    running: list[Content] = []
    cards = []
    at = 0
    for word in tagged["words"]:
        start, end, name = (
            word["start"] - offset,
            word["end"] - offset,
            f"w{prefix}-{word['start']}",
        )
        if start < at:
            continue
        rival = rivals.get(word["start"])
        rival = rival if rival and rival["synset"] != word["synset"] else None
        shown = element(
            "button",
            element("span", text[start:end]),
            element("small", _short_name(word)),
            rival and element("small", _short_name(rival), class_="rival"),
            type="button",
            class_=" ".join(["word", *["fallback"] * word["fallback"], *["differs"] * bool(rival)]),
            style=f"--c:{word['confidence']:.2f}",
            title=word["definition"],
            popovertarget=name,
        )
        running += [text[at:start], shown]
        cards.append(_card(word, name, rival, label))
        at = end
    return element(
        "section",
        title and element("h2", title),
        element("div", running, text[at:], class_="text"),
        cards,
    )


def _short_name(word: Data) -> str:
    """A hint at the meaning: a synonym where there is one, else the category."""
    synonyms = word["ranking"][0]["synonyms"]
    return str(
        synonyms[0]
        if synonyms
        else word["supersense"].partition(".")[2].replace("all", "").replace("pert", "")
        or word["name"]
    )


def _card(word: Data, name: str, rival: Data | None, label: str) -> Html:
    sureness = (
        "no evidence, so the back-off chose"
        if word["fallback"]
        else f"confidence {word['confidence']:.0%}"
    )
    top = max(word["ranking"][0]["score"], 1e-12)
    return element(
        "div",
        element(
            "button",
            "Close",
            type="button",
            class_="close",
            popovertarget=name,
            popovertargetaction="hide",
        ),
        element("h3", word["text"], " ", element("small", f"{word['supersense']}, {sureness}")),
        rival
        and element("p", f"{label} chose {rival['name']}: {rival['definition']}", class_="rival"),
        element("ol", (_sense(sense, top) for sense in word["ranking"])),
        [element("h4", "Evidence"), _evidence(word["evidence"])] if word.get("evidence") else None,
        id=name,
        class_="card",
        popover=True,
        role="dialog",
        aria_label=f"Senses of {word['text']}",
    )


def _sense(sense: Data, top: float) -> Html:
    share = min(max(sense["score"] / top, 0), 1)
    return element(
        "li",
        element("span", number(sense["score"]), class_="bar", style=f"--c:{share:.2f}"),
        element(
            "span",
            element("b", sense["name"]),
            f" {sense['definition']} ",
            element("i", ", ".join(sense["synonyms"])),
        ),
    )


def _evidence(evidence: list[Data]) -> Html:
    rows = (
        element(
            "tr",
            element("th", item["text"]),
            element("td", number(item["score"]), class_="number"),
            element("td", item["reason"]),
        )
        for item in evidence
    )
    return element("table", rows)
