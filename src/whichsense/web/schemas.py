"""Requests with their limits, and responses, under the command line's field names."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, model_validator

from whichsense import api
from whichsense.lexicon.counts import bundled_sources

MAX_BODY = 1_000_000
MAX_CHARACTERS = 100_000
MAX_EXPLAINED_CHARACTERS = 3000
MAX_TEXTS = 1000
MAX_PAIRS = 1000
MAX_DEFINITIONS = 100
MAX_WINDOW = 51
MAX_WORD = 200


def _one_of(names: Any) -> Any:
    return Literal[tuple(names)]


MethodName: TypeAlias = _one_of(api.METHODS)  # type: ignore[valid-type]
MeasureName: TypeAlias = _one_of(api.MEASURES)  # type: ignore[valid-type]
# Only the bundled counts, so that no request names a file.
CountsName: TypeAlias = _one_of(bundled_sources())  # type: ignore[valid-type]
Pos = Literal["n", "v", "a", "r"]
Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]
Word = Annotated[str, Field(min_length=1, max_length=MAX_WORD)]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class TagRequest(_Request):
    """Give `text` or `texts`. `measure` and `ic` are for window and sentence."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"text": "A crane lifted the beams."}]}
    )

    text: Text | None = None
    texts: Annotated[list[Text], Field(max_length=MAX_TEXTS)] | None = None
    method: MethodName = api.DEFAULT_METHOD
    measure: MeasureName | None = None
    ic: CountsName | None = None
    window: Annotated[int, Field(ge=2, le=MAX_WINDOW)] | None = None
    threshold: float | None = None
    backoff: Literal["first", "random", "none"] = "first"
    ties: Literal["first", "all"] = "first"
    min_confidence: Annotated[float, Field(ge=0, le=1)] = 0
    explain: bool = False
    ranking: Annotated[int, Field(ge=0, le=20, description="How many ranked senses to list.")] = 0

    @property
    def size(self) -> int:
        return sum(map(len, self.texts or [self.text or ""]))

    @model_validator(mode="after")
    def _within_limits(self) -> "TagRequest":
        if (self.text is None) == (self.texts is None):
            raise ValueError("give either text or texts")
        if self.size > (limit := MAX_EXPLAINED_CHARACTERS if self.explain else MAX_CHARACTERS):
            raise ValueError(f"the text is over {limit:,} characters in all; send it in parts")
        return self


class ChooseRequest(_Request):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"text": "Sign the note.", "word": "note", "definitions": ["a letter", "a tone"]}
            ]
        }
    )

    text: Text
    word: Word | tuple[int, int]
    definitions: Annotated[
        list[Annotated[str, Field(min_length=1, max_length=1000)]],
        Field(min_length=1, max_length=MAX_DEFINITIONS),
    ]


class SimilarityRequest(_Request):
    """Give `a` and `b`, or `pairs`, where an unknown word scores null."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"a": "crane", "b": "truck"}]})

    a: Word | None = None
    b: Word | None = None
    pairs: Annotated[list[tuple[Word, Word]], Field(max_length=MAX_PAIRS)] | None = None
    measure: MeasureName = api.DEFAULT_MEASURE
    ic: CountsName | None = None
    pos: Pos | None = None
    scaled: bool = False
    explain: bool = False

    @model_validator(mode="after")
    def _one_form(self) -> "SimilarityRequest":
        if (self.a is None, self.b is None) != (self.pairs is not None,) * 2 or (
            self.explain and self.a is None
        ):
            raise ValueError("give either a and b, or pairs; only a and b can be explained")
        return self


class _Response(BaseModel):
    model_config = ConfigDict(extra="allow")


class Problem(_Response):
    detail: str


class Meaning(_Response):
    key: str | None
    synset: str
    name: str
    definition: str


class TaggedWord(Meaning):
    text: str
    start: int
    end: int
    lemma: str
    pos: Pos
    supersense: str
    confidence: float
    fallback: bool


class TaggedText(_Response):
    id: int
    words: list[TaggedWord]


class TaggedOne(_Response):
    words: list[TaggedWord]
    signature: str


class TaggedMany(_Response):
    results: list[TaggedText]
    signature: str


class Chosen(_Response):
    definitions: list[str]
    probabilities: list[float]


class ScoredOne(_Response):
    measure: str
    score: float | None
    a: Meaning
    b: Meaning
    signature: str


class ScoredPair(_Response):
    a: str
    b: str
    score: float | None


class ScoredMany(_Response):
    pairs: list[ScoredPair]
    signature: str


class Entry(Meaning):
    lemma: str | None
    pos: Pos
    supersense: str
    count: int
    lemmas: list[str]
    examples: list[str]
    relations: dict[str, list[str]]


class Health(_Response):
    status: Literal["ok"]
    version: str
    lexicon: str
