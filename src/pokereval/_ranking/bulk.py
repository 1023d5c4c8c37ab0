"""`rank` for arrays and columns, and `category`."""

from __future__ import annotations

from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._base.arguments import as_array, check_out
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import Index, PokerError, quoted
from pokereval._base.exports import public
from pokereval._base.rows import Batch, refuse_row
from pokereval._base.types import Ranks
from pokereval._cards.arguments import Hands, Shared
from pokereval._cards.notation import notation_of
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_hand
from pokereval._cards.wild import Wild, game_with_wild
from pokereval._ranking.evaluators import evaluator
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import game_named
from pokereval._rules.orders import CATEGORIES, Category


def _check_out(out: Ranks, shape: Index, *inputs: Hands) -> None:
    check_out(out, np.dtype(np.int16), shape)
    for cards in inputs:
        if np.may_share_memory(out, cards.array) and np.shares_memory(out, cards.array):
            raise PokerError("out overlaps the cards, which are never changed")


def _rank(
    batch: Batch, cards: Hands, board: Shared, game: str, low: bool, wild: Wild, workers: int | None, out: Any
) -> Any:
    rules = game_with_wild(game, wild)
    ranker = evaluator(rules, low)
    if out is not None:
        _check_out(out, batch.shape, cards, board)
    ranks = np.empty(batch.shape, np.int16) if out is None else out
    flat = np.asarray(ranks).reshape(-1) if ranks.flags.c_contiguous and ranks.flags.aligned else None
    own_rows, board_rows = cards.rows(batch), board.rows(batch)

    def explain(index: Index) -> None:
        shared = board.at(index)
        check_hand(rules, cards.cards.values(index), shared)

    def work(start: int, stop: int) -> int:
        target = np.empty(stop - start, np.int16) if flat is None else flat[start:stop]
        row = ranker.rank_rows(own_rows, board_rows, cards.cards.entry is not None, start, target)
        if flat is None and row < 0:
            ranks.flat[start:stop] = target
        return row

    is_packed = cards.array.itemsize == 1 and cards.array.flags.c_contiguous and flat is not None
    row_ns = (own_rows.width + board_rows.width) / 3 if rules.is_any else 5 if rules.must_play else 1
    batch.run(work, explain, max(row_ns, 1) + (0 if is_packed else 4), workers)
    return ranks if batch.shape or out is not None else int(ranks)


def rank_arrays(
    cards: CardsLike, board: CardsLike, game: str, low: bool, wild: Wild, workers: int | None, out: Any
) -> Any:
    notation = notation_of(game_named(game))
    arguments = {"cards": Hands(cards, notation), "board": Shared(board, notation=notation)}
    return bulk_call(_rank, "hand", arguments, np.int16, game=game, low=bool(low), wild=wild, workers=workers, out=out)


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
    categories = scale_of(game_named(game).side(low)).categories
    if type(ranks) is int and 0 < ranks < len(categories):
        return CATEGORIES[categories[ranks]]
    array = _checked_ranks(ranks, 1, len(categories) - 1, game_named(game).called + " low" * bool(low))
    return categories.take(array) if array.ndim else CATEGORIES[int(categories[array])]
