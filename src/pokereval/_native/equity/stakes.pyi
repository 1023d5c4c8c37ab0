import numpy as np
from numpy.typing import NDArray

from pokereval._native.cards.rows import Rows
from pokereval._native.equity.counter import RunoutCounter
from pokereval._native.pots.showdown import Deals

def equity_rows(
    counter: RunoutCounter, deals: Deals, dead: Rows, start: int, out: NDArray[np.float64], keeps_bad: bool
) -> tuple[int, bool]: ...
def expect_rows(
    counter: RunoutCounter,
    deals: Deals,
    dead: Rows,
    start: int,
    bets: NDArray[np.float64],
    antes: NDArray[np.float64],
    folded: NDArray[np.bool_],
    rake: tuple[int, int, int, bool],
    chips: float,
    out: NDArray[np.float64],
    keeps_bad: bool,
) -> tuple[int, bool]: ...
