"""Hands the rows of any call on many spots to the compiled loop."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._base.arguments import whole_number
from pokereval._base.errors import Index, PokerError
from pokereval._base.limits import MOST_EXACT_NS, MOST_PLAYERS
from pokereval._base.progress import part_of, watching
from pokereval._base.rows import Batch
from pokereval._base.threads import Progress
from pokereval._base.types import Floats
from pokereval._cards.arguments import Hands, Shared, check_call
from pokereval._cards.checks import Deck
from pokereval._equity.cells import PlayerNumbers
from pokereval._equity.faults import Named, take_players
from pokereval._equity.long_spots import OR_SAMPLE, TooLong
from pokereval._equity.lookup import has_match_ups, runout_counter
from pokereval._equity.methods import planner
from pokereval._equity.passes import Passes, RowNumbers
from pokereval._equity.player_cells import PlayerCells
from pokereval._equity.players import read_player
from pokereval._equity.request import Request
from pokereval._equity.result import table_width
from pokereval._native.cards.rows import Rows
from pokereval._native.equity.players import Player
from pokereval._native.equity.rows import NotSurveyed, SpotRows
from pokereval._native.equity.spot import Output
from pokereval._native.equity.stakes import StakeRows
from pokereval._native.pots.showdown import Deals
from pokereval._ranking.evaluators import evaluators
from pokereval._rules.games import dealt_game

_NO_SEATS = np.zeros((0, 4), np.uint8)
_LONGEST_ROW_NS = 20e6  # that is counted in one go, which cannot stop for Ctrl-C
# The most ranges that are listed at once. One of Omaha's can take hundreds of megabytes.
_MOST_COMBO_RANGES, _MOST_OMAHA_RANGES = 2000, 4


class Spots:
    """The rows of a call. A seat has cards among the `hands`, or else one of the `players`, by its number from 1."""

    way_out = OR_SAMPLE

    def __init__(
        self,
        batch: Batch,
        request: Request,
        hands: NDArray[Any] | None,
        game: str,
        board: Shared,
        dead: Shared,
        second_board: Shared | None = None,
        numbers: PlayerNumbers | None = None,
        players: Sequence[object] = (),
    ) -> None:
        self.batch, self.game, self.dead, self._players = batch, dealt_game(game), dead, players
        self.boards = [board, second_board] if second_board else [board]
        hands = _NO_SEATS if hands is None else hands
        self.request = request._replace(seats=hands.shape[-2] if numbers is None else numbers.shape[-1])
        # As bytes, the numbers are read in blocks and broadcast just as cards are.
        self._seats = hands, _NO_SEATS if numbers is None else numbers[..., None].view(np.uint8)
        self.has_unanswered = False

    def explain(self, index: Index) -> None:
        """Raise what is wrong with a row, if anything is."""

    def stakes(self, start: int, stop: int) -> StakeRows | None:
        return None

    def boards_at(self, index: Index) -> Named:
        return {board.part: list(board.at(index)) for board in self.boards}

    def check_call(self, hands: Hands | None = None) -> None:
        """Where bad rows are kept, raise for a mistake that no row could escape."""
        game, board_sizes = self.game, self.request.board_sizes
        sizes = product(game.own_sizes, board_sizes) if game.has_board else product(range(1, 8), [0])
        has_cards_alone = hands and hands.cards.size and not (isinstance(hands, PlayerCells) and hands.players)
        check_call(self.batch, game, sizes, hands if has_cards_alone else None, *self.boards, self.dead)
        if isinstance(hands, PlayerCells) and self.batch.keeps_bad and self.batch.shape and not hands.shape:
            take_players(game, hands.players_at(()), Deck(game.deck))

    def _read_player(self, given: object) -> Player | None:
        with suppress(PokerError):
            return read_player(self.game, given)
        return None

    def find_ranges(self) -> NDArray[np.bool_]:
        """Say, by the number of a player, whether it is a range."""
        return np.array([False, *(bool(player and player.lister) for player in map(self._read_player, self._players))])

    def _in_bulk(self, hands: Rows, dead: Rows, boards: list[Rows]) -> object:
        """Give what answers whole blocks of plain rows at once, where the call is of a kind that may have those."""
        request, game = self.request, self.game
        is_plain = request.output == Output.EVERY_SHARE and not (request.with_weights or request.size or dead.width)
        if not is_plain or len(boards) > 1 or not 2 <= hands.hands == request.seats <= MOST_PLAYERS:
            return None
        if game.has_board and boards[0].width >= game.board_size:
            return Deals(*evaluators(game), hands, boards[0], game.streets)
        is_heads_up = hands.hands == hands.hand_size == 2
        return runout_counter(game) if has_match_ups(game) and is_heads_up and not boards[0].width else None

    def _rows(self, group: RowNumbers | None, first_row: int) -> SpotRows:
        """Hand all the rows, or a group of them, to the compiled loop."""
        batch, players = self.batch, self._players
        arrays = [*self._seats, self.dead.array, *(board.array for board in self.boards)]
        axes, shape = [2, 2, 1, 1, 1], batch.shape
        if group is not None:
            at, shape = np.unravel_index(group, batch.shape), group.shape
            arrays = [np.broadcast_to(a, batch.shape + a.shape[-n:])[at] for a, n in zip(arrays, axes, strict=False)]
            used, renumbered = np.unique(np.append(0, arrays[1].view(np.uint32)), return_inverse=True)
            arrays[1] = renumbered[1:].astype(np.uint32).view(np.uint8).reshape(arrays[1].shape)
            players = [players[number - 1] for number in used[1:]]
        hands, numbers, dead, *boards = (Rows(a, shape, n) for a, n in zip(arrays, axes, strict=False))
        request = self.request
        if batch.count > 1:
            request = request._replace(longest_ns=_LONGEST_ROW_NS)
        return SpotRows(
            planner(self.game),
            request,
            (hands, numbers, dead, *boards),
            map(self._read_player, players),
            batch.count if group is None else len(group),
            batch.first_row + first_row,
            batch.keeps_bad,
            self._in_bulk(hands, dead, boards),
        )

    def _groups(self) -> list[RowNumbers]:
        """Where the rows have too many ranges between them, part them into groups that have few."""
        most = _MOST_COMBO_RANGES if self.game.has_combos else _MOST_OMAHA_RANGES
        if len(self._players) <= most or self._seats[1].ndim == 2 or self.batch.count < 2:
            return []
        if (is_range := self.find_ranges()).sum() <= most:
            return []
        numbers = np.broadcast_to(self._seats[1].view(np.uint32)[..., 0], (*self.batch.shape, self.request.seats))
        ranges = (numbers * is_range[numbers]).reshape(self.batch.count, -1)
        groups = np.unique(ranges, axis=0, return_inverse=True)[1].ravel() // (most // 2)
        order = np.argsort(groups, kind="stable")
        return np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)

    def _passes(self, rows: SpotRows) -> Passes:
        return Passes(rows, self.request, self.stakes, lambda row: self.batch.refuse(row, self.explain))

    def _answer_groups(self, groups: list[RowNumbers], workers: int | None, progress: Progress) -> Floats:
        bad_rows, slow_ns, cost_ns = [], 0.0, 0.0
        for group in groups:
            passes = self._passes(rows := self._rows(group, 0))
            cost_ns += passes.gather().cost_ns
            if (bad_row := passes.survey(True)) is not None:
                bad_rows.append(group[bad_row])
            slow_ns, cost_ns = slow_ns + rows.slow_ns, cost_ns + rows.different_rows_ns + rows.other_rows_ns
        if bad_rows:
            self.batch.refuse(min(bad_rows), self.explain)
        if slow_ns > MOST_EXACT_NS and self.request.always_counted_ns == inf:
            raise TooLong(slow_ns)
        count, done = self.batch.count, 0
        out = np.empty((count, rows.out.shape[1]))
        with watching(progress, cost_ns, workers) as report:
            for group in groups:
                rows = self._rows(group, done)
                self._passes(rows).answer(workers, part_of(report, done, len(group), count), True)
                out[group], done = rows.out, done + len(group)
                self.has_unanswered |= rows.has_unanswered
        return out

    def _answer_all(self, workers: int | None, progress: Progress) -> Floats:
        if groups := self._groups():
            return self._answer_groups(groups, workers, progress)
        rows = self._rows(None, 0)
        try:
            self._passes(rows).answer(workers, progress, False)
        except NotSurveyed:
            self._passes(rows := self._rows(None, 0)).answer(workers, progress, True)
        self.has_unanswered = rows.has_unanswered
        return rows.out

    def check_work(self) -> None:
        """Raise now if `answer` would refuse the rows as too much work."""
        passes = self._passes(self._rows(None, 0))
        try:
            passes.gather()
            passes.survey(True)
        except TooLong as error:
            raise error.refusal(self.way_out) from None

    def answer(self, workers: int | None, progress: Progress) -> Floats:
        """Give each row's answer, as _native/equity/answers.pxd describes it."""
        if workers is not None:
            whole_number(workers, "workers", 1)
        self.check_call()
        try:
            with watching(progress, total=self.batch.count) as report:
                out = self._answer_all(workers, report)
        except TooLong as error:
            raise error.refusal(self.way_out) from None
        inner = {Output.DETAILS: table_width(self.game), Output.HISTOGRAMS: self.request.bins}.get(self.request.output)
        return out.reshape(*self.batch.shape, *((out.shape[1] // inner, inner) if inner else out.shape[1:]))
