"""`rank`, compiled so that one hand or a few pay for no Python code."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, uint8_t

from pokereval._native.ranking.evaluator cimport Evaluator, rank_hand
from pokereval._native.backend cimport kernels
from pokereval._native.cards.rows cimport BUFFER, pack_few, unpadded
from pokereval._native.cards.text cimport DECK, read_hand
from pokereval._native.kernels cimport PE_SPILL, pe_rows, pe_rows_at

from pokereval._base.arguments import keeps_bad_rows
from pokereval._cards.wild import game_with_wild
from pokereval._native.cards.padded import PaddedHands
from pokereval._ranking.bulk import rank_arrays
from pokereval._rules.games import game_named
from pokereval._ranking.evaluators import evaluator

cnp.import_array()

cdef enum:
    SMALL_BATCH = 1 << 15  # too short to be worth a thread, or releasing the GIL
    FEW_ENTRIES = 512

cdef str RAISE = "raise"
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


cdef object few_rows(cards, bint jokers, uint8_t *buffer, pe_rows *rows):
    """Fill in `rows`, and give an array of as many, if the cards are plainly a few rows. Otherwise give None."""
    cdef cnp.ndarray array
    if type(cards) is list and 0 < len(<list>cards) <= FEW_ENTRIES and read_hand(cards[0], jokers, buffer) > 1:
        hands = PaddedHands(len(cards), jokers, False)
        hands.add_objects(cards, 0, len(cards))
        if hands.singles:
            return None
        cards = hands.array()
    if type(cards) is not cnp.ndarray or cnp.PyArray_NDIM(cards) != 2 or cnp.PyArray_DIM(cards, 1) > DECK:
        return None
    array = cards
    if cnp.PyArray_TYPE(array) == cnp.NPY_UINT8 and cnp.PyArray_IS_C_CONTIGUOUS(array):
        rows[0] = pe_rows_at(<const uint8_t *>cnp.PyArray_DATA(array), array.shape[1])
        return array if array.shape[0] <= SMALL_BATCH else None
    rows[0] = pe_rows_at(pack_few(array, buffer), array.shape[1])
    return None if rows.cards == NULL else array


cdef rank_few(Evaluator ranker, cards, board, bint keeps_bad):
    """The ranks of a few hands; None for anything else, and for what calls for an error."""
    cdef uint8_t own_buffer[BUFFER]
    cdef uint8_t board_buffer[BUFFER]
    cdef uint8_t shared[DECK + PE_SPILL]
    cdef pe_rows own_rows, board_rows = pe_rows_at(board_buffer, 0)
    own = few_rows(cards, ranker.is_any, own_buffer, &own_rows)
    if own is None:
        return None
    cdef cnp.npy_intp count = cnp.PyArray_DIM(own, 0)
    if board is not None:
        board_rows.size = read_hand(board, ranker.is_any, shared)
        if board_rows.size < 0:
            boards = few_rows(board, ranker.is_any, board_buffer, &board_rows)
            if boards is None or cnp.PyArray_DIM(boards, 0) != count:
                return None
        elif count * board_rows.size > BUFFER - PE_SPILL:
            return None
        elif ranker.is_any and board_rows.size == count and type(board) is not str:
            return None  # it could be a card for each row
        else:
            kernels.repeat_rows(shared, board_rows.size, 1, count, board_buffer)
    cdef cnp.ndarray ranks = cnp.PyArray_EMPTY(1, &count, cnp.NPY_INT16, 0)
    cdef int16_t *out = <int16_t *>cnp.PyArray_DATA(ranks)
    cdef Py_ssize_t row, good = ranker.rank_block(own_rows, board_rows, type(cards) is list, count, out)
    if good == count:
        return ranks
    if keeps_bad:
        for row in range(count):
            if out[row] >= 0:  # so the mistake is not in the call as a whole
                return ranks
    return None


@cython.binding(True)
def rank(cards, board=None, *, game="holdem", low=False, wild=None, out=None, on_error="raise", workers=None):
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
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives -1. A mistake in the call as a whole still raises.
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
    cdef bint keeps_bad = on_error is not RAISE and keeps_bad_rows(on_error)
    if out is None and (workers is None or (type(workers) is int and workers > 0)):
        own_size = read_hand(cards, is_any, own_cards)
        if own_size > 0:
            board_size = 0 if board is None else read_hand(board, is_any, board_cards)
            if board_size >= 0:
                found = rank_hand(ranker, own_cards, own_size, board_cards, unpadded(board_cards, board_size))
                if found >= 0:
                    return found
        else:
            ranks = rank_few(ranker, cards, board, keeps_bad)
            if ranks is not None:
                return ranks
    return rank_arrays(cards, board, game, low, wild, workers, out, on_error)


rank.__module__ = "pokereval"
