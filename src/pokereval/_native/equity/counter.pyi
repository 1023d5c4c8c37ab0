from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pokereval._native.ranking.evaluator import Evaluator

POT: int

def suit_patterns() -> list[int]: ...

class RunoutCounter:
    def __init__(
        self,
        sides: Sequence[tuple[Evaluator, object]],
        with_first_card: NDArray[np.uint16] | None,
        match_ups: NDArray[np.uint32] | None,
    ) -> None: ...
