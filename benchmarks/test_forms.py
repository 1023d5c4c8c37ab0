"""Times each call that takes cards, by game, kind of data, form of input and number of rows.

The report ends with each cell over its fastest neighbour, worst first. A neighbour differs only in its kind of data,
or in its form within one family. Hold'em takes every form, and the other games one or two of each family, since
reading does not depend on the game. For equity, the neighbours are also the other ways to ask one question, by kind of
player, street and dead cards. `-k "rank and omaha"` chooses cells.
"""

import time
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np
import pytest

import pokereval as pe
from forms import FORMS, as_file
from pokereval._cli import run
from pokereval._equity.long_spots import remembered

SIZES = (1, 100, 1_000_000)
FEW_FORMS = ("uint8", "int64", "Arrow lists", "Arrow text", "a list of texts")
# Own cards and board cards.
GAMES = {"holdem": (2, 5), "omaha": (4, 5), "omaha8": (4, 5), "stud8": (7, 0), "badugi": (4, 0), "any": (7, 0)}
BOARD_GAMES = ("holdem", "omaha", "omaha8")


class Call(NamedTuple):
    function: Callable  # of the hands, the boards and options
    games: tuple = ("holdem",)
    data: tuple = ("clean", "mixed", "dirty")
    seats: int = 0
    sizes: tuple = SIZES
    shown: int = 5  # the most cards of a board that it takes


def settle_many(hands, boards, is_out, **options):
    return pe.settle_many(
        np.broadcast_to([9, 20, 20, 35, 4, 35], is_out.shape), hands, boards, folded=is_out, **options
    )


def all_in_ev(hands, boards, is_out, **options):
    return pe.all_in_ev([20, 35], hands, boards, **options)


def plain(name):
    return lambda hands, boards, is_out, **options: getattr(pe, name)(hands, boards, **options)


def of_cards(name, wants_boards):
    def call(hands, boards, is_out, game, workers, **options):
        return getattr(pe, name)(boards if wants_boards else hands, **options)

    return call


@lru_cache
def suit_index():
    return pe.SuitIndex(2, 5)


def index(hands, boards, is_out, game, **options):
    return suit_index().index(hands, boards, **options)


CALLS = {
    "rank": Call(plain("rank"), tuple(GAMES)),
    "evaluate_many": Call(plain("evaluate_many"), tuple(GAMES)),
    "classify": Call(plain("classify"), BOARD_GAMES),
    "showdown": Call(plain("showdown"), tuple(GAMES), ("clean", "folded", "dirty"), 6),
    "settle_many": Call(settle_many, tuple(GAMES), ("clean", "folded"), 6),
    "equity_many": Call(plain("equity_many"), data=("clean", "dirty"), seats=2, sizes=(1, 100, 100_000)),
    "equity_against": Call(plain("equity_against"), data=("clean", "dirty"), sizes=(1, 100, 10_000)),
    "odds": Call(plain("odds"), ("holdem", "omaha"), sizes=(1, 100, 100_000)),
    "strength": Call(plain("strength"), ("holdem", "omaha"), sizes=(1, 100, 10_000)),
    "potential": Call(plain("potential"), sizes=(1, 100, 10_000), shown=4),
    "all_in_ev": Call(all_in_ev, data=("clean", "dirty"), seats=2, sizes=(1, 100, 100_000)),
    "parse_cards": Call(of_cards("parse_cards", True)),
    "format_cards": Call(of_cards("format_cards", True), data=("clean", "mixed")),
    "combo_index": Call(of_cards("combo_index", False), data=("clean", "dirty")),
    "index": Call(index, data=("clean", "dirty")),
}
WITHOUT_DASK = ("parse_cards", "format_cards", "combo_index")


@lru_cache(2)
def dealt(game, data, seats, rows):
    """Give hands, boards, and which seats are out. Dirty data repeats a card in one row in twenty."""
    (own, shared), rng = GAMES[game], np.random.default_rng(1)
    cards = pe.deal(rows, shared + own * max(seats, 1), seed=1)
    boards, hands = cards[:, :shared].copy(), cards[:, shared:].reshape(rows, -1, own).copy()
    is_out = np.zeros(hands.shape[:2], bool)
    if data == "mixed":
        padded = boards if shared else hands[:, 0]
        padded[np.arange(padded.shape[1]) >= padded.shape[1] - rng.integers(0, 3, (rows, 1))] = pe.NO_CARD
    elif data == "folded":
        is_out[:, 1:] = rng.random((rows, seats - 1)) < 0.4
        hands[is_out] = pe.NO_CARD
    elif data == "dirty":
        is_bad = rng.random(rows) < 0.05
        hands[is_bad, 0, 1] = hands[is_bad, 0, 0]
    return hands if seats else hands[:, 0], boards if shared else None, is_out


def best_seconds(job):
    """Of at least three runs, and as many more as fit in 20 ms."""
    times = []
    while len(times) < 3 or (sum(times) < 0.02 and len(times) < 200):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def computed(result):
    for part in (result, *(getattr(result, name, None) for name in ("made", "cards"))):
        if hasattr(part, "compute"):
            part.compute(scheduler="synchronous")


def has_data(game, data):
    """Only a list or a text can leave out a stud hand's last cards, and a badugi has no streets."""
    return data != "mixed" or game not in ("stud8", "badugi")


@pytest.mark.parametrize(
    ("name", "game", "data", "rows"),
    [
        (name, game, data, rows)
        for name, call in CALLS.items()
        for game, data, rows in product(call.games, call.data, call.sizes)
        if has_data(game, data)
    ],
)
def test_bulk_calls(record_cell, name, game, data, rows):
    call = CALLS[name]
    hands, boards, is_out = dealt(game, data, call.seats, rows)
    boards = None if boards is None else boards[:, : call.shown].copy()
    options = {"game": game, "workers": 1} | ({"on_error": "keep"} if data == "dirty" else {})
    for form_name in FORMS if game == "holdem" else FEW_FORMS:
        form = FORMS[form_name]
        if (call.seats and not form.takes_seats) or (form.family == "Dask" and name in WITHOUT_DASK):
            continue
        given = form.make(hands), None if boards is None else form.make(boards)
        job = partial(call.function, *given, is_out, **options)
        seconds = best_seconds(lambda job=job: computed(job()))
        record_cell(f"{name}, {game}", rows, data, form.family, form_name, seconds)


@pytest.mark.parametrize(("seats", "data"), [*product([0], ["clean", "mixed", "dirty"]), (2, "clean"), (2, "dirty")])
@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
@pytest.mark.parametrize("rows", SIZES)
def test_the_command(record_cell, tmp_path, capsys, rows, suffix, seats, data):
    source = tmp_path / f"in{suffix}"
    options = as_file(*dealt("holdem", data, seats, rows)[:2], source)
    arguments = ["batch", str(source), "-o", str(tmp_path / f"out{suffix}"), *options, "--on-error", "keep"]

    def job():
        assert run([*arguments, "--workers", "1"]) == 0

    record_cell(f"batch, {seats or 1} a row", rows, data, suffix, suffix, best_seconds(job))


SINGLE_CALLS = {
    "rank": pe.rank,
    "evaluate": pe.evaluate,
    "evaluate().cards": lambda own, board: pe.evaluate(own, board).cards,
    "evaluate().name()": lambda own, board: pe.evaluate(own, board).name(),
    "classify": pe.classify,
    "describe": pe.describe,
    "nuts": lambda own, board: pe.nuts(board),
    "outs": lambda own, board: pe.outs([own, "2c2d"], board),
    "compare": lambda own, board: pe.compare(own, "2c2d", board),
    "equity": lambda own, board: pe.equity([own, "2c2d"], board),
    "odds": pe.odds,
    "strength": pe.strength,
    "potential": pe.potential,
    "settle": lambda own, board: pe.settle([5, 9], [own, "2c2d"], board, runouts=["2h"]),
}
SINGLE_FORMS = {
    "text": pe.format_cards,
    "symbols": partial(pe.format_cards, symbols=True),
    "a list of names": lambda cards: pe.format_cards(cards).split(),
    "a list of ints": np.ndarray.tolist,
    "uint8": np.copy,
    "int64": lambda cards: cards.astype(np.int64),
}


@pytest.mark.parametrize("name", SINGLE_CALLS)
def test_single_calls(record_cell, name):
    deals = pe.deal(100, 6, dead="2c2d2h", seed=1)
    for form_name, make in SINGLE_FORMS.items():
        owns, boards = list(map(make, deals[:, :2])), list(map(make, deals[:, 2:]))
        seconds = best_seconds(lambda owns=owns, boards=boards: list(map(SINGLE_CALLS[name], owns, boards)))
        record_cell(f"one {name}", 1, "clean", "one hand", form_name, seconds / len(deals))


LOOSE = "22+,A2s+,KTs+,AJo+"
WEIGHTED = ",".join(f"{pe.format_cards(cards, sep='')}:{(at % 9 + 1) / 10}" for at, cards in enumerate(pe.COMBOS[::4]))
# The game, the opponents of a known hand, and the cards on the board. "known" is a hand that differs by row.
QUESTIONS = [
    *product(["holdem"], [("known",), ("random",), (LOOSE,), (WEIGHTED,), ("Kd??",)], [0, 3, 5]),
    *product(["holdem"], [("known", "known")], [0, 2, 3, 5]),
    *product(["holdem"], [("random", "random"), (LOOSE, "QQ+,AK")], [3, 5]),
    *product(["omaha"], [("known",)], [0, 3, 5]),
    *product(["omaha"], [("random",), ("AA",)], [3, 5]),
]
ALSO_WRITTEN = {"random": ["100%", "XxXx"], LOOSE: [pe.Range(LOOSE)], WEIGHTED: [pe.Range(WEIGHTED)]}
ALSO_WRITTEN_IN_OMAHA = {"random": ["100%", pe.OmahaRange("100%")], "AA": [pe.OmahaRange("AA")]}


def ways_to_ask(game, opponents, own, others, boards, dead):
    """Give each way to find the equities of some hands. `others` has a column of text for each known opponent."""
    options, known = {"game": game, "dead": dead, "workers": 1}, iter(others)
    columns = [own, *(next(known) if player == "known" else np.full(len(own), player, object) for player in opponents)]
    rows, seats = np.column_stack(columns), np.column_stack(columns).tolist()
    texts = pe.format_cards(boards).tolist()
    ways = {
        "a loop of equity": lambda: [pe.equity(*spot, **options).equity for spot in zip(seats, texts, strict=True)],
        "equity_many": lambda: pe.equity_many(seats, boards, **options),
        "equity_many, details": lambda: pe.equity_many(seats, boards, details=True, **options),
    }
    if len(opponents) == 1:
        column = columns[1].astype(str) if len(others) else columns[1]
        ways["a column of opponents"] = lambda: pe.equity_against(own, boards, opponents=column, **options)
    if len(others):
        ways["all_in_ev"] = lambda: pe.all_in_ev([1] * rows.shape[1], seats, boards, **options)
        if boards.shape[1] == 5 and dead is None:
            ways["showdown"] = lambda: pe.showdown(seats, boards, game=game, workers=1)
        return ways
    against = partial(pe.equity_against, own, boards, **options)
    ways["equity_against"] = partial(against, opponents=opponents)
    for player in (ALSO_WRITTEN if game == "holdem" else ALSO_WRITTEN_IN_OMAHA).get(opponents[0], []):
        name = player if isinstance(player, str) else type(player).__name__
        ways[f"against {name}"] = partial(against, opponents=(player, *opponents[1:]))
    return ways


@pytest.mark.parametrize("rows", [1, 100, 10_000])
@pytest.mark.parametrize("dead", [None, "2c7d"])
@pytest.mark.parametrize(("game", "opponents", "shown"), QUESTIONS, ids=lambda value: str(value)[:24])
def test_ways_to_ask_for_equity(record_cell, game, opponents, shown, dead, rows):
    size, known = GAMES[game][0], opponents.count("known")
    cards = pe.deal(rows, shown + size * (1 + known), dead="2c7dKdAsAh", seed=1)
    own, *others = pe.format_cards(cards[:, shown:].reshape(rows, -1, size), sep="").T
    ways = ways_to_ask(game, opponents, own, others, cards[:, :shown].copy(), dead)
    first = ways_to_ask(game, opponents, own[:1], [hands[:1] for hands in others], cards[:1, :shown], dead)
    if rows * max(map(best_seconds, first.values())) > 3 and rows > 1:
        pytest.skip("smaller numbers of rows show it")
    names = " ".join(player if len(player) < 7 else "weighted" if ":" in player else "range" for player in opponents)
    for name, job in ways.items():
        question = f"{game}, {names}, {shown} cards{', dead' if dead else ''}"
        record_cell(question, rows, "clean", "equity", name, best_seconds(lambda job=job: (remembered.clear(), job())))
