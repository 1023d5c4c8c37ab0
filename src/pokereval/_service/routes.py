"""The one way from a request to an answer, for every route that takes a question."""

from collections.abc import Callable, Coroutine
from functools import partial

from fastapi.routing import APIRoute
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from pokereval._base.errors import PokerError
from pokereval._service.bodies import parse_body, read_body
from pokereval._service.refusals import Refusal, argument_refusal, poker_refusal


class QuestionRoute(APIRoute):
    """Its endpoint is a plain function of `arguments`, whose annotation is their model.

    FastAPI describes the route from that, but does not read the body: it would round money to floats, drop a repeated
    key, and do all this on the event loop however large the body is.
    """

    def _answer(self, model: type[BaseModel], body: bytes) -> bytes:
        try:
            arguments = model.model_validate(parse_body(body))
            return to_json({"result": self.endpoint(arguments)}, inf_nan_mode="null")
        except ValidationError as error:
            raise argument_refusal(error, model) from None
        except PokerError as error:
            raise poker_refusal(error) from None

    def get_route_handler(self) -> Callable[[Request], Coroutine[object, object, Response]]:
        model = self.endpoint.__annotations__["arguments"]
        way_out = "ask for fewer rows or narrower ranges"
        if "stderr" in model.model_fields:
            way_out += ", or sample to a stderr such as 0.005"

        async def handle(request: Request) -> Response:
            try:
                body = await read_body(request)
                work = partial(self._answer, model, body)
                answer = await request.app.state.lanes.run(work, len(body), request.receive, way_out)
            except Refusal as refusal:
                return refusal.response()
            except ClientDisconnect:
                return Response(status_code=400)  # which nobody is there to read
            return Response(answer, media_type="application/json")

        return handle
