from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pokereval._native.equity.scorer import Scorer, Wanted

SETS: int

class JointRanges:
    def __init__(self, clusters: Sequence[Sequence[object]]) -> None: ...
    def fit_rate(self, most_draws: int) -> float: ...
    def draw_cards(self, random: int, count: int) -> NDArray[np.uint64]: ...

class Sampler(Scorer):
    def __init__(self, spot: object, wanted: Wanted, joint: JointRanges, rounds: int, stderr: float) -> None: ...
    def run(self, seed: int, first_block: int, sets: int, rounds: int, span: int) -> NDArray[np.float64]: ...
