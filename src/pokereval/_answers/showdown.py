"""Who wins a showdown, with which cards, and why."""

from collections.abc import Sequence

import pokereval as pe
from pokereval._base.types import JsonDict
from pokereval._rules.games import GAMES


def _side(
    hands: Sequence[str | None], board: str | None, game: str, wild: str | None, low: bool, language: str
) -> JsonDict:
    """The reason is for the two best hands."""
    best = {seat: pe.evaluate(own, board, game=game, low=low, wild=wild) for seat, own in enumerate(hands) if own}
    ranks = {seat: hand.rank if hand else 0 for seat, hand in best.items()}
    order = sorted(ranks, key=lambda seat: -ranks[seat])
    versus = (
        pe.compare(hands[order[0]], hands[order[1]], board, game=game, low=low, wild=wild) if len(order) > 1 else None
    )
    return {
        "hands": [hand and hand.to_dict(language=language) for hand in map(best.get, range(len(hands)))],
        "winners": [seat for seat in order if ranks[seat] == ranks[order[0]] > 0],
        "reason": versus and versus.reason(language),
    }


def explained_showdown(
    hands: Sequence[str | None], board: str | None, game: str, wild: str | None, language: str
) -> JsonDict:
    """Give the shares and the main side, with the low side of a split game under "low"."""
    shares = pe.showdown(hands, board, game=game, wild=wild)
    held = [own if pe.parse_cards(own).size else None for own in hands]
    low = {"low": _side(held, board, game, wild, True, language)} if GAMES[game].low_order else {}
    return {**_side(held, board, game, wild, False, language), "shares": shares.tolist(), **low}
