"""A compiled wordnet, and the look-up of words and ids in it."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from whichsense.errors import UnknownError, UsageError, check_choice, check_not_string
from whichsense.lexicon.compiler import FORMAT_VERSION
from whichsense.lexicon.entries import RELATION_GROUPS, Sense, Synset
from whichsense.lexicon.keys import canonical_key, index_form
from whichsense.lexicon.lemmas import ALL_POS, LemmaIndex
from whichsense.lexicon.records import POS, RELATIONS
from whichsense.lexicon.store import Array, Store

EMBEDDED_FOLDER = Path(__file__).resolve().parent / "wordnet-3.0"

_NUMBERED = re.compile(r"(.+)([.#])([nvars])\2([0-9]{1,4})")
_OFFSET = re.compile(r"([0-9]{8})-?([nvars])|([nvars])([0-9]{8})")
_PREFIXED = re.compile(r".+-([0-9]{8})-([nvars])")
_ID_FORMS = "ids look like dog.n.01, 02084071-n, n02084071, dog#n#1 or dog%1:05:00::"


def pos_code(pos: str | None) -> int | None:
    """The integer for "n", "v", "a" (or "s") and "r"; None stays None."""
    if pos is None:
        return None
    pos = "a" if pos == "s" else pos
    check_choice("part of speech", pos, tuple(POS))
    return POS.index(pos)


class Lexicon:
    """A wordnet. It is read-only, so threads share it and processes share its pages."""

    def __init__(self, folder: Path) -> None:
        self.store = store = Store(folder, kind="lexicon", format_version=FORMAT_VERSION)
        self.name: str = store.manifest["name"]
        self.version: str = store.manifest["version"]
        self.language: str = store.manifest["language"]
        self.digest: str = store.manifest["digest"]
        self.lemmas = LemmaIndex(store)
        self.supersenses = store.strings("supersenses")
        self.synset_ids = store.strings("synset_ids")
        self.synset_ilis = store.strings("synset_ilis")
        self.synset_lemmas = store.strings("synset_lemmas")
        self.synset_glosses = store.strings("synset_glosses")
        self.sense_keys = store.strings("sense_keys")
        self.synset_pos = store["synset_pos"].data
        self.synset_senses_starts = store["synset_senses_starts"].data
        self.sense_synset = store["sense_synset"].data
        self.sense_lemma = store["sense_lemma"].data
        self.sense_number = store["sense_number"].data

    @property
    def signature(self) -> str:
        return "-".join(filter(None, (self.name.replace(" ", ""), self.version, self.digest[:8])))

    @cached_property
    def ids_digest(self) -> str:
        """Names the inventory of synsets. Stored counts and models are tied to it."""
        return hashlib.sha256(self.store["synset_ids"].data).hexdigest()[:16]

    @property
    def is_english(self) -> bool:
        return self.lemmas.is_english

    def sense_pos(self, sense: int) -> int:
        return self.synset_pos[self.sense_synset[sense]]

    def senses(self, word: str, pos: str | None = None) -> list[Sense]:
        """The senses of a word, inflected or not, the likeliest first. Empty if it has none."""
        if not isinstance(word, str):
            raise UsageError(f"a word must be a string, not {type(word).__name__}")
        return [Sense(self, sense) for sense in self.lemmas.candidates(word, pos_code(pos))]

    def synsets(self, word: str, pos: str | None = None) -> list[Synset]:
        """The synsets of `senses(word, pos)`."""
        return list(dict.fromkeys(sense.synset for sense in self.senses(word, pos)))

    def all_synsets(self, pos: str | None = None) -> Iterator[Synset]:
        code = pos_code(pos)
        return (Synset(self, i) for i, p in enumerate(self.synset_pos) if code in (None, p))

    def sense(self, name: str) -> Sense:
        """The sense with a key such as "dog%1:05:00::", or a name such as "dog#n#1"."""
        index = self.find_sense(name) if isinstance(name, str) else None
        if index is None:
            raise self.unknown(str(name))
        return Sense(self, index)

    def synset(self, name: object) -> Synset:
        """The synset for an id in any form, a sense, an index, or one of NLTK's synsets."""
        return Synset(self, self._synset_index(name))

    def indices(self, synsets: Iterable[object]) -> Array:
        """An integer array of whatever `synset` takes: the fastest argument to a batch call."""
        check_not_string("synsets", synsets)
        return np.array([self._synset_index(synset) for synset in synsets], np.int32)

    def meanings(self, item: object, pos: str | None = None) -> Sequence[Sense | Synset]:
        """A word's senses, or the one sense or synset that anything else names. Never empty."""
        if isinstance(item, str):
            if senses := self.senses(item, pos):
                return senses
            if (sense := self.find_sense(item)) is not None:
                return [Sense(self, sense)]
            if self.find_synset(item) is None:
                if english := self.english_meanings(item, pos):
                    return english
                raise self.unknown(item, pos)
        synset = self.synset(item)
        return [item if isinstance(item, Sense) and item.lexicon.digest == self.digest else synset]

    def english_meanings(self, word: str, pos: str | None) -> list[Synset]:
        """In another language's wordnet, the synsets of an English word, to compare across."""
        senses = () if self.is_english else embedded().senses(word, pos)
        matches = (self.match(sense.synset.ili, ()) for sense in senses)
        return [Synset(self, index) for index in matches if index is not None]

    def find_sense(self, name: str) -> int | None:
        """The index of the sense with this key or name, if there is one."""
        name = name.strip()
        if numbered := _NUMBERED.fullmatch(name.lower()):
            word, _, pos, number = numbered.groups()
            lemma = self.lemmas.positions.get(index_form(word))
            senses = [] if lemma is None else self.lemmas.senses(lemma, pos_code(pos) or 0)
            return senses[int(number) - 1] if 0 < int(number) <= len(senses) else None
        key = canonical_key(name)
        lemma = self.lemmas.positions.get(key.rpartition("%")[0])
        if lemma is not None:
            for pos in ALL_POS:
                for sense in self.lemmas.senses(lemma, pos):
                    if (own := self.sense_keys[sense]) == name or canonical_key(own) == key:
                        return sense
        return None

    def find_synset(self, name: str) -> int | None:
        """The index of the synset with this id in any form, if there is one."""
        if (sense := self.find_sense(name)) is not None:
            return self.sense_synset[sense]
        name = name.strip()
        if offset := _OFFSET.fullmatch(name.lower()):
            name = f"{offset[1] or offset[4]}-{(offset[2] or offset[3]).replace('s', 'a')}"
        return self.synset_positions.get(name)

    def unknown(self, name: str, pos: str | None = None) -> UnknownError:
        """The error for a word or id that is not here, with near spellings."""
        missing = f"{self.name} {self.version}".strip() + f" has no {name[:80]!r}"
        numbered = _NUMBERED.fullmatch(name.lower())
        word = numbered[1] if numbered else name.partition("%")[0]
        if senses := self.senses(word):
            if word == name and pos is not None:
                parts = ", ".join(dict.fromkeys(sense.pos for sense in senses))
                return UnknownError(f"{missing} as pos {pos!r}; it has that word as: {parts}")
            ids = ", ".join(s.key if "%" in name else s.synset.name for s in senses[:5])
            return UnknownError(f"{missing} as an id; senses of {word!r} include {ids}")
        if near := self._near_spellings(index_form(word[:80])):
            return UnknownError(f"{missing}; did you mean {', '.join(map(repr, near))}?")
        return UnknownError(f"{missing}; check the spelling ({_ID_FORMS})")

    def _near_spellings(self, form: str) -> list[str]:
        from rapidfuzz import distance, process

        matches = process.extract(
            form,
            self.lemmas.names.tolist(),
            scorer=distance.OSA.distance,
            score_cutoff=1 + len(form) // 6,
            limit=None,
        )

        def likelihood(match: tuple[str, float, int]) -> tuple[float, bool, int]:
            word, edits, _ = match
            return edits, sorted(word) != sorted(form), -sum(s.count for s in self.senses(word))

        return [word for word, _, _ in sorted(matches, key=likelihood)[:3]]

    def _synset_index(self, name: Any) -> int:
        if isinstance(name, Sense):
            name = name.synset
        if isinstance(name, Synset):
            return name.index if name.lexicon.digest == self.digest else self._counterpart(name)
        if isinstance(name, int | np.integer) and not isinstance(name, bool):
            if not 0 <= name < len(self):
                raise UnknownError(f"there is no synset {name}; indices end at {len(self) - 1}")
            return int(name)
        if callable(getattr(name, "lemmas", None)) and callable(getattr(name, "offset", None)):
            name = name.lemmas()[0].key()  # NLTK's, by key: its WordNet may be another version.
        if not isinstance(name, str):
            raise UsageError(f"expected a synset, a sense or an id, not {type(name).__name__}")
        if (index := self.find_synset(name)) is None:
            raise self.unknown(name)
        return index

    def _counterpart(self, synset: Synset) -> int:
        if (index := self.match(synset.ili, [sense.key for sense in synset.senses])) is None:
            raise UnknownError(
                f"{synset!r} of {synset.lexicon.name} has no counterpart in {self.name}"
            )
        return index

    def match(self, ili: str | None, keys: Iterable[str]) -> int | None:
        """The synset with this interlingual id, or else with most of these keys. Offsets differ
        between wordnets, so nothing is ever joined by them."""
        if ili and ili in self.synset_positions:
            return self.synset_positions[ili]
        votes = [self.sense_synset[s] for s in map(self.find_sense, keys) if s is not None]
        return max(votes, key=votes.count, default=None)

    @cached_property
    def synset_positions(self) -> dict[str, int]:
        """Indices by synset id and by interlingual id."""
        positions = self.synset_ilis.positions() | (ids := self.synset_ids.positions())
        positions.pop("", None)
        # WN-LMF ids have a prefix, as in oewn-02086723-n.
        short = (
            (_PREFIXED.fullmatch(name), index) for name, index in ids.items() if len(name) > 10
        )
        return {f"{m[1]}-{m[2].replace('s', 'a')}": index for m, index in short if m} | positions

    def links(self, relations: Iterable[str]) -> tuple[Array, Array]:
        """The sources and targets of all links of these kinds, each pair once, in rising order."""
        store = self.store
        wanted = np.isin(RELATIONS, [name for r in relations for name in RELATION_GROUPS[r]])
        chosen = np.flatnonzero(wanted[store["link_relation"]])
        sources = np.searchsorted(store["link_starts"], chosen, side="right") - 1
        pairs = np.sort(sources * len(self) + store["link_target"][chosen])
        return np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(self))

    def __len__(self) -> int:
        return len(self.synset_ids)

    def __repr__(self) -> str:
        return f"<Lexicon {self.signature}: {len(self):,} synsets>"

    def __reduce__(self) -> tuple[Callable[..., Lexicon], tuple[Path, ...]]:
        # The embedded lexicon pickles without a path, so it opens on any machine.
        folder = self.store.folder
        return (embedded, ()) if folder == EMBEDDED_FOLDER else (open_compiled, (folder,))


@cache
def open_compiled(folder: Path) -> Lexicon:
    return Lexicon(folder)


def embedded() -> Lexicon:
    """WordNet 3.0, as compiled into the package."""
    return open_compiled(EMBEDDED_FOLDER)
