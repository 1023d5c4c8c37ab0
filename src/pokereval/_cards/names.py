"""What a card is called."""

from collections.abc import Iterable

JOKER = 52
NO_CARD = 255
UNREADABLE = 254  # stands for input that is no card, so that every kernel refuses its row
PADDING = bytes([NO_CARD])
RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "cdhs"
NAMES = tuple(rank + suit for rank in RANK_LETTERS for suit in SUIT_LETTERS)
SYMBOL_NAMES = tuple(rank + suit for rank in RANK_LETTERS for suit in "♣♦♥♠")
NAMES_WITH_JOKER = (*NAMES, "Jk")


def spell(cards: Iterable[int], sep: str = " ") -> str:
    """Cards known to be valid, as text."""
    return sep.join([NAMES_WITH_JOKER[card] for card in cards])
