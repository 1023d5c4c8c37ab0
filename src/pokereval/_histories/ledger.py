"""Counts what became of many hands, and keeps each player's account in each currency."""

from array import array
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from pokereval._histories.hand import Hand
from pokereval._histories.outcome import Outcome
from pokereval._histories.record import Omission
from pokereval._pots.amounts import EXACT, Amount

STATUSES = ("matched", "unchecked", "different", "unfinished", "skipped", "bad")
_MOST_POINTS = 2048


@dataclass
class Account:
    name: str
    currency: str
    is_hero: bool = False
    hands: int = 0
    winnings: Amount = 0
    luck: float = 0.0  # what all-ins paid above their expectation
    big_blinds: float = 0.0
    steps: "array[float]" = field(default_factory=lambda: array("d"))  # the time, net and luck of each hand, for a plot

    @property
    def adjusted(self) -> float:
        return float(self.winnings) - self.luck

    @property
    def big_blinds_per_100(self) -> float:
        return 100 * self.big_blinds / self.hands

    def curves(self) -> tuple[NDArray[np.intp], NDArray[np.float64], NDArray[np.float64]]:
        """Give the hands played, the winnings and the adjusted winnings, at points along the way in order of time."""
        steps = np.array([-np.inf, 0, 0, *self.steps]).reshape(-1, 3)
        _, winnings, luck = steps[np.argsort(steps[:, 0], kind="stable")].cumsum(axis=0).T
        hands = np.linspace(0, self.hands, min(self.hands + 1, _MOST_POINTS)).round().astype(np.intp)
        return hands, winnings[hands], (winnings - luck)[hands]


class Ledger:
    def __init__(self, keeps_curves: bool = False) -> None:
        self.counts = dict.fromkeys(STATUSES, 0)
        self.raked = 0  # PHH hands that match once a rake is allowed for
        self.skipped: Counter[str] = Counter()  # by cause
        self.other_files: list[str] = []
        self.accounts: dict[tuple[str, str], Account] = {}
        self._keeps_curves = keeps_curves

    def omit(self, omission: Omission) -> None:
        if omission.kind == "no hands":
            self.other_files.append(omission.place)
        elif omission.kind in self.counts:
            self.counts[omission.kind] += 1
        else:
            self.counts["skipped"] += 1
            self.skipped[omission.cause] += 1

    def add(self, hand: Hand, outcome: Outcome) -> None:
        self.counts[outcome.status] += 1
        self.raked += outcome.has_inferred_rake
        for seat, net in enumerate(outcome.counted_net):
            key = hand.players[seat] or f"(unnamed p{seat + 1})", hand.currency
            account = self.accounts.get(key) or self.accounts.setdefault(key, Account(*key))
            so_far, luck = account.winnings, float(outcome.net[seat]) - outcome.adjusted[seat]
            account.winnings = (
                so_far + net if isinstance(so_far, int) and isinstance(net, int) else EXACT.add(so_far, net)
            )
            account.hands += 1
            account.luck += luck
            account.big_blinds += float(net) / float(outcome.big_blind or "inf")
            account.is_hero |= key[0] == hand.hero
            if self._keeps_curves:
                account.steps.extend((hand.time.timestamp() if hand.time else 0, float(net), luck))
