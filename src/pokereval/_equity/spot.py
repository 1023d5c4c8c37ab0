"""One equity question, read and checked: its players, its board and the cards that are left."""

from collections.abc import Iterable, Mapping, Sequence, Set
from math import comb
from typing import NamedTuple

from pokereval._base.errors import CardError, quoted, within
from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size, check_cards_left, check_own_size, check_players
from pokereval._equity.players import Holdings, KnownCards, OpenPlayer, Player, PlayerLike, RangePlayer, read_player
from pokereval._native.equity.assignments import PossibleHands
from pokereval._pots.seats import STREETS
from pokereval._rules.games import Game

CANNOT_BE_DEALT = "the ranges cannot all be dealt together: every way to do it uses a card twice"


class Spot(NamedTuple):
    game: Game
    players: list[Player]
    own_size: int
    board: bytes
    unseen: bytes  # the deck less the board, the dead cards and the players' known cards

    @property
    def to_come(self) -> int:
        """How many cards of the board are still to be dealt."""
        return self.game.board_size - len(self.board)

    @property
    def runouts(self) -> int:
        return comb(len(self.unseen), self.to_come)

    @property
    def gone(self) -> bytes:
        return bytes(self.game.deck).translate(None, self.unseen)

    def possible_hands(self, holdings: Sequence[Holdings]) -> PossibleHands:
        """Hand these players' hands to compiled code."""
        return PossibleHands(holdings, self.board, self.unseen + b"".join(player.known for player in self.players))


def read_spot(
    game: Game, players: Iterable[PlayerLike], board: CardsLike, dead: CardsLike, names: tuple[str, ...] = ()
) -> Spot:
    """Read and check a question. `names` are what errors call the players."""
    if isinstance(players, str | Mapping | Set) or not isinstance(players, Iterable):
        raise CardError(f"players is a list with a hand or a range for each, not {quoted(players)}")
    players = list(players)
    check_players(len(players))
    deck = Deck(game.deck)
    shared = deck.read(board, "the board")
    check_board_size(game, len(shared), STREETS)
    deck.read(dead, "the dead cards")

    names = names or tuple(f"player {number}" for number in range(len(players)))
    given, own_size, known = [], None, 0
    for name, text in zip(names, players, strict=True):
        with within(name):
            given.append(player := read_player(game, text))
            if isinstance(player, KnownCards) and player.size is not None:
                check_own_size(game, player.size)
                if own_size not in (None, player.size):
                    raise CardError(f"{player.size} cards, but an earlier player has {own_size}")
                own_size = player.size
        if isinstance(player, KnownCards):
            known += len(deck.take(player.cards, name))
    own_size = own_size or game.own_sizes[0]
    check_cards_left(deck, own_size * len(given) - known + game.board_size - len(shared))

    unseen, seated = deck.left(), list[Player]()
    for name, player in zip(names, given, strict=True):
        with within(name):
            seated.append(
                OpenPlayer(player.cards, own_size, unseen)
                if isinstance(player, KnownCards)
                else RangePlayer(player, unseen)
            )
    return Spot(game, seated, own_size, shared, unseen)
