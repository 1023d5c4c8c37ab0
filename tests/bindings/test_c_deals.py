"""Names, showdowns and equity from the C library."""

import ctypes
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pokereval as pe
from deals_to_compare import CALLS, answer, questions, spoilt
from other_languages import Error
from pokereval._native.backend import AVAILABLE
from support import ROOT

OK, REPEATED_CARD, NOT_A_CARD, WRONG_COUNT, BAD_WEIGHTS, BAD_ARGUMENT = range(6)


class Refused(Exception):
    """Its arguments are the status, the card and the message."""


def call(function, *arguments):
    """Arrays go by address. They are the exact size, so that a sanitizer sees a step past one."""
    error = Error()
    given = [each.ctypes.data_as(ctypes.c_void_p) if isinstance(each, np.ndarray) else each for each in arguments]
    if status := function(*given, ctypes.byref(error)):
        assert function(*given, None) == status
        raise Refused(status, error.card, error.message.decode())


def listed(cards):
    return np.array(cards, np.uint8) if cards else None, len(cards)


def name_of(library, rank, language):
    name = ctypes.c_char_p()
    call(library.pokereval_name, rank, language, ctypes.byref(name))
    return name.value.decode()


def dirty_scratch(library):
    return np.random.default_rng(1).integers(256, size=library.pokereval_scratch_size() + 1, dtype=np.uint8)[1:]


def ask(library, scratch, name, cards, board, options):
    """Answer as JavaScript does."""
    game, dead = ["holdem", "omaha", "stud"].index(options.get("game", "holdem")), listed(options.get("dead", []))
    if name == "evaluate":
        rank, five = ctypes.c_int(), np.empty(5, np.uint8)
        call(library.pokereval_best_five, game, *listed(cards), *listed(board), ctypes.byref(rank), five)
        words = name_of(library, rank, options["language"].encode())
        found = {"rank": rank.value, "category": library.pokereval_category(rank), "name": words}
        return found | {"cards": pe.format_cards(five).split()}
    if name == "equityAgainst":
        share, weights = ctypes.c_double(), np.array(options["weights"], float) if "weights" in options else None
        arguments = *listed(cards), *listed(board), *dead, weights, scratch, ctypes.byref(share)
        call(library.pokereval_equity_against, *arguments)
        return share.value
    size = max((len(hand) for hand in cards if hand), default=2)
    hands = np.array([hand or [pe.NO_CARD] * size for hand in cards], np.uint8)
    table = game, hands, len(hands), size, *listed(board)
    if name == "showdown":
        call(library.pokereval_showdown, *table, shares := np.empty(len(hands)))
        return shares.tolist()
    call(library.pokereval_equity, *table, *dead, scratch, chances := np.empty((len(hands), 3)))
    return dict(zip(("equity", "win", "tie"), chances.T.tolist(), strict=True))


@pytest.mark.parametrize("backend", AVAILABLE, indirect=True)
@pytest.mark.parametrize("count", [pytest.param(300, marks=pytest.mark.sanitize), 3000])
@pytest.mark.parametrize("name", CALLS)
def test_it_answers_as_the_package_does(library, rng, name, count):
    scratch = dirty_scratch(library)
    for question in questions(name, rng, count):
        assert ask(library, scratch, name, *question) == answer(name, *question), question


def test_published_counts(library):
    """Aces against kings of the other suits win 1,388,072 boards and tie 6,538."""
    chances = ask(library, dirty_scratch(library), "equity", [[51, 50], [45, 44]], [], {})
    assert [round(chances[field][0] * 1_712_304) for field in ("win", "tie")] == [1_388_072, 6_538]


def test_a_hand_that_cannot_lose_has_no_more_than_the_pot(library):
    def share(weights):
        return ask(library, scratch, "equityAgainst", [51, 47], [43, 39, 35], {"weights": weights})

    scratch, noise = dirty_scratch(library), np.random.default_rng(1).random((100, 1326))
    assert all(1 - 1e-15 < share(weights) <= 1 for weights in noise)
    assert all(share(np.where(weights < 0.5, weights[0], -0.0)) == 1 for weights in noise)


def test_threads_with_their_own_scratch_do_not_meet(library, rng):
    asked = [(name, *question) for name in CALLS for question in questions(name, rng, 100)]

    def ask_all(scratch):
        return [ask(library, scratch, *question) for question in asked]

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(ask_all, [dirty_scratch(library) for _ in range(4)]))
    assert found == [ask_all(dirty_scratch(library))] * 4


@pytest.mark.sanitize
@pytest.mark.parametrize("language", ["en", "es", "it"])
def test_every_name(library, language):
    hands = pe.BestHands("holdem", False, np.arange(1, 7463), None)
    assert [name_of(library, rank, language.encode()) for rank in range(1, 7463)] == hands.names(language).tolist()


@pytest.mark.sanitize
@pytest.mark.parametrize("name", CALLS)
def test_a_repeated_card_is_named(library, rng, name):
    scratch = dirty_scratch(library)
    for question in questions(name, rng, 500):
        question, card = spoilt(name, rng, *question)
        with pytest.raises(Refused, match=f"{pe.format_cards([card])} appears twice") as refused:
            ask(library, scratch, name, *question)
        assert refused.value.args[:2] == (REPEATED_CARD, card)


FLOP, RIVER = [10, 20, 30], [10, 20, 30, 40, 50]
TWO = [[0, 1], [2, 3]]
REFUSALS = [
    ("evaluate", [0, 52], FLOP, {}, NOT_A_CARD, 52, "52 is not a card; cards are 0 to 51"),
    ("evaluate", [0, 1], [], {}, WRONG_COUNT, -1, "a hand has 5 to 7 cards, not 2"),
    ("evaluate", [0, 1, 2], FLOP, {}, WRONG_COUNT, -1, "a Hold'em hand has 2 own cards, not 3"),
    ("evaluate", [0, 1], FLOP, {"game": "omaha"}, WRONG_COUNT, -1, "an Omaha hand has 4 to 6 cards, not 2"),
    ("evaluate", [0, 1], FLOP[:2], {}, WRONG_COUNT, -1, "a board has 3 to 5 cards, not 2"),
    ("evaluate", [0, 1], FLOP, {"game": "stud"}, BAD_ARGUMENT, -1, "2 is not POKEREVAL_HOLDEM or POKEREVAL_OMAHA"),
    ("evaluate", [0, 1], FLOP, {"language": "e"}, BAD_ARGUMENT, -1, "the language must be one of en, es, it"),
    ("evaluate", [0, 1], FLOP, {"language": "eng"}, BAD_ARGUMENT, -1, "the language must be one of en, es, it"),
    ("showdown", [[0, 1], [2, 255]], RIVER, {}, NOT_A_CARD, 255, "seat 1: 255 is not a card; cards are 0 to 51"),
    ("showdown", [None, [0, 1], [2, 1]], RIVER, {}, REPEATED_CARD, 1, "seat 2: 2d appears twice (see seat 1)"),
    ("showdown", TWO, [10, 10, 30, 40, 50], {}, REPEATED_CARD, 10, "the board: 4h appears twice"),
    ("showdown", TWO, FLOP, {}, WRONG_COUNT, -1, "a board has 5 cards, not 3"),
    ("showdown", [None, None], RIVER, {}, WRONG_COUNT, -1, "no seat has cards"),
    ("showdown", TWO + [None] * 31, RIVER, {}, WRONG_COUNT, -1, "a showdown has 1 to 32 seats, not 33"),
    ("equity", TWO[:1], [], {}, WRONG_COUNT, -1, "a question of equity has 2 to 10 hands, not 1"),
    ("equity", TWO * 6, [], {}, WRONG_COUNT, -1, "a question of equity has 2 to 10 hands, not 12"),
    ("equity", [*TWO, None], [], {}, NOT_A_CARD, 255, "seat 2: 255 is not a card; cards are 0 to 51"),
    ("equity", TWO, [*RIVER, 9], {}, WRONG_COUNT, -1, "a board has 0 to 5 cards, not 6"),
    ("equity", TWO, [], {"dead": [3]}, REPEATED_CARD, 3, "the dead cards: 2s appears twice (see seat 1)"),
    ("equity", TWO, [], {"dead": [*range(8, 52)]}, WRONG_COUNT, -1, "5 more cards are needed, but the deck has 4 left"),
    ("equity", TWO, [], {"dead": [9] * 53}, WRONG_COUNT, -1, "a list of dead cards has 0 to 52 cards, not 53"),
    ("equityAgainst", [0, 1], [], {}, WRONG_COUNT, -1, "a board has 3 to 5 cards, not 0"),
    ("equityAgainst", [0, 1], FLOP, {"dead": [1]}, REPEATED_CARD, 1, "the dead cards: 2d appears twice (see the hand)"),
    *(
        ("equityAgainst", [0, 1], FLOP, {"weights": weights}, BAD_WEIGHTS, -1, message)
        for weights, message in [
            ([1] * 1325 + [1.5], "weight 1325 is not from 0 to 1"),
            ([-1] * 1326, "weight 0 is not from 0 to 1"),
            ([1] + [np.nan] * 1325, "weight 1 is not from 0 to 1"),
            ([1, 1, 1] + [0] * 1323, "no hand that can be dealt has a weight"),
        ]
    ),
]


@pytest.mark.sanitize
def test_refusals(library):
    for name, cards, board, options, *expected in REFUSALS:
        with pytest.raises(Refused) as refused:
            ask(library, dirty_scratch(library), name, cards, board, {"language": "en"} | options)
        assert list(refused.value.args) == expected
    with pytest.raises(Refused, match="the scratch space is NULL"):
        ask(library, None, "equity", TWO, [], {})
    for rank in (-(2**31), 0, 7463):
        with pytest.raises(Refused, match=f"{rank} is not a rank; ranks are 1 to 7462"):
            name_of(library, rank, b"en")
    with pytest.raises(Refused, match="the language must be"):
        name_of(library, 1, None)


@pytest.mark.sanitize
@pytest.mark.parametrize("count", [-(2**31), -1, 53, 2**31 - 1])
def test_a_wild_count_reads_and_writes_nothing(library, count):
    def each_count(function, *arguments):
        for at in [at for at, argument in enumerate(arguments) if at and isinstance(argument, int)]:
            assert function(*arguments[:at], count, *arguments[at + 1 :], None) == WRONG_COUNT

    each_count(library.pokereval_best_five, 0, None, 2, None, 3, None, None)
    each_count(library.pokereval_showdown, 0, None, 2, 2, None, 5, None)
    each_count(library.pokereval_equity, 0, None, 2, 2, None, 3, None, 0, None, None)
    each_count(library.pokereval_equity_against, None, 2, None, 3, None, 0, None, None, None)


def test_it_exports_the_names_of_its_header_and_no_others(library):
    header = (ROOT / "bindings/pokereval.h").read_text("utf-8")
    names = re.findall(r"(?m)^POKEREVAL_API \w+ (\w+)", header)
    assert len(names) == 13 and all(hasattr(library, name) for name in names)
    assert not any(hasattr(library, name) for name in ("pe_rank_rows_portable", "pe_refuse", "pe_low_part"))
    assert f"ABI_VERSION {library.pokereval_abi_version()}\n" in header
