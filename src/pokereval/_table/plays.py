"""Many hands in whole chips: the compiled array, with its terms and the checks that it relies on.

Tables is its public face.
"""

import threading
from contextlib import AbstractContextManager
from functools import partial
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import PokerError, PotError
from pokereval._base.limits import MOST_CHIPS, MOST_TABLES
from pokereval._base.threads import run_chunks
from pokereval._base.types import Integers, Longs
from pokereval._cards.names import PADDING
from pokereval._native.table.many import HandArray
from pokereval._ranges.combos import frozen
from pokereval._ranking.evaluators import evaluators
from pokereval._table.play import CALL, FOLD, RAISE, Play
from pokereval._table.referee import illegal_bet, refusal
from pokereval._table.setup import Dealing, Forced, Seating, Setup, check_setup, posted_blinds

# An observation's unit of chips, in big blinds. With a common buy-in, most amounts are then between 0 and 1.
_BIG_BLINDS_IN_UNIT = 100


def _lasting_terms(setup: Setup) -> Setup:
    """Leave out all that is for one hand only."""
    if not setup.house.chip.is_one:
        raise PotError("Tables count in whole chips: give every amount as an integer, in cents if need be")
    house = setup.house._replace(auto_show=True, dead_button=False, table_blinds=setup.table_blinds)
    antes = (setup.common_ante,) * len(setup.seating.stacks)
    # The count stays, so that resampling a later hand by the same seed does not deal its real cards.
    dealing = Dealing(resamples=setup.dealing.resamples)
    return Setup(house, setup.seating, Forced(setup.forced.blinds, antes, setup.forced.big_blind_ante), dealing)


def _check_origin(origin: Play) -> None:
    setup = origin.setup
    if origin.to_bet is None or setup.seating.unknown_stacks:
        why = "a stack is unknown" if setup.seating.unknown_stacks else "no seat is to bet"
        raise refusal(origin, "make tables of this one", why)
    size, boards = len(setup.house.game.deck), setup.dealing.boards
    boards *= setup.dealing.runs if setup.variations.is_history else 1
    if setup.seating.players * setup.house.hole_count + 8 * boards > size or origin.deck[size:].strip(PADDING):
        raise PokerError("the deck is too small to deal this history anew")


class Plays:
    """`stacks` has one row, or one for each table. Every table's first hand is a copy of `origin`, if there is one.

    No table is dealt until `replay`. Hold `lock` to use the hands.
    """

    def __init__(self, count: int, setup: Setup, stacks: Integers, seed: int, origin: Play | None = None) -> None:
        if count > MOST_TABLES:
            raise PokerError(f"n is more than the limit of {MOST_TABLES:,} tables")
        if origin:
            _check_origin(origin)
        self.count, self.seats, self.origin, self._lock = count, stacks.shape[1], origin, threading.RLock()
        self.terms = _lasting_terms(setup)
        house = self.terms.house
        self.scale = scale = 1 / (_BIG_BLINDS_IN_UNIT * house.least_bets[0])
        try:
            setups = self._setups(stacks, range(len(stacks)))
            stacks = np.array(stacks, np.int64, order="C")
            self.hands = HandArray(count, stacks, house.hole_count, evaluators(house.game), seed, scale, origin)
        except MemoryError:
            raise PokerError(f"there is not enough memory for {count:,} tables") from None
        self.hands.add_rules(setups)
        self.buttons = self.hands.arrays["button"]
        self.buttons.fill(self.seats - 1)
        self._snapshots: dict[str, NDArray[np.generic]] = {}

    @property
    def lock(self) -> AbstractContextManager[object]:
        """A signal handler runs inside the call that it interrupts, where it would see half a step or wait for ever."""
        if self._lock._is_owned():  # type: ignore[attr-defined]
            raise PokerError("a signal handler cannot use tables in the middle of a call: set a flag for the loop")
        return self._lock

    def snapshot(self, name: str) -> NDArray[np.generic]:
        """Give a copy of one of the referee's arrays. It is made when first asked for, and serves until a move."""
        with self.lock:
            if name not in self._snapshots:
                self._snapshots[name] = frozen(self.hands.arrays[name])
            return self._snapshots[name]

    def setup_with(self, stacks: Integers, button: int = -1) -> Setup:
        seating = Seating(tuple(stacks.tolist()), button)
        forced = self.terms.forced._replace(blinds=posted_blinds(self.terms.table_blinds, seating.players))
        return check_setup(self.terms._replace(seating=seating, forced=forced))

    def _setups(self, stacks: Integers, tables: Longs | range | None) -> dict[int, Setup]:
        """Check the stacks of some tables, or one row for all, and give a setup for each number of players."""
        forced = max(self.terms.table_blinds) + self.terms.forced.antes[0] + self.terms.forced.big_blind_ante
        row = 0
        try:
            is_doubtful = (stacks < 0).any(axis=1) | (stacks.sum(axis=1, dtype=np.float64) > 0.999 * MOST_CHIPS)
            for row in np.flatnonzero(is_doubtful).tolist():
                if stacks[row].min() < 0 or sum(stacks[row].tolist()) > MOST_CHIPS:
                    raise PotError(f"no stack may be negative, and more than {MOST_CHIPS:,} chips would overflow int64")
            # So every hand has a seat to act.
            if (is_short := (stacks > min(forced, MOST_CHIPS)).sum(axis=1) < 2).any():
                row = int(is_short.argmax())
                raise PotError(f"two seats must have more than the {forced:,} of the blinds and antes")
            setups = {}
            for row in np.unique(np.count_nonzero(stacks, axis=1), return_index=True)[1].tolist():
                setup = self.setup_with(stacks[row])
                setups[setup.seating.players] = setup
        except PokerError as error:
            error._place("table", () if tables is None else (int(tables[row]),))
            raise
        return setups

    def replay(self) -> None:
        """Deal each table's hand, and make the moves that its log has."""
        for table in run_chunks(self.hands.replay, self.count, 200, None):
            if table is not None:
                raise PokerError(f"the moves of table {table} are not legal")

    def move_button(self, seat: int) -> None:
        """Put the button on a player at every table, before any move."""
        self._snapshots.clear()
        self.buttons.fill(seat)
        self.replay()

    def reset(self, where: NDArray[np.bool_], stacks: Integers | None) -> None:
        if stacks is not None:
            tables = np.flatnonzero(where) if len(stacks) == self.count else None
            stacks = stacks if tables is None else stacks[tables]
            self.hands.add_rules(self._setups(stacks, tables))
        self._snapshots.clear()
        self.hands.reset(where, stacks)

    def step(self, actions: Longs, net: Longs, done: NDArray[np.bool_], workers: int | None) -> None:
        """Move every table, or else raise and move none."""
        stepped: list[tuple[int, int, int]] = []
        self._snapshots.clear()
        try:
            run_chunks(partial(self.hands.step, actions, net, done, stepped), self.count, 30, workers)
            self.hands.make_room(max([longest for _, _, longest in stepped]))
        except BaseException:
            # The rewards will not reach the caller.
            self.hands.take_back(stepped, done)
            raise

    def refuse(self, table: int, total: int) -> NoReturn:
        """Say why an action is not legal."""
        error = illegal_bet(self.play(table), RAISE, total)
        error._place("table", (table,))
        raise error

    def play(self, table: int) -> Play:
        """Play one table's hand again, with a log of its events."""
        deck, actions = self.hands.history_of(table)
        if self.origin and not self.hands.hand_numbers[table]:
            play = self.origin.copy()
            play.deck = deck
        else:
            stacks = self.hands.first_stacks
            play = Play(self.setup_with(stacks[table % len(stacks)], int(self.buttons[table])), deck)
        for action in actions:
            play.act(RAISE if action > 0 else FOLD if action else CALL, action, True)
        return play
