from typing import Any

import numpy as np
from numpy.typing import NDArray

MOST_IN_ROW: int

class Rows:
    width: int
    hand_size: int
    hands: int
    def __init__(self, array: NDArray[Any], shape: tuple[int, ...], row_axes: int = 1) -> None: ...

def narrow_numbers(numbers: NDArray[Any], out: NDArray[np.uint8]) -> None: ...
def mark_bad_rows(rows: Rows, start: int, out: NDArray[np.bool_], may_repeat: bool, jokers: bool) -> bool: ...
