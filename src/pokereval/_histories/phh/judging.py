"""What a PHH hand came to, and the facts about it that other formats put in a heading."""

import datetime
from decimal import localcontext
from zoneinfo import ZoneInfo

from pokereval._base.errors import HistoryError, PokerError
from pokereval._cards.names import NO_CARD
from pokereval._histories.outcome import Outcome, expected_net, position_names
from pokereval._histories.phh.fields import Fields
from pokereval._histories.phh.history import History
from pokereval._histories.phh.verdict import recorded_net, verdict_of
from pokereval._histories.record import CHIPS, Omission
from pokereval._pots.amounts import EXACT
from pokereval._table.play import FOLD, LEAVE, RAISE


def time_of(fields: Fields) -> datetime.datetime | None:
    """Find when a hand was played, taking it as UTC if no zone is named. None if the file does not say in full."""
    try:
        day = datetime.date(fields["year"], fields["month"], fields["day"])
        local = datetime.datetime.combine(
            day, fields.get("time", datetime.time()), ZoneInfo(fields.get("time_zone", "UTC"))
        )
        return local.astimezone(datetime.timezone.utc)
    except (LookupError, TypeError, ValueError, OverflowError, OSError):
        return None


def currency_of(fields: Fields) -> str:
    """In a tournament, which has levels, the file's currency is that of the prizes."""
    return CHIPS if "level" in fields else str(fields.get("currency") or CHIPS)


def judge_history(history: History) -> Outcome | Omission:
    try:
        table, warnings = history._replay()
    except HistoryError as error:
        return Omission("bad", "", str(error))
    play, setup = table._play, table._play.setup
    if not (settlement := play.settlement):
        return Omission("unfinished", history._place, "the hand stops early or has no known winner")
    try:
        verdict, net = verdict_of(history._fields, play), recorded_net(history._fields, play)
    except PokerError as error:
        return Omission("bad", history._place, str(error))
    notes, seats = [("warning", warning) for warning in warnings], range(len(net))
    if verdict.status == "different":
        notes.append(("different", f"{history._place}: {verdict.difference}"))
    with localcontext(EXACT):
        rake = list(verdict.rake or [0] * len(net))
        counted = [gain - raked for gain, raked in zip(settlement.net, rake, strict=True)]
        for pot in settlement.pots:
            rake[pot.awards[0].seat if pot.awards else pot.eligible[0]] += pot.rake
    has_blinds = setup.blinds[setup.big_blind_position]
    return Outcome(
        status=verdict.status,
        notes=notes,
        big_blind=setup.chip.amount(has_blinds or setup.least_bets[0]),
        net=net,
        rake=rake,
        adjusted=expected_net(play, float(sum(rake))) or list(map(float, net)),
        positions=position_names(setup.clockwise, setup.positions[0], setup.big_blind_seat if has_blinds else None),
        holes=[b"" if NO_CARD in hole else hole for hole in map(play.hole, seats)],
        boards=play.boards,
        actions=[
            (street, seat, FOLD if kind == LEAVE else kind)
            for kind, seat, street, *_ in play.events()
            if kind <= RAISE or kind == LEAVE
        ],
        counted_net=() if verdict.status == "different" else counted,
        has_inferred_rake=bool(verdict.rake),
    )
