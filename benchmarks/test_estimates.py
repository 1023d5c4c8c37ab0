"""The planner's estimate of every method, beside its time."""

from functools import partial
from timeit import timeit

import pokereval as pe
from pokereval._equity.opponents import read_opponents
from pokereval._equity.planner import exact_plans, run, whole_ns
from pokereval._equity.row_plans import RowPlan, Settings
from pokereval._equity.sampling import Sampling
from pokereval._equity.spot import read_spot
from pokereval._native.equity.scorer import Wanted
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
SPOTS += [("badugi", players, [""], "") for players in (["As2d", "3c"], ["As2d3c", "4h5s", "6d7c"])]
# Under this, the time is Python's, whichever method is chosen.
SHORTEST_NS, LONGEST_NS = 100e3, 5e8


def read(game, players, boards, dead):
    return read_spot(
        GAMES[game], players, boards[0] if len(boards) == 1 else None, dead, boards if boards[1:] else None
    )


def best_ns(job, estimate_ns):
    return min(timeit(job, number=1) for _ in range(2 if estimate_ns > 5e7 else 5)) * 1e9


def row_ratio(spot, label):
    """Time rows like a spot whose first hand is known, through `equity_against`."""
    own, *others = spot.players
    if own.is_known and spot.board and not spot.second_board and all(other.is_any_hand for other in others):
        plan = RowPlan(
            Settings(spot.game, Wanted.FIRST_SHARE), read_opponents(spot.game, 9, len(others)), kind_of(spot)
        )
        cards = pe.deal(max(int(2e7 / plan.cost_ns), 2), spot.own_size + len(spot.board), game=spot.game.name, seed=1)
        rows = cards[:, : spot.own_size], cards[:, spot.own_size :]
        job = partial(pe.equity_against, *rows, opponents=len(others), game=spot.game.name, workers=1)
        yield "by row", label, best_ns(job, 0) / len(cards) / plan.cost_ns


def kind_of(spot):
    return 1 | len(spot.board) << 1 | spot.own_size << 10


def ratios():
    """Give each method's name, its spot, and its time over its estimate."""
    for given in SPOTS:
        spot, label = read(*given), " ".join(map(str, given))
        for wanted in (
            [Wanted.OUTCOMES, Wanted.FIRST_SHARE, Wanted.BY_COMBO]
            if spot.game.has_combos and not spot.second_board
            else [Wanted.OUTCOMES]
        ):
            for plan in exact_plans(spot, wanted):
                if SHORTEST_NS < whole_ns(plan) < LONGEST_NS:
                    taken = best_ns(lambda: run(plan, read(*given), wanted, 1), whole_ns(plan))  # noqa: B023
                    yield plan.name, label, (taken - best_ns(lambda: read(*given), 0)) / whole_ns(plan)  # noqa: B023
        yield from row_ratio(spot, label)
        sampling = Sampling(spot, 1e-3)
        estimate_ns = 20_480 * (sampling.set_ns + sampling.rounds * sampling.round_ns)
        taken = best_ns(lambda: sampling.sampler.run(1, 0, 20_480, sampling.rounds, 1), 0)  # noqa: B023
        yield "sampling", label, taken / estimate_ns


def test_estimates_are_within_a_factor_of_three(capsys):
    # A busy machine stays slow for seconds, so each row's best is taken over whole passes.
    passes = [list(ratios()) for _ in range(3)]
    found = sorted(map(min, *passes), key=lambda row: row[2])
    with capsys.disabled():
        print("\ntime over estimate: least, median and most")
        for method in sorted({name for name, _, _ in found}):
            own = [ratio for name, _, ratio in found if name == method]
            print(f"{method:16}{own[0]:6.2f}{own[len(own) // 2]:6.2f}{own[-1]:6.2f}  of {len(own)} spots")
    # The estimates are for one speed of machine, and the median says how far this one is from it.
    median = found[len(found) // 2][2]
    assert 1 / 3 < median < 5
    assert [row for row in found if not 1 / 3 < row[2] / median < 3] == []
