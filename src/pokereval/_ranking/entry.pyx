"""`rank`, compiled so that one hand or a small packed array pays for no Python code."""

cimport numpy as cnp
from libc.stdint cimport int16_t, uint8_t

from pokereval._native.evaluator cimport Evaluator, rank_hand, unpadded
from pokereval._native.text cimport DECK, read_hand

from pokereval._bulk_ranking import rank_many
from pokereval._games import game_named
from pokereval._lookup import evaluator

cnp.import_array()

cdef enum:
    SMALL_BATCH = 1 << 15  # too short to be worth a thread, or releasing the GIL

cdef dict main_sides = {}, low_sides = {}


cdef inline Evaluator evaluator_of(game, bint low):
    cdef dict known = low_sides if low else main_sides
    found = known.get(game) if type(game) is str else None
    if found is None:
        rules = game_named(game)
        found = known[rules.name] = evaluator(rules, low)
    return <Evaluator>found


cdef inline bint is_small_batch(cards) noexcept:
    return (type(cards) is cnp.ndarray and cnp.PyArray_NDIM(cards) == 2 and cnp.PyArray_TYPE(cards) == cnp.NPY_UINT8
            and cnp.PyArray_IS_C_CONTIGUOUS(cards) and cnp.PyArray_DIM(cards, 0) <= SMALL_BATCH
            and cnp.PyArray_DIM(cards, 1) <= DECK)


cdef rank_small_batch(Evaluator tables, cnp.ndarray own, cnp.ndarray board):
    """The ranks, or None if a hand is bad."""
    cdef cnp.npy_intp count = own.shape[0]
    cdef cnp.ndarray ranks = cnp.PyArray_EMPTY(1, &count, cnp.NPY_INT16, 0)
    cdef Py_ssize_t good = tables.rank_block(
        <const uint8_t *>cnp.PyArray_DATA(own), own.shape[1],
        <const uint8_t *>cnp.PyArray_DATA(own if board is None else board), 0 if board is None else board.shape[1],
        False, count, <int16_t *>cnp.PyArray_DATA(ranks))
    return ranks if good == count else None


def rank(cards, board=None, *, game="holdem", low=False, out=None, workers=None):
    """The strength of one hand as an int, or of many as an int16 array. Higher wins in every game.

    `low=True` gives the low side of a split game, 0 where no low qualifies. `out` is an int16 array to fill.
    Every hand is checked, and the first bad one raises CardError.

    >>> pe.rank("As Ks Qs Js Ts 2c 3d")
    7462
    >>> pe.rank(["AsKs", "KdQc"], "Kh 9s 4d 2c 9d").tolist()
    [4830, 4829]
    """
    cdef uint8_t own_cards[DECK]
    cdef uint8_t board_cards[DECK]
    cdef int own_size, board_size, found
    cdef Evaluator tables = evaluator_of(game, low is not False and low)
    if out is None and (workers is None or (type(workers) is int and workers > 0)):
        own_size = read_hand(cards, own_cards)
        if own_size > 0:
            board_size = 0 if board is None else read_hand(board, board_cards)
            if board_size >= 0:
                found = rank_hand(tables, own_cards, own_size, board_cards, unpadded(board_cards, board_size))
                if found >= 0:
                    return found
        elif is_small_batch(cards) and (board is None or (is_small_batch(board) and len(board) == len(cards))):
            ranks = rank_small_batch(tables, cards, board)
            if ranks is not None:
                return ranks
    return rank_many(cards, board, game, low, workers, out)
