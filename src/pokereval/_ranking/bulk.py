"""`rank` for arrays and columns, and `category`."""

from math import prod
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._base.arguments import as_array, check_out
from pokereval._base.errors import Index, PokerError, quoted, within
from pokereval._base.exports import public
from pokereval._base.frames import check_same_order
from pokereval._base.threads import run_chunks
from pokereval._base.types import Ranks
from pokereval._cards.checks import refuse_row
from pokereval._cards.dask_arrays import has_dask_array, map_blocks
from pokereval._cards.joining import read_hands, read_shared
from pokereval._cards.reading import Cards, CardsLike, joint_shape
from pokereval._cards.sizes import check_hand
from pokereval._native.cards.rows import Rows
from pokereval._ranking.lookup import evaluator, five_card_ranks
from pokereval._rules.games import game_named
from pokereval._rules.orders import Category

_CATEGORIES = tuple(Category)


def _check_out(out: Ranks, shape: Index, *inputs: Cards) -> None:
    check_out(out, np.dtype(np.int16), shape)
    for cards in inputs:
        if np.may_share_memory(out, cards.array) and np.shares_memory(out, cards.array):
            raise PokerError("out overlaps the cards, which are never changed")


def rank_arrays(cards: CardsLike, board: CardsLike, game: str, low: bool, workers: int | None, out: Any = None) -> Any:
    rules = game_named(game)
    ranker = evaluator(rules, bool(low))
    if has_dask_array(cards, board):
        return map_blocks(
            rank_arrays, np.int16, {"cards": cards, "board": board}, game=game, low=low, out=out, workers=workers
        )
    check_same_order(cards=cards, board=board)
    own = read_hands(cards)
    shared = read_shared(board, "the board", own.shape)
    shape = joint_shape(own.shape, board=shared.shape)
    if out is not None:
        _check_out(out, shape, own, shared)
    ranks = np.empty(shape, np.int16) if out is None else out
    flat = np.asarray(ranks).reshape(-1) if ranks.flags.c_contiguous and ranks.flags.aligned else None
    own_rows, board_rows = Rows(own.array, shape), Rows(shared.array, shape)

    def explain(index: Index) -> None:
        with within("the board"):
            board_values = shared.values(index)
        check_hand(rules, own.values(index), board_values)

    def work(start: int, stop: int) -> None:
        target = np.empty(stop - start, np.int16) if flat is None else flat[start:stop]
        row = ranker.rank_rows(own_rows, board_rows, own.entry is not None, start, target)
        if row >= 0:
            refuse_row("hand", row, shape, explain)
        if flat is None:
            ranks.flat[start:stop] = target

    is_packed = own.array.itemsize == 1 and own.array.flags.c_contiguous and flat is not None
    run_chunks(work, prod(shape), (5 if own.size > 2 and shared.size else 1) + (0 if is_packed else 4), workers)
    return ranks if shape or out is not None else int(ranks)


def _checked_ranks(ranks: Any, least: int, most: int, whose: str) -> NDArray[Any]:
    array = as_array(ranks, "ranks")
    if array.dtype.kind not in "iu" and array.size:
        raise PokerError(f"ranks are integers from {least} to {most}, not {quoted(ranks)}")
    if array.size and not least <= int(array.min()) <= int(array.max()) <= most:

        def explain(index: Index) -> None:
            cause = "means no hand" if array[index] == 0 else "does not exist"
            raise PokerError(f"rank {array[index]} {cause}: {whose} ranks run from {least} to {most}")

        refuse_row("hand", int(np.argmax((array < least) | (array > most))), array.shape, explain)
    return array if array.size else array.astype(np.intp)


@overload
def category(ranks: int | np.integer[Any], *, game: str = "holdem", low: bool = False) -> Category: ...
@overload
def category(ranks: ArrayLike, *, game: str = "holdem", low: bool = False) -> NDArray[np.int8]: ...
@public
def category(ranks: ArrayLike, *, game: str = "holdem", low: bool = False) -> Category | NDArray[np.int8]:
    """Name the category of ranks.

    Parameters
    ----------
    ranks : int or array_like of int
        What `rank` returned.
    game : str, default "holdem"
        The game that the ranks came from.
    low : bool, default False
        Whether they are of its low side.

    Returns
    -------
    Category or ndarray of int8
        A Category for one rank, and otherwise the categories' values.

    Raises
    ------
    PokerError
        If a rank does not exist in that game.

    Examples
    --------
    >>> pe.category(pe.rank("As Ad Kc Kd 2h"))
    <Category.TWO_PAIR: 2>
    """
    categories = five_card_ranks(game_named(game).side(low)).categories
    if type(ranks) is int and 0 < ranks < len(categories):
        return _CATEGORIES[categories[ranks]]
    array = _checked_ranks(ranks, 1, len(categories) - 1, f"{game} low" if low else game)
    return categories.take(array) if array.ndim else _CATEGORIES[int(categories[array])]
