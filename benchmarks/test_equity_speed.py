from functools import partial

import pytest

import pokereval as pe

TIGHT, LOOSE, MIDDLE = "QQ+,AK", "22+,A2s+,KTs+,AJo+", "55+,76s,87s,98s,T9s,JTs,QJs"
WIDE, FLOP = "22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52s+", "Kh9h4d"
OPEN = "22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,ATo+,KJo+"
CALL = "22+,A2+,K2s+,Q5s+,J7s+,T7s+,97s+,86s+,75s+,65s,54s,K9o+,Q9o+,J9o+,T9o"
# Spots in a call, seats, own cards, board cards.
SPOTS = {
    "heads-up preflop": (100_000, 2, 2, 0),
    "three-way preflop": (1000, 3, 2, 0),
    "six-way preflop": (1000, 6, 2, 0),
    "heads-up flop": (100_000, 2, 2, 3),
    "Omaha preflop": (1000, 2, 4, 0),
    "Omaha flop": (20_000, 2, 4, 3),
}
RANGES = {
    "two ranges preflop": ([TIGHT, LOOSE], "", "exact"),
    "a hand and a random one on a flop": (["AsKs", "random"], FLOP, "exact"),
    "two narrow ranges on a flop": ([TIGHT, LOOSE], FLOP, "exact"),
    "two wide ranges on a flop": ([WIDE, "random"], FLOP, "exact"),
    "three ranges on a flop": ([TIGHT, LOOSE, MIDDLE], FLOP, "exact"),
    "three wide ranges on a river": ([OPEN, CALL, WIDE], FLOP + "2c7h", "exact"),
    "sampling to 0.01%, three ranges": ([TIGHT, LOOSE, "random"], "", "sample"),
    "sampling to 0.01%, six players": (["AsKs"] + ["random"] * 5, "", "sample"),
}


def deal(count, seats, own, shown):
    cards = pe.deal(count, seats * own + shown, seed=1)
    return cards[:, shown:].reshape(count, seats, own).copy(), cards[:, :shown].copy()


def ompeval():
    return partial(pytest.importorskip("pokerfast.equity").equity, threads=1)


@pytest.mark.parametrize("name", SPOTS)
def test_spots(measure, name):
    hands, boards = deal(*SPOTS[name])
    job = partial(pe.equity_many, hands, boards, game="omaha" if "Omaha" in name else "holdem", workers=1)
    measure(f"{name}, a spot", "pokereval", job, len(hands))


@pytest.mark.parametrize("name", SPOTS)
def test_spots_by_a_peer(measure, name):
    is_omaha = "Omaha" in name
    hands, boards = deal(1 if name == "Omaha preflop" else 20, *SPOTS[name][1:])
    spots = list(zip(*(pe.format_cards(cards, sep="").tolist() for cards in (hands, boards)), strict=True))
    equity = partial(pytest.importorskip("poker_equity").exact_from_text, "omaha") if is_omaha else ompeval()
    peer = "poker-equity" if is_omaha else "pokerfast"
    measure(f"{name}, a spot", peer, lambda: [equity(*spot) for spot in spots], len(spots), rounds=2)


@pytest.mark.parametrize("name", RANGES)
def test_ranges(measure, name):
    players, board, method = RANGES[name]
    measure(name, "pokereval", partial(pe.equity, players, board, method=method, workers=1))


@pytest.mark.parametrize("name", RANGES)
def test_ranges_by_a_peer(measure, name):
    players, board, method = RANGES[name]
    options = {"exact": False, "stdev": 1e-4} if method == "sample" else {}
    measure(name, "pokerfast", partial(ompeval(), players, board, **options), rounds=2)


@pytest.mark.parametrize("board", [FLOP, FLOP + "2c"])
def test_three_wide_ranges(measure, board):
    measure("three wide ranges", board, partial(pe.equity, [OPEN, CALL, WIDE], board, workers=1), rounds=5)


def test_two_ranges_on_every_flop(measure):
    flops = pe.SuitIndex(3).cards(range(1755))
    measure(
        "ranges by row, a row", "two on every flop", partial(pe.equity_many, [OPEN, CALL], flops, workers=1), 1755, 3
    )


@pytest.mark.parametrize("rows", [100_000, 1_000_000])
def test_ranges_by_row(measure, rows):
    pd = pytest.importorskip("pandas")
    cards, ranges = pe.deal(rows, 7, seed=1), [f"{share / 10}%" for share in range(20, 1000)]
    frame = pd.DataFrame({"hero": pe.format_cards(cards[:, :2]), "villain": (ranges * (rows // 980 + 1))[:rows]})
    job = partial(pe.equity_many, frame, cards[:, 2:], workers=1)
    measure("ranges by row, a row", f"{rows:,} rivers, a hand and one of 980 ranges", job, rows, 2)


@pytest.mark.parametrize("opponents", [1, 2])
def test_every_combo(measure, opponents):
    job = partial(pe.combo_equities, FLOP, opponents=opponents, workers=1)
    measure("every combo on a flop", f"against {opponents}", job, rounds=5)


@pytest.mark.parametrize(("count", "workers"), [(10_000, 1), (100_000, 1), (100_000, 2)])
def test_scaling(measure, count, workers):
    job = partial(pe.equity_many, *deal(count, 3, 2, 0), workers=workers)
    measure(
        "three-way preflop by size and workers, a spot", f"{count:,} spots, workers={workers}", job, count, rounds=5
    )


RIVER = "Kh9s4d2c9d"
SMALL_CALLS = {
    "equity": lambda: pe.equity(["AsKs", "QdQc"], RIVER).equity,
    "equity_against": lambda: pe.equity_against("AsKs", RIVER),
    "showdown": lambda: pe.showdown(["AsKs", "QdQc"], RIVER),
    "settle": lambda: pe.settle([50, 120], ["AsKs", "QdQc"], RIVER).payouts,
    "settle, with its pots": lambda: pe.settle([50, 120], ["AsKs", "QdQc"], RIVER).pots,
    "compare": lambda: pe.compare("AsKs", "QdQc", RIVER),
    "equity_many, a list of one row": lambda: pe.equity_many([["AsKs", "QdQc"]], RIVER),
}


@pytest.mark.parametrize("name", SMALL_CALLS)
def test_small_calls(measure, name):
    measure("one heads-up river from text", name, SMALL_CALLS[name])
