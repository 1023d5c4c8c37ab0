import numpy as np
import pytest

import pokereval as pe
from support import python

njit = pytest.importorskip("numba").njit
rank_hand, rank_hands, rank_omaha = pe.numba.rank_hand, pe.numba.rank_hands, pe.numba.rank_omaha


@njit
def each(cards, k):
    return [(rank_hand(row, k), rank_omaha(row, k - 1, row[6:], k - 2)) for row in cards]


@pytest.mark.kernel
@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_ranks_equal_those_of_python(dtype):
    cards = pe.deal(500, 11, seed=1).astype(dtype)
    for k in (5, 6, 7):
        expected = [pe.rank(cards[:, :k]), pe.rank(cards[:, : k - 1], cards[:, 6 : k + 4], game="omaha")]
        assert np.array_equal(each(cards, k), np.transpose(expected))
        hands, out = cards[:, :k].copy(), np.empty(500, np.int16)
        hands[[3, 300], 0], expected[0][[3, 300]] = 52, 0
        assert rank_hands(hands, 500, k, out) == 2
        assert np.array_equal(out, expected[0])


@pytest.mark.kernel
def test_an_invalid_hand_ranks_0():
    cards = np.arange(11)[None].repeat(3, axis=0)
    cards[:, 0] = [1, 267, -245]
    assert each(cards, 5) == [(0, 0)] * 3
    assert each(np.arange(11)[None], 8) == each(np.arange(11)[None], 4) == each(np.arange(4)[None], 5) == [(0, 0)]
    with pytest.raises(ValueError, match="room in out"):
        rank_hands(pe.deal(9, 7), 9, 7, np.empty(8, np.int16))


def test_temporary_arrays_live_through_the_call():
    # The allocator gives so large an array back to the system, so reading it once it is freed is a crash.
    code = """
from numba import njit
from pokereval.numba import rank_hand, rank_hands, rank_omaha
@njit
def ranks(h):
    out = np.zeros(64, np.int16)
    rank_hands(h.copy()[:64], 64, 9, out.copy())
    rank_hands(h[:, :7].copy()[:64], 64, 7, out)
    return rank_omaha(h.copy()[0, :4], 4, h.copy()[0, 4:], 5), rank_hand(h.copy()[0], 7), out[63]
h = np.tile(pe.deal(64, 9, seed=1), (100_000, 1))
print(ranks(h) == (pe.rank(h[0, :4], h[0, 4:], game="omaha"), pe.rank(h[0, :7]), pe.rank(h[63, :7])))
"""
    assert python(code) == "True"
