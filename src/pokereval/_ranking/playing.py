"""Hands a game's ranks to the compiled code that finds the cards that play."""

from functools import lru_cache

import numpy as np

from pokereval._base.once import once
from pokereval._base.types import Bytes
from pokereval._cards.names import NO_CARD
from pokereval._native.ranking.playing import NO_FACE, OF_ONE_SUIT, CardPicker
from pokereval._ranking.evaluators import evaluator
from pokereval._ranking.scales import scale_of
from pokereval._rules.games import Game
from pokereval._rules.orders import Category, Order


@once
def faces_by_rank(order: Order) -> Bytes:
    """Eight bytes for each rank, of which the first five are as kernels/ranking/playing.h describes them."""
    scale = scale_of(order)
    ranks = np.frombuffer(scale.padded_faces, np.uint8).reshape(-1, 5)
    faces = np.zeros((len(ranks), 8), np.uint8)
    faces[:, :5] = np.where(ranks == NO_CARD, NO_FACE, 4 * ranks)
    faces[np.isin(scale.categories, (Category.FLUSH, Category.STRAIGHT_FLUSH)), 0] += OF_ONE_SUIT
    return faces


@lru_cache(64)
def card_picker(game: Game, low: bool) -> CardPicker:
    return CardPicker(evaluator(game, low), faces_by_rank(game.side(low)))
