"""What players call a Hold'em holding. docs/classes.md defines each label."""

from __future__ import annotations

from collections.abc import Iterator

from pokereval._base.exports import public
from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size, check_own_size
from pokereval._holdings.classes import Draw, Made, classify, label
from pokereval._native.holdings.outs import best_holding
from pokereval._ranking.evaluators import evaluator
from pokereval._rules.games import GAMES
from pokereval._rules.orders import ACE

_HOLDEM = GAMES["holdem"]
_DRAWS = {
    Draw.FLUSH_DRAW: "flush draw",
    Draw.BACKDOOR_FLUSH_DRAW: "backdoor flush draw",
    Draw.GUTSHOT: "gutshot",
    Draw.OPEN_ENDED: "open-ended",
    Draw.DOUBLE_GUTSHOT: "double gutshot",
}


def _before_flop(own: bytes) -> Iterator[str]:
    gap = abs(own[0] // 4 - own[1] // 4)
    yield "pocket pair" if not gap else "suited" if own[0] % 4 == own[1] % 4 else "offsuit"
    if gap in (1, ACE):
        yield "connectors"


def _after_flop(own: bytes, board: bytes) -> Iterator[str]:
    found = classify(list(own), list(board))
    draws = found.draws.value  # an int's `and` is far quicker than a flag's
    ranks, tops = sorted(card // 4 for card in own), sorted({card // 4 for card in board})
    yield from (words for draw, words in _DRAWS.items() if draws & draw.value)
    yield label(found.made)
    if found.made == Made.TWO_PAIR and ranks == tops[-2:]:
        yield "top two pair"
    elif found.made <= Made.ACE_HIGH and ranks[0] > tops[-1]:  # on the river too, where it is no draw
        yield "overcards"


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
    check_board_size(_HOLDEM, len(shared), _HOLDEM.streets)
    if not shared:
        return frozenset(_before_flop(own))
    ranker = evaluator(_HOLDEM, False)
    rank, labels = ranker.rank(own, shared), set(_after_flop(own, shared))
    if rank >= best_holding(ranker, shared, deck.left(), 2)[1]:
        labels.add("nuts")
    if rank == ranker.rank(shared, b""):
        labels.add("plays the board")
    return frozenset(labels)
