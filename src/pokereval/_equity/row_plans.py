"""How rows of one kind are answered, against one line-up."""

from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from functools import cached_property, lru_cache
from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import RangeError, within
from pokereval._base.limits import MOST_EXACT_NS
from pokereval._base.threads import Progress, check_stopped
from pokereval._base.types import Floats
from pokereval._cards.checks import Deck
from pokereval._cards.sizes import check_board_size, check_cards_left, check_players
from pokereval._equity.joint_ranges import checked_joint_ranges
from pokereval._equity.methods.plan import Plan
from pokereval._equity.planner import TooLong, count, exact_plans, in_order, too_long, whole_ns
from pokereval._equity.player_reader import KnownCards, PlayerLike, hashable, read_players, stated_size
from pokereval._equity.players import OpenPlayer, Player, Undealable, seated
from pokereval._equity.sampling import Sampling, ranges_of, sample
from pokereval._equity.spot import Spot, seat_players
from pokereval._native.equity.counter import POT
from pokereval._native.equity.rows import RowScorer, SpotRows, kind_parts
from pokereval._native.equity.scorer import Scorer, Wanted
from pokereval._ranges.combos import COMBO_COUNT
from pokereval._rules.games import Game

# A compiled row cannot stop for Ctrl-C, so one that would take longer is made into a spot, which can.
_LONGEST_ROW_NS = 30e6
_SPOT_NS = 100_000
_RARE_FIT_NS = 1e9  # the longest count of a row whose ranges fit together too rarely to be sampled
# Rows of one hand and no other cards often repeat, so up to this size each hand is counted only once.
_LARGEST_KEPT = 4


class Other(NamedTuple):
    """A player who is not one of a row's known hands."""

    seat: int
    name: str
    given: PlayerLike


LineUp = tuple[Other, ...]


def line_up_of(game: Game, players: Iterable[tuple[int, str, object]]) -> LineUp:
    """Each player comes with a seat and a name."""
    line_up = []
    for seat, name, given in players:
        with within(name):
            line_up.append(Other(seat, name, hashable(game, given)))
    return tuple(line_up)


class Settings(NamedTuple):
    """What holds for every row of a call."""

    game: Game
    wanted: Wanted
    stderr: float | None = None  # without one, every row is counted
    # Whether the line-up is part of each row, as its hands are. A known card of theirs that the row has too is then an
    # error, and ranges that can never be dealt give NaN. For opponents it is the other way round.
    is_seated: bool = False
    # For a row that is made into a spot. They are the caller's only where there is no other row.
    workers: int | None = 1
    progress: Progress = None

    def refusal(self, cost_ns: float) -> Exception:
        by_combo = self.wanted == Wanted.BY_COMBO
        return too_long(
            cost_ns,
            "ask for less, or sample with equity_against" if by_combo else "give a stderr, such as 0.005, to sample",
        )


def _thinned(player: Player, spot: Spot, unseen: int) -> Player:
    """Make a player like one of a spot, with as many hands as fewer unseen cards would leave."""
    missing, thinned = spot.own_size - len(player.known), copy(player)
    thinned.hand_count = -(-player.hand_count * comb(unseen, missing) // comb(len(spot.unseen), missing))
    return thinned


def _weight_scale(spot: Spot) -> float:
    """Give what turns a spot's total of shares into the weight of the ways to deal its hands."""
    return prod(player.scale for player in spot.players) / (POT * spot.runouts_of_a_deal)


class RowPlan:
    """Raises what is wrong with the line-up, or with every row of the kind. `cost_ns` is for one row."""

    def __init__(self, settings: Settings, line_up: LineUp, kind: int) -> None:
        self._settings, self._line_up, self._kind, game = settings, line_up, kind, settings.game
        sizes, board_size, dead_count = kind_parts(kind)
        check_board_size(game, board_size, game.streets)
        size, deck = None, Deck(game.deck)
        for known in sizes:
            size = stated_size(game, KnownCards(b"", known), size)
        self._given, size = read_players(game, {other.name: other.given for other in line_up}, deck, size)
        check_players(len(sizes) + len(line_up))
        self.held, left = bytes(game.deck).translate(None, deck.left()), deck.left()
        check_cards_left(deck, dead_count + size * (len(sizes) + len(line_up)) - len(self.held) + game.board_size)

        self.cost_ns, self.is_exact, self._scale = 1.0, True, 0.0
        self.different_rows: float | None = None  # about how many, where each is counted only once
        self._plan: Plan | None = None
        self._sampler: Scorer | None = None
        self._is_kept = not board_size and not dead_count and len(sizes) <= 1 and sum(sizes) <= _LARGEST_KEPT
        try:
            self._alone: Spot | None = Spot(game, seat_players(self._given, size, left), size, b"", left)
        except RangeError:
            if not settings.is_seated:
                raise
            self._alone = None
            return
        if len(line_up) > 1 and not settings.is_seated:
            _, names, given = zip(*line_up, strict=True)
            checked_joint_ranges(ranges_of(self._alone), names, given)

        # Plans read how many cards and hands there are, and not which. Cards of all suits make a usual board.
        cards = bytes(sorted(left, key=lambda card: card % 5))
        board, cards, hands = cards[:board_size], cards[board_size:], list[bytes]()
        for known in sizes:
            hands, cards = [*hands, cards[:known]], cards[known:]
        unseen = cards[dead_count:]
        others = [_thinned(player, self._alone, len(unseen)) for player in self._alone.players]
        self._typical = Spot(game, [*(OpenPlayer(hand, size, unseen) for hand in hands), *others], size, board, unseen)
        self._scale = _weight_scale(self._typical)
        self._choose(sum(sizes))

    def _choose(self, own_cards: int) -> None:
        def is_compiled(plan: Plan) -> bool:
            return plan.is_by_row and plan.cost_ns < _LONGEST_ROW_NS

        def row_ns(plan: Plan) -> float:
            return plan.cost_ns if is_compiled(plan) else _SPOT_NS + whole_ns(plan)

        plan = min(exact_plans(self._typical, self._settings.wanted), key=row_ns)
        self.cost_ns, self._plan = row_ns(plan), plan if is_compiled(plan) else None
        if self._settings.stderr and self.cost_ns > 10_000:
            try:
                sampling = Sampling(self._typical, self._settings.stderr)
            except Undealable:  # a row's own cards may change that
                sampling = None
            if (cost_ns := sampling.cost_ns if sampling else _RARE_FIT_NS) < self.cost_ns:
                self.cost_ns, self.is_exact, self._plan = cost_ns, False, None
                self._sampler = sampling.sampler if sampling and cost_ns < _LONGEST_ROW_NS else None
        self._is_kept &= self.is_exact
        if self._is_kept:
            alike = {2: 7.8, 3: 12.5, 4: 16.4}.get(own_cards, 1) if self._is_symmetric else 1
            self.different_rows = comb(len(self._settings.game.deck), own_cards) / alike

    @property
    def is_by_spot(self) -> bool:
        return bool(self._alone and not (self._plan or self._sampler))

    @cached_property
    def _is_symmetric(self) -> bool:
        return self._alone is not None and len(self._alone.symmetries()) == 24

    def _spot(self, hands: tuple[bytes, ...], board: bytes, unseen: bytes) -> Spot:
        size = self._typical.own_size
        others = [seated(player, size, unseen) for player in self._given.values()]
        return Spot(
            self._settings.game, [*(OpenPlayer(own, size, unseen) for own in hands), *others], size, board, unseen
        )

    def _by_spot(self, hands: tuple[bytes, ...], board: bytes, unseen: bytes, stream: int) -> tuple[Floats, float]:
        check_stopped()
        settings = self._settings
        try:
            if not self._alone:
                raise Undealable
            spot = self._spot(hands, board, unseen)
            if self.is_exact:
                return count(
                    spot, settings.wanted, MOST_EXACT_NS, settings.workers, settings.progress
                ).ravel(), _weight_scale(spot)
            with suppress(Undealable):
                return sample(spot, settings.stderr or 1, None, stream, settings.workers, settings.progress).equity, 0
            with suppress(TooLong):
                return count(spot, settings.wanted, _RARE_FIT_NS, settings.workers).ravel(), 0
            raise Undealable
        except TooLong as error:
            raise settings.refusal(error.cost_ns) from None
        except Undealable:
            return np.zeros(2 * COMBO_COUNT), 0

    @cached_property
    def _scorer(self) -> RowScorer:
        settings, (sizes, _, _) = self._settings, kind_parts(self._kind)
        plan, players, is_by_combo = self._plan, len(sizes) + len(self._line_up), settings.wanted == Wanted.BY_COMBO
        scorer = plan.prepare(in_order(self._typical, plan), settings.wanted) if plan else self._sampler
        is_faint = self._alone and prod(player.least_weight for player in self._alone.players) < 1e-250
        memo = None
        if self._alone and self._is_kept:
            memo = np.full((comb(52, sum(sizes)), 2 * COMBO_COUNT if is_by_combo else players), -1.0)
        return RowScorer(
            self._kind,
            scorer,
            plan.order if plan else list(range(players)),
            [other.seat for other in self._line_up],
            self.held,
            is_by_combo,
            self.cost_ns,
            1e-250 if is_faint else 0,
            memo,
            memo is not None and self._is_symmetric,
        )

    def score(
        self,
        rows: SpotRows,
        numbers: NDArray[np.intp],
        seed: int,
        first_row: int,
        shares: Floats,
        weights: Floats | None,
    ) -> int:
        """As RowScorer.score. The scorer keeps no hold on this plan, or both would wait for the garbage collector."""
        return self._scorer.score(rows, numbers, seed, first_row, shares, weights, self._scale, self._by_spot)


# A plan for two cards is small, and keeping it makes a loop of single rows quick.
kept_row_plan = lru_cache(256)(RowPlan)
