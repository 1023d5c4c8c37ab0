"""Settles arrays of hands."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._arguments import as_array
from pokereval._cards.checks import refuse_row
from pokereval._cards.reading import CardsLike
from pokereval._errors import Index, PotError, within
from pokereval._frames import check_same_order
from pokereval._games import Game, game_named
from pokereval._lazy import is_lazy, map_blocks
from pokereval._native.settling import settle_rows
from pokereval._parallel import run_chunks
from pokereval._pots.amounts import Chip, Rake, exact
from pokereval._pots.settle import settle
from pokereval._seats import Seating


def _array(values: Any, name: str, kinds: str, wanted: str) -> NDArray[Any]:
    array = as_array(values, name, PotError)
    if array.dtype.kind in "OUT" and "f" in kinds:
        with within(name):
            array = np.array([float(exact(value)) for value in array.flat]).reshape(array.shape)
    if array.dtype.kind not in kinds and array.size:
        raise PotError(f"{name} must be {wanted}, not {array.dtype}")
    return array


class StakedTables:
    """Many tables with their bets, antes and folds, each a view with a row for every table."""

    def __init__(
        self,
        game: Game,
        bets: Any,
        hands: CardsLike,
        board: CardsLike,
        antes: Any,
        folded: Any,
        kinds: str,
        button: Any = -1,
    ) -> None:
        check_same_order(bets=bets, hands=hands, board=board, antes=antes, folded=folded, button=button)
        self.buttons = _array(button, "button", "iu", "a seat number, or one a table")
        wanted = "numbers" if "f" in kinds else "integers that fit int64 (count in cents, or use settle)"
        given = {"bets": _array(bets, "bets", kinds, wanted)}
        if antes is not None:
            given["antes"] = _array(antes, "antes", kinds, wanted)
        if folded is not None:
            given["folded"] = _array(folded, "folded", "b", "one True or False a seat")
        shapes = {name: array.shape[:-1] for name, array in given.items()}
        self.seating = Seating(game, hands, board, None, **shapes, buttons=self.buttons.shape)
        for name, array in given.items():
            if array.shape[-1:] != (self.seating.seats,):
                raise PotError(f"{name} has shape {array.shape}, but the hands have {self.seating.seats} seats")
        self.bets = self.seating.spread(given["bets"])
        self.antes = self.seating.spread(given.get("antes", np.zeros((), np.int64)))
        self.folded = self.seating.spread(given.get("folded", np.zeros((), bool)))

    def rows(self, start: int, stop: int, dtype: type) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.bool_]]:
        rows = self.seating.rows
        return (
            rows(self.bets, start, stop, dtype),
            rows(self.antes, start, stop, dtype),
            rows(self.folded, start, stop, bool),
        )


def settle_many(
    bets: Any,
    hands: CardsLike,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    folded: Any = None,
    antes: Any = None,
    button: Any = -1,
    rake: Rake | None = None,
    workers: int | None = None,
) -> Any:
    """The payouts of `settle` for many hands: integer bets (n, seats) give int64 (n, seats).

    >>> pe.settle_many([[50, 120, 120]], [["AsAd", "KsKd", "QsQd"]], "2c 7d 9h Js 3c").tolist()
    [[150, 140, 0]]
    """
    terms = Chip(1).rake_terms(rake)
    rules = game_named(game)
    if is_lazy(bets, hands, board, folded, antes, button):
        cards, stakes = {"hands": hands, "board": board}, {"bets": bets, "antes": antes, "folded": folded}
        return map_blocks(
            settle_many, np.int64, cards, stakes, {"button": button}, game=game, rake=rake, workers=workers
        )
    tables = StakedTables(rules, bets, hands, board, antes, folded, "iu", button)
    seating, buttons = tables.seating, tables.buttons
    if buttons.dtype == np.uint64:
        # Or the largest would wrap around to the seats that count from the end.
        buttons = np.minimum(buttons, np.uint64(2**63 - 1))
    buttons = seating.spread(buttons, 0)
    payouts = np.empty((seating.count, seating.seats), np.int64)

    def explain(index: Index) -> None:
        held, shared = seating.table(index)
        settle(
            tables.bets[index],
            [list(own) for own in held],
            list(shared),
            game=game,
            folded=tables.folded[index],
            antes=tables.antes[index],
            button=buttons[index],
        )

    def work(start: int, stop: int) -> None:
        amounts, dealers = tables.rows(start, stop, np.int64), seating.rows(buttons, start, stop, np.int64)
        if (row := settle_rows(seating.deals, start, *amounts, dealers, terms, payouts[start:stop])) >= 0:
            refuse_row("table", row, seating.shape, explain)

    run_chunks(work, seating.count, 40 * (seating.seats + 1), workers)
    return payouts.reshape(*seating.shape, seating.seats)
