"""Synsets and senses: small handles on a lexicon's arrays."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from whichsense.errors import check_choice
from whichsense.lexicon.keys import index_form
from whichsense.lexicon.records import POS, RELATIONS

if TYPE_CHECKING:
    from whichsense.lexicon.lexicon import Lexicon

RELATION_GROUPS = {
    **{name: (name,) for name in RELATIONS},
    "holonym": ("member_holonym", "substance_holonym", "part_holonym"),
    "meronym": ("member_meronym", "substance_meronym", "part_meronym"),
}


class _Entry:
    __slots__ = ("index", "lexicon")

    def __init__(self, lexicon: Lexicon, index: int) -> None:
        self.lexicon = lexicon
        self.index = index

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, type(self))
            and self.index == other.index
            and self.lexicon.digest == other.lexicon.digest
        )

    def __hash__(self) -> int:
        return self.index

    def _links(self, synset: int, relation: str) -> list[int]:
        check_choice("relation", relation, RELATION_GROUPS)
        starts, codes = self.lexicon.store["link_starts"], self.lexicon.store["link_relation"]
        links = range(starts[synset], starts[synset + 1])
        return [link for link in links if RELATIONS[codes[link]] in RELATION_GROUPS[relation]]


class Synset(_Entry):
    """One meaning, shared by a set of synonyms."""

    __slots__ = ()

    @property
    def id(self) -> str:
        """Such as "02084071-n"."""
        return self.lexicon.synset_ids[self.index]

    @property
    def name(self) -> str:
        """Such as "dog.n.01": its first word, and which sense of that word it is."""
        senses = self.senses
        return f"{senses[0].lemma}.{self.pos}.{senses[0].number:02}" if senses else self.id

    @property
    def pos(self) -> str:
        """One of "n", "v", "a" and "r"."""
        return POS[self.lexicon.synset_pos[self.index]]

    @property
    def definition(self) -> str:
        return self.lexicon.synset_glosses[self.index].partition("\t")[0]

    @property
    def examples(self) -> list[str]:
        return self.lexicon.synset_glosses[self.index].split("\t")[1:]

    @property
    def lemmas(self) -> list[str]:
        """Its words as the lexicon writes them: ["dog", "domestic_dog", "Canis_familiaris"]."""
        return self.lexicon.synset_lemmas[self.index].split()

    @property
    def senses(self) -> list[Sense]:
        starts = self.lexicon.synset_senses_starts
        return [Sense(self.lexicon, i) for i in range(starts[self.index], starts[self.index + 1])]

    @property
    def supersense(self) -> str:
        """Its broad category, such as "noun.animal"."""
        return self.lexicon.supersenses[self.lexicon.store["synset_supersense"][self.index]]

    @property
    def count(self) -> int:
        """How often the lexicon's sense-tagged corpus has any of its words in this meaning."""
        return sum(sense.count for sense in self.senses)

    @property
    def ili(self) -> str | None:
        """Its interlingual id, such as "i46360", where the lexicon gives one."""
        return self.lexicon.synset_ilis[self.index] or None

    def related(self, relation: str) -> list[Synset]:
        """The synsets one link away. Links between single words count for their synsets."""
        targets = self.lexicon.store["link_target"][self._links(self.index, relation)]
        return [Synset(self.lexicon, target) for target in dict.fromkeys(targets.tolist())]

    def relations(self) -> dict[str, list[Synset]]:
        """`related` for every relation that this synset has."""
        return {name: synsets for name in RELATIONS if (synsets := self.related(name))}

    def is_a(self, other: Synset | Sense | str) -> bool:
        """Whether this is `other`, or a kind or instance of it at any remove."""
        target = self.lexicon.synset(other).index
        starts = self.lexicon.store["ancestors_starts"]
        ancestors = self.lexicon.store["ancestors"][starts[self.index] : starts[self.index + 1]]
        return target == self.index or target in ancestors

    def __repr__(self) -> str:
        return f"Synset({self.name!r})"

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[str]]:
        return self.lexicon.synset, (self.id,)


class Sense(_Entry):
    """One word in one meaning."""

    __slots__ = ()

    @property
    def key(self) -> str:
        """Such as "dog%1:05:00::". Unlike synset ids, keys mostly last across versions."""
        return self.lexicon.sense_keys[self.index]

    @property
    def synset(self) -> Synset:
        return Synset(self.lexicon, self.lexicon.sense_synset[self.index])

    @property
    def lemma(self) -> str:
        """In lower case, with underscores for spaces."""
        return self.lexicon.lemmas.names[self.lexicon.sense_lemma[self.index]]

    @property
    def pos(self) -> str:
        return POS[self.lexicon.sense_pos(self.index)]

    @property
    def number(self) -> int:
        """Its place among the lemma's senses in this part of speech, from 1."""
        return self.lexicon.sense_number[self.index]

    @property
    def count(self) -> int:
        """How often the lexicon's sense-tagged corpus has it."""
        return int(self.lexicon.store["sense_frequency"][self.index])

    @property
    def synonyms(self) -> list[str]:
        """The other words of its synset, with spaces, ready to stand in a sentence."""
        lemma = self.lemma
        return [word.replace("_", " ") for word in self.synset.lemmas if index_form(word) != lemma]

    def related(self, relation: str) -> list[Sense]:
        """The senses that this very word links to, by "antonym" or "derivation" for instance."""
        store = self.lexicon.store
        return [
            Sense(self.lexicon, int(store["link_target_sense"][link]))
            for link in self._links(self.synset.index, relation)
            if store["link_source_sense"][link] == self.index
        ]

    def to_dict(self) -> dict[str, str]:
        """The fields that describe a sense in every output format."""
        return dict(_describe(self.lexicon, self.index))

    def __repr__(self) -> str:
        return f"Sense({self.key!r})"

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[str]]:
        return self.lexicon.sense, (self.key,)


@lru_cache(1 << 15)
def _describe(lexicon: Lexicon, index: int) -> dict[str, str]:
    sense = Sense(lexicon, index)
    synset = sense.synset
    return {
        "lemma": sense.lemma,
        "pos": sense.pos,
        "key": sense.key,
        "synset": synset.id,
        "name": synset.name,
        "definition": synset.definition,
        "supersense": synset.supersense,
    }
