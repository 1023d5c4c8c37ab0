"""Writes a table as Open Hand History."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from datetime import datetime, timezone
from decimal import Decimal

from pokereval._base.errors import HistoryError, quoted
from pokereval._base.exports import public_in
from pokereval._base.types import JsonDict
from pokereval._histories.ohh.reading import BET_TYPES, GAME_TYPES, PLAY_CHIPS, STREETS
from pokereval._pots.amounts import CENT, Amount, per_seat
from pokereval._pots.results import Pot
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.events import card_names
from pokereval._table.play import EVENT_KINDS, Play
from pokereval._table.table import Table

_VERBS = {
    "ante": "Post Ante",
    "post": "Post Extra Blind",
    "dead_post": "Post Dead",
    "deal": "Dealt Cards",
    "fold": "Fold",
    "leave": "Fold",
    "check": "Check",
    "call": "Call",
    "show": "Shows Cards",
    "reveal": "Shows Cards",
    "muck": "Mucks Cards",
}


def _number(amount: Amount) -> int | float:
    """Give the JSON number that is written with the amount's own digits."""
    if isinstance(amount, int) or amount == int(amount):
        return int(amount)
    if Decimal(repr(float(amount))) != amount or amount != round(amount, 8):
        raise HistoryError(f"{amount} has more digits than readers of JSON keep")
    return float(amount)


def _blind_verb(play: Play, seat: int) -> str:
    setup = play.setup
    position = setup.positions.index(seat)
    if not setup.blinds[setup.big_blind_position] or position > setup.big_blind_position:
        is_small = position == 1 and not setup.big_blind_position and setup.blinds[1] < setup.blinds[0]
        return "Post SB" if is_small else "Straddle"
    return "Post BB" if position == setup.big_blind_position else "Post SB"


def _actions(play: Play, viewer: int | None) -> Iterator[tuple[str, JsonDict]]:
    """Give each action with the name of its round."""
    setup, left, bet_on = play.setup, list(play.setup.stacks), {0}
    if setup.house_money:
        added = _number(setup.chip.amount(setup.house_money))
        yield "Preflop", {"player_id": setup.button, "action": "Add to Pot", "amount": added, "is_allin": False}
    for number, seat, street, _, chips, _ in play.events():
        kind = EVENT_KINDS[number]
        verb = _blind_verb(play, seat) if kind == "blind" else _VERBS.get(kind)
        if kind == "raise":
            verb = "Raise" if street in bet_on else "Bet"
            bet_on.add(street)
        if not verb:
            continue
        left[seat] -= chips
        action: JsonDict = {"player_id": seat, "action": verb, "amount": _number(setup.chip.amount(chips))}
        action["is_allin"] = bool(chips) and not left[seat]
        if verb == "Shows Cards" or (kind == "deal" and viewer in (None, seat) and play.knows_hole(seat)):
            action["cards"] = card_names(play.hole(seat))
        if kind != "deal" or "cards" in action:
            yield "Showdown" if verb in ("Shows Cards", "Mucks Cards") else STREETS[street], action


def _rounds(play: Play, viewer: int | None) -> list[JsonDict]:
    rounds: list[JsonDict] = [{"street": "Preflop", "cards": [], "actions": []}]
    for number, board in enumerate(play.boards):
        # A later run repeats the streets that it does not share. Each of a double board's is written whole.
        for street in range(play.split_street + 1 if number and play.setup.boards == 1 else 1, play.street + 1):
            cards = card_names(board[BOARD_SIZE_AT[street - 1] : BOARD_SIZE_AT[street]])
            rounds.append({"street": STREETS[street], "cards": cards, "actions": []})
    rounds.append({"street": "Showdown", "cards": [], "actions": []})
    for number, (name, action) in enumerate(_actions(play, viewer), 1):
        next(one for one in rounds if one["street"] == name)["actions"].append({"action_number": number, **action})
    return [{"id": number, **one} for number, one in enumerate(rounds if rounds[-1]["actions"] else rounds[:-1])]


def _pot(number: int, pot: Pot) -> JsonDict:
    won: dict[int, Amount] = {}
    for award in pot.awards:
        won[award.seat] = won.get(award.seat, 0) + award.amount
    wins = [{"player_id": seat, "win_amount": _number(amount)} for seat, amount in won.items()]
    return {
        "number": number,
        "amount": _number(sum(won.values()) + pot.rake),
        "rake": _number(pot.rake),
        "player_wins": wins,
    }


@public_in("pokereval.histories")
def dumps(table: Table, *, players: Sequence[str] | None = None, seat: int | None = None) -> str:
    """Write one hand as Open Hand History.

    The time is now, the currency is play chips, and the number is a digest of the hand. To make a file of many hands,
    write them one after another.


    Parameters
    ----------
    table : Table
        The hand, finished or not.
    players : sequence of str, optional
        A name for each seat.
    seat : int, optional
        Write only the cards that this seat saw, and make it the hero. By default every hole card is written.

    Returns
    -------
    str
        One JSON object, and a blank line.

    Raises
    ------
    HistoryError
        If the format has no name for the game, as for short deck, or a stack is unknown.
    """
    if not isinstance(table, Table):
        raise TypeError(f"dumps takes a Table, not {quoted(table)}")
    play, setup, chip = table._play, table._play.setup, table._play.setup.chip
    game_types, seats = {game: name for name, game in GAME_TYPES.items()}, range(len(setup.stacks))
    if setup.game.name not in game_types:
        raise HistoryError(f"Open Hand History has no name for {setup.game.name}: it has {', '.join(game_types)}")
    if setup.unknown_stacks:
        raise HistoryError("Open Hand History has no notation for a stack that is unknown")
    names = [f"Player {at + 1}" for at in seats] if players is None else per_seat(players, "players", len(seats))
    if not all(isinstance(names[at], str) for at in seats if setup.stacks[at]):
        raise HistoryError(f"the players' names must be text, not {quoted(players)}")
    viewer, big_blind = None if seat is None else table._seat(seat), setup.least_bets[0]
    blinds = [blind for blind in setup.table_blinds or setup.blinds if blind < big_blind]
    hand: JsonDict = {
        "spec_version": "1.4.6",
        "site_name": "pokereval",
        "network_name": "pokereval",
        "internal_version": "1",
        "tournament": False,
        "table_name": "Table",
        "game_type": game_types[setup.game.name],
        "bet_limit": {"bet_type": next(name for name in BET_TYPES if BET_TYPES[name] == setup.limit), "bet_cap": 0},
        "table_size": len(seats),
        "currency": PLAY_CHIPS,
        "dealer_seat": setup.button + 1,
        "small_blind_amount": _number(chip.amount(max(blinds, default=0))),
        "big_blind_amount": _number(chip.amount(big_blind)),
        "ante_amount": _number(chip.amount(setup.bomb_pot or setup.common_ante)),
        **({} if viewer is None else {"hero_player_id": viewer}),
        "flags": ["Run_It_Twice"] * (len(play.boards) > setup.boards) + ["Observed"] * (viewer is None),
        "players": [
            {"id": at, "seat": at + 1, "name": names[at], "starting_stack": _number(chip.amount(setup.stacks[at]))}
            for at in seats
            if setup.stacks[at]
        ],
        "rounds": _rounds(play, viewer),
        "pots": [_pot(number, pot) for number, pot in enumerate(play.settlement.pots if play.settlement else ())],
    }
    # The size of a chip decides how odd chips are split. It is written only where the amounts would not tell it.
    if chip.size != 1 and (
        chip.size != CENT or not any(isinstance(one["starting_stack"], float) for one in hand["players"])
    ):
        hand["_chip"] = str(chip.size)
    # The deck sets apart hands that look alike. A history's holds so few cards that a digest would give them away.
    digest = hashlib.blake2b(json.dumps(hand).encode() + (b"" if setup.is_history else play.deck), digest_size=7)
    hand["game_number"] = str(int(digest.hexdigest(), 16))
    hand["start_date_utc"] = f"{datetime.now(timezone.utc):%Y-%m-%dT%H:%M:%SZ}"
    return json.dumps({"ohh": hand}) + "\n\n"
