import numpy as np
from numpy.typing import NDArray

BLOCK: int

def deal_blocks(deck: bytes, seed: int, first_block: int, out: NDArray[np.uint8]) -> None: ...
def shuffled(deck: bytes, seed: int) -> bytes: ...
