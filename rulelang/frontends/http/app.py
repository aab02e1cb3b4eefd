"""Puts the API together."""

import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache
from importlib.metadata import version
from typing import Any

import anyio
from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from rulelang.frontends.http import desk_routes, game_routes, jobs, refusals, rules_routes
from rulelang.frontends.http.folder import Folder
from rulelang.frontends.http.guard import Guard
from rulelang.frontends.http.lobby import Lobby
from rulelang.frontends.http.openapi import with_schemas
from rulelang.frontends.http.pages import Pages
from rulelang.frontends.http.services import Services
from rulelang.frontends.http.store import Store
from rulelang.frontends.http.streaming import Streams
from rulelang.frontends.http.workers import Workers

DOCS = "/api/docs"
_QUICK_WORKERS = 2
_REPORTS, _LONGER_FOR_A_REPORT = 2, 40
_ABOUT = """Play tabletop games, and ask about their rules, without knowing a rule.

Create a game, keep its tokens, and answer each prompt with the `version` of the state that showed it.
Every refusal is a `Problem`, and changes nothing."""


def create_app(
    store: Store, hosts: Sequence[str] | None, origins: Sequence[str], seconds: float, folder: Folder | None = None
) -> FastAPI:
    """`hosts` and `origins` are the Guard's. `seconds` is the time limit of a worker's job."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Any]]:
        for_odds = Workers(max(2, (os.cpu_count() or 1) // 2), seconds, '; "samples" gives an estimate')
        reports = Streams(_REPORTS, seconds * _LONGER_FOR_A_REPORT)
        services = Services(Lobby(store, seconds), Workers(_QUICK_WORKERS, seconds), for_odds, reports, folder)
        async with anyio.create_task_group() as tasks:
            for _ in range(_QUICK_WORKERS):
                tasks.start_soon(_warm_up, services.quick)
            yield {"services": services}
            tasks.cancel_scope.cancel()
        store.close()

    app = FastAPIOffline(
        title="rulelang",
        version=version("rulelang"),
        description=_ABOUT,
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=DOCS,
        redoc_url=None,
        static_url=f"{DOCS}/static",
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys(refusals.EXPECTED, refusals.handle),
    )
    for routes in (game_routes, rules_routes, desk_routes):
        app.include_router(routes.router)
    generated = app.openapi
    app.openapi = cache(lambda: with_schemas(generated()))  # type: ignore[method-assign]
    app.add_middleware(Guard, hosts=hosts, origins=origins)
    app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["*"], allow_headers=["*"])
    app.router.default = Pages()  # a mount would turn the API's 405s into 404s
    return app


async def _warm_up(workers: Workers) -> None:
    with suppress(refusals.Refusal):
        await workers.run(jobs.warm_up)
