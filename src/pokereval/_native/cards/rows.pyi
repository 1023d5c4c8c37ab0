from typing import Any

from numpy.typing import NDArray

class Rows:
    width: int
    hand_size: int
    hands: int
    def __init__(self, array: NDArray[Any], shape: tuple[int, ...], row_axes: int = 1) -> None: ...

def first_bad_row(rows: Rows, start: int, stop: int, may_repeat: bool) -> int: ...
