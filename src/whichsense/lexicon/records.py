"""What every wordnet reader hands to the compiler."""

from dataclasses import dataclass, field
from typing import NamedTuple

POS = "nvar"
"""Parts of speech, in the order of their integer codes. Satellites count as "a"."""

NOUN, VERB, ADJECTIVE, ADVERB = range(4)

RELATIONS = (
    "hypernym",
    "instance_hypernym",
    "hyponym",
    "instance_hyponym",
    "member_holonym",
    "substance_holonym",
    "part_holonym",
    "member_meronym",
    "substance_meronym",
    "part_meronym",
    "attribute",
    "similar_to",
    "also_see",
    "pertainym",
    "antonym",
    "derivation",
    "entailment",
    "cause",
    "verb_group",
    "participle",
    "topic_domain",
    "region_domain",
    "usage_domain",
    "topic_member",
    "region_member",
    "usage_member",
)
"""Relation names, in the order of their integer codes. Compiled files fix this order."""

WHOLE_SYNSET = -1


def is_english(language: str) -> bool:
    return language.lower().partition("-")[0] in ("en", "eng")


class SenseRecord(NamedTuple):
    """One word of a synset."""

    lemma: str
    """As written, with underscores for spaces."""
    key: str
    number: int
    """Its rank among the lemma's senses in this part of speech; only the order matters."""
    frequency: int = 0


class Link(NamedTuple):
    """A pointer to another synset, or from one of its words to one of the other's."""

    relation: str
    target: str
    source_word: int = WHOLE_SYNSET
    target_word: int = WHOLE_SYNSET


@dataclass(slots=True)
class SynsetRecord:
    id: str
    pos: str
    senses: list[SenseRecord]
    definition: str = ""
    examples: list[str] = field(default_factory=list)
    supersense: str = ""
    links: list[Link] = field(default_factory=list)
    ili: str = ""


@dataclass(slots=True)
class Records:
    name: str
    version: str
    synsets: list[SynsetRecord]
    language: str = "en"
    exceptions: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    """Irregular forms: (part of speech, form) to its lemmas."""
