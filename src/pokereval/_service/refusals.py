"""Why a request has no result, in the terms of one who writes JSON."""

import re
from collections import Counter
from decimal import Decimal

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails, to_json
from starlette.responses import Response
from starlette.types import Scope

from pokereval._base.errors import CardError, Index, PokerError, PotError, RangeError, quoted

# The package's advice is written for Python.
_ADVICE_IN_JSON = [
    (r'\b(game|method|by)="', r'"\1": "'),
    (r"\blow=True", '"low": true'),
    (r"\bNone(?= fills| stands| to run)", "null"),
    (r"\[\['As'\], None\]", '[["As"], null]'),
    (
        r"pass an array or a column for the first, and a tuple",
        'write {"by_row": [...]} for the first, and {"line_up": [...]}',
    ),
    (r"pass an array( or a column)?$", 'write {"by_row": [...]}'),
    (r"or else a tuple$", 'or else {"line_up": [...]}'),
    (r"None is not an amount: .*", "null is not an amount"),
    (r"takes a Range$", "takes a range as text"),
    (r"(?<=a list of lists), a data frame or an array.*", ""),
]
_USERS_TEXT = r"(?<!\w)'(?:[^'\\]|\\.)*'"


class Refusal(Exception):
    def __init__(
        self, status: int, kind: str, message: str, index: Index | None = None, headers: dict[str, str] | None = None
    ) -> None:
        self.status, self.kind, self.message, self.index, self.headers = status, kind, message, index, headers

    def response(self) -> Response:
        message = self.message.encode(errors="backslashreplace").decode()  # JSON can hold half a surrogate pair
        body = to_json({"error": {"kind": self.kind, "message": message, "index": self.index}})
        return Response(body, self.status, self.headers, "application/json")


def wrong_method(scope: Scope, allowed: str) -> Refusal:
    message = f"{quoted(scope['path'])} takes {allowed}, not {scope['method']}"
    return Refusal(405, "MethodNotAllowed", message, headers={"Allow": allowed})


def _reworded(message: str, pattern: str, advice: str) -> str:
    return re.sub(f"{pattern}|(?P<own>{_USERS_TEXT})", lambda found: found["own"] or found.expand(advice), message)


def poker_refusal(error: PokerError) -> Refusal:
    message = str(error)
    for pattern, advice in _ADVICE_IN_JSON:
        message = _reworded(message, pattern, advice)
    kind = next(kind for kind in (CardError, RangeError, PotError, PokerError) if isinstance(error, kind))
    return Refusal(422, kind.__name__, message, error.index)


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, Decimal):
        return f"{value:.15g}"
    return to_json(value).decode() if value is None or isinstance(value, bool) else quoted(value)


def _index(fault: ErrorDetails) -> Index:
    return tuple(step for step in fault["loc"] if isinstance(step, int))


def _is_wrong_type(fault: ErrorDetails) -> bool:
    return fault["type"].endswith(("_type", "instance_of"))


def _cause(fault: ErrorDetails) -> str:
    if _is_wrong_type(fault):
        return f"{_shown(fault['input'])} does not belong here"
    if fault["type"] == "missing":
        return "it is missing" if len(fault["loc"]) == 1 else f"the key {quoted(fault['loc'][-1])} is missing"
    if fault["type"] == "extra_forbidden":
        return f"unknown key {quoted(fault['loc'][-1])}"
    message = fault["msg"].removeprefix("Value error, ").replace(" after validation", "")
    return message[0].lower() + message[1:]


def argument_refusal(error: ValidationError, model: type[BaseModel]) -> Refusal:
    """Describe an unknown key, or else the first argument at fault."""
    faults, fields = error.errors(include_url=False), model.model_fields
    for fault in faults:
        if (key := fault["loc"][0] if fault["loc"] else fault["input"]) not in fields:
            return Refusal(422, "ArgumentError", f"unknown key {quoted(key)}: choose from {', '.join(fields)}")
    name = str(faults[0]["loc"][0])
    # There are faults for each form that the argument could take. The form that was meant got furthest, with fewest.
    in_form = Counter(fault["loc"][:-1] for fault in faults)

    def closeness(fault: ErrorDetails) -> tuple[int, ...]:
        return len(_index(fault)), not _is_wrong_type(fault), -in_form[fault["loc"][:-1]], fault["type"] != "missing"

    fault = max((fault for fault in faults if fault["loc"][0] == name), key=closeness)
    place = name + "".join(f"[{step}]" for step in _index(fault))
    if isinstance(raised := fault.get("ctx", {}).get("error"), PokerError):
        refusal = poker_refusal(raised)
        if _index(fault):
            refusal.message, refusal.index = f"{place}: {refusal.message}", _index(fault)
        return refusal
    message = f"{place}: {_cause(fault)}. {fields[name].description or ''}".strip()
    return Refusal(422, "ArgumentError", message, _index(fault) or None)
