"""A hand's deck. It is kept in the order of dealing, with NO_CARD for a card that is not named."""

import random
from collections.abc import Set

import numpy as np

from pokereval._base.errors import CardError, PokerError, within
from pokereval._cards.checks import Deck
from pokereval._cards.dealing import seed_word
from pokereval._cards.names import NO_CARD, PADDING
from pokereval._cards.reading import CardsLike, read_hand
from pokereval._native.cards.dealing import shuffled
from pokereval._native.cards.text import hand_bytes
from pokereval._pots.amounts import per_seat
from pokereval._table.play import Play
from pokereval._table.setup import Setup

BOARD_SIZE_AT = (0, 3, 4, 5)
_CARDS = bytes(range(52))


def resample_word(seed: int | None, resamples: int) -> int | None:
    """Derive a word that is unrelated to any that dealt the cards now hidden, even if the seed is the same.

    Those were derived for another purpose, or for this one when the table had been resampled fewer times.
    """
    return None if seed is None else seed_word(seed, f"resample {resamples}")


def next_seed(setup: Setup) -> int | None:
    return None if setup.dealing.seed is None else seed_word(setup.dealing.seed, "next hand")


def filled(deck: bytes, cards: range, word: int | None) -> bytes:
    """Shuffle the rest of the cards into the places that have none: by a word, or by the operating system's entropy."""
    left = _CARDS[cards.start :].translate(None, deck)
    left = bytes(random.SystemRandom().sample(left, len(left))) if word is None else shuffled(left, word)
    if not deck:
        return left
    rest = iter(left)
    return bytes([next(rest, card) if card == NO_CARD else card for card in deck.ljust(len(cards), PADDING)])


def _listed(holes: CardsLike, seats: int) -> list[CardsLike]:
    return [] if holes is None else per_seat(list(holes) if isinstance(holes, np.ndarray) else holes, "holes", seats)


def _fixed_cards(setup: Setup, holes: CardsLike, board: CardsLike) -> bytes:
    seats, count, deck = setup.seating.clockwise, setup.house.hole_count, Deck(setup.house.game.deck)
    places = bytearray(PADDING * len(setup.house.game.deck))
    for seat, hole in enumerate(_listed(holes, len(setup.seating.stacks))):
        if cards := deck.read(hole, f"seat {seat}"):
            if len(cards) != count or seat not in seats:
                raise CardError(f"seat {seat} is dealt {count if seat in seats else 0} cards, not {len(cards)}")
            places[seats.index(seat) : len(seats) * count : len(seats)] = cards
    is_two = setup.dealing.boards == 2 and isinstance(board, list | tuple) and not hand_bytes(board)
    for number, given in enumerate(per_seat(board, "the boards", 2) if is_two else [board]):
        if len(cards := deck.read(given, f"board {number}" if is_two else "the board")) > 5:
            raise CardError(f"the board has at most 5 cards, not {len(cards)}")
        for place, card in zip((1, 2, 3, 5, 7), cards, strict=False):
            places[len(seats) * count + 8 * number + place] = card
    return bytes(places)


def _given_deck(setup: Setup, deck: CardsLike) -> bytes:
    game = setup.house.game
    if isinstance(deck, Set):
        raise CardError("the deck must be in the order of dealing, and a set has no order")
    if len(cards := Deck(game.deck).read(deck, "the deck")) != len(game.deck):
        raise CardError(f"the deck must have all {len(game.deck)} cards of {game.name}, not {len(cards)}")
    return cards


def new_deck(setup: Setup, deck: CardsLike = None, holes: CardsLike = None, board: CardsLike = None) -> bytes:
    """Take a whole `deck`, or else shuffle all the cards that `holes` and `board` do not fix."""
    seed = setup.dealing.seed
    if deck is not None:
        if not (holes is None and board is None and seed is None):
            raise PokerError("a deck fixes every card, so it cannot go with a seed, holes or a board")
        return _given_deck(setup, deck)
    fixed = b"" if holes is None and board is None else _fixed_cards(setup, holes, board)
    return filled(fixed, setup.house.game.deck, None if seed is None else seed_word(seed, "table"))


def resampled(play: Play, seat: int, seed: int | None) -> Play:
    """Copy a hand, and deal anew every card that one seat cannot see."""
    setup, twin = play.setup, play.seen_by([seat])
    word = resample_word(seed, setup.dealing.resamples)
    twin.setup = setup.resampled_by(word)
    # A history may have paid a hand that was never shown, and its payout has to stand.
    for other in twin.claimants if twin.is_done and len(twin.claimants) > 1 else ():
        twin.put_cards(twin.hole_places(other), play.hole(other))
    twin.deck = filled(twin.deck, setup.house.game.deck, word)
    if not twin.show_order:
        twin.advance()  # a history that stopped for want of the next cards
    return twin


def hole_count_of(holes: CardsLike, seats: int) -> int | None:
    """Give the size of the first hand that is fixed."""
    for seat, hole in enumerate(_listed(holes, seats)):
        with within(f"seat {seat}"):
            if cards := read_hand(hole).rstrip(PADDING):
                return len(cards)
    return None
