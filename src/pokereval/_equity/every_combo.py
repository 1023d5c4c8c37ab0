"""The equity of each of the 1,326 combos against one opponent."""

from functools import partial
from math import prod
from typing import Any, overload

import numpy as np

from pokereval._base.arguments import whole_number
from pokereval._base.errors import PokerError, RangeError, quoted, within
from pokereval._base.exports import public
from pokereval._base.frames import check_same_order
from pokereval._base.limits import MOST_BINS
from pokereval._base.threads import Progress, run_chunks
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.checks import Deck
from pokereval._cards.dask_arrays import has_dask_array, map_blocks
from pokereval._cards.joining import read_shared
from pokereval._cards.names import PADDING
from pokereval._cards.reading import CardsLike, joint_shape
from pokereval._cards.sizes import check_board_size, check_cards_left
from pokereval._equity.against import score_spots
from pokereval._equity.combo_counts import combo_count_plans, sweep
from pokereval._equity.plans import cheapest
from pokereval._equity.players import KnownCards, OpenPlayer, PlayerLike, Undealable, seated
from pokereval._equity.spot import Spot, read_players, read_spot, seat_players
from pokereval._pots.seats import STREETS
from pokereval._ranges.combos import COMBO_CARDS, COMBO_COUNT
from pokereval._rules.games import Game, game_named


def two_card_game(name: str) -> Game:
    if not (game := game_named(name)).has_combos:
        raise PokerError(f"the 1,326 combos are hands of two cards, which {name} does not deal")
    return game


def _against(opponent: PlayerLike, board: CardsLike, dead: CardsLike, game: str, player: PlayerLike = "random") -> Spot:
    rules = two_card_game(game)
    return read_spot(rules, [player, opponent], board, dead, names=("", "the opponent"))


def _shares(parts: Floats, totals: Floats) -> Floats:
    shares = np.full(parts.shape, np.nan)
    np.divide(parts, totals, out=shares, where=totals > 0)
    return shares


def _equities(spot: Spot, workers: int | None, progress: Progress = None) -> tuple[Floats, Floats]:
    """Each of the first player's combos' equity, and the weight of the deals that it meets."""
    won, tied, lost = cheapest(combo_count_plans(spot)).run(workers, progress).T
    return _shares(won + tied / 2, won + tied + lost), won + tied + lost


def weighted_equities(
    player: PlayerLike, opponent: PlayerLike, board: CardsLike, dead: CardsLike, game: str
) -> tuple[Floats, Floats]:
    """Each combo's equity and how likely the player is to hold it; NaN and 0 for those never held."""
    spot = _against(opponent, board, dead, game, player)
    equities, met = _equities(spot, None)
    weights = spot.players[0].combo_weights * met
    if not weights.any():
        raise RangeError("the ranges cannot all be dealt together: every way to do it uses a card twice")
    return np.where(weights > 0, equities, np.nan), weights


class _Boards:
    """Many boards with their dead cards, all against one opponent."""

    def __init__(
        self, game: str, board: CardsLike, dead: CardsLike, opponent: PlayerLike, sizes: tuple[int, ...]
    ) -> None:
        check_same_order(board=board, dead=dead)
        self._game, self._sizes, self._opponent = two_card_game(game), sizes, opponent
        self._board, self._dead = read_shared(board, "the board", (1,)), read_shared(dead, "the dead cards", (1,))
        self.shape = joint_shape(self._board.shape or (1,) * len(self._dead.shape), dead=self._dead.shape)
        self.count = prod(self.shape)
        if self.shape:
            self._given = read_players(self._game, {"the opponent": opponent}, Deck(self._game.deck))[0]
            seat_players(self._given, 2, bytes(self._game.deck))

    def spot(self, row: int) -> tuple[Spot | None, bytes]:
        """Give a row's spot, or None if the opponent cannot be dealt, and its dead cards."""
        index = tuple(map(int, np.unravel_index(row, self.shape)))
        deck = Deck(self._game.deck)
        try:
            with within("the board"):
                board = deck.take(self._board.values(index).rstrip(PADDING))
            check_board_size(self._game, len(board), self._sizes)
            with within("the dead cards"):
                dead = deck.take(self._dead.values(index).rstrip(PADDING))
            check_cards_left(deck, 9 - len(board))
        except PokerError as error:
            error._place("board", index)
            raise
        (opponent,) = self._given.values()
        known = opponent.cards if isinstance(opponent, KnownCards) else b""
        unseen = deck.left().translate(None, known)
        try:
            players = [OpenPlayer(b"", 2, unseen), seated(opponent, 2, unseen)]
        except Undealable:
            return None, dead
        return None if set(known) & set(board + dead) else Spot(self._game, players, 2, board, unseen), dead

    def equities(self, out: Floats, start: int, stop: int) -> None:
        """Fill in some rows. After the flop, each combo is a row of equity_against, which is quicker than a sweep."""
        rows, shared = [], []
        for row in range(start, stop):
            spot, dead = self.spot(row)
            if spot and spot.board:
                rows.append(row * COMBO_COUNT + np.flatnonzero(spot.players[0].combo_weights))
                shared.append(spot.board.ljust(5, PADDING) + dead.ljust(self._dead.size, PADDING))
            elif spot:
                out[row] = _equities(spot, 1)[0]
        if rows:
            places = np.concatenate(rows)
            cards = (
                np.frombuffer(b"".join(shared), np.uint8).reshape(len(rows), -1).repeat(list(map(len, rows)), axis=0)
            )
            out.flat[places] = score_spots(
                COMBO_CARDS[places % COMBO_COUNT],
                cards[:, :5].copy(),
                opponents=(self._opponent,),
                dead=cards[:, 5:].copy(),
                game=self._game.name,
                stderr=None,
                seed=0,
                workers=1,
            )

    def histograms(self, out: Floats, start: int, stop: int) -> None:
        for row in range(start, stop):
            if spot := self.spot(row)[0]:
                out[row] = _histograms(spot, out.shape[-1], 1)


def _histograms(spot: Spot, bins: int, workers: int | None, progress: Progress = None) -> Floats:
    histograms = sweep(spot, bins, workers, progress)
    return _shares(histograms, histograms.sum(axis=1, keepdims=True))


@overload
def combo_equities(
    board: Lazy,
    *,
    opponent: PlayerLike = "random",
    dead: CardsLike = None,
    game: str = "holdem",
    workers: int | None = None,
    progress: Progress = None,
) -> Lazy: ...
@overload
def combo_equities(
    board: CardsLike = None,
    *,
    opponent: PlayerLike = "random",
    dead: CardsLike = None,
    game: str = "holdem",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats: ...
@public
def combo_equities(
    board: CardsLike = None,
    *,
    opponent: PlayerLike = "random",
    dead: CardsLike = None,
    game: str = "holdem",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats | DaskArray:
    """Count the exact equity of every two-card hand against one opponent, on one board or many.

    Parameters
    ----------
    board : cards, optional
        Shape (..., 0 to 5). Streets may mix.
    opponent : str, cards or Range, default "random"
        The other player, as `equity` takes one.
    dead : cards, optional
        Cards that are out of the deck: one set for all rows, or one a row.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.

    Returns
    -------
    ndarray of float64
        Shape (..., 1326), in the order of COMBOS; NaN where a combo is blocked or meets no hand.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.
    RangeError
        If the opponent's range cannot be read or is empty.

    Examples
    --------
    >>> round(float(pe.combo_equities("Kh 9s 4d", opponent="QQ+")[pe.combo_index("9c9d")]), 4)
    0.7311
    """
    if has_dask_array(board, dead):
        options: dict[str, Any] = {"opponent": opponent, "game": game, "workers": workers, "progress": progress}
        return map_blocks(
            combo_equities, np.float64, {"board": board, "dead": dead}, result_axes=(COMBO_COUNT,), **options
        )
    boards = _Boards(game, board, dead, opponent, STREETS)
    if not boards.shape:
        return _equities(_against(opponent, board, dead, game), workers, progress)[0]
    equities = np.full((boards.count, COMBO_COUNT), np.nan)
    run_chunks(partial(boards.equities, equities), boards.count, 1e6, workers, progress)
    return equities.reshape(*boards.shape, COMBO_COUNT)


@overload
def equity_histograms(
    board: Lazy,
    *,
    opponent: PlayerLike = "random",
    dead: CardsLike = None,
    bins: int = 50,
    game: str = "holdem",
    workers: int | None = None,
    progress: Progress = None,
) -> Lazy: ...
@overload
def equity_histograms(
    board: CardsLike,
    *,
    opponent: PlayerLike = "random",
    dead: CardsLike = None,
    bins: int = 50,
    game: str = "holdem",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats: ...
@public
def equity_histograms(
    board: CardsLike,
    *,
    opponent: PlayerLike = "random",
    dead: CardsLike = None,
    bins: int = 50,
    game: str = "holdem",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats | DaskArray:
    """Count how every two-card hand's equity on the river is spread over the runouts of one board or many.

    A runout weighs as much as the opponent's hands that it leaves possible.

    Parameters
    ----------
    board : cards
        Shape (..., 3 or 4): flops and turns.
    opponent : str, cards or Range, default "random"
        The other player, as `equity` takes one.
    dead : cards, optional
        Cards that are out of the deck: one set for all rows, or one a row.
    bins : int, default 50
        The number of equal bins from 0 to 1. The last one includes 1.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.
    progress : bool or callable, optional
        True draws a bar on standard error. A function is called with ``(done, total)``.

    Returns
    -------
    ndarray of float64
        Shape (..., 1326, bins), in the order of COMBOS. A combo's bins sum to 1, or are NaN where it meets no hand.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards. Its `index` is that of the first bad row.
    RangeError
        If the opponent's range cannot be read or is empty.

    Examples
    --------
    >>> pe.equity_histograms("Kh 9s 4d 2c", bins=4)[pe.combo_index("KsKd")].tolist()
    [0.0, 0.0, 0.0, 1.0]
    """
    if (bins := whole_number(bins, "bins", 1)) > MOST_BINS:
        raise PokerError(f"bins must be at most {MOST_BINS:,}, not {quoted(bins)}")
    if has_dask_array(board, dead):
        options: dict[str, Any] = {
            "opponent": opponent,
            "bins": bins,
            "game": game,
            "workers": workers,
            "progress": progress,
        }
        cards = {"board": board, "dead": dead}
        return map_blocks(equity_histograms, np.float64, cards, result_axes=(COMBO_COUNT, bins), **options)
    boards = _Boards(game, board, dead, opponent, (3, 4))
    if not boards.shape:
        spot = _against(opponent, board, dead, game)
        check_board_size(spot.game, len(spot.board), (3, 4))
        return _histograms(spot, bins, workers, progress)
    histograms = np.full((boards.count, COMBO_COUNT, bins), np.nan)
    run_chunks(partial(boards.histograms, histograms), boards.count, 5e6, workers, progress)
    return histograms.reshape(*boards.shape, COMBO_COUNT, bins)
