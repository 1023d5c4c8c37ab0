"""Table: one hand, refereed from the blinds to the showdown."""

from __future__ import annotations

from collections.abc import Callable

from pokereval._base.arguments import whole_number
from pokereval._base.errors import IllegalAction, PokerError, quoted
from pokereval._base.exports import public
from pokereval._base.frames import check_same_order
from pokereval._base.types import JsonDict
from pokereval._cards.reading import CardsLike
from pokereval._pots.amounts import Amount, AmountLike, AmountsLike, Rake, per_seat, printable, read_amounts
from pokereval._pots.results import Pot, Settlement
from pokereval._table import clients, referee, saving
from pokereval._table.arguments import Posts, read_setup
from pokereval._table.dealing import hole_count_of, new_deck, next_seed, resampled
from pokereval._table.events import STREET_NAMES, Action, Event, actions_of, card_names, events_of, pots_of, stacks_of
from pokereval._table.play import CALL, CHECK, FOLD, MUCK, RAISE, SHOW, Play
from pokereval._table.referee import Legal, chips_in, illegal_bet, legal_of, make_bet, options, show_or_muck
from pokereval._table.rotation import following


@public
class Table:
    """Referee one hand of a game with a board, from the blinds to the payout.

    Parameters
    ----------
    stacks : sequence of amounts
        The chips of 2 to 10 seats, clockwise. A stack of 0 is an empty seat.
    blinds : sequence of amounts, default (1, 2)
        The small blind, the big blind and any straddles. With an ante they may be (0, 0).
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    limit : {"no-limit", "pot-limit", "fixed-limit"}, default "no-limit"
        The betting limit.
    ante : amount, default 0
        What every player antes.
    big_blind_ante : amount, default 0
        What the big blind antes for the whole table.
    button : int, default -1
        The button's seat.
    hole_count : int, optional
        The number of own cards: by default that of `holes`, or else the fewest that the game deals.
    holes : sequence of cards, optional
        Fixes each seat's own cards; None leaves a seat's to the shuffle.
    board : cards, optional
        Fixes the first cards of the board; or as a list of two, those of each board.
    seed : int, optional
        Makes the deal repeatable. It is cut down to 64 bits for a generator that is not cryptographic, so it is not for
        money. By default the operating system's cryptographic generator shuffles.
    chip : amount, optional
        The smallest unit: by default 1 where every amount is an integer, and otherwise 0.01.
    rake : Rake, optional
        What the house takes.
    auto_show : bool, default True
        Show every hand at the showdown. If False, each player must `show` or `muck` in turn, unless
        all-ins have ended the betting.
    posts : dict of int to amount, optional
        Live posts by seat. Each counts towards its seat's bet, and does not change who opens.
    dead_posts : dict of int to amount, optional
        Posts by seat that go to the main pot.
    bomb_pot : amount, default 0
        What everybody puts in, in place of blinds and antes. The betting then starts on the flop.
    boards : {1, 2}, default 1
        The number of boards. Each takes an equal part of every pot.
    runs : int, default 1
        How many times the cards to come are run if all-ins end the betting early, as far as the deck allows.
    dead_button : bool, default False
        From hand to hand, move the big blind to the next player, even if that leaves the small blind or the button on
        an empty seat.
    deck : cards, optional
        The game's whole deck in the order of dealing, burn cards included, in place of a shuffle.

    Raises
    ------
    PotError
        If the amounts make no game.
    CardError
        If the fixed cards cannot be dealt.

    Examples
    --------
    >>> t = pe.Table([200, 200, 200], blinds=(1, 2), seed=1)
    >>> t.raise_to(6); t.fold(); t.fold()
    >>> t.done, t.stacks
    (True, (199, 198, 203))
    """

    def __init__(
        self,
        stacks: AmountsLike,
        *,
        blinds: AmountsLike = (1, 2),
        game: str = "holdem",
        limit: str = "no-limit",
        ante: AmountLike = 0,
        big_blind_ante: AmountLike = 0,
        button: int = -1,
        hole_count: int | None = None,
        holes: CardsLike = None,
        board: CardsLike = None,
        seed: int | None = None,
        chip: AmountLike | None = None,
        rake: Rake | None = None,
        auto_show: bool = True,
        posts: Posts = None,
        dead_posts: Posts = None,
        bomb_pot: AmountLike = 0,
        boards: int = 1,
        runs: int = 1,
        dead_button: bool = False,
        deck: CardsLike = None,
    ) -> None:
        if holes is not None:
            check_same_order(stacks=stacks, holes=holes)
            stacks = per_seat(stacks, "stacks")
            hole_count = hole_count_of(holes, len(stacks)) if hole_count is None else hole_count
        setup = read_setup(
            stacks,
            blinds=blinds,
            game=game,
            limit=limit,
            ante=ante,
            big_blind_ante=big_blind_ante,
            button=button,
            hole_count=hole_count,
            seed=seed,
            chip=chip,
            rake=rake,
            auto_show=auto_show,
            posts=posts,
            dead_posts=dead_posts,
            bomb_pot=bomb_pot,
            boards=boards,
            runs=runs,
            dead_button=dead_button,
        )
        self._play = Play(setup, new_deck(setup, deck, holes, board))

    @classmethod
    def _of(cls, play: Play) -> Table:
        table = object.__new__(cls)
        table._play = play
        return table

    @property
    def to_act(self) -> int | None:
        """The seat that must bet, or show or muck; None once the hand is over."""
        return self._play.to_act

    @property
    def turn(self) -> int:
        """How many bets, folds, shows and mucks have been made. The count goes on through `next_hand`."""
        return self._play.turn

    @property
    def street(self) -> str:
        """The street: "preflop", "flop", "turn" or "river"."""
        return STREET_NAMES[self._play.street]

    @property
    def button(self) -> int:
        """The button's seat."""
        return self._play.setup.seating.button

    @property
    def pot(self) -> Amount:
        """All that has been put in, this street's bets included."""
        return self._play.setup.house.chip.amount(self._play.pot)

    @property
    def board(self) -> tuple[int, ...]:
        """The shared cards dealt so far, of the first board."""
        return self.boards[0]

    @property
    def boards(self) -> tuple[tuple[int, ...], ...]:
        """Every board dealt so far: two for a double board, and that many again for each further run."""
        return tuple(map(tuple, self._play.boards))

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main and side pots of the streets that are finished, for display, as a tuple of `Pot`."""
        return pots_of(self._play)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, as a tuple of `Event` that only grows. It has every card: give a player `view`."""
        return tuple(events_of(self._play, shows_deals=True))

    @property
    def holes(self) -> tuple[tuple[int, ...], ...]:
        """Every seat's cards, for the referee's eyes only: give a player `view`."""
        return tuple(tuple(self._play.hole(seat)) for seat in self._play.seats)

    @property
    def stacks(self) -> tuple[Amount, ...]:
        """The chips behind; once the hand is done, with the payouts."""
        return stacks_of(self._play)

    @property
    def bets(self) -> tuple[Amount, ...]:
        """All that each seat has put in, as `settle` takes it.

        Ordinary antes are in here, since a part of one wins only that much of each.
        """
        return self._play.setup.house.chip.amounts(self._play.bets)

    @property
    def antes(self) -> tuple[Amount, ...]:
        """Each seat's dead money, such as a big-blind ante, as `settle` takes it."""
        return self._play.setup.house.chip.amounts(self._play.dead)

    @property
    def folded(self) -> tuple[bool, ...]:
        """Whether each seat has folded. An empty seat counts as folded."""
        return tuple(seat not in self._play.live for seat in self._play.seats)

    @property
    def actions(self) -> tuple[Action, ...]:
        """What the players have done so far, as a tuple of `Action`."""
        return actions_of(self._play)

    @property
    def legal(self) -> Legal:
        """What the seat to act may do, as a `Legal`."""
        return legal_of(self._play)

    @property
    def done(self) -> bool:
        """Whether the hand is over and paid."""
        return self._play.is_done

    @property
    def show_order(self) -> tuple[int, ...]:
        """The seats at the showdown, in turn; empty if there is none."""
        return self._play.show_order

    @property
    def settlement(self) -> Settlement | None:
        """The `Settlement` once the hand is done, and until then None."""
        return self._play.settlement

    def act(self, seat: object, kind: object, amount: object = None, *, turn: object) -> None:
        """Make the move in a client's message. Any JSON values may be passed, as they come.

        Parameters
        ----------
        seat : int
            The sender's seat. Take it from the connection, not from the message.
        kind : {"fold", "check", "call", "raise", "show", "muck"}
            The move. A view's "may" lists those that are allowed.
        amount : amount, optional
            For a raise, the seat's total on this street after it. Any other move needs none; if there is one, it must
            be what the move costs.
        turn : int
            The `turn` of the view that the client answers, so that a repeated or late message is refused.

        Raises
        ------
        IllegalAction
            If it is not that seat's turn, `turn` is another, or the values make no legal move. The table is unchanged.

        Examples
        --------
        >>> t = pe.Table([200, 200])
        >>> t.act(1, "raise", 6, turn=0)
        >>> t.act(1, "raise", 6, turn=0)
        Traceback (most recent call last):
        pokereval.IllegalAction: cannot raise (the message is for turn 0, and this is turn 1): seat 0 may fold, call 4,
        or raise to 10 up to 200
        """
        clients.act(self._play, seat, kind, amount, turn)

    def fold(self) -> None:
        """Fold for the seat to act.

        Raises
        ------
        IllegalAction
            If that is not allowed now. The message says what is, and the table is unchanged.
        """
        if self._play.act(FOLD):
            raise illegal_bet(self._play, FOLD)

    def check(self) -> None:
        """Check for the seat to act.

        Raises
        ------
        IllegalAction
            If that is not allowed now. The message says what is, and the table is unchanged.
        """
        if self._play.act(CHECK):
            raise illegal_bet(self._play, CHECK)

    def call(self) -> None:
        """Call for the seat to act, all-in for less if it is short.

        Raises
        ------
        IllegalAction
            If that is not allowed now. The message says what is, and the table is unchanged.
        """
        if self._play.act(CALL):
            raise illegal_bet(self._play, CALL)

    def raise_to(self, amount: AmountLike) -> None:
        """Bet or raise for the seat to act.

        Parameters
        ----------
        amount : amount
            The seat's total on this street after the raise.

        Raises
        ------
        IllegalAction
            If that is not allowed now. The message says what is, and the table is unchanged.
        """
        make_bet(self._play, RAISE, chips_in(self._play, amount, "raise"))

    def check_or_fold(self) -> None:
        """Act for a player who sits out or runs out of time.

        This checks if it can, and otherwise folds. At the showdown it shows, which can cost nothing.

        Raises
        ------
        IllegalAction
            If that is not allowed now. The message says what is, and the table is unchanged.
        """
        if self._play.to_show is None:
            make_bet(self._play, CHECK if self.legal.can_check else FOLD)
        else:
            self.show()

    def show(self) -> None:
        """Show the cards of the seat to act, at the showdown.

        Raises
        ------
        IllegalAction
            If that is not allowed now. The message says what is, and the table is unchanged.
        """
        show_or_muck(self._play, SHOW)

    def muck(self) -> None:
        """Give up the pot for the seat to act, at the showdown.

        Raises
        ------
        IllegalAction
            If that is not allowed now. The message says what is, and the table is unchanged.
        """
        show_or_muck(self._play, MUCK)

    def leave(self, seat: int) -> None:
        """Fold for a player who leaves, even out of turn. At the showdown, muck.

        Nothing happens to a seat that is all-in, has shown or has folded, or once the hand is over. To take the player
        out of the next hand, give `next_hand` a stack of 0.

        Parameters
        ----------
        seat : int
            The player's seat.

        Raises
        ------
        PokerError
            If there is no such seat.
        """
        referee.leave(self._play, self._seat(seat))

    def run_it(self, times: int) -> None:
        """Change the number of runs, at any time before the betting closes.

        Parameters
        ----------
        times : int
            How many times the cards to come are run if all-ins end the betting early, as far as the deck allows.

        Raises
        ------
        IllegalAction
            If the betting has closed, or the deck could not run even the river so many times.
        """
        referee.run_it(self._play, whole_number(times, "times"))

    def reveal(self, seat: int) -> None:
        """Show a hand that need not be shown, once the hand is over.

        Parameters
        ----------
        seat : int
            The seat, which may have folded or mucked.

        Raises
        ------
        IllegalAction
            If the hand is not over, or the seat was not dealt in.
        """
        referee.reveal(self._play, self._seat(seat))

    def _seat(self, seat: int) -> int:
        if (number := whole_number(seat, "seat")) not in self._play.seats:
            raise PokerError(f"there is no seat {quoted(number)}: the seats are 0 to {len(self._play.seats) - 1}")
        return number

    def view(self, seat: int | None, *, since: int = 0) -> JsonDict:
        """Give what one player may see, for sending to them.

        Parameters
        ----------
        seat : int or None
            The player's seat, or None for a spectator.
        since : int, default 0
            The place of the first event to list: the "next_event" of the last view that the player got in this hand.
            Above 0, the view leaves out "actions".

        Returns
        -------
        dict
            Data that is fit for `json.dumps`. A hidden hand is None, and a Decimal is text. The manual lists the keys.

        Raises
        ------
        PokerError
            If there is no such seat, or `since` is past the events so far.
        """
        return clients.view_of(self._play, None if seat is None else self._seat(seat), whole_number(since, "since", 0))

    def copy(self) -> Table:
        """Copy the table, for a search.

        Returns
        -------
        Table
            A twin with the same cards to come.
        """
        return self._of(self._play.copy())

    __copy__ = copy

    def resample(self, seat: int, seed: int | None = None) -> Table:
        """Copy the table, and deal anew every card that one seat cannot see.

        Parameters
        ----------
        seat : int
            The seat whose view stays the same.
        seed : int, optional
            Makes the result repeatable. Whatever it is, the new cards are independent of the hidden ones.

        Returns
        -------
        Table
            The twin. Cards that a history does not name are dealt too.

        Raises
        ------
        PokerError
            If there is no such seat.
        """
        return self._of(resampled(self._play, self._seat(seat), seed))

    def to_dict(self) -> JsonDict:
        """Save the whole state. It has the deck, so keep it from the players.

        Returns
        -------
        dict
            Data that is fit for `json.dumps` and for `from_dict`.
        """
        return saving.to_data(self._play)

    @classmethod
    def from_dict(cls, data: JsonDict) -> Table:
        """Load a saved table, by playing its moves again.

        Parameters
        ----------
        data : dict
            What `to_dict` returned, in this release or an earlier one.

        Returns
        -------
        Table
            The table as it stood.

        Raises
        ------
        PokerError
            If the data is damaged, cut short or of a later format.
        """
        return cls._of(saving.from_data(data))

    def __reduce__(self) -> tuple[Callable[[JsonDict], Table], tuple[JsonDict]]:
        return self.from_dict, (self.to_dict(),)

    def next_hand(
        self,
        stacks: AmountsLike | None = None,
        blinds: AmountsLike | None = None,
        ante: AmountLike | None = None,
        *,
        big_blind_ante: AmountLike | None = None,
        posts: Posts = None,
        dead_posts: Posts = None,
        bomb_pot: AmountLike = 0,
        boards: int = 1,
        runs: int = 1,
        deck: CardsLike = None,
        seed: int | None = None,
    ) -> Table:
        """Start the next hand, with the button moved on. Posts, a bomb pot, boards and runs are for one hand only.

        Parameters
        ----------
        stacks : sequence of amounts, optional
            New stacks, for players who rebuy, join or leave.
        blinds : sequence of amounts, optional
            New blinds.
        ante : amount, optional
            A new ante for every player.
        big_blind_ante : amount, optional
            A new ante that the big blind pays for the whole table.
        posts : dict of int to amount, optional
            Live posts by seat. Each counts towards its seat's bet, and does not change who opens.
        dead_posts : dict of int to amount, optional
            Posts by seat that go to the main pot.
        bomb_pot : amount, default 0
            What everybody puts in, in place of blinds and antes. The betting then starts on the flop.
        boards : {1, 2}, default 1
            The number of boards. Each takes an equal part of every pot.
        runs : int, default 1
            How many times the cards to come are run if all-ins end the betting early, as far as the deck allows.
        deck : cards, optional
            The game's whole deck in the order of dealing, burn cards included, in place of a shuffle.
        seed : int, optional
            Makes the deal repeatable, and is not for money. Without it or a deck, a hand that had a seed passes one on,
            and after any other the operating system's cryptographic generator shuffles.

        Returns
        -------
        Table
            A new table. This one is unchanged.

        Raises
        ------
        IllegalAction
            If this hand is not over.
        PotError
            If fewer than two players have chips.
        """
        if not self.done:
            raise IllegalAction(f"cannot start the next hand: {options(self._play)}")
        last = self._play.setup
        house = last.house
        setup = read_setup(
            read_amounts(self.stacks if stacks is None else stacks, "stacks", len(last.seating.stacks)),
            blinds=house.chip.amounts(last.table_blinds) if blinds is None else blinds,
            game=house.game.name,
            limit=house.limit,
            ante=house.chip.amount(last.common_ante) if ante is None else ante,
            big_blind_ante=house.chip.amount(last.forced.big_blind_ante) if big_blind_ante is None else big_blind_ante,
            button=last.seating.button,
            hole_count=house.hole_count,
            seed=next_seed(last) if seed is None and deck is None else seed,
            chip=house.chip.size,
            rake=house.rake,
            auto_show=house.auto_show,
            posts=posts,
            dead_posts=dead_posts,
            bomb_pot=bomb_pot,
            boards=boards,
            runs=runs,
            dead_button=house.dead_button,
            first_turn=self.turn,
        )
        setup = following(last, setup)
        return self._of(Play(setup, new_deck(setup, deck)))

    def __repr__(self) -> str:
        board = "".join(" " + name for name in card_names(self.board))
        kind = f"{self._play.setup.house.limit} {self._play.setup.house.game.name}"
        return f"<Table {kind}, {self.street}{board}, pot {printable(self.pot)}: {options(self._play)}>"
