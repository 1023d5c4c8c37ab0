"""Says what is wrong with cards that a kernel refused. Kernels only say where."""

from collections.abc import Iterable
from typing import NoReturn

from pokereval._base.errors import CardError, within
from pokereval._cards.names import JOKER, NAMES, NO_CARD, PADDING
from pokereval._cards.notation import USUAL, Notation
from pokereval._cards.reading import read_hand


def either(numbers: Iterable[int]) -> str:
    *most, last = map(str, numbers)
    return f"{', '.join(most)} or {last}" if most else last


class Deck:
    """Takes the cards of one deal a part at a time, and refuses any that cannot be there."""

    def __init__(self, cards: range = range(52), notation: Notation = USUAL) -> None:
        self._cards, self._notation = cards, notation
        self._holders: dict[int, str] = {}

    def take(self, cards: bytes, part: str = "") -> bytes:
        for card in cards:
            if card in self._holders or card not in self._cards:
                if card == JOKER and self._notation.jokers:
                    continue
                with within(part):
                    self._refuse(card, part)
            self._holders[card] = part
        return cards

    def _refuse(self, card: int, part: str) -> NoReturn:
        if card == NO_CARD:
            padded = "a hand or a board" if self._notation.lone_cards else "a board"
            raise CardError(f"255 (NO_CARD) is not a card: it only pads the end of {padded} or fills an empty seat")
        if card not in self._cards:
            raise CardError(f"{NAMES[card]} is not in this game's deck of {len(self._cards)} cards")
        holder = self._holders[card]
        raise CardError(f"{NAMES[card]} appears twice" + (f" (see {holder})" if holder not in ("", part) else ""))

    def read(self, cards: object, part: str) -> bytes:
        """Read and take one set of cards that may be padded at its end."""
        if cards is None:
            return b""
        with within(part):
            values = read_hand(cards, "it", self._notation).rstrip(PADDING)
        return self.take(values, part)

    def left(self) -> bytes:
        return bytes(self._cards).translate(None, bytes(self._holders))
