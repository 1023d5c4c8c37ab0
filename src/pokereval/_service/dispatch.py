"""The one way from a request to an answer, for every route that takes a question."""

from asyncio import CancelledError
from collections.abc import Callable, Mapping
from functools import partial
from typing import get_type_hints

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pokereval._base.errors import PokerError
from pokereval._service.bodies import parse_body, read_body
from pokereval._service.lanes import Lanes
from pokereval._service.refusals import Refusal, argument_refusal, poker_refusal, wrong_method

# A plain function of `arguments`, whose annotation is their model. It gives data that is fit for JSON.
Endpoint = Callable[..., object]


def _answer(endpoint: Endpoint, model: type[BaseModel], body: bytes) -> bytes:
    try:
        arguments = model.model_validate(parse_body(body))
        return to_json({"result": endpoint(arguments)}, inf_nan_mode="null")
    except ValidationError as error:
        raise argument_refusal(error, model) from None
    except PokerError as error:
        raise poker_refusal(error) from None


class Dispatch:
    """Answers the paths of `endpoints`, and passes other requests on.

    FastAPI's own way to an endpoint would round money to floats, drop a repeated key, and read a body on the event loop
    however large it is. It also takes longer than a small call does.
    """

    def __init__(self, app: ASGIApp, endpoints: Mapping[str, Endpoint], lanes: Lanes) -> None:
        self._app, self._lanes = app, lanes
        self._answers = {
            path: partial(_answer, endpoint, get_type_hints(endpoint)["arguments"])
            for path, endpoint in endpoints.items()
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (answer := self._answers.get(scope["path"])) is None:
            return await self._app(scope, receive, send)
        try:
            if scope["method"] != "POST":
                raise wrong_method(scope, "POST")
            body = await read_body(receive)
            result = await self._lanes.run(partial(answer, body), len(body), receive)
            response = Response(result, media_type="application/json")
        except Refusal as refusal:
            response = refusal.response()
        except CancelledError:  # by a second Ctrl-C, which uvicorn would answer with a 500 and a traceback
            response = Refusal(503, "Busy", "the service was stopped").response()
        except ClientDisconnect:
            return None
        return await response(scope, receive, send)
