"""Choose among definitions that the caller brings."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from whichsense.errors import UsageError, check_not_string
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.store import Array
from whichsense.model.encoder import Model
from whichsense.model.judge import ModelJudge
from whichsense.model.pieces import MEANING
from whichsense.model.priors import log_frequencies
from whichsense.model.vectors import check_english, synset_vectors
from whichsense.text.targets import passage_with_target

_SHARPNESS, _PRIOR_WEIGHT = 15.0, 0.35

_define = lru_cache(1 << 14)(Model.define)


def choose_definition(
    text: str,
    word: str | tuple[int, int],
    definitions: Sequence[str],
    model: Model,
    lexicon: Lexicon,
) -> list[float]:
    """The probability of each definition for the word where it stands."""
    check_not_string("definitions", definitions)
    if not isinstance(text, str):
        raise UsageError(f"a text must be a string, not {type(text).__name__}")
    if not len(definitions) or not all(isinstance(d, str) and d.strip() for d in definitions):
        raise UsageError("give at least one definition, each a string with words in it")
    check_english(lexicon)
    passage, target = passage_with_target(text, word, lexicon)
    tokens = range(target.first, target.last + 1)
    encoded = model.read(passage.words, passage.sentences, only=tokens)
    # The model learnt definitions under their lemmas.
    headword = " ".join(passage.slice(target.first, target.last).split())
    if senses := lexicon.lemmas.candidates(headword):
        sense = ModelJudge(passage, lexicon, model, encoded, narrows=True).narrow(tokens, senses)[0]
        headword = lexicon.lemmas.names[lexicon.sense_lemma[sense]].replace("_", " ")
    logits = definition_logits(model, lexicon, encoded.mean(tokens)[MEANING], headword, definitions)
    odds = np.exp((logits - logits.max()) / model.settings["definition_temperature"])
    return list((odds / odds.sum()).tolist())


def definition_logits(
    model: Model, lexicon: Lexicon, meaning: Array, headword: str, definitions: Sequence[str]
) -> Array:
    """Each definition's fit, plus a little of the prior of the word's senses that it resembles."""
    vectors = np.array([_define(model, headword, definition) for definition in definitions])
    logits = np.vecdot(vectors, meaning).astype(np.float64)
    if len(senses := np.array(lexicon.lemmas.candidates(headword), int)):
        known = synset_vectors(model, lexicon)[lexicon.store["sense_synset"][senses]]
        resemblance = np.exp(_SHARPNESS * np.vecdot(vectors[:, None], known))
        logits += (
            _PRIOR_WEIGHT * resemblance @ log_frequencies(lexicon, senses) / resemblance.sum(1)
        )
    return np.asarray(logits)
