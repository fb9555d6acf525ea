"""Puts every route behind the gate."""

import asyncio
import time
from collections.abc import Callable, Iterable

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from ..table.bench import Bench
from ..table.table import Table
from .access import access_routes
from .box import box_routes
from .gate import Gate
from .live import MAX_STREAMS
from .looking_back import looking_back_routes
from .page import Page
from .phone import phone_routes
from .reference import DescribedApp, reference_routes
from .refusals import malformed
from .routes import api_routes
from .views import Views
from .visitors import Pairing


def create_app(
    table: Table,
    views: Views,
    token: str | Pairing,
    allowed_hosts: Iterable[str] = (),
    bench: Bench | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> FastAPI:
    """Phones pair by opening `/?token=TOKEN`. With no bench, the box cannot be changed."""
    pairing = Pairing(token) if isinstance(token, str) else token
    app = DescribedApp(title="teatable", version="1", openapi_url=None)
    page, slots = Page(table, views, bench), asyncio.Semaphore(MAX_STREAMS)
    # For routes that are added later, such as the demo's.
    app.state.templates, app.state.slots = page.templates, slots
    app.include_router(api_routes(table, slots))
    app.include_router(phone_routes(table, page, slots))
    app.include_router(looking_back_routes(table, page))
    app.include_router(access_routes(pairing, page.templates))
    app.include_router(reference_routes(app, page.templates))
    if bench:
        app.include_router(box_routes(table, bench, page.templates, slots))
    app.mount("/static", StaticFiles(packages=[(__package__, "static"), (views.package, "static")]))
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Gate, pairing=pairing, allowed_hosts=tuple(allowed_hosts), templates=page.templates, clock=clock)
    app.exception_handler(RequestValidationError)(malformed)
    return app
