"""Say what each word of a text means, and how related two meanings are."""

from whichsense.api import (
    choose,
    disambiguate,
    disambiguator,
    evaluate,
    measure,
    score,
    similarity,
)
from whichsense.errors import DataError, Error, LimitError, UnknownError, UsageError
from whichsense.evaluation.reports import Report
from whichsense.lexicon.entries import Sense, Synset
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.loading import load
from whichsense.measures.explanation import Explanation
from whichsense.measures.measure import Measure
from whichsense.methods.disambiguator import Disambiguator
from whichsense.methods.words import Word, Words
from whichsense.signatures import VERSION as __version__  # noqa: N811

__all__ = [
    "DataError",
    "Disambiguator",
    "Error",
    "Explanation",
    "Lexicon",
    "LimitError",
    "Measure",
    "Report",
    "Sense",
    "Synset",
    "UnknownError",
    "UsageError",
    "Word",
    "Words",
    "__version__",
    "choose",
    "disambiguate",
    "disambiguator",
    "evaluate",
    "load",
    "measure",
    "score",
    "similarity",
]
