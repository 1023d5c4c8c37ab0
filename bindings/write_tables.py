"""Writes the lookups of Hold'em and Omaha as C: `python bindings/write_tables.py tables.h`.

They are the arrays that the package derives from its rules, in the layout of kernels/ranking/order.h.
"""

import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pokereval._ranking.evaluators import keys_and_bits
from pokereval._ranking.lookup import pair_lookup, rank_lookup
from pokereval._ranking.multisets import hashing
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import GAMES
from pokereval._rules.orders import HIGH


def braces(values: Iterable[object]) -> str:
    return "{" + ",".join(map(str, values)) + "}"


def source() -> str:
    lines = []

    def array(name: str, values: NDArray[np.integer]) -> str:
        """Define an array that starts on a cache line, and give its name."""
        lines.append(f"static const _Alignas(64) {values.dtype}_t {name}[] = {braces(values.ravel().tolist())};")
        return name

    def by_size(name: str, arrays: Mapping[int, NDArray[np.integer]]) -> str:
        return braces(f"[{size}] = {array(f'{name}_{size}', values)}" for size, values in arrays.items())

    slots, lookup, pairs = hashing(), rank_lookup(HIGH, 7), pair_lookup(HIGH)
    keys, bits = keys_and_bits(GAMES["holdem"], HIGH)
    holdem = {
        "key": braces(f"{key}u" for key in keys),
        "bit": braces(f"{bit}u" for bit in bits),
        "low_part": array("low_part", slots.low_part),
        "high_part": by_size("high_part", {size: slots.high_parts[size] for size in range(3, 8)}),
        "ranks": by_size("ranks", lookup.ranks),
        "flush": array("flush", lookup.flush),
        "has_flushes": 1,
        "first_flush": lookup.first_flush,
        "first_straight_flush": lookup.first_straight_flush,
        "straight_count": len(lookup.straights),
        "straights": braces(lookup.straights),
    }
    omaha = holdem | {
        "exactly_two": 1,
        "row_of": by_size("row_of", pairs.row_of),
        "rows": array("pair_rows", pairs.rows),
        "top_two": array("top_two", pairs.top_two),
        "top_three": array("top_three", pairs.top_three),
    }
    for name, fields in {"holdem": holdem, "omaha": omaha}.items():
        lines.append(f"static const pe_order {name} = {braces(f'.{key} = {value}' for key, value in fields.items())};")
    array("categories", scale_of(HIGH).categories)
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(source(), "ascii")
