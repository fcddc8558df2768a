"""The REST API, and the web demo's files."""

import socket
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import uvicorn
from anyio import CapacityLimiter, to_thread
from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paradetect.batching import cores
from paradetect.detector import Detector
from paradetect.errors import ParadetectError
from paradetect.presets import Preset, presets
from paradetect.reading import MAX_CHARACTERS
from paradetect.result import Result
from paradetect.rule import Band
from paradetect.theme import COLOURS

MAX_BATCH_PAIRS = 10_000
MAX_BODY_BYTES = 10_000_000
WEB = Path(__file__).with_name("web")
PAGE_POLICY = "default-src 'self'; img-src data:"

Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]


class Pair(BaseModel):
    text_a: Text = Field(examples=["How can I improve my English speaking skills?"])
    text_b: Text = Field(examples=["What are the best ways to get better at spoken English?"])


class FilledPair(Pair):
    """Neither text is blank."""

    # The detector refuses a blank text in its own words; this only tells clients beforehand.
    model_config = ConfigDict(
        json_schema_extra={"patternProperties": {"^text_[ab]$": {"pattern": r"[^\s\x1c-\x1f\x85]"}}}
    )


def _as_object(pair: Any) -> Any:
    two = isinstance(pair, list) and len(pair) == 2
    return {"text_a": pair[0], "text_b": pair[1]} if two else pair


ObjectOrArray = Annotated[
    Pair, BeforeValidator(_as_object, json_schema_input_type=Pair | tuple[Text, Text])
]


class Batch(BaseModel):
    pairs: list[ObjectOrArray] = Field(max_length=MAX_BATCH_PAIRS, fail_fast=True)


class Results(BaseModel):
    results: list[Result]


class Health(BaseModel):
    status: str = "ok"
    model: str
    calibrated: bool
    band: Band = Field(description="The cosine rule.")
    gate: float | None = Field(description="The cosine from which the verifier reads a pair.")
    verifier_band: Band | None = Field(description="The rule on the verifier's probability.")
    limits: dict[str, int]


class Demo(BaseModel):
    colours: dict[str, str]
    presets: list[Preset]


class BodyLimit:
    """Refuse a body by its declared size or, if it declares none, as soon as it is too large."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        declared = int(dict(scope.get("headers", [])).get(b"content-length", 0))
        received = 0

        async def limited() -> Message:
            nonlocal received
            if declared <= MAX_BODY_BYTES:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= MAX_BODY_BYTES:
                    return message
            raise HTTPException(
                413, f"The body is over {MAX_BODY_BYTES:,} bytes. Send it in parts."
            )

        await self.app(scope, limited, send)


def create_app(detector: Detector) -> FastAPI:
    app = FastAPI(title="paradetect", version=version("paradetect"), redoc_url=None)
    app.add_middleware(BodyLimit)
    app.mount("/static", StaticFiles(directory=WEB))
    # Separate queues: batches wait for each other, and single pairs never wait for a batch.
    singles, batches = CapacityLimiter(2 * cores()), CapacityLimiter(1)
    refusals: dict[int | str, Any] = {
        400: {"description": "The body is not UTF-8 text."},
        413: {"description": "The body is too large."},
    }

    @app.post("/score", responses=refusals)
    async def score(pair: FilledPair) -> Result:
        """Judge one pair. An empty text is an error."""
        return await to_thread.run_sync(detector.score, pair.text_a, pair.text_b, limiter=singles)

    @app.post("/score/batch", responses=refusals)
    async def score_batch(batch: Batch) -> Results:
        """Judge many pairs, in order. One with an empty text gets a note and no verdict."""
        pairs = [(pair.text_a, pair.text_b) for pair in batch.pairs]
        results = await to_thread.run_sync(detector.score_pairs, pairs, limiter=batches)
        return Results(results=results)

    @app.get("/health")
    async def health() -> Health:
        """The model, its operating point and the limits on requests."""
        settings = detector.settings
        return Health(
            model=settings.name,
            calibrated=settings.calibration is not None,
            band=settings.band,
            gate=settings.verifier.gate if settings.verifier else None,
            verifier_band=settings.verifier.band if settings.verifier else None,
            limits={
                "text_characters": MAX_CHARACTERS,
                "batch_pairs": MAX_BATCH_PAIRS,
                "body_bytes": MAX_BODY_BYTES,
            },
        )

    @app.get("/", include_in_schema=False)
    def page() -> FileResponse:
        return FileResponse(WEB / "index.html", headers={"Content-Security-Policy": PAGE_POLICY})

    @app.get("/demo", include_in_schema=False)
    def demo() -> Demo:
        return Demo(colours=COLOURS, presets=presets())

    @app.exception_handler(ParadetectError)
    async def refuse(_request: Request, error: ParadetectError) -> JSONResponse:
        return _unprocessable([{"loc": ["body"], "msg": str(error), "type": "value_error"}])

    @app.exception_handler(RequestValidationError)
    async def invalid(_request: Request, error: RequestValidationError) -> JSONResponse:
        return _unprocessable(list(error.errors()))

    return app


def serve(detector: Detector, host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise ParadetectError(
            f"Cannot listen on {host}:{port} ({error.strerror}). Try another --port or --host."
        ) from None
    # Connections inherit this; without it each kept-alive reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = f"[{host}]" if family == socket.AF_INET6 else host
    address = f"http://{name}:{listener.getsockname()[1]}"
    print(f"Serving {detector.settings.name} at {address} (API docs: {address}/docs)", flush=True)
    uvicorn.Server(uvicorn.Config(create_app(detector), log_level="warning")).run([listener])


def _unprocessable(problems: list[dict[str, Any]]) -> JSONResponse:
    """FastAPI's usual 422, less the copy of the input, which may be megabytes long."""
    detail = [{key: problem[key] for key in ("loc", "msg", "type")} for problem in problems]
    return JSONResponse({"detail": detail}, 422)
