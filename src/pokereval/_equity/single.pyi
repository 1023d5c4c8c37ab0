from collections.abc import Iterable

from pokereval._base.threads import Progress
from pokereval._base.types import Floats
from pokereval._cards.reading import CardsLike
from pokereval._equity.players import PlayerLike
from pokereval._equity.request import Request
from pokereval._equity.result import Equity
from pokereval._native.equity.spot import Output

def is_plain(player: object) -> bool: ...
def shares_at_once(
    game: str,
    players: object,
    board: object,
    dead: object,
    output: Output,
    stderr: float | None,
    seed: int | None,
    workers: int | None,
    progress: Progress,
    with_weights: bool = False,
) -> Floats | None: ...
def answer_at_once(
    game: str, players: object, board: object, dead: object, request: Request, workers: int | None, progress: Progress
) -> Floats | None: ...
def equity(
    players: Iterable[PlayerLike],
    board: CardsLike = None,
    *,
    dead: CardsLike = None,
    game: str = "holdem",
    method: str = "auto",
    stderr: float | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = None,
    boards: Iterable[CardsLike] | None = None,
) -> Equity: ...
