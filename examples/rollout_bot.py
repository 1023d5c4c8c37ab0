"""A bot that plays out each of its options two thousand times, against one who always calls."""

from functools import partial

import numpy as np

import pokereval as pe

ROLLOUTS = 2000


def value_of(table, action):
    """The mean result of an action, if everyone checks and calls from then on."""
    seat = table.to_act
    copies = pe.Tables.from_table(table, ROLLOUTS, seat=seat, seed=1)
    total, is_playing = 0, np.ones(ROLLOUTS, bool)
    while is_playing.any():
        net, done = copies.step(np.full(ROLLOUTS, action))
        total += net[is_playing, seat].sum()
        is_playing &= ~done  # a copy that has finished goes on to a new hand, which does not count
        action = pe.Tables.CALL
    return total / ROLLOUTS


won = 0
for hand in range(100):
    table = pe.Table([100, 100], button=hand % 2, limit="pot-limit", seed=hand)
    while not table.done:
        legal, action = table.legal, pe.Tables.CALL
        if table.to_act == 0:
            action = max([pe.Tables.CALL, pe.Tables.FOLD, legal.max_raise_to or 0], key=partial(value_of, table))
        if action > 0:
            table.raise_to(action)
        elif action == pe.Tables.FOLD:
            table.fold()
        else:
            table.check() if legal.can_check else table.call()
    won += table.settlement.net[0]
print(f"chips won in 100 hands: {won}")
