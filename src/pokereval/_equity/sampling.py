"""Equity from seeded random deals, with its standard error.

The ranged hands are drawn once for a set of several deals, since they are the slow part. Only sets are independent, so
the error comes from the spread between sets. All sums are integers, so the order of adding them does not matter.
"""

from math import ceil, sqrt
from numbers import Real

import numpy as np

from pokereval._base.errors import PokerError, quoted
from pokereval._base.limits import LEAST_STDERR
from pokereval._base.threads import Progress, reporter, run_chunks
from pokereval._cards.names import PADDING
from pokereval._equity.joint_ranges import joint_ranges
from pokereval._equity.players import Holdings, RangePlayer
from pokereval._equity.result import Equity, equity_from
from pokereval._equity.spot import Spot
from pokereval._native.equity.counter import POT
from pokereval._native.equity.sampler import SETS, Sampler
from pokereval._ranking.lookup import evaluators
from pokereval._rules.games import Game

_FIRST_SETS = 16 * SETS
_MOST_ROUNDS = 256


def checked_stderr(stderr: object) -> float:
    if isinstance(stderr, bool) or not isinstance(stderr, Real) or not LEAST_STDERR <= float(stderr) <= 1:
        raise PokerError(f"stderr must be a number from {LEAST_STDERR:g} to 1, not {quoted(stderr)}")
    return float(stderr)


def ranges_of(spot: Spot) -> dict[int, Holdings]:
    """List the players' ranges. One that weighs every live hand alike is left out, and dealt as a random hand."""
    return {
        number: player.holdings
        for number, player in enumerate(spot.players)
        if isinstance(player, RangePlayer) and not player.is_any_hand(len(spot.unseen), spot.own_size)
    }


def deal_ns(game: Game, players: int, size: int) -> float:
    """Estimate the time to deal and score one runout."""
    return 3 + players * (1.5 if size == 2 else 3 * size) * (2 if game.low_order else 1)


class _Sample:
    def __init__(self, spot: Spot, seed: int, workers: int | None, progress: Progress) -> None:
        ranges = ranges_of(spot)
        joint, fit_rate = joint_ranges(ranges)
        boards = [board for board in (spot.board, spot.second_board) if board is not None]
        rows = [board.ljust(spot.game.board_size, PADDING) for board in boards]
        layout = b"".join(rows + [player.known.ljust(spot.own_size, PADDING) for player in spot.players])
        shape = len(boards), spot.game.board_size
        self.sampler = Sampler(*evaluators(spot.game), len(spot.players), shape, layout, spot.gone, joint)
        self.pot, self.has_low = len(boards) * POT, spot.game.low_order is not None
        self.seed, self.workers, self.report = seed, workers, reporter(progress)
        self.set_ns = 3 * len(ranges) / fit_rate
        self.deal_ns = len(boards) * deal_ns(spot.game, len(spot.players), spot.own_size)
        # The usual optimum for two-stage sampling. The cards to come matter less on each street.
        has_free_cards = layout.count(PADDING) > spot.own_size * len(ranges)
        spread_within = {5: 4, 2: 1, 1: 0.5, 0: 0.2}[spot.to_come] if has_free_cards else 0
        self.rounds = min(max(round(sqrt(spread_within * self.set_ns / self.deal_ns)), 1), _MOST_ROUNDS)
        self.blocks = self.sets = self.deals = self.squared_sizes = 0
        # By player: the seven rows of totals, each set's shares squared, and its shares times its deals.
        self.totals = np.zeros((len(spot.players), 9), object)

    def add(self, sets: int, rounds: int, planned_deals: int) -> None:
        def work(start: int, stop: int) -> list[tuple[int, ...]]:
            return self.sampler.run(self.seed, self.blocks + start, min(stop * SETS, sets) - start * SETS, rounds)

        def report(done: int, total: int) -> None:
            if self.report and done < total:
                self.report(self.deals + done * SETS * rounds, planned_deals)

        blocks = -(-sets // SETS)
        for chunk in run_chunks(work, blocks, SETS * (self.set_ns + rounds * self.deal_ns), self.workers, report):
            self.totals += np.array([(*sums, sums[0] * rounds) for sums in chunk], object)
        self.blocks, self.sets = self.blocks + blocks, self.sets + sets
        self.deals, self.squared_sizes = self.deals + sets * rounds, self.squared_sizes + sets * rounds**2

    def errors(self) -> list[float]:
        """Never below one set's worth, since an outcome that was not seen may still be that likely."""
        deals, sets, errors = self.deals, self.sets, []
        for shares, *_, squares, sized in self.totals:
            spread = squares * deals**2 - 2 * shares * sized * deals + shares**2 * self.squared_sizes
            errors.append(max(sqrt(spread * sets / (max(sets - 1, 1) * deals**4 * self.pot**2)), 1 / (sets + 1)))
        return errors

    def result(self) -> Equity:
        if self.report:
            self.report(self.deals, self.deals)
        rates = np.array(self.totals.T[:7] / self.deals, float)
        rates[0] /= self.pot
        return equity_from(rates, self.has_low, np.array(self.errors()), False, self.deals)


def sample(spot: Spot, stderr: float, trials: int | None, seed: int, workers: int | None, progress: Progress) -> Equity:
    run = _Sample(spot, seed, workers, progress)
    if trials is not None:
        rounds = min(run.rounds, max(trials // _FIRST_SETS, 1))
        run.add(trials // rounds, rounds, trials)
        run.add(trials % rounds, 1, trials)
        return run.result()
    sets = _FIRST_SETS
    planned = max(sets, ceil(0.25 / stderr**2 / run.rounds))
    while True:
        run.add(sets, run.rounds, planned * run.rounds)
        excess = max(run.errors()) / stderr
        if excess <= 1:
            return run.result()
        planned = ceil(run.sets * excess**2 * 1.002) + SETS
        # The spread is only roughly known at first, so stop short of the estimate and look again.
        sets = min(planned - run.sets, 63 * run.sets)
