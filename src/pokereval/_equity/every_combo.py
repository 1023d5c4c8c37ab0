"""The equity of each of the 1,326 combos against one opponent."""

import numpy as np

from pokereval._base.arguments import whole_number
from pokereval._base.errors import PokerError, RangeError, quoted
from pokereval._base.exports import public
from pokereval._base.limits import MOST_BINS
from pokereval._base.types import Floats
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size
from pokereval._equity.combo_counts import combo_count_plans, sweep
from pokereval._equity.lookup import game_with_board
from pokereval._equity.plans import cheapest
from pokereval._equity.players import PlayerLike
from pokereval._equity.spot import CANNOT_BE_DEALT, Spot, read_spot


def _against(opponent: PlayerLike, board: CardsLike, dead: CardsLike, game: str, player: PlayerLike = "random") -> Spot:
    rules = game_with_board(game)
    if not rules.has_combos:
        raise PokerError(f"the 1,326 combos are hands of two cards, which {game} does not deal")
    return read_spot(rules, [player, opponent], board, dead, ("", "the opponent"))


def _shares(parts: Floats, totals: Floats) -> Floats:
    shares = np.full(parts.shape, np.nan)
    np.divide(parts, totals, out=shares, where=totals > 0)
    return shares


def _equities(spot: Spot, workers: int | None) -> tuple[Floats, Floats]:
    """Each of the first player's combos' equity, and the weight of the deals that it meets."""
    won, tied, lost = cheapest(combo_count_plans(spot)).run(workers, None).T
    return _shares(won + tied / 2, won + tied + lost), won + tied + lost


def weighted_equities(
    player: PlayerLike, opponent: PlayerLike, board: CardsLike, dead: CardsLike, game: str
) -> tuple[Floats, Floats]:
    """Each combo's equity and how likely the player is to hold it; NaN and 0 for those never held."""
    spot = _against(opponent, board, dead, game, player)
    equities, met = _equities(spot, None)
    weights = spot.players[0].combo_weights * met
    if not weights.any():
        raise RangeError(CANNOT_BE_DEALT)
    return np.where(weights > 0, equities, np.nan), weights


@public
def combo_equities(
    board: CardsLike = None,
    *,
    opponent: PlayerLike = "random",
    dead: CardsLike = None,
    game: str = "holdem",
    workers: int | None = None,
) -> Floats:
    """Count the exact equity of every two-card hand against one opponent.

    Parameters
    ----------
    board : cards, optional
        The shared cards: none, or 3 to 5.
    opponent : str, cards or Range, default "random"
        The other player, as `equity` takes one.
    dead : cards, optional
        Cards that are out of the deck.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.

    Returns
    -------
    ndarray of float64
        Shape (1326,), in the order of COMBOS; NaN where a combo is blocked or meets no hand.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards.
    RangeError
        If a range cannot be read or is empty, or the ranges cannot be dealt together.

    Examples
    --------
    >>> round(float(pe.combo_equities("Kh 9s 4d", opponent="QQ+")[pe.combo_index("9c9d")]), 4)
    0.7311
    """
    return _equities(_against(opponent, board, dead, game), workers)[0]


@public
def equity_histograms(
    board: CardsLike,
    *,
    opponent: PlayerLike = "random",
    dead: CardsLike = None,
    bins: int = 50,
    game: str = "holdem",
    workers: int | None = None,
) -> Floats:
    """Count how every two-card hand's equity on the river is spread over the runouts.

    A runout weighs as much as the opponent's hands that it leaves possible.

    Parameters
    ----------
    board : cards
        A flop or a turn.
    opponent : str, cards or Range, default "random"
        The other player, as `equity` takes one.
    dead : cards, optional
        Cards that are out of the deck.
    bins : int, default 50
        The number of equal bins from 0 to 1. The last one includes 1.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    workers : int, optional
        The most threads to use; by default, every core once the job is large enough. No result depends on it.

    Returns
    -------
    ndarray of float64
        Shape (1326, bins), in the order of COMBOS. Each row sums to 1, or is NaN where the combo meets no hand.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards.
    RangeError
        If a range cannot be read or is empty, or the ranges cannot be dealt together.

    Examples
    --------
    >>> pe.equity_histograms("Kh 9s 4d 2c", bins=4)[pe.combo_index("KsKd")].tolist()
    [0.0, 0.0, 0.0, 1.0]
    """
    if (bins := whole_number(bins, "bins", 1)) > MOST_BINS:
        raise PokerError(f"bins must be at most {MOST_BINS:,}, not {quoted(bins)}")
    spot = _against(opponent, board, dead, game)
    check_board_size(spot.game, len(spot.board), (3, 4))
    histograms = sweep(spot, bins, workers, None)
    return _shares(histograms, histograms.sum(axis=1, keepdims=True))
