"""The rounds and pots of a hand, as Open Hand History has them. A player's id is their seat in the replay."""

from collections.abc import Container, Iterator
from decimal import Decimal

from pokereval._base.errors import HistoryError
from pokereval._base.types import JsonDict
from pokereval._histories.ohh.reading import FINEST_PLACE, STREETS
from pokereval._histories.record import Record
from pokereval._histories.verdict import Verdict
from pokereval._pots.amounts import Amount
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.events import card_names
from pokereval._table.play import KIND_NAMES, Play

_VERBS = {
    "ante": "Post Ante",
    "post": "Post Extra Blind",
    "dead_post": "Post Dead",
    "deal": "Dealt Cards",
    "fold": "Fold",
    "leave": "Fold",
    "check": "Check",
    "call": "Call",
    "raise": "Raise",
    "show": "Shows Cards",
    "reveal": "Shows Cards",
    "muck": "Mucks Cards",
}


def as_number(amount: Amount) -> int | float:
    """Give the JSON number that is written with the amount's own digits."""
    if isinstance(amount, int) or amount == int(amount):
        return int(amount)
    if Decimal(repr(float(amount))) != amount or amount != round(amount, FINEST_PLACE):
        raise HistoryError(f"{amount} has more digits than readers of JSON keep")
    return float(amount)


def _blind_verb(play: Play, seat: int) -> str:
    forced, position = play.setup.forced, play.setup.seating.positions.index(seat)
    if not forced.blinds[forced.big_blind_position] or position > forced.big_blind_position:
        is_small = position == 1 and not forced.big_blind_position and forced.blinds[1] < forced.blinds[0]
        return "Post SB" if is_small else "Straddle"
    return "Post BB" if position == forced.big_blind_position else "Post SB"


def _action(play: Play, kind: str, seat: int, is_opening: bool, visible: Container[int]) -> JsonDict | None:
    verb = _blind_verb(play, seat) if kind == "blind" else "Bet" if kind == "raise" and is_opening else _VERBS.get(kind)
    if verb == "Shows Cards" or (kind == "deal" and seat in visible and play.knows_hole(seat)):
        return {"player_id": seat, "action": verb, "cards": card_names(play.hole(seat))}
    return {"player_id": seat, "action": verb} if verb and kind != "deal" else None


def _actions(play: Play, visible: Container[int]) -> Iterator[tuple[str, JsonDict]]:
    """Give each action with the name of its round."""
    setup, left, bet_on = play.setup, list(play.setup.seating.stacks), {0}
    if setup.forced.house_money:
        added = as_number(setup.house.chip.amount(setup.forced.house_money))
        yield "Preflop", {"action": "Add to Pot", "amount": added, "is_allin": False}
    for number, seat, street, _, chips, _ in play.events():
        kind = KIND_NAMES[number]
        if action := _action(play, kind, seat, street not in bet_on, visible):
            left[seat] -= chips
            action |= {"amount": as_number(setup.house.chip.amount(chips)), "is_allin": bool(chips) and not left[seat]}
            yield "Showdown" if kind in ("show", "reveal", "muck") else STREETS[street], action
        if kind == "raise":
            bet_on.add(street)


def rounds_of(play: Play, visible: Container[int]) -> list[JsonDict]:
    """List the rounds as they occurred. The cards of a deal are written only for the `visible` seats."""
    rounds: list[JsonDict] = [{"street": "Preflop", "cards": [], "actions": []}]
    together = play.setup.dealing.boards
    for first in range(0, len(play.boards), together):
        # A later run repeats the streets that it does not share. Of a double board's it repeats all, since a reader
        # could not tell which board a street continues.
        for street in range(play.split_street + 1 if first and together == 1 else 1, play.street + 1):
            for board in play.boards[first : first + together]:
                cards = card_names(board[BOARD_SIZE_AT[street - 1] : BOARD_SIZE_AT[street]])
                rounds.append({"street": STREETS[street], "cards": cards, "actions": []})
    rounds.append({"street": "Showdown", "cards": [], "actions": []})
    for number, (name, action) in enumerate(_actions(play, visible), 1):
        # The betting comes after the street of each board that is bet on.
        own = [one for one in rounds if one["street"] == name][:together][-1]
        own["actions"].append({"action_number": number, **action})
    return [{"id": number, **one} for number, one in enumerate(rounds if rounds[-1]["actions"] else rounds[:-1])]


def _pot(number: int, rake: Amount, won: dict[int, Amount], extras: dict[int, JsonDict]) -> JsonDict:
    wins = [
        {"player_id": seat, "win_amount": as_number(won.get(seat, 0)), **extras.get(seat, {})} for seat in won | extras
    ]
    return {
        "number": number,
        "amount": as_number(sum(won.values()) + rake),
        "rake": as_number(rake),
        "player_wins": wins,
    }


def pots_of(play: Play) -> list[JsonDict]:
    """List the pots as the referee paid them."""
    pots = []
    for number, pot in enumerate(play.settlement.pots if play.settlement else ()):
        won: dict[int, Amount] = {}
        for award in pot.awards:
            won[award.seat] = won.get(award.seat, 0) + award.amount
        pots.append(_pot(number, pot.rake, won, {}))
    # Even an empty pot is written, since it may be all that shows that its winner was dealt in.
    return [_pot(0, 0, dict.fromkeys(play.live, 0), {})] if play.is_done and not pots else pots


def pots_as_paid(record: Record, verdict: Verdict) -> list[JsonDict]:
    """List what the site paid, where that is not just what the referee does. Sites' logs do not keep pots apart."""
    extras: dict[int, JsonDict] = {}
    for seat, player in enumerate(record.players):
        paid = {"cashout_amount": player.cash_out, "bonus_amount": player.insurance or None}
        if given := {name: as_number(record.amount(chips)) for name, chips in paid.items() if chips is not None}:
            extras[seat] = given
    won = {seat: record.amount(chips) for seat, chips in enumerate(verdict.winnings) if chips}
    return [_pot(0, record.amount(verdict.rake), won, extras)]
