import numpy as np
from numpy.typing import NDArray

def deal_rows(deck: bytes, seed: int, start: int, out: NDArray[np.uint8]) -> None: ...
