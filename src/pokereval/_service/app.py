"""Puts the routes together."""

from collections.abc import Callable, Collection
from importlib.resources import files
from inspect import getdoc

from fastapi import FastAPI
from pydantic import create_model
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response

from pokereval._base.errors import quoted
from pokereval._base.limits import MOST_BODY_BYTES, MOST_BODY_NESTING
from pokereval._base.types import JsonDict
from pokereval._service import calculator, results
from pokereval._service.calls import CALLS, Call
from pokereval._service.guard import Guard
from pokereval._service.lanes import Lanes
from pokereval._service.refusals import Refusal
from pokereval._service.routes import QuestionRoute
from pokereval._version import VERSION

_DESCRIPTION = (
    "Each route takes the arguments of the Python call of its name. Cards and ranges are text, money is read exactly, "
    "and a figure that does not exist is null. The service keeps no state, and has no authentication."
)
_REFUSALS = {
    400: f"The body is not JSON, repeats a key, or nests more than {MOST_BODY_NESTING} deep.",
    403: "The Host or the Origin is not allowed.",
    413: f"The body has more than {MOST_BODY_BYTES:,} bytes.",
    422: "The arguments have no right answer, or the work is estimated at more than the service allows.",
    503: "The queue is full.",
}
_LONGEST_EXAMPLE = 2000  # characters of an answer
_MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # so that the modules of two releases are never mixed
}


def _endpoint(call: type[Call]) -> Callable[[Call], object]:
    def endpoint(arguments: Call) -> object:
        return arguments.answer()

    endpoint.__annotations__ = {"arguments": call}
    return endpoint


def _add_call(app: FastAPI, name: str, call: type[Call]) -> None:
    # Answering the example also builds the tables that the first requests will want.
    example = {"result": call.model_validate(call.example).answer()}
    shown = {"content": {"application/json": {"example": example}}} if len(str(example)) < _LONGEST_EXAMPLE else {}
    answer_fields: JsonDict = {"result": (call.result, ...)}
    refused: dict[int | str, JsonDict] = {
        status: {"model": results.Refused, "description": why} for status, why in _REFUSALS.items()
    }
    app.router.add_api_route(
        f"/v1/{name}",
        _endpoint(call),
        methods=["POST"],
        operation_id=name,
        summary=(getdoc(call.function) or name).splitlines()[0],
        response_model=create_model(call.__name__.replace("Arguments", "Answer"), **answer_fields),
        responses={200: {"description": "The result.", **shown}, **refused},
        route_class_override=QuestionRoute,
    )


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
    for endpoint in calculator.ENDPOINTS:
        path = f"/calculator/{endpoint.__name__}"
        app.router.add_api_route(
            path,
            endpoint,
            methods=["POST"],
            response_model=None,
            include_in_schema=False,
            route_class_override=QuestionRoute,
        )


async def _health() -> results.Health:
    return results.Health(status="ok", version=VERSION)


async def _no_route(request: Request, error: HTTPException) -> Response:
    path = quoted(request.scope["path"])
    if error.status_code == 405:
        refusal = Refusal(
            405, "MethodNotAllowed", f"{path} does not take {request.method}: /openapi.json says what does"
        )
    else:
        refusal = Refusal(404, "NotFound", f"there is no {path}: /openapi.json lists the routes")
    response = refusal.response()
    response.headers.update(error.headers or {})
    return response


def make_app(lanes: Lanes, own_names: Collection[str] | None, origins: Collection[str]) -> FastAPI:
    """`own_names` and `origins` are as a Guard takes them."""
    # FastAPI's own pages of documentation load their scripts from another site.
    app = FastAPI(
        title="pokereval",
        version=VERSION,
        description=_DESCRIPTION,
        docs_url=None,
        redoc_url=None,
        exception_handlers={404: _no_route, 405: _no_route},
    )
    app.state.lanes = lanes
    for name, call in CALLS.items():
        _add_call(app, name, call)
    app.add_api_route("/health", _health, operation_id="health", summary="Say that the service is up.")
    _add_page(app)
    if origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=list(origins), allow_methods=["GET", "POST"], allow_headers=["*"]
        )
    app.add_middleware(Guard, own_names=own_names, origins=origins)
    return app
