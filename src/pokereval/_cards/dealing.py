"""Random cards."""

import os

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import whole_number
from pokereval._base.errors import CardError
from pokereval._base.exports import public
from pokereval._base.threads import run_chunks
from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike
from pokereval._native.cards.dealing import deal_rows
from pokereval._rules.games import game_named


def seed_word(seed: int | None) -> int:
    """64 bits for the compiled generators: from all the bits of a seed, or else from the operating system."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    return int(np.random.SeedSequence(whole_number(seed, "seed", 0)).generate_state(1, np.uint64)[0])


@public
def deal(n: int, k: int, *, dead: CardsLike = None, game: str = "holdem", seed: int | None = None) -> NDArray[np.uint8]:
    """Deal random cards, for simulation. The generator is fast, not cryptographic.

    Parameters
    ----------
    n : int
        The number of rows.
    k : int
        The number of cards in a row.
    dead : cards, optional
        Cards that are out of the deck.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    seed : int, optional
        Makes the result repeatable. By default the operating system's entropy is used.

    Returns
    -------
    ndarray of uint8
        Shape (n, k). Each row is a uniform deal from the game's deck, with no card twice.

    Raises
    ------
    CardError
        If fewer than `k` cards are left.

    Examples
    --------
    >>> pe.deal(1000, 7, dead="As Ks", seed=1).shape
    (1000, 7)
    """
    n, k = whole_number(n, "n", 0), whole_number(k, "k", 0)
    deck = Deck(game_named(game).deck)
    deck.read(dead, "the dead cards")
    left, word = deck.left(), seed_word(seed)
    if k > len(left):
        raise CardError(f"cannot deal {k} cards from the {len(left)} that are left")
    cards = np.empty((n, k), np.uint8)
    run_chunks(lambda start, stop: deal_rows(left, word, start, cards[start:stop]), n if k else 0, 5 + 2 * k, None)
    return cards
