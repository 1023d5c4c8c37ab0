"""Text for people to read."""

import unicodedata
from collections.abc import Sequence


def aligned_rows(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in rows]


def inert(text: str) -> str:
    """Spell out every character that could move the cursor or turn the line around, or that XML does not allow."""
    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(
        ascii(letter)[1:-1] if unicodedata.category(letter) in unsafe or letter in "\ufffe\uffff" else letter
        for letter in text
    )
