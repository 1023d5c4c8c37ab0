"""What each player did in a hand, with the pot and the price at the time."""

from pokereval._histories.record import Record
from pokereval._native.table.referee import KINDS
from pokereval._table.events import SHOWN_AS
from pokereval._table.play import BETTING, CALL, RAISE, Logged

Action = tuple[int, int, int, int, int, int, bool]  # street, seat, kind, chips added, pot, price of a call, is all-in

ANTE, BLIND, POST, DEAD_POST = KINDS["ante"], KINDS["blind"], KINDS["post"], KINDS["dead_post"]
# The kinds that a player makes, each as `Table.events` shows it.
_SHOWN_AS = {number: KINDS[name] for number, name in SHOWN_AS.items() if name not in ("deal", "board")}


def logged_events(record: Record) -> list[Logged]:
    """List the events of a hand that the referee could not play, as its site logged them."""
    players = record.players
    forced = {ANTE: "ante", BLIND: "blind", POST: "post", DEAD_POST: "dead"}
    events = [
        (kind, seat, 0, 0, chips, 0)
        for kind, name in forced.items()
        for seat, player in enumerate(players)
        if (chips := getattr(player, name))
    ]
    totals = {(0, player): player.blind + player.post for player in players}
    for street, player, kind, total in record.actions:
        events.append((kind, players.index(player), street, 0, total - totals.get((street, player), 0), total))
        totals[street, player] = total
    return events


def actions_in(events: list[Logged], stacks: list[int], house_money: int, opening_bet: int, unit: int) -> list[Action]:
    """List the actions, with `unit` for each chip. A short blind does not show the `opening_bet`."""
    left, on_street = stacks.copy(), [0] * len(stacks)
    actions, pot, bet, now = [], house_money, opening_bet, 0
    for number, seat, street, _, chips, total in events:
        if (kind := _SHOWN_AS.get(number)) is None:
            continue
        if street != now:
            on_street, bet, now = [0] * len(stacks), 0, street
        price = max(min(bet - on_street[seat], left[seat]), 0) if kind in BETTING else 0
        left[seat] -= chips
        actions.append((street, seat, kind, chips * unit, pot * unit, price * unit, chips > 0 and left[seat] <= 0))
        pot += chips
        if kind in (CALL, RAISE, BLIND, POST):
            on_street[seat] += chips
        if kind == RAISE:
            bet = total
    return actions
