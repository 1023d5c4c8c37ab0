"""Each game as a record. Everything that the library does for a game follows from its line here."""

from typing import NamedTuple

from pokereval import _orders as orders
from pokereval._arguments import one_of
from pokereval._errors import PokerError
from pokereval._orders import Order

BOARD_SIZES = (3, 4, 5)
MOST_SEATS = 32


class Game(NamedTuple):
    name: str
    own_sizes: tuple[int, ...]
    order: Order
    low_order: Order | None = None  # the other half of a split pot
    has_board: bool = True
    exactly_two: bool = False  # two own cards and three of the board play, not any five

    @property
    def deck(self) -> range:
        return range(4 * self.order.lowest_rank, 52)

    @property
    def sizes(self) -> list[tuple[int, int]]:
        """Every (own cards, board cards) that can be ranked."""
        if not self.has_board:
            return [(own, 0) for own in self.own_sizes]
        apart = [(own, board) for own in self.own_sizes for board in BOARD_SIZES]
        return apart if self.exactly_two else apart + [(own + board, 0) for own, board in apart]

    def __hash__(self) -> int:
        return hash(self.name)

    def side(self, low: bool) -> Order:
        """The order of the main side, or of the low. A lowball game has only the one."""
        if not low or self.order.is_low:
            return self.order
        if self.low_order is None:
            split = " or ".join(repr(game.name) for game in GAMES.values() if game.low_order)
            raise PokerError(f"{self.name} has no low side: low=True is for {split}")
        return self.low_order


GAMES = {
    game.name: game
    for game in (
        Game("holdem", (2,), orders.HIGH),
        Game("omaha", (4, 5, 6), orders.HIGH, exactly_two=True),
        Game("omaha8", (4, 5, 6), orders.HIGH, orders.EIGHT_OR_BETTER, exactly_two=True),
        Game("shortdeck", (2,), orders.SHORT_DECK),
        Game("shortdeck-trips", (2,), orders.SHORT_DECK_TRIPS),
        Game("stud", (5, 6, 7), orders.HIGH, has_board=False),
        Game("stud8", (5, 6, 7), orders.HIGH, orders.EIGHT_OR_BETTER, has_board=False),
        Game("razz", (5, 6, 7), orders.ACE_TO_FIVE, has_board=False),
        Game("deuce-seven", (5,), orders.DEUCE_TO_SEVEN, has_board=False),
    )
}


def game_named(name: str) -> Game:
    return GAMES[one_of(name, GAMES, "game")]
