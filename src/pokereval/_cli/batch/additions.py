"""The kinds of column that a batch adds."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from pokereval._base.frames import Column, Marks
from pokereval._base.rows import Batch, Explain
from pokereval._cards.arguments import Hands, Shared
from pokereval._cards.frames import stack_columns
from pokereval._cards.names import NO_CARD
from pokereval._cards.notation import Notation
from pokereval._cards.text import checked, format_cards
from pokereval._cards.unchecked import Cards
from pokereval._equity.opponents import Opponents
from pokereval._equity.opposed import OpposedSpots
from pokereval._equity.player_cells import SeatedPlayers
from pokereval._equity.request import Request
from pokereval._equity.seats import SeatedSpots
from pokereval._holdings.classes import classify, names_by_number
from pokereval._native.equity.spot import Output
from pokereval._ranking.best_hands import evaluate_many
from pokereval._ranking.bulk import explain_hand
from pokereval._rules.games import BOARD_SIZES, Game


class Spots(NamedTuple):
    """Some rows of a file."""

    row_count: int
    first_row: int
    hands: list[Cards]  # by seat
    written: list[Column | None]  # each seat's column, which may hold ranges; None where several are joined
    board: Cards
    dead: Cards
    opponents: Column | str | None


class Added(NamedTuple):
    """Some new columns. `explain` raises what is wrong with a row that has no answer, if anything is."""

    columns: list[pa.Array]
    unanswered: Marks
    explain: Explain


class Equities:
    """Each seat's equity against the other seats, or one seat's against unknown hands."""

    def __init__(self, game: Game, seats: list[str], stderr: float | None, seed: int, keeps_bad: bool) -> None:
        self._game, self._keeps_bad = game, keeps_bad
        output = Output.EVERY_SHARE if len(seats) > 1 else Output.FIRST_SHARE
        self._request = Request(output).sampled(stderr, None)._replace(seed=seed)
        self.fields = [(f"{seat}_equity", pa.float64()) for seat in seats]

    def add(self, spots: Spots, workers: int | None) -> Added:
        is_seated = len(self.fields) > 1
        arguments: dict[str, Any] = {"board": Shared(spots.board), "dead": Shared(spots.dead, "the dead cards")}
        if is_seated:
            arguments["hands"] = SeatedPlayers(stack_columns(spots.hands, spots.row_count), self._game, spots.written)
        else:
            arguments |= {"hands": Hands(spots.hands[0]), "opponents": Opponents(spots.opponents, self._game)}
        batch = Batch("spot", arguments, spots.first_row, self._keeps_bad)
        rows = (SeatedSpots if is_seated else OpposedSpots)(
            batch, game=self._game.name, request=self._request, **arguments
        )
        shares = rows.answer(workers, False).reshape(spots.row_count, -1)
        unanswered = np.isnan(shares[:, 0])
        return Added([pa.array(column, mask=unanswered) for column in shares.T], unanswered, rows.explain)


class BestHand:
    """One hand's rank, name and cards that play, on the main side or the low. They are empty before the flop."""

    def __init__(self, game: Game, low: bool, wild: str | None) -> None:
        self._game, self._low, self._wild, prefix = game, low, wild, "low_" if low else ""
        self.fields = [
            (f"{prefix}rank", pa.int16()),
            (f"{prefix}name", pa.string()),
            (f"{prefix}best_five", pa.string()),
        ]

    def _is_preflop(self, own: Cards, board: Cards, rows: NDArray[np.intp]) -> Marks:
        """Mark those of some rows that are whole hands, with no more of a board than comes before the flop."""
        keeping, game = Notation(keeps_bad=True), self._game
        early = [size for size in game.streets if size not in BOARD_SIZES]
        hands, boards = own.array[rows], board.array[rows]
        fits = np.isin((hands != NO_CARD).sum(axis=1), game.own_sizes) & np.isin((boards != NO_CARD).sum(axis=1), early)
        # Sorting moves the padding between the two parts to the end.
        together = np.sort(np.hstack([hands, boards]), axis=1)[:, :8]
        for cards in (hands, boards, together):
            fits &= (checked(cards, notation=keeping).array == cards).all(axis=1)
        return np.asarray(fits & (together >= game.deck.start).all(axis=1))

    def add(self, spots: Spots, workers: int | None) -> Added:
        game, own, board = self._game, spots.hands[0], spots.board
        hands = evaluate_many(
            own, board, game=game.name, low=self._low, wild=self._wild, on_error="keep", workers=workers
        )
        ranks = np.asarray(hands.rank)
        unanswered, is_empty = ranks < 0, ranks <= 0
        columns = [pa.array(ranks, mask=unanswered)]
        columns += [pa.array(texts, pa.string(), mask=is_empty) for texts in (hands.names(), format_cards(hands.cards))]
        if game.has_board and board.shape and len(rows := np.flatnonzero(unanswered)):
            unanswered[rows] = ~self._is_preflop(own, board, rows)
        own_cards, shared = Hands(own), Shared(board)
        own_cards.take(own)
        shared.take(board)
        return Added(columns, unanswered, partial(explain_hand, game, own_cards, shared))


class Labels:
    """One seat's class and draws, by name. They are empty before the flop, and for a seat with no known hand."""

    def __init__(self, game: Game, seat: int, prefix: str) -> None:
        self._game, self._seat = game, seat
        self.fields = [(f"{prefix}{name}", pa.string()) for name in ("made", "draws")]
        self._names = [pa.array(names) for names in names_by_number()]

    def add(self, spots: Spots, workers: int | None) -> list[pa.Array]:
        found = classify(spots.hands[self._seat], spots.board, game=self._game.name, on_error="keep", workers=workers)
        is_empty = np.asarray(found.made) < 0
        numbered = zip(self._names, (found.made, found.draws), strict=True)
        return [names.take(pa.array(numbers, mask=is_empty)) for names, numbers in numbered]
