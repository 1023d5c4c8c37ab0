"""Each game as a record. Everything that the library does for a game follows from its line here."""

from typing import NamedTuple

from pokereval._base.arguments import one_of
from pokereval._base.errors import PokerError
from pokereval._rules import orders
from pokereval._rules.orders import Order

BOARD_SIZES = (3, 4, 5)  # on which a hand can be ranked
_OMAHA_SIZES = (4, 5, 6)
_COURCHEVEL_STREETS = (0, 1, *BOARD_SIZES)


class Game(NamedTuple):
    """What is dealt, and how hands are ordered."""

    name: str
    own_sizes: tuple[int, ...]  # the numbers of own cards that a hand may have
    board_size: int  # once all of it is dealt
    must_play: int | None  # how many own cards are among the best five; None where any may be
    order: Order
    low_order: Order | None = None  # for the other half of a split pot
    streets: tuple[int, ...] = (0, *BOARD_SIZES)  # the sizes that a board has on the way
    is_any: bool = False  # whether hands and boards have no fixed size, and cards may be wild
    wild: bytes = b""  # the wild cards, besides jokers

    @property
    def deck(self) -> range:
        return range(4 * self.order.lowest_rank, 52)

    @property
    def has_board(self) -> bool:
        return self.board_size > 0

    @property
    def has_combos(self) -> bool:
        """Whether a hand is two cards, and so one of the 1,326 combos that a Range weighs."""
        return self.own_sizes == (2,)

    @property
    def called(self) -> str:
        """Its name in a sentence, where a bare "any" would read as a word."""
        return f'game="{self.name}"' if self.is_any else self.name

    @property
    def hand_text_sizes(self) -> tuple[int, ...]:
        """The numbers of cards at which a player's text is a hand, right or wrong, and not a range's pattern."""
        return _OMAHA_SIZES if self.must_play else self.own_sizes

    @property
    def range_game(self) -> str:
        """The game whose ordering of hands the percentages of a range follow."""
        if self.has_combos:
            return self.name
        return "omaha8" if self.low_order else "omaha"

    @property
    def sizes(self) -> list[tuple[int, int]]:
        """Every (own cards, board cards) that can be ranked, where those are fixed."""
        if not self.has_board:
            return [(own, 0) for own in self.own_sizes]
        apart = [(own, board) for own in self.own_sizes for board in BOARD_SIZES]
        return apart if self.must_play else apart + [(own + board, 0) for own, board in apart]

    def __hash__(self) -> int:
        return hash(self.name)

    def side(self, low: bool) -> Order:
        """The order of the main side, or of the low. A lowball game has only the one."""
        if not low or self.order.is_low:
            return self.order
        if self.low_order is None:
            split = " or ".join(repr(game.name) for game in GAMES.values() if game.low_order)
            raise PokerError(f"{self.called} has no low side: low=True is for {split}")
        return self.low_order


GAMES = {
    game.name: game
    for game in (
        Game("holdem", (2,), 5, None, orders.HIGH),
        Game("omaha", _OMAHA_SIZES, 5, 2, orders.HIGH),
        Game("omaha8", _OMAHA_SIZES, 5, 2, orders.HIGH, orders.EIGHT_OR_BETTER),
        Game("shortdeck", (2,), 5, None, orders.SHORT_DECK),
        Game("shortdeck-trips", (2,), 5, None, orders.SHORT_DECK_TRIPS),
        Game("stud", (5, 6, 7), 0, None, orders.HIGH),
        Game("stud8", (5, 6, 7), 0, None, orders.HIGH, orders.EIGHT_OR_BETTER),
        Game("razz", (5, 6, 7), 0, None, orders.ACE_TO_FIVE),
        Game("deuce-seven", (5,), 0, None, orders.DEUCE_TO_SEVEN),
        Game("five-card-draw", (5,), 0, None, orders.HIGH),
        Game("badugi", (4,), 0, None, orders.BADUGI),
        Game("courchevel", (5,), 5, 2, orders.HIGH, streets=_COURCHEVEL_STREETS),
        Game("courchevel8", (5,), 5, 2, orders.HIGH, orders.EIGHT_OR_BETTER, _COURCHEVEL_STREETS),
        Game("any", (), 0, None, orders.ANY, is_any=True),
    )
}


def dealt_game(name: str) -> Game:
    """A game in which it is known how many cards are still to come."""
    if (game := game_named(name)).is_any:
        raise PokerError('game="any" is for ranks and pots, not equity or the like: its hands have no fixed size')
    return game


def game_with_board(name: str) -> Game:
    if not (game := dealt_game(name)).has_board:
        raise PokerError(f"this needs a game with a board, and {name} has none")
    return game


def two_card_game(name: str) -> Game:
    if not (game := dealt_game(name)).has_combos:
        raise PokerError(f"the 1,326 combos are hands of two cards, which {name} does not deal")
    return game


def game_named(name: str) -> Game:
    return GAMES[name if type(name) is str and name in GAMES else one_of(name, GAMES, "game")]
