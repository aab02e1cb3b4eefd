"""What the routes share."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from rulelang.frontends.http.folder import Folder
from rulelang.frontends.http.lobby import Lobby
from rulelang.frontends.http.streaming import Streams
from rulelang.frontends.http.workers import Workers, client


class Services(NamedTuple):
    lobby: Lobby
    quick: Workers  # for what an editor or a new game waits on
    slow: Workers  # for odds
    reports: Streams
    folder: Folder | None


async def _services(request: Request) -> Services:
    client.set(request.client.host if request.client else "")
    services: Services = request.state.services
    return services


Shared = Annotated[Services, Depends(_services)]
