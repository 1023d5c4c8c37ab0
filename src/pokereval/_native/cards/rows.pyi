from typing import Any

from numpy.typing import NDArray

MOST_IN_ROW: int

class Rows:
    width: int
    hand_size: int
    hands: int
    def __init__(self, array: NDArray[Any], shape: tuple[int, ...], row_axes: int = 1) -> None: ...

def first_bad_row(rows: Rows, start: int, stop: int, may_repeat: bool, jokers: bool) -> int: ...
