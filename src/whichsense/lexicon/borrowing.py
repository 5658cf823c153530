"""Fill what a wordnet lacks from WordNet 3.0, joining by interlingual id or sense key."""

from dataclasses import replace

from whichsense.lexicon.entries import Sense, Synset
from whichsense.lexicon.lexicon import embedded
from whichsense.lexicon.records import RELATIONS, Link, Records, SynsetRecord, is_english


def completed(records: Records) -> Records:
    has_structure = any(synset.links or synset.definition for synset in records.synsets)
    if is_english(records.language):
        records = _with_english_counts_and_forms(records)
    return (
        records
        if is_english(records.language) and has_structure
        else _on_wordnet_structure(records)
    )


def _with_english_counts_and_forms(records: Records) -> Records:
    wordnet = embedded()
    if not any(sense.frequency for synset in records.synsets for sense in synset.senses):
        for synset in records.synsets:
            found = [wordnet.find_sense(sense.key) for sense in synset.senses]
            synset.senses = [
                sense if index is None else sense._replace(frequency=Sense(wordnet, index).count)
                for sense, index in zip(synset.senses, found, strict=True)
            ]
    for pos, form, *lemmas in map(str.split, wordnet.store.strings("exceptions").tolist()):
        records.exceptions[pos, form] = list(
            dict.fromkeys([*records.exceptions.get((pos, form), ()), *lemmas])
        )
    return records


def _on_wordnet_structure(records: Records) -> Records:
    """All of WordNet's synsets, with their ids, glosses and links, under this wordnet's words.

    Synsets with no counterpart follow them, with their own glosses and links.
    """
    wordnet = embedded()
    matches = {
        s.id: wordnet.synset_positions[s.ili]
        for s in records.synsets
        if s.ili in wordnet.synset_positions
    }
    if not matches:
        return records
    synsets = [*map(_bare_record, wordnet.all_synsets())]
    new_ids = {name: synsets[index].id for name, index in matches.items()}
    has_counts = any(sense.frequency for synset in records.synsets for sense in synset.senses)
    for own in records.synsets:
        links = [
            Link(link.relation, new_ids.get(link.target, link.target))
            for link in own.links
            if own.id not in matches or link.target not in matches
        ]
        if own.id not in matches:
            synsets.append(replace(own, links=links))
            continue
        count = Synset(wordnet, matches[own.id]).count
        synsets[matches[own.id]].links += links
        synsets[matches[own.id]].senses += [
            s if has_counts else s._replace(frequency=count) for s in own.senses
        ]
    return replace(records, synsets=synsets)


def _bare_record(synset: Synset) -> SynsetRecord:
    store, ids = synset.lexicon.store, synset.lexicon.synset_ids
    row = slice(*store["link_starts"][synset.index : synset.index + 2])
    links = dict.fromkeys(
        zip(store["link_relation"][row].tolist(), store["link_target"][row].tolist(), strict=True)
    )
    return SynsetRecord(
        synset.id,
        synset.pos,
        [],
        synset.definition,
        synset.examples,
        synset.supersense,
        [Link(RELATIONS[relation], ids[target]) for relation, target in links],
        synset.ili or "",
    )
