"""Reads deals, and says what is wrong with one. A deal is a hand for each seat, and a board."""

from collections.abc import Container, Sequence

from pokereval._base.errors import CardError, within
from pokereval._base.limits import MOST_SEATS, MOST_TABLE_CARDS
from pokereval._base.once import once
from pokereval._base.rows import Batch
from pokereval._cards.arguments import SEAT_NAMES, Seats, Shared
from pokereval._cards.checks import Deck
from pokereval._cards.notation import USUAL, Notation, notation_of
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size, check_own_size
from pokereval._native.cards.text import hand_bytes
from pokereval._native.pots.showdown import Deals
from pokereval._ranking.evaluators import evaluators
from pokereval._rules.games import GAMES, Game


def read_seats(hands: CardsLike, notation: Notation = USUAL) -> list[bytes]:
    """The hands of one deal; a seat without cards has none."""
    if (type(hands) is list or type(hands) is tuple) and len(hands) <= MOST_SEATS:
        quick = [hand_bytes(hand) for hand in hands]
        found = [hand for hand in quick if hand is not None and len(hand) != 1 and (not hand or max(hand) < 52)]
        if len(found) == len(quick):
            return found
    seats = Seats(hands, notation)
    seats.read(())
    if seats.shape:
        raise CardError(f"this takes the hands of one table, not an array of shape {seats.array.shape}")
    return seats.at(())


def take_seats(game: Game, deck: Deck, hands: Sequence[bytes], out: Container[int] = ()) -> None:
    """No card twice, and live hands of one size if the game has sizes. Seats that are `out` may show any cards."""
    size = 0
    for seat, own in enumerate(hands):
        deck.take(own, SEAT_NAMES[seat])
        if len(own) not in (0, size) and (seat not in out or len(own) > 7) and not game.is_any:
            with within(SEAT_NAMES[seat]):
                check_own_size(game, len(own))
                if size:
                    raise CardError(f"{len(own)} cards, but an earlier seat has {size}")
            size = len(own)


def check_seats(game: Game, hands: Sequence[bytes], board: bytes, out: Container[int] = ()) -> Deck:
    """Check the cards of a deal, and return what is left."""
    deck = Deck(game.deck, notation_of(game))
    deck.take(board, "the board")
    take_seats(game, deck, hands, out)
    check_board_size(game, len(board), game.streets)
    return deck


@once
def one_table(game: str) -> Deals:
    """Give what hands one deal of a game to the compiled loops."""
    return Deals(*evaluators(GAMES[game]), None, None, GAMES[game].streets)


def deal_rows(game: Game, batch: Batch, hands: Seats, board: Shared) -> Deals:
    """Hand many deals to the compiled loops."""
    size = hands.cards.size
    if size > 8 and not hands.cards.is_padded:
        check_own_size(game, size)
    if game.is_any and size * hands.count > MOST_TABLE_CARDS:
        raise CardError(
            f"{hands.count} seats of up to {size} cards make {size * hands.count} places, past the {MOST_TABLE_CARDS} "
            "of a table: use settle, or compare ranks"
        )
    rows = hands.rows(batch, size) if game.is_any else hands.rows(batch)
    return Deals(*evaluators(game), rows, board.rows(batch), game.streets)
