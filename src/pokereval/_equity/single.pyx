"""`equity`, compiled so that a small spot pays for no Python code, and the same way in for the other calls."""

cimport cython
cimport numpy as cnp
from cpython.object cimport PyObject_GenericSetAttr
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t

from collections.abc import Iterable, Mapping, Set

from pokereval._native.cards.text cimport DECK, count_plainly
from pokereval._native.equity.costs cimport SAMPLING, Plan
from pokereval._native.equity.planner cimport HOLDS_GIL_NS, OneSpot, Planner
from pokereval._native.equity.spot cimport DETAILS, GOOD, Output, Request
from pokereval._native.kernels cimport PE_PLAYERS

from pokereval._base.arguments import one_of, whole_number
from pokereval._base.errors import PokerError
from pokereval._cards.arguments import named_boards
from pokereval._cards.dealing import seed_word
from pokereval._equity import request as requests
from pokereval._equity.faults import check_spot
from pokereval._equity.long_spots import OR_ASK_LESS, OR_SAMPLE, TooLong
from pokereval._equity.methods import planner
from pokereval._equity.one_spot import numbered_players, refuse_undealt
from pokereval._equity.players import read_player
from pokereval._equity.result import Equity
from pokereval._ranges.value import Range
from pokereval._rules.games import dealt_game

cnp.import_array()

cdef str AUTO = "auto"
cdef object USUAL = requests.Request(DETAILS)
cdef Request COUNTED = USUAL._asdict()
cdef double QUICK_COUNT_NS = requests.QUICK_COUNT_NS
cdef dict known_games = {}


cdef inline tuple game_and_planner(name):
    found = known_games.get(name) if type(name) is str else None
    if found is None:
        game = dealt_game(name)
        found = known_games[game.name] = game, planner(game)
    return found


cpdef inline bint is_plain(player):
    """Whether a player, if it is any, can only be a hand."""
    cdef uint8_t cards[DECK]
    if type(player) is str:
        return PyUnicode_KIND(player) == 1 and count_plainly(<const uint8_t *>PyUnicode_DATA(player),
                                                             PyUnicode_GET_LENGTH(player), False, cards) > 0
    return type(player) is list or type(player) is tuple or type(player) is cnp.ndarray


cdef inline OneSpot new_spot(Planner game_planner, Output output, stderr, seed, trials, workers):
    cdef OneSpot spot = OneSpot.__new__(OneSpot)
    if workers is not None and not (type(workers) is int and workers > 0):
        whole_number(workers, "workers", 1)
    spot.planner, spot.spot.request = game_planner, COUNTED
    if stderr is not None or seed is not None or trials is not None:
        spot.spot.request = USUAL.sampled(stderr, seed, trials)._asdict()
    spot.spot.request.output = output
    return spot


cdef inline bint read_at_once(OneSpot spot, game, players, boards, dead) except -1:
    """Whether it is a good spot, with its cards plainly given."""
    if (type(players) is not list and type(players) is not tuple) or len(players) > PE_PLAYERS:
        return False
    try:
        read = [player if is_plain(player) else read_player(game, player) for player in players]
    except (PokerError, TypeError):
        return False
    return spot.read(read, boards, dead) == GOOD


cdef inline object answer_if_good(OneSpot spot, game, players, board, dead, workers, progress, way_out):
    # With `progress`, a spot that has no deal would report twice.
    if progress or not read_at_once(spot, game, players, (board,), dead):
        return None
    try:
        return spot.answer(workers, progress)
    except TooLong as error:
        raise error.refusal(way_out) from None


def shares_at_once(game, players, board, dead, Output output, stderr, seed, workers, progress, bint with_weights=False):
    """Answer a call of `equity_many` or `equity_against` that is plainly one good spot. Gives None for any other."""
    game, game_planner = game_and_planner(game)
    cdef OneSpot spot = new_spot(game_planner, output, stderr, seed, None, workers)
    spot.spot.request.with_weights = with_weights
    if not spot.planner.rules.whole_board:  # a list of single cards could be one hand or several
        return None
    return answer_if_good(spot, game, players, board, dead, workers, progress, OR_SAMPLE)


def answer_at_once(game, players, board, dead, request, workers, progress):
    """The same for an exact answer, by the output and the streets of a Request."""
    game, game_planner = game_and_planner(game)
    cdef OneSpot spot = new_spot(game_planner, request.output, None, None, None, workers)
    spot.spot.request.fewest_shown, spot.spot.request.most_shown = request.fewest_shown, request.most_shown
    spot.spot.request.board_end = request.board_end
    return answer_if_good(spot, game, players, board, dead, workers, progress, OR_ASK_LESS)


cdef object listed(given):
    """Make a list of what a loop can go through in order, and leave anything else as it is."""
    if isinstance(given, Iterable) and not isinstance(given, (str, Mapping, Set, Range)):
        return list(given)
    return given


cdef inline object result_of(cnp.ndarray table):
    """As result.py's `equity_of`, but with the one array that nearly every caller wants."""
    cdef cnp.ndarray shares = cnp.PyArray_EMPTY(1, cnp.PyArray_DIMS(table), cnp.NPY_FLOAT64, 0)
    cdef Py_ssize_t seat
    for seat in range(table.shape[0]):
        (<double *>cnp.PyArray_DATA(shares))[seat] = (<double *>cnp.PyArray_DATA(table))[seat * table.shape[1]]
    result = Equity.__new__(Equity)
    PyObject_GenericSetAttr(result, "_table", table)
    PyObject_GenericSetAttr(result, "equity", shares)
    return result


@cython.binding(True)
def equity(players, board=None, *, dead=None, game="holdem", method="auto", stderr=None, trials=None, seed=None,
           workers=None, progress=None, boards=None):
    """Find each player's share of the pot in one spot.

    Parameters
    ----------
    players : iterable
        For each of 2 to 10 players, a hand, "random", a hand with unknown cards such as "As??", or a range. In a game
        without a board, the cards that the player holds or keeps.
    board : cards, optional
        The shared cards: none, or up to 5.
    dead : cards, optional
        Cards that are out of the deck.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    method : {"auto", "exact", "sample"}, default "auto"
        "auto" counts exactly where that is under about a second's work, and samples otherwise. With a `stderr` or
        `trials` it does whichever is quicker.
    stderr : float, optional
        Sampling goes on until every player's standard error is at most this, by default 0.0001.
    trials : int, optional
        When sampling, take this many deals in place of `stderr`.
    seed : int, optional
        Makes the result repeatable. By default the operating system's entropy is used.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.
    boards : iterable of cards, optional
        A double board, in place of `board`: two boards on the same street, each for half of the pot.

    Returns
    -------
    Equity
        The shares, with the chances of winning and of tying.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards.
    RangeError
        If a range cannot be read or is empty, or the ranges cannot be dealt together.
    PokerError
        If `method` is "exact" and the count would take more than about ten minutes.

    Examples
    --------
    >>> pe.equity(["AsKs", "QdQc"])
    <Equity 46.21%, 53.79%: exact, over 1,712,304 deals>
    """
    if method is not AUTO:
        one_of(method, ("auto", "exact", "sample"), "method")
    rules, game_planner = game_and_planner(game)
    cdef OneSpot spot = new_spot(game_planner, DETAILS, stderr, seed, trials, workers)
    cdef Request *request = &spot.spot.request
    request.always_counted_ns = INFINITY if method == "exact" else min(request.always_counted_ns, QUICK_COUNT_NS)
    request.must_sample = method == "sample"
    if boards is not None or not read_at_once(spot, rules, players, (board,), dead):
        players, boards = listed(players), listed(boards)
        checked = check_spot(rules, numbered_players(players), named_boards(rules, board, boards), dead)
        spot.read(checked.players, checked.boards, checked.dead)
    cdef Plan plan
    if seed is None and spot.fault == GOOD:
        plan = spot.chosen_plan()
        if plan.method == SAMPLING or plan.cost_ns > HOLDS_GIL_NS:  # entropy costs more than a brief count
            request.seed = seed_word(None)
    try:
        table = spot.answer(workers, progress)
    except TooLong as error:
        raise error.refusal('use method="sample"') from None
    if table is None:
        refuse_undealt(rules, numbered_players(players), named_boards(rules, board, boards), dead)
    return result_of(table)


equity.__module__ = "pokereval"
