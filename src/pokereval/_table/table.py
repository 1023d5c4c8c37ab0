"""Table: one hand, refereed from the blinds to the showdown."""

from decimal import Decimal
from typing import Any, NamedTuple

from pokereval._arguments import whole_number
from pokereval._cards.names import NAMES, NO_CARD
from pokereval._cards.reading import CardsLike
from pokereval._dealing import seed_word
from pokereval._errors import IllegalAction, PokerError, PotError, quoted
from pokereval._frames import check_same_order
from pokereval._pots.amounts import Amount, AmountLike, Rake, exact, per_seat, plain, read_amounts
from pokereval._pots.records import Settlement
from pokereval._table import saving
from pokereval._table.dealing import BOARD_SIZE_AT, deal_hand, hole_count_of, resample_word
from pokereval._table.hand import Play
from pokereval._table.referee import Legal, legal_of, make_move, options, refusal
from pokereval._table.setup import SEATS_AFTER, read_setup

STREET_NAMES = ("preflop", "flop", "turn", "river")


class Action(NamedTuple):
    seat: int
    kind: str  # "fold", "check", "call", "raise", "show" or "muck"
    amount: Amount  # what a call paid, or what a raise went to; otherwise 0
    street: str

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "amount": plain(self.amount)}


def card_names(cards: bytes) -> list[str]:
    return ["??" if card == NO_CARD else NAMES[card] for card in cards]


class Table:
    """Referees one hand. A stack of 0 is an empty seat, and blinds past the second are straddles.

    Cards not fixed by `holes` and `board` come from a shuffled deck: by `seed`, or from the operating system's entropy.
    An illegal action raises IllegalAction and changes nothing.

    >>> t = pe.Table([200, 200, 200], blinds=(1, 2), seed=1)
    >>> t.raise_to(6); t.fold(); t.fold()
    >>> t.done, t.stacks
    (True, (199, 198, 203))
    """

    def __init__(
        self,
        stacks: Any,
        *,
        blinds: Any = (1, 2),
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
    ) -> None:
        check_same_order(stacks=stacks, holes=holes)
        stacks = per_seat(stacks, "stacks")
        setup = read_setup(
            stacks,
            blinds=blinds,
            game=game,
            limit=limit,
            ante=ante,
            big_blind_ante=big_blind_ante,
            button=button,
            hole_count=hole_count_of(holes, len(stacks)) if hole_count is None else hole_count,
            seed=seed,
            chip=chip,
            rake=rake,
            auto_show=auto_show,
        )
        self._play = Play(setup, deal_hand(setup, holes, board))

    @classmethod
    def _of(cls, play: Play) -> "Table":
        table = object.__new__(cls)
        table._play = play
        return table

    @property
    def to_act(self) -> int | None:
        """The seat that must bet, or show or muck; None once the hand is over."""
        seat = self._play.betting.to_act
        return self._play.to_show if seat is None else seat

    @property
    def street(self) -> str:
        return STREET_NAMES[self._play.street]

    @property
    def button(self) -> int:
        return self._play.setup.button

    @property
    def pot(self) -> Amount:
        """All that has been put in, this street's bets included."""
        return self._play.setup.chip.amount(self._play.betting.pot)

    @property
    def board(self) -> tuple[int, ...]:
        return tuple(self._play.board)

    @property
    def holes(self) -> tuple[tuple[int, ...], ...]:
        """Every seat's cards, for the referee's eyes only: give a player `view`."""
        return tuple(tuple(self._play.dealt.hole(seat)) for seat in self._seats)

    @property
    def stacks(self) -> tuple[Amount, ...]:
        """The chips behind; once the hand is done, with the payouts."""
        setup = self._play.setup
        stacks = setup.chip.amounts(self._play.betting.stacks)
        if not setup.unknown_stacks:
            return stacks
        return tuple(Decimal("inf") if seat in setup.unknown_stacks else stacks[seat] for seat in self._seats)

    @property
    def bets(self) -> tuple[Amount, ...]:
        """As `settle` takes them. Ordinary antes are in here, since a part of one wins only that much of each."""
        return self._play.setup.chip.amounts(self._play.betting.bets)

    @property
    def antes(self) -> tuple[Amount, ...]:
        """Dead money, as `settle` takes it: the big-blind ante."""
        return self._play.setup.chip.amounts(self._play.betting.dead)

    @property
    def folded(self) -> tuple[bool, ...]:
        """An empty seat counts as folded."""
        return tuple(seat not in self._play.betting.live for seat in self._seats)

    @property
    def actions(self) -> tuple[Action, ...]:
        amount = self._play.setup.chip.amount
        moves = [move for move in self._play.moves if move.kind != "stay"]
        return tuple(Action(seat, kind, amount(chips), STREET_NAMES[street]) for seat, kind, chips, street in moves)

    @property
    def legal(self) -> Legal:
        return legal_of(self._play)

    @property
    def done(self) -> bool:
        return self._play.settlement is not None

    @property
    def show_order(self) -> tuple[int, ...]:
        """The seats at the showdown, in turn; empty if there is none."""
        return self._play.show_order

    @property
    def settlement(self) -> Settlement | None:
        return self._play.settlement

    @property
    def _seats(self) -> range:
        return range(len(self._play.setup.stacks))

    def fold(self) -> None:
        make_move(self._play, "fold")

    def check(self) -> None:
        make_move(self._play, "check")

    def call(self) -> None:
        make_move(self._play, "call")

    def raise_to(self, amount: AmountLike) -> None:
        """Make this street's total `amount`. A bet is a raise from nothing."""
        try:
            total = self._play.setup.chip.count(exact(amount))
        except PotError as error:
            raise refusal(self._play, "raise", error) from None
        make_move(self._play, "raise", total)

    def check_or_fold(self) -> None:
        """For a player who sits out or runs out of time. At the showdown it shows, which can cost nothing."""
        make_move(self._play, "show" if self._play.to_show is not None else "check" if self.legal.can_check else "fold")

    def show(self) -> None:
        make_move(self._play, "show")

    def muck(self) -> None:
        make_move(self._play, "muck")

    def _seat(self, seat: int) -> int:
        if (number := whole_number(seat, "seat")) not in self._seats:
            raise PokerError(f"there is no seat {quoted(number)}: the seats are 0 to {len(self._seats) - 1}")
        return number

    def view(self, seat: int | None) -> dict[str, Any]:
        """What a seat, or with None a spectator, may see, fit for `json.dumps`. A hidden hand is None."""
        play, seat = self._play, None if seat is None else self._seat(seat)
        visible = [seat, *play.shown]
        settlement = play.settlement.to_dict() if play.settlement else None
        # A history can pay a hand that its owner never showed.
        for award in (award for pot in (settlement or {}).get("pots", ()) for award in pot["awards"]):
            award["hand"] = award["hand"] if award["seat"] in visible else None
        return {
            "seat": seat,
            "game": play.setup.game.name,
            "limit": play.setup.limit,
            "button": self.button,
            "street": self.street,
            "board": card_names(play.board),
            "holes": [card_names(play.dealt.hole(other)) if other in visible else None for other in self._seats],
            "pot": plain(self.pot),
            **{name: list(map(plain, getattr(self, name))) for name in ("stacks", "bets", "antes")},
            "street_bets": list(map(plain, play.setup.chip.amounts(play.betting.street_bets))),
            "folded": list(self.folded),
            "actions": [action.to_dict() for action in self.actions],
            "to_act": self.to_act,
            "legal": self.legal.to_dict() if seat is not None and seat == play.betting.to_act else None,
            "done": self.done,
            "settlement": settlement,
        }

    def copy(self) -> "Table":
        """A twin with the same cards to come."""
        return self._of(self._play.copy())

    __copy__ = copy

    def resample(self, seat: int, seed: int | None = None) -> "Table":
        """A twin in which every card that `seat` cannot see, or that a history does not name, is dealt anew."""
        twin = self._play.copy()
        word = resample_word(seed, twin.setup.resamples)
        seen = twin.dealt.keeping([self._seat(seat), *twin.shown], BOARD_SIZE_AT[twin.street])
        twin.dealt = seen.filled(twin.setup.game.deck, word)
        # The old seed would give the real cards away.
        twin.setup = twin.setup._replace(seed=word, resamples=twin.setup.resamples + 1)
        if twin.betting.to_act is None and not (twin.settlement or twin.show_order):
            twin.advance()  # a history that stopped for want of the next cards
        return self._of(twin)

    def to_dict(self) -> dict[str, Any]:
        """The whole state, deck included, so keep it from the players. It is fit for `json.dumps`."""
        return saving.to_data(self._play)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Table":
        return cls._of(saving.from_data(data))

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_dict, (self.to_dict(),)

    def next_hand(self, stacks: Any = None, blinds: Any = None, ante: AmountLike | None = None) -> "Table":
        """A new Table with the button moved on. Pass `stacks` for rebuys, and `blinds` or `ante` as they rise.

        At a table that has only a big-blind ante, `ante` is the new big-blind ante.
        """
        setup = self._play.setup
        if not self.done:
            raise IllegalAction(f"cannot start the next hand: {options(self._play)}")
        stacks = read_amounts(self.stacks if stacks is None else stacks, "stacks", len(self._seats))
        antes = list(setup.chip.amounts([setup.common_ante, setup.big_blind_ante]))
        if ante is not None:
            antes[bool(antes[1]) and not antes[0]] = exact(ante)
        if blinds is None:
            blinds = setup.chip.amounts(max(blind, 0) for blind in setup.table_blinds or setup.blinds)
        following = read_setup(
            stacks,
            blinds=blinds,
            game=setup.game.name,
            limit=setup.limit,
            ante=antes[0],
            big_blind_ante=antes[1],
            button=next((seat for seat in SEATS_AFTER[len(stacks)][setup.button] if stacks[seat]), 0),
            hole_count=setup.hole_count,
            seed=None if setup.seed is None else seed_word(setup.seed + 1),
            chip=setup.chip.size,
            rake=setup.rake,
            auto_show=setup.auto_show,
        )
        # Nobody posts the big blind twice running, as could happen when a player has left or joined.
        if following.big_blind_seat == setup.big_blind_seat:
            following = following._replace(button=following.clockwise[0])
        return self._of(Play(following, deal_hand(following, None, None)))

    def __repr__(self) -> str:
        board = "".join(" " + name for name in card_names(self._play.board))
        kind = f"{self._play.setup.limit} {self._play.setup.game.name}"
        return f"<Table {kind}, {self.street}{board}, pot {plain(self.pot)}: {options(self._play)}>"
