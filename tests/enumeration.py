"""Equity, odds and strength by ranking every runout. It trusts `rank` and `category`, which naive.py checks."""

from functools import cache
from itertools import chain, combinations, product

import numpy as np

import naive
import pokereval as pe


@cache
def choices(items, size):
    if not size:
        return np.zeros((1, 0), np.uint8)
    return np.fromiter(chain.from_iterable(combinations(range(items), size)), np.uint8).reshape(-1, size)


def boards_of(game, board, gone, size=5):
    left = np.array([card for card in naive.deck(game) if card not in {*board, *gone}], np.uint8)
    runouts = left[choices(len(left), size - len(board))]
    return np.hstack([np.tile(np.array(board, np.uint8), (len(runouts), 1)), runouts])


def shares(game, hands, boards):
    """[player][board]"""
    sides = []
    for low in range(len(naive.ORDERS[game])):
        ranks = np.array([pe.rank(np.array([own], np.uint8), boards, game=game, low=bool(low)) for own in hands])
        wins = (ranks == ranks.max(axis=0)) & (ranks > 0)
        sides.append(wins / np.maximum(wins.sum(axis=0), 1))
    return sides[0] if len(sides) == 1 else np.where(sides[1].any(axis=0), (sides[0] + sides[1]) / 2, sides[0])


def equity(game, players, board=(), dead=()):
    """Each player is a list of (hand, weight). Returns [equity, win, tie] by player, and the number of deals."""
    totals, weight, deals = 0, 0, 0
    for assignment in product(*players):
        hands, weights = zip(*assignment, strict=True)
        used = [*board, *dead, *chain(*hands)]
        if len(set(used)) == len(used):
            parts = shares(game, hands, boards_of(game, board, used))
            outcomes = [parts.sum(axis=1), (parts == 1).sum(axis=1), ((parts > 0) & (parts < 1)).sum(axis=1)]
            totals = totals + np.prod(weights) * np.array(outcomes)
            weight, deals = weight + np.prod(weights) * parts.shape[1], deals + parts.shape[1]
    return totals / weight if deals else None, deals


def known(hands):
    return [[(own, 1)] for own in hands]


def holdings(hands):
    return [(pe.COMBOS[combo].tolist(), hands.weights[combo]) for combo in np.flatnonzero(hands.weights)]


def three_ranges(game, weights, board, cards):
    """[player][equity, win or tie][first player's combo], summed by weight over every deal from a few `cards`.

    Also the weight of the deals by that combo, and their number.
    """
    combos = np.flatnonzero(np.isin(pe.COMBOS, cards).all(axis=1))
    bits = (1 << pe.COMBOS[combos].astype(np.int64)).sum(axis=1)
    apart = bits[:, None] & bits == 0
    seats = np.array(np.nonzero(apart[:, :, None] & apart[:, None] & apart))
    chances = np.prod([weights[p][combos[seats[p]]] for p in range(3)], axis=0)
    seats, chances = seats[:, chances > 0], chances[chances > 0]
    held, totals, met, deals = np.bitwise_or.reduce(bits[seats]), np.zeros((3, 3, 1326)), np.zeros(1326), 0
    for runout in combinations(cards, 5 - len(board)):
        mask, ranks = sum(1 << card for card in runout), np.zeros(len(combos), int)
        ranks[bits & mask == 0] = pe.rank(pe.COMBOS[combos[bits & mask == 0]], [*board, *runout], game=game)
        dealt, weight = seats[:, held & mask == 0], chances[held & mask == 0]
        wins = ranks[dealt] == ranks[dealt].max(axis=0)
        for p, parts in enumerate(wins / wins.sum(axis=0)):
            for field, values in enumerate([parts, parts == 1, (parts > 0) & (parts < 1)]):
                totals[p, field] += np.bincount(combos[dealt[0]], weight * values, 1326)
        met, deals = met + np.bincount(combos[dealt[0]], weight, 1326), deals + len(weight)
    return totals, met, deals


def odds(game, player, board=(), dead=(), board_size=5):
    """The player is a list of (hand, weight). In stud, `board_size` is the number of cards that a hand ends with."""
    totals = np.zeros(10)
    for own, weight in player:
        used = [*board, *dead, *own]
        if len(set(used)) == len(used):
            if game.startswith("stud"):
                ranks = pe.rank(boards_of(game, own, dead, board_size), game=game)
            else:
                ranks = pe.rank(np.array([own], np.uint8), boards_of(game, board, used, board_size), game=game)
            totals += weight * np.bincount(pe.category(ranks, game=game), minlength=10)
    return totals / totals.sum() if totals.any() else np.full(10, np.nan)


def standings(game, ours, theirs, board, dead=(), board_size=5):
    """The weight of each [behind, tied or ahead now][the same once the board has its size], for two lists of hands."""
    table = np.zeros((3, 3))
    hands, weights = np.array([own for own, _ in theirs], np.uint8), np.array([weight for _, weight in theirs])
    for own, weight in ours:
        used = [*board, *dead, *own]
        if len(set(used)) < len(used):
            continue
        is_live = ~np.isin(hands, used).any(axis=1)
        live, later = hands[is_live], boards_of(game, board, used, board_size)
        if not len(live):
            continue
        now = 1 + np.sign(pe.rank(own, board, game=game) - pe.rank(live, board, game=game))
        ranks = pe.rank(live[:, None], later[None], game=game, on_error="keep")
        then = 1 + np.sign(pe.rank(np.array([own], np.uint8), later, game=game) - ranks)
        for state in range(3):
            counts = ((then == state) & (ranks > 0)).sum(axis=1)
            table[:, state] += weight * np.bincount(now, weights[is_live] * counts, 3)
    return table


def strength(game, ours, theirs, board, dead=()):
    behind, tied, ahead = standings(game, ours, theirs, board, dead, len(board)).sum(axis=1)
    return (ahead + tied / 2) / (behind + tied + ahead) if behind + tied + ahead else np.nan


def potential(game, ours, theirs, board, dead=()):
    table = standings(game, ours, theirs, board, dead)
    if not table.any():
        return [np.nan, np.nan]
    found = []
    for way in (table, table[::-1, ::-1]):
        could = way[0].sum() + way[1].sum() / 2
        found.append((way[0, 2] + way[0, 1] / 2 + way[1, 2] / 2) / could if could else 0)
    return found
