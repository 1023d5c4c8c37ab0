from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pokereval._native.counter import Counter

class Field:
    def __init__(
        self, players: Sequence[tuple[NDArray[np.uint8], NDArray[np.float64]]], board: bytes, unseen: bytes
    ) -> None: ...

def count_assignments(counter: Counter, field: Field, start: int, stop: int) -> tuple[NDArray[np.float64], int]: ...
def look_up_records(counter: Counter, field: Field) -> NDArray[np.float64]: ...
