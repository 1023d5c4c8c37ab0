"""Whatever comes in, the outcome is the right answer or a clear error.

Each target runs a few hundred seeded examples. With POKEREVAL_FUZZ_SECONDS set, it runs fresh ones for that long.
"""

import json
import os
import re
import tempfile
import time
import warnings
from contextlib import suppress
from decimal import Decimal
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import naive
import pokereval as pe
from playing import card_room_hands, random_move, random_table
from site_text import CASH, GG, TOURNAMENT, walk
from support import TABLE_GAMES, has_board

pytestmark = pytest.mark.sanitize

SECONDS = float(os.environ.get("POKEREVAL_FUZZ_SECONDS", 0))
RANK, SUIT = "10|[02-9TJQKAtjqka]", "[cdhsCDHS♣♦♥♠♧♢♡♤❤]"
PICTURED = {
    chr(0x1F0D0 - 16 * (card % 4) + [*range(2, 12), 13, 14, 1][card // 4]): card for card in range(52)
} | dict.fromkeys("\U0001f0bf\U0001f0cf\U0001f0df", 52)
GAP = "[ /,;\\[\\]()'\"\t\r\n\xa0\u2009\u202f\u200b\u3000\ufe0e\ufe0f\ufeff]*"
ODD_LETTERS = st.characters(exclude_categories=())


def fuzz(*strategies):
    def decorate(check):
        options = {"max_examples": 400, "deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
        run = settings(derandomize=not SECONDS, **options)(given(*strategies)(check))

        def test():
            deadline = time.monotonic() + SECONDS
            run()
            while time.monotonic() < deadline:
                run()

        return test

    return decorate


def texts(words, most=10):
    word = st.sampled_from(words)
    return st.lists(st.one_of(word, word.map(str.lower), word.map(str.upper), ODD_LETTERS), max_size=most).map("".join)


def outcome(function, *arguments, **options):
    """The result, or None for a clear refusal."""
    try:
        return function(*arguments, **options)
    except pe.PokerError as error:
        assert str(error) and "changed while" not in str(error)
        return None


def naive_card(word):
    if word in PICTURED or word.lower() in ("jk", "joker"):
        return PICTURED.get(word, 52)
    rank = re.search(RANK, word)[0].upper().replace("10", "0").replace("0", "T")
    return 4 * "23456789TJQKA".index(rank) + "cdhs♣♦♥♠♧♢♡♤..❤".index(re.search(SUIT, word)[0].lower()) % 4


def naive_cards(text):
    if re.sub(GAP, "", text).lower() in ("-", "--", "na", "#na", "<na>", "nan", "none", "null"):
        return []
    for spelled in (f"(?:{RANK}){SUIT}", f"{SUIT}[\ufe0e\ufe0f]?(?:{RANK})"):
        parts = re.split(f"({spelled}|(?ai:jk|joker)|[{''.join(PICTURED)}])", text)
        gaps, found = parts[::2], list(map(naive_card, parts[1::2]))
        hyphens = [at for at, gap in enumerate(gaps) if "-" in gap]
        is_span = len(found) > 2 and hyphens == [len(found) / 2]
        are_between = all(0 < at < len(found) and re.findall("[!-~]", gaps[at]) == ["-"] for at in hyphens)
        if are_between and not is_span and all(re.fullmatch(GAP, gap.replace("-", "")) for gap in gaps):
            return found if all(card == 52 or found.count(card) == 1 for card in found) else None
    return None


@fuzz(
    texts(
        [
            *naive.NAMES,
            *[name + " " for name in naive.NAMES],
            *["10h", "A♠", "K♡️", ",", "[", "]", "'", "1", "A", "s", "\x00", "??", "é", "H9", "S10", "♠️A", "-", "N/A"],
            *["Jk", "JK ", "🃏", "🂡", "🂬", "🃞", "joker", "0h", "H0", "K❤", "/", " - "],
        ]
    )
)
def test_card_text(text):
    expected, found = naive_cards(text), outcome(pe.parse_cards, text)
    assert (None if found is None else found.tolist()) == expected
    is_hand = expected is not None and 5 <= len(expected) <= 7
    rank = naive.rank("holdem", expected) if is_hand and 52 not in expected else None
    assert outcome(pe.rank, text) == rank
    any_rank = pe.rank(expected, game="any") if expected else None
    assert outcome(pe.rank, text, game="any") == any_rank
    columns = [["AsKsQsJsTs", text]] + [np.array(["AsKsQsJsTs", text])] * (not text.endswith("\0"))
    with suppress(UnicodeEncodeError, ImportError):
        import pyarrow

        columns.append(pyarrow.array(columns[0]))
    for column in columns:
        ranks = outcome(pe.rank, column)
        assert (None if ranks is None else ranks[1]) == rank
        ranks = outcome(pe.rank, column, game="any")
        assert (None if ranks is None else ranks[1]) == any_rank


RANGE_WORDS = [
    "AA,",
    "KK,",
    "55,",
    "22",
    ",",
    "AKs,",
    "AQo,",
    "T9s,",
    "A2,",
    "AsKd,",
    "10h9h,",
    "QQ+,",
    "KTo+,",
    "JJ-88,",
    "A9s-A6s,",
    "random,",
    "none,",
    "15%,",
    "5%-10%,",
    "AA",
    "55",
    "AK",
    "s",
    "o",
    "+",
    "-",
    "!",
    ":",
    "@",
    "%",
    ",",
    ";",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "[50]",
    "[/50]",
    ":0.5",
    ":1e-400",
    "@50",
    "50:",
    "0.5(",
    "50%(",
    "0",
    "1",
    "100",
    "1e9",
    ".",
    "e",
]


@fuzz(texts([*RANGE_WORDS, " ", "\n"], 8), texts(["AA,", "AKs:0.5,", "QQ+,", "!KK,", "AsKs,"], 4))
def test_range_text(text, prefix):
    hands = outcome(pe.Range, text)
    if hands is None:
        return
    assert pe.Range(str(hands)) == hands and 0 <= hands.weights.min() <= hands.weights.max() <= 1
    # Nothing is skipped: no junk hides anywhere in it, and hands at its end still count.
    assert all(outcome(pe.Range, f"{text[:at]}z{text[at:]}") is None for at in range(len(text) + 1))
    if "{" not in text:
        assert not pe.Range(f"{text}, !random").weights.any()
        if (before := outcome(pe.Range, prefix)) is not None and not set(text) & set("!:@[("):
            assert pe.Range(f"{prefix} {text}") == before | hands


PHH_WORDS = [
    "p1",
    "p2",
    "p3",
    "p0",
    "p11",
    "f",
    "cc",
    "cbr",
    "sm",
    "d",
    "dh",
    "db",
    "-",
    "#",
    "??",
    "????",
    "As",
    "AsKd",
    "2c3c4c",
    "0",
    "1",
    "2",
    "-2",
    "2.5",
    "0.001",
    "1e3",
    "1e99",
    "inf",
    "nan",
    "-inf",
    "true",
    "9223372036854775807",
    "99999999999999999999",
    "[",
    "]",
    ",",
    "'",
    '"',
    "=",
    "[]",
    "[[1]]",
    "{}",
    "01",
    "1.",
    "NT",
    "FT",
    "PO",
    "NS",
    "FO/8",
    "FR",
    "12:00:00",
    "_chip",
]


@fuzz(st.randoms(use_true_random=True), st.lists(st.sampled_from([*PHH_WORDS, "", "\n"]) | ODD_LETTERS, max_size=3))
def test_phh_text(rng, replacements):
    table, _ = random_table(
        rng, *rng.choice([("holdem", "no-limit"), ("omaha8", "fixed-limit"), ("omaha", "pot-limit")])
    )
    while not table.done:
        random_move(rng, table)
    words = re.findall(r"[\w.?/]+|.|\n", pe.phh.dumps(table).replace('"', "'"))
    for replacement in replacements:
        words[rng.choice([at for at, word in enumerate(words) if word.isalnum() or rng.random() < 0.1])] = replacement
    text = "".join(words)
    with warnings.catch_warnings(), suppress(pe.HistoryError):
        warnings.simplefilter("ignore")
        history = pe.phh.loads(text)
        again = history.replay()
        json.dumps([history.to_dict(), again.view(0), again.to_dict(), repr(again)], allow_nan=False)
        paid = again.settlement.rake if again.done else again.pot
        assert sum(again.stacks) + paid == sum(map(Decimal, history.to_dict()["starting_stacks"]))
        assert min(again.stacks) >= 0
        assert pe.Table.from_dict(again.to_dict()).stacks == again.stacks


SITE_WORDS = [
    *["", "\n", "0", "1", "-1", "0.001", "3.8000002", "1e30", "9" * 19, "9" * 30, "1,00", "$5", "¥", "null", "true"],
    *["[]", "{", "}", '"', "[", ":", "Ann", "Hero", "folds", "calls", "raises", "shows", "posts", "As", "Qh", "FLOP"],
    *["SUMMARY", "Seat", "Flop", "Turn", "Fold", "Call", "Raise", "Straddle", "ohh", "\\ud800", "\0", "inf", "PL"],
]


@fuzz(st.randoms(use_true_random=True), st.lists(st.sampled_from(SITE_WORDS) | ODD_LETTERS, max_size=3))
def test_history_files(rng, replacements):
    """Damage to one file stops no other, is never silent about a whole file, and leaves no money unaccounted for."""
    pytest.importorskip("pyarrow")
    text, table = rng.choice([CASH, TOURNAMENT, GG]), next(card_room_hands(rng, "holdem", "no-limit", 1))
    with suppress(pe.HistoryError):
        text = rng.choice([lambda _: text, pe.histories.dumps, pe.phh.dumps])(table)
    words = re.findall(r"[\w.$]+|.|\n", text)
    for replacement in replacements:
        words[rng.choice([at for at, word in enumerate(words) if word[-1:].isdigit() or rng.random() < 0.3])] = (
            replacement
        )
    lines = "".join(words).split("\n")
    for _ in range(rng.choice([0, 0, 1, 2])):
        lines[(at := rng.randrange(len(lines))) : at + rng.randrange(2)] = rng.sample(lines, rng.randrange(2)) or [""]
    data = "\n".join(lines).encode(rng.choice(["utf-8", "utf-8", "utf-16"]), "surrogatepass")
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        Path(folder, "a").write_bytes(data[: rng.choice([None] * 9 + [rng.randrange(len(data) + 1)])])
        Path(folder, "b").write_text(walk())
        found = pe.histories.results(folder, on_error="skip").to_pylist()
        rows = [row for row in found if row["path"].endswith("a")]
        assert len(found) == len(rows) + 2 and (rows or caught)
        assert len(pe.histories.actions(folder, on_error="skip")) >= 3
        if rows and rows[0]["net"] is not None and "Cash Drop" not in text:
            assert abs(sum(row["net"] + row["rake"] for row in rows)) <= 0.5
        for hand in pe.histories.read(folder, on_error="skip"):
            with suppress(pe.HistoryError):
                json.dumps([hand.to_dict(), hand.replay().to_dict(), pe.histories.dumps(hand)])


def unpadded(cards):
    return unpadded(cards[:-1]) if cards[-1:] == [255] else cards


OWN_SIZES = {
    "omaha": {4, 5, 6},
    "stud": {5, 6, 7},
    "razz": {5, 6, 7},
    "deuce-seven": {5},
    "badugi": {4},
    "courchevel": {5},
}


def naive_table(game, hands, board, sizes):
    """The table less its padding, or None if it is not one."""
    *hands, board = map(unpadded, (*hands, board))
    every, held = [*board, *(card for own in hands for card in own)], {len(own) for own in hands if own}
    own_sizes = OWN_SIZES.get(game.rstrip("8"), {2})
    is_valid = len(set(every) & set(naive.deck(game))) == len(every) and len(held) == 1 and held <= own_sizes
    return (hands, board) if is_valid and len(board) in (sizes if has_board(game) else [0]) else None


@pytest.mark.kernel
@fuzz(
    st.randoms(use_true_random=True),
    st.sampled_from(TABLE_GAMES),
    st.sampled_from(["u1", "i1", "i2", ">u2", "i4", "u8", ">i8"]),
    st.lists(st.integers(0, 60) | st.sampled_from([255, 255, 254, 267, -1, 128, 2**40]), max_size=2),
)
def test_arrays(rng, kind, dtype, strays):
    game, size = kind
    count, seats = rng.choice([1, 2, 33, 70]), rng.randint(1, 4)
    size, shown = (
        rng.choice([size] * 9 + [rng.randrange(9)]),
        rng.choice([5 * has_board(game)] * 5 + [rng.randrange(6)]),
    )
    cards = pe.deal(count, min(seats * size + shown, 36), game=game, seed=rng.randrange(2**32)).astype(dtype)
    if not size or cards.shape[1] < seats * size + shown:
        return
    row = rng.randrange(count)
    for stray in strays:
        start = rng.randrange(cards.shape[1])
        cards[row, start : start + rng.choice([1, size, 5])] = np.array(stray).astype(dtype)
    hands, boards = cards[:, : seats * size].reshape(count, seats, size), cards[:, seats * size :]
    rows = list(zip(hands.tolist(), boards.tolist(), strict=True))
    bets = np.array([[rng.randint(1, 9) for _ in range(seats)]] * count)

    tables, shares = [naive_table(game, *table, [5]) for table in rows], outcome(pe.showdown, hands, boards, game=game)
    assert (shares is not None) == all(tables)
    payouts = outcome(pe.settle_many, bets, hands, boards, game=game)
    assert payouts is None or np.array_equal(payouts.sum(axis=1), bets.sum(axis=1))
    if all(tables):
        assert shares[row] == pytest.approx(naive.shares(game, *tables[row]))
        if seats > 1 and all(tables[row][0]):
            stakes = [False] * seats, [0] * seats, seats - 1
            assert payouts[row].tolist() == naive.settle(
                game, bets[0].tolist(), tables[row][0], [tables[row][1]], *stakes
            )

    ranks = outcome(pe.rank, hands[:, 0], boards, game=game)
    if ranks is not None:
        own, board = rows[row][0][0], [card for card in rows[row][1] if card != 255]
        assert len({*own, *board} & set(naive.deck(game))) == len(own + board)
        assert ranks[row] == naive.rank(game, own, board)

    spots = [naive_table(game, *table, range(6)) for table in rows]
    fits = all(spot and sum(map(bool, spot[0])) > 1 for spot in spots)
    # Short stud hands can take minutes to count.
    calls = partial(pe.equity_many, stderr=0.05), partial(pe.all_in_ev, bets)
    equity, expected = (outcome(call, hands, boards, game=game) for call in calls)
    # Without a board, hands may be short of cards that are still to come.
    assert (equity is not None) == fits or not (has_board(game) or fits)
    assert equity is None or np.allclose(equity.sum(axis=1), 1)
    assert expected is None or np.allclose(expected.sum(axis=1), bets.sum(axis=1))


JUNK = st.recursive(
    st.sampled_from([None, True, 0, 1, -1, 5, 51, 255, 2**64, 0.5, float("nan"), Decimal("1.5"), "", "As", "AsKs",
                     "QdQc", "2c7d9hJs3c", "QQ+", "x", b"As", np.arange(2), np.zeros((0, 2), int), np.array("As"), {}]),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=8,
)  # fmt: skip
SOUND = {"hands": ["AsKs", "QdQc"], "board": "2c7d9hJs3c"}
STAKED = {"bets": [5, 5], **SOUND, "folded": None, "antes": None, "rake": None}
CALLS = [
    (pe.rank, {"cards": "AsKs", "board": "2c7d9h", "game": "holdem", "out": None, "workers": None}),
    (pe.evaluate, {"cards": "AsKs", "board": "2c7d9h"}),
    (pe.rank, {"cards": "AsJk", "board": None, "game": "any", "wild": "2"}),
    (pe.compare, {"first": "As", "second": "Jk", "board": None, "game": "any", "wild": "2"}),
    (pe.showdown, SOUND | {"game": "any", "wild": "2"}),
    (pe.settle, STAKED | {"runouts": None, "game": "any", "wild": "2"}),
    (pe.settle_many, STAKED | {"game": "any", "wild": "2"}),
    (pe.parse_cards, {"cards": "AsKs"}),
    (pe.format_cards, {"cards": "AsKs", "sep": " "}),
    (pe.category, {"ranks": 1}),
    (pe.combo_index, {"hands": "AsKs"}),
    (pe.convert_cards, {"cards": [1], "source": "phevaluator"}),
    (pe.describe, {"hole": "AsKs", "board": None}),
    (pe.showdown, SOUND),
    (pe.outs, SOUND | {"board": "2c7d9h", "dead": None}),
    (pe.settle, STAKED | {"button": 0, "runouts": None, "muck_order": (), "chip": None}),
    (pe.settle_many, STAKED | {"button": 0}),
    (pe.all_in_ev, STAKED),
    (pe.equity_many, SOUND | {"dead": None}),
    (
        pe.equity,
        {"players": ["AsKs", "QQ+"], "board": "2c7d9h", "dead": None, "seed": None, "stderr": 0.01, "method": "auto"},
    ),
    (
        pe.Table,
        {"stacks": [9, 9], "blinds": (1, 2), "ante": 0, "button": 0, "holes": None, "board": None, "chip": None},
    ),
    (lambda **saved: pe.Table.from_dict(saved), pe.Table([9, 9], seed=1).to_dict()),
]


@fuzz(st.sampled_from(CALLS), st.data())
def test_arguments(call, data):
    function, arguments = call
    changes = data.draw(st.dictionaries(st.sampled_from(list(arguments)), JUNK, min_size=1, max_size=2))
    with suppress(TypeError):
        repr(outcome(function, **arguments | changes))
