"""One hand as its file tells it, whatever the format.

Pickles of released hands name `Record` and `Player` in this module, and lack every field that was added since. So a new
field needs a plain default, which the class then supplies.
"""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter

from pokereval._base.errors import HistoryError, quoted
from pokereval._base.limits import MOST_PLAYERS
from pokereval._cards.names import NAMES, NO_CARD, PADDING
from pokereval._pots.amounts import EXACT, Amount, Chip
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.play import BETTING, CHECK, FOLD
from pokereval._table.setup import Setup

NO_MOVE = -1  # the kind of a step in which no player acts, such as the dealing of a street
_CARDS = {name.lower(): card for card, name in enumerate(NAMES)} | dict.fromkeys(("xx", "??"), NO_CARD)

# Bets are in whole chips, but a file may pay out parts of one.
Chips = int | Fraction


@lru_cache(4096)
def read_cards(text: str) -> bytes:
    """Read cards with spaces between. Sites write XX for one that is not shown."""
    try:
        return bytes([_CARDS[name.replace("10", "t")] for name in text.lower().split()])
    except KeyError:
        raise HistoryError(f"{quoted(text)} cannot be read as cards") from None


def valid_text(text: str) -> str:
    """Spell out lone surrogates, which JSON and file names can hold but UTF-8 cannot."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


@dataclass(eq=False)
class Player:
    """One seat's part in a hand, in chips."""

    name: str
    seat: int  # as the site numbers them
    stack: int
    is_dealt_in: bool = False
    hole: bytes = b""  # the cards that are known
    ante: int = 0
    dead: int = 0  # paid to the pot without counting towards a bet
    blind: int = 0  # a blind in turn, or a straddle
    post: int = 0  # a live blind out of turn
    bets: list[int] = field(default_factory=[0, 0, 0, 0].copy)  # by street, with the blind and the post
    won: Chips = 0
    returned: int = 0
    last_stack: Chips | None = None  # where a file gives that in place of what was won
    cash_out: int | None = None  # paid in place of a share of the pot
    insurance: int = 0  # paid by the house, or if negative to it, on top of the pot

    @property
    def paid(self) -> int:
        """All that the player put in, before any uncalled bet came back."""
        return self.ante + self.dead + sum(self.bets)

    def learn(self, cards: bytes) -> None:
        self.is_dealt_in = True
        self.hole += cards.translate(None, self.hole + PADDING)


Step = tuple[int, Player, int, int]  # the street, who acts, the kind of move, and their total on the street


@dataclass(eq=False)
class Record:
    """A reader fills this in as it goes through a hand. Amounts are in chips."""

    place: str
    site: str
    id: str
    time: datetime | None  # naive until `read_passages` gives it a zone
    currency: str
    game: str
    limit: str
    hole_count: int | None  # None where only the cards can tell
    chip: Chip
    big_blind: int
    cap: int = 0  # the most that one player may lose
    button: int = 0
    players: list[Player] = field(default_factory=list)
    hero: Player | None = None
    small_blind_player: Player | None = None
    big_blind_player: Player | None = None
    actions: list[Step] = field(default_factory=list)
    boards: list[bytes] = field(default_factory=lambda: [b""])
    street: int = 0  # the last that has been dealt
    house_money: int = 0
    rake: int | None = 0  # with every other fee that is taken from the pot; None where the format cannot say
    has_outcome: bool = True
    small_blind: int = 0  # as the stakes have it; 0 if they do not
    table: str | None = None
    table_size: int = 0
    tournament: str | None = None  # its number, or "" for one that has none
    unread: tuple[tuple[int, str], ...] = ()  # the number and text of each line with an amount that was not understood

    # A site logs what each player paid, and the terms follow from that. PHH states the terms, and what was paid follows
    # from the replay. These are the ways to read its terms, the likeliest first.
    terms: tuple[Setup, ...] = ()
    script: tuple[str, ...] = ()  # the text of each step, where errors are to quote it

    # How the hand is replayed and judged.
    is_strict: bool = False  # no step may be out of place or missing, and a broken house rule gets a warning
    folds_out_of_turn: bool = True
    awaits_showdown: bool = False  # the hand was written before its showdown was over
    antes_are_dead: bool = False  # as in `Forced`
    rakes_unevenly: bool = False  # winners may bear the rake in any shares

    @property
    def betting(self) -> list[Step]:
        return [step for step in self.actions if step[2] in BETTING]

    def amount(self, chips: Chips) -> Amount:
        if isinstance(chips, int):
            return self.chip.amount(chips)
        return EXACT.divide(Decimal(self.chip.amount(chips.numerator)), chips.denominator)

    def post(self, player: Player, kind: str, chips: int) -> None:
        """Take a forced bet. The first small and big blinds are those in turn, and a straddle is a total."""
        player.is_dealt_in = True
        if kind == "ante" and not player.ante:
            player.ante = chips
        elif kind == "small" and not self.small_blind_player and not self.big_blind_player:
            self.small_blind_player, player.blind = player, chips
        elif kind == "big" and not self.big_blind_player:
            self.big_blind_player, player.blind = player, player.blind + chips
        elif kind == "straddle":
            player.blind, player.post = chips, 0
        elif kind in ("big", "live"):
            player.post += chips
        elif kind == "small" and not self.small_blind_player and self._follows_button(player):
            self.small_blind_player, player.blind = player, chips
        else:
            player.dead += chips
        player.bets[0] = player.blind + player.post

    def _follows_button(self, player: Player) -> bool:
        """Say whether a player sits from the button up to the big blind, where the small blind is."""
        assert self.big_blind_player
        return (player.seat - self.button) % 1000 < ((self.big_blind_player.seat - self.button) % 1000 or 1000)

    def act(self, player: Player, kind: int, added: int = 0) -> None:
        player.is_dealt_in = True
        if added < 0 or (added and kind in (FOLD, CHECK)):
            raise HistoryError("the amount does not fit the action")
        bets, street = player.bets, self.street
        bets[street] += added
        self.actions.append((street, player, kind, bets[street]))

    def deal(self, street: int, cards: bytes, run: int) -> None:
        """Add a street's cards to a board. A new run shares the first board's earlier streets."""
        before = BOARD_SIZE_AT[street - 1]
        if run == len(self.boards):
            self.boards.append(self.boards[0][:before])
        if run > len(self.boards) or len(self.boards[run]) != before:
            raise HistoryError("this street is out of order")
        if before + len(cards) != BOARD_SIZE_AT[street] or NO_CARD in cards:
            raise HistoryError("this street has the wrong number of cards")
        self.boards[run] += cards
        self.street = max(self.street, street)

    def _posted_big_blind(self) -> int:
        """Stand in for a big blind that the file does not state."""
        if self.big_blind_player:
            return self.big_blind_player.blind
        return max(one.blind for one in self.players) or max(one.ante for one in self.players)

    def close(self) -> "Record":
        """Keep the players who were dealt in, in order of seat, and check that no card comes twice."""
        self.players = sorted([player for player in self.players if player.is_dealt_in], key=attrgetter("seat"))
        if len(self.players) < 2:
            raise HistoryError("fewer than two players are dealt in")
        if len(self.players) > MOST_PLAYERS:
            raise HistoryError(f"a hand has at most {MOST_PLAYERS} players")
        if any(player.returned > player.paid for player in self.players if player.returned):
            raise HistoryError("more is returned to a player than they bet")
        self.big_blind = self.big_blind or self._posted_big_blind()
        if len({player.seat for player in self.players}) < len(self.players):
            raise HistoryError("two players have one seat")
        first, cards = self.boards[0], b"".join([player.hole for player in self.players])
        if len(self.boards) == 1:
            cards += first
        elif len(set(map(len, self.boards))) > 1:
            raise HistoryError("the boards differ in length")
        else:
            cards += bytes(card for place in zip(*self.boards, strict=True) for card in set(place))
        if len(set(cards)) < len(cards):
            raise HistoryError(f"{NAMES[max(cards, key=cards.count)]} appears twice")
        return self
