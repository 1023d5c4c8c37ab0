"""Random cards."""

import os

import numpy as np
from numpy.typing import NDArray

from pokereval._arguments import whole_number
from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike
from pokereval._errors import CardError
from pokereval._games import game_named
from pokereval._native.dealing import deal_rows
from pokereval._parallel import run_chunks


def seed_word(seed: int | None) -> int:
    """64 bits for the compiled generators: from all the bits of a seed, or else from the operating system."""
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    return int(np.random.SeedSequence(whole_number(seed, "seed", 0)).generate_state(1, np.uint64)[0])


def deal(n: int, k: int, *, dead: CardsLike = None, game: str = "holdem", seed: int | None = None) -> NDArray[np.uint8]:
    """`n` uniform deals of `k` cards from the game's deck less the `dead` cards, with no repeat in a row.

    This is for simulation: the generator is fast, not cryptographic.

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
