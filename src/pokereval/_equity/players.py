"""The one reader of a player, for every call of equity and for `batch`."""

import re
from functools import lru_cache, partial
from math import comb

import numpy as np

from pokereval._base.budget import spend
from pokereval._base.errors import CardError, PokerError, RangeError, quoted
from pokereval._cards.names import NO_CARD, PADDING, spell
from pokereval._cards.reading import CardsLike, read_hand
from pokereval._cards.sizes import check_own_size
from pokereval._native.cards.text import hand_bytes, is_null
from pokereval._native.equity.players import ListedRange, Player
from pokereval._ranges.combos import BY_PAIR_SLOT, COMBO_CARDS
from pokereval._ranges.omaha.reading import is_notation
from pokereval._ranges.omaha.sets import all_weights
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.tokens import EVERYTHING
from pokereval._ranges.value import Range
from pokereval._rules.games import GAMES, Game

PlayerLike = CardsLike | Range | OmahaRange | Player
COUNT = re.compile(r"\s*(?:[0-9]|10)(?:\.0)?\s*")  # text that is a number of opponents, as a CSV file has it
ANY_HAND = Player(b"", 0)
_GAP = re.compile(r"[\s,;]+")
_UNKNOWN_CARD = re.compile(r"\?\?|[Xx][Xx]")
_UNKNOWN_IN_OMAHA = re.compile(r"\?\?|Xx")  # where "xx" is two cards of one suit
_LISTING_NS = 100  # for each hand of an Omaha range. A budget bounds their memory by it too.
_LONGEST_KEPT = 100_000  # letters
_SLOT_CARDS = COMBO_CARDS[BY_PAIR_SLOT]


class CardOrRangeError(CardError, RangeError):
    """Text that is neither cards nor a range, and may have been meant as either."""


def is_missing(given: object) -> bool:
    """Whether this is what an empty seat has: a null, a word for one, or nothing but NO_CARD."""
    if isinstance(given, str):
        return hand_bytes(given) == b""
    return is_null(given) or set(hand_bytes(given) or b"") == {NO_CARD}


def _is_range_text(game: Game, text: str) -> bool:
    """Whether it is a range and not a hand, either of which may be wrong."""
    cards = hand_bytes(text)
    if cards and "-" in text and (len(cards) != text.count("-") + 1 or len(cards) < min(game.own_sizes)):
        cards = None  # a hand has a hyphen in every gap, so these are spans, such as As-Ts
    if game.has_combos:
        return not cards or (
            len(cards) > 2 and all(len(hand_bytes(word) or b"") in (0, 2) for word in _GAP.split(text))
        )
    if not game.has_board or (cards and len(cards) in game.hand_text_sizes and "(" not in text):
        return False
    if cards:
        groups = [group for part in re.split("[,;]", text) if (group := hand_bytes(part))]
        if max(map(len, groups), default=1) == 1:  # the cards of one hand, with commas between them
            groups = [cards]
        if len(groups) == 1 and len(cards) in game.hand_text_sizes:
            return False
        if len(short := min(groups, key=len)) < min(game.hand_text_sizes) and not text.lstrip().startswith("("):
            named, rest = spell(short, ""), "*" * (game.own_sizes[0] - len(short))
            raise CardOrRangeError(
                f"{quoted(named)} is too few cards for a hand: for all the hands that hold them, write {named}{rest}"
            )
    if COUNT.fullmatch(text):
        raise RangeError(f"{quoted(text)} could be a number of players or a rank: for a rank, put it in parentheses")
    return True


def _check_range(game: Game, given: Range | OmahaRange) -> None:
    if not game.has_board:
        raise RangeError(f'{game.name} has no ranges: give the cards that the player holds, or "random"')
    if isinstance(given, Range) != game.has_combos:
        kind = "a Range" if game.has_combos else "an OmahaRange: a Range is for two-card games"
        raise RangeError(f"{game.name} takes {kind}")
    if others := given._ordered_for - {game.range_game}:
        raise RangeError(
            f"the range has a percentage of the hands of {min(others)}, and {game.name} orders hands differently: "
            f'give its text, or make it with game="{game.range_game}"'
        )


def _listed(game: Game, given: str | Range | OmahaRange, size: int) -> ListedRange:
    if isinstance(given, str):
        given = Range(given, game=game.name) if game.has_combos else OmahaRange._of_seat(given, size, game.range_game)
    if isinstance(given, OmahaRange):
        spend(_LISTING_NS * len(given))
        return ListedRange(given.hands, all_weights(given._hands), bytes(game.deck))
    # Combos come in order of weight and then of ranks, since kernels share work among neighbours.
    weights = given._weights.take(BY_PAIR_SLOT)
    order = np.argsort(weights, kind="stable")
    return ListedRange(_SLOT_CARDS.take(order, 0), weights.take(order), bytes(game.deck))


def _new_player(game_name: str, given: object) -> Player:
    game = GAMES[game_name]
    if isinstance(given, OmahaRange) and len(given) == comb(52, given.size) and given._hands.weights is None:
        return Player(b"", given.size)
    if isinstance(given, Range | OmahaRange):
        return Player(b"", 2 if isinstance(given, Range) else given.size, partial(_listed, game, given))
    if is_missing(given):
        raise CardOrRangeError(f'{quoted(given)} is an empty seat, but a player is due: for any hand, write "random"')
    if isinstance(given, str):
        if given.strip().lower() in EVERYTHING or (game.has_board and given.strip() == "100%"):
            return ANY_HAND
        known, unknown = (_UNKNOWN_IN_OMAHA if game.must_play else _UNKNOWN_CARD).subn("  ", given)
        if unknown and ("??" in given or hand_bytes(known) is not None):
            cards = read_hand(known)
            return Player(cards, len(cards) + unknown)
        if _is_range_text(game, given):
            return Player(b"", 0, partial(_listed, game, given))
    cards = read_hand(given).rstrip(b"" if game.has_board else PADDING)
    if game.has_board and not cards:
        check_own_size(game, 0)
    return Player(cards, len(cards))


# Reading and listing a range takes longer than most questions about it. An Omaha range is too large to keep.
_kept_player = lru_cache(512)(_new_player)


def read_player(game: Game, given: object) -> Player:
    """Read one player. What is wrong with the text of a range comes out only when that is listed."""
    if isinstance(given, str):
        is_kept = game.has_combos and len(given) <= _LONGEST_KEPT
    elif isinstance(given, Range | OmahaRange):
        _check_range(game, given)  # each time, since it is equal to the same hands without a percentage
        is_kept = game.has_combos
    elif isinstance(given, Player):
        return given
    else:
        is_kept = False
    return _kept_player(game.name, given) if is_kept else _new_player(game.name, given)


def of_size(player: Player, size: int) -> Player:
    """Settle the size of a player's hand, for a call that lacks the other players who would."""
    if player.size:
        return player
    hands = player.range_of(size)
    return Player(b"", size) if hands is None else Player(b"", size, lambda _: hands)


def is_player_text(game: Game, text: str) -> bool:
    """Whether text is some cards or a player, which is quick to find out."""
    try:
        if hand_bytes(text, True) or not (player := read_player(game, text)).lister:
            return True
        return bool(player.range_of(2)) if game.has_combos else is_notation(text, max(game.own_sizes), is_seat=True)
    except PokerError:
        return False
