"""Compile records to the arrays of a lexicon folder. docs/architecture.md lists them."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from whichsense.errors import DataError
from whichsense.lexicon.glosses import base_form_tokens, gloss_arrays
from whichsense.lexicon.keys import index_form, loose_form
from whichsense.lexicon.records import (
    POS,
    RELATIONS,
    WHOLE_SYNSET,
    Records,
    SenseRecord,
    SynsetRecord,
)
from whichsense.lexicon.store import Array, Store, ragged, row_starts, string_column, write_store
from whichsense.lexicon.taxonomy import taxonomy_arrays

FORMAT_VERSION = 1

_RELATION_CODES = {name: code for code, name in enumerate(RELATIONS)}


def compile_lexicon(
    records: Records, folder: Path, *, extra: Mapping[str, Array] | None = None
) -> None:
    """Write `records` into the empty `folder`. Synsets keep the order that they come in."""
    synsets = records.synsets
    if not synsets:
        raise DataError(f"{records.name} has no synsets; check that it is the right wordnet")
    positions = {synset.id: index for index, synset in enumerate(synsets)}
    if len(positions) < len(synsets):
        twice = next(s.id for index, s in enumerate(synsets) if positions[s.id] != index)
        raise DataError(f"two synsets have the id {twice}; give each its own")
    senses = [_distinct_senses(synset) for synset in synsets]
    arrays = {
        **_synset_arrays(synsets),
        **_sense_arrays(synsets, senses),
        **_link_arrays(synsets, senses, positions),
        **gloss_arrays(synsets),
        **string_column(
            "exceptions",
            (" ".join((*where, *lemmas)) for where, lemmas in records.exceptions.items()),
        ),
    }
    parents = [
        [positions[link.target] for link in synset.links if link.relation.endswith("hypernym")]
        for synset in synsets
    ]
    arrays |= taxonomy_arrays(parents, arrays["synset_pos"].tolist())
    digest = hashlib.sha256(b"".join(array.tobytes() for array in arrays.values()))
    manifest = {
        "kind": "lexicon",
        "format": FORMAT_VERSION,
        "name": records.name,
        "version": records.version,
        "language": records.language,
        "digest": digest.hexdigest()[:16],
    }
    write_store(folder, manifest, {**arrays, **(extra or {})})
    # Base forms need the look-up that has just been compiled.
    bases = base_form_tokens(Store(folder, kind="lexicon", format_version=FORMAT_VERSION))
    write_store(folder, manifest, {"gloss_base_forms": bases})


def _distinct_senses(synset: SynsetRecord) -> dict[str, SenseRecord]:
    """One sense for words that differ only in case, as "Earth" and "earth" in one synset."""
    senses: dict[str, SenseRecord] = {}
    for sense in synset.senses:
        first = senses.setdefault(form := index_form(sense.lemma), sense)
        if sense.lemma.islower():
            senses[form] = first._replace(lemma=sense.lemma)
    return senses


def _synset_arrays(synsets: Sequence[SynsetRecord]) -> dict[str, Array]:
    supersenses: dict[str, int] = {}
    codes = [supersenses.setdefault(synset.supersense, len(supersenses)) for synset in synsets]
    return {
        "synset_pos": np.array([POS.index(synset.pos) for synset in synsets], np.uint8),
        "synset_supersense": np.array(codes, np.int32),
        **string_column("supersenses", supersenses),
        **string_column("synset_ids", (synset.id for synset in synsets)),
        **string_column("synset_ilis", (synset.ili for synset in synsets)),
        **string_column(
            "synset_lemmas", ("\t".join(sense.lemma for sense in s.senses) for s in synsets)
        ),
        **string_column(
            "synset_glosses",
            (
                "\t".join(text.replace("\t", " ") for text in (s.definition, *s.examples))
                for s in synsets
            ),
        ),
    }


def _sense_arrays(
    synsets: Sequence[SynsetRecord], senses: Sequence[Mapping[str, SenseRecord]]
) -> dict[str, Array]:
    owners = [index for index, row in enumerate(senses) for _ in row]
    forms = [form for row in senses for form in row]
    flat = [sense for row in senses for sense in row.values()]
    lemmas = {form: index for index, form in enumerate(sorted(set(forms)))}
    entries: list[list[int]] = [[] for _ in range(len(POS) * len(lemmas))]
    numbers = [0] * len(flat)
    for sense in sorted(range(len(flat)), key=lambda index: flat[index].number):
        entry = entries[len(POS) * lemmas[forms[sense]] + POS.index(synsets[owners[sense]].pos)]
        entry.append(sense)
        numbers[sense] = len(entry)
    loose = {form: loose_form(form) for form in lemmas}
    prefixes = {form[:at] for form in loose.values() for at, c in enumerate(form) if c == "_"}
    return {
        "synset_senses_starts": row_starts(map(len, senses)),
        "sense_synset": np.array(owners, np.int32),
        "sense_lemma": np.array([lemmas[form] for form in forms], np.int32),
        "sense_number": np.array(numbers, np.int32),
        "sense_frequency": np.array([sense.frequency for sense in flat], np.int32),
        "sense_capitalised": np.array([s.lemma != s.lemma.lower() for s in flat], np.bool_),
        **string_column("sense_keys", (sense.key for sense in flat)),
        **string_column("lemmas", lemmas),
        **ragged("entry_senses", entries),
        "loosely_spelled": np.array([lemmas[f] for f in lemmas if loose[f] != f], np.int32),
        **string_column("multiword_prefixes", sorted(prefixes)),
    }


def _link_arrays(
    synsets: Sequence[SynsetRecord],
    senses: Sequence[Mapping[str, SenseRecord]],
    positions: Mapping[str, int],
) -> dict[str, Array]:
    first_senses = row_starts(map(len, senses)).tolist()

    def sense_index(synset: int, word: int) -> int:
        if word == WHOLE_SYNSET:
            return WHOLE_SYNSET
        form = index_form(synsets[synset].senses[word].lemma)
        return int(first_senses[synset]) + list(senses[synset]).index(form)

    rows = []
    for index, synset in enumerate(synsets):
        for link in synset.links:
            try:
                target = positions[link.target]
                ends = sense_index(index, link.source_word), sense_index(target, link.target_word)
            except LookupError:
                raise DataError(
                    f"{synset.id} has a {link.relation} link to {link.target}, which is missing "
                    "or lacks the linked word; add it or remove the link"
                ) from None
            rows.append((_RELATION_CODES[link.relation], target, *ends))
    columns = np.array(rows, np.int32).reshape(-1, 4).T.copy()
    return {
        "link_starts": row_starts(len(synset.links) for synset in synsets),
        "link_relation": columns[0].astype(np.uint8),
        "link_target": columns[1],
        "link_source_sense": columns[2],
        "link_target_sense": columns[3],
    }
