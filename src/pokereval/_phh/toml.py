"""TOML, with floats as decimals."""

import json
import re
from decimal import Decimal
from typing import Any

import tomli

from pokereval._errors import HistoryError

# Nearly every history is lines of strings, numbers and flat arrays that mean the same in JSON once their quotation
# marks are changed, and JSON reads several times faster. Whatever is not plainly of that kind goes to tomli.
_VALUE = r"""(?:'[^'"\\\x00-\x1f\x7f]*'|-?[0-9][0-9.]*|true|false)"""
_PLAIN_LINE = re.compile(rf"^([a-z_]+) = ({_VALUE}|\[(?:{_VALUE}(?:, {_VALUE})*)?\])$", re.MULTILINE)
_JSON = json.JSONDecoder(parse_float=Decimal)


def _plain_lines(text: str) -> dict[str, Any] | None:
    lines = _PLAIN_LINE.findall(text)
    if len(lines) != text.strip("\n").count("\n") + 1:
        return None
    try:
        fields: dict[str, Any] = _JSON.decode(
            "{" + ",".join([f'"{key}":{value}' for key, value in lines]).replace("'", '"') + "}"
        )
    except ValueError:
        return None
    return fields if len(fields) == len(lines) else None


def read_toml(text: str, place: str, first_line: int = 1, has_header: bool = False) -> dict[str, Any]:
    """With `has_header`, the text is one table, and its fields are returned."""
    if fields := _plain_lines(text.partition("\n")[2] if has_header else text):
        return fields
    try:
        fields = tomli.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + first_line - 1), str(error))
        raise HistoryError(f"{place}: not valid TOML: {cause}") from None
    if has_header:
        (fields, *others) = fields.values()
        if others:
            raise HistoryError(f"{place}: a hand cannot hold an array of tables")
    return dict(fields or {})
