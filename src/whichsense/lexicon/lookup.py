"""A word's senses or an id's synset, as plain data."""

from typing import Any

from whichsense.lexicon.entries import Sense, Synset
from whichsense.lexicon.lexicon import Lexicon


def look_up(lexicon: Lexicon, query: str, pos: str | None = None) -> list[dict[str, Any]]:
    return [_entry(meaning) for meaning in lexicon.meanings(query, pos)]


def _entry(meaning: Sense | Synset) -> dict[str, Any]:
    synset = meaning.lexicon.synset(meaning)
    sense = meaning if isinstance(meaning, Sense) else next(iter(synset.senses), None)
    return {
        "lemma": sense and sense.lemma,
        "pos": synset.pos,
        "key": sense and sense.key,
        "synset": synset.id,
        "name": synset.name,
        "definition": synset.definition,
        "supersense": synset.supersense,
        "count": sense.count if sense else 0,
        "lemmas": synset.lemmas,
        "examples": synset.examples,
        "relations": {
            name: [s.name for s in synsets] for name, synsets in synset.relations().items()
        },
    }
