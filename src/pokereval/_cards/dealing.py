"""Random cards."""

from __future__ import annotations

import hashlib
import os

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import whole_number
from pokereval._base.errors import CardError
from pokereval._base.exports import public
from pokereval._base.threads import run_chunks
from pokereval._cards.checks import Deck
from pokereval._cards.notation import notation_of
from pokereval._cards.reading import CardsLike
from pokereval._native.cards.dealing import BLOCK, deal_blocks
from pokereval._rules.games import game_named


def seed_word(seed: int | None, purpose: str = "") -> int:
    """Make 64 bits for the compiled generators: from a seed, or else from the operating system.

    One seed gives unrelated words for different purposes.
    """
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    message = f"{purpose} {whole_number(seed, 'seed', 0)}".encode()
    return int.from_bytes(hashlib.blake2b(message, digest_size=8).digest(), "little")


@public
def deal(
    n: int, k: int, *, dead: CardsLike = None, game: str = "holdem", seed: int | None = None, workers: int | None = None
) -> NDArray[np.uint8]:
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
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.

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
    rules = game_named(game)
    deck = Deck(rules.deck, notation_of(rules))
    deck.read(dead, "the dead cards")
    left, word = deck.left(), seed_word(seed)
    if k > len(left):
        raise CardError(f"cannot deal {k} cards from the {len(left)} that are left")
    cards = np.empty((n, k), np.uint8)

    def work(start: int, stop: int) -> None:
        deal_blocks(left, word, start, cards[start * BLOCK : stop * BLOCK])

    run_chunks(work, -(-n // BLOCK) if k else 0, BLOCK * (1 + k * (k + 52 - len(left)) / 20), workers)
    return cards
