"""Matchups: every combo against a weighted range, on one board."""

from __future__ import annotations

from functools import partial
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._base.arguments import as_array, check_out
from pokereval._base.errors import PokerError
from pokereval._base.exports import public
from pokereval._base.threads import run_chunks
from pokereval._base.types import Floats
from pokereval._cards.checks import Deck
from pokereval._cards.names import spell
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size, check_cards_left
from pokereval._equity.levels import levels
from pokereval._equity.many import equity_many
from pokereval._native.solving.matchups import LinedUp
from pokereval._ranges.combos import COMBO_BITS, COMBO_CARDS, COMBO_COUNT, PAIR_SLOT, clear_of
from pokereval._ranking.evaluators import evaluator
from pokereval._rules.games import two_card_game

Real = TypeVar("Real", bound=np.floating[Any])
Reals = NDArray[np.floating[Any]]


def _preflop_margins(game: str, dead: bytes) -> Floats:
    """Count P(win) - P(lose) for every two combos, as [ours][theirs]."""
    live = np.flatnonzero(clear_of(dead + bytes(range(two_card_game(game).deck.start))))
    live = live[
        np.argsort(PAIR_SLOT[live], kind="stable")
    ]  # so that pairs which differ by suits are the same way round
    ours, theirs = (live[at] for at in np.nonzero(np.tril(COMBO_BITS[live, None] & COMBO_BITS[live] == 0)))
    equity = equity_many(COMBO_CARDS[np.column_stack([ours, theirs])], dead=list(dead), game=game, progress=False)
    margins = np.zeros((COMBO_COUNT, COMBO_COUNT))
    margins[ours, theirs] = equity[:, 0] - equity[:, 1]
    return margins - margins.T


def _largest(reach: Reals) -> float:
    """Give the largest size of a value that no sum can take past the largest float."""
    return float(np.finfo(reach.dtype).max) / 8192


def _refuse_values(reach: Reals) -> None:
    if reach.size and not max(-reach.min(), reach.max()) <= _largest(reach):
        *row, combo = map(int, np.unravel_index(np.argmin(abs(reach) <= _largest(reach)), reach.shape))
        name = spell(COMBO_CARDS[combo, ::-1].tolist(), "")
        error = PokerError(
            f"the reach of combo {combo} ({name}) is {reach[(*row, combo)]}: it must be finite, and small "
            "enough to add up"
        )
        error._place("row", tuple(row))
        raise error


@public
class Matchups:
    """Showdowns of every two-card hand against weighted ranges, prepared once for a board.

    One object can be used from several threads at once. Before the river, the first `showdown` makes a matrix of
    7 MB for float32 or 14 MB for float64.

    Parameters
    ----------
    board : cards, optional
        The shared cards: none, or 3 to 5.
    dead : cards, optional
        Cards that are out of the deck.
    game : str, default "holdem"
        Hold'em or short deck.

    Raises
    ------
    CardError
        If a card cannot be read or comes twice, or the board has the wrong number of cards.

    Examples
    --------
    >>> river = pe.Matchups("Kh 9s 4d 2c 9d")
    >>> reach = pe.Range("QQ+").weights
    >>> float(river.showdown(reach)[pe.combo_index("KsQs")]), float(river.unblocked(reach)[pe.combo_index("KsQs")])
    (-4.0, 10.0)
    """

    def __init__(self, board: CardsLike = None, *, dead: CardsLike = None, game: str = "holdem") -> None:
        rules = two_card_game(game)
        deck = Deck(rules.deck)
        self._game, self._board = game, deck.read(board, "the board")
        check_board_size(rules, len(self._board), rules.streets)
        self._dead = deck.read(dead, "the dead cards")
        check_cards_left(deck, 9 - len(self._board))
        self._unseen = deck.left()
        self._line = LinedUp(evaluator(rules, False), self._board if len(self._board) == 5 else b"", self._unseen)
        self._margins = dict[np.dtype[Any], Reals]()

    def _margins_of(self, dtype: np.dtype[Any]) -> Reals:
        """Give P(win) - P(lose) as [ours][theirs], before the river. Threads that race make the same."""
        if dtype not in self._margins:
            if self._board:
                margins = np.zeros((COMBO_COUNT, COMBO_COUNT), dtype)
                levels(two_card_game(self._game)).fill_margins(self._board, self._unseen, margins)
            elif dtype == np.float64:
                margins = _preflop_margins(self._game, self._dead)
            else:
                margins = self._margins_of(np.dtype(np.float64)).astype(dtype)
            self._margins[dtype] = margins
        return self._margins[dtype]

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Matchups, dead=list(self._dead), game=self._game), (list(self._board),)

    def __repr__(self) -> str:
        return f"<Matchups of {self._game} {'on ' + spell(self._board) if self._board else 'before the flop'}>"

    def _sum(self, reach: ArrayLike, out: Reals | None, is_unblocked: bool) -> Reals:
        is_swept = is_unblocked or len(self._board) == 5
        if is_swept and (few := self._line.sweep_few(reach, is_unblocked, out)) is not None:
            return few
        given = as_array(reach, "reach")
        given = given.astype(np.float64) if given.dtype.kind in "biu" else given
        if given.dtype not in (np.float32, np.float64) or given.shape[-1:] != (COMBO_COUNT,):
            raise PokerError(
                f"reach is float32 or float64 of shape (..., {COMBO_COUNT}), not {given.dtype} of shape {given.shape}"
            )
        if out is not None:
            check_out(out, given.dtype, given.shape)
        rows = np.require(given, None, ("C", "A")).reshape(-1, COMBO_COUNT)
        # Results may go straight over the reach that they come from, but not over that of other rows.
        is_direct = (
            out is not None
            and out.flags.c_contiguous
            and out.flags.aligned
            and (out is reach or not np.may_share_memory(out, rows))
        )
        result = np.asarray(out) if is_direct else np.empty(given.shape, given.dtype)
        results = result.reshape(-1, COMBO_COUNT)

        def work(start: int, stop: int) -> None:
            part = slice(64 * start, 64 * stop)
            if not is_swept:
                if not max(-rows[part].min(), rows[part].max()) <= _largest(rows):
                    _refuse_values(given)
                np.matmul(rows[part], self._margins_of(rows.dtype).T, out=results[part])
            elif not self._line.sweep(rows[part], _largest(rows), is_unblocked, results[part]):
                _refuse_values(given)

        # In blocks on this thread, so that Ctrl-C is heard. A solver has threads of its own.
        run_chunks(work, -(-len(rows) // 64), 100_000, 1)
        if out is not None and not is_direct:
            out[...] = result
        return result if out is None else out

    def showdown(self, reach: NDArray[Real], *, out: NDArray[Real] | None = None) -> NDArray[Real]:
        """For each combo, add up the opponent's reach times the chance of winning less that of losing.

        Parameters
        ----------
        reach : ndarray of float32 or float64
            Shape (..., 1326), in the order of COMBOS. Blocked combos count as 0, and negative numbers are allowed.
        out : ndarray, optional
            An array of the same shape and type to fill. It may be `reach`. After an error it may be partly written.

        Returns
        -------
        ndarray
            The same shape and type, with 0 for each blocked combo.

        Raises
        ------
        PokerError
            If `reach` or `out` has the wrong shape or type, or a value is NaN or infinite.
        """
        return cast("NDArray[Real]", self._sum(reach, out, False))

    def unblocked(self, reach: NDArray[Real], *, out: NDArray[Real] | None = None) -> NDArray[Real]:
        """For each combo, add up the opponent's reach that shares no card with it.

        Parameters
        ----------
        reach : ndarray of float32 or float64
            Shape (..., 1326), as for `showdown`.
        out : ndarray, optional
            As for `showdown`.

        Returns
        -------
        ndarray
            The same shape and type, with 0 for each blocked combo.

        Raises
        ------
        PokerError
            If `reach` or `out` has the wrong shape or type, or a value is NaN or infinite.
        """
        return cast("NDArray[Real]", self._sum(reach, out, True))
