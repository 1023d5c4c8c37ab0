"""Solves a river by CFR+. The first player checks it down or bets, and the second calls or folds."""

import numpy as np

import pokereval as pe

POT, BET = 100.0, 75.0
BOARD = "Kh 9s 4d 2c 7h"
matchups = pe.Matchups(BOARD)
bettor, caller = (pe.Range(text).weights for text in ("99+, AK, QJs, JTs, 65s", "KJ+, TT-QQ, A9s"))


def bettor_values(calling):
    """Each combo's value of checking and of betting, counted from an even split of the pot."""
    calls = caller * calling[0]
    betting = (POT / 2 + BET) * matchups.showdown(calls) + POT / 2 * matchups.unblocked(caller - calls)
    return np.array([betting, POT / 2 * matchups.showdown(caller)])


def caller_values(betting):
    """Each combo's value of calling and of folding, with the showdowns that follow a check."""
    bets = bettor * betting[0]
    checked = POT / 2 * matchups.showdown(bettor - bets)
    return checked + np.array([(POT / 2 + BET) * matchups.showdown(bets), -POT / 2 * matchups.unblocked(bets)])


def in_proportion(weights):
    return (weights + 1e-12) / (weights + 1e-12).sum(axis=0)


regrets, totals = np.zeros((2, 2, 1326)), np.zeros((2, 2, 1326))  # by player, action and combo
for iteration in range(1, 501):
    for player, values_against in enumerate([bettor_values, caller_values]):
        strategy, values = in_proportion(regrets[player]), values_against(in_proportion(regrets[1 - player]))
        regrets[player] = np.maximum(regrets[player] + values - (strategy * values).sum(axis=0), 0)
        totals[player] += iteration * strategy

betting, calling = map(in_proportion, totals)
best_replies = bettor @ bettor_values(calling).max(axis=0) + caller @ caller_values(betting).max(axis=0)
print(f"exploitability: {best_replies / 2 / (bettor @ matchups.unblocked(caller)) / POT:.4%} of the pot")
