"""Compares the payouts of a replay with those that its history records."""

from decimal import Decimal, localcontext
from typing import Literal, NamedTuple

from pokereval._histories.phh.fields import UNKNOWN, Fields, amounts
from pokereval._pots.amounts import EXACT, Amount, printable
from pokereval._table.play import Play


class Verdict(NamedTuple):
    status: Literal["matched", "unchecked", "different"]
    rake: tuple[Amount, ...] = ()  # by seat, where the file shows a rake that the replay did not take
    difference: str = ""


def _pairs(fields: Fields, play: Play) -> tuple[str, dict[int, tuple[Amount, Amount]]]:
    """Name what the file records, and give that amount and the replay's for each seat where both are known."""
    setup, settlement = play.setup, play.settlement
    seats = range(len(setup.stacks))
    if "finishing_stacks" in fields:
        recorded, reached = amounts(fields, "finishing_stacks", len(seats)), setup.chip.amounts(play.stacks)
        known = [seat for seat in seats if seat not in setup.unknown_stacks and recorded[seat] != UNKNOWN]
        return "ends with", {seat: (recorded[seat], reached[seat]) for seat in known}
    # Some sources write zeros for winnings that they do not know.
    if settlement and "winnings" in fields and any(recorded := amounts(fields, "winnings", len(seats))):
        won = [paid - refund for paid, refund in zip(settlement.payouts, settlement.refunds, strict=True)]
        # Sources differ on whether an uncalled bet is part of the winnings.
        counted = [settlement.payouts[seat] if recorded[seat] > won[seat] else won[seat] for seat in seats]
        return "wins", {seat: (recorded[seat], counted[seat]) for seat in seats}
    return "", {}


def recorded_net(fields: Fields, play: Play) -> list[Amount]:
    """What each seat won or lost by the file's own account, or by the replay where the file does not say."""
    assert play.settlement
    with localcontext(EXACT):
        pairs = _pairs(fields, play)[1]
        return [
            net + (pairs[seat][0] - pairs[seat][1] if seat in pairs else 0)
            for seat, net in enumerate(play.settlement.net)
        ]


def verdict_of(fields: Fields, play: Play) -> Verdict:
    """Judge a replay. Files may split an odd chip in halves, so half a chip is agreement.

    PHH has no field for rake. Where the winners alone are short, by no more than they won, the shortfall is the rake.
    """
    if not (settlement := play.settlement):
        return Verdict("unchecked")
    with localcontext(EXACT):
        verb, pairs = _pairs(fields, play)
        short: list[Amount] = [
            0 if seat not in pairs else pairs[seat][1] - pairs[seat][0] for seat in range(len(settlement.net))
        ]
        half_chip = Decimal(play.setup.chip.size) / 2
        for seat, (recorded, reached) in pairs.items():
            won = settlement.payouts[seat] - settlement.refunds[seat]
            may_be_rake = sum(short) > 0 and 0 < short[seat] < won and not play.setup.rake
            if abs(Decimal(short[seat])) > half_chip and not may_be_rake:
                return Verdict(
                    "different", (), f"p{seat + 1} {verb} {printable(reached)}, but the file says {printable(recorded)}"
                )
        return Verdict("matched" if pairs else "unchecked", tuple(short) if sum(short) > 0 else ())
