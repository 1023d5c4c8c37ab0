"""Reads one spot in any form that `equity` takes, and raises what is wrong with it."""

from typing import NoReturn

from pokereval._base.errors import CardError, quoted
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_players
from pokereval._equity.faults import Named, check_dealable, check_spot
from pokereval._equity.joint_ranges import TooFaint
from pokereval._equity.methods import planner
from pokereval._equity.request import Request
from pokereval._native.equity.planner import OneSpot
from pokereval._rules.games import Game


def numbered_players(players: object) -> Named:
    if not isinstance(players, list | tuple):
        raise CardError(f"players is a list with a hand or a range for each, not {quoted(players)}")
    check_players(len(players))
    return {f"player {number}": player for number, player in enumerate(players)}


def read_spot(game: Game, request: Request, players: Named, boards: Named, dead: CardsLike) -> OneSpot:
    checked = check_spot(game, players, boards, dead)
    return OneSpot(planner(game), request, checked.players, checked.boards, checked.dead)


def refuse_undealt(game: Game, players: Named, boards: Named, dead: CardsLike) -> NoReturn:
    """Raise why a spot had no deal."""
    checked = check_spot(game, players, boards, dead)
    check_dealable(players, checked.players, checked.size, checked.unseen)
    raise TooFaint
