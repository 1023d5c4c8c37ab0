"""The hands that both the C library and the WebAssembly module must rank as the package does."""

import numpy as np

import pokereval as pe
from enumeration import choices

# How many hands, own cards and board cards.
RANDOM = [(1_000_003, 7, 0), (100_003, 6, 0), (1_000_003, 4, 5)]
RANDOM += [(20_003, own, shown) for own in (4, 5, 6) for shown in (3, 4, 5)]
SIZES = [(5, 0), (6, 0), (7, 0), *((own, shown) for own in (4, 5, 6) for shown in (3, 4, 5))]


def every_five_cards():
    return np.random.default_rng(5).permuted(choices(52, 5), axis=1)


def ranks_of(rows, own):
    return pe.rank(rows) if own == rows.shape[1] else pe.rank(rows[:, :own], rows[:, own:], game="omaha")


def with_bad_hands(own, shown):
    """Rows and their ranks. Each card in turn repeats each other card or is no card, at every place in a vector."""
    size = own + shown
    rows = pe.deal(30_000, size, seed=size)
    ranks = ranks_of(rows, own)
    faults = [(at, other, None) for at in range(size) for other in range(size) if at != other]
    faults += [(at, at, byte) for at in range(size) for byte in (52, 63, 64, 127, 128, 180, 254, 255)]
    places = [0, 1, 2, *range(700, 770), *range(1000, 29_000, 131), len(rows) - 1]
    assert len(places) > len(faults)
    for number, row in enumerate(places):
        at, other, byte = faults[number % len(faults)]
        rows[row, at], ranks[row] = byte or rows[row, other], 0
    return rows, ranks


def texts(rng, count):
    """Five to seven cards in the spellings that people use, some with a character added or lost."""
    suits = ["cC♣♧", "dD♦♢", "hH♥♡", "sS♠♤"]
    for _ in range(count):
        step, names = rng.choice([1, 1, -1]), []
        for card in rng.sample(range(52), rng.randint(5, 7)):
            rank = "23456789TJQKA"[card // 4]
            rank = rng.choice([rank, rank.lower(), rank.replace("T", "10")])
            suit = rng.choice(suits[card % 4])
            names.append("".join([rank, suit + "\ufe0f" * (suit > "z" and rng.random() < 0.3)][::step]))
        text = rng.choice(["", " ", ", ", "\xa0", "\t", "'; '", "\u3000"]).join(names)
        at = rng.randrange(len(text))
        yield rng.choice(
            [text, f"[{text}]", text[:at] + text[at + 1 :], text[:at] + rng.choice("1xAé♠😀-") + text[at:]]
        )


def rank_of_text(text):
    """0 where the package refuses it."""
    try:
        return pe.rank(text)
    except pe.PokerError:
        return 0
