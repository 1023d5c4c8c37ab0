"""The calculator's spot, as the page has it: text in fields, any of which may be wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import Field

from pokereval._base.errors import CardError, PokerError, counted
from pokereval._base.limits import MOST_PLAYERS
from pokereval._cards.checks import Deck
from pokereval._cards.reading import read_board
from pokereval._cards.sizes import check_board_size, check_own_size
from pokereval._equity.faults import CheckedSpot, check_dealable, check_spot, live_range
from pokereval._equity.players import of_size, read_player
from pokereval._native.equity.players import Player
from pokereval._pots.amounts import Amount, Chip, read_amount
from pokereval._rules.games import game_with_board
from pokereval._service import fields


class Spot(fields.Strict):
    """An empty player is a random hand. `size` is that of every hand, and `chosen` the player to look at closely."""

    game: fields.Game = "holdem"
    size: int = 2
    players: Annotated[fields.ListOf[str], Field(min_length=2, max_length=MOST_PLAYERS)]
    board: str = ""
    dead: str = ""
    bets: Annotated[fields.ListOf[str], Field(max_length=MOST_PLAYERS, default_factory=list)]
    chosen: Annotated[int, Field(ge=0)] = 0
    language: fields.Language = "en"
    stderr: fields.Stderr = None


def _read_bet(text: str) -> Amount:
    bet = read_amount(text)
    Chip.of(None, [bet]).count(bet)  # which refuses part of a cent
    return bet if "." in text else read_amount(int(bet))  # whole chips are not split into cents


class ReadSpot:
    """`errors` has a message for each field at fault, by the page's name for it. They number players from 1."""

    def __init__(self, spot: Spot) -> None:
        self.game, self.size = game_with_board(spot.game), spot.size
        check_own_size(self.game, spot.size)
        if spot.chosen >= len(spot.players):
            raise PokerError(f"chosen is {spot.chosen}, but there are {len(spot.players)} players")
        self.errors: dict[str, str] = {}
        self.board = self.dead = b""
        self.players: list[Player | None] = [None] * len(spot.players)
        self._deck, self._texts = Deck(self.game.deck), spot.players

        with self._field("board", "the board"):
            check_board_size(self.game, len(read_board(spot.board)), tuple(range(self.game.board_size + 1)))
            self.board = self._deck.read(spot.board, "the board")
        with self._field("dead", "the dead cards"):
            self.dead = self._deck.read(spot.dead, "the dead cards")
        for seat, text in enumerate(spot.players):
            with self._field(f"player{seat}", name := f"player {seat + 1}"):
                self.players[seat] = self._take_player(name, text)
        self.unseen = self._deck.left()
        self.live_weights: dict[int, float] = {}  # of the hands of each range that no known card blocks
        for seat, player in enumerate(self.players):
            with self._field(f"player{seat}"):
                if player and (hands := player.range_of(self.size)):
                    live = live_range("", hands, self.unseen)
                    self.live_weights[seat] = float(live.weights.sum()) * live.scale * hands.scale
        if not self.errors:
            with self._field("spot"):
                self._checked = self._check_together()
        self.is_good = not self.errors
        self.bets: list[Amount] = []  # those that are given, and right
        for seat, text in enumerate(spot.bets):
            with self._field(f"bet{seat}"):
                self.bets += [_read_bet(text)] if text.strip() else []

    @contextmanager
    def _field(self, field: str, name: str = "") -> Iterator[None]:
        try:
            yield
        except PokerError as error:
            self.errors[field] = str(error).removeprefix(f"{name}: ")

    def _take_player(self, name: str, text: str) -> Player:
        player = of_size(read_player(self.game, text if text.strip() else "random"), self.size)
        if player.size != self.size:
            raise CardError(f"{counted(player.size, 'card')}, but a hand of this game has {self.size}")
        self._deck.take(player.cards, name)
        return player

    def _check_together(self) -> CheckedSpot:
        names = [f"player {seat + 1}" for seat in range(len(self.players))]
        named = dict(zip(names, self.players, strict=True))
        checked = check_spot(self.game, named, {"the board": list(self.board)}, list(self.dead))
        if len(self.live_weights) > 1:
            check_dealable(dict(zip(names, self._texts, strict=True)), checked.players, self.size, self.unseen)
        return checked

    @property
    def is_river(self) -> bool:
        return len(self.board) == self.game.board_size

    def checked(self) -> CheckedSpot:
        if not self.is_good:
            raise PokerError(next(iter(self.errors.values())))
        return self._checked
