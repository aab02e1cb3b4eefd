"""`rulelang serve`: the HTTP API and the workbench."""

import logging
import os
import re
import socket
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulelang.frontends.cli import options
from rulelang.frontends.cli.refusals import refusal
from rulelang.frontends.cli.terminal import say

if TYPE_CHECKING:
    from rulelang.frontends.http.folder import Folder

_WEB_EXTRA = ("fastapi", "fastapi_offline", "uvicorn")
_ORIGIN = re.compile(r"\*|null|[a-z][a-z0-9+.-]*://[^/\s]+")


@click.command()
@click.argument("folder", required=False, help="A game's folder, for the workbench to open and save to.")
@click.option("--host", metavar="ADDRESS", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@options.number("--port", 8000, "0 picks a free one.", least=0, most=65535)
@options.file("--database", help="Where games are kept. By default, in your settings folder.")
@click.option("--allow-origin", metavar="URL", multiple=True, help="Let pages from there use the API. Repeatable.")
@click.option(
    "--allow-host", metavar="NAME", multiple=True, help="Answer to this name too, as behind a proxy. Repeatable."
)
@options.number("--time-limit", 30, "Seconds for any one request.", most=86_400)
def command(
    folder: str | None,
    host: str,
    port: int,
    database: Path | None,
    allow_origin: Sequence[str],
    allow_host: Sequence[str],
    time_limit: int,
) -> None:
    if not all(map(find_spec, _WEB_EXTRA)):
        raise refusal("rulelang serve needs the web extra", 'in the rulelang folder, run: pip install ".[web]"')
    import uvicorn

    from rulelang.frontends.http.app import DOCS, create_app
    from rulelang.frontends.http.guard import is_loopback
    from rulelang.frontends.http.store import Store

    origins = list(map(_origin, allow_origin))
    database = database or Path(click.get_app_dir("rulelang")) / "games.sqlite"
    listener, store = _listen(host, port), Store(database)
    served = None if folder is None else _opened(Path(folder), database)
    address, port = listener.getsockname()[:2]
    hosts = [name.lower() for name in (host, *allow_host)] if allow_host or is_loopback(address) else None
    app = create_app(store, hosts, origins, time_limit, served)
    url = _url(address, port)
    if served:
        here = _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address), port)
        say("Open ", (f"{here}/#key={served.key}", "bold"))
        say(f"Edits made there are saved to {served.path}. Without the key, the page has only the shipped games.")
    say("Serving on ", (f"{url}/", "bold"))
    say(f"The API is described at {url}{DOCS}")
    say((f"Games are kept in {database}. Ctrl-C stops the server.", "dim"))
    if not is_loopback(address):
        say(("Anyone who can reach this address can start games, and tokens travel unencrypted.", "yellow"))
    print(end="", flush=True)
    os.environ["PYTHONSAFEPATH"] = "1"  # or worker processes would import from the current folder
    sys.setswitchinterval(0.0005)  # or each step of a quick request waits 5 ms for a slow game's thread
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
    logging.getLogger("uvicorn.error").addFilter(lambda record: not server.should_exit)  # a cut long poll is no error
    server.run([listener])


def _opened(path: Path, database: Path) -> "Folder":
    """Refuses at once a folder that the page could not open."""
    from rulelang.frontends.http import describing, refusals
    from rulelang.frontends.http.folder import Folder, kept_secret

    if not path.is_dir():
        raise refusal(f'there is no folder called "{path}"', "name a game's folder; rulelang new starts one")
    try:
        folder = Folder(path, kept_secret(database.with_name(f"{database.name}.key")))
        describing.of_folder(folder.name, folder.texts()[0])
    except OSError as error:
        raise refusal(f'"{error.filename}" cannot be used: {str(error.strerror).lower()}', "see --database") from None
    except refusals.Refusal as refused:
        raise refusal(refused.problem.message, "name a game's folder; rulelang new starts one") from None
    return folder


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _origin(given: str) -> str:
    if not _ORIGIN.fullmatch(origin := given.lower().removesuffix("/")):
        raise click.BadParameter("an origin reads like http://localhost:5173", param_hint="--allow-origin")
    return origin


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0].lower()
        raise refusal(f"the server cannot listen on {host}, port {port}: {cause}", "see --host and --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or each reply waits 40 ms for an ACK
    return listener
