"""What /openapi.json says."""

from inspect import getdoc

from fastapi import FastAPI
from pydantic import create_model

from pokereval._base.limits import MOST_BODY_BYTES, MOST_BODY_NESTING
from pokereval._base.types import JsonDict
from pokereval._service.calls import Call
from pokereval._service.dispatch import Endpoint
from pokereval._service.results import Refused

ABOUT = (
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


def describe(app: FastAPI, path: str, call: type[Call]) -> Endpoint:
    """Declare the route of a call, and give its endpoint."""

    def endpoint(arguments: Call) -> object:
        return arguments.answer()

    endpoint.__annotations__ = {"arguments": call}
    # Answering the example also builds the tables that the first requests will want.
    example = {"result": endpoint(call.model_validate(call.example))}
    shown = {"content": {"application/json": {"example": example}}} if len(str(example)) < _LONGEST_EXAMPLE else {}
    answer: JsonDict = {"result": (call.result, ...)}
    refused: dict[int | str, JsonDict] = {
        status: {"model": Refused, "description": why} for status, why in _REFUSALS.items()
    }
    app.add_api_route(
        path,
        endpoint,
        methods=["POST"],
        operation_id=call.function.__name__,
        summary=(getdoc(call.function) or "").partition("\n")[0],
        response_model=create_model(call.__name__.replace("Arguments", "Answer"), **answer),
        responses={200: {"description": "The result.", **shown}, **refused},
    )
    return endpoint
