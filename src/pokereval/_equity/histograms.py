"""How the river equity of each of the 1,326 combos is spread."""

from __future__ import annotations

from functools import lru_cache
from typing import overload

import numpy as np

from pokereval._base.arguments import OnError, whole_number
from pokereval._base.bulk import bulk_call
from pokereval._base.errors import Index, PokerError, quoted
from pokereval._base.exports import public
from pokereval._base.limits import MOST_BINS
from pokereval._base.rows import Batch, index_of
from pokereval._base.threads import Progress, run_chunks, sum_chunks
from pokereval._base.types import DaskArray, Floats, Lazy
from pokereval._cards.arguments import Shared, check_call
from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size, check_cards_left
from pokereval._equity.methods import sweep
from pokereval._equity.opponents import Opponents, OpponentsLike
from pokereval._equity.player_reader import KnownCards, ReadPlayer, read_players
from pokereval._equity.players import OpenPlayer, Undealable, seated
from pokereval._equity.spot import Spot, read_spot
from pokereval._native.equity.scorer import Wanted
from pokereval._ranges.combos import COMBO_COUNT
from pokereval._rules.games import two_card_game


def _histograms(
    batch: Batch,
    board: Shared,
    dead: Shared,
    opponents: Opponents,
    bins: int,
    game: str,
    workers: int | None,
    progress: Progress,
) -> Floats:
    rules, histograms = two_card_game(game), np.full((batch.count, COMBO_COUNT, bins), np.nan)
    line_ups, numbers = opponents.line_ups, batch.spread(opponents)

    @lru_cache(256)
    def opponent_of(number: int) -> ReadPlayer:
        ((_, name, given),) = line_ups.read(line_ups.entries[number])
        # One board is refused where it leaves the opponent no hand. Among many, it is NaN.
        shared, gone = (None, None) if batch.shape else (board.cards, dead.cards)
        read_spot(rules, ["random", given], shared, gone, names=("", name))
        return read_players(rules, {name: given}, Deck(rules.deck))[0][name]

    def spot_at(index: Index) -> Spot | None:
        given = opponent_of(int(numbers[index]))
        known = given.cards if isinstance(given, KnownCards) else b""
        deck = Deck(rules.deck)
        shared = deck.take(board.at(index), "the board")
        check_board_size(rules, len(shared), (3, 4))
        deck.take(dead.at(index), "the dead cards")
        check_cards_left(deck, 9 - len(shared))
        unseen = deck.left().translate(None, known)
        try:
            players = [OpenPlayer(b"", 2, unseen), seated(given, 2, unseen)]
        except Undealable:
            return None
        return None if known.translate(None, deck.left()) else Spot(rules, players, 2, shared, unseen)

    def work(start: int, stop: int) -> None:
        for row in range(start, stop):
            try:
                spot = spot_at(index_of(row, batch.shape))
            except PokerError:
                if batch.keeps_bad:
                    continue
                batch.refuse(row, spot_at)
            if spot:
                scorer = sweep.prepare(spot, Wanted.BY_COMBO, bins)
                lane_ns = spot.runouts * 9000 / scorer.parts
                found = sum_chunks(
                    scorer.count, scorer.parts, lane_ns, *((1, None) if batch.shape else (workers, progress))
                )
                in_all = found.sum(axis=1, keepdims=True)
                np.divide(found, in_all, out=histograms[row], where=in_all > 0)

    check_call(batch, rules, [(2, 3), (2, 4)], None, board, dead)
    if batch.keeps_bad and batch.shape and not opponents.shape:
        opponent_of(0)
    run_chunks(work, batch.count, 5e6, workers, progress if batch.shape else None)
    return histograms.reshape(*batch.shape, COMBO_COUNT, bins)


@overload
def equity_histograms(
    board: Lazy,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    bins: int = 50,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Lazy: ...
@overload
def equity_histograms(
    board: CardsLike,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    bins: int = 50,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats: ...
@public
def equity_histograms(
    board: CardsLike,
    *,
    opponents: OpponentsLike = "random",
    dead: CardsLike = None,
    bins: int = 50,
    game: str = "holdem",
    on_error: OnError = "raise",
    workers: int | None = None,
    progress: Progress = None,
) -> Floats | DaskArray:
    """Count how every two-card hand's equity on the river is spread over the runouts of one board or many.

    A runout weighs as much as the opponent's hands that it leaves possible.

    Parameters
    ----------
    board : cards
        Shape (..., 3 or 4): flops and turns.
    opponents : player or column, default "random"
        One opponent, as `equity_against` takes one: the same for all rows, or one a row.
    dead : cards, optional
        Cards that are out of the deck: one set for all rows, or one a row.
    bins : int, default 50
        The number of equal bins from 0 to 1. The last one includes 1.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    on_error : {"raise", "keep"}, default "raise"
        With "keep", a bad row gives NaN for every combo. A mistake in the call as a whole still raises.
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
    opposing = Opponents(opponents, two_card_game(game), most=1)
    arguments = {"board": Shared(board), "dead": Shared(dead, "the dead cards"), "opponents": opposing}
    options = {"bins": bins, "game": game, "workers": workers}
    histograms: Floats = bulk_call(
        _histograms,
        "board",
        arguments,
        {"progress": progress, **options},
        np.float64,
        (COMBO_COUNT, bins),
        on_error=on_error,
    )
    return histograms
