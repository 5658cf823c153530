"""Names to objects. A measure or method is imported when first asked for."""

from __future__ import annotations

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import cache, lru_cache
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from whichsense.errors import UsageError, check_choice
from whichsense.evaluation.reports import PathLike, Report, evaluate_file, score_file
from whichsense.lexicon.lexicon import Lexicon
from whichsense.lexicon.loading import LexiconLike, load
from whichsense.measures.derived import Function, MeasureFunction, Scaled
from whichsense.measures.measure import Measure
from whichsense.methods.choice import Choice
from whichsense.methods.definitions import choose_definition
from whichsense.methods.disambiguator import Disambiguator
from whichsense.model.encoder import ModelLike, load_model
from whichsense.model.vectors import check_english

if TYPE_CHECKING:
    from whichsense.measures.arguments import Item
    from whichsense.methods.words import Words

MEASURES = {
    "path": "taxonomic:Path",
    "lch": "taxonomic:LeacockChodorow",
    "wup": "taxonomic:WuPalmer",
    "res": "taxonomic:Resnik",
    "lin": "taxonomic:Lin",
    "jcn": "taxonomic:JiangConrath",
    "hso": "hso:HirstStOnge",
    "lesk-o": "overlap:OriginalLesk",
    "lesk-e": "overlap:ExtendedLesk",
    "vector": "gloss_vectors:GlossVector",
    "combined": "combined:Combined",
    "random": "seeded:Random",
    "embedding": "embedding:Embedding",
    "blend": "blend:Blend",
}
METHODS = {
    "neural": "neural:Neural",
    "knowledge": "knowledge:Knowledge",
    "window": "window:Window",
    "sentence": "sentence:Sentence",
    "pagerank": "pagerank:PageRank",
    "simplified-lesk": "simplified_lesk:SimplifiedLesk",
    "first": "baselines:First",
    "random": "baselines:Random",
}
DEFAULT_MEASURE = "blend"
DEFAULT_METHOD = "neural"

MeasureLike = str | Measure | MeasureFunction


def measure(
    name: MeasureLike = DEFAULT_MEASURE,
    *,
    lexicon: LexiconLike = None,
    scaled: bool = False,
    **options: Any,
) -> Measure:
    """A measure by name, or from a function of two synsets. `scaled` puts it in 0..1.

    >>> round(measure("lin", ic="brown")("dog.n.01", "cat.n.01"), 4)
    0.8768
    """
    if isinstance(name, str) and "ic" not in measure_options(name):
        options.pop("ic", None)  # So that one call can serve in a loop over measures.
    if isinstance(name, Measure):
        if options or (lexicon is not None and load(lexicon).digest != name.lexicon.digest):
            raise UsageError(f"{name!r} has its options and lexicon already; set them on it")
        made = name
    elif callable(name):
        made = _build(Function, load(lexicon), function=name, **options)
    elif isinstance(name, str) and all(map(_is_constant, options.values())):
        made = _shared_measure(name, load(lexicon), **options)
    else:
        made = _build(_measure_class(name), load(lexicon), **options)
    in_range = made.bounds == (0, 1)
    return Scaled(made.lexicon, measure=made) if scaled and not in_range else made


def similarity(
    a: Item,
    b: Item,
    *,
    measure: MeasureLike = DEFAULT_MEASURE,
    pos: str | None = None,
    **options: Any,
) -> float:
    """How related two words or synsets are; by default in 0..1, as people would judge it.

    >>> similarity("crane", "truck") > similarity("crane", "noon")
    True
    """
    return _make_measure(measure, **options)(a, b, pos=pos)


def disambiguator(
    method: str = DEFAULT_METHOD,
    *,
    lexicon: LexiconLike = None,
    analysis: str | None = None,
    model: ModelLike = None,
    **options: Any,
) -> Disambiguator:
    """A method, ready to tag. docs/methods.md lists each one's options.

    All take `backoff`, `ties`, `min_confidence`, `explain` and `seed`. With `analysis="neural"`
    the model settles parts of speech and multiwords for a method that has none of its own.
    """
    kind = _method_class(method)
    accepted = _option_names(kind)
    given = options.get("measure")
    wordnet = given.lexicon if lexicon is None and isinstance(given, Measure) else load(lexicon)
    choice = Choice(**{f.name: options.pop(f.name) for f in fields(Choice) if f.name in options})
    if "measure" in accepted:
        chosen = options.get("measure", kind.default_measure)
        options["measure"] = _measures(chosen, wordnet, ic=options.pop("ic", None), model=model)
    shared = {"seed": choice.seed, "model": model}
    scorer = _build(kind, wordnet, **options, **{k: v for k, v in shared.items() if k in accepted})
    analysis = analysis or ("neural" if scorer.model else "rules")
    check_choice(
        f"analysis for {method}", analysis, ("neural",) if scorer.model else ("rules", "neural")
    )
    if analysis == "rules":
        if model is not None and "measure" not in accepted:
            raise UsageError(f"{method} uses no model; drop it, or ask for the neural analysis")
        return Disambiguator(scorer, choice)
    check_english(wordnet)
    return Disambiguator(scorer, choice, load_model(model))


def disambiguate(text: str, *, method: str = DEFAULT_METHOD, **options: Any) -> Words:
    """The words of `text` with their senses. Options are those of `disambiguator`.

    >>> disambiguate("She sat on the bank of the river.")[1].sense.key
    'bank%1:17:01::'
    """
    return disambiguator(method, **options)(text)


def choose(
    text: str,
    word: str | tuple[int, int],
    definitions: Sequence[str],
    *,
    model: ModelLike = None,
    lexicon: LexiconLike = None,
) -> list[float]:
    """The probability of each definition for a word of `text`, given as itself or as a span.

    >>> choose("Sign the note.", "note", ["a short letter", "a musical tone"])[0] > 0.5
    True
    """
    return choose_definition(text, word, definitions, load_model(model), load(lexicon))


def evaluate(
    wsd: Disambiguator,
    data_path: PathLike,
    key_path: PathLike | None = None,
    key_map: PathLike | None = None,
) -> Report:
    """Tag a data set's targets and score them. SemCor needs no key."""
    return evaluate_file(wsd, data_path, key_path, key_map)


def score(
    answers_path: PathLike,
    key_path: PathLike,
    key_map: PathLike | None = None,
    *,
    lexicon: LexiconLike = None,
) -> Report:
    """Score a file of answers by the official fine-grained scheme."""
    return score_file(answers_path, key_path, key_map, load(lexicon))


def measure_options(name: str) -> list[str]:
    return _option_names(_measure_class(name))


def method_options(name: str) -> list[str]:
    return _option_names(_method_class(name))


_make_measure = measure


def _method_class(name: str) -> Any:
    check_choice("method", name, METHODS)
    return resolve_name(f"whichsense.methods.{METHODS[name]}")


def _measure_class(name: str) -> Any:
    check_choice("measure", name, MEASURES)
    return resolve_name(f"whichsense.measures.{MEASURES[name]}")


def _is_constant(value: object) -> bool:
    """Whether a measure made with this option can be kept: a file or a list may change."""
    return isinstance(value, int | None) or (
        isinstance(value, str) and not Path(value[:255]).exists()
    )


@lru_cache(maxsize=32)
def _shared_measure(name: str, lexicon: Lexicon, **options: Any) -> Measure:
    made: Measure = _build(_measure_class(name), lexicon, **options)
    return made


def _measures(chosen: Any, lexicon: Lexicon, **offered: Any) -> Any:
    """One measure or an ensemble. Each named one takes those of the offered options that it has."""
    several = isinstance(chosen, list | tuple | Mapping)
    weights = (
        chosen
        if isinstance(chosen, Mapping)
        else dict.fromkeys(chosen if several else [chosen], 1.0)
    )
    offered = {key: value for key, value in offered.items() if value is not None}
    made = {}
    for one, weight in weights.items():
        names = measure_options(one) if isinstance(one, str) else ()
        options = {key: value for key, value in offered.items() if key in names}
        made[measure(one, lexicon=lexicon, **options)] = weight
        if "ic" in offered and isinstance(one, Measure):
            raise UsageError(f"{one!r} has its options already; set `ic` on it")
    if not made:
        raise UsageError("an ensemble needs at least one measure")
    return made if several else next(iter(made))


@cache
def _option_names(kind: Any) -> list[str]:
    return [name for name in inspect.signature(kind).parameters if name != "lexicon"]


def _build(kind: Any, lexicon: Lexicon, **options: Any) -> Any:
    names = _option_names(kind)
    for option in options.keys() - names:
        what = getattr(kind, "name", "a function")
        raise UsageError(f"{what} has no option {option!r}; it takes: {', '.join(names) or 'none'}")
    return kind(lexicon, **options)
