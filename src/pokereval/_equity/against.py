"""`equity_against`: known hands against unknown ones, over arrays of spots."""

import threading
from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import prod
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import CardError, Index, PokerError, within
from pokereval._base.exports import public
from pokereval._base.frames import check_same_order
from pokereval._base.limits import MOST_EXACT_NS
from pokereval._base.threads import Progress, check_stopped, run_chunks, run_steps
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.checks import Deck, refuse_row
from pokereval._cards.dask_arrays import has_dask_array, map_blocks
from pokereval._cards.dealing import seed_word
from pokereval._cards.joining import read_hands, read_shared
from pokereval._cards.names import NO_CARD, PADDING
from pokereval._cards.reading import CardsLike, ManyHands, OneHand, joint_shape
from pokereval._cards.sizes import check_board_size, check_cards_left, check_own_size
from pokereval._equity.lineup import Lineup
from pokereval._equity.opponents import Opponents, as_column, column_shape
from pokereval._equity.plans import past_the_limit
from pokereval._equity.players import PlayerLike
from pokereval._equity.sampling import checked_stderr
from pokereval._native.cards.rows import Rows
from pokereval._native.equity.against import HandRows
from pokereval._pots.seats import STREETS
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.value import Range
from pokereval._ranking.lookup import evaluators
from pokereval._rules.games import Game, game_named

# Rows that are this quick are never refused, however many there are: sampling them would be no quicker.
_QUICK_ROW_NS = 30_000


class _Job:
    """The rows of one call, with their opponents."""

    def __init__(
        self, game: Game, hands: CardsLike, board: CardsLike, dead: CardsLike, opponents: object, stderr: float | None
    ) -> None:
        self.game, self._own = game, read_hands(hands)
        shape = self._own.shape
        self._board, self._dead = (
            read_shared(board, "the board", shape or (1,)),
            read_shared(dead, "the dead cards", shape or (1,)),
        )
        self.size = self._hand_size()
        column = as_column(opponents, shape or self._board.shape, self.size)
        others = {"board": self._board.shape, "dead": self._dead.shape, "opponents": column_shape(column)}
        self.shape = joint_shape(shape or (1,) * max(map(len, others.values())), **others)
        self.count = prod(self.shape)
        rows = (Rows(cards.array, self.shape) for cards in (self._own, self._board, self._dead))
        self._rows = HandRows(*evaluators(game), self.size, game.board_size, *rows)
        self._opponents = Opponents(game, self.size, stderr, opponents, column, self.shape)

    def _hand_size(self) -> int:
        """In Omaha, the first hand settles the size of all."""
        if not self.game.has_board:
            return max(self.game.own_sizes)
        sizes = self.game.own_sizes
        first = (
            np.count_nonzero(self._own.array[(0,) * len(self._own.shape)] != NO_CARD)
            if len(sizes) > 1 and self._own.array.size
            else 0
        )
        return int(first) if first in sizes else sizes[0]

    def _cards(self, index: Index) -> tuple[bytes, bytes, bytes]:
        own = self._own.values(index).rstrip(PADDING)
        with within("the board"):
            board = self._board.values(index).rstrip(PADDING)
        with within("the dead cards"):
            return own, board, self._dead.values(index).rstrip(PADDING)

    def _explain(self, opponents: int, index: Index) -> None:
        game, deck = self.game, Deck(self.game.deck)
        own, board, dead = self._cards(index)
        for cards, part in ((board, "the board"), (own, ""), (dead, "the dead cards")):
            deck.take(cards, part)
        if game.has_board:
            check_own_size(game, len(own))
        if not 0 < len(own) <= self.size or (game.has_board and len(own) != self.size):
            limit = f"the first hand has {self.size}" if game.has_board else f"{game.name} takes 1 to {self.size}"
            raise CardError(f"{len(own)} own cards, but {limit}")
        check_board_size(game, len(board), STREETS)
        check_cards_left(deck, (opponents + 1) * self.size + game.board_size - len(own) - len(board))

    def _kinds(self, start: int, stop: int, opponents: NDArray[np.uint8]) -> NDArray[np.uint8]:
        kinds = self._rows.kinds(start, stop, opponents)
        if len(kinds) < stop - start:
            refuse_row("spot", start + len(kinds), self.shape, partial(self._explain, int(opponents[len(kinds)])))
        return kinds

    def survey(self, workers: int | None) -> tuple[float, float]:
        """Check every row, and estimate the work: for the rows that are quick or sampled, and for the rest."""
        rows_by_kind: Counter[tuple[Lineup, int]] = Counter()
        quick_ns: list[float] = []
        adding = threading.Lock()

        def work(start: int, stop: int) -> None:
            groups = list(self._opponents.groups(start, stop))
            opponents = np.empty(stop - start, np.uint8)
            for lineup, places in groups:
                opponents[slice(None) if places is None else places] = lineup.count
            kinds = self._kinds(start, stop, opponents)
            for lineup, places in groups:
                counts = np.bincount(kinds if places is None else kinds[places])
                for kind in np.flatnonzero(counts).tolist():
                    choice = lineup.choice(kind)
                    with adding:
                        if choice.is_exact and choice.cost_ns > _QUICK_ROW_NS:
                            rows_by_kind[lineup, kind] += int(counts[kind])
                        else:
                            quick_ns.append(choice.cost_ns * counts[kind])

        run_chunks(work, self.count, 50, workers)
        return sum(quick_ns), sum(lineup.total_ns(kind, rows) for (lineup, kind), rows in rows_by_kind.items())

    def score(self, seed: int, first_row: int, workers: int | None, out: Floats, start: int, stop: int) -> int:
        """Score some rows, and say how many. Where all have one lineup, that may be fewer than were asked for."""
        kinds = None
        for lineup, places in self._opponents.groups(start, stop):
            if places is None:
                done = lineup.scorer.score(self._rows, start, stop - start, None, seed, first_row, out)
                self._score_rest(
                    lineup, start + np.flatnonzero(out[start : start + done] < 0), seed, first_row, workers, out
                )
                return done
            # Only so many lineups are kept, so this one may be new since the survey.
            kinds = self._kinds(start, stop, np.zeros(stop - start, np.uint8)) if kinds is None else kinds
            for kind in np.unique(kinds[places]).tolist():
                lineup.choice(kind)
            while len(places):
                check_stopped()
                done = lineup.scorer.score(self._rows, start, len(places), places, seed, first_row, out)
                rows, places = start + places[:done], places[done:]
                self._score_rest(lineup, rows[out[rows] < 0], seed, first_row, workers, out)
        return stop - start

    def _score_rest(
        self, lineup: Lineup, rows: NDArray[np.intp], seed: int, first_row: int, workers: int | None, out: Floats
    ) -> None:
        for row in rows.tolist():
            check_stopped()
            kind = int(self._kinds(row, row + 1, np.array([lineup.count], np.uint8))[0])
            cards = self._cards(tuple(map(int, np.unravel_index(row, self.shape))) if self.shape else ())
            out[row] = lineup.score_slowly(kind, cards, (first_row + row) << 64 | seed, workers)


def score_spots(
    hands: CardsLike,
    board: CardsLike,
    *,
    opponents: object,
    dead: CardsLike,
    game: str,
    stderr: float | None,
    seed: int,
    workers: int | None,
    progress: Progress = None,
    first_row: int = 0,
) -> Floats:
    """As equity_against, for rows that are part of a larger whole. `seed` is a word that all the parts share."""
    job = _Job(game_named(game), hands, board, dead, opponents, stderr)
    quick_ns, slow_ns = job.survey(workers)
    if slow_ns > MOST_EXACT_NS and stderr is None:
        raise PokerError(f"an exact count would be {past_the_limit(slow_ns)}: give a stderr, such as 0.005, to sample")
    out = np.empty(job.count)
    step = partial(job.score, seed, first_row, workers if job.count == 1 else 1, out)
    run_steps(step, job.count, max((quick_ns + slow_ns) / max(job.count, 1), 1), workers, progress)
    return out.reshape(job.shape)


@overload
def equity_against(
    hands: OneHand,
    board: OneHand | None = None,
    *,
    opponents: int | str | Range | OmahaRange | list[str] | list[Range] = 1,
    dead: OneHand | None = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = None,
) -> float: ...
@overload
def equity_against(
    hands: Lazy,
    board: CardsLike = None,
    *,
    opponents: PlayerLike | Sequence[PlayerLike] = 1,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = None,
) -> Lazy: ...
@overload
def equity_against(
    hands: ManyHands,
    board: CardsLike = None,
    *,
    opponents: PlayerLike | Sequence[PlayerLike] = 1,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = None,
) -> Floats: ...
@overload
def equity_against(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    opponents: PlayerLike | Sequence[PlayerLike] = 1,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = None,
) -> float | Floats: ...
@public
def equity_against(
    hands: CardsLike,
    board: CardsLike = None,
    *,
    opponents: PlayerLike | Sequence[PlayerLike] = 1,
    dead: CardsLike = None,
    game: str = "holdem",
    stderr: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = None,
) -> float | Floats | DaskArray:
    """Find the equity of known hands against unknown ones, in one spot or many.

    Parameters
    ----------
    hands : cards
        Shape (..., k): the own cards in each spot. In a game without a board, those held or kept.
    board : cards, optional
        One board for all rows, or one a row. Streets may mix: pad with NO_CARD, or use None among texts.
    opponents : int, player, list of players or column, default 1
        A number of random hands, from 1 to 9. Or one player as `equity` takes it, such as a range or "As??", or a list
        of up to nine of those. Or an array or a column with a range text or a number for each row.
    dead : cards, optional
        Cards that are out of the deck: one set for all rows, or one a row.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    stderr : float, optional
        Allows sampling where that is cheaper than counting. Each row is then unbiased and within this standard error,
        and errs independently of the others. By default every row is exact.
    seed : int, optional
        Makes the result repeatable. By default the operating system's entropy is used.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.

    Returns
    -------
    float or ndarray of float64
        Each hand's share of the pot: a float for one spot, and otherwise shape (...). It is NaN where the opponents
        cannot be dealt. Dask arrays give a Dask array.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.
    RangeError
        If a range cannot be read or is empty, or the opponents can never be dealt together.
    PokerError
        If there is no `stderr`, and counting would take more than about ten minutes.

    Examples
    --------
    >>> round(pe.equity_against("AsKs", "Kh 9s 4d"), 4)
    0.8921
    >>> pe.equity_against(["AsKs", "7h7d"], [None, "Kh 9s 4d"], opponents="QQ+,AK").round(3).tolist()
    [0.419, 0.076]
    """
    rules, word = game_named(game), seed_word(seed)
    options: dict[str, Any] = {
        "game": game,
        "stderr": None if stderr is None else checked_stderr(stderr),
        "seed": word,
        "workers": workers,
        "progress": progress,
    }
    check_same_order(hands=hands, board=board, dead=dead, opponents=opponents)
    if has_dask_array(hands, board, dead, opponents):
        is_column = (
            has_dask_array(opponents)
            or as_column(opponents, getattr(hands, "shape", ())[:-1], rules.own_sizes[0]) is not None
        )
        per_row = {"opponents": opponents} if is_column else {}
        options |= {} if is_column else {"opponents": opponents}
        cards = {"hands": hands, "board": board, "dead": dead}
        return map_blocks(score_spots, np.float64, cards, None, per_row, numbers_rows=True, **options)
    equity = score_spots(hands, board, opponents=opponents, dead=dead, **options)
    return equity if equity.ndim else float(equity)
