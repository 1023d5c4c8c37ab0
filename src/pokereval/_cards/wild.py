"""Reads `wild=`."""

import re
from functools import lru_cache

from pokereval._base.errors import CardError, PokerError, foreign_letter, quoted
from pokereval._cards.names import JOKER, SUIT_LETTERS
from pokereval._native.cards.text import hand_bytes
from pokereval._rules.games import Game, game_named

Wild = str | list[str] | tuple[str, ...] | None

_EXAMPLES = 'name ranks, as in "2" or "2,J", or cards, as in "Jh Js"'
_LONGEST = 1000  # letters, which is ample for every card


def _cards_named(word: str) -> bytes:
    cards = hand_bytes(word, True) or b""
    if JOKER in cards:
        raise CardError("jokers are always wild, and two ranks need a comma between them")
    if not cards and len(word) <= 2:
        cards = hand_bytes(" ".join(word + suit for suit in SUIT_LETTERS)) or b""
    if not cards:
        raise CardError(_EXAMPLES + foreign_letter(word))
    return cards


@lru_cache(64)
def _with_wild(game: Game, text: str) -> Game:
    cards = set[int]()
    for word in re.finditer(r"[^\s,;]+", text):
        try:
            cards.update(_cards_named(word[0]))
        except CardError as error:
            where = f"{quoted(word[0])} at position {word.start()} of {quoted(text)}"
            raise CardError(f"wild: cannot read {where}: {error}") from None
    return game._replace(wild=bytes(sorted(cards)))


def game_with_wild(name: str, wild: Wild) -> Game:
    game = game_named(name)
    if wild is None:
        return game
    if not game.is_any:
        raise PokerError(f'{game.name} has no wild cards: they are for game="any"')
    words = wild if isinstance(wild, list | tuple) else [wild]
    if not all(isinstance(word, str) for word in words):
        raise CardError(f"wild is text or a list of texts, not {quoted(wild)}: {_EXAMPLES}")
    if len(text := " ".join(words)) > _LONGEST:
        raise CardError(f"wild has at most {_LONGEST:,} characters, not {len(text):,}")
    return _with_wild(game, text)
