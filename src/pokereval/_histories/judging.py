"""Sets a site's account of a hand beside our replay of it."""

from pokereval._base.errors import HistoryError, PokerError, quoted
from pokereval._histories.outcome import Outcome, expected_net, position_names
from pokereval._histories.record import Omission, Record
from pokereval._histories.replaying import button_of, common_ante, replay
from pokereval._pots.amounts import printable
from pokereval._rules.games import GAMES
from pokereval._table.play import Play
from pokereval._table.setup import SEATS_AFTER


def _pot_net(record: Record) -> list[int]:
    """Work out each player's gain from the site's own lines, as if nobody had cashed out."""
    players, ante = record.players, common_ante(record)
    net = [one.won + one.returned - one.ante - one.dead - sum(one.bets) for one in players]
    # Old files and Open Hand History have no line for an uncalled bet, and some count it among the winnings.
    if sum(net) + record.rake != record.house_money and not any(one.returned for one in players):
        bets = [min(one.ante, ante) + sum(one.bets) for one in players]
        net[bets.index(max(bets))] += max(bets) - sorted(bets)[-2]
    return net


def _difference(record: Record, play: Play, theirs: list[int]) -> str:
    """Find a payout that is not the site's.

    A site shares the rake among pots, and odd chips among winners, its own way.
    """
    setup, unraked = play.setup, play.payout(None)
    for seat, player in enumerate(record.players):
        shares = [
            sum(setup.chip.count(award.amount) for award in pot.awards if award.seat == seat)
            / setup.chip.count(pot.amount)
            for pot in unraked.pots
            if pot.amount
        ] or [0]
        odd_chips = sum(len(pot.awards) - 1 for pot in unraked.pots if seat in [award.seat for award in pot.awards])
        raked = setup.chip.count(unraked.net[seat]) - theirs[seat]
        is_fair = record.rake * min(shares) - odd_chips <= raked <= record.rake * max(shares) + odd_chips
        if player.cash_out is None and not is_fair:
            ours, said = setup.chip.amounts([play.stacks[seat] - setup.stacks[seat], theirs[seat]])
            return f"{quoted(player.name)} nets {printable(ours)}, but the file says {printable(said)}"
    if all(player.cash_out is None for player in record.players) and sum(theirs) + record.rake != record.house_money:
        return "the winnings and the rake do not add up to the pot"
    return ""


def _rake_shares(rake: int, winnings: list[int]) -> list[int]:
    """Charge the rake to the winners, in proportion to what they won."""
    shares = [rake * won // (sum(winnings) or 1) for won in winnings]
    shares[winnings.index(max(winnings))] += rake - sum(shares)
    return shares


def _compare(record: Record, net: list[int]) -> tuple[Play | None, str, str]:
    """Give the finished replay if there is one, the status, and the difference."""
    try:
        play, is_checked = replay(record)
        if not play.is_done:
            raise HistoryError("the hand stops before its end")
    except PokerError as error:
        # The site's account stands without a replay, but only if it adds up.
        if sum(net) + record.rake != record.house_money or not record.has_outcome:
            raise
        return None, "different", str(error)
    if not (record.has_outcome and is_checked):
        return play, "unchecked", ""
    is_same = [now - before for now, before in zip(play.stacks, play.setup.stacks, strict=True)] == net
    difference = "" if is_same else _difference(record, play, net)
    return play, "different" if difference else "matched", difference


def judge_record(record: Record) -> Outcome | Omission:
    players, chip, net = record.players, record.chip, _pot_net(record)
    try:
        play, status, difference = _compare(record, net)
    except PokerError as error:
        is_unfinished = not record.has_outcome and str(error).endswith("before its end")
        return Omission("unfinished" if is_unfinished else "bad", record.place, str(error))
    winnings = [player.won for player in players]
    if play and (not record.has_outcome or any(player.cash_out is not None for player in players)):
        assert play.settlement
        winnings = [
            chip.count(paid - back) for paid, back in zip(play.settlement.payouts, play.settlement.refunds, strict=True)
        ]
        net = net if record.has_outcome else list(map(chip.count, play.settlement.net))
    paid = chip.amounts(
        [
            gain + one.insurance + (0 if one.cash_out is None else one.cash_out - one.won)
            for gain, one in zip(net, players, strict=True)
        ]
    )
    seats = {player.seat: at for at, player in enumerate(players)}
    small, big = (seats[one.seat] if one else None for one in (record.small_blind_player, record.big_blind_player))
    size = play.setup.hole_count if play else record.hole_count or GAMES[record.game].own_sizes[0]
    return Outcome(
        status=status,
        notes=[("different", f"{record.place}: {difference}")] if difference else [],
        big_blind=chip.amount(record.big_blind),
        net=paid,
        rake=chip.amounts(_rake_shares(record.rake, winnings)) if record.rake else [chip.amount(0)] * len(players),
        adjusted=(play and expected_net(play, float(chip.amount(record.rake)))) or list(map(float, paid)),
        positions=position_names(
            SEATS_AFTER[len(players)][play.setup.button if play else button_of(record)], small, big
        ),
        holes=[player.hole if len(player.hole) >= size else b"" for player in players],
        boards=record.boards,
        actions=[(street, seats[player.seat], kind) for street, player, kind, _ in record.actions],
        counted_net=paid,
    )
