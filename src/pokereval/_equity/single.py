"""`equity`: reads one question, chooses a method, and runs it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import nullcontext

from pokereval._base.arguments import one_of, whole_number
from pokereval._base.errors import PokerError, quoted
from pokereval._base.exports import public
from pokereval._base.limits import MOST_EXACT_NS, MOST_TRIALS
from pokereval._base.progress import progress_bar
from pokereval._base.threads import Progress
from pokereval._cards.dealing import seed_word
from pokereval._cards.reading import CardsLike
from pokereval._equity.joint_ranges import clash_error, joint_ranges
from pokereval._equity.planner import TooLong, count, too_long
from pokereval._equity.player_reader import PlayerLike
from pokereval._equity.players import Undealable
from pokereval._equity.result import Equity, equity_from
from pokereval._equity.sampling import checked_stderr, ranges_of, sample
from pokereval._equity.spot import Spot, read_spot
from pokereval._native.equity.scorer import Wanted
from pokereval._rules.games import dealt_game

# With method="auto", a count that is estimated to take longer gives way to sampling.
_QUICK_NS = 1e9


def _counted(spot: Spot, method: str, workers: int | None, progress: Progress) -> Equity | None:
    """Count the spot; None if it is to be sampled."""
    if method == "sample":
        return None
    try:
        totals = count(spot, Wanted.OUTCOMES, _QUICK_NS, workers, progress)
    except TooLong:
        if method == "auto":
            return None
        joint_ranges(ranges_of(spot))  # refuses ranges that cannot be dealt now, not after the whole count
        totals = count(spot, Wanted.OUTCOMES, MOST_EXACT_NS, workers, progress)
    return equity_from(totals, spot.game.low_order is not None)


@public
def equity(
    players: Iterable[PlayerLike],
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
    boards: Iterable[CardsLike] | None = None,
) -> Equity:
    """Find each player's share of the pot in one spot.

    Parameters
    ----------
    players : iterable
        For each of 2 to 10 players, a hand, "random", a hand with unknown cards such as "As??", or a range. In a game
        without a board, the cards that the player holds or keeps.
    board : cards, optional
        The shared cards: none, or 3 to 5.
    dead : cards, optional
        Cards that are out of the deck.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    method : {"auto", "exact", "sample"}, default "auto"
        "auto" counts exactly where that is under about a second's work, and samples otherwise.
    stderr : float, default 1e-4
        Sampling goes on until every player's standard error is at most this.
    trials : int, optional
        When sampling, take this many deals in place of `stderr`. To be sure of sampling, give method="sample".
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
    one_of(method, ("auto", "exact", "sample"), "method")
    stderr = checked_stderr(stderr)
    if trials is not None and (trials := whole_number(trials, "trials", 1)) > MOST_TRIALS:
        raise PokerError(f"trials must be at most {MOST_TRIALS:,}, not {quoted(trials)}")
    if seed is not None:
        whole_number(seed, "seed", 0)
    given = list(players) if isinstance(players, Iterator) else players
    spot = read_spot(dealt_game(game), given, board, dead, boards)
    try:
        with progress_bar() if progress is True else nullcontext(progress) as report:
            counted = _counted(spot, method, workers, report)
            return counted or sample(spot, stderr, trials, seed_word(seed), workers, report)
    except TooLong as error:
        raise too_long(error.cost_ns, 'use method="sample"') from None
    except Undealable:
        names = [f"player {number}" for number in range(len(spot.players))]
        raise clash_error(ranges_of(spot), names, list(given)) from None
