"""The questions that both the C library and JavaScript must answer as the package does.

A call is named as in JavaScript. A question is (cards, board, options), with cards as lists of numbers.
"""

import numpy as np
import pytest

import pokereval as pe
from support import most_seats, tricky_table

GAMES = [("holdem", 2), ("holdem", 2), ("holdem", 2), ("omaha", 4), ("omaha", 5), ("omaha", 6)]


def evaluate(rng):
    game, size = rng.choice(GAMES)
    (hand,), board, _ = tricky_table(rng, game, size, 1, rng.randint(3, 5))
    if game == "holdem" and rng.random() < 0.3:
        hand, board = hand + board, []
    return hand, board, {"game": game, "language": rng.choice(["en", "es", "it"])}


def showdown(rng):
    game, size = rng.choice(GAMES)
    hands, board, _ = tricky_table(rng, game, size, rng.choice([1, 2, 3, 6, 47 // size]))
    for _ in range(rng.choice([0, 1, 3, 32 - len(hands)])):
        hands.insert(rng.randint(0, len(hands)), None)
    return hands, board, {"game": game}


def equity(rng):
    game, size = rng.choice(GAMES)
    seats = rng.choice([2, 2, 3, rng.randint(2, most_seats(game, size))])
    dead = rng.choice([0, 0, 1, rng.randint(0, 47 - seats * size), 47 - seats * size])
    hands, board, dead = tricky_table(rng, game, size, seats, rng.choice([0, 0, 1, 2, 3, 3, 4, 5]), dead)
    return hands, board, {"game": game, "dead": dead}


def equity_against(rng):
    hand, board, dead = tricky_table(rng, "holdem", 2, 1, rng.randint(3, 5), rng.choice([0, 0, 0, 2, 20, 43]))
    options = {"dead": dead}
    if rng.random() < 0.5:
        noise = np.random.default_rng(rng.getrandbits(32)).random(1326)
        weights = rng.choice([noise, noise < 0.2, noise < 0.003, noise**30, noise * 1e-200]).astype(float)
        can_be_dealt = np.flatnonzero(~np.isin(pe.COMBOS, hand[0] + board + dead).any(axis=1))
        weights[rng.choice(can_be_dealt)] = weights.max() or 1
        options["weights"] = weights.tolist()
    return hand[0], board, options


CALLS = {"evaluate": evaluate, "showdown": showdown, "equity": equity, "equityAgainst": equity_against}


def questions(call, rng, count):
    return [CALLS[call](rng) for _ in range(count)]


def answer(call, cards, board, options):
    """The package's, as something that compares equal to JavaScript's."""
    if call == "evaluate":
        hand = pe.evaluate(cards, board, game=options["game"])
        names = pe.format_cards(hand.cards).split()
        return {"rank": hand.rank, "category": hand.category, "name": hand.name(options["language"]), "cards": names}
    if call == "showdown":
        return pe.showdown(cards, board, **options).tolist()
    if call == "equity":
        found = pe.equity(cards, board, **options)
        return {field: getattr(found, field).tolist() for field in ("equity", "win", "tie")}
    if "weights" not in options:
        return pe.equity_against(cards, board, dead=options["dead"])
    share = pe.equity_against(cards, board, dead=options["dead"], opponents=pe.Range(np.array(options["weights"])))
    return pytest.approx(share, abs=1e-12)  # the package may add the weights in another order


def spoilt(call, rng, cards, board, options):
    """The question with one card repeated anywhere else, and that card."""
    hands = [hand for hand in cards if hand] if call in ("showdown", "equity") else [cards]
    places = [(group, at) for group in (*hands, board, options.get("dead", [])) for at in range(len(group))]
    (source, first), (target, second) = rng.sample(places, 2)
    target[second] = source[first]
    return (cards, board, options), source[first]
