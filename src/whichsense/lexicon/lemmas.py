"""From a word as written to its lemmas and their senses (after morphy(7WN))."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from whichsense.lexicon.keys import index_form, loose_form
from whichsense.lexicon.records import NOUN, POS, VERB, is_english
from whichsense.lexicon.store import Store

ALL_POS = range(len(POS))

_SUFFIX_RULES = [
    [rule.split(">") for rule in rules.split()]
    for rules in (
        "s> ses>s xes>x zes>z ches>ch shes>sh men>man ies>y oes>o",
        "s> ies>y es>e es> ed>e ed> ing>e ing>",
        "er> est> er>e est>e",
        "",
    )
]
_SIBILANT_OR_O = ("s", "x", "z", "ch", "sh", "o")
_NOT_PLURALS = frozenset({"his", "its", "this", "thus", "yes", "hers", "ours"})
IMPERSONAL = {
    **dict.fromkeys(("my", "your", "his", "her", "its", "our", "their"), "one's"),
    **dict.fromkeys(("myself", "yourself", "himself", "herself", "itself"), "oneself"),
    **dict.fromkeys(("ourselves", "yourselves", "themselves"), "oneself"),
}
"""How the lexicon writes a pronoun in an idiom: "make up one's mind"."""
_SHORT_STEM = 2
_LONGEST_FORM = 200  # Far past any lemma; it keeps the work and the caches bounded.
_CACHED_WORDS = 1 << 16


class LemmaIndex:
    """Looks up words. Lemmas, senses and parts of speech are integers here."""

    def __init__(self, store: Store) -> None:
        self.names = store.strings("lemmas")
        self._store = store
        self.is_english = is_english(store.manifest["language"])
        self._entry_starts = store["entry_senses_starts"].data
        self._entry_senses = store["entry_senses"].data
        self._frequency = store["sense_frequency"].data
        self._capitalised = store["sense_capitalised"].data
        self._cached_candidates = lru_cache(_CACHED_WORDS)(self._candidates)

    @cached_property
    def positions(self) -> dict[str, int]:
        return self.names.positions()

    @cached_property
    def multiword_prefixes(self) -> frozenset[str]:
        """Loose forms that some longer lemma starts with, as "give" and "sister_in"."""
        return frozenset(self._store.strings("multiword_prefixes").tolist())

    def senses(self, lemma: int, pos: int) -> list[int]:
        """The senses of one lemma in one part of speech, in the lexicon's order."""
        entry = len(POS) * lemma + pos
        start, end = self._entry_starts[entry], self._entry_starts[entry + 1]
        return self._entry_senses[start:end].tolist()

    def has_loose_form(self, loose: str) -> bool:
        return loose in self.positions or loose in self._loosely_spelled

    def spellings(self, form: str, pos: int) -> list[int]:
        """The lemma with this index form, or else those that differ by hyphens or accents."""
        if (lemma := self.positions.get(form)) is not None and self.senses(lemma, pos):
            return [lemma]
        loose = loose_form(form)
        lemmas = [self.positions.get(loose), *self._loosely_spelled.get(loose, ())]
        if form not in self.positions:
            lemmas += self._unhyphenated.get(form, ())
        return [lemma for lemma in lemmas if lemma is not None and self.senses(lemma, pos)]

    def base_forms(self, form: str, pos: int) -> list[int]:
        """The lemmas that an index form may stand for: itself first, then what it inflects."""
        forms = [form, *self.stems(form, pos), *self._multiword_stems(form, pos)]
        return list(dict.fromkeys(lemma for f in forms for lemma in self.spellings(f, pos)))

    def stems(self, form: str, pos: int) -> list[str]:
        """What a form would be without its inflection, whether or not those are lemmas."""
        if irregular := self.exceptions[pos].get(form):
            return irregular
        if not self.is_english or form.endswith("ss") or form in _NOT_PLURALS:
            return []
        stems = [
            form[: -len(suffix)] + ending
            for suffix, ending in _SUFFIX_RULES[pos]
            if form.endswith(suffix)
            and (suffix != "es" or ending or form[:-2].endswith(_SIBILANT_OR_O))
        ]
        if pos == VERB and form.endswith(("ed", "ing")):
            stems = [stem for stem in stems if not self._would_double(stem)]
        # Most pairs of letters abbreviate something: "gas" and "was" are not their plurals.
        known = form in self.positions or form in self.exceptions[VERB]
        shortest = _SHORT_STEM + 1 if known and pos == NOUN else _SHORT_STEM
        return [stem for stem in stems if len(stem) >= shortest]

    def candidates(self, word: str, pos: int | None = None) -> tuple[int, ...]:
        """The senses of a word as written, the likeliest first.

        Within a lemma and part of speech that is the lexicon's order, and across them the order
        of sense counts. A lower-case word puts capitalised senses last.
        """
        return () if len(word) > _LONGEST_FORM else self._cached_candidates(word, pos)

    def _candidates(self, word: str, pos: int | None) -> tuple[int, ...]:
        form = index_form(word)
        lower_case = word.islower()
        ranked = []
        for part in ALL_POS if pos is None else (pos,):
            for lemma in self.base_forms(form, part):
                senses = self.senses(lemma, part)
                # Counts mostly fall with the sense number; the running maximum makes sure.
                counts = [self._frequency[sense] for sense in senses]
                ranked += [
                    (lower_case and self._capitalised[sense], -max(counts[at:]), sense)
                    for at, sense in enumerate(senses)
                ]
        ranked.sort(key=lambda entry: entry[:2])
        return tuple(sense for *_, sense in ranked)

    def _would_double(self, stem: str) -> bool:
        """ "hoped" is of "hope", as "hop" has "hopped". With no such rival, "traveled" stands."""
        doubled = stem + stem[-1:] + "ing"
        return doubled in self.exceptions[VERB] and bool(self.spellings(stem + "e", VERB))

    def _multiword_stems(self, form: str, pos: int) -> Iterator[str]:
        """A verb inflects its first word ("gave up"), a noun any one ("courts martial")."""
        words = loose_form(form).split("_")
        if form not in self.positions and not IMPERSONAL.keys().isdisjoint(words[1:]):
            words[1:] = (IMPERSONAL.get(word, word) for word in words[1:])
            yield "_".join(words)
        if len(words) > 1 and pos in (NOUN, VERB):
            for at in range(len(words)) if pos == NOUN else (0, len(words) - 1):
                for stem in self.stems(words[at], pos):
                    yield "_".join((*words[:at], stem, *words[at + 1 :]))

    @cached_property
    def _loosely_spelled(self) -> dict[str, list[int]]:
        lemmas: dict[str, list[int]] = {}
        for lemma in self._store["loosely_spelled"].tolist():
            lemmas.setdefault(loose_form(self.names[lemma]), []).append(lemma)
        return lemmas

    @cached_property
    def _unhyphenated(self) -> dict[str, list[int]]:
        """For "coworker" and "byproduct"."""
        return {loose.replace("_", ""): lemmas for loose, lemmas in self._loosely_spelled.items()}

    @cached_property
    def exceptions(self) -> list[dict[str, list[str]]]:
        """For each part of speech, the lemmas of each irregular form."""
        tables: list[dict[str, list[str]]] = [{} for _ in POS]
        for pos, form, *lemmas in map(str.split, self._store.strings("exceptions").tolist()):
            tables[POS.index(pos)][form] = lemmas
        return tables
