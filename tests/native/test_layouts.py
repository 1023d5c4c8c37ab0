"""Arrays of cards give the same ranks however they lie in memory, and nothing outside them is read."""

import ctypes
import mmap
import sys

import numpy as np
import pytest

import pokereval as pe

pytestmark = [pytest.mark.kernel, pytest.mark.sanitize]

DTYPES = ["u1", "i1", "i2", "u4", "i8", ">i4"]


def among_junk(rows, dtype, width, start=0):
    """The rows as a slice of a wider array, whose other values are no cards."""
    wider = np.full((len(rows), width), -1).astype(dtype)
    wider[:, start : start + rows.shape[1]] = rows
    return wider[:, start : start + rows.shape[1]]


def unaligned(rows, dtype):
    records = np.zeros(len(rows), [("tag", "u1"), ("cards", dtype, rows.shape[1])])
    records["cards"] = rows
    return records["cards"]


def layouts(rows, dtype):
    size = rows.shape[1]
    return {
        "packed": rows.astype(dtype),
        "a slice": among_junk(rows, dtype, size + 2, 1),
        "a slice of long rows": among_junk(rows, dtype, 70, 70 - size),
        "unaligned rows": unaligned(rows, dtype),
        "backwards": rows[::-1].astype(dtype)[::-1],
        "by column": np.asfortranarray(rows, dtype),
        "by column, backwards": np.asfortranarray(rows[:, ::-1], dtype)[:, ::-1],
        "every other card": rows.repeat(2, axis=1).astype(dtype)[:, ::2],
    }


@pytest.mark.parametrize("dtype", DTYPES)
def test_slices_of_every_width(dtype):
    for seats in (2, 4, 5, 9, 23):
        rows = pe.deal(150, 2 * seats + 5, seed=seats)
        expected = pe.showdown(rows[:, 5:].reshape(-1, seats, 2).copy(), rows[:, :5].copy())
        for gap in range(1, 62):
            hands = among_junk(rows[:, 5:], dtype, 2 * seats + gap, gap % 2).reshape(-1, seats, 2)
            assert np.array_equal(pe.showdown(hands, among_junk(rows[:, :5], dtype, 5 + gap)), expected), (seats, gap)


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_length_and_more_than_a_block(dtype):
    rows = pe.deal(20_001, 7, seed=1)
    expected = np.array([pe.rank(row) for row in rows])
    for name, view in layouts(rows, dtype).items():
        for length in (*range(1, 140), 255, 256, 257, 4671, 4672, 4673, len(rows)):
            assert np.array_equal(pe.rank(view[-length:]), expected[-length:]), (name, length)
        assert np.array_equal(pe.rank(view[:, :2], view[:, 2:]), expected), name


@pytest.mark.parametrize("seats", [2, 4, 5, 9, 23])
def test_seats_by_column(seats):
    rows = pe.deal(700, 2 * seats + 5, seed=seats)
    hands, boards = rows[:, 5:].reshape(-1, seats, 2).copy(), rows[:, :5].copy()
    for dtype in DTYPES:
        found = pe.showdown(np.asfortranarray(hands, dtype), np.asfortranarray(boards, dtype))
        assert np.array_equal(found, pe.showdown(hands, boards))


@pytest.mark.parametrize(
    ("dtype", "value"),
    [("i1", -1), ("i2", 267), ("u4", 2**16 + 11), ("u4", 2**24 + 11), ("i8", 2**32 + 11), ("i8", 2**56 + 11)],
)
def test_a_value_past_a_byte_is_found_at_every_position(dtype, value):
    """Each would pass for a missing card, or for padding, if it were cut down to a byte."""
    rows = pe.deal(140, 7, dead=[11], seed=2)
    for name, view in layouts(rows, dtype).items():
        for row in range(len(rows)):
            view[row, row % 7] = value
            with pytest.raises(pe.CardError, match=f"hand {row}: .*{value} is not a card"):
                pe.rank(view[:, :2], view[:, 2:]) if row % 2 else pe.rank(view)
            view[row] = rows[row]
        assert np.array_equal(pe.rank(view), pe.rank(rows)), name


@pytest.mark.skipif(sys.platform == "win32", reason="needs mprotect")
@pytest.mark.parametrize("dtype", DTYPES)
def test_an_array_may_touch_unreadable_memory_at_either_end(dtype):
    size = 1 << 16  # whole pages on any system
    memory = np.frombuffer(mmap.mmap(-1, 3 * size), np.uint8)
    for start in (0, 2 * size):
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(memory.ctypes.data + start), ctypes.c_size_t(size), 0) == 0
    items, rows = memory[size : 2 * size].view(dtype), pe.deal(200, 7, seed=3)
    for by_row, by_card in ((7, 1), (8, 1), (9, 1), (30, 1), (1, len(rows))):
        span = (len(rows) - 1) * by_row + 6 * by_card + 1
        for place in (items[:span], items[-span:]):
            view = np.lib.stride_tricks.as_strided(place, rows.shape, np.array([by_row, by_card]) * items.itemsize)
            view[:] = rows
            assert np.array_equal(pe.rank(view), pe.rank(rows))
            assert np.array_equal(pe.rank(view[::-1, :2], view[::-1, 2:]), pe.rank(rows)[::-1])
