"""What happened in a hand, and how it stands, in the table's own amounts."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from pokereval._base.errors import PokerError, counted, quoted
from pokereval._base.exports import public
from pokereval._base.types import JsonDict
from pokereval._cards.names import NAMES, NO_CARD
from pokereval._native.table.referee import KINDS
from pokereval._pots.amounts import Amount, printable
from pokereval._pots.results import Pot, Settlement
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.play import Logged, Play

STREET_NAMES = ("preflop", "flop", "turn", "river")
_OTHER_NAMES = {"leave": "fold", "reveal": "show"}
# What each kind of event that the referee logs is to a client. The rest are not drawn.
SHOWN_AS = {
    number: _OTHER_NAMES.get(name, name) for name, number in KINDS.items() if name not in ("stay", "run_it", "settled")
}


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
        return {"seat": self.seat, "kind": self.kind, "amount": printable(self.amount), "street": self.street}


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
        kind, seat, amount, cards, street = self
        return {"kind": kind, "seat": seat, "amount": printable(amount), "cards": card_names(cards), "street": street}


def stacks_of(play: Play) -> tuple[Amount, ...]:
    stacks, unknown = play.setup.house.chip.amounts(play.stacks), play.setup.seating.unknown_stacks
    return tuple(Decimal("inf") if seat in unknown else stacks[seat] for seat in play.seats) if unknown else stacks


def actions_of(play: Play) -> tuple[Action, ...]:
    amount = play.setup.house.chip.amount
    return tuple(
        Action(seat, SHOWN_AS[KINDS[kind]], amount(chips), STREET_NAMES[street])
        for seat, kind, chips, street in play.moves
        if kind not in ("stay", "run_it", "reveal")
    )


def _payout_events(settlement: Settlement, street: str) -> Iterator[Event]:
    yield from (Event("refund", seat, refund, (), street) for seat, refund in enumerate(settlement.refunds) if refund)
    if settlement.rake:
        yield Event("rake", None, settlement.rake, (), street)
    yield from (Event("award", award.seat, award.amount, (), street) for pot in settlement.pots for award in pot.awards)


def _event(play: Play, logged: Logged, shows_deals: bool) -> Event:
    number, seat, street, board, chips, _ = logged
    kind, cards = SHOWN_AS[number], b""
    if kind == "board":
        cards = play.boards[board][BOARD_SIZE_AT[street - 1] : BOARD_SIZE_AT[street]]
    elif kind == "show" or (kind == "deal" and shows_deals):
        cards = play.hole(seat)
    amount = play.setup.house.chip.amount(chips)
    return Event(kind, None if seat < 0 else seat, amount, tuple(cards), STREET_NAMES[street])


def events_of(play: Play, *, shows_deals: bool, since: int = 0) -> list[Event]:
    """List the events from one on. Those before it are only counted."""
    added = play.setup.forced.house_money
    found: list[Logged | Event] = [(KINDS["ante"], -1, 0, 0, added, 0)] if added else []
    found += [logged for logged in play.events() if logged[0] in SHOWN_AS]
    if settlement := play.settlement:
        # Hands may be revealed after the payout.
        kinds = [logged[0] for logged in play.events()]
        place = len(found) - sum(kind in SHOWN_AS for kind in kinds[kinds.index(KINDS["settled"]) :])
        found[place:place] = _payout_events(settlement, STREET_NAMES[play.street])
    if since > len(found):
        raise PokerError(f"since is {quoted(since)}, but this hand has had {counted(len(found), 'event')}")
    return [one if isinstance(one, Event) else _event(play, one, shows_deals) for one in found[since:]]


def pots_of(play: Play) -> tuple[Pot, ...]:
    if play.settlement:
        return play.settlement.pots
    # A street is finished once nobody is to bet, although its bets stay in view until the next one.
    finished = play.bets if play.to_bet is None else map(int.__sub__, play.bets, play.street_bets)
    amount = play.setup.house.chip.amount
    layers = play.stakes(finished).pots(list(play.live)).layers()
    return tuple([Pot(amount(chips), seats, (), amount(0)) for chips, seats in layers])
