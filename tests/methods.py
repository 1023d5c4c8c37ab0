"""Runs every exact method that applies to a spot, and not only the cheapest."""

from contextlib import suppress

import numpy as np

from pokereval._equity.long_spots import add_up, narrowed
from pokereval._equity.one_spot import numbered_players, read_spot
from pokereval._equity.request import Request
from pokereval._equity.result import equity_of
from pokereval._equity.strength import strength_request
from pokereval._native.equity.run import Imprecise, Run
from pokereval._native.equity.spot import Output
from pokereval._rules.games import GAMES


def answers_by_method(game, players, board, dead, request, most_ns):
    """A method that finds itself imprecise is left out."""
    spot = narrowed(read_spot(GAMES[game], request, numbered_players(players), {"the board": board}, dead))
    found = {}
    for cost_ns, name in spot.counts():
        if cost_ns < most_ns:
            with suppress(Imprecise):
                found[name.name.lower().replace("_", " ")] = spot.answer_from(add_up(Run(spot, name, cost_ns)))
    return found


def results_by_method(game, players, board=None, dead=None, most_ns=np.inf):
    found = answers_by_method(game, players, board, dead, Request(Output.DETAILS), most_ns)
    return {name: equity_of(table) for name, table in found.items()}


def first_share_by_method(game, players, board=None, dead=None, most_ns=np.inf):
    found = answers_by_method(game, players, board, dead, Request(Output.FIRST_SHARE), most_ns)
    return {name: share.item() for name, share in found.items()}


def combo_equities_by_method(game, players, board=None, dead=None, most_ns=np.inf):
    return answers_by_method(game, players, board, dead, Request(Output.BY_COMBO), most_ns)


def strength_by_method(game, players, board, dead=None, most_ns=np.inf):
    found = answers_by_method(game, players, board, dead, strength_request(GAMES[game]), most_ns)
    return {name: share.item() for name, share in found.items()}
