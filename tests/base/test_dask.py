import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster

import pokereval as pe

CARDS = pe.deal(3000, 11, seed=1)
HANDS, BOARDS = CARDS[:, :6].reshape(-1, 3, 2), CARDS[:, 6:]
BETS = np.random.default_rng(1).integers(1, 100, (3000, 3))


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.mark.parametrize(
    ("function", "arguments", "options"),
    [
        (pe.rank, [CARDS[:, :7]], {}),
        (pe.rank, [CARDS[:, :4], BOARDS], {"game": "omaha8", "low": True}),
        (pe.rank, [pe.format_cards(CARDS[:, :7])], {}),
        (pe.rank, [HANDS, BOARDS[:, None]], {}),
        (pe.showdown, [HANDS, BOARDS], {}),
        (pe.equity_many, [HANDS, BOARDS[:, :3]], {"dead": BOARDS[:, 3:]}),
        (pe.all_in_ev, [BETS, HANDS, BOARDS[:, :4]], {"antes": [1, 1, 1], "rake": pe.Rake(5, 3)}),
        (pe.settle_many, [BETS, HANDS, BOARDS], {"button": BETS[:, 0] % 3, "folded": BETS[:, :1] // 2 > BETS}),
    ],
)
def test_lazy_results_equal_eager_ones(client, function, arguments, options):
    # Chunks that disagree with each other, and that cut through hands.
    lazy = [da.from_array(array, (700 + 100 * i, *[2] * (array.ndim - 1))) for i, array in enumerate(arguments)]
    expected = function(*arguments, **options)
    for given in (lazy, [*arguments[:-1], lazy[-1]]):
        result = function(*given, **options)
        assert isinstance(result, da.Array) and (result.shape, result.dtype) == (expected.shape, expected.dtype)
        assert np.array_equal(client.compute(result).result(), expected)


def test_an_error_comes_late_and_names_its_true_row(client):
    cards = CARDS[:, :7].copy()
    cards[2500] = 51
    result = pe.rank(da.from_array(cards, (1000, 7)))
    with pytest.raises(pe.CardError, match="hand 2500: As appears twice") as caught:
        client.compute(result).result()
    assert caught.value.index == (2500,)


def test_chunks_of_unknown_length(client):
    cards = da.from_array(CARDS[:, :7], (1000, 7))
    assert np.array_equal(pe.rank(cards[cards[:, 0] > 20]).compute(), pe.rank(CARDS[CARDS[:, 0] > 20, :7]))


@pytest.mark.parametrize("kind", [str, object])
@pytest.mark.parametrize("chunks", [1, 2, 4])
def test_a_block_of_single_cards_is_a_card_for_each_row(kind, chunks):
    def lazy(texts):
        return da.from_array(np.array(texts, kind), chunks=chunks)

    hands, cards = np.array([["AsAd", "KdKh"]] * 4), ["Ks", "2c", "Ks2c", "3c"]
    payouts = pe.settle_many(np.full((4, 2), 10), hands, lazy(cards), game="any")
    assert payouts.compute(scheduler="sync").tolist() == [[0, 20], [20, 0], [0, 20], [20, 0]]
    ranks = pe.rank(lazy(cards), game="any").compute(scheduler="sync")
    assert ranks.tolist() == [pe.rank(hand, game="any") for hand in cards]
    shares = pe.equity_many(hands, "4c 8d 9h Js", dead=lazy(cards)).compute(scheduler="sync")
    np.testing.assert_allclose(shares[:, 1], [1 / 43, 2 / 43, 1 / 42, 2 / 43])


def test_single_cards_in_a_block_never_pass_for_one_hand_or_board():
    boards, singles = da.from_array(np.array(["4c 8d 9h"] * 2)), da.from_array(np.array(["As", "Kd"]))
    with pytest.raises(pe.CardError, match="a whole hand in each entry"):
        pe.rank(singles, boards).compute(scheduler="sync")
    with pytest.raises(pe.CardError, match="not 1"):
        pe.rank(["AsAd"] * 3, da.from_array(np.array(["4c", "8d", "9h"]))).compute(scheduler="sync")
    for hands in (singles, singles[da.ones(2, dtype=bool)]):  # the second is of unknown length
        with pytest.raises(pe.CardError, match="for all 2 rows"):
            pe.rank(hands, ["2c", "3c"], game="any")


def test_a_short_block_of_opponents_is_no_hand():
    boards, counts = np.array(["3c7d9h2h5s"] * 4), np.array([1, 2, 1, 1])
    shares = pe.equity_against(["AsKs"], da.from_array(boards, 2), opponents=counts).compute(scheduler="sync")
    np.testing.assert_allclose(shares, pe.equity_against(["AsKs"], boards, opponents=counts))


def test_a_lazy_number_in_place_of_the_seats_is_refused():
    payouts = pe.settle_many(BETS, da.from_array(HANDS), BOARDS, antes=da.from_array(np.array(1)))
    with pytest.raises(pe.PotError, match="antes has shape"):
        payouts.compute(scheduler="sync")
