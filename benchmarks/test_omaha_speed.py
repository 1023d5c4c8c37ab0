"""Every hand of an Omaha range at once, its neighbours, and the planner's estimates for them."""

from functools import partial
from timeit import timeit

import pandas as pd
import pytest

import pokereval as pe
from pokereval._equity import cohorts, passes

FLOP, TURN, RIVER = "Kh9s4s", "Kh9s4s2d", "Kh9s4s2d7s"
# The game, the size of a hand, the hands, the opponent, the board and the dead cards.
EACH_HAND = {
    "every hand on a flop": ("omaha", 4, "*", "30%", FLOP, ""),
    "the same on a turn": ("omaha", 4, "*", "30%", TURN, ""),
    "the same on a river": ("omaha", 4, "*", "30%", RIVER, ""),
    "the same with dead cards": ("omaha", 4, "*", "30%", FLOP, "AsQd2c"),
    "the same against a random hand": ("omaha", 4, "*", "random", FLOP, ""),
    "the same in hi/lo": ("omaha8", 4, "*", "30%", FLOP, ""),
    "every hand on a low flop of three suits": ("omaha", 4, "*", "30%", "Ah2d7c", ""),
    "the same flop in hi/lo": ("omaha8", 4, "*", "30%", "Ah2d7c", ""),
    "30% on a river": ("omaha", 4, "30%", "30%", RIVER, ""),
    "narrow ranges on a flop": ("omaha", 4, "AA", "KK", FLOP, ""),
    "narrow ranges on a river": ("omaha", 4, "AA", "KK", RIVER, ""),
    "ten hands on a flop": ("omaha", 4, 10, "30%", FLOP, ""),
    "a thousand hands on a turn": ("omaha", 4, 1000, "30%", TURN, ""),
    "five cards, every hand on a flop": ("omaha", 5, "*", "30%", FLOP, ""),
    "five cards, the same in hi/lo": ("omaha8", 5, "*", "30%", FLOP, ""),
    "six cards, narrow ranges on a flop": ("omaha", 6, "AA", "KK", FLOP, ""),
}


def each_hand(game, size, hands, opponent, board, dead):
    if isinstance(hands, int):
        hands = pe.deal(hands, size, dead=board + dead, seed=1)
    else:
        hands = pe.OmahaRange(hands, size, game=game).without(board + dead).hands
    opponent = opponent if opponent == "random" else pe.OmahaRange(opponent, size, game=game)
    return partial(pe.equity_against, hands, board, opponents=opponent, dead=dead, game=game, workers=1)


def many_boards(hands, opponent, count, shown):
    hands, boards = pe.OmahaRange(hands).hands[None], pe.deal(count, shown, seed=1)[:, None]
    return partial(pe.equity_against, hands, boards, opponents=opponent, game="omaha", on_error="keep", workers=1)


def frame_of_text():
    hands = pe.format_cards(pe.OmahaRange("*").without(FLOP).hands)
    rows = pd.DataFrame({"hand": hands, "board": FLOP, "opponent": "30%"})
    return partial(pe.equity_against, rows.hand, rows.board, opponents=rows.opponent, game="omaha", workers=1)


def random_flops():
    cards = pe.deal(20_000, 7, seed=1)
    return partial(pe.equity_against, cards[:, :4], cards[:, 4:], opponents="AA", game="omaha", workers=1)


JOBS = {name: partial(each_hand, *question) for name, question in EACH_HAND.items()} | {
    "every hand on a flop, from a frame of text": frame_of_text,
    "30% on each of 50 turns": partial(many_boards, "30%", "30%", 50, 4),
    "narrow ranges on each of 1,000 rivers": partial(many_boards, "AA", "KK", 1000, 5),
    "20,000 random hands and flops against a narrow range": random_flops,
}


@pytest.mark.parametrize("name", JOBS)
def test_each_hand_takes_about_its_estimate(record, monkeypatch, name):
    job, estimates = JOBS[name](), []

    def answer_cohorts(rows, gathered, *how):
        estimates.append(gathered.cost_ns + rows.different_rows_ns + rows.other_rows_ns)
        cohorts.answer_cohorts(rows, gathered, *how)

    monkeypatch.setattr(passes, "answer_cohorts", answer_cohorts)
    seconds = min(timeit(job, number=1) for _ in range(3))
    ratio = seconds * 1e9 / estimates[0]
    record("each Omaha hand, a call", name, seconds, f"{ratio:.2f} of its estimate")
    assert 1 / 4 < ratio < 4


@pytest.mark.parametrize("workers", [1, None])
@pytest.mark.parametrize("game", ["omaha", "omaha8"])
def test_totals(measure, game, workers):
    players = [pe.OmahaRange(share, game=game) for share in ("20%", "30%")]
    job = partial(pe.equity, players, FLOP, game=game, method="exact", workers=workers)
    measure("20% and 30% on a flop", f"{game}, workers={workers}", job, rounds=3)


def test_each_hand_on_every_core(measure):
    job = partial(JOBS["every hand on a flop"](), workers=None)
    measure("each Omaha hand, on every core", "every hand on a flop", job, rounds=3)
