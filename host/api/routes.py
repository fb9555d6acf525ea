"""The public routes, which docs/api.md describes."""

import asyncio

from fastapi import APIRouter, HTTPException
from fastapi.responses import PlainTextResponse, Response
from sse_starlette import ServerSentEvent

from ..table.commands import Command, RefusedError, StaleError
from ..table.summary import Summary
from ..table.table import Table
from .downloads import download
from .live import Feed, Stream
from .refusals import refusals


def api_routes(table: Table, slots: asyncio.Semaphore) -> APIRouter:
    routes = APIRouter(prefix="/api")
    summaries = Feed(table, lambda snapshot: snapshot.summary.model_dump_json())

    @routes.get("/summary")
    def summary() -> Summary:
        """The table as it is now."""
        return table.snapshot().summary

    @routes.get("/events", response_class=Stream, responses={200: {"model": Summary}})
    async def events() -> Response:
        """Server-sent events, each with the summary as its data: on connecting, and at every change."""
        return Stream(summaries, slots, ServerSentEvent(comment="beat", sep="\n"))

    @routes.post("/commands", responses=refusals(400, 409, 413, 422))
    def commands(command: Command) -> Summary:
        """Carry out a command. One made on an older revision gets 409, and one that cannot be done gets 422."""
        try:
            return table.command(command)
        except RefusedError as error:
            raise HTTPException(409 if isinstance(error, StaleError) else 422, str(error)) from error

    @routes.get("/recording", response_class=PlainTextResponse, responses=refusals(404))
    def recording() -> Response:
        """What the readers and phones said in this game, for `teatable replay`."""
        path = table.recording()
        if path is None:
            raise HTTPException(404, "There is no recording yet. A game with hidden cards shares it once it is over.")
        try:
            # Read at once: the file grows while it is sent.
            lines = path.read_bytes()
        except OSError as error:
            raise HTTPException(404, f"The recording cannot be read: {error.strerror}.") from error
        return download("game.rec", lines, "text/plain")

    return routes
