"""What several test files need: seeded deals, the cases, the public corpus, and a fresh interpreter."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import naive
import pokereval as pe

ROOT = Path(__file__).parent.parent
FILES = ROOT / "tests/cases/files"
# Made absolute before any test changes the working directory, and with it the drive on Windows.
CORPUS = Path(folder).absolute() if (folder := os.environ.get("POKEREVAL_CORPUS")) else None
PUBLIC_MODULES = ["bench", "histories", "phh", "plots"]
GAMES = list(naive.ORDERS)
BOARD_GAMES = [("holdem", 2), ("shortdeck", 2), ("shortdeck-trips", 2), ("omaha", 4), ("omaha", 5), ("omaha", 6),
               ("omaha8", 4), ("omaha8", 6)]  # fmt: skip
TABLE_GAMES = [*BOARD_GAMES, ("stud", 7), ("stud8", 7), ("razz", 7), ("deuce-seven", 5), ("badugi", 4),
               ("courchevel8", 5)]  # fmt: skip
# Values of `wild`, each with the cards that it makes wild.
WILDS = {
    None: [],
    "2": [0, 1, 2, 3],
    "Jh Js": [38, 39],
    "2,3,4,9 A": [*range(12), *range(28, 32), *range(48, 52)],
}
COURCHEVEL_HANDS = ["As2s3hKhKd", "8d7d6c5c5h"]


def public_names():
    named = {name: getattr(pe, name) for name in pe.__all__}
    for module in PUBLIC_MODULES:
        named |= {f"{module}.{name}": getattr(getattr(pe, module), name) for name in getattr(pe, module).__all__}
    return named


def has_board(game):
    return game.startswith(("holdem", "omaha", "short", "courchevel"))


def cases(name):
    return json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text())


def corpus(part):
    if CORPUS is None:
        pytest.skip("POKEREVAL_CORPUS does not name the folder of public test data")
    return CORPUS / part


def tricky_cards(rng, game, count):
    """A plain deal, or one that leans to flushes, to pairs, to straight flushes or to lows."""
    suit, rank = rng.randrange(4), rng.randrange(13)
    lean = rng.choice(
        [
            lambda card: 0,
            lambda card: card % 4 == suit,
            lambda card: (card // 4 - rank) % 13 < 3,
            lambda card: card % 4 == suit and (card // 4 - rank) % 13 < 7,
            lambda card: (card // 4 + 1) % 13 < 8,
        ]
    )
    chosen = sorted(naive.deck(game), key=lambda card: rng.random() * (0.15 if lean(card) else 1))[:count]
    rng.shuffle(chosen)
    return chosen


def tricky_hand(rng, size, jokers=(0, 0, 0, 1, 1, 2, 3, 4, 6)):
    """Cards for `game="any"`, with a number of jokers that is drawn from `jokers`."""
    count = min(rng.choice(jokers), size)
    cards = tricky_cards(rng, "any", size - count) + [pe.JOKER] * count
    rng.shuffle(cards)
    return cards


def padded(hands, width):
    return np.array([hand + [pe.NO_CARD] * (width - len(hand)) for hand in hands], np.uint8)


def tricky_table(rng, game, size, seats, shown=5, dead=0):
    """The hands, the board and the dead cards."""
    shown *= has_board(game)
    cards = tricky_cards(rng, game, seats * size + shown + dead)
    rest = cards[seats * size :]
    return [cards[seat * size : (seat + 1) * size] for seat in range(seats)], rest[:shown], rest[shown:]


def most_seats(game, size, spare=5):
    return min((len(naive.deck(game)) - spare) // size, 10)


def python(code, **environment):
    """What a fresh interpreter prints, with `pe` and `np` imported."""
    command = [sys.executable, "-c", f"import numpy as np, pokereval as pe\n{code}"]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def from_polars(name):
    """Stands for one of Polars' classes, and skips the test where Polars is not installed."""

    def polars(*values, **options):  # The name ends up in a test's id, where `-k` finds it.
        return getattr(pytest.importorskip("polars"), name)(*values, **options)

    return polars
