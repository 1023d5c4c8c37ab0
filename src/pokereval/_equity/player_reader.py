"""The one reader of a player, for every call of equity and for `batch`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from pokereval._base.errors import CardError, PokerError, RangeError, quoted, within
from pokereval._cards.checks import Deck
from pokereval._cards.names import NO_CARD, PADDING, spell
from pokereval._cards.reading import CardsLike, read_hand
from pokereval._cards.sizes import check_own_size
from pokereval._native.cards.text import hand_bytes, is_null
from pokereval._ranges.omaha.reading import is_notation
from pokereval._ranges.omaha.value import OmahaRange
from pokereval._ranges.tokens import EVERYTHING
from pokereval._ranges.value import Range
from pokereval._rules.games import Game

PlayerLike = CardsLike | Range | OmahaRange
COUNT = re.compile(r"\s*(?:[0-9]|10)(?:\.0)?\s*")  # text that is a number of opponents, as a CSV file has it
_GAP = re.compile(r"[\s,;]+")
# Reading a range takes longer than most questions about it.
_LONGEST_KEPT = 2000
_kept_range = lru_cache(512)(Range)


class CardOrRangeError(CardError, RangeError):
    """Text that is neither cards nor a range, and may have been meant as either."""


class KnownCards(NamedTuple):
    """A player as given: some cards, the rest being any."""

    cards: bytes
    size: int | None  # of the whole hand, where that is stated


ReadPlayer = KnownCards | Range | OmahaRange


def is_missing(given: object) -> bool:
    """Whether this is what an empty seat has: a null, a word for one, or nothing but NO_CARD."""
    if isinstance(given, str):
        return hand_bytes(given) == b""
    return is_null(given) or set(hand_bytes(given) or b"") == {NO_CARD}


def _read_range_text(game: Game, text: str) -> Range | str | None:
    """Give None where the text is a hand, right or wrong."""
    cards = hand_bytes(text)
    if cards and "-" in text and (len(cards) != text.count("-") + 1 or len(cards) < min(game.own_sizes)):
        cards = None  # a hand has a hyphen in every gap, so these are spans, such as As-Ts
    if game.has_combos:
        if cards and (len(cards) <= 2 or any(len(hand_bytes(word) or b"") not in (0, 2) for word in _GAP.split(text))):
            return None
        return (_kept_range if len(text) <= _LONGEST_KEPT else Range)(text, game=game.name)
    if not game.has_board or (cards and len(cards) in game.hand_text_sizes and "(" not in text):
        return None
    if cards:
        groups = [group for part in re.split("[,;]", text) if (group := hand_bytes(part))]
        if max(map(len, groups), default=1) == 1:  # the cards of one hand, with commas between them
            groups = [cards]
        if len(groups) == 1 and len(cards) in game.hand_text_sizes:
            return None
        if len(short := min(groups, key=len)) < min(game.hand_text_sizes) and not text.lstrip().startswith("("):
            named, rest = spell(short, ""), "*" * (game.own_sizes[0] - len(short))
            raise CardOrRangeError(
                f"{quoted(named)} is too few cards for a hand: for all the hands that hold them, write {named}{rest}"
            )
    if COUNT.fullmatch(text):
        raise RangeError(f"{quoted(text)} could be a number of players or a rank: for a rank, put it in parentheses")
    return text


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


def read_player(game: Game, given: object) -> ReadPlayer | str:
    """Read one player. The text of an Omaha range stays text, since the other players settle its size."""
    if isinstance(given, Range | OmahaRange):
        _check_range(game, given)
        return given
    if is_missing(given):
        raise CardOrRangeError(f'{quoted(given)} is an empty seat, but a player is due: for any hand, write "random"')
    if isinstance(given, str):
        if given.strip().lower() in EVERYTHING:
            return KnownCards(b"", None)
        if "??" in given:
            cards = read_hand(given.replace("??", "  "))
            return KnownCards(cards, len(cards) + given.count("??"))
        if (hands := _read_range_text(game, given)) is not None:
            return hands
    cards = read_hand(given).rstrip(b"" if game.has_board else PADDING)
    return KnownCards(cards, len(cards))


def is_player_text(game: Game, text: str) -> bool:
    """Whether text is some cards or a player, which is quick to find out."""
    try:
        read = hand_bytes(text, True) or read_player(game, text)
    except PokerError:
        return False
    return not isinstance(read, str) or is_notation(read, max(game.own_sizes), is_seat=True)


def hashable(game: Game, given: object) -> PlayerLike:
    """Give a player as given, in a form that can be the key of a plan."""
    if isinstance(given, Range | OmahaRange):
        _check_range(game, given)  # now, since it is equal to the same hands without a percentage
    return given if isinstance(given, str | Range | OmahaRange) else tuple(read_hand(given))


def stated_size(game: Game, player: ReadPlayer | str, earlier: int | None) -> int | None:
    """Check a player's number of cards against that of the earlier players, and give the size that is now settled."""
    size = None if isinstance(player, str | Range) else player.size
    if not game.has_board:
        if size and size > max(game.own_sizes):
            raise CardError(f"{game.name} deals {max(game.own_sizes)} cards to a player, not {size}")
        return max(game.own_sizes)
    if size is not None:
        check_own_size(game, size)
        if earlier not in (None, size):
            raise CardError(f"{size} cards, but an earlier player has {earlier}")
    return size or earlier


def read_players(
    game: Game, players: Mapping[str, object], deck: Deck, size: int | None = None
) -> tuple[dict[str, ReadPlayer], int]:
    """Read the players, by the names that errors call them, and take their known cards. Gives a hand's size too."""
    given = {}
    for name, player in players.items():
        with within(name):
            given[name] = read = read_player(game, player)
            size = stated_size(game, read, size)
        if isinstance(read, KnownCards):
            deck.take(read.cards, name)
    size = size or game.own_sizes[0]
    sized = {}
    for name, read in given.items():
        if isinstance(read, str):
            with within(name):
                read = OmahaRange._of_seat(read, size, game.range_game)
        sized[name] = read
    return sized, size
