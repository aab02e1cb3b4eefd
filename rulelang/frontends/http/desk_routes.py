"""Routes for a designer's own files: picked in the page, or in the folder that the server was given."""

import hmac
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from rulelang.frontends.http import archives, describing, drafting, jobs, reports, requests, responses, sorting
from rulelang.frontends.http.folder import Folder
from rulelang.frontends.http.guard import is_own_page
from rulelang.frontends.http.refusals import documented, refusal
from rulelang.frontends.http.services import Shared

router = APIRouter(prefix="/api", tags=["your own files"], responses=documented(400, 403, 413, 422, 503))
_KEY = HTTPBearer(auto_error=False, scheme_name="FolderKey", description="The key that `rulelang serve FOLDER` prints.")
_ZIP = "application/zip"


@router.post("/open")
async def open_files(body: requests.Picked, shared: Shared) -> responses.Opened:
    """Says what each file is and where it belongs. Nothing is kept."""
    return await shared.quick.run(sorting.opened, body)


@router.post("/new")
async def new_game(body: requests.Title, shared: Shared) -> responses.OwnGame:
    """The files that `rulelang new` would write. Nothing is kept."""
    return await shared.quick.run(jobs.new_game, body.name)


@router.post("/zip", response_class=Response, responses={200: {"content": {_ZIP: {}}}})
async def zip_game(body: requests.GameFiles, shared: Shared) -> Response:
    """A game's folder as one file."""
    return Response(await shared.quick.run(archives.packed, body.folder, body.files), media_type=_ZIP)


async def _folder(
    request: Request, shared: Shared, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_KEY)]
) -> Folder:
    if shared.folder is None:
        raise refusal("not_found", "this server was started without a folder")
    if not is_own_page(request):
        raise refusal("forbidden", "the folder is only for the workbench, on the machine that serves it")
    if not hmac.compare_digest(bearer.credentials.encode() if bearer else b"", shared.folder.key.encode()):
        raise refusal("bad_token", "the folder opens only from the address that rulelang serve printed")
    return shared.folder


Owned = Annotated[Folder, Depends(_folder)]


@router.get("/folder", responses=documented(401, 404))
async def read_folder(
    folder: Owned, shared: Shared, stamp: Annotated[str | None, Query(description="From the last reply.")] = None
) -> responses.Served:
    """The served folder's game, unless nothing has changed since `stamp`."""
    now = await to_thread.run_sync(folder.stamp)
    if now == stamp:
        return responses.Served(path=str(folder.path), stamp=now, game=None)
    texts, left = await to_thread.run_sync(folder.texts)
    game = await shared.quick.run(describing.of_folder, folder.name, texts)
    return responses.Served(path=str(folder.path), stamp=now, game=game, left=left)


@router.put("/folder", status_code=204, responses=documented(401, 404, 409))
def write_file(body: requests.FileChange, folder: Owned) -> None:
    """Writes one file whole, or not at all. It is refused as "stale" if the file no longer holds `was`."""
    folder.write(body.name, body.text, body.was)


# ---- For the workbench alone. These are no part of the API, and may change.


@router.post("/report", include_in_schema=False)
async def report(body: reports.Report, shared: Shared) -> StreamingResponse:
    return StreamingResponse(shared.reports.lines(reports.make, body), media_type="application/x-ndjson")


@router.post("/enlist", include_in_schema=False)
async def enlist(body: drafting.Enlisting, shared: Shared) -> drafting.Drafted:
    return await shared.quick.run(drafting.enlisted, body)


@router.post("/keep", include_in_schema=False)
async def keep_as_an_example(body: drafting.Keeping, shared: Shared) -> drafting.Drafted:
    return await shared.quick.run(drafting.kept_example, body)
