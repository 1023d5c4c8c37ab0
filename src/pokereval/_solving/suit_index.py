"""SuitIndex. docs/solvers.md defines its numbering, which users store, so that it must never change."""

from __future__ import annotations

from itertools import combinations_with_replacement, groupby
from math import comb
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from pokereval._base.arguments import OnError, as_array, whole_number
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import CardError, Index, PokerError, quoted, within
from pokereval._base.exports import public
from pokereval._base.once import once
from pokereval._base.rows import Batch, refuse_row
from pokereval._base.threads import run_chunks
from pokereval._base.types import Bytes, DaskArray, Lazy, Longs
from pokereval._cards.arguments import Hands, Shared, check_call
from pokereval._cards.checks import Deck
from pokereval._cards.names import PADDING
from pokereval._cards.reading import CardsLike, ManyHands, OneHand
from pokereval._native.cards.text import hand_bytes
from pokereval._native.solving.suit_index import Numbering
from pokereval._rules.games import GAMES


@once
def _numbering(own: int, board: int) -> tuple[Numbering, int]:
    """Lay out the patterns in order, and count the indices. One group of cards counts as a board."""
    shapes = [(own_cards, board_cards) for own_cards in range(own + 1) for board_cards in range(board + 1)]
    patterns, size = [], 0
    for pattern in combinations_with_replacement(shapes, 4):
        if tuple(map(sum, zip(*pattern, strict=True))) == (own, board):
            multipliers, span = [], 1
            for (own_cards, board_cards), alike in groupby(pattern):
                suits, values = len(list(alike)), comb(13, own_cards) * comb(13 - own_cards, board_cards)
                multipliers += [span] * suits
                span *= comb(values + suits - 1, suits)
            patterns.append((size, [8 * own_cards + board_cards for own_cards, board_cards in pattern], multipliers))
            size += span
    return Numbering(own, board, patterns, size), size


@public
class SuitIndex:
    """A dense number for each deal, the same for deals that differ only by a renaming of suits.

    ``len`` gives the number of classes. The numbering is the same in every release and on every processor.

    Parameters
    ----------
    own : int
        The number of own cards: 2 with a board, or else 1 to 7.
    board : {0, 3, 4, 5}, default 0
        The number of board cards.

    Raises
    ------
    PokerError
        If there is no index for those numbers of cards.

    Examples
    --------
    >>> flops = pe.SuitIndex(2, 3)
    >>> len(flops), flops.index("AsKs", "Qs7h2d") == flops.index("KhAh", "2c7sQh")
    (1286792, True)
    """

    def __init__(self, own: int, board: int = 0) -> None:
        self._own, self._board = own, board = whole_number(own, "own"), whole_number(board, "board")
        if not (1 <= own <= 7 if not board else own == 2 and board in (3, 4, 5)):
            raise PokerError(
                f"an index is for one group of 1 to 7 cards, or 2 and a board of 3, 4 or 5, not {quoted(own)} "
                f"and {quoted(board)}"
            )
        self._numbering, self._size = _numbering(own, board) if board else _numbering(0, own)

    def __reduce__(self) -> tuple[object, ...]:
        return SuitIndex, (self._own, self._board)

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"SuitIndex({self._own}, {self._board})" if self._board else f"SuitIndex({self._own})"

    @overload
    def index(
        self, hands: OneHand, board: OneHand | None = None, workers: int | None = None, *, on_error: OnError = "raise"
    ) -> int: ...
    @overload
    def index(
        self, hands: Lazy, board: CardsLike = None, workers: int | None = None, *, on_error: OnError = "raise"
    ) -> Lazy: ...
    @overload
    def index(
        self, hands: ManyHands, board: CardsLike = None, workers: int | None = None, *, on_error: OnError = "raise"
    ) -> Longs: ...
    @overload
    def index(
        self, hands: CardsLike, board: CardsLike = None, workers: int | None = None, *, on_error: OnError = "raise"
    ) -> int | Longs: ...
    def index(
        self, hands: CardsLike, board: CardsLike = None, workers: int | None = None, *, on_error: OnError = "raise"
    ) -> int | Longs | DaskArray:
        """Number deals. The order of the cards within a group makes no difference.

        Parameters
        ----------
        hands : cards
            Shape (..., own): the own cards, or the one group.
        board : cards, optional
            One board for all deals, or one for each, if the index has a board.
        workers : int, optional
            The most threads to use; by default, every core once the job is large enough. No result depends on it.
        on_error : {"raise", "keep"}, default "raise"
            With "keep", a bad row gives -1. A mistake in the call as a whole still raises.

        Returns
        -------
        int or ndarray of int64
            An int for one deal, and otherwise shape (...). Dask arrays give a Dask array.

        Raises
        ------
        CardError
            If a card cannot be read or comes twice, or a group has the wrong size. Its `index` is that of the first bad
            deal.
        """
        own, shared = hand_bytes(hands), hand_bytes(board)
        if own and shared is not None and workers is None and on_error == "raise":
            found = self._numbering.index_one(own, shared) if self._board else self._numbering.index_one(shared, own)
            if found >= 0:
                return found
        arguments = {"hands": Hands(hands), "board": Shared(board)}
        indices: int | Longs = bulk_call(
            self._index_rows, "deal", arguments, {"workers": workers}, np.int64, on_error=on_error, by_slabs=True
        )
        return indices

    def _index_rows(self, batch: Batch, hands: Hands, board: Shared, workers: int | None) -> int | Longs:
        own, shared, shape = hands.cards, board.cards, batch.shape
        rows = [hands.rows(batch), board.rows(batch)]
        first, second = rows if self._board else rows[::-1]
        indices = np.empty(batch.count, np.int64)

        def explain(index: Index) -> None:
            deck = Deck()
            for cards, size, part in ((own, self._own, ""), (shared, self._board, "the board")):
                with within(part):
                    if len(values := cards.values(index).rstrip(PADDING)) != size:
                        raise CardError(
                            f"this index takes {size} {'board' if part else 'own'} cards, not {len(values)}"
                        )
                deck.take(values, part)

        def work(start: int, stop: int) -> int:
            self._numbering.index_rows(first, second, start, indices[start:stop])
            least = start + int(indices[start:stop].argmin())
            return least if indices[least] < 0 else -1

        check_call(batch, GAMES["holdem"], [(self._own, self._board)], hands, board)
        batch.run(work, explain, 15, workers)
        return indices.reshape(shape) if shape else int(indices[0])

    def _invert(self, indices: ArrayLike, wants_cards: bool) -> tuple[Bytes, Longs]:
        """Give the cards or the counts of some indices, and leave the other empty."""
        given = as_array(indices, "indices")
        if given.dtype.kind not in "iu" and given.size:
            raise PokerError(f"indices are integers from 0 to {self._size - 1:,}, not {quoted(indices)}")
        cards = np.empty((given.size if wants_cards else 0, self._own + self._board), np.uint8)
        counts = np.empty(0 if wants_cards else given.size, np.int64)

        def explain(index: Index) -> None:
            raise PokerError(f"there is no index {given[index]}: they run from 0 to {self._size - 1:,}")

        def work(start: int, stop: int) -> None:
            part = given.flat[start:stop].astype(np.int64)
            outs = (cards[start:stop], None) if wants_cards else (None, counts[start:stop])
            if (row := self._numbering.invert(part, *outs)) >= 0:
                refuse_row("entry", start + row, given.shape, explain)

        run_chunks(work, given.size, 200, None)
        return (
            (cards.reshape(*given.shape, cards.shape[1]), counts)
            if wants_cards
            else (cards, counts.reshape(given.shape))
        )

    def cards(self, indices: ArrayLike) -> Bytes:
        """Give one deal of each class.

        Parameters
        ----------
        indices : int or array_like of int
            The classes' numbers.

        Returns
        -------
        ndarray of uint8
            Shape (..., own + board), with the own cards first.

        Raises
        ------
        PokerError
            If an index is out of range.
        """
        return self._invert(indices, True)[0]

    @overload
    def counts(self, indices: int | np.integer[Any]) -> int: ...
    @overload
    def counts(self, indices: ArrayLike) -> Longs: ...
    def counts(self, indices: ArrayLike) -> int | Longs:
        """Count the deals in each class, taking no account of order within a group.

        Parameters
        ----------
        indices : int or array_like of int
            The classes' numbers.

        Returns
        -------
        int or ndarray of int64
            An int for one index, and otherwise the same shape. Each is from 1 to 24.

        Raises
        ------
        PokerError
            If an index is out of range.
        """
        counts = self._invert(indices, False)[1]
        return counts if counts.ndim else int(counts)
