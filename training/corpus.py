"""All the labelled text, and the seeded draw of it that makes one epoch."""

import pickle
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from training.from_semcor import held_out, is_fully_tagged, label_file, tag_counts
from training.from_wordnet import label_definition, label_examples
from training.labels import Labelled
from training.recipe import Recipe
from training.stand_ins import StandIns
from whichsense.formats.semcor import read_semcor
from whichsense.lexicon.entries import Synset
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array
from whichsense.model.pieces import ROOM, WINDOW, PieceMaker

Window = list[Labelled]
"""Sentences that see each other."""

_UNAMBIGUOUS_SHARE = 0.12


@dataclass
class Corpus:
    fully_tagged: list[list[Labelled]]
    verbs_only: list[list[Labelled]]
    held_out: list[list[Labelled]]
    examples: list[Labelled]
    definitions: list[Labelled]
    definition_odds: Array
    stand_ins: StandIns

    def epoch(
        self,
        recipe: Recipe,
        lexicon: Lexicon,
        maker: PieceMaker,
        random: np.random.Generator,
    ) -> list[Window]:
        verbs_only = text_windows(self.verbs_only, random)
        odds = self.definition_odds
        count = min(recipe.definitions, len(odds))
        chosen = random.choice(len(odds), count, replace=False, p=odds / odds.sum())
        windows = [
            *text_windows(self.fully_tagged, random),
            *(window for window in verbs_only if random.random() < recipe.verbs_only_share),
            *([example] for example in self.examples),
            *([one] for one in self.stand_ins.draw(recipe.stand_ins, lexicon, maker, random)),
            *([self.definitions[index]] for index in chosen),
        ]
        windows = [window for window in windows if window_length(window) <= WINDOW]
        return [windows[index] for index in random.permutation(len(windows))]


def window_length(window: Window) -> int:
    return 2 + sum(len(sentence.pieces.ids) for sentence in window)


def text_windows(files: list[list[Labelled]], random: np.random.Generator | None) -> list[Window]:
    """Runs of sentences: of random length for training, else as long as they can be."""
    windows: list[Window] = []
    for sentences in files:
        room = 0
        for sentence in sentences:
            length = len(sentence.pieces.ids)
            if length > room:
                windows.append([])
                room = ROOM if random is None else min(random.integers(16, 2 * ROOM), ROOM)
            windows[-1].append(sentence)
            room -= length
    return windows


def load_corpus(
    semcor: Path, lexicon: Lexicon, maker: PieceMaker, space: Array, cache: Path
) -> Corpus:
    if not cache.exists():
        partial = cache.with_suffix(".partial")
        partial.write_bytes(pickle.dumps(_build(semcor, lexicon, maker, space)))
        partial.replace(cache)
    corpus: Corpus = pickle.loads(cache.read_bytes())
    return corpus


def _build(semcor: Path, lexicon: Lexicon, maker: PieceMaker, space: Array) -> Corpus:
    files = read_semcor(semcor)
    kept_out = held_out(files)
    all_counts = lexicon.store["sense_frequency"]
    counts = np.maximum(all_counts - tag_counts(kept_out, lexicon), 0)
    names = {file.name for file in kept_out}
    training = [file for file in files if file.name not in names]
    synsets = list(lexicon.all_synsets())
    entries = [(synset, *entry) for synset in synsets for entry in _headwords(synset)]
    fully_tagged = [label_file(f, lexicon, maker, counts) for f in training if is_fully_tagged(f)]
    verbs_only = [label_file(f, lexicon, maker, counts) for f in training if not is_fully_tagged(f)]
    examples = [example for synset in synsets for example in label_examples(synset, maker)]
    return Corpus(
        fully_tagged,
        verbs_only,
        [label_file(file, lexicon, maker, all_counts) for file in kept_out],
        examples,
        [label_definition(synset, word, maker, counts) for synset, word, _ in entries],
        np.array([odds for *_, odds in entries]),
        StandIns(chain(*fully_tagged, *verbs_only, examples), lexicon, space),
    )


def _headwords(synset: Synset) -> list[tuple[str, float]]:
    """The words to teach a definition under, with odds that favour common ambiguous words."""
    lexicon = synset.lexicon
    entries = []
    for lemma in synset.lemmas:
        senses = lexicon.senses(word := lemma.replace("_", " "), synset.pos)
        if len(senses) > 1:
            entries.append((word, 0.5 + 0.25 * np.log1p(sum(sense.count for sense in senses))))
    shared = [(word, odds / np.sqrt(len(entries))) for word, odds in entries]
    return shared or [(synset.lemmas[0].replace("_", " "), _UNAMBIGUOUS_SHARE)]
