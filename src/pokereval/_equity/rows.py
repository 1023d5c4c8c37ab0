"""The one form of many questions: hands, a board, dead cards and a line-up of other players, by row."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import whole_number
from pokereval._base.errors import CardError, Index, PokerError, RangeError
from pokereval._base.limits import MOST_EXACT_NS
from pokereval._base.rows import Batch
from pokereval._base.threads import Progress, check_stopped, reporter, run_steps, sum_chunks
from pokereval._base.types import Floats, Integers
from pokereval._cards.arguments import SEAT_NAMES, Hands, Seats, Shared
from pokereval._cards.checks import Deck
from pokereval._cards.names import PADDING
from pokereval._cards.sizes import check_board_size, check_cards_left, check_players
from pokereval._equity.row_plans import LineUp, RowPlan, Terms, kept_row_plan
from pokereval._equity.spot import read_players
from pokereval._native.equity.rows import SpotRows, kind_parts
from pokereval._ranking.lookup import evaluator
from pokereval._rules.games import STREETS

Numbers = NDArray[np.intp]

# Rows that are this quick are never refused, however many there are.
_QUICK_ROW_NS = 1e6


class _UnreadableSeat(CardError, RangeError):
    """Text that is neither cards nor a range, and may have been meant as either."""


class LineUps(NamedTuple):
    """The line-up of each row is `read(entries[numbers[row]])`, which may raise. `numbers` broadcasts."""

    entries: Sequence[Any]
    read: Callable[..., LineUp]
    numbers: Integers = np.zeros((), np.int32)


def _split(keys: Integers, rows: Numbers) -> Iterator[tuple[int, Numbers]]:
    """Give each different key, with its rows."""
    if len(keys) == 1 or (keys == keys[0]).all():
        yield int(keys[0]), rows
        return
    order = np.argsort(keys, kind="stable")
    starts = [0, *(np.flatnonzero(np.diff(keys[order])) + 1).tolist()]
    for start, stop in zip(starts, [*starts[1:], len(keys)], strict=True):
        yield int(keys[order[start]]), rows[order[start:stop]]


class Questions:
    """`check_sizes` is told the sizes of a row's hands, and raises if the call does not take them."""

    def __init__(
        self,
        batch: Batch,
        terms: Terms,
        hands: Hands,
        board: Shared,
        dead: Shared,
        line_ups: LineUps,
        workers: int | None,
        progress: Progress,
        check_sizes: Callable[[list[int]], object] = len,
    ) -> None:
        workers = workers if workers is None else whole_number(workers, "workers", 1)
        terms = terms._replace(workers=workers, progress=reporter(progress)) if batch.count == 1 else terms
        self._batch, self._terms, self._check_sizes = batch, terms, check_sizes
        self._workers, self._progress = workers, progress
        self._hands, self._board, self._dead, self._line_ups = hands, board, dead, line_ups
        self._rows = SpotRows(evaluator(terms.game, False), hands.rows(batch), board.rows(batch), dead.rows(batch))
        self._numbers = self._order = None
        if len(line_ups.entries) > 1:
            self._numbers = np.broadcast_to(line_ups.numbers, batch.shape).ravel()
            # Rows are taken by line-up, so that each is prepared once however many there are.
            self._order = np.argsort(self._numbers, kind="stable")
        is_kept = terms.game.has_combos and not terms.progress
        self._make_plan: Callable[..., RowPlan] = lru_cache(64)(partial(kept_row_plan if is_kept else RowPlan, terms))
        self._only_plan: RowPlan | None = None
        self.is_exact = True

    def _line_up(self, number: int) -> LineUp:
        return self._line_ups.read(self._line_ups.entries[number])

    def explain(self, index: Index) -> None:
        """Raise what is wrong with a row."""
        game, deck = self._terms.game, Deck(self._terms.game.deck)
        board = deck.take(self._board.at(index), "the board")
        if isinstance(self._hands, Seats):
            hands = dict(zip(SEAT_NAMES, self._hands.at(index), strict=False))
        else:
            hands = {"": self._hands.cards.values(index).rstrip(PADDING)}
        hands = {name: cards for name, cards in hands.items() if cards}
        self._check_sizes(list(map(len, hands.values())))
        size = read_players(game, {name: list(cards) for name, cards in hands.items()}, deck)[1] if hands else None
        deck.take(self._dead.at(index), "the dead cards")
        check_board_size(game, len(board), STREETS)
        row = np.array([np.ravel_multi_index(index, self._batch.shape) if index else 0], np.intp)
        line_up = self._line_up(0 if self._numbers is None else int(self._numbers[row[0]]))
        others = {other.name: other.given for other in line_up}
        try:
            size = read_players(game, others, deepcopy(deck) if self._terms.is_seated else Deck(game.deck), size)[1]
        except RangeError as error:
            raise (_UnreadableSeat(*error.args) if self._terms.is_seated else error) from None
        check_players(len(hands) + len(others))
        known = len(board) + sum(map(len, hands.values()))
        check_cards_left(deck, size * (len(hands) + len(others)) + game.board_size - known)
        self._make_plan(line_up, int(self._rows.kinds(row, b"")[0]))

    def _taken(self, start: int, stop: int) -> Numbers:
        return np.arange(start, stop) if self._order is None else self._order[start:stop]

    def _groups(self, start: int, stop: int) -> Iterator[tuple[int, int, RowPlan | None, Numbers]]:
        """Give the number of each line-up of some rows, each kind, its plan or None if it is bad, and its rows."""
        every = self._taken(start, stop)
        numbers = np.zeros(1, int) if self._numbers is None else self._numbers[every]
        for number, lined_up in _split(numbers, every):
            for kind, rows in _split(self._rows.kinds(lined_up, b""), lined_up):
                check_stopped()
                try:
                    self._check_sizes(kind_parts(kind)[0])
                    plan = self._make_plan(self._line_up(number), kind) if kind else None
                except PokerError:
                    plan = None
                yield number, kind, plan, rows

    def _survey(self) -> float:
        """Check every row, refuse a count that is too long, and estimate the work."""
        kept_rows: Counter[tuple[int, int]] = Counter()
        plans, bad_rows, adding = set[RowPlan](), list[int](), threading.Lock()

        def work(start: int, stop: int) -> Floats:
            costs_ns, bad = np.zeros(2), []  # of quick or sampled rows, and of the rest
            for number, kind, plan, rows in self._groups(start, stop):
                if plan is None:
                    bad.append(int(rows[0]))
                    continue
                if plan.held and self._terms.is_seated:
                    bad += rows[self._rows.kinds(rows, plan.held) == 0][:1].tolist()
                counted = float(len(rows))
                with adding:
                    self.is_exact &= plan.is_exact
                    plans.update([plan][: 2 - len(plans)])
                    if plan.different_rows is not None:
                        counted = min(counted, max(plan.different_rows - kept_rows[number, kind], 0))
                        kept_rows[number, kind] += len(rows)
                costs_ns[int(plan.is_exact and plan.cost_ns > _QUICK_ROW_NS)] += counted * plan.cost_ns
            if bad and self._order is None:
                self._batch.refuse(min(bad), self.explain)
            bad_rows.extend(sorted(bad)[:1])
            return costs_ns

        quick_ns, slow_ns = sum_chunks(work, self._batch.count, 30, self._workers, None).tolist()
        if bad_rows:
            self._batch.refuse(min(bad_rows), self.explain)
        if slow_ns > MOST_EXACT_NS and self._terms.stderr is None:
            raise self._terms.refusal(slow_ns)
        self._only_plan = plans.pop() if len(plans) == 1 else None
        return float(quick_ns + slow_ns)

    def answer(self, width: int, seed: int, weights: Floats | None = None) -> Floats:
        """Give each row's shares, of its first `width` seats or by combo.

        `weights` gets the weight of the ways to deal the players' hands, which means nothing where a row is sampled.
        """
        batch, row_ns = self._batch, 50 + (self._survey() / self._batch.count if self._batch.count else 0)
        shares = np.empty((batch.count, width))

        def score(plan: RowPlan | None, rows: Numbers) -> int:
            done = plan and plan.scorer.score(self._rows, rows, seed, batch.first_row, shares, weights, plan.unit)
            return done or batch.refuse(rows[0], self.explain)

        def step(start: int, stop: int) -> int:
            if self._only_plan:
                return score(self._only_plan, self._taken(start, stop))
            for _, _, plan, rows in self._groups(start, stop):
                while len(rows):
                    check_stopped()
                    rows = rows[score(plan, rows) :]
            return stop - start

        reports_itself = self._terms.progress and self._only_plan and self._only_plan.is_by_spot
        run_steps(step, batch.count, row_ns, self._workers, None if reports_itself else self._progress)
        return shares.reshape(*batch.shape, width)
