"""What players call a Hold'em holding. docs/ranking.md defines each label."""

from collections.abc import Iterator

from pokereval._base.exports import public
from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size, check_own_size
from pokereval._equity.outs import best_holding
from pokereval._pots.seats import STREETS
from pokereval._ranking.lookup import evaluator, five_card_ranks
from pokereval._rules.games import GAMES
from pokereval._rules.orders import ACE, Category

_HOLDEM = GAMES["holdem"]


def _before_flop(own: bytes) -> Iterator[str]:
    gap = abs(own[0] // 4 - own[1] // 4)
    yield "pocket pair" if not gap else "suited" if own[0] % 4 == own[1] % 4 else "offsuit"
    if gap in (1, ACE):
        yield "connectors"


def _made(own: list[int], board: list[int]) -> Iterator[str]:
    low, high = sorted(own)
    tops = sorted(set(board), reverse=True)
    matches = board.count(high), board.count(low)
    if low > tops[0]:
        yield "overpair" if low == high else "overcards"
    elif low == high:
        if matches[0] == 1:
            yield "set"
    elif 2 in matches:
        yield "trips"
    elif matches == (1, 1) and [high, low] == tops[:2]:
        yield "top two pair"
    elif sum(matches) == 1 and tops[0] in own:
        yield "top pair"


def _straight_top(ranks: set[int]) -> int:
    """The top rank of the best straight among these, or 0."""
    return max((top for top in range(3, 13) if all((top - step) % 13 in ranks for step in range(5))), default=0)


def _straight_draw(own: list[int], board: list[int]) -> Iterator[str]:
    held = {*own, *board}
    outs = {rank for rank in range(13) if _straight_top(held | {rank}) > _straight_top({*board, rank})}
    for first in range(9):
        if held >= {*range(first, first + 4)} and outs >= {(first - 1) % 13, first + 4}:
            yield "open-ended"
            return
    if outs:
        yield "double gutshot" if len(outs) > 1 else "gutshot"


def _flush_draws(own: bytes, board: bytes) -> Iterator[str]:
    for suit in {card % 4 for card in own}:
        length = sum(card % 4 == suit for card in own + board)
        if length == 4 or length == 3 == len(board):
            yield "flush draw" if length == 4 else "backdoor flush draw"


@public
def describe(hole: CardsLike, board: CardsLike = None) -> frozenset[str]:
    """Label a Hold'em holding as players do.

    Parameters
    ----------
    hole : cards
        The two own cards.
    board : cards, optional
        The shared cards: none, or 3 to 5.

    Returns
    -------
    frozenset of str
        Labels such as "top pair" and "flush draw". The manual defines each.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards.

    Examples
    --------
    >>> sorted(pe.describe("AsKs", "Kh 9s 4s"))
    ['flush draw', 'top pair']
    """
    deck = Deck()
    own, shared = deck.read(hole, "the hole cards"), deck.read(board, "the board")
    check_own_size(_HOLDEM, len(own))
    check_board_size(_HOLDEM, len(shared), STREETS)
    if not shared:
        return frozenset(_before_flop(own))
    ranker = evaluator(_HOLDEM, False)
    rank = ranker.rank(own, shared)
    category = five_card_ranks(_HOLDEM.order).categories[rank]
    ranks = [card // 4 for card in own], [card // 4 for card in shared]
    labels = set(_made(*ranks))
    if category >= Category.FULL_HOUSE:
        labels -= {"set", "trips"}
    if len(shared) < 5 and category < Category.FLUSH:
        labels.update(_flush_draws(own, shared))
    if len(shared) < 5 and category < Category.STRAIGHT:
        labels.update(_straight_draw(*ranks))
    if rank >= best_holding(_HOLDEM, shared, deck.left()).rank:
        labels.add("nuts")
    if rank == ranker.rank(shared, b""):
        labels.add("plays the board")
    return frozenset(labels)
