"""Replays many histories, checks each against its recorded stacks, and keeps each player's account."""

from dataclasses import dataclass, field
from decimal import Decimal

from pokereval._cards.names import NO_CARD
from pokereval._equity.bulk import all_in_ev
from pokereval._errors import HistoryError
from pokereval._phh.fields import UNKNOWN, WITHOUT_BOARD
from pokereval._phh.history import History
from pokereval._pots.amounts import EXACT, Amount, plain
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.hand import RIVER
from pokereval._table.table import Table

OUTCOMES = ("matched", "unchecked", "different", "unfinished", "skipped", "bad")
_MOST_POINTS = 2048


@dataclass
class Account:
    hands: int = 0
    winnings: Amount = 0
    luck: float = 0.0  # what all-ins paid above their expectation
    # (hands, winnings, adjusted) every `stride` hands; thinned as it fills, so that memory stays bounded.
    curve: list[tuple[int, float, float]] = field(default_factory=list)
    stride: int = 1

    @property
    def adjusted(self) -> float:
        return float(self.winnings) - self.luck

    def add(self, net: Amount, luck: float, keeps_curve: bool) -> None:
        so_far = self.winnings
        self.winnings = so_far + net if isinstance(so_far, int) and isinstance(net, int) else EXACT.add(so_far, net)
        self.hands, self.luck = self.hands + 1, self.luck + luck
        if keeps_curve and self.hands % self.stride == 0:
            self.curve.append((self.hands, float(self.winnings), self.adjusted))
            if len(self.curve) == _MOST_POINTS:
                self.curve, self.stride = self.curve[1::2], 2 * self.stride


def all_in_luck(table: Table) -> list[float]:
    """Payouts less those expected when the betting ended, if cards were still to come and every live hand is known."""
    play = table._play
    street = max((move.street for move in play.moves if move.kind in ("fold", "check", "call", "raise")), default=0)
    holes = [play.dealt.hole(seat) for seat in range(len(table.stacks))]
    live = play.betting.live
    if not play.settlement or street == RIVER or len(live) < 2 or any(NO_CARD in holes[seat] for seat in live):
        return [0.0] * len(holes)
    expected = all_in_ev(
        table.bets,
        [None if NO_CARD in hole else list(hole) for hole in holes],
        table.board[: BOARD_SIZE_AT[street]],
        folded=table.folded,
        antes=table.antes,
        game=play.setup.game.name,
    )
    # The rake was taken whatever came, in proportion to the pots.
    pots, refunds = sum(float(pot.amount) for pot in play.settlement.pots), play.settlement.refunds
    kept = 1 - float(play.settlement.rake) / pots
    return [
        float(paid) - float(refund) - (float(due) - float(refund)) * kept
        for paid, refund, due in zip(play.settlement.payouts, refunds, expected, strict=True)
    ]


def _difference(history: History, table: Table) -> str | None:
    """Files may split an odd chip in halves, so half a chip is agreement."""
    chip = table._play.setup.chip.size
    for seat, (recorded, reached) in enumerate(zip(history.finishing_stacks or (), table.stacks, strict=False)):
        if recorded != reached and UNKNOWN not in (recorded, reached) and 2 * abs(Decimal(recorded) - reached) > chip:
            return f"{history._place}: p{seat + 1} ends with {plain(reached)}, but the file says {plain(recorded)}"
    return None


class Ledger:
    def __init__(self, keeps_curves: bool = False) -> None:
        self.counts = dict.fromkeys(OUTCOMES, 0)
        self.accounts: dict[str, Account] = {}
        self._keeps_curves = keeps_curves

    def add(self, found: History | HistoryError) -> list[tuple[str, str]]:
        """Returns what there is to report about the hand, each as a kind and a message."""
        outcome, notes = self._judge(found)
        self.counts[outcome] += 1
        return notes

    def _judge(self, history: History | HistoryError) -> tuple[str, list[tuple[str, str]]]:
        if isinstance(history, HistoryError):
            return "bad", [("bad", str(history))]
        if history.variant in WITHOUT_BOARD:
            return "skipped", []
        try:
            table, warnings = history._replay()
        except HistoryError as error:
            return "bad", [("bad", str(error))]
        notes = [("warning", warning) for warning in warnings]
        if not table.settlement:
            return "unfinished", notes
        if difference := _difference(history, table):
            return "different", [*notes, ("different", difference)]
        for seat, (net, luck) in enumerate(zip(table.settlement.net, all_in_luck(table), strict=True)):
            name = history.players[seat] or f"(unnamed p{seat + 1})"
            self.accounts.setdefault(name, Account()).add(net, luck, self._keeps_curves)
        is_checked = any(
            UNKNOWN not in pair for pair in zip(history.finishing_stacks or (), table.stacks, strict=False)
        )
        return "matched" if is_checked else "unchecked", notes
