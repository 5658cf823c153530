"""Put a word in the form that another word had."""

import re
from collections import defaultdict
from functools import cache

from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.records import NOUN, VERB
from whichsense.model.pieces import PieceMaker

_SPELLING_RULES = (
    (r"(?<=[^aeiou])y\+s", "ies"),
    (r"(?<=[^aeiou])y\+e", "ie"),
    (r"(s|x|z|ch|sh)\+s", r"\1es"),
    (r"e\+e", "e"),
    (r"(?<!e)e\+i", "i"),
    (r"\+", ""),
)


def ending_of(form: str, lemma: str, pos: int) -> str:
    """The regular ending that a form stands for: "s" for "mice", "ed" for "took"."""
    if form == lemma:
        return ""
    if pos == NOUN:
        return "s"
    if pos == VERB:
        return next((ending for ending in ("ing", "s") if form.endswith(ending)), "ed")
    return "est" if form.endswith("st") else "er"


@cache
def inflected(lexicon: Lexicon, maker: PieceMaker, lemma: str, pos: int, ending: str) -> str:
    """Of an irregular and a regular form, the one with fewer pieces is the one in use."""
    regular = f"{lemma}+{ending}"
    for joint, spelling in _SPELLING_RULES:
        regular = re.sub(joint, spelling, regular)
    irregular = _irregular_forms(lexicon)[lemma, pos]
    forms = [form for form in irregular if ending_of(form, lemma, pos) == ending]
    return min([*forms, regular], key=lambda form: len(maker.words([form]).ids))


@cache
def _irregular_forms(lexicon: Lexicon) -> dict[tuple[str, int], list[str]]:
    forms = defaultdict(list)
    for pos, table in enumerate(lexicon.lemmas.exceptions):
        for form, lemmas in table.items():
            for lemma in lemmas:
                forms[lemma, pos].append(form)
    return forms
