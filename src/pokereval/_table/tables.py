"""Tables: many hands at once under the same referee, for self-play."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._base.arguments import as_array, clipped_to_int64, whole_number
from pokereval._base.errors import PokerError, PotError, quoted
from pokereval._base.exports import public
from pokereval._base.limits import MOST_PLAYERS
from pokereval._base.types import Bytes, Integers, Longs
from pokereval._cards.dealing import seed_word
from pokereval._pots.amounts import Rake
from pokereval._table import learning
from pokereval._table.arguments import read_setup
from pokereval._table.checkpoints import Checkpoint, from_checkpoint, to_checkpoint
from pokereval._table.dealing import resample_word
from pokereval._table.learning import FractionLike, Observations
from pokereval._table.plays import Plays
from pokereval._table.table import Table


def _read_stacks(stacks: ArrayLike, n: int, seats: int | None = None) -> Integers:
    """Give one row, or one for each table."""
    given = as_array(stacks, "stacks", PotError)
    is_shaped = given.ndim and given.shape[:-1] in ((), (n,)) and seats in (None, given.shape[-1])
    if given.dtype.kind not in "iu" or not is_shaped:
        shapes = f"({seats or 'seats'},) or ({quoted(n)}, {seats or 'seats'})"
        raise PotError(f"stacks are whole chips that fit int64, of shape {shapes}, not {quoted(stacks)}")
    return np.atleast_2d(given)


@public
class Tables:
    """Many tables that take one action each at every step, for self-play. Amounts are whole chips.

    When a hand ends, its table deals again from the starting stacks with the button moved on, so every table always has
    a seat to act. The arrays are read-only, and keep their values after a step. The shuffle is fast, not
    cryptographic. A pickle, or a copy made by the `copy` module, plays on as the original does, later deals included.

    Parameters
    ----------
    n : int
        The number of tables, up to 100 million.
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
    holes : ndarray of uint8
        Shape (n, seats, k): every seat's cards, for a critic and never for a policy. An empty seat's are NO_CARD.
    board : ndarray of uint8
        Shape (n, 5), padded with NO_CARD.

    Raises
    ------
    PotError
        If the amounts make no game, are not whole chips, or could overflow int64.
    PokerError
        If the tables do not fit in memory.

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
    holes: Bytes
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
        count = whole_number(n, "n", 1)
        rows = _read_stacks(stacks, count)
        # Plays checks the real stacks, and names the table at fault.
        two_players = [int(seat < 2) for seat in range(rows.shape[1])]
        setup = read_setup(
            two_players if 2 <= len(two_players) <= MOST_PLAYERS else rows[0].tolist(), blinds=blinds, game=game,
            limit=limit, ante=ante, big_blind_ante=big_blind_ante, hole_count=hole_count, rake=rake,
        )  # fmt: skip
        self._plays = Plays(count, setup, rows, seed_word(seed, "tables"))
        self._plays.replay()

    @classmethod
    def from_table(cls, table: Table, n: int, *, seat: int, seed: int | None = None) -> Tables:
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
        word = seed_word(resample_word(seed, origin.setup.dealing.resamples))
        origin.setup = setup = origin.setup.resampled_by(None)
        tables = object.__new__(cls)
        tables._plays = Plays(whole_number(n, "n", 1), setup, np.array([setup.seating.stacks]), word, origin)
        tables._plays.replay()
        return tables

    def observe(self, out: Observations | None = None, workers: int | None = None) -> Observations:
        """Describe each table as the seat to act knows it, for a policy. No hidden card has any effect on it.

        Parameters
        ----------
        out : ndarray of float32, optional
            An array to fill, such as an earlier result or a slice of a buffer.
        workers : int, optional
            The most threads to use; by default, every core once the job is large enough. No result depends on it.

        Returns
        -------
        ndarray of float32
            Shape (n, 122 + 12 * seats): the own cards, the board, the price of playing on, and for each seat from the
            actor's on its stack, state, place and betting. The manual has the layout.

        Raises
        ------
        PokerError
            If `out` has another shape or type.

        Examples
        --------
        >>> tables = pe.Tables(1000, [200] * 6, seed=1)
        >>> seen = tables.observe()
        >>> seen.shape, np.flatnonzero(seen[0, :52]).tolist() == sorted(tables.hole[0])
        ((1000, 194), True)
        """
        with self._plays.lock:
            return learning.observations(self._plays, out, workers)

    def choices(self, fractions: Iterable[FractionLike] = (0.5, 1.0)) -> tuple[Longs, NDArray[np.bool_]]:
        """List the same few actions at each table, for a policy with one output for each.

        The columns are: fold; check or call; a raise by each fraction of the pot after calling, rounded down and kept
        within the bounds; and the largest raise.

        Parameters
        ----------
        fractions : sequence of float, default (0.5, 1.0)
            Up to 100 sizes of raise. Each is taken as the nearest ratio whose denominator is at most a million.

        Returns
        -------
        actions : ndarray of int64
            Shape (n, 3 + len(fractions)), as `step` takes them. Where raising is closed, the raises are CALL.
        legal : ndarray of bool
            The same shape. It is false for a fold where checking is allowed, and for a repeat of an earlier column.

        Raises
        ------
        PokerError
            If a fraction is not a number from 0 to a million.

        Examples
        --------
        >>> actions, legal = pe.Tables(1000, [200] * 6, limit="pot-limit").choices()
        >>> actions[0].tolist(), legal[0].tolist()
        ([-1, 0, 4, 7, 7], [True, True, True, True, False])
        """
        ratios = learning.read_fractions(fractions)
        with self._plays.lock:
            return learning.choices(self._plays, ratios)

    def moves(self, last: int = 16) -> Longs:
        """List the latest moves of each table's hand, for a model of sequences. Blinds and antes are not moves.

        Parameters
        ----------
        last : int, default 16
            The most moves to list, up to 10,000.

        Returns
        -------
        ndarray of int64
            Shape (n, last, 3): the seat, the street and the action, as `step` takes it. The oldest is first, and rows
            of -2 pad the end.

        Examples
        --------
        >>> tables = pe.Tables(1000, [200] * 6)
        >>> _ = tables.step(6), tables.step(pe.Tables.FOLD)
        >>> tables.moves(last=3)[0].tolist()
        [[2, 0, 6], [3, 0, -1], [-2, -2, -2]]
        """
        with self._plays.lock:
            return learning.last_moves(self._plays, last)

    def reset(self, where: ArrayLike | None = None, *, stacks: ArrayLike | None = None) -> None:
        """Give up the present hands unpaid, and deal new ones.

        The button stays, since `step` has moved it already where a hand has just ended.

        Parameters
        ----------
        where : array_like of bool, optional
            Shape (n,): which tables. By default all of them.
        stacks : array_like of int, optional
            Shape (seats,) or (n, seats): those tables' starting stacks, from this hand on. Other rows are not read.

        Raises
        ------
        PokerError
            If `where` is no such mask, or the stacks make no game. No table changes.
        """
        plays = self._plays
        mask = np.ones(plays.count, bool) if where is None else as_array(where, "where")
        if mask.dtype != bool or mask.shape != (plays.count,):
            raise PokerError(f"where is a mask: bool of shape ({plays.count},), not {mask.dtype} of shape {mask.shape}")
        # Copies, so that what is dealt is what was checked.
        rows = None if stacks is None else _read_stacks(stacks, plays.count, plays.seats).copy()
        with plays.lock:
            plays.reset(mask.copy(), rows)

    def step(self, actions: ArrayLike, workers: int | None = None) -> tuple[Longs, NDArray[np.bool_]]:
        """Take one action at every table. A step that Ctrl-C interrupts is taken back, so that no result is lost.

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
        given, count = as_array(actions, "actions"), len(self)
        if given.dtype.kind not in "iu" or given.shape not in ((), (count,)):
            raise PokerError(
                f"actions are integers, one for all or of shape ({count},), not {given.dtype} of shape {given.shape}"
            )
        plays, chosen = self._plays, np.empty(count, np.int64)
        chosen[:] = clipped_to_int64(given)  # a copy, so that what is played is what was checked
        net, done = np.zeros((count, plays.seats), np.int64), np.zeros(count, bool)
        with plays.lock:
            if (table := plays.hands.first_illegal(chosen)) is not None:
                plays.refuse(table, int(given[table] if given.ndim else given))
            plays.step(chosen, net, done, workers)
        return net, done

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
        with self._plays.lock:
            return Table._of(self._plays.play(number % len(self)))

    def __len__(self) -> int:
        return self._plays.count

    def __getstate__(self) -> Checkpoint:
        added = {name: value for name, value in vars(self).items() if name != "_plays"}  # as by a subclass
        with self._plays.lock:
            return to_checkpoint(self._plays) | ({"attributes": added} if added else {})

    def __setstate__(self, state: Checkpoint) -> None:
        self._plays = from_checkpoint(state)
        vars(self).update(state.get("attributes", {}))

    def __repr__(self) -> str:
        house = self._plays.terms.house
        return f"<Tables: {len(self):,} of {house.limit} {house.game.name}, with {self._plays.seats} seats>"


def _array_property(name: str) -> property:
    return property(lambda tables: tables._plays.snapshot(name), doc="A read-only array, which `Tables` describes.")


for _name in Tables.__annotations__:
    setattr(Tables, _name, _array_property(_name))
