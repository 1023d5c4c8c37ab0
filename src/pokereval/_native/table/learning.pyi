import numpy as np
from numpy.typing import NDArray

from pokereval._native.table.many import HandArray

def observation_width(hands: HandArray) -> int: ...
def observe(hands: HandArray, out: NDArray[np.float32], start: int, viewer: int = -1) -> None: ...
def choose(
    hands: HandArray,
    fractions: NDArray[np.int64],
    actions: NDArray[np.int64],
    legal: NDArray[np.bool_],
    start: int,
    stop: int,
) -> None: ...
def list_moves(hands: HandArray, out: NDArray[np.int64], start: int, stop: int) -> None: ...
