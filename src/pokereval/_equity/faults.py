"""Says what is wrong with a spot that the compiled check refused, or why one has no deal."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pokereval._base.errors import CardError, RangeError, quoted, within
from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size, check_cards_left, check_own_size, check_players
from pokereval._equity.joint_ranges import RAREST_FIT, Undealable, joint_ranges
from pokereval._equity.players import read_player
from pokereval._equity.request import Request
from pokereval._native.equity.players import ListedRange, Player
from pokereval._native.equity.spot import Output
from pokereval._rules.games import Game

Named = Mapping[str, object]  # players or boards as they were given, by what errors call them
_TO_THE_RIVER = Request(Output.DETAILS)


class CheckedSpot(NamedTuple):
    players: list[Player]
    boards: list[list[int]]
    dead: list[int]
    size: int
    unseen: bytes


def _settled_size(game: Game, player: Player, earlier: int) -> int:
    """Check a player's number of cards against that of the earlier players, which is 0 where none had one."""
    if not game.has_board:
        if player.size > max(game.own_sizes):
            raise CardError(f"{game.name} deals {max(game.own_sizes)} cards to a player, not {player.size}")
        return max(game.own_sizes)
    if player.size:
        check_own_size(game, player.size)
        if earlier not in (0, player.size):
            raise CardError(f"{player.size} cards, but an earlier player has {earlier}")
    return player.size or earlier


def take_players(game: Game, named: Named, deck: Deck, size: int = 0) -> tuple[list[Player], int]:
    """Read some players and take their known cards. Gives the size of a hand too."""
    players = []
    for name, given in named.items():
        with within(name):
            players.append(read_player(game, given))
            size = _settled_size(game, players[-1], size)
        deck.take(players[-1].cards, name)
    size = size or game.own_sizes[0]
    for name, player in zip(named, players, strict=True):
        with within(name):
            player.range_of(size)
    return players, size


def take_boards(game: Game, boards: Named, deck: Deck, request: Request = _TO_THE_RIVER) -> list[bytes]:
    shared = [deck.read(cards, name) for name, cards in boards.items()]
    if len(shared[0]) != len(shared[-1]):
        raise CardError("a double board is two boards on the same street")
    check_board_size(game, len(shared[0]), request.board_sizes)
    return shared


def check_spot(
    game: Game,
    players: Named,
    boards: Named,
    dead: CardsLike,
    opponents: Named | None = None,
    request: Request = _TO_THE_RIVER,
) -> CheckedSpot:
    """Raise what is wrong with a spot. `opponents` are more players, who may hold cards that are gone."""
    if request.output != Output.ODDS:
        check_players(len(players) + len(opponents or ()))
    deck = Deck(game.deck)
    shared = take_boards(game, boards, deck, request)
    seated, size = take_players(game, players, deck)
    gone = deck.read(dead, "the dead cards")
    opposing, _ = take_players(game, opponents or {}, Deck(game.deck), size)
    needed = size * len(seated + opposing) - sum(len(player.cards) for player in seated)
    to_come = max(min(request.board_end, game.board_size) - len(shared[0]), 0)
    check_cards_left(deck, needed + len(shared) * to_come)
    return CheckedSpot(seated + opposing, list(map(list, shared)), list(gone), size, deck.left())


def live_range(name: str, hands: ListedRange, unseen: bytes) -> ListedRange:
    """Give the hands of a range that can be dealt, or raise if there are none."""
    live = ListedRange(hands.hands, hands.weights, unseen)
    if not len(live.hands):
        cause = "every hand of the range holds a card that is gone" if len(hands.hands) else "the range is empty"
        with within(name):
            raise RangeError(cause)
    return live


def _clash(ranges: dict[int, ListedRange]) -> bool:
    try:
        joint_ranges(ranges)
    except Undealable:
        return True
    return False


def check_dealable(named: Named, players: Sequence[Player], size: int, unseen: bytes) -> None:
    """Raise if some players' ranges cannot be dealt together, and name as few of them as cannot."""
    names, ranges = list(named), {}
    for number, player in enumerate(players):
        if hands := player.range_of(size):
            ranges[number] = live_range(names[number], hands, unseen)
    if len(ranges) < 2 or not _clash(ranges):
        return
    for number in list(ranges):
        if _clash(others := {other: hands for other, hands in ranges.items() if other != number}):
            ranges = others
    clashing = [names[number] for number in ranges]
    labels = [f"{name} ({quoted(named[name])})" if isinstance(named[name], str) else name for name in clashing]
    raise RangeError(
        f"the ranges of {' and '.join(labels)} cannot all be dealt together, or fit in fewer than 1 of "
        f"{1 / RAREST_FIT:,.0f} draws: widen them or seat fewer players"
    )
