"""What happened in a hand, and what one seat may see of it."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from pokereval._base.exports import public
from pokereval._base.types import JsonDict
from pokereval._cards.names import NAMES, NO_CARD
from pokereval._pots.amounts import Amount, printable
from pokereval._pots.results import Pot, Settlement
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.play import EVENT_KINDS, Play
from pokereval._table.referee import legal_of

STREET_NAMES = ("preflop", "flop", "turn", "river")
# What the referee's own kinds are to a client. Those that are not drawn are None.
_SHOWN_AS = {"leave": "fold", "reveal": "show", "stay": None, "run_it": None}


def card_names(cards: Iterable[int]) -> list[str]:
    return ["??" if card == NO_CARD else NAMES[card] for card in cards]


@public
class Action(NamedTuple):
    """One thing that a player did.

    Attributes
    ----------
    seat : int
        Who did it.
    kind : {"fold", "check", "call", "raise", "show", "muck"}
        What they did. A bet is a raise from nothing.
    amount : int or Decimal
        What a call paid, or what a raise went to; otherwise 0.
    street : {"preflop", "flop", "turn", "river"}
        When.
    """

    seat: int
    kind: str
    amount: Amount
    street: str

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute. A Decimal is text.
        """
        return {**self._asdict(), "amount": printable(self.amount)}


@public
class Event(NamedTuple):
    """One thing for a client to draw.

    Attributes
    ----------
    kind : str
        "ante", "blind", "post", "dead_post", "deal", "fold", "check", "call", "raise", "board", "show", "muck",
        "refund", "rake" or "award".
    seat : int or None
        Whom it is about; None for a board, the rake, and money that the house adds.
    amount : int or Decimal
        The chips that move: to the seat for a refund or an award, to the house for the rake, and otherwise to the pot.
        For a raise too, that is what the seat adds.
    cards : tuple of int
        The seat's cards for a deal or a show, and the new cards for a board.
    street : {"preflop", "flop", "turn", "river"}
        When.
    """

    kind: str
    seat: int | None
    amount: Amount
    cards: tuple[int, ...]
    street: str

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute, with names for the cards. A Decimal is text.
        """
        return {**self._asdict(), "amount": printable(self.amount), "cards": card_names(self.cards)}


def actions_of(play: Play) -> tuple[Action, ...]:
    amount = play.setup.chip.amount
    return tuple(
        Action(seat, _SHOWN_AS.get(kind) or kind, amount(chips), STREET_NAMES[street])
        for seat, kind, chips, street in play.moves
        if kind not in ("stay", "run_it", "reveal")
    )


def _payout_events(settlement: Settlement, street: str) -> Iterator[Event]:
    yield from (Event("refund", seat, refund, (), street) for seat, refund in enumerate(settlement.refunds) if refund)
    if settlement.rake:
        yield Event("rake", None, settlement.rake, (), street)
    yield from (Event("award", award.seat, award.amount, (), street) for pot in settlement.pots for award in pot.awards)


def events_of(play: Play, dealt_face_up: Container[int]) -> Iterator[Event]:
    """List the events. The cards of a deal are there only for the seats that are named."""
    amount, boards = play.setup.chip.amount, play.boards
    if play.setup.house_money:
        yield Event("ante", None, amount(play.setup.house_money), (), STREET_NAMES[0])
    for number, seat, street, board, chips, _ in play.events():
        kind, cards = _SHOWN_AS.get(EVENT_KINDS[number], EVENT_KINDS[number]), b""
        if kind == "board":
            cards = boards[board][BOARD_SIZE_AT[street - 1] : BOARD_SIZE_AT[street]]
        elif kind == "show" or (kind == "deal" and seat in dealt_face_up):
            cards = play.hole(seat)
        if kind == "settled" and play.settlement:
            yield from _payout_events(play.settlement, STREET_NAMES[street])
        elif kind:
            yield Event(kind, None if seat < 0 else seat, amount(chips), tuple(cards), STREET_NAMES[street])


def pots_of(play: Play) -> tuple[Pot, ...]:
    if play.settlement:
        return play.settlement.pots
    # A street is finished once nobody is to bet, although its bets stay in view until the next one.
    finished = play.bets if play.to_bet is None else map(int.__sub__, play.bets, play.street_bets)
    amount = play.setup.chip.amount
    return tuple(
        Pot(amount(chips), seats, (), amount(0))
        for chips, seats in play.stakes(finished).pots(list(play.live)).layers()
    )


def _without_hidden_hands(pots: Iterable[Pot], visible: Container[int | None]) -> list[JsonDict]:
    """A history can pay a hand that its owner never showed."""
    found = [pot.to_dict() for pot in pots]
    for award in (award for pot in found for award in pot["awards"]):
        award["hand"] = award["hand"] if award["seat"] in visible else None
    return found


def view_of(play: Play, seat: int | None, stacks: Iterable[Amount]) -> JsonDict:
    setup, visible, seats = play.setup, [seat, *play.shown], range(len(play.setup.stacks))
    amounts = {
        "bets": play.bets,
        "antes": play.dead,
        "street_bets": play.street_bets,
        "blinds": setup.table_blinds or setup.blinds,
    }
    boards, pots = list(map(card_names, play.boards)), pots_of(play)
    return {
        "seat": seat,
        "game": setup.game.name,
        "limit": setup.limit,
        "button": setup.button,
        "street": STREET_NAMES[play.street],
        "board": boards[0].copy(),
        "boards": boards,
        "holes": [card_names(play.hole(other)) if other in visible else None for other in seats],
        "pot": printable(setup.chip.amount(play.pot)),
        "pots": _without_hidden_hands(pots, visible),
        "stacks": list(map(printable, stacks)),
        **{name: list(map(printable, setup.chip.amounts(chips))) for name, chips in amounts.items()},
        "seated": list(map(bool, setup.stacks)),
        "folded": [other not in play.live for other in seats],
        "actions": [action.to_dict() for action in actions_of(play)],
        "events": [event.to_dict() for event in events_of(play, [] if seat is None else [seat])],
        "to_act": play.to_show if play.to_bet is None else play.to_bet,
        "legal": legal_of(play).to_dict() if seat is not None and seat == play.to_bet else None,
        "done": play.is_done,
        "settlement": play.settlement and play.settlement.to_dict() | {"pots": _without_hidden_hands(pots, visible)},
    }
