"""Rows as real data has them: padded, folded and bad."""

import numpy as np

import pokereval as pe
from support import tricky_cards

JUNK = [52, 53, 63, 64, 127, 128, 254, pe.NO_CARD, 0, 15]


def spoil(rng, rows, share):
    """In some rows, replace a card by junk, or by another card of the row."""
    for row in rows:
        if rng.random() < share:
            row[rng.randrange(len(row))] = rng.choice([rng.choice(JUNK), rng.choice(row)])
    return rows


def untidy_hands(rng, game, size, width, count, share=0.1):
    """Give own cards, and boards of every length up to `width`."""
    rows = np.array([tricky_cards(rng, game, size + width) for _ in range(count)], np.uint8)
    for row in rows if width else ():
        row[size + min(rng.choice([0, 1, 2, 3, 3, 3, 4, 4, 5, 5, 5, 6]), width) :] = pe.NO_CARD
    spoil(rng, rows, share)
    return rows[:, :size].copy(), rows[:, size:].copy()


def untidy_tables(rng, game, size, seats, width, count, share=0.1):
    """Give hands, of which some are empty, and boards."""
    rows = np.array([tricky_cards(rng, game, size * seats + width) for _ in range(count)], np.uint8)
    for row in rows:
        for seat in range(seats):
            if rng.random() < 0.3:
                row[seat * size : (seat + 1) * size] = pe.NO_CARD
    spoil(rng, rows, share)
    return rows[:, : size * seats].reshape(count, seats, size).copy(), rows[:, size * seats :].copy()


def one_by_one(call, bad, *columns):
    """Give what a call makes of each row alone, with `bad` for a row that it refuses."""
    found = []
    for row in zip(*columns, strict=True):
        try:
            found.append(call(*row))
        except pe.PokerError:
            found.append(bad)
    return found
