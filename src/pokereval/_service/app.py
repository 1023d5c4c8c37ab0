"""Puts the routes together."""

from collections.abc import Collection
from importlib.resources import files

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp

from pokereval._base.errors import quoted
from pokereval._service import calculator
from pokereval._service.calls import CALLS
from pokereval._service.description import ABOUT, describe
from pokereval._service.dispatch import Dispatch
from pokereval._service.guard import Guard
from pokereval._service.lanes import Lanes
from pokereval._service.refusals import Refusal, wrong_method
from pokereval._service.results import Health
from pokereval._version import VERSION

_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # so that the modules of two releases are never mixed
}


def _add_page(app: FastAPI) -> None:
    """The files are read now, so no request names a path on the disk."""
    contents = {file.name: file.read_bytes() for file in files("pokereval._service").joinpath("page").iterdir()}

    async def page_file(request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in contents:
            raise HTTPException(404)
        return Response(contents[name], headers=_PAGE_HEADERS, media_type=_MEDIA_TYPES.get(name.rpartition(".")[2]))

    app.add_route("/", page_file, include_in_schema=False)
    app.add_route("/page/{name}", page_file, include_in_schema=False)


async def _health() -> Health:
    return Health(status="ok", version=VERSION)


async def _no_route(request: Request, error: HTTPException) -> Response:
    if error.headers:
        return wrong_method(request.scope, error.headers["Allow"]).response()
    message = f"there is no {quoted(request.scope['path'])}: /openapi.json lists the routes"
    return Refusal(404, "NotFound", message).response()


def make_app(lanes: Lanes, own_names: Collection[str] | None, origins: Collection[str]) -> ASGIApp:
    """`own_names` and `origins` are as a Guard takes them."""
    app = FastAPI(
        title="pokereval",
        version=VERSION,
        description=ABOUT,
        docs_url=None,  # FastAPI's two pages of documentation load their scripts from another site
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers={404: _no_route, 405: _no_route},
    )
    app.add_api_route("/health", _health, operation_id="health", summary="Say that the service is up.")
    _add_page(app)
    endpoints = {f"/v1/{name}": describe(app, f"/v1/{name}", call) for name, call in CALLS.items()}
    endpoints |= {f"/calculator/{endpoint.__name__}": endpoint for endpoint in calculator.ENDPOINTS}
    answering: ASGIApp = Dispatch(app, endpoints, lanes)
    if origins:
        answering = CORSMiddleware(
            answering, list(origins), allow_methods=["GET", "POST"], allow_headers=["*"], expose_headers=["Retry-After"]
        )
    return Guard(answering, own_names, origins)
