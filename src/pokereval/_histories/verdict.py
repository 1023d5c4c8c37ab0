"""Sets a file's account of a hand's money beside our replay of it."""

from collections.abc import Iterator, Sequence
from operator import add, sub
from typing import NamedTuple

from pokereval._base.errors import quoted
from pokereval._histories.record import Chips, Record
from pokereval._histories.replaying import Replay
from pokereval._histories.terms import common_ante
from pokereval._pots.amounts import printable
from pokereval._table.play import Play

# A file that cannot state its rake is short by it. Without other evidence, no more than this part of a pot is rake.
_MOST_RAKE = 5


class Verdict(NamedTuple):
    """Amounts are in chips, by seat, and as if nobody had cashed out or been insured."""

    status: str  # "matched", "different" or "unchecked"
    pot: int  # less uncalled bets
    winnings: Sequence[Chips]  # from the pots, after the rake
    net: Sequence[Chips] | None  # None where the money does not add up
    rake: Chips
    difference: str = ""
    has_inferred_rake: bool = False


def uncalled(bets: Sequence[int]) -> list[int]:
    second = sorted(bets)[-2]
    return [bet - second if bet > second else 0 for bet in bets]


def _stakes(record: Record, play: Play | None) -> tuple[list[int], list[int]]:
    """Give what each seat left in the pot, and what came back to it uncalled. A site's own lines come first."""
    players = record.players
    if record.terms and play:
        paid, refunds = list(map(add, play.bets, play.dead)), uncalled(play.bets)
    else:
        paid, refunds = [one.ante + one.dead + sum(one.bets) for one in players], [one.returned for one in players]
        # Old files and Open Hand History have no line for an uncalled bet.
        if not any(refunds):
            ante = 0 if record.antes_are_dead else common_ante(record)
            refunds = uncalled([min(one.ante, ante) + sum(one.bets) for one in players])
    return list(map(sub, paid, refunds)), refunds


def _accounts(
    record: Record, staked: list[int], refunds: list[int], ours: Sequence[int] | None
) -> Iterator[list[Chips]]:
    """Give each way to read what the file says that the seats won from the pots."""
    players = record.players
    if any(player.last_stack is not None for player in players):
        yield [
            ((ours[seat] if ours else -staked[seat]) if one.last_stack is None else one.last_stack - one.stack)
            + staked[seat]
            for seat, one in enumerate(players)
        ]
        return
    yield [player.won for player in players]
    # Some sources count an uncalled bet among the winnings.
    if any(refunds) and not any(player.returned for player in players):
        yield [player.won - refund for player, refund in zip(players, refunds, strict=True)]


def _adds_up(record: Record, winnings: list[Chips], pot: int, rake: int | None, is_vouched: bool) -> bool:
    """`is_vouched` says that the replay pays the same seats, so that any shortfall can only be the rake."""
    kept = pot - sum(winnings)
    if min(winnings) < 0:
        return False
    if rake is None:
        # A file that splits an odd chip may round each part up.
        least = -0.5 if sum(map(bool, winnings)) > 1 else 0
        return least <= kept and (is_vouched or kept * _MOST_RAKE <= pot)
    # The house keeps the share of a player who cashed out.
    return kept == rake or (kept > rake and any(player.cash_out is not None for player in record.players))


def _wrongly_paid(record: Record, play: Play, net: list[Chips], rake: Chips, is_uneven: bool) -> int | None:
    """Find a seat that the referee pays otherwise. A site shares rake among pots, and odd chips, in its own way."""
    count, unraked = play.setup.chip.count, play.payout(None)
    for seat, player in enumerate(record.players):
        shares, odd_chips, won = [], 0, 0
        for pot in unraked.pots:
            own = sum(count(award.amount) for award in pot.awards if award.seat == seat)
            shares.append(own / (count(pot.amount) or 1))
            odd_chips += (len(pot.awards) - 1) * any(award.seat == seat for award in pot.awards)
            won += own
        least, most = (0, won > 0) if is_uneven else (min(shares, default=0), max(shares, default=0))
        raked = count(unraked.net[seat]) - net[seat]
        is_fair = rake * least - odd_chips <= raked <= rake * most + odd_chips
        is_unpaid = is_uneven and raked >= won > odd_chips
        if player.cash_out is None and (is_unpaid or not is_fair):
            return seat
    return None


def _difference(record: Record, seat: int, ours: Chips, theirs: Chips, staked: int) -> str:
    player = record.players[seat]
    if not record.script:
        who, verb, start = quoted(player.name), "nets", 0
    else:
        who, (verb, start) = (
            f"p{seat + 1}",
            ("wins", staked) if player.last_stack is None else ("ends with", player.stack),
        )
    reached, said = (printable(record.amount(start + net)) for net in (ours, theirs))
    return f"{who} {verb} {reached}, but the file says {said}"


def own_account(record: Record, play: Play | None, status: str, cause: str = "") -> Verdict | None:
    """Take the file's word for a hand that the referee could not pay, if that adds up."""
    staked, refunds = _stakes(record, play)
    pot = sum(staked) + record.house_money
    for winnings in _accounts(record, staked, refunds, None) if record.has_outcome else ():
        if _adds_up(record, winnings, pot, record.rake, False):
            rake = max(pot - sum(winnings), 0) if record.rake is None else record.rake
            return Verdict(
                status, pot, winnings, list(map(sub, winnings, staked)), rake, cause, record.rake is None and rake > 0
            )
    return None


def verdict_of(replay: Replay) -> Verdict | None:
    """Judge a replay; None if neither it nor the file tells who won."""
    record, play = replay.record, replay.play
    if not play.is_done:
        return own_account(record, play, "unchecked") if play.show_order and not record.awaits_showdown else None
    staked, refunds = _stakes(record, play)
    pot, ours = sum(staked) + record.house_money, list(map(sub, play.stacks, play.setup.stacks))
    our_winnings, our_rake = list(map(add, ours, staked)), record.house_money - sum(ours)
    if not record.has_outcome:
        return Verdict("unchecked", pot, our_winnings, ours, our_rake)
    # Most hands are paid to the chip as the referee pays them.
    if record.rake == our_rake and our_winnings == [player.won for player in record.players]:
        return Verdict("matched" if replay.is_won_by_cards else "unchecked", pot, our_winnings, ours, our_rake)
    stated = our_rake if record.rake is None and play.setup.rake else record.rake
    verdicts: list[Verdict] = []
    for winnings in _accounts(record, staked, refunds, ours):
        net: list[Chips] = list(map(sub, winnings, staked))
        rake = max(pot - sum(winnings), 0) if stated is None else stated
        is_same = net == ours or not replay.is_won_by_cards
        seat = None if is_same else _wrongly_paid(record, play, net, rake, stated is None or record.rakes_unevenly)
        adds_up = _adds_up(record, winnings, pot, stated, seat is None and not verdicts)
        shares = [
            won if player.cash_out is None else share
            for player, won, share in zip(record.players, winnings, our_winnings, strict=True)
        ]
        if adds_up and seat is None:
            status = "matched" if replay.is_won_by_cards else "unchecked"
            return Verdict(status, pot, shares, net, rake, has_inferred_rake=stated is None and rake > 0)
        cause = "" if seat is None else _difference(record, seat, ours[seat], net[seat], staked[seat])
        verdicts.append(
            Verdict("different", pot, shares if adds_up else our_winnings, net if adds_up else None, rake, cause)
        )
    return min(verdicts, key=lambda verdict: verdict.net is None)
