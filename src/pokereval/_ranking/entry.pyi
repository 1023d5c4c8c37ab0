from typing import overload

from pokereval._base.arguments import OnError
from pokereval._base.types import Lazy, Ranks
from pokereval._cards.reading import CardsLike, ManyHands, OneHand
from pokereval._cards.wild import Wild

@overload
def rank(
    cards: OneHand,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    low: bool = False,
    wild: Wild = None,
    out: None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> int: ...
@overload
def rank(
    cards: Lazy,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    low: bool = False,
    wild: Wild = None,
    out: None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> Lazy: ...
@overload
def rank(
    cards: ManyHands,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    low: bool = False,
    wild: Wild = None,
    out: Ranks | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> Ranks: ...
@overload
def rank(
    cards: CardsLike,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    low: bool = False,
    wild: Wild = None,
    out: Ranks | None = None,
    on_error: OnError = "raise",
    workers: int | None = None,
) -> int | Ranks: ...
