import numpy as np
from numpy.typing import NDArray

from pokereval._native.cards.arrow import Chunk

SUIT_FIRST_MARK: int

def single_cards(names: Chunk, jokers: bool) -> NDArray[np.uint8]: ...
