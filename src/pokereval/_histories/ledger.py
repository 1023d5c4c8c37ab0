"""Replays many histories, checks each against its recorded stacks, and keeps each player's account."""

from dataclasses import dataclass, field

from pokereval._base.errors import HistoryError, PokerError
from pokereval._cards.names import NO_CARD
from pokereval._equity.bulk import all_in_ev
from pokereval._histories.phh.fields import WITHOUT_BOARD
from pokereval._histories.phh.history import History
from pokereval._histories.phh.verdict import verdict_of
from pokereval._pots.amounts import EXACT, Amount
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.play import RIVER
from pokereval._table.table import Table

STATUSES = ("matched", "unchecked", "different", "unfinished", "skipped", "bad")
_MOST_POINTS = 2048


def _sum(first: Amount, second: Amount) -> Amount:
    return first + second if isinstance(first, int) and isinstance(second, int) else EXACT.add(first, second)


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
        self.winnings = _sum(self.winnings, net)
        self.hands, self.luck = self.hands + 1, self.luck + luck
        if keeps_curve and self.hands % self.stride == 0:
            self.curve.append((self.hands, float(self.winnings), self.adjusted))
            if len(self.curve) == _MOST_POINTS:
                self.curve, self.stride = self.curve[1::2], 2 * self.stride


def all_in_luck(table: Table, file_rake: tuple[Amount, ...]) -> list[float]:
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
    kept = 1 - float(play.settlement.rake + sum(file_rake)) / pots
    return [
        float(paid - raked - refund) - (float(due) - float(refund)) * kept
        for paid, raked, refund, due in zip(play.settlement.payouts, file_rake, refunds, expected, strict=True)
    ]


class Ledger:
    def __init__(self, keeps_curves: bool = False) -> None:
        self.counts = dict.fromkeys(STATUSES, 0)
        self.raked = 0  # hands that match once a rake is allowed for
        self.accounts: dict[str, Account] = {}
        self._keeps_curves = keeps_curves

    def add(self, found: History | HistoryError) -> list[tuple[str, str]]:
        """Returns what there is to report about the hand, each as a kind and a message."""
        verdict, notes = self._judge(found)
        self.counts[verdict] += 1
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
        try:
            verdict = verdict_of(history._fields, table._play)
        except PokerError as error:
            return "bad", [("bad", f"{history._place}: {error}")]
        if verdict.status == "different":
            return "different", [*notes, ("different", f"{history._place}: {verdict.difference}")]
        self.raked += bool(verdict.rake)
        rake = verdict.rake or (0,) * len(history.players)
        for seat, (net, luck) in enumerate(zip(table.settlement.net, all_in_luck(table, rake), strict=True)):
            name = history.players[seat] or f"(unnamed p{seat + 1})"
            self.accounts.setdefault(name, Account()).add(_sum(net, -rake[seat]), luck, self._keeps_curves)
        return verdict.status, notes
