import numpy as np
from numpy.typing import NDArray

class JointRanges:
    fit_rate: float
    def __init__(self, clusters: object, most_draws: int) -> None: ...
    def draw_cards(self, random: int, count: int) -> NDArray[np.uint64]: ...
