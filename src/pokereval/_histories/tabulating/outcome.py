"""What one hand came to, whatever its format."""

from collections.abc import Sequence
from functools import lru_cache

from pokereval._base.errors import HistoryError, counted, quoted
from pokereval._base.limits import MOST_CHIPS, MOST_PLACES
from pokereval._cards.names import spell
from pokereval._histories.adjusting import all_in_of, expected_net
from pokereval._histories.judging import judge
from pokereval._histories.money import places_in
from pokereval._histories.notices import DIFFERENT, HOUSE_RULE, UNBALANCED, UNCLEAR, Notice
from pokereval._histories.record import Chips, Record
from pokereval._histories.replaying import Replay
from pokereval._histories.statistics import position_names, statistics
from pokereval._histories.tabulating.actions import Action, actions_in, logged_events
from pokereval._histories.tabulating.identity import digest_of
from pokereval._histories.tabulating.layout import UNKNOWN_STACK, HandRow, PlayerRows, microseconds
from pokereval._histories.terms import big_blind_of, button_of
from pokereval._histories.verdict import Verdict
from pokereval._pots.amounts import EXACT, Amount
from pokereval._rules.games import GAMES
from pokereval._table.play import BETTING, FOLD, LEAVE

_spelled = lru_cache(4096)(spell)


@lru_cache(256, typed=True)
def _places_of_chip(size: Amount) -> int:
    return 0 if isinstance(size, int) else places_in(size, 2)


@lru_cache(256)
def _units_in(size: Amount, places: int) -> int:
    return int(EXACT.scaleb(size, places))


def _rake_shares(rake: int, winnings: Sequence[Chips]) -> list[int]:
    """Charge the rake to the winners, in proportion to what they won."""
    total = sum(winnings) or 1
    shares = [rake * won // total for won in winnings]
    shares[winnings.index(max(winnings))] += rake - sum(shares)
    return shares


def _in_units(record: Record, verdict: Verdict) -> tuple[int, int, list[int], list[int]]:
    """Give the decimal places, the units in a chip, and each player's net and rake."""
    players, rake = record.players, 0 if verdict.net is None else verdict.rake
    paid = [
        net + one.insurance + (0 if one.cash_out is None else one.cash_out - one.won)
        for net, one in zip(verdict.net or (), players, strict=False)
    ] or [0] * len(players)
    places = _places_of_chip(record.chip.size)
    if not isinstance(sum(paid), int):
        places = max(places, *[places_in(record.amount(net)) for net in paid])
    if places > MOST_PLACES:
        raise HistoryError(f"an amount has more than {MOST_PLACES} decimal places")
    unit = _units_in(record.chip.size, places)
    if not rake:
        shares = [0] * len(players)
    elif rake.denominator == 1:
        shares = [share * unit for share in _rake_shares(int(rake), verdict.winnings)]
    else:
        shares = _rake_shares(int(rake * unit), verdict.winnings)
    return places, unit, [int(net * unit) for net in paid], shares


def _notices(record: Record, replay: Replay | None, verdict: Verdict, path: str) -> list[Notice]:
    notices = [Notice(HOUSE_RULE, record.place, warning) for warning in replay.warnings] if replay else []
    if record.unread:
        line, text = record.unread[0]
        more = f", nor can {counted(len(record.unread) - 1, 'more line')}" if len(record.unread) > 1 else ""
        cause = f"{quoted(text, 80)} cannot be read{more}: it may hold an amount, so the hand is not matched"
        notices.append(Notice(UNCLEAR, f"{path}, line {line}", cause))
    if verdict.net is None:
        cause = "the money does not add up, so the hand enters no total"
        notices.append(Notice(UNBALANCED, record.place, ": ".join(filter(None, (verdict.difference, cause)))))
    elif verdict.difference:
        notices.append(Notice(DIFFERENT, record.place, verdict.difference))
    return notices


def outcome_of(
    record: Record, path: str, line: int, lists_actions: bool
) -> tuple[HandRow, PlayerRows, list[Action], list[Notice]]:
    """Judge a record. Raises a PokerError if it has no result."""
    replay, verdict = judge(record)
    players, play = record.players, replay.play if replay else None
    events = play.events() if play else logged_events(record)
    turns = [
        (street, seat, FOLD if kind == LEAVE else kind, total)
        for kind, seat, street, _, _, total in events
        if kind in BETTING or kind == LEAVE
    ]
    opening_bet = replay.opening_bet if replay else max([player.blind + player.post for player in players])
    button = play.setup.seating.button if play else button_of(record)
    small, big = [one and players.index(one) for one in (record.small_blind_player, big_blind_of(record, button))]
    positions = position_names(len(players), button, small, big)
    winners = sum([1 << seat for seat, won in enumerate(verdict.winnings) if won > 0])

    places, unit, net, rake = _in_units(record, verdict)
    stacks, scale = [player.stack * unit for player in players], 10**places
    for seat in play.setup.seating.unknown_stacks if play else ():
        stacks[seat] = UNKNOWN_STACK
    put_in = play.pot if play else record.house_money + sum([event[4] for event in events])
    largest = max(put_in, verdict.pot, opening_bet, record.big_blind) * unit
    if max(largest, *stacks, *net, -min(net), sum(rake)) > MOST_CHIPS:
        raise HistoryError(f"an amount is too large for a table of results, with its {places} decimal places")

    size = play.setup.house.hole_count if play else record.hole_count or GAMES[record.game].own_sizes[0]
    holes = [player.hole if len(player.hole) >= size else b"" for player in players]
    adds_up = verdict.net is not None
    all_in = all_in_of(play, turns[-1][0] if turns else 0, float(verdict.rake)) if play and adds_up else None
    rows = PlayerRows(
        player=[player.name for player in players],
        position=positions,
        cards=[_spelled(hole) if hole else None for hole in holes],
        stack=stacks,
        net=net,
        rake=rake,
        adjusted=(all_in and expected_net(all_in, holes)) or [units / scale for units in net],
    )
    actions = []
    if lists_actions:
        starts = list(play.setup.seating.stacks) if play else [player.stack for player in players]
        actions = actions_in(events, starts, record.house_money, opening_bet, unit)
    hand = HandRow(
        site=record.site,
        hand_id=record.id,
        time=microseconds(record.time),
        game=record.game,
        limit=record.limit,
        currency=record.currency,
        table=record.table,
        tournament=record.tournament,
        path=path,
        line=line,
        board=spell(record.boards[0]) or None,
        status="different" if record.unread else verdict.status,
        players=len(players),
        button=button,
        actions=len(actions),
        places=places,
        is_decimal=not isinstance(record.chip.size, int),
        big_blind=record.big_blind * unit,
        pot=verdict.pot * unit,
        adds_up=adds_up,
        has_inferred_rake=verdict.has_inferred_rake,
        heroes=1 << players.index(record.hero) if record.hero and record.hero.is_dealt_in else 0,
        statistics=statistics(
            turns, positions, opening_bet, replay.barred if replay else (), record.street > 0, winners
        ),
        all_in=all_in,
        digest=digest_of(record, rows, button, turns, unit, scale),
    )
    return hand, rows, actions, _notices(record, replay, verdict, path)
