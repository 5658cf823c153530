"""The JSON API."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from whichsense import api
from whichsense.formats.jsonl import to_json
from whichsense.lexicon.lookup import look_up
from whichsense.signatures import VERSION
from whichsense.web import schemas
from whichsense.web.service import Service, tagging_cost

_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Problem, "description": description}
    for status, description in {
        400: "The body cannot be read, or the Host header is not this machine's",
        404: "An unknown word or id",
        413: "The body is too large",
        422: "A value is wrong or past its limit",
    }.items()
}
_PAIR_COST = 10


def json_response(value: Any, status: int = 200) -> Response:
    return Response(to_json(value), status, media_type="application/json")


def api_routes(service: Service) -> APIRouter:
    router = APIRouter(prefix="/api", responses=_PROBLEMS)

    async def answer(work: Callable[[], Any], size: int = 0) -> Response:
        return await service.run(lambda: json_response(work()), size)

    @router.post("/tag", response_model=schemas.TaggedOne | schemas.TaggedMany)
    async def tag(request: schemas.TagRequest) -> Response:
        """Give each word of a text, or of each of several, its sense."""
        size = tagging_cost(request.size, request.method, explain=request.explain)
        return await answer(lambda: _tag(service, request), size)

    @router.post("/choose", response_model=schemas.Chosen)
    async def choose(request: schemas.ChooseRequest) -> Response:
        """Pick among your own definitions for a word, given as itself or as [start, end]."""
        size = len(request.text) + sum(map(len, request.definitions))
        return await answer(lambda: _choose(service, request), size)

    @router.post("/similarity", response_model=schemas.ScoredOne | schemas.ScoredMany)
    async def similarity(request: schemas.SimilarityRequest) -> Response:
        """Score two words or ids, or a list of pairs."""
        return await answer(
            lambda: _similarity(service, request), _PAIR_COST * len(request.pairs or ())
        )

    @router.get("/lookup", response_model=list[schemas.Entry])
    async def lookup(
        word: Annotated[str, Query(min_length=1, max_length=schemas.MAX_WORD, examples=["crane"])],
        pos: schemas.Pos | None = None,
    ) -> Response:
        """List a word's senses, or the one synset that an id names."""
        return await answer(lambda: look_up(service.lexicon, word, pos))

    @router.get("/health", response_model=schemas.Health)
    async def health() -> Response:
        return json_response(
            {"status": "ok", "version": VERSION, "lexicon": service.lexicon.signature}
        )

    return router


def _tag(service: Service, request: schemas.TagRequest) -> dict[str, Any]:
    wsd = service.disambiguator(**request.model_dump(exclude={"text", "texts", "ranking"}))

    def words(text: str) -> list[dict[str, Any]]:
        return [word.to_dict(ranking=request.ranking) for word in wsd(text)]

    if request.text is not None:
        return {"words": words(request.text), "signature": wsd.signature}
    results = [{"id": at, "words": words(text)} for at, text in enumerate(request.texts or ())]
    return {"results": results, "signature": wsd.signature}


def _choose(service: Service, request: schemas.ChooseRequest) -> dict[str, Any]:
    probabilities = api.choose(**request.model_dump(), model=service.model, lexicon=service.lexicon)
    return {"definitions": request.definitions, "probabilities": probabilities}


def _similarity(service: Service, request: schemas.SimilarityRequest) -> dict[str, Any]:
    measure = service.measure(request.measure, request.ic, scaled=request.scaled)
    if request.pairs is None:
        explanation = measure.explain(request.a, request.b, pos=request.pos)
        return {**explanation.to_dict(evidence=request.explain), "signature": measure.signature}
    a, b = ([pair[side] for pair in request.pairs] for side in (0, 1))
    scores = measure.pairs(a, b, pos=request.pos, unknown="nan").tolist()
    pairs = [{"a": x, "b": y, "score": score} for x, y, score in zip(a, b, scores, strict=True)]
    return {"pairs": pairs, "signature": measure.signature}
