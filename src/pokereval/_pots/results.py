"""The results of settling a hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pokereval._hands import Hand
from pokereval._pots.amounts import Amount, plain


class Award(NamedTuple):
    seat: int
    amount: Amount
    side: str  # "high", "low", or "both" where the same seats win both halves
    board: int  # which runout
    hand: Hand | None  # None where nobody else claimed the pot

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "amount": plain(self.amount), "hand": self.hand and self.hand.to_dict()}


@dataclass(frozen=True)
class Pot:
    """`amount` is before `rake`. `eligible` are the seats that paid all of it and did not fold."""

    amount: Amount
    eligible: tuple[int, ...]
    awards: tuple[Award, ...] = ()
    rake: Amount = 0

    def to_dict(self) -> dict[str, Any]:
        return {
            "amount": plain(self.amount),
            "eligible": list(self.eligible),
            "awards": [award.to_dict() for award in self.awards],
            "rake": plain(self.rake),
        }


@dataclass(frozen=True, repr=False)
class Settlement:
    """Who is paid what. `payouts` are winnings plus refunds; `net` takes off what each seat put in."""

    payouts: tuple[Amount, ...]
    refunds: tuple[Amount, ...]
    net: tuple[Amount, ...]
    rake: Amount
    pots: tuple[Pot, ...]
    _put_in: tuple[Amount, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "payouts": list(map(plain, self.payouts)),
            "refunds": list(map(plain, self.refunds)),
            "net": list(map(plain, self.net)),
            "rake": plain(self.rake),
            "pots": [pot.to_dict() for pot in self.pots],
        }

    def __repr__(self) -> str:
        return f"<Settlement payouts=({', '.join(str(plain(paid)) for paid in self.payouts)}) rake={plain(self.rake)}>"

    def __str__(self) -> str:
        awards = [award for pot in self.pots for award in pot.awards]
        several_boards = any(award.board for award in awards)
        several_sides = any(award.side != "high" for award in awards)
        lines = []
        for number, pot in enumerate(self.pots):
            title = f"side pot {number}" if number else "main pot"
            raked = f" less {plain(pot.rake)} rake" if pot.rake else ""
            seats = "seat" + "s" * (len(pot.eligible) > 1) + " " + ", ".join(map(str, pot.eligible))
            lines.append(f"{title}: {plain(pot.amount)}{raked}, for {seats}")
            for award in pot.awards:
                how = [f"board {award.board + 1}"] * several_boards + [award.side] * several_sides
                shown = f"{''.join(f'({part}) ' for part in how)}with {award.hand}" if award.hand else "uncontested"
                lines.append(f"  seat {award.seat} wins {plain(award.amount)} {shown}")
        rows = [["seat", "put in", "refund", "payout", "net"]]
        for seat, (*amounts, net) in enumerate(zip(self._put_in, self.refunds, self.payouts, self.net, strict=True)):
            rows.append([str(seat), *(str(plain(amount)) for amount in amounts), "+" * (net > 0) + str(plain(net))])
        return "\n".join([*lines, *aligned_rows(rows), *[f"rake: {plain(self.rake)}"] * bool(self.rake)])


def aligned_rows(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in rows]
