"""Heads-up with two cards, pass the hands from worst to best on each runout."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from pokereval._base.types import Floats
from pokereval._equity.lookup import lane_lookup, lanes
from pokereval._equity.methods.plan import Plan
from pokereval._equity.players import Holdings
from pokereval._equity.spot import Spot
from pokereval._native.equity.scorer import Scorer, Wanted
from pokereval._native.equity.sweep import WEIGHT_BITS, Sweep
from pokereval._ranges.combos import BY_PAIR_SLOT, COMBO_CARDS, COMBOS


def _integer_pieces(weights: Floats) -> tuple[list[NDArray[np.int64]], list[float]]:
    """Weights as sums of integers times units, until each is matched to 12 digits. One piece nearly always does."""
    pieces, units, left = [], [], weights
    while (left > weights * 1e-12).any():
        exponent = max(int(np.frexp(left.max())[1]) - WEIGHT_BITS, -1074)
        whole = np.floor(np.ldexp(left, -exponent))
        pieces.append(whole.astype(np.int64))
        units.append(float(np.ldexp(1.0, exponent)))
        left = left - np.ldexp(whole, exponent)
        left[left <= weights * 1e-12] = 0
    return pieces, units


def prepare(spot: Spot, wanted: Wanted, bins: int = 0) -> Scorer:
    """With `bins`, the totals are the first player's combos' histograms of river equity."""
    ours, theirs = (player.combo_weights for player in spot.players)
    combos = BY_PAIR_SLOT[(ours + theirs)[BY_PAIR_SLOT] > 0]
    hands, sevens = Holdings(COMBO_CARDS[combos], ours[combos]), lane_lookup(spot.game.order, False).flop
    scorer = Sweep(spot, wanted, hands, sevens, *_integer_pieces(theirs[combos]), lanes(spot.game, spot.to_come), bins)
    if wanted == Wanted.OUTCOMES:
        held, met = ours > 0, theirs > 0
        our_cards, their_cards = (np.bincount(COMBOS.compress(has, 0).ravel(), minlength=52) for has in (held, met))
        pairs = held.sum() * met.sum() - our_cards @ their_cards + np.count_nonzero(held & met)
        scorer.deals = int(pairs) * spot.runouts_of_a_deal
    return scorer


def plan(spot: Spot, wanted: Wanted) -> Plan | None:
    if not (spot.game.has_combos and len(spot.players) == 2):
        return None
    hands = min(spot.players[0].hand_count + spot.players[1].hand_count, comb(spot.open_count, 2))
    each_ns = 100 + hands * (15 if spot.to_come == 0 else 4 if spot.to_come == 1 else 2.5)
    return Plan("sweep", spot.runouts * each_ns, prepare, [0, 1], set_up_ns=120_000)
