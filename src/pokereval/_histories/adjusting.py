"""What an all-in was worth, whatever cards came."""

from collections.abc import Sequence
from typing import NamedTuple

from pokereval._equity.payouts import all_in_ev
from pokereval._histories.verdict import uncalled
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.play import RIVER, Play


class AllIn(NamedTuple):
    """A hand as it stood when the betting ended. It has no hole cards, since a copy of the hand may know more."""

    game: str
    bets: tuple[int, ...]
    dead: tuple[int, ...]
    live: tuple[int, ...]
    boards: list[bytes]
    house_money: int
    rake: float  # in chips, as the amounts above are
    chip: float


def all_in_of(play: Play, street: int, rake: float) -> AllIn | None:
    """Describe a hand whose last bet was on `street`; None unless all-ins ended the betting with cards to come."""
    setup = play.setup
    if not (play.is_closed and street < RIVER and play.street == RIVER and len(play.live) > 1):
        return None
    boards = [board[: BOARD_SIZE_AT[street]] for board in play.boards[: setup.dealing.boards]]
    size = float(setup.house.chip.size)
    return AllIn(setup.house.game.name, play.bets, play.dead, play.live, boards, setup.forced.house_money, rake, size)


def expected_net(all_in: AllIn, holes: Sequence[bytes]) -> list[float] | None:
    """Find what each seat stood to win; None unless every live hand is known. An unknown hand is empty."""
    game, bets, dead, live, boards, house_money, rake, chip = all_in
    if not all(holes[seat] for seat in live):
        return None
    # Every live seat can win all the dead money. In equal parts, none of it looks like a short ante.
    seats, part = range(len(bets)), (sum(dead) + house_money) / len(live)
    antes = [part if seat in live else 0 for seat in seats]
    hands, folded = [list(hole) or None for hole in holes], [seat not in live for seat in seats]
    due = [0.0] * len(seats)
    for board, other in zip(boards, boards[::-1], strict=True):
        seen = list(other) if len(boards) > 1 else None
        payouts = all_in_ev(bets, hands, list(board), folded=folded, antes=antes, dead=seen, game=game, workers=1)
        due = [so_far + payout / len(boards) for so_far, payout in zip(due, payouts.tolist(), strict=True)]
    # The rake was taken whatever came, in proportion to the pots.
    refunds = uncalled(bets)
    kept = 1 - rake / (sum(bets) + sum(antes) - sum(refunds) or 1)
    return [((due[seat] - refunds[seat]) * kept + refunds[seat] - bets[seat] - dead[seat]) * chip for seat in seats]
