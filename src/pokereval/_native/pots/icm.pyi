from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

class FinishingSets:
    def __init__(
        self, players: int, sets_of_size: Sequence[int], others: Sequence[int], larger: Sequence[int]
    ) -> None: ...
    def pay(self, stacks: NDArray[np.float64], prizes: NDArray[np.float64], out: NDArray[np.float64]) -> None: ...

def time_panels(stacks: NDArray[np.float64], places: int) -> list[float]: ...
def integrate_panel(
    stacks: NDArray[np.float64], prizes: NDArray[np.float64], start: float, stop: float, money: NDArray[np.float64]
) -> None: ...
def pay_empty_stacks(
    stacks: NDArray[np.float64],
    before: NDArray[np.float64] | None,
    prizes: NDArray[np.float64],
    out: NDArray[np.float64],
) -> None: ...
