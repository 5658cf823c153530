"""The examples that training makes for rare senses."""

import numpy as np
import pytest

from training.inflection import ending_of, inflected
from training.labels import Labelled
from training.stand_ins import StandIns
from whichsense.lexicon.records import POS
from whichsense.model.encoder import load_model


@pytest.mark.parametrize(
    ("like", "lemma", "pos", "form"),
    [
        ("geese goose", "crane", "n", "cranes"),
        ("rats rat", "mouse", "n", "mice"),
        ("fishes fish", "bass", "n", "basses"),
        ("aging age", "mature", "v", "maturing"),
        ("took take", "carry", "v", "carried"),
        ("halted halt", "stop", "v", "stopped"),
        ("run run", "go", "v", "go"),
        ("biggest big", "large", "a", "largest"),
    ],
)
def test_a_stand_in_takes_the_form_of_the_word_it_replaces(wordnet, like, lemma, pos, form):
    ending = ending_of(*like.split(), POS.index(pos))
    assert inflected(wordnet, load_model().pieces, lemma, POS.index(pos), ending) == form


def test_herons_teach_the_crane_that_is_a_bird(wordnet):
    maker, words = load_model().pieces, ["Two", "herons", "flew", "by"]
    sentence = Labelled(maker.words(words))
    sentence.add_plain_nouns(wordnet, words)
    bird, machine, heron = (
        wordnet.synset(name).index for name in ("crane.n.05", "crane.n.04", "heron.n.02")
    )
    space = np.zeros((len(wordnet), 1), np.float32)
    space[[bird, heron]] = 1
    stand_ins = StandIns([sentence], wordnet, space)
    (made,) = stand_ins.draw(1, wordnet, maker, np.random.default_rng(0))
    assert made.pieces.ids.tolist() == maker.words(["Two", "cranes", "flew", "by"]).ids.tolist()
    (choice,) = made.choices
    assert dict(zip(choice.synsets, choice.right, strict=True)) == {machine: False, bird: True}
    assert choice.span == (1, 2, 0, 0)
