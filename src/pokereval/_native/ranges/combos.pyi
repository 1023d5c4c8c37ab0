import numpy as np
from numpy.typing import NDArray

def weights_among(
    weights: NDArray[np.float64] | None, cards: bytes
) -> tuple[NDArray[np.float64], int, float, float]: ...
