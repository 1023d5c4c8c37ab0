"""Runs every exact method that applies to a spot, and not only the cheapest."""

import numpy as np

from pokereval._equity.planner import exact_plans, run
from pokereval._equity.result import equity_from
from pokereval._equity.spot import read_spot
from pokereval._native.equity.scorer import Imprecise, Wanted
from pokereval._rules.games import GAMES


def totals_by_method(game, players, board, dead, wanted, most_ns=np.inf):
    """A method that finds itself imprecise is left out."""
    spot, found = read_spot(GAMES[game], players, board, dead), {}
    for plan in exact_plans(spot, wanted):
        try:
            found |= {plan.name: run(plan, spot, wanted)} if plan.cost_ns < most_ns else {}
        except Imprecise:
            continue
    return found


def results_by_method(game, players, board=None, dead=None, most_ns=np.inf):
    found = totals_by_method(game, players, board, dead, Wanted.OUTCOMES, most_ns)
    return {name: equity_from(totals, game.endswith("8")) for name, totals in found.items()}


def first_share_by_method(game, players, board=None, dead=None, most_ns=np.inf):
    found = totals_by_method(game, players, board, dead, Wanted.FIRST_SHARE, most_ns)
    return {name: totals[0, 0] / totals[0].sum() for name, totals in found.items()}


def combo_equities_by_method(game, players, board=None, dead=None, most_ns=np.inf):
    found = totals_by_method(game, players, board, dead, Wanted.BY_COMBO, most_ns)
    return {name: won / np.where(met > 0, met, np.nan) for name, (won, met) in found.items()}
