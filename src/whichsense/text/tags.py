"""Penn and Universal part-of-speech tags as WordNet's parts of speech."""

from whichsense.errors import UsageError
from whichsense.lexicon.records import ADJECTIVE, ADVERB, NOUN, VERB

NO_SENSE = -1
"""The part of speech of a word whose tag rules out a WordNet sense."""

_TAGS = {
    NOUN: "N NOUN PROPN NN NNS NNP NNPS NP NPS",
    VERB: "V VERB VB VBD VBG VBN VBP VBZ",
    ADJECTIVE: "A S J ADJ JJ JJR JJS",
    ADVERB: "R ADV RB RBR RBS",
    NO_SENSE: """ADP AUX CCONJ CONJ SCONJ DET INTJ NUM PART PRT PRON PUNCT SYM SPACE X
        CC CD DT EX FW IN LS MD PDT POS PP PR PRP PRP$ RP TO UH WDT WP WP$ WRB
        ADD AFX GW HYPH NFP XX _SP -LRB- -RRB- -LCB- -RCB- -LSB- -RSB- -NONE-""",
}
_POS_OF_TAG = {tag: pos for pos, tags in _TAGS.items() for tag in tags.split()}


def pos_of_tag(tag: str | None) -> int | None:
    """A part of speech, `NO_SENSE`, or None where there is no tag."""
    if not tag or tag == "_":
        return None
    if (pos := _POS_OF_TAG.get(str(tag).upper().partition("|")[0])) is not None:
        return pos
    if not any(map(str.isalnum, str(tag))):
        return NO_SENSE
    raise UsageError(f"unknown tag {tag!r}; use Penn (NN, VBD) or Universal (NOUN, VERB) tags")
