"""What `make demo` shows."""

import shlex
import subprocess
import sys
import timeit

import numpy as np

import pokereval as pe
from pokereval._native.backend import vector_bits


def show(command: str) -> None:
    print(f"\n$ pokereval {command}", flush=True)
    subprocess.run([sys.executable, "-m", "pokereval", *shlex.split(command)], check=True)


hands = pe.deal(10_000_000, 7, seed=1)
ranks = pe.rank(hands)
kernel = f"in {vector_bits()}-bit vectors" if vector_bits() else "by the portable kernel"
print(f"{len(hands):,} random seven-card hands, checked and ranked {kernel}:")
for workers, threads in ((1, "one thread"), (None, "all cores")):
    seconds = min(timeit.repeat(lambda workers=workers: pe.rank(hands, out=ranks, workers=workers), number=1, repeat=5))
    print(f"  {threads:16}{len(hands) / seconds / 1e6:11,.0f} million hands a second")
for category, count in enumerate(np.bincount(pe.category(ranks))):
    print(f"  {pe.Category(category).name.lower().replace('_', ' '):16}{count:11,}")

hands[7_654_321, :2] = pe.parse_cards("As")
try:
    pe.rank(hands)
except pe.CardError as error:
    print(f"Spoil one of them, and it is refused: {error}")

spots = pe.deal(100_000, 4, seed=2).reshape(-1, 2, 2)
pe.equity_many(spots[0])
seconds = timeit.timeit(lambda: pe.equity_many(spots), number=1)
print(f"\nThe exact equity of {len(spots):,} preflop all-ins takes {seconds * 1e3:.1f} ms.")

show('showdown - KdQc AsKs - --board "Kh 9s 4d 2c 9d" --bets 1,32,32,0')
show('showdown AsAd KsKd QsQd --board "2c 7d 9h Js 3c" --bets 50,120,120')
show('equity AsKs QdQc --board "Kh 9s 4d"')
show('equity "QQ+,AK" "22+,A2s+,KTs+,AJo+"')

cards, row = pe.deal(1_000_000, 7, seed=3), np.arange(1_000_000)
own, boards = cards[:, :2].copy(), cards[:, 2:].copy()
boards[np.arange(5) >= 3 + row[:, None] % 3] = pe.NO_CARD
own[3::20, 0] = boards[3::20, 0]


def name_them() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    best = pe.evaluate_many(own, boards, on_error="keep")
    return best.rank, best.cards, best.names()


ranks, fives, names = name_them()
seconds, bad = timeit.timeit(name_them, number=1), (ranks < 0).sum()
print(f"\n{len(own):,} flops, turns and rivers, {bad:,} of them bad, ranked and named in {seconds * 1e3:.0f} ms:")
for at in range(5):
    held = f"{pe.format_cards(own[at])}  {pe.format_cards(boards[at]):16}"
    print(f"  {held}{ranks[at]:5}  {pe.format_cards(fives[at]):16}{names[at] or '(a card comes twice)'}")
