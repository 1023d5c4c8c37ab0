"""`equity` and the equity of every combo: reads the question and chooses the method."""

from numbers import Real
from typing import Any

import numpy as np

from pokereval._arguments import one_of, whole_number
from pokereval._cards.reading import CardsLike
from pokereval._dealing import seed_word
from pokereval._equity.exact import CANNOT_BE_DEALT, exact_plans
from pokereval._equity.joint import joint_of
from pokereval._equity.records import combo_weights, record_methods, sweep
from pokereval._equity.result import Equity
from pokereval._equity.sampled import ranges_of, sample
from pokereval._equity.spot import Spot, read_spot
from pokereval._equity.tables import game_with_board
from pokereval._errors import PokerError, RangeError, quoted
from pokereval._parallel import Floats, Progress
from pokereval._sizes import check_board_size

_QUICK_NS = 1e9
_MOST_NS = 600e9
_LEAST_STDERR = 1e-6
_MOST_TRIALS = 10**12
_MOST_BINS = 1000


def equity(
    players: Any,
    board: CardsLike = None,
    *,
    dead: CardsLike = None,
    game: str = "holdem",
    method: str = "auto",
    stderr: float = 1e-4,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = None,
) -> Equity:
    """Each player's share of the pot. A player is a hand, "random", a hand such as "As??", or a range.

    `method="auto"` is exact where that takes under about a second. Sampling runs until every player's standard error
    is at most `stderr`, or for `trials` deals.

    >>> pe.equity(["AsKs", "QdQc"])
    <Equity 46.21%, 53.79%: exact, over 1,712,304 deals>
    """
    one_of(method, ("auto", "exact", "sample"), "method")
    if isinstance(stderr, bool) or not isinstance(stderr, Real) or not _LEAST_STDERR <= float(stderr) <= 1:
        raise PokerError(f"stderr must be a number from {_LEAST_STDERR:g} to 1, not {quoted(stderr)}")
    if trials is not None and (trials := whole_number(trials, "trials", 1)) > _MOST_TRIALS:
        raise PokerError(f"trials must be at most {_MOST_TRIALS:,}, not {quoted(trials)}")
    if seed is not None:
        whole_number(seed, "seed", 0)
    spot = read_spot(game_with_board(game), players, board, dead)
    if method != "sample":
        plan = min(exact_plans(spot), key=lambda plan: plan.cost_ns)
        if plan.cost_ns <= _QUICK_NS:
            return plan.run(workers, progress)
        if method == "exact":
            joint_of(ranges_of(spot))  # refuses ranges that cannot be dealt now, not after the whole count
            if plan.cost_ns > _MOST_NS:
                raise PokerError(
                    f"an exact count would be about {plan.cost_ns / 60e9:.2g} minutes of work for one core, past the "
                    f'limit of {_MOST_NS / 60e9:.0f}: use method="sample"'
                )
            return plan.run(workers, progress)
    return sample(spot, float(stderr), trials, seed_word(seed), workers, progress)


def _against(opponent: Any, board: CardsLike, dead: CardsLike, game: str, player: Any = "random") -> Spot:
    rules = game_with_board(game)
    if rules.exactly_two:
        raise PokerError(f"the 1,326 combos are hands of two cards, which {game} does not deal")
    return read_spot(rules, [player, opponent], board, dead, ("", "the opponent"))


def _shares(parts: Floats, totals: Floats) -> Floats:
    shares = np.full(parts.shape, np.nan)
    np.divide(parts, totals, out=shares, where=totals > 0)
    return shares


def _equities(spot: Spot, workers: int | None) -> tuple[Floats, Floats]:
    """Each of the first player's combos' equity, and the weight of the deals that it meets."""
    won, tied, lost = min(record_methods(spot), key=lambda method: method.cost_ns).run(workers, None).T
    return _shares(won + tied / 2, won + tied + lost), won + tied + lost


def weighted_equities(
    player: Any, opponent: Any, board: CardsLike, dead: CardsLike, game: str
) -> tuple[Floats, Floats]:
    """Each combo's equity and how likely the player is to hold it; NaN and 0 for those never held."""
    spot = _against(opponent, board, dead, game, player)
    equities, met = _equities(spot, None)
    weights = combo_weights(spot, spot.players[0]) * met
    if not weights.any():
        raise RangeError(CANNOT_BE_DEALT)
    return np.where(weights > 0, equities, np.nan), weights


def combo_equities(
    board: CardsLike = None,
    *,
    opponent: Any = "random",
    dead: CardsLike = None,
    game: str = "holdem",
    workers: int | None = None,
) -> Floats:
    """The exact equity of each of COMBOS against one opponent; NaN where it is blocked or meets no hand.

    >>> round(float(pe.combo_equities("Kh 9s 4d", opponent="QQ+")[pe.combo_index("9c9d")]), 4)
    0.7311
    """
    return _equities(_against(opponent, board, dead, game), workers)[0]


def equity_histograms(
    board: CardsLike,
    *,
    opponent: Any = "random",
    dead: CardsLike = None,
    bins: int = 50,
    game: str = "holdem",
    workers: int | None = None,
) -> Floats:
    """Each combo's river equity over the runouts of a flop or turn, in equal bins on [0, 1]: float64 (1326, bins).

    A runout weighs as much as the opponent's hands that it leaves possible. Each row sums to 1 or is NaN.

    >>> pe.equity_histograms("Kh 9s 4d 2c", bins=4)[pe.combo_index("KsKd")].tolist()
    [0.0, 0.0, 0.0, 1.0]
    """
    if (bins := whole_number(bins, "bins", 1)) > _MOST_BINS:
        raise PokerError(f"bins must be at most {_MOST_BINS:,}, not {quoted(bins)}")
    spot = _against(opponent, board, dead, game)
    check_board_size(spot.game, len(spot.board), (3, 4))
    histograms = sweep(spot, bins, workers, None)
    return _shares(histograms, histograms.sum(axis=1, keepdims=True))
