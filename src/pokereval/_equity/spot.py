"""One equity question, read and checked: its players, its board and the cards that are left."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from math import comb
from typing import NamedTuple

from pokereval._base.errors import CardError, RangeError, quoted
from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size, check_cards_left, check_players
from pokereval._equity.player_reader import KnownCards, PlayerLike, ReadPlayer, read_players
from pokereval._equity.players import Player, Undealable, seated
from pokereval._native.ranking.evaluator import Evaluator
from pokereval._ranges.omaha.suit_classes import SUIT_RENAMINGS
from pokereval._ranges.value import Range
from pokereval._ranking.evaluators import evaluators
from pokereval._rules.games import Game


class Spot(NamedTuple):
    game: Game
    players: list[Player]
    own_size: int
    board: bytes
    unseen: bytes  # the deck less the boards, the dead cards and the players' known cards
    second_board: bytes | None = None

    @property
    def to_come(self) -> int:
        """How many cards of the board are still to be dealt."""
        return self.game.board_size - len(self.board)

    @property
    def runouts(self) -> int:
        return comb(len(self.unseen), self.to_come)

    @property
    def evaluators(self) -> tuple[Evaluator, Evaluator | None]:
        return evaluators(self.game)

    @property
    def open_count(self) -> int:
        """How many cards are unseen or known to be a player's."""
        return len(self.unseen) + sum([len(player.known) for player in self.players])

    @property
    def runouts_of_a_deal(self) -> int:
        """How many runouts there are once every player has a hand."""
        return comb(self.open_count - self.own_size * len(self.players), self.to_come)

    def symmetries(self) -> list[bytes]:
        """List the renamings of suits that change nothing, as bytes.translate takes them."""
        return SUIT_RENAMINGS[:1] + [
            renaming
            for renaming in SUIT_RENAMINGS[1:]
            if not self.board.translate(renaming).translate(None, self.board)
            and not self.unseen.translate(renaming).translate(None, self.unseen)
            and all(player.is_kept_by(renaming) for player in self.players)
        ]


def _read_boards(game: Game, deck: Deck, board: CardsLike, boards: Iterable[CardsLike] | None) -> list[bytes]:
    if boards is None:
        found = [deck.read(board, "the board")]
    elif board is not None or isinstance(boards, str) or not game.has_board:
        raise CardError(
            f"{game.name} has no board" if not game.has_board else "boards is a list of two boards, in place of board"
        )
    else:
        found = [deck.read(cards, f"board {number}") for number, cards in enumerate(islice(boards, 3))]
        if not 1 <= len(found) <= 2 or len(found[0]) != len(found[-1]):
            raise CardError("a double board is two boards on the same street")
    check_board_size(game, len(found[0]), game.streets)
    return found


def seat_players(given: dict[str, ReadPlayer], size: int, unseen: bytes) -> list[Player]:
    players = []
    for name, player in given.items():
        try:
            players.append(seated(player, size, unseen))
        except Undealable as error:
            raise RangeError(f"{name}: {error}") from None
    return players


def read_spot(
    game: Game,
    players: Iterable[PlayerLike],
    board: CardsLike,
    dead: CardsLike,
    boards: Iterable[CardsLike] | None = None,
    names: tuple[str, ...] = (),
) -> Spot:
    """Read and check a question. `names` are what errors call the players."""
    if isinstance(players, str | Mapping | Set | Range) or not isinstance(players, Iterable):
        raise CardError(f"players is a list with a hand or a range for each, not {quoted(players)}")
    players = list(players)
    check_players(len(players))
    deck = Deck(game.deck)
    shared = _read_boards(game, deck, board, boards)
    deck.read(dead, "the dead cards")
    names = names or tuple(f"player {number}" for number in range(len(players)))
    given, size = read_players(game, dict(zip(names, players, strict=True)), deck)
    known = sum(len(player.cards) for player in given.values() if isinstance(player, KnownCards))
    check_cards_left(deck, size * len(given) - known + len(shared) * (game.board_size - len(shared[0])))
    unseen = deck.left()
    return Spot(game, seat_players(given, size, unseen), size, shared[0], unseen, *shared[1:])
