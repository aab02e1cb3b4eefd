"""Refuses a request before any route sees it: from a foreign host or page, too large, or not JSON."""

from asyncio import CancelledError
from collections.abc import Collection
from contextlib import suppress
from ipaddress import ip_address

from pydantic_core import from_json
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulelang.frontends.http.refusals import Refusal, refusal, response_for
from rulelang.language import limits


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.strip("[]")).is_loopback
    return host.lower() == "localhost"


def is_own_page(request: Request) -> bool:
    """Whether it comes from this machine, and from no other site's page, whatever the server's options let in."""
    peer, here = request.client.host if request.client else "", request.scope["server"][0]
    host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
    name = _without_port(host)
    is_from_here = (is_loopback(peer) or peer == here) and (is_loopback(name) or name.strip("[]") == here)
    return is_from_here and (origin is None or origin.lower().partition("://")[2] == host)


def _without_port(host: str) -> str:
    return host if host.endswith("]") else host.rsplit(":", 1)[0]


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str] | None, origins: Collection[str]) -> None:
        """`hosts` are the names allowed besides loopback's. With None, any is."""
        self.app, self.hosts, self.origins = app, hosts, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope, receive)
        try:
            self._check_source(request.headers)
            unread: list[Message] = [{"type": "http.request", "body": await _body(request)}]
        except Refusal as refused:
            return await response_for(refused)(scope, receive, send)
        except ClientDisconnect:
            return None

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        try:
            return await self.app(scope, receive_again, send)
        except CancelledError:  # how uvicorn ends a long poll when it is told to stop
            with suppress(RuntimeError):  # the reply had begun
                await response_for(refusal("unavailable", "the server is stopping"))(scope, receive, send)

    def _check_source(self, headers: Headers) -> None:
        """A page elsewhere can point its own name at loopback, or post to it blind."""
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name = _without_port(host)
        if self.hosts is not None and not is_loopback(name) and name not in self.hosts:
            raise refusal("forbidden", f'this server does not answer to "{name[:100]}"; see --allow-host')
        if origin and origin.lower().partition("://")[2] != host and {origin, "*"}.isdisjoint(self.origins):
            raise refusal("forbidden", f'pages from "{origin[:100]}" may not use this server; see --allow-origin')


async def _body(request: Request) -> bytes:
    _check_size(int(request.headers.get("content-length", 0)))
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        _check_size(len(body))
    if body:
        _check_json(body, request.headers.get("content-type", ""))
    return bytes(body)


def _check_size(size: int) -> None:
    if size > limits.SAVE_BYTES:
        raise refusal("too_large", f"the body is larger than the limit of {limits.SAVE_BYTES:,} bytes")


def _check_json(body: bytearray, content_type: str) -> None:
    """More strictly than the routes' parser, which takes NaN, half a surrogate pair and any depth."""
    if not content_type.lower().startswith("application/json"):
        raise refusal("bad_request", "send the body with the header Content-Type: application/json")
    try:
        from_json(body, allow_inf_nan=False)
    except ValueError as error:
        raise refusal("bad_request", f"the body is not JSON, or is cut short: {error}") from None
