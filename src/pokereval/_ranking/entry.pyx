"""`rank`, compiled so that one hand or a small packed array pays for no Python code."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, uint8_t

from pokereval._native.ranking.evaluator cimport Evaluator, rank_hand
from pokereval._native.cards.rows cimport unpadded
from pokereval._native.cards.text cimport DECK, read_hand
from pokereval._native.kernels cimport pe_rows, pe_rows_at

from pokereval._cards.wild import game_with_wild
from pokereval._ranking.bulk import rank_arrays
from pokereval._rules.games import game_named
from pokereval._ranking.evaluators import evaluator

cnp.import_array()

cdef enum:
    SMALL_BATCH = 1 << 15  # too short to be worth a thread, or releasing the GIL

cdef dict main_sides = {}, low_sides = {}
cdef tuple latest_wild = (None, None, None)


cdef inline Evaluator evaluator_of(game, bint low):
    cdef dict known = low_sides if low else main_sides
    found = known.get(game) if type(game) is str else None
    if found is None:
        rules = game_named(game)
        found = known[rules.name] = evaluator(rules, low)
    return <Evaluator>found


cdef Evaluator wild_evaluator_of(game, bint low, wild):
    """Only the latest is kept here, which is what a loop over single hands asks for."""
    global latest_wild
    latest = latest_wild
    if latest[0] is game and latest[1] is wild and not low:
        return <Evaluator>latest[2]
    found = evaluator(game_with_wild(game, wild), low)
    if type(wild) is str:
        latest_wild = game, wild, found
    return <Evaluator>found


cdef inline bint is_small_batch(cards) noexcept:
    return (type(cards) is cnp.ndarray and cnp.PyArray_NDIM(cards) == 2 and cnp.PyArray_TYPE(cards) == cnp.NPY_UINT8
            and cnp.PyArray_IS_C_CONTIGUOUS(cards) and cnp.PyArray_DIM(cards, 0) <= SMALL_BATCH
            and cnp.PyArray_DIM(cards, 1) <= DECK)


cdef inline pe_rows rows_of(cnp.ndarray cards) noexcept:
    return pe_rows_at(<const uint8_t *>cnp.PyArray_DATA(cards), cards.shape[1])


cdef rank_small_batch(Evaluator ranker, cnp.ndarray own, cnp.ndarray board):
    """The ranks, or None if a hand is bad."""
    cdef cnp.npy_intp count = own.shape[0]
    cdef cnp.ndarray ranks = cnp.PyArray_EMPTY(1, &count, cnp.NPY_INT16, 0)
    cdef Py_ssize_t good = ranker.rank_block(
        rows_of(own), pe_rows_at(<const uint8_t *>cnp.PyArray_DATA(own), 0) if board is None else rows_of(board),
        False, count, <int16_t *>cnp.PyArray_DATA(ranks))
    return ranks if good == count else None


@cython.binding(True)
def rank(cards, board=None, *, game="holdem", low=False, wild=None, out=None, workers=None):
    """Rank one hand or many. Higher wins in every game.

    Parameters
    ----------
    cards : cards
        The own cards of each hand, or without a board all its cards: text, lists, an integer array (..., k), a column,
        a data frame or a Dask array.
    board : cards, optional
        One board for all rows, or one a row. Streets may mix: pad with NO_CARD, or use None among texts.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    low : bool, default False
        Take the low side of a split game.
    wild : str or list of str, optional
        With ``game="any"``, the ranks or cards that are wild, such as "2", "2,J" or "Jh Js". Jokers always are.
    out : ndarray of int16, optional
        An array of the result's shape to fill. After an error it may be partly written.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.

    Returns
    -------
    int or ndarray of int16
        An int for one hand, and otherwise shape (...). A low of 0 means that none qualifies.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.

    Examples
    --------
    >>> pe.rank("As Ks Qs Js Ts 2c 3d")
    7462
    >>> pe.rank(["AsKs", "KdQc"], "Kh 9s 4d 2c 9d").tolist()
    [4830, 4829]
    >>> pe.rank(["As", "As Ad", "As Ad Ah 2c Jk"], game="any", wild="2").tolist()
    [1578, 5958, 9854]
    """
    cdef uint8_t own_cards[DECK]
    cdef uint8_t board_cards[DECK]
    cdef int own_size, board_size, found
    cdef bint is_low = low is not False and low
    cdef Evaluator ranker = evaluator_of(game, is_low) if wild is None else wild_evaluator_of(game, is_low, wild)
    cdef bint is_any = ranker.is_any
    if out is None and (workers is None or (type(workers) is int and workers > 0)):
        own_size = read_hand(cards, is_any, own_cards)
        if own_size > 0:
            board_size = 0 if board is None else read_hand(board, is_any, board_cards)
            if board_size >= 0:
                found = rank_hand(ranker, own_cards, own_size, board_cards, unpadded(board_cards, board_size))
                if found >= 0:
                    return found
        elif is_small_batch(cards) and (board is None or (is_small_batch(board) and len(board) == len(cards))):
            ranks = rank_small_batch(ranker, cards, board)
            if ranks is not None:
                return ranks
    return rank_arrays(cards, board, game, low, wild, workers, out)


rank.__module__ = "pokereval"
