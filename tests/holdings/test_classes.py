import json
import pickle
from itertools import combinations

import dask.array as da
import numpy as np
import pytest

import naive
import pokereval as pe
from pokereval import Category, Draw, Made
from support import tricky_table

pytestmark = pytest.mark.kernel

GAMES = [("holdem", 2), ("shortdeck", 2), ("shortdeck-trips", 2), ("omaha", 4), ("omaha8", 5), ("omaha", 6)]


def made_of_two(first, second, board, is_omaha):
    """The classes below a straight, for two own ranks."""
    tops = sorted(set(board), reverse=True)
    paired = {first, second} & set(board)
    best_pairs = sorted(paired | {rank for rank in board if board.count(rank) > 1})[-2:]
    applies = {
        Made.NOTHING: True,
        Made.ACE_HIGH: 12 in (first, second),
        Made.UNDERPAIR: first == second < tops[0],
        Made.WEAK_PAIR: paired & set(tops[2:]),
        Made.SECOND_PAIR: paired & set(tops[1:2]),
        Made.TOP_PAIR: tops[0] in paired,
        Made.OVERPAIR: first == second > tops[0],
        Made.TWO_PAIR: len(paired) == 2 and (is_omaha or set(best_pairs) == paired),
        Made.TRIPS: any(board.count(rank) > 1 for rank in paired),
        Made.SET: first == second and paired,
    }
    return max(made for made in Made if applies.get(made))


def slow_made(game, own, board):
    hand, ranks = pe.evaluate(own, board, game=game), [card // 4 for card in board]
    is_the_boards = len(own) == 2 and (
        max(map(ranks.count, ranks)) == 4 or (len(board) == 5 and pe.rank(board, game=game) == hand.rank)
    )
    if hand.category >= Category.STRAIGHT and not is_the_boards:
        return Made[hand.category.name]
    return max(made_of_two(a // 4, b // 4, ranks, len(own) > 2) for a, b in combinations(own, 2))


def straights(game):
    ranks = [12, *range(min(naive.deck(game)) // 4, 13)]
    return [ranks[start : start + 5] for start in range(len(ranks) - 4)]


def best_straight(game, own, board):
    """Its place among the straights, from 1; in Omaha, with exactly two own ranks."""
    if len(own) > 2:
        choices = [{*two, *three} for two in combinations(set(own), 2) for three in combinations(set(board), 3)]
    else:
        choices = [{*own, *board}]
    return max(
        (at + 1 for at, five in enumerate(straights(game)) if any(set(five) <= ranks for ranks in choices)), default=0
    )


def slow_straight_draw(game, own, board):
    def helps(*coming):
        alone = best_straight(game, [], [*board, *coming]) if len(own) == 2 else 0
        return best_straight(game, own, [*board, *coming]) > alone

    live = [rank for rank in range(min(naive.deck(game)) // 4, 13) if own.count(rank) < 4]
    outs = {rank for rank in live if helps(rank)}
    if not outs:
        return (
            Draw.BACKDOOR_STRAIGHT_DRAW
            if len(board) == 3 and any(helps(*two) for two in combinations(live, 2))
            else Draw(0)
        )
    if len(own) > 2 and len(outs) > 2:
        return Draw.WRAP
    for lower, higher in zip(straights(game), straights(game)[1:], strict=False):
        if set(lower[1:]) <= {*own, *board} and {lower[0], higher[4]} <= outs:
            return Draw.OPEN_ENDED
    return Draw.GUTSHOT if len(outs) == 1 else Draw.DOUBLE_GUTSHOT


def slow_draws(game, own, board):
    draws, rank = Draw(0), pe.rank(own, board, game=game)
    if len(board) == 5:
        return draws
    short = "short" in game
    if rank < pe.rank("6c7c8c9cJc" if short else "2c3c4c5c7c", game=game if short else "holdem"):
        for suit in range(4):
            mine, shared = (sum(card % 4 == suit for card in cards) for cards in (own, board))
            missing = 9 if mine < (1 if len(own) == 2 else 2) else 5 - min(mine, 2) - shared
            if missing == 1:
                draws |= Draw.FLUSH_DRAW
                draws |= Draw.NUT_FLUSH_DRAW if max(set(range(suit, 52, 4)) - set(board)) in own else 0
            if missing == 2 and len(board) == 3:
                draws |= Draw.BACKDOOR_FLUSH_DRAW
    own_ranks, board_ranks = [card // 4 for card in own], [card // 4 for card in board]
    if rank < pe.rank("Ac6c7c8c9d" if short else "Ac2c3c4c5d", game=game if short else "holdem"):
        draws |= slow_straight_draw(game, own_ranks, board_ranks)
    if len(own) == 2 and min(own_ranks) > max(board_ranks) and slow_made(game, own, board) <= Made.ACE_HIGH:
        draws |= Draw.OVERCARDS
    return draws


@pytest.mark.parametrize(("game", "size"), GAMES)
def test_classes_agree_with_a_plain_reading_of_the_rules(rng, game, size):
    tables = [tricky_table(rng, game, size, 1, rng.choice([3, 3, 4, 5])) for _ in range(4000 if size == 2 else 700)]
    hands, boards = [own for (own,), _, _ in tables], [board for _, board, _ in tables]
    found = pe.classify(hands, boards, game=game)
    assert (found.made.dtype, found.draws.dtype) == (np.int8, np.uint16)
    for own, board, made, draws in zip(hands, boards, found.made.tolist(), found.draws.tolist(), strict=True):
        place = pe.format_cards(own), pe.format_cards(board)
        assert (Made(made), Draw(draws)) == (slow_made(game, own, board), slow_draws(game, own, board)), place
        assert pe.classify(own, board, game=game) == pe.Classification(Made(made), Draw(draws))
    assert len(set(found.made.tolist())) >= 13


@pytest.mark.parametrize(
    ("own", "board", "names"),
    [
        ("Kd9c", "KhKs9d", "FULL_HOUSE"),
        ("2c3d", "AhKhQhJhTh", "NOTHING"),
        ("Ac3d", "9h9s9d9c2c", "ACE_HIGH"),
        ("AsKs", "Qs7s2d", "ACE_HIGH FLUSH_DRAW NUT_FLUSH_DRAW BACKDOOR_STRAIGHT_DRAW OVERCARDS"),
        ("9c8d", "Th7s2d", "NOTHING OPEN_ENDED"),
        ("9c7d", "Jh8s5d", "NOTHING DOUBLE_GUTSHOT"),
        ("2c2d", "5h6s7d8c", "UNDERPAIR"),
        ("JcTd9h2s", "8s7s3d", "NOTHING WRAP"),
    ],
)
def test_examples(own, board, names):
    found = pe.classify(own, board, game="omaha" if len(own) > 4 else "holdem").to_dict()
    assert [found["made"], *found["draws"]] == names.split()


def test_arrays_lazy_arrays_and_bad_rows():
    cards = pe.deal(5000, 5, seed=1)
    found, lazy = pe.classify(cards[:, :2], cards[:, 2:]), da.from_array(cards, (999, 5))
    assert pe.classify(lazy[:, :2], lazy[:, 2:]) == found == pickle.loads(pickle.dumps(found))
    assert pe.classify(cards[:0, :2], "2c3c4c").made.shape == (0,)
    for hands, boards, cause in [
        (["AsKs"] * 2, ["2c3c4c", None], "hand 1: the board must have 3, 4 or 5"),
        (["AsKs", "As2c"], "2c3c4c", "hand 1: 2c appears twice"),
        ("AsKsQsJsTs", None, "the board must have"),
    ]:
        with pytest.raises(pe.CardError, match=cause):
            pe.classify(hands, boards)


def test_a_breakdown():
    found = pe.breakdown("AA,KK:0.5,AKs,QJs:0.5", "Kh 9s 4s", dead="Ac")
    assert found.combos == 3 + 1.5 + 2 + 2
    assert {made: share * 8.5 for made, share in found.made.items() if share} == pytest.approx(
        {Made.OVERPAIR: 3, Made.SET: 1.5, Made.TOP_PAIR: 2, Made.NOTHING: 2}
    )
    assert found.draws[Draw.FLUSH_DRAW] == pytest.approx(1.5 / 8.5) and set(found.draws) == set(Draw)
    assert pickle.loads(pickle.dumps(found)) == found and "top pair" in str(found)
    assert pe.breakdown("KK", "Kh9s4s", game="omaha").made[Made.SET] == 1
    assert pe.breakdown("random", "Kh9s6s", game="shortdeck").combos == 33 * 32 / 2
    with pytest.raises(pe.RangeError, match="every hand of the range holds a card that is gone"):
        pe.breakdown("KhKs,9s9d", "Kh9s4s")


@pytest.mark.parametrize(("text", "game"), [("QQ+,AK", "holdem"), ("AA:xxyy", "omaha")])
def test_the_range_command_on_a_board(cli, tmp_path, text, game):
    status, out, _ = cli("range", text, "--board", "Kh9s4d", "--game", game, "--plot", "out.png", "--json")
    assert status == 0 and json.loads(out)["breakdown"] == pe.breakdown(text, "Kh9s4d", game=game).to_dict()
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("own", "board", "made"),
    [
        ("3h2c", "Ks3d2s9d9h", Made.WEAK_PAIR),
        ("Kh2c", "Ks3d2s9d9h", Made.TOP_PAIR),
        ("Kh9c", "Ks3d3s9d", Made.TWO_PAIR),
        ("3h2cAdQd", "Ks3d2s9d9h", Made.TWO_PAIR),
    ],
)
def test_two_pair_counts_only_while_both_pairs_play(own, board, made):
    game = "holdem" if len(own) == 4 else "omaha"
    assert pe.classify(own, board, game=game).made == made == pe.classify([own] * 40, board, game=game).made[-1]


def test_describe_has_a_label_for_every_class(rng):
    seen = set()
    for _ in range(1500):
        (own,), board, _ = tricky_table(rng, "holdem", 2, 1, rng.choice([3, 4, 5]))
        seen.add(made := slow_made("holdem", own, board))
        labels = pe.describe(own, board)
        assert [one for one in Made if one.name.lower().replace("_", " ") in labels] == [made]
    assert seen == set(Made)
