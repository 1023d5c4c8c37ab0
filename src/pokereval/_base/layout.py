"""Text for people to read."""

import unicodedata
from collections.abc import Sequence


def columns(rows: Sequence[Sequence[str]], text_columns: int = 0) -> list[str]:
    """Line up the cells of each row. The first `text_columns` go to the left, and the rest to the right."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(number: int, cell: str) -> str:
        gap = " " * (widths[number] - cell_len(cell))
        return cell + gap if number < text_columns else gap + cell

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]


def inert(text: str) -> str:
    """Spell out every character that could move the cursor or turn the line around, or that XML does not allow."""
    unsafe = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(
        ascii(letter)[1:-1] if unicodedata.category(letter) in unsafe or letter in "\ufffe\uffff" else letter
        for letter in text
    )


def percent(chance: float) -> str:
    """Only what is impossible shows as 0%, and only what is certain as 100%."""
    if 0 < chance < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 - 1e-12 else f"{chance:.2%}"
