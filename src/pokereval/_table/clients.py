"""What a server sends to a client, and what it takes from one."""

from collections.abc import Container

import numpy as np

from pokereval._base.errors import quoted
from pokereval._base.types import JsonDict
from pokereval._native.table.copying import copied
from pokereval._native.table.referee import KINDS
from pokereval._pots.amounts import printable
from pokereval._table.events import STREET_NAMES, actions_of, card_names, events_of, pots_of, stacks_of
from pokereval._table.play import BETTING, CALL, RAISE, Play
from pokereval._table.referee import chips_in, legal_of, make_bet, refusal, show_or_muck

_MESSAGE_KINDS = ("fold", "check", "call", "raise", "show", "muck")


def _payout(play: Play, visible: Container[int]) -> JsonDict:
    if not play.settlement:
        return {"pots": [pot.to_dict() for pot in pots_of(play)], "settlement": None}
    settlement = play.settlement.to_dict()
    for award in (award for pot in settlement["pots"] for award in pot["awards"]):
        # A history can pay a hand that its owner never showed.
        award["hand"] = award["hand"] if award["seat"] in visible else None
    return {"pots": copied(settlement["pots"]), "settlement": settlement}


def _spectator_view(play: Play, since: int) -> JsonDict:
    setup, seats, shown, live, boards = play.setup, play.seats, play.shown, play.live, play.boards
    chip, events = setup.house.chip, events_of(play, shows_deals=False, since=since)
    return {
        "seat": None,
        "game": setup.house.game.name,
        "limit": setup.house.limit,
        "button": setup.seating.button,
        "street": STREET_NAMES[play.street],
        "board": card_names(boards[0]),
        "boards": list(map(card_names, boards)),
        "holes": [card_names(play.hole(seat)) if seat in shown else None for seat in seats],
        "pot": printable(chip.amount(play.pot)),
        "stacks": list(map(printable, stacks_of(play))),
        "bets": chip.printables(play.bets),
        "antes": chip.printables(play.dead),
        "street_bets": chip.printables(play.street_bets),
        "blinds": chip.printables(setup.table_blinds),
        "seated": list(map(bool, setup.seating.stacks)),
        "folded": [seat not in live for seat in seats],
        **({} if since else {"actions": [action.to_dict() for action in actions_of(play)]}),
        "events": [event.to_dict() for event in events],
        "next_event": since + len(events),
        "turn": play.turn,
        "to_act": play.to_act,
        "show_order": list(play.show_order),
        "may": [],
        "legal": None,
        "done": play.is_done,
        **_payout(play, shown),
    }


def _add_options(view: JsonDict, play: Play, seat: int) -> None:
    if play.to_bet is None:
        view["may"] = ["show", "muck"] if play.knows_hole(seat) else ["muck"]
        return
    legal = legal_of(play)
    view["legal"], view["may"] = legal.to_dict(), ["fold", "check" if legal.can_check else "call"]
    if legal.min_raise_to is not None:
        view["may"].append("raise")


def view_of(play: Play, seat: int | None, since: int) -> JsonDict:
    """Give a spectator's view, with what only the seat knows added.

    Every seat is sent a view after each move, so the spectator's is kept for the next.
    """
    kept = play.last_view
    if kept is None or kept[0] != (play.logged, since):
        kept = play.last_view = (play.logged, since), _spectator_view(play, since)
    view = copied(kept[1])
    if seat is None:
        return view
    view["seat"], view["holes"][seat] = seat, (own := card_names(play.hole(seat)))
    for event in view["events"]:
        if event["kind"] == "deal" and event["seat"] == seat:
            event["cards"] = own.copy()
    if seat == view["to_act"]:
        _add_options(view, play, seat)
    elif view["done"] and seat in play.claimants and seat not in play.shown:
        view |= _payout(play, [seat, *play.shown])
    return view


def _is_number(value: object, number: int | None) -> bool:
    return isinstance(value, int | np.integer) and not isinstance(value, bool) and value == number


def _described(value: object) -> str:
    """A list or an object may be nested too deeply to print."""
    return f"a {type(value).__name__}" if isinstance(value, list | dict) else quoted(value)


def act(play: Play, seat: object, kind: object, amount: object, turn: object) -> None:
    """Make the move that a client's message names, whatever its values are, or else refuse and change nothing."""
    if not isinstance(kind, str) or kind not in _MESSAGE_KINDS:
        raise refusal(play, "act", f"the kind is {_described(kind)}, not one of {', '.join(_MESSAGE_KINDS)}")
    if turn is None:
        raise refusal(play, kind, 'the message has no turn: send back the view\'s "turn"')
    if not _is_number(turn, play.turn):
        raise refusal(play, kind, f"the message is for turn {_described(turn)}, and this is turn {play.turn}")
    if not _is_number(seat, play.to_act):
        raise refusal(play, f"{kind} for seat {_described(seat)}")
    number = KINDS[kind]
    if isinstance(amount, list | dict) or (amount is None and number == RAISE):
        raise refusal(play, kind, f"the amount is {'missing' if amount is None else _described(amount)}")
    chips = 0 if amount is None else chips_in(play, amount, kind)
    if amount is not None and number != RAISE and chips != (play.options()[0] if number == CALL else 0):
        raise refusal(play, kind, f"that does not cost {quoted(amount)}")
    if number in BETTING:
        make_bet(play, number, chips)
    else:
        show_or_muck(play, number)
