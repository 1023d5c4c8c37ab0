import numpy as np
from numpy.typing import NDArray

from pokereval._native.pots.showdown import Deals

def settle_one(
    deals: Deals,
    bets: object,
    hands: object,
    board: object,
    antes: object,
    folded: object,
    button: object,
    rake: tuple[int, int, int, bool],
) -> tuple[tuple[int, ...], tuple[int, ...], int, list[bytes], bytes] | None: ...
def settle_rows(
    deals: Deals,
    start: int,
    bets: NDArray[np.int64],
    antes: NDArray[np.int64],
    folded: NDArray[np.bool_],
    buttons: NDArray[np.int64],
    rake: tuple[int, int, int, bool],
    out: NDArray[np.int64],
) -> int: ...
