"""What one hand came to for each player, whatever its format."""

from collections.abc import Sequence
from typing import NamedTuple

from pokereval._cards.names import NO_CARD
from pokereval._equity.payouts import all_in_ev
from pokereval._pots.amounts import Amount
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.play import RAISE, RIVER, Play

_LATE_POSITIONS = ("LJ", "HJ", "CO", "BTN")


class Outcome(NamedTuple):
    """Each sequence has an entry for each player who was dealt in."""

    status: str  # "matched", "different" or "unchecked"
    notes: list[tuple[str, str]]  # what there is to report, each as a kind and a message
    big_blind: Amount
    net: Sequence[Amount]
    rake: Sequence[Amount]
    adjusted: Sequence[float]
    positions: Sequence[str]
    holes: Sequence[bytes]  # empty unless the whole hand is known
    boards: Sequence[bytes]
    actions: Sequence[tuple[int, int, int]]  # street, seat and kind
    # For a player's totals. A PHH hand counts in whole chips, and not at all where it differs from its replay.
    counted_net: Sequence[Amount]
    has_inferred_rake: bool = False


def position_names(clockwise: Sequence[int], small: int | None, big: int | None) -> list[str]:
    """Name each seat's position, given the seats from the button's left. Heads-up, the button is the small blind."""
    names = dict.fromkeys(clockwise, "SB")
    others = list(clockwise)
    if big is not None:
        names[big] = "BB"
        others = [seat for seat in others[others.index(big) + 1 :] if seat != small]
    late = _LATE_POSITIONS[-max(len(others) - 1, min(len(others), 2)) :] if others else ()
    early = [f"UTG+{number}" if number else "UTG" for number in range(len(others) - len(late))]
    names.update(zip(others, [*early, *late], strict=True))
    return [names[seat] for seat in sorted(names)]


def expected_net(play: Play, rake: float) -> list[float] | None:
    """Find what each seat stood to win when the betting ended, if cards were to come and every live hand is known."""
    live, setup = play.live, play.setup
    if not (play.is_closed and play.is_done and len(live) > 1 and all(map(play.knows_hole, live))):
        return None
    street = max([street for kind, _, street, *_ in play.events() if kind <= RAISE], default=0)
    if street == RIVER:
        return None
    seats, bets, dead = range(len(setup.stacks)), play.bets, list(play.dead)
    paid = [bet + ante for bet, ante in zip(bets, dead, strict=True)]
    dead[live[0]] += setup.house_money
    holes = [None if NO_CARD in hole else list(hole) for hole in map(play.hole, seats)]
    boards, folded = (
        [board[: BOARD_SIZE_AT[street]] for board in play.boards[: setup.boards]],
        [seat not in live for seat in seats],
    )
    due = [0.0] * len(seats)
    for board, other in zip(boards, boards[::-1], strict=True):
        seen = list(other) if len(boards) > 1 else None
        payouts = all_in_ev(
            bets, holes, list(board), folded=folded, antes=dead, dead=seen, game=setup.game.name, workers=1
        )
        due = [so_far + payout / len(boards) for so_far, payout in zip(due, payouts.tolist(), strict=True)]
    # The rake was taken whatever came, in proportion to the pots.
    chip, second = float(setup.chip.size), sorted(bets)[-2]
    refunds = [max(bet - second, 0) for bet in bets]
    kept = 1 - rake / chip / (play.pot - sum(refunds))
    return [((due[seat] - refunds[seat]) * kept + refunds[seat] - paid[seat]) * chip for seat in seats]
