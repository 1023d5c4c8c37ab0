"""`rank` for arrays and columns, and `category`."""

from __future__ import annotations

from functools import partial
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._base.arguments import OnError, as_array, check_out, clipped_to_int64, keeps_bad_rows, values_and_nulls
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import Index, PokerError, quoted
from pokereval._base.exports import public
from pokereval._base.frames import tabular
from pokereval._base.once import once
from pokereval._base.rows import Batch, refuse_row
from pokereval._base.threads import Step
from pokereval._base.types import Ranks
from pokereval._cards.arguments import Hands, Shared, check_call
from pokereval._cards.notation import notation_of
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_hand
from pokereval._cards.wild import Wild, game_with_wild
from pokereval._ranking.evaluators import evaluator
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import Game, game_named
from pokereval._rules.orders import CATEGORIES, Category, Order

# Ranks that are looked up at once, since NumPy first widens them.
_STEP = 1 << 15


def _check_out(out: Ranks, shape: Index, *inputs: Hands) -> None:
    check_out(out, np.dtype(np.int16), shape)
    for cards in inputs:
        if np.may_share_memory(out, cards.array) and np.shares_memory(out, cards.array):
            raise PokerError("out overlaps the cards, which are never changed")


def explain_hand(game: Game, cards: Hands, board: Shared, index: Index) -> None:
    """Raise what keeps a row from being ranked."""
    shared = board.at(index)
    check_hand(game, cards.cards.values(index), shared)


def run_hands(
    batch: Batch, game: Game, cards: Hands, board: Shared, work: Step, row_ns: float, workers: int | None
) -> None:
    check_call(batch, game, game.sizes, cards, board, takes_padding=False)
    batch.run(work, partial(explain_hand, game, cards, board), row_ns, workers)


def hand_arguments(cards: CardsLike, board: CardsLike, game: str) -> dict[str, Hands]:
    notation = notation_of(game_named(game))
    return {"cards": Hands(cards, notation), "board": Shared(board, notation=notation)}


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

    def work(start: int, stop: int) -> int:
        target = np.empty(stop - start, np.int16) if flat is None else flat[start:stop]
        row = ranker.rank_rows(own_rows, board_rows, cards.cards.is_padded, start, target)
        if flat is None:
            ranks.flat[start:stop] = target
        return row

    is_packed = cards.array.itemsize == 1 and cards.array.flags.c_contiguous and flat is not None
    row_ns = (own_rows.width + board_rows.width) / 3 if rules.is_any else 5 if rules.must_play else 1
    run_hands(batch, rules, cards, board, work, max(row_ns, 1) + (0 if is_packed else 4), workers)
    return ranks if batch.shape or out is not None else int(ranks)


def rank_arrays(
    cards: CardsLike,
    board: CardsLike,
    game: str,
    low: bool,
    wild: Wild,
    workers: int | None,
    out: Any,
    on_error: OnError,
) -> Any:
    options = {"game": game, "low": bool(low), "wild": wild, "workers": workers, "out": out}
    arguments = hand_arguments(cards, board, game)
    return bulk_call(_rank, "hand", arguments, options, np.int16, on_error=on_error, by_slabs=True)


def read_ranks(ranks: object, keeps_bad: bool) -> NDArray[Any]:
    """Where bad rows are kept, a null is -1."""
    if not keeps_bad or (data := tabular(ranks)) is None:
        return as_array(ranks, "ranks")
    values, nulls = values_and_nulls(data)
    if values.dtype.kind not in "iuf":
        return values
    # pandas makes floats of integers with gaps.
    return np.where(nulls | (values != np.round(values)), -1, values.astype(float).clip(-1, 1 << 15)).astype(np.int32)


def by_rank(table: NDArray[Any], ranks: NDArray[Any]) -> NDArray[Any]:
    """Look ranks up. One that is past either end of the table gets the entry at that end."""
    found = np.empty(ranks.shape, table.dtype)
    given, flat = ranks.reshape(-1), found.reshape(-1)
    for start in range(0, ranks.size, _STEP):
        table.take(
            clipped_to_int64(given[start : start + _STEP]).astype(np.intp), out=flat[start : start + _STEP], mode="clip"
        )
    return found


@once
def _categories_between_marks(order: Order) -> NDArray[np.int8]:
    return np.pad(scale_of(order).categories[1:], 1, constant_values=-1)


def categories_of(order: Order, ranks: NDArray[Any]) -> NDArray[np.int8]:
    """What is no rank gives -1."""
    return by_rank(_categories_between_marks(order), ranks)


@overload
def category(
    ranks: int | np.integer[Any], *, game: str = "holdem", low: bool = False, on_error: Literal["raise"] = "raise"
) -> Category: ...
@overload
def category(ranks: int | np.integer[Any], *, game: str = "holdem", low: bool = False, on_error: OnError) -> int: ...
@overload
def category(
    ranks: ArrayLike, *, game: str = "holdem", low: bool = False, on_error: OnError = "raise"
) -> NDArray[np.int8]: ...
@public
def category(
    ranks: ArrayLike, *, game: str = "holdem", low: bool = False, on_error: OnError = "raise"
) -> int | NDArray[np.int8]:
    """Name the category of ranks.

    Parameters
    ----------
    ranks : int or array_like of int
        What `rank` returned.
    game : str, default "holdem"
        The game that the ranks came from.
    low : bool, default False
        Whether they are of its low side.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", what is no rank gives -1, as do the -1 of a bad row and the 0 of no low.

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
    order, keeps_bad = game_named(game).side(low), on_error != "raise" and keeps_bad_rows(on_error)
    categories = scale_of(order).categories
    if type(ranks) is int and 0 < ranks < len(categories):
        return CATEGORIES[categories[ranks]]
    array, most = read_ranks(ranks, keeps_bad), len(categories) - 1
    if array.dtype.kind not in "iu" and array.size:
        raise PokerError(f"ranks are integers from 1 to {most}, not {quoted(ranks)}")

    def explain(index: Index) -> None:
        cause = "means no hand" if array[index] == 0 else "does not exist"
        whose = game_named(game).called + " low" * bool(low)
        raise PokerError(f"rank {array[index]} {cause}: {whose} ranks run from 1 to {most}")

    found = categories_of(order, array)
    if not keeps_bad and found.min(initial=0) < 0:
        refuse_row("hand", int(found.argmin()), found.shape, explain)
    if found.ndim:
        return found
    return -1 if found < 0 else CATEGORIES[int(found)]
