"""Reads the body of a request: within its limits, with exact numbers, and with no key lost."""

import json
from collections import Counter
from decimal import Decimal
from typing import NoReturn

from starlette.requests import ClientDisconnect
from starlette.types import Receive

from pokereval._base.errors import quoted
from pokereval._base.limits import MOST_BODY_BYTES, MOST_BODY_NESTING
from pokereval._service.refusals import Refusal


async def read_body(receive: Receive) -> bytes:
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > MOST_BODY_BYTES:
            raise Refusal(413, "TooLarge", f"a body has at most {MOST_BODY_BYTES:,} bytes: send the rows in parts")
        if not message.get("more_body"):
            return bytes(body)
    raise ClientDisconnect


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Refusal(400, "BadRequest", f"the key {quoted(key)} is given twice")
    return found


def _refuse_constant(name: str) -> NoReturn:
    raise Refusal(400, "BadRequest", f"the body is not JSON, which has no {name}")


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, parse_float=Decimal, parse_constant=_refuse_constant)


def _is_too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MOST_BODY_NESTING):
        inside = (part.values() if isinstance(part, dict) else part for part in level if isinstance(part, dict | list))
        level = [entry for entries in inside for entry in entries if isinstance(entry, dict | list)]
    return bool(level)


def parse_body(body: bytes) -> dict[str, object]:
    try:
        value = _DECODER.decode(body.decode().removeprefix("\ufeff"))
        is_too_deep = body.count(b"[") + body.count(b"{") > MOST_BODY_NESTING and _is_too_deep(value)
    except RecursionError:
        is_too_deep = True
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise Refusal(400, "BadRequest", f"the body is not JSON in UTF-8: {error}") from None
    except (ValueError, ArithmeticError):
        raise Refusal(400, "BadRequest", "the body has a number with too many digits") from None
    if is_too_deep:
        raise Refusal(400, "BadRequest", f"a body nests lists and objects at most {MOST_BODY_NESTING} deep")
    if not isinstance(value, dict):
        raise Refusal(422, "ArgumentError", 'the body is an object of arguments, such as {"cards": "As Ks Qs Js Ts"}')
    return value
