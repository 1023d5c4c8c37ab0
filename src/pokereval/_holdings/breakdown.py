"""What a range holds on a board."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from pokereval._base.errors import RangeError
from pokereval._base.exports import public
from pokereval._base.layout import columns
from pokereval._base.types import JsonDict
from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike
from pokereval._cards.sizes import check_board_size
from pokereval._equity.each_hand import Holdings, live_hands
from pokereval._equity.faults import take_players
from pokereval._equity.players import PlayerLike
from pokereval._holdings.classes import Draw, Made, ManyClasses, classify, label
from pokereval._rules.games import game_with_board

_MADE, _DRAWS = tuple(Made), tuple(Draw)  # since iterating over an enum is slow
_HAS_DRAW = (np.array(_DRAWS)[:, None] & np.arange(2 * max(Draw)) > 0).astype(float)  # by draw, and by set of draws


@public
@dataclass(frozen=True, repr=False)
class Breakdown:
    """What a range holds on a board, as `breakdown` returns it. ``str`` lays it out for people.

    Attributes
    ----------
    made : dict of Made to float
        Each class's share of the range's unblocked weight. The shares add up to 1.
    draws : dict of Draw to float
        The share that has each draw.
    combos : float
        The weight of the hands that the board and the dead cards do not block.
    """

    made: dict[Made, float]
    draws: dict[Draw, float]
    combos: float

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute, with names for the classes and draws.
        """
        made, draws = (
            {str(key._name_): share for key, share in part} for part in (self.made.items(), self.draws.items())
        )
        return {"made": made, "draws": draws, "combos": self.combos}

    def __repr__(self) -> str:
        commonest = sorted(self.made, key=self.made.__getitem__, reverse=True)[:3]
        shares = ", ".join(f"{made.name} {self.made[made]:.1%}" for made in commonest)
        return f"<Breakdown of {self.combos:,.10g} combos: {shares}, ...>"

    def __str__(self) -> str:
        rows = []
        for title, shares in (("made", reversed(self.made.items())), ("draw", self.draws.items())):
            found = [[label(key), f"{share * self.combos:,.1f}", f"{share:.1%}"] for key, share in shares if share]
            rows += [[title, "combos", "share"], *found] if found else []
        return "\n".join(columns(rows, 1))


def classified_range(hands: PlayerLike, board: CardsLike, dead: CardsLike, game: str) -> tuple[Holdings, ManyClasses]:
    """List a range's unblocked hands with their weights, and classify them."""
    rules = game_with_board(game)
    deck = Deck(rules.deck)
    shared = deck.read(board, "the board")
    check_board_size(rules, len(shared))
    deck.read(dead, "the dead cards")
    (player,), size = take_players(rules, {"the range": hands}, deck)
    held = live_hands("the range", player, size, deck.left())
    if not len(held.hands):
        raise RangeError("too few cards are left to deal a hand")
    return held, classify(held.hands, np.frombuffer(shared, np.uint8), game=game)


@public
def breakdown(range: PlayerLike, board: CardsLike, *, dead: CardsLike = None, game: str = "holdem") -> Breakdown:
    """Share out a range among the classes and draws that it has on a board.

    Parameters
    ----------
    range : str, Range or OmahaRange
        The range.
    board : cards
        A flop, turn or river.
    dead : cards, optional
        Cards that are out of the deck.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.

    Returns
    -------
    Breakdown
        The share of each class and each draw.

    Raises
    ------
    CardError
        If the board or the dead cards are bad.
    RangeError
        If the range cannot be read, or all of it is blocked.

    Examples
    --------
    >>> pe.breakdown("QQ+,AK", "Kh 9s 4d")
    <Breakdown of 27 combos: TOP_PAIR 44.4%, UNDERPAIR 22.2%, OVERPAIR 22.2%, ...>
    """
    (_, weights), found = classified_range(range, board, dead, game)
    by_made, by_draws = np.bincount(found.made, weights, len(Made)), np.bincount(found.draws, weights)
    total = float(by_made.sum())
    made, draws = by_made / total, _HAS_DRAW[:, : len(by_draws)] @ by_draws / total
    return Breakdown(
        dict(zip(_MADE, made.tolist(), strict=True)), dict(zip(_DRAWS, draws.tolist(), strict=True)), total
    )
