"""Sets a file's account of a hand's money beside our replay of it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import add, sub
from typing import NamedTuple

from pokereval._base.errors import quoted
from pokereval._histories.record import Chips, Record
from pokereval._histories.replaying import Replay
from pokereval._histories.terms import common_ante
from pokereval._pots.amounts import printable
from pokereval._table.play import Play

# A file that cannot state its rake is short by it. No more than this share of a pot is taken for rake.
_MOST_RAKE = Fraction(1, 5)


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
        paid, refunds = [one.paid for one in players], [one.returned for one in players]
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


def _adds_up(winnings: list[Chips], pot: int, least_kept: Chips, most_kept: Chips) -> bool:
    return min(winnings) >= 0 and least_kept <= pot - sum(winnings) <= most_kept


def _may_keep(rake: int | None, pot: int, winnings: list[Chips], forgone: int) -> tuple[Chips, Chips]:
    """Give the least and the most of a pot that the house may have kept, with what cash-outs have `forgone`."""
    if rake is not None:
        return rake, rake + forgone
    # A file that splits an odd chip may round each part up.
    return Fraction(-1, 2) if sum(map(bool, winnings)) > 1 else 0, _MOST_RAKE * pot


def _wrongly_paid(record: Record, play: Play, net: list[Chips], rake: Chips, is_uneven: bool) -> int | None:
    """Find a seat that the referee pays otherwise. A site shares rake among pots, and odd chips, in its own way."""
    count, unraked = play.setup.house.chip.count, play.payout(None)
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
    """Tell of a seat's two nets in the terms that its file uses."""
    player = record.players[seat]
    if not record.script:
        claim, start = f"{quoted(player.name)} nets", 0
    elif player.last_stack is None:
        claim, start = f"p{seat + 1} wins", staked
    else:
        claim, start = f"p{seat + 1} ends with", player.stack
    reached, said = (printable(record.amount(start + net)) for net in (ours, theirs))
    return f"{claim} {reached}, but the file says {said}"


def own_account(record: Record, play: Play | None, status: str, cause: str = "") -> Verdict | None:
    """Take the file's word for a hand that the referee could not pay, if that adds up."""
    staked, refunds = _stakes(record, play)
    pot = sum(staked) + record.house_money
    forgone = pot if any(player.cash_out is not None for player in record.players) else 0
    for winnings in _accounts(record, staked, refunds, None) if record.has_outcome else ():
        if _adds_up(winnings, pot, *_may_keep(record.rake, pot, winnings, forgone)):
            rake = max(pot - sum(winnings), 0) if record.rake is None else record.rake
            net = list(map(sub, winnings, staked))
            return Verdict(status, pot, winnings, net, rake, cause, record.rake is None and rake > 0)
    return None


def _compare(replay: Replay, ours: Verdict, staked: list[int], winnings: list[Chips]) -> Verdict:
    """Judge one account of the winnings, given what the referee paid."""
    record, play, pot = replay.record, replay.play, ours.pot
    assert ours.net is not None
    stated = int(ours.rake) if record.rake is None and play.setup.house.rake else record.rake
    rake, net = max(pot - sum(winnings), 0) if stated is None else stated, list(map(sub, winnings, staked))
    is_same = net == ours.net or not replay.is_won_by_cards
    seat = None if is_same else _wrongly_paid(record, play, net, rake, stated is None or record.rakes_unevenly)
    cashed = [at for at, player in enumerate(record.players) if player.cash_out is not None]
    forgone = int(sum(ours.winnings[at] for at in cashed))
    # The site's shares of the rake and of odd chips may differ from ours.
    forgone += int(rake) + len(net) if forgone else 0
    adds_up = _adds_up(winnings, pot, *_may_keep(stated, pot, winnings, forgone))
    shares = [ours.winnings[at] if at in cashed else won for at, won in enumerate(winnings)]
    if adds_up and seat is None:
        return Verdict(ours.status, pot, shares, net, rake, has_inferred_rake=stated is None and rake > 0)
    cause = "" if seat is None else _difference(record, seat, ours.net[seat], net[seat], staked[seat])
    return Verdict("different", pot, shares if adds_up else ours.winnings, net if adds_up else None, rake, cause)


def verdict_of(replay: Replay) -> Verdict | None:
    """Judge a replay; None if neither it nor the file tells who won."""
    record, play = replay.record, replay.play
    if not play.is_done:
        return own_account(record, play, "unchecked") if play.show_order and not record.awaits_showdown else None
    staked, refunds = _stakes(record, play)
    pot, net = sum(staked) + record.house_money, list(map(sub, play.stacks, play.setup.seating.stacks))
    status = "matched" if record.has_outcome and replay.is_won_by_cards else "unchecked"
    ours = Verdict(status, pot, list(map(add, net, staked)), net, record.house_money - sum(net))
    for seat, player in enumerate(record.players):
        if player.cash_out is not None and (player.cash_out > pot or seat not in play.live):
            cause = f"{quoted(player.name)} cashes out more than they could have won"
            return ours._replace(status="different", net=None, difference=cause)
    # Most hands are paid to the chip as the referee pays them.
    if not record.has_outcome or (record.rake == ours.rake and ours.winnings == [one.won for one in record.players]):
        return ours
    verdicts = [_compare(replay, ours, staked, winnings) for winnings in _accounts(record, staked, refunds, net)]
    return min(verdicts, key=lambda verdict: (verdict.status == "different", verdict.net is None))
