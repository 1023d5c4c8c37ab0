"""Plays a hundred hands between simple bots, and writes them as PHH: python examples/bots.py hands.phhs"""

import sys
from pathlib import Path

import pokereval as pe

# Each bot raises with this many times a fair share of the pot.
BOTS = {"bold": 1.1, "steady": 1.4, "timid": 1.8, "stubborn": 9.0}
BUY_IN = 200


def act(table: pe.Table, boldness: float) -> None:
    """Judges by its own view alone, as a real player must."""
    view, legal = table.view(table.to_act), table.legal
    opponents = ["random"] * (view["folded"].count(False) - 1)
    own = view["holes"][view["seat"]]
    equity = pe.equity([own, *opponents], view["board"], method="sample", trials=2000, seed=1).equity[0]
    if legal.min_raise_to and equity * (len(opponents) + 1) > boldness:
        table.raise_to(min(max(table.pot, legal.min_raise_to), legal.max_raise_to))
    elif legal.to_call and equity * (table.pot + legal.to_call) > legal.to_call:
        table.call()
    else:
        table.check_or_fold()


names = list(BOTS)
table = pe.Table([BUY_IN] * len(names), blinds=(1, 2), seed=1)
with Path(sys.argv[1]).open("w", encoding="utf-8") as file:
    for number in range(1, 101):
        while not table.done:
            act(table, BOTS[names[table.to_act]])
        file.write(f"[{number}]\n{pe.phh.dumps(table, players=names)}\n")
        table = table.next_hand(stacks=[stack or BUY_IN for stack in table.stacks])
