"""Tables: many hands at once under the same referee, for self-play."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._base.arguments import as_array, whole_number
from pokereval._base.errors import IllegalAction, PokerError, PotError, quoted
from pokereval._base.exports import public
from pokereval._base.limits import MOST_CHIPS
from pokereval._base.threads import run_chunks
from pokereval._base.types import Bytes, Longs
from pokereval._cards.dealing import seed_word
from pokereval._native.table.many import SUMMARY_NAMES, HandArray
from pokereval._pots.amounts import Rake
from pokereval._ranking.lookup import evaluators
from pokereval._table.dealing import filled, resample_word
from pokereval._table.play import CALL, FOLD, RAISE, Play
from pokereval._table.referee import make_bet, refusal
from pokereval._table.setup import Setup, check_setup, posted_blinds, read_setup
from pokereval._table.table import Table

Item = TypeVar("Item", bound=np.generic)


def _read_only(array: NDArray[Item]) -> NDArray[Item]:
    """Make a view that no flag can make writable, since the referee trusts these arrays."""
    return np.lib.stride_tricks.as_strided(array, writeable=False)


def _read_stacks(stacks: ArrayLike, n: int) -> Longs:
    given = as_array(stacks, "stacks", PotError)
    if given.dtype.kind not in "iu" or given.shape[:-1] not in ((), (n,)) or not given.ndim:
        raise PotError(
            f"stacks are whole chips that fit int64, of shape (seats,) or ({n}, seats), not {quoted(stacks)}"
        )
    rows = np.atleast_2d(given)
    for table in np.flatnonzero(
        (rows < 0).any(axis=1) | (rows.sum(axis=1, dtype=np.float64) > 0.999 * MOST_CHIPS)
    ).tolist():
        if rows[table].min() < 0 or sum(rows[table].tolist()) > MOST_CHIPS:
            _refuse(
                PotError(f"no stack may be negative, and more than {MOST_CHIPS:,} chips would overflow int64"),
                given,
                table,
            )
    return np.array(np.broadcast_to(rows, (n, rows.shape[1])), np.int64, order="C")


def _refuse(error: PokerError, stacks: NDArray[Any], table: int) -> NoReturn:
    error._place("table", (table,) if stacks.ndim > 1 else ())
    raise error


def _with_stacks(setup: Setup, stacks: Longs, button: int = -1) -> Setup:
    blinds = posted_blinds(setup.table_blinds, int(np.count_nonzero(stacks)))
    return check_setup(setup._replace(stacks=tuple(stacks.tolist()), blinds=blinds, button=button))


@public
class Tables:
    """Many tables that take one action each at every step, for self-play. Amounts are whole chips.

    When a hand ends, its table deals again from the starting stacks with the button moved on, so every table always has
    a seat to act. The arrays are read-only views that `step` updates. The shuffle is fast, not cryptographic.

    Parameters
    ----------
    n : int
        The number of tables.
    stacks : array_like of int
        Shape (seats,) or (n, seats). Two seats of each table must have more than the blinds and antes.
    blinds : sequence of int, default (1, 2)
        The small blind, the big blind and any straddles.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    limit : {"no-limit", "pot-limit", "fixed-limit"}, default "no-limit"
        The betting limit.
    ante : int, default 0
        What every player antes.
    big_blind_ante : int, default 0
        What the big blind antes for the whole table.
    hole_count : int, optional
        The number of own cards; by default, the fewest that the game deals.
    rake : Rake, optional
        What the house takes.
    seed : int, optional
        Makes the result repeatable. By default the operating system's entropy is used.

    Attributes
    ----------
    FOLD : int
        The action that folds, -1.
    CALL : int
        The action that checks or calls, 0. Any action above it is a total to raise to.
    to_act, button, street, pot, to_call : ndarray of int64
        Shape (n,). The street runs from 0 to 3.
    min_raise_to, max_raise_to : ndarray of int64
        Shape (n,). Both are 0 where raising is closed.
    stacks, bets, street_bets : ndarray of int64
        Shape (n, seats): the chips behind, and those put in during the hand and the street.
    folded : ndarray of bool
        Shape (n, seats). An empty seat counts as folded.
    hole : ndarray of uint8
        Shape (n, k): the cards of the seat to act.
    board : ndarray of uint8
        Shape (n, 5), padded with NO_CARD.

    Raises
    ------
    PotError
        If the amounts make no game, are not whole chips, or could overflow int64.

    Examples
    --------
    >>> tables = pe.Tables(1000, [200] * 3, seed=1)
    >>> net, done = tables.step(pe.Tables.FOLD)
    >>> net, done = tables.step(np.full(1000, pe.Tables.FOLD))
    >>> bool(done.all()), net[0].tolist(), int(tables.button[0])
    (True, [-1, 1, 0], 0)
    """

    FOLD = -1
    CALL = 0
    to_act: Longs
    button: Longs
    street: Longs
    pot: Longs
    to_call: Longs
    min_raise_to: Longs
    max_raise_to: Longs
    stacks: Longs
    bets: Longs
    street_bets: Longs
    folded: NDArray[np.bool_]
    hole: Bytes
    board: Bytes

    def __init__(
        self,
        n: int,
        stacks: ArrayLike,
        *,
        blinds: Sequence[int] = (1, 2),
        game: str = "holdem",
        limit: str = "no-limit",
        ante: int = 0,
        big_blind_ante: int = 0,
        hole_count: int | None = None,
        rake: Rake | None = None,
        seed: int | None = None,
    ) -> None:
        starts = _read_stacks(stacks, whole_number(n, "n", 1))
        setup = read_setup(
            starts[0].tolist(), blinds=blinds, game=game, limit=limit, ante=ante, big_blind_ante=big_blind_ante,
            button=-1, hole_count=hole_count, seed=None, chip=None, rake=rake, auto_show=True,
        )  # fmt: skip
        self._prepare(setup, starts, None)
        run_chunks(partial(self._hands.deal_first, seed_word(seed, "tables")), len(starts), 300, None)

    def _prepare(self, setup: Setup, starts: Longs, origin: Play | None) -> None:
        """`setup` has the terms of every hand but one that is copied from `origin`."""
        if type(setup.chip.size) is not int or setup.chip.size != 1:
            raise PotError("Tables count in whole chips: give every amount as an integer, in cents if need be")
        forced = max(setup.table_blinds) + setup.antes[0] + setup.big_blind_ante
        for table in np.flatnonzero((starts > min(forced, MOST_CHIPS)).sum(axis=1) < 2).tolist():
            _refuse(PotError(f"two seats must have more than the {forced:,} of the blinds and antes"), starts, table)
        counts, firsts = np.unique(np.count_nonzero(starts, axis=1), return_index=True)
        setups: dict[int, object] = {
            int(count): _with_stacks(setup, starts[first]) for count, first in zip(counts, firsts, strict=True)
        }
        self._setup, self._starts, self._origin, self._stepping = setup, starts, origin, threading.Lock()
        self._hands = hands = HandArray(setups, evaluators(setup.game), starts)
        arrays = {"folded": hands.folded, "hole": hands.hole, "board": hands.board}
        for name, array in (
            *zip(SUMMARY_NAMES, hands.summary, strict=True),
            *zip(("stacks", "bets", "street_bets"), hands.by_seat(), strict=True),
            *arrays.items(),
        ):
            setattr(self, name, _read_only(cast(NDArray[Any], array)))

    @classmethod
    def from_table(cls, table: Table, n: int, *, seat: int, seed: int | None = None) -> "Tables":
        """Copy one table many times, dealing anew all that one seat cannot see, for rollouts.

        The first hand of each copy keeps the table's posts, bomb pot, boards and runs. Later hands have none.

        Parameters
        ----------
        table : Table
            A table in whole chips, with a seat to bet.
        n : int
            The number of copies.
        seat : int
            The seat whose view stays the same.
        seed : int, optional
            Makes the result repeatable. Whatever it is, the new cards are independent of the hidden ones.

        Returns
        -------
        Tables
            The copies. Their first `net` is over the whole hand, with what had been put in before.

        Raises
        ------
        IllegalAction
            If no seat is to bet.
        PotError
            If the amounts are not whole chips, or fewer than two seats had more than the blinds and antes.
        """
        if not isinstance(table, Table):
            raise TypeError(f"from_table takes a Table, not {quoted(table)}")
        origin = table._play.seen_by([table._seat(seat)])
        first = origin.setup
        if origin.to_bet is None or first.unknown_stacks:
            raise refusal(
                origin, "make tables of this one", "a stack is unknown" if first.unknown_stacks else "no seat is to bet"
            )
        if len(first.clockwise) * first.hole_count + 8 * first.boards * (first.runs if first.is_history else 1) > len(
            first.game.deck
        ):
            raise PokerError("the deck is too small to deal this history anew")
        origin.setup = first._replace(seed=None, resamples=first.resamples + 1)
        antes, blinds = (first.common_ante,) * len(first.stacks), first.table_blinds or first.blinds
        setup = Setup(*first[:6], antes, False, *first[8:12], auto_show=True, table_blinds=blinds)
        tables = object.__new__(cls)
        tables._prepare(setup, _read_stacks(first.stacks, whole_number(n, "n", 1)), origin)
        tables._hands.copy_rules(origin)
        unseen, word = (
            bytes(first.game.deck).translate(None, origin.deck),
            seed_word(resample_word(seed, first.resamples)),
        )
        run_chunks(partial(tables._hands.copy_hand, origin, unseen, word), n, 400, None)
        return tables

    def step(self, actions: ArrayLike, workers: int | None = None) -> tuple[Longs, NDArray[np.bool_]]:
        """Take one action at every table.

        Parameters
        ----------
        actions : int or array_like of int
            For all tables or for each: FOLD, CALL, or the total to raise to.
        workers : int, optional
            The most threads to use; by default, every core once the job is large enough. No result depends on it.

        Returns
        -------
        net : ndarray of int64
            Shape (n, seats): what each seat won or lost where a hand ended, and 0 elsewhere.
        done : ndarray of bool
            Shape (n,): whether a hand ended. The table has then dealt the next.

        Raises
        ------
        IllegalAction
            If an action is not legal. Its `index` is that of the first such table, and no table changes.
        """
        given, count = as_array(actions, "actions"), len(self._starts)
        if given.dtype.kind not in "iu" or given.shape not in ((), (count,)):
            raise PokerError(
                f"actions are integers, one for all or of shape ({count},), not {given.dtype} of shape {given.shape}"
            )
        # A copy, so that what is played is what was checked. The largest uint64 must not wrap round to a fold.
        chosen = np.empty(count, np.int64)
        chosen[:] = np.minimum(given, np.uint64(MOST_CHIPS)) if given.dtype == np.uint64 else given
        net, done = np.zeros(self._starts.shape, np.int64), np.zeros(count, bool)
        with self._stepping:
            if (table := self._hands.first_illegal(chosen)) >= 0:
                try:
                    make_bet(self._play(table), RAISE, int(chosen[table]))
                except IllegalAction as error:
                    error._place("table", (table,))
                    raise
            logs: list[int] = []
            try:
                run_chunks(
                    lambda start, stop: logs.append(self._hands.step(chosen, net, done, start, stop)),
                    count,
                    60,
                    workers,
                )
            finally:
                self._hands.make_room(max(logs, default=0))
        return net, done

    def _play(self, table: int) -> Play:
        """Play one table's hand again, with a log of its events."""
        deck, actions, is_copied, word = self._hands.history_of(table)
        if is_copied and self._origin:
            play = self._origin.copy()
            play.deck = deck
        else:
            setup = _with_stacks(self._setup, self._starts[table], int(self.button[table]))
            # Only the cards that a hand needs have been shuffled.
            dealt = deck[: len(setup.clockwise) * setup.hole_count + 8]
            play = Play(setup, filled(dealt, setup.game.deck, word))
        for action in actions:
            play.act(RAISE if action > 0 else FOLD if action else CALL, action, True)
        return play

    def table(self, i: int) -> Table:
        """Copy one table's hand as it stands.

        Parameters
        ----------
        i : int
            Which table. A negative number counts from the end.

        Returns
        -------
        Table
            A copy, with the same cards to come.

        Raises
        ------
        PokerError
            If there is no such table.
        """
        if not -len(self) <= (number := whole_number(i, "i")) < len(self):
            raise PokerError(f"there is no table {quoted(number)}: the tables are 0 to {len(self) - 1}")
        with self._stepping:
            return Table._of(self._play(number % len(self)))

    def __len__(self) -> int:
        return len(self._starts)

    def __reduce__(self) -> NoReturn:
        raise TypeError("Tables cannot be pickled or copied: make them in each process, or save each table(i)")

    def __repr__(self) -> str:
        return (
            f"<Tables: {len(self):,} of {self._setup.limit} {self._setup.game.name}, with {self._starts.shape[1]} "
            "seats>"
        )
