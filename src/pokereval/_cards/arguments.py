"""The arguments of bulk calls that are cards."""

from pokereval._base.errors import CardError, Index, within
from pokereval._base.limits import MOST_SEATS
from pokereval._base.rows import Argument, Batch
from pokereval._cards.joining import Part, read_hands, read_shared
from pokereval._cards.names import PADDING
from pokereval._cards.notation import USUAL, Notation
from pokereval._cards.reading import Cards, CardsLike, read_cards, read_entries
from pokereval._native.cards.rows import Rows
from pokereval._native.cards.text import is_null

SEAT_NAMES = [f"seat {seat}" for seat in range(MOST_SEATS)]


class Hands(Argument):
    """One player's own cards in each row."""

    has_cards = True
    cards: Cards
    notation = USUAL

    def __init__(self, value: object, notation: Notation = USUAL) -> None:
        self.value, self.notation = value, notation

    def read(self, shape: Index) -> None:
        self.take(read_hands(self.value, self.notation))

    def take(self, cards: Cards) -> None:
        self.cards, self.array = cards, cards.array

    def rows(self, batch: Batch) -> Rows:
        return Rows(self.array, batch.shape)


class Shared(Hands):
    """The board or the dead cards of each row."""

    def __init__(self, value: CardsLike, part: Part = "the board", notation: Notation = USUAL) -> None:
        self.value, self.part, self.notation = value, part, notation

    def read(self, shape: Index) -> None:
        self.take(read_shared(self.value, self.part, shape, self.notation))

    def at(self, index: Index) -> bytes:
        with within(self.part):
            return self.cards.values(index).rstrip(PADDING)


class Seats(Hands):
    """A hand for each seat of each row."""

    has_seats = True

    def read(self, shape: Index) -> None:
        """Where one card is a hand, each text of a list or a frame is a seat, even if none has more than that."""
        if not self.notation.lone_cards:
            super().read(shape)
        elif isinstance(self.value, list | tuple) and all(isinstance(own, str) or is_null(own) for own in self.value):
            self.take(read_entries(list(self.value), (len(self.value),), self.notation))
        else:
            self.take(read_cards(self.value, self.notation))

    def take(self, cards: Cards) -> None:
        super().take(cards)
        if not self.cards.shape:
            raise CardError("the hands need a seat axis: give a list with one hand a seat, such as ['AsKs', 'QdQc']")
        if self.count > MOST_SEATS:
            raise CardError(
                f"a table has at most {MOST_SEATS} seats, not {self.count:,}: "
                "many tables go in a list of lists, a data frame or an array (tables, seats, cards)"
            )

    @property
    def count(self) -> int:
        return self.cards.shape[-1]

    def rows(self, batch: Batch, columns: int = 8) -> Rows:
        """No hand of a fixed size has eight cards, so eight columns are enough to find every one that is too long."""
        return Rows(self.array[..., :columns], batch.shape, 2)

    def at(self, index: Index) -> list[bytes]:
        hands = []
        for seat in range(self.count):
            with within(SEAT_NAMES[seat]):
                hands.append(self.cards.values((*index, seat) if self.shape else (seat,)).rstrip(PADDING))
        return hands
