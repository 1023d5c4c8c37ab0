"""One player's chance of each category, on each street that is still to come."""

import numpy as np

import pokereval as pe
from pokereval._base.threads import Progress
from pokereval._base.types import Floats, JsonDict
from pokereval._equity.faults import CheckedSpot
from pokereval._equity.odds import BOARD_SIZE_ON
from pokereval._equity.players import of_size
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import Game


def cards_gone(spot: CheckedSpot, seat: int) -> list[int]:
    """List the cards that cannot come for a player, those of the board aside: the dead, and the others' known ones."""
    return [*spot.dead, *(card for other, player in enumerate(spot.players) if other != seat for card in player.cards)]


def odds_by_street(spot: CheckedSpot, seat: int, game: Game, progress: Progress) -> dict[str, Floats]:
    board, own, gone = spot.boards[0], of_size(spot.players[seat], spot.size), cards_gone(spot, seat)
    streets = [street for street, size in BOARD_SIZE_ON.items() if game.has_board and size > len(board)] or ["river"]
    return {by: pe.odds(own, board, by=by, dead=gone, game=game.name, progress=progress) for by in streets}


def by_category(chances: Floats, game: Game) -> dict[pe.Category, tuple[float, float]]:
    """Give the chance of each category, and of it or better, from the game's best down."""
    best_first = scale_of(game.order).ladder[::-1]
    or_better = np.minimum(np.cumsum(chances[best_first]), 1).tolist()
    return {pe.Category(kind): (chances.item(kind), up) for kind, up in zip(best_first, or_better, strict=True)}


def odds_as_dict(odds: dict[str, Floats], game: Game) -> JsonDict:
    return {
        by: {
            kind.name: {"exactly": exactly, "or_better": or_better}
            for kind, (exactly, or_better) in by_category(chances, game).items()
        }
        for by, chances in odds.items()
    }
