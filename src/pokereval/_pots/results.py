"""The results of settling a hand."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pokereval._base.exports import public
from pokereval._base.layout import columns
from pokereval._base.types import JsonDict
from pokereval._pots.amounts import Amount, printable
from pokereval._ranking.hands import Hand


@public
class Award(NamedTuple):
    """What one seat won from one pot.

    Attributes
    ----------
    seat : int
        The winner.
    amount : int or Decimal
        What they were paid.
    side : {"high", "low", "both"}
        "both" where the same seats win both halves.
    board : int
        Which board won it, from 0.
    hand : Hand or None
        The winning hand; None where nobody else claimed the pot.
    """

    seat: int
    amount: Amount
    side: str
    board: int
    hand: Hand | None

    def to_dict(self, *, language: str = "en") -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Parameters
        ----------
        language : {"en", "es", "it"}, default "en"
            The language of the words.

        Returns
        -------
        dict
            Every attribute. A Decimal is text, which keeps it exact.
        """
        return {
            **self._asdict(),
            "amount": printable(self.amount),
            "hand": self.hand and self.hand.to_dict(language=language),
        }


@public
@dataclass(frozen=True)
class Pot:
    """The main pot or a side pot.

    Attributes
    ----------
    amount : int or Decimal
        Its size before the rake.
    eligible : tuple of int
        The seats that paid all of it and did not fold.
    awards : tuple of Award
        Who won it; empty until it is settled.
    rake : int or Decimal
        Its part of the rake.
    """

    amount: Amount
    eligible: tuple[int, ...]
    awards: tuple[Award, ...] = ()
    rake: Amount = 0

    def to_dict(self, *, language: str = "en") -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Parameters
        ----------
        language : {"en", "es", "it"}, default "en"
            The language of the words.

        Returns
        -------
        dict
            Every attribute. A Decimal is text, which keeps it exact.
        """
        return {
            "amount": printable(self.amount),
            "eligible": list(self.eligible),
            "awards": [award.to_dict(language=language) for award in self.awards],
            "rake": printable(self.rake),
        }


@public
@dataclass(frozen=True, repr=False)
class Settlement:
    """Who is paid what at the end of a hand. ``str`` lays it out for people.

    Attributes
    ----------
    payouts : tuple of amounts
        Each seat's winnings plus its refund.
    refunds : tuple of amounts
        The part of each seat's bets that nobody called.
    net : tuple of amounts
        Each payout less what the seat put in.
    rake : int or Decimal
        What the house took.
    pots : tuple of Pot
        The main pot, and then the side pots.
    """

    payouts: tuple[Amount, ...]
    refunds: tuple[Amount, ...]
    net: tuple[Amount, ...]
    rake: Amount
    pots: tuple[Pot, ...]
    _put_in: tuple[Amount, ...]

    @classmethod
    def _in_brief(
        cls, payouts: tuple[int, ...], net: tuple[int, ...], rake: int, in_full: Callable[[], "Settlement"]
    ) -> "Settlement":
        """Leave the pots until they are asked for, since describing them takes far longer than paying them."""
        made = object.__new__(cls)
        vars(made).update(payouts=payouts, net=net, rake=rake, _in_full=in_full)
        return made

    if not TYPE_CHECKING:  # which would then take any name

        def __getattr__(self, name: str) -> object:
            if "_in_full" not in vars(self) or name not in self.__dataclass_fields__:
                raise AttributeError(f"'Settlement' object has no attribute {name!r}")
            vars(self).update(vars(self._in_full()))
            return vars(self)[name]

    def __dir__(self) -> set[str]:
        return {*super().__dir__(), *self.__dataclass_fields__}

    def __getstate__(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def to_dict(self, *, language: str = "en") -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Parameters
        ----------
        language : {"en", "es", "it"}, default "en"
            The language of the words.

        Returns
        -------
        dict
            Every attribute. A Decimal is text, which keeps it exact.
        """
        return {
            "payouts": list(map(printable, self.payouts)),
            "refunds": list(map(printable, self.refunds)),
            "net": list(map(printable, self.net)),
            "rake": printable(self.rake),
            "pots": [pot.to_dict(language=language) for pot in self.pots],
        }

    def __repr__(self) -> str:
        payouts = ", ".join(str(printable(paid)) for paid in self.payouts)
        return f"<Settlement payouts=({payouts}) rake={printable(self.rake)}>"

    def __str__(self) -> str:
        awards = [award for pot in self.pots for award in pot.awards]
        has_boards, has_sides = any(award.board for award in awards), any(award.side != "high" for award in awards)
        lines = []
        for number, pot in enumerate(self.pots):
            title = f"side pot {number}" if number else "main pot"
            raked = f" less {printable(pot.rake)} rake" if pot.rake else ""
            seats = ("seats " if len(pot.eligible) > 1 else "seat ") + ", ".join(map(str, pot.eligible))
            lines.append(f"{title}: {printable(pot.amount)}{raked}, for {seats}")
            for award in pot.awards:
                board = f"(board {award.board + 1}) " if has_boards else ""
                side = f"({award.side}) " if has_sides else ""
                shown = f"{board}{side}with {award.hand}" if award.hand else "uncontested"
                lines.append(f"  seat {award.seat} wins {printable(award.amount)} {shown}")
        rows = [["seat", "put in", "refund", "payout", "net"]]
        for seat, (*amounts, net) in enumerate(zip(self._put_in, self.refunds, self.payouts, self.net, strict=True)):
            signed = f"+{printable(net)}" if net > 0 else str(printable(net))
            rows.append([str(seat), *(str(printable(amount)) for amount in amounts), signed])
        lines += columns(rows)
        return "\n".join([*lines, f"rake: {printable(self.rake)}"] if self.rake else lines)
