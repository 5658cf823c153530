"""The sense-tagged data that may be tuned on: held-out SemCor, and SemEval-2007."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from training.from_semcor import held_out, tag_counts
from whichsense.formats.answers import read_key
from whichsense.formats.datasets import read_dataset
from whichsense.formats.semcor import read_semcor
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array
from whichsense.methods.method import Reading
from whichsense.text.passage import Passage

_NEUTRAL_SENSE_NUMBER = 3


class Tuning(NamedTuple):
    passage: Passage
    gold: dict[str, list[str]]
    lexicon: Lexicon
    is_semcor: bool

    def right_senses(self, reading: Reading) -> Array:
        """Which of the wanted senses are right."""
        wanted = reading.wanted
        right = [{*map(self.lexicon.find_sense, self.gold[u.target.id])} for u in wanted.units]
        return np.array([s in right[u] for s, u in zip(wanted.senses, wanted.owners, strict=True)])


def tuning_passages(lexicon: Lexicon, semcor: Path, semeval: Path | None) -> Iterator[Tuning]:
    """WordNet's counts and sense order come from SemCor, so they would give its answers away.

    Its documents therefore come with a lexicon that lacks their counts, and any order.
    """
    files = held_out(read_semcor(semcor))
    blind, store = Lexicon(lexicon.store.folder), lexicon.store
    blind.store._arrays |= {
        "sense_frequency": np.maximum(store["sense_frequency"] - tag_counts(files, lexicon), 0),
        "sense_number": np.full(len(lexicon.sense_keys), _NEUTRAL_SENSE_NUMBER),
    }
    yield from (Tuning(*file.passage(), blind, True) for file in files)
    if semeval:
        gold = read_key(semeval.with_name(semeval.name.replace("data.xml", "gold.key.txt")))
        yield from (
            Tuning(d.passage, gold, lexicon, False) for d in read_dataset(semeval).documents
        )
