from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.reading import CardsLike

@overload
def rank(
    cards: str,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    low: bool = False,
    out: None = None,
    workers: int | None = None,
) -> int: ...
@overload
def rank(
    cards: CardsLike,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    low: bool = False,
    out: NDArray[np.int16] | None = None,
    workers: int | None = None,
) -> Any: ...
