"""The planner's estimate of every method, beside its time."""

from functools import partial
from timeit import timeit

import pokereval as pe
from pokereval._equity.long_spots import add_up, narrowed
from pokereval._equity.one_spot import numbered_players, read_spot
from pokereval._equity.request import Request
from pokereval._native.equity.run import Run
from pokereval._native.equity.spot import Output
from pokereval._rules.games import GAMES

TIGHT, LOOSE, WIDE = "QQ+,AK", "22+,A2s+,KTs+,AJo+", "22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52s+"
WEIGHTED = "22+:0.3,A2+:0.6,K2+,Q2+:0.1"
STREETS = ["", "Kh9h4d", "Kh9s4d", "Kh9h4h", "Kh9h4d2c", "Kh9h4d2c7h"]
ON_EVERY_STREET = {
    "holdem": [
        ["AsQs", "random"],
        [TIGHT, LOOSE],
        [WIDE, "random"],
        [WIDE, WEIGHTED],
        ["AsQs", "random", "random"],
        ["AsQs", LOOSE, WEIGHTED],
        [TIGHT, LOOSE, WIDE],
        ["random"] * 3,
        ["AsQs", "JdJc", TIGHT, LOOSE],
        [TIGHT, TIGHT, LOOSE, "JJ-88"],
    ],
    "omaha": [["AsQsJd3d", "random"], ["AsQsJd3d", "AA"], ["AA", "QQ"], ["AAKK", "random"], ["AsQsJd3d5c", "random"]],
    "omaha8": [
        ["AsQsJd3d", "random"],
        ["AsQsJd3d", "AA"],
        ["AA23", "QQ"],
        ["AsQsJd3d5c6c", "random"],
        ["AA23", "QQJJ", "6s6h5s5h"],
    ],
}
SPOTS = [
    (game, players, [board], "") for game, lists in ON_EVERY_STREET.items() for players in lists for board in STREETS
]
SPOTS += [
    ("shortdeck", players, [board], "") for players in ([TIGHT, "random"], ["random"] * 3) for board in ("", "Kh9h6d")
]
SPOTS += [("holdem", ["AsQs", players], ["Kh9h4d", "2c3c8d"], "") for players in ("JdJc", "JJ+")]
SPOTS += [
    (game, players, [""], pe.format_cards(range(8, 8 + dead)))
    for game in ("stud", "stud8")
    for players in (["AhKhQh2c3d", "AsKs2s3sQd"], ["AhKhQh", "AsKs2s"], ["AhKhQh2c3d", "AsKs2s3sQd", "AdKd2d2hQc"])
    for dead in (0, 12, 24)
]
SPOTS += [
    (game, ["AsQsJd3d5c", other], ["Kh"], "")
    for game in ("courchevel", "courchevel8")
    for other in ("random", "9s9h8s7h2c", "AA23")
]
SPOTS += [
    (game, players, [board], "")
    for game in ("omaha", "omaha8")
    for players in (["5%", "30%"], ["AsQsJd3d5c", "AA"])
    for board in STREETS[1:]
]
SPOTS += [("badugi", players, [""], "") for players in (["As2d", "3c"], ["As2d3c", "4h5s", "6d7c"])]
# Under this, the time is Python's, whichever method is chosen.
SHORTEST_NS, LONGEST_NS = 10e3, 5e8


def read(game, players, boards, dead, request):
    named = dict(zip(("the board", "the second board"), boards, strict=False))
    return narrowed(read_spot(GAMES[game], request, numbered_players(players), named, dead))


def best_ns(job, estimate_ns):
    return min(timeit(job, number=1) for _ in range(2 if estimate_ns > 5e7 else 5)) * 1e9


def count(spot, name, cost_ns):
    return [add_up(Run(part, name, cost_ns), 1) for part in spot.counted_apart(name)]


def ratios():
    """Give each method's name, its spot, and its time over its estimate."""
    for given in SPOTS:
        label, is_every_combo = " ".join(map(str, given)), GAMES[given[0]].has_combos and len(given[2]) == 1
        for output in [Output.DETAILS, Output.FIRST_SHARE, Output.BY_COMBO][: 3 if is_every_combo else 1]:
            spot = read(*given, Request(output))
            for cost_ns, name in spot.counts():
                if SHORTEST_NS < cost_ns < LONGEST_NS:
                    yield name.name, label, best_ns(partial(count, spot, name, cost_ns), cost_ns) / cost_ns
        spot = read(*given, Request(Output.DETAILS, must_sample=True, trials=200_000, longest_ns=LONGEST_NS))
        name, cost_ns = spot.plan()
        yield name.name, label, best_ns(partial(spot.answer, 1, False), 0) / cost_ns


def test_estimates_are_within_a_factor_of_three(capsys):
    # A busy machine stays slow for seconds, so each row's best is taken over whole passes.
    passes = [list(ratios()) for _ in range(3)]
    found = sorted(map(min, *passes), key=lambda row: row[2])
    with capsys.disabled():
        print("\ntime over estimate: least, median and most")
        for method in sorted({name for name, _, _ in found}):
            own = [ratio for name, _, ratio in found if name == method]
            print(f"{method:20}{own[0]:6.2f}{own[len(own) // 2]:6.2f}{own[-1]:6.2f}  of {len(own)} spots")
    # The estimates are for one speed of machine, and the median says how far this one is from it.
    median = found[len(found) // 2][2]
    assert 1 / 3 < median < 5
    assert not "\n".join(str(row) for row in found if not 1 / 3 < row[2] / median < 3)
