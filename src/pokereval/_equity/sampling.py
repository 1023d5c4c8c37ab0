"""Equity from seeded random deals, with its standard error.

The ranged hands are drawn once for a set of several deals, and the sets of a unit are spread evenly over the ranges.
Only units are independent, so the error comes from the spread between units.
"""

from math import ceil, sqrt
from numbers import Real

import numpy as np

from pokereval._base.errors import PokerError, quoted
from pokereval._base.limits import LEAST_STDERR
from pokereval._base.threads import Progress, reporter, sum_chunks
from pokereval._base.types import Floats
from pokereval._cards.dealing import seed_word
from pokereval._equity.joint_ranges import joint_ranges
from pokereval._equity.players import Holdings, RangePlayer
from pokereval._equity.result import Equity, equity_from
from pokereval._equity.spot import Spot
from pokereval._native.equity.counter import POT
from pokereval._native.equity.sampler import SETS, Sampler
from pokereval._native.equity.scorer import Wanted

_FIRST_UNITS = 512
_MOST_ROUNDS = 256


def checked_stderr(stderr: object) -> float:
    if isinstance(stderr, bool) or not isinstance(stderr, Real) or not LEAST_STDERR <= float(stderr) <= 1:
        raise PokerError(f"stderr must be a number from {LEAST_STDERR:g} to 1, not {quoted(stderr)}")
    return float(stderr)


def sampling_options(stderr: float | None, seed: int | None) -> dict[str, float | None]:
    """Check the arguments that let rows be sampled. The seed becomes a word, which every part of a call shares."""
    if stderr is None:
        return {"stderr": None, "seed": 0 if seed is None else seed_word(seed)}
    return {"stderr": checked_stderr(stderr), "seed": seed_word(seed)}


def ranges_of(spot: Spot) -> dict[int, Holdings]:
    """List the players' ranges. One that weighs every live hand alike is left out, and dealt as a random hand."""
    return {
        number: player.holdings
        for number, player in enumerate(spot.players)
        if isinstance(player, RangePlayer) and not player.is_any_hand
    }


class Sampling:
    """How a spot is sampled. Raises Undealable if its ranges almost never fit together."""

    def __init__(self, spot: Spot, stderr: float) -> None:
        game, ranges, self.boards = spot.game, ranges_of(spot), 1 if spot.second_board is None else 2
        joint, fit_rate = joint_ranges(ranges)
        self.has_ranges = bool(ranges)
        free = sum(spot.own_size - len(player.known) for player in spot.players) - spot.own_size * len(ranges)
        stride = self.boards * spot.to_come or free
        self.set_ns = 2 + len(ranges) * (spot.own_size + 2.5 / fit_rate)
        hand_ns = (1.5 * spot.own_size if game.must_play else 1.5) * (2 if game.low_order else 1)
        self.round_ns = 0.5 * stride + self.boards * len(spot.players) * hand_ns
        # The usual optimum for two-stage sampling. The cards to come matter less on each street, and more rounds of
        # one shuffle cancel more of their luck.
        whole_shuffle = (len(spot.unseen) - spot.own_size * len(ranges)) // stride if stride else 1
        spread_within = {5: 30, 4: 20, 2: 6, 1: 2, 0: 1}[spot.to_come] if stride else 0
        best = round(sqrt(spread_within * self.set_ns / self.round_ns)) if ranges else whole_shuffle
        self.rounds = min(max(whole_shuffle if whole_shuffle < 2 * best < 4 * whole_shuffle else best, 1), _MOST_ROUNDS)
        self.sampler = Sampler(spot, Wanted.OUTCOMES, joint, self.rounds, stderr)
        self.cost_ns = 1000 + ceil(0.25 / stderr**2 / SETS) * SETS * (self.set_ns / self.rounds + self.round_ns)


class _Sample:
    def __init__(self, sampling: Sampling, seed: int, workers: int | None, progress: Progress) -> None:
        self.sampling, self.seed, self.workers, self.report = sampling, seed, workers, reporter(progress)
        self.blocks = self.sets = self.units = self.deals = self.squared_sizes = 0
        # The last row of the totals has each unit's shares squared. `sized` has its shares times its deals.
        self.totals = self.sized = np.zeros(())

    def span_for(self, sets: float) -> int:
        """Choose the most sets for a unit that still leave enough units to measure their spread."""
        return min(1 << max(int(sets) // _FIRST_UNITS, 1).bit_length() - 1, SETS) if self.sampling.has_ranges else 1

    def add(self, units: int, span: int, rounds: int, planned_deals: int) -> None:
        def work(start: int, stop: int) -> Floats:
            count = min(stop * SETS, sets) - start * SETS
            return self.sampling.sampler.run(self.seed, self.blocks + start, count, rounds, span)

        def report(done: int, total: int) -> None:
            if self.report and done < total:
                self.report(self.deals + done * SETS * rounds, planned_deals)

        if sets := units * span:
            blocks, block_ns = -(-sets // SETS), SETS * (self.sampling.set_ns + rounds * self.sampling.round_ns)
            totals = sum_chunks(work, blocks, block_ns, self.workers, report)
            self.totals, self.sized = self.totals + totals, self.sized + totals[0] * span * rounds
            self.blocks, self.sets, self.units = self.blocks + blocks, self.sets + sets, self.units + units
            self.deals += sets * rounds
            self.squared_sizes += units * (span * rounds) ** 2

    def errors(self) -> Floats:
        """Never below one set's worth, since an outcome that was not seen may still be that likely."""
        mean = self.totals[0] / self.deals
        spread = np.maximum(self.totals[-1] - 2 * mean * self.sized + mean * mean * float(self.squared_sizes), 0)
        errors: Floats = np.sqrt(spread * self.units / max(self.units - 1, 1)) / (
            self.deals * self.sampling.boards * POT
        )
        return np.maximum(errors, 1 / (self.sets + 1))


def sample(spot: Spot, stderr: float, trials: int | None, seed: int, workers: int | None, progress: Progress) -> Equity:
    sampling = Sampling(spot, stderr)
    run, rounds = _Sample(sampling, seed, workers, progress), sampling.rounds
    if trials is not None:
        rounds = min(rounds, max(trials // (8 * _FIRST_UNITS), 1))
        span = run.span_for(trials // rounds)
        run.add(trials // (rounds * span), span, rounds, trials)
        run.add(trials % (rounds * span), 1, 1, trials)
    else:
        planned = 0.1 / stderr**2 / rounds  # sets
        span = run.span_for(planned / 4)
        units = max(_FIRST_UNITS, 8 * _FIRST_UNITS // span)
        while units:
            run.add(units, span, rounds, max(ceil(planned), run.sets + units * span) * rounds)
            excess = float(run.errors().max()) / stderr
            planned = run.sets * excess**2 * 1.002 + SETS
            # The spread is only roughly known at first, so stop short of the estimate and look again.
            units = 0 if excess <= 1 else min(ceil((planned - run.sets) / span), 7 * run.units)
    if run.report:
        run.report(run.deals, run.deals)
    errors = run.errors()
    run.totals[-1, 0] = run.deals
    return equity_from(run.totals, spot.game.low_order is not None, errors, sampling.boards)
