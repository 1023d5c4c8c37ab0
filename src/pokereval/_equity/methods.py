"""Makes each game's planner, and each of its methods when a spot first wants it."""

from collections.abc import Callable

from pokereval._base.once import once
from pokereval._equity import long_spots
from pokereval._equity.levels import levels
from pokereval._equity.lookup import has_match_ups, lane_lookup, lanes, runout_counter
from pokereval._native.equity.assignments import Assignments, KnownHands
from pokereval._native.equity.boardless import Boardless
from pokereval._native.equity.costs import MethodName
from pokereval._native.equity.double_board import DoubleBoard
from pokereval._native.equity.histograms import RiverSweeps
from pokereval._native.equity.levels import ComboLevels
from pokereval._native.equity.method import Method
from pokereval._native.equity.omaha import Blockers, OmahaList, OmahaUnknown
from pokereval._native.equity.omaha_classes import OmahaClasses
from pokereval._native.equity.planner import Planner
from pokereval._native.equity.runout_ranks import RunoutRanks
from pokereval._native.equity.sampling import Sampling
from pokereval._native.equity.three_way import ThreeRanges, TwoOpponents
from pokereval._native.equity.two_random import TwoRandom
from pokereval._ranking.evaluators import evaluators
from pokereval._rules.games import Game

_BUILDERS: dict[MethodName, Callable[[Game], Method]] = {
    MethodName.KNOWN_HANDS: lambda game: KnownHands(runout_counter(game)),
    MethodName.ASSIGNMENTS: lambda game: Assignments(runout_counter(game)),
    MethodName.COMBO_LEVELS: lambda game: ComboLevels(levels(game)),
    MethodName.THREE_RANGES: lambda game: ThreeRanges(levels(game)),
    MethodName.TWO_OPPONENTS: lambda game: TwoOpponents(levels(game), lanes(game)),
    MethodName.TWO_RANDOM: lambda game: TwoRandom(levels(game), lanes(game)),
    MethodName.RUNOUT_RANKS: lambda game: RunoutRanks(lane_lookup(game.order, False).flop),
    MethodName.OMAHA_UNKNOWN: lambda game: OmahaUnknown(lanes(game)),
    MethodName.OMAHA_LIST: lambda game: OmahaList(),
    MethodName.OMAHA_CLASSES: lambda game: OmahaClasses(),
    MethodName.BLOCKERS: lambda game: Blockers(),
    MethodName.COMPLETIONS: lambda game: Boardless(False),
    MethodName.SWEPT_COMPLETIONS: lambda game: Boardless(True),
    MethodName.DOUBLE_BOARD: lambda game: DoubleBoard(),
    MethodName.RIVER_SWEEPS: lambda game: RiverSweeps(),
    MethodName.SAMPLING: lambda game: Sampling(),
}


@once
def planner(game: Game, looks_up: bool = True) -> Planner:
    """Without `looks_up`, heads-up spots before the flop are counted, as the lookup's own entries are."""
    looks_up &= has_match_ups(game)
    return Planner(game, evaluators(game), looks_up, lambda name: _BUILDERS[name](game), long_spots)
