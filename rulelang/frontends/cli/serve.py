"""`rulelang serve`: the HTTP API and the workbench."""

import logging
import os
import re
import socket
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from rulelang.frontends.cli.terminal import say
from rulelang.language.diagnostics import Diagnostic, RulesError

_WEB_EXTRA = ("fastapi", "fastapi_offline", "uvicorn")
_ORIGIN = re.compile(r"\*|null|[a-z][a-z0-9+.-]*://[^/\s]+")


def command(
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")] = 8000,
    database: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where games are kept. By default, in your settings folder.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Let pages from there use the API. Repeatable.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Answer to this name too, as behind a proxy. Repeatable.")
    ] = None,
    time_limit: Annotated[
        int, typer.Option(metavar="SECONDS", min=1, max=86_400, help="For odds, a check, or opening a game.")
    ] = 30,
) -> None:
    if not all(map(find_spec, _WEB_EXTRA)):
        raise _fault("rulelang serve needs the web extra", 'in the rulelang folder, run: pip install ".[web]"')
    import uvicorn

    from rulelang.frontends.http.app import DOCS, create_app
    from rulelang.frontends.http.guard import is_loopback
    from rulelang.frontends.http.store import Store

    origins = list(map(_origin, allow_origin or ()))
    database = database or Path(typer.get_app_dir("rulelang")) / "games.sqlite"
    listener = _listen(host, port)
    address, port = listener.getsockname()[:2]
    hosts = [name.lower() for name in (host, *(allow_host or ()))] if allow_host or is_loopback(address) else None
    app = create_app(Store(database), hosts, origins, time_limit)
    url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
    say("Serving on ", (f"{url}/", "bold"))
    say(f"The API is described at {url}{DOCS}")
    say((f"Games are kept in {database}. Ctrl-C stops the server.", "dim"))
    if not is_loopback(address):
        say(("Anyone who can reach this address can start games, and tokens travel unencrypted.", "yellow"))
    print(end="", flush=True)
    os.environ["PYTHONSAFEPATH"] = "1"  # or worker processes would import from the current folder
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
    logging.getLogger("uvicorn.error").addFilter(lambda record: not server.should_exit)  # a cut long poll is no error
    server.run([listener])


def _origin(given: str) -> str:
    if not _ORIGIN.fullmatch(origin := given.lower().removesuffix("/")):
        raise typer.BadParameter("an origin reads like http://localhost:5173", param_hint="--allow-origin")
    return origin


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0].lower()
        raise _fault(f"the server cannot listen on {host}, port {port}: {cause}", "see --host and --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or each reply waits 40 ms for an ACK
    return listener


def _fault(message: str, hint: str) -> RulesError:
    return RulesError([Diagnostic("", 0, 0, message, hint)])
