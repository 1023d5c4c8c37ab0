"""Hands a game's lookups to compiled code."""

from functools import lru_cache

from pokereval._base.once import once
from pokereval._cards.names import JOKER
from pokereval._native.ranking.evaluator import Evaluator
from pokereval._ranking.lookup import any_lookup, badugi_lookup, pair_lookup, rank_lookup
from pokereval._ranking.multisets import hashing, rank_key
from pokereval._rules.games import GAMES, Game
from pokereval._rules.orders import Order

_NOT_IN_DECK = 1 << 63


def keys_and_bits(game: Game, order: Order) -> tuple[list[int], list[int]]:
    """The key and the bit of each byte, as kernels/ranking/order.h describes them."""
    keys, bits = [0] * 256, [_NOT_IN_DECK] * 256
    for card in game.deck:
        rank, suit = divmod(card, 4)
        keys[card] = rank_key(rank) + (1 << 17 + rank) + (order.has_flushes << 48 + 4 * suit)
        bits[card] = 1 << 16 * suit + rank
    if order.has_wild_cards:
        keys, bits[JOKER] = [card == JOKER for card in range(256)], 0
    return keys, bits


def _make_evaluator(game: Game, low: bool) -> Evaluator:
    order = game.side(low)
    made = Evaluator(*keys_and_bits(game, order), game.deck.start, game.sizes)
    if order.has_wild_cards:
        made.use_any(any_lookup(order), game.wild)
    elif order.suits_must_differ:
        made.use_badugi(badugi_lookup(order))
    elif game.must_play:
        made.use_best_five(hashing(), rank_lookup(order, 5))
        made.use_pairs(pair_lookup(order))
    else:
        made.use_best_five(hashing(), rank_lookup(order, max(map(sum, game.sizes))))
    return made


@once
def _kept_evaluator(name: str, low: bool) -> Evaluator:
    return _make_evaluator(GAMES[name], low)


# There is no end to the sets of wild cards. Their evaluators share one lookup, and are quick to make.
_recent_evaluator = lru_cache(64)(_make_evaluator)


def evaluator(game: Game, low: bool) -> Evaluator:
    return _recent_evaluator(game, low) if game.wild else _kept_evaluator(game.name, low)


def evaluators(game: Game) -> tuple[Evaluator, Evaluator | None]:
    """Those of the main side and, in a split game, the low."""
    return evaluator(game, False), evaluator(game, True) if game.low_order else None
