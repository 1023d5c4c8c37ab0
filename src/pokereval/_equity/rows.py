"""The one form of many questions: hands, a board, dead cards and a line-up of other players, by row."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from functools import lru_cache, partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import whole_number
from pokereval._base.errors import Index, PokerError, RangeError, within
from pokereval._base.limits import MOST_EXACT_NS
from pokereval._base.rows import Batch
from pokereval._base.threads import Progress, check_stopped, reporter, run_chunks, run_steps
from pokereval._base.types import Floats, Integers
from pokereval._cards.arguments import SEAT_NAMES, Hands, Seats, Shared, check_call
from pokereval._cards.checks import Deck
from pokereval._cards.names import PADDING
from pokereval._cards.sizes import check_board_size, check_cards_left, check_players
from pokereval._equity.player_reader import CardOrRangeError, read_player, read_players
from pokereval._equity.row_plans import LineUp, RowPlan, Settings, kept_row_plan
from pokereval._native.equity.rows import SpotRows, kind_parts
from pokereval._ranking.evaluators import evaluator

RowNumbers = NDArray[np.intp]

# Rows that are this quick are never refused, however many there are.
_QUICK_ROW_NS = 1e6


class LineUps(NamedTuple):
    """The line-up of each row is `read(entries[numbers[row]])`, which may raise. `numbers` broadcasts."""

    entries: Sequence[Any]
    read: Callable[..., LineUp]
    numbers: Integers = np.zeros((), np.int32)


def _split(keys: Integers, rows: RowNumbers) -> Iterator[tuple[int, RowNumbers]]:
    """Give each different key, with its rows."""
    if len(keys) == 1 or (keys == keys[0]).all():
        yield int(keys[0]), rows
        return
    order = np.argsort(keys, kind="stable")
    starts = [0, *(np.flatnonzero(np.diff(keys[order])) + 1).tolist()]
    for start, stop in zip(starts, [*starts[1:], len(keys)], strict=True):
        yield int(keys[order[start]]), rows[order[start:stop]]


class _Estimate:
    """The work of the rows seen so far, out of `count`."""

    def __init__(self, count: int) -> None:
        self.in_all_ns = self.slow_ns = self._once_ns = 0.0
        self._count, self._seen, self._kept_rows = count, 0, Counter[object]()

    def add(self, plan: RowPlan, group: object, rows: int) -> None:
        self._seen += rows
        counted: float = rows
        if plan.different_rows is not None:
            counted = min(rows, max(plan.different_rows - self._kept_rows[group], 0))
            self._kept_rows[group] += rows
        self.in_all_ns += counted * plan.cost_ns
        if plan.is_exact and plan.cost_ns > _QUICK_ROW_NS:
            self.slow_ns += counted * plan.cost_ns
            self._once_ns += counted * plan.cost_ns * (counted < rows)

    def of_all_slow_rows(self) -> float:
        """Take the rows not yet seen to be like the others. Hands that have begun to repeat cost no more."""
        return self._once_ns + (self.slow_ns - self._once_ns) * self._count / self._seen


class Questions:
    """`check_sizes` is told the sizes of a row's hands, and raises if the call does not take them."""

    def __init__(
        self,
        batch: Batch,
        settings: Settings,
        hands: Hands,
        board: Shared,
        dead: Shared,
        line_ups: LineUps,
        workers: int | None,
        progress: Progress,
        check_sizes: Callable[[list[int]], object] = len,
    ) -> None:
        workers = workers if workers is None else whole_number(workers, "workers", 1)
        settings = settings._replace(workers=workers, progress=reporter(progress)) if batch.count == 1 else settings
        self._batch, self._settings, self._check_sizes = batch, settings, check_sizes
        self._workers, self._progress = workers, progress
        self._hands, self._board, self._dead, self._line_ups = hands, board, dead, line_ups
        self._rows = SpotRows(evaluator(settings.game, False), hands.rows(batch), board.rows(batch), dead.rows(batch))
        self._numbers = self._order = None
        if len(line_ups.entries) > 1:
            self._numbers = np.broadcast_to(line_ups.numbers, batch.shape).ravel()
            # Rows are taken by line-up, so that each is prepared once however many there are.
            self._order = np.argsort(self._numbers, kind="stable")
        make = kept_row_plan if settings.game.has_combos and not settings.progress else RowPlan
        # An Omaha plan can hold hundreds of megabytes, so only those of the latest line-ups stay.
        self._plans_for: Callable[..., Callable[[int], RowPlan]] = lru_cache(3)(
            lambda line_up: lru_cache(256)(partial(make, settings, line_up))
        )
        self._only_plan: RowPlan | None = None
        self._is_one_line_up_kept = batch.keeps_bad and bool(batch.shape) and not line_ups.numbers.shape
        self.is_exact = True

    def _line_up(self, number: int) -> LineUp:
        return self._line_ups.read(self._line_ups.entries[number])

    def explain(self, index: Index) -> None:
        """Raise what is wrong with a row."""
        game, deck = self._settings.game, Deck(self._settings.game.deck)
        board = deck.take(self._board.at(index), "the board")
        if isinstance(self._hands, Seats):
            hands = dict(zip(SEAT_NAMES, self._hands.at(index), strict=False))
        else:
            hands = {"": self._hands.cards.values(index).rstrip(PADDING)}
        hands = {name: cards for name, cards in hands.items() if cards}
        self._check_sizes(list(map(len, hands.values())))
        size = read_players(game, {name: list(cards) for name, cards in hands.items()}, deck)[1] if hands else None
        deck.take(self._dead.at(index), "the dead cards")
        check_board_size(game, len(board), game.streets)
        row = np.array([np.ravel_multi_index(index, self._batch.shape) if index else 0], np.intp)
        line_up = self._line_up(0 if self._numbers is None else int(self._numbers[row[0]]))
        others = {other.name: other.given for other in line_up}
        try:
            size = read_players(game, others, deepcopy(deck) if self._settings.is_seated else Deck(game.deck), size)[1]
        except RangeError as error:
            raise (CardOrRangeError(*error.args) if self._settings.is_seated else error) from None
        check_players(len(hands) + len(others))
        known = len(board) + sum(map(len, hands.values()))
        check_cards_left(deck, size * (len(hands) + len(others)) + game.board_size - known)
        self._plans_for(line_up)(int(self._rows.kinds(row, b"")[0]))

    def _taken(self, start: int, stop: int) -> RowNumbers:
        return np.arange(start, stop) if self._order is None else self._order[start:stop]

    def _groups(self, start: int, stop: int) -> Iterator[tuple[int, int, RowPlan | None, RowNumbers]]:
        """Give the number of each line-up of some rows, each kind, its plan or None if it is bad, and its rows."""
        every = self._taken(start, stop)
        numbers = np.zeros(1, int) if self._numbers is None else self._numbers[every]
        for number, lined_up in _split(numbers, every):
            for kind, rows in _split(self._rows.kinds(lined_up, b""), lined_up):
                check_stopped()
                try:
                    self._check_sizes(kind_parts(kind)[0])
                    plan = self._plans_for(self._line_up(number))(kind) if kind else None
                except RangeError:
                    if self._is_one_line_up_kept:  # its ranges are at fault in every row
                        self._batch.refuse(int(rows[0]), self.explain)
                    plan = None
                except PokerError:
                    plan = None
                if plan and plan.held and self._settings.is_seated:
                    is_good = self._rows.kinds(rows, plan.held) != 0
                    if not is_good.all():
                        yield number, kind, None, rows[~is_good]
                        rows = rows[is_good]
                if len(rows):
                    yield number, kind, plan, rows

    def _check_call(self) -> None:
        """Where bad rows are kept, raise for a mistake that no row could escape."""
        game = self._settings.game
        sizes = product(game.own_sizes, game.streets) if game.has_board else product(range(1, 8), [0])
        has_hands = self._hands.cards.size and not self._settings.is_seated
        check_call(self._batch, game, sizes, self._hands if has_hands else None, self._board, self._dead)
        if self._is_one_line_up_kept:
            for other in self._line_up(0):
                with within(other.name):
                    read_player(game, other.given)

    def _survey(self) -> float:
        """Check every row, refuse a count that is too long, and estimate the work."""
        plans, bad_rows, adding = set[RowPlan](), list[int](), threading.Lock()
        estimate = _Estimate(self._batch.count)

        def work(start: int, stop: int) -> None:
            bad = []
            for number, kind, plan, rows in self._groups(start, stop):
                if plan is None:
                    bad.append(int(rows[0]))
                    continue
                with adding:
                    self.is_exact &= plan.is_exact
                    if len(plans) < 2:
                        plans.add(plan)
                    estimate.add(plan, (number, kind), len(rows))
                    if estimate.slow_ns > MOST_EXACT_NS and self._settings.stderr is None:
                        raise self._settings.refusal(estimate.of_all_slow_rows())
            if bad and self._order is None and not self._batch.keeps_bad:
                self._batch.refuse(min(bad), self.explain)
            bad_rows.extend(sorted(bad)[:1])

        run_chunks(work, self._batch.count, 30, self._workers)
        if bad_rows and not self._batch.keeps_bad:
            self._batch.refuse(min(bad_rows), self.explain)
        self._only_plan = plans.pop() if len(plans) == 1 and not bad_rows else None
        return estimate.in_all_ns

    def answer(self, width: int, seed: int, weights: Floats | None = None) -> Floats:
        """Give each row's shares, of its first `width` seats or by combo.

        `weights` gets the weight of the ways to deal the players' hands, which means nothing where a row is sampled.
        """
        self._check_call()
        batch, row_ns = self._batch, 50 + (self._survey() / self._batch.count if self._batch.count else 0)
        shares = np.empty((batch.count, width))

        def score(plan: RowPlan | None, rows: RowNumbers) -> int:
            if plan is None and batch.keeps_bad:
                shares[rows] = np.nan
                if weights is not None:
                    weights.reshape(batch.count, -1)[rows] = np.nan
                return len(rows)
            done = plan and plan.score(self._rows, rows, seed, batch.first_row, shares, weights)
            return done or batch.refuse(rows[0], self.explain)

        def step(start: int, stop: int) -> int:
            if self._only_plan:
                return score(self._only_plan, self._taken(start, stop))
            for _, _, plan, rows in self._groups(start, stop):
                while len(rows):
                    check_stopped()
                    rows = rows[score(plan, rows) :]
            return stop - start

        reports_itself = self._settings.progress and self._only_plan and self._only_plan.is_by_spot
        run_steps(step, batch.count, row_ns, self._workers, None if reports_itself else self._progress)
        return shares.reshape(*batch.shape, width)
