"""Reads the players, board and dead cards of one equity question."""

import re
from collections.abc import Iterable, Mapping, Set
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike, read_hand
from pokereval._equity.bulk import check_cards_left, check_players
from pokereval._errors import CardError, RangeError, quoted, within
from pokereval._games import Game
from pokereval._multisets import subsets
from pokereval._native.assignments import Field
from pokereval._native.text import hand_bytes
from pokereval._ranges.combos import COMBOS, PAIR_SLOT, clear_of
from pokereval._ranges.tokens import EVERYTHING
from pokereval._ranges.value import Range
from pokereval._seats import STREETS
from pokereval._sizes import check_board_size, check_own_size

Holdings = tuple[NDArray[np.uint8], NDArray[np.float64]]  # hands, and the weight of each

_ALL_COMBOS = COMBOS.astype(np.uint8)
BY_PAIR_SLOT = np.argsort(PAIR_SLOT, kind="stable")


class Player(NamedTuple):
    """Some known cards, the rest being any; or a range, as a weight for each combo that can be dealt, at most 1."""

    known: bytes = b""
    weights: NDArray[np.float64] | None = None


class Spot(NamedTuple):
    game: Game
    players: list[Player]
    own_size: int
    board: bytes
    unseen: bytes  # the deck less the board, the dead cards and the players' known cards

    @property
    def draws(self) -> int:
        return 5 - len(self.board)

    @property
    def gone(self) -> bytes:
        return bytes(self.game.deck).translate(None, self.unseen)

    def hand_count(self, player: Player) -> int:
        if player.weights is None:
            return comb(len(self.unseen), self.own_size - len(player.known))
        return int(np.count_nonzero(player.weights))

    def holdings(self, player: Player) -> Holdings:
        """Two-card hands come in order of weight, then of their ranks' slot."""
        if player.weights is not None:
            combos = BY_PAIR_SLOT[player.weights[BY_PAIR_SLOT] > 0]
            combos = combos[np.argsort(player.weights[combos], kind="stable")]
            return _ALL_COMBOS[combos], player.weights[combos]
        rest = subsets(self.unseen, self.own_size - len(player.known))
        known = np.broadcast_to(np.frombuffer(player.known, np.uint8), (len(rest), len(player.known)))
        return np.concatenate([known, rest], axis=1), np.ones(len(rest))

    def field(self, holdings: list[Holdings]) -> Field:
        return Field(holdings, self.board, self.unseen + b"".join(player.known for player in self.players))


def _read_player(game: Game, given: Any) -> Range | tuple[bytes, int | None]:
    """A range; or the known cards, and the size of the hand where that is stated."""
    if isinstance(given, str):
        if given.strip().lower() in EVERYTHING:
            return b"", None
        if "??" in given:
            known = read_hand(given.replace("??", "  "))
            return known, len(known) + given.count("??")
        if game.exactly_two:
            given = _as_range_if_one(given)
        elif not (cards := hand_bytes(given)) or (len(cards) > 2 and _is_combo_list(given)):
            given = Range(given)
    if isinstance(given, Range):
        if game.exactly_two:
            raise RangeError(f'ranges are for two-card games: in {game.name}, give a hand, "AsAh????" or "random"')
        return given
    known = read_hand(given)
    return known, len(known)


def _is_combo_list(text: str) -> bool:
    return all(len(hand_bytes(word) or b"") in (0, 2) for word in re.split(r"[\s,;]+", text))


def _as_range_if_one(text: str) -> str | Range:
    try:
        return text if hand_bytes(text) else Range(text)
    except RangeError:
        return text


def read_spot(game: Game, players: Any, board: CardsLike, dead: CardsLike, names: tuple[str, ...] = ()) -> Spot:
    if isinstance(players, str | Mapping | Set) or not isinstance(players, Iterable):
        raise CardError(f"players is a list with a hand or a range for each, not {quoted(players)}")
    players = list(players)
    check_players(len(players))
    deck = Deck(game.deck)
    shared = deck.read(board, "the board")
    check_board_size(game, len(shared), STREETS)
    deck.read(dead, "the dead cards")

    names = names or tuple(f"player {number}" for number in range(len(players)))
    read, own_size = [], None
    for name, given in zip(names, players, strict=True):
        with within(name):
            read.append(player := _read_player(game, given))
            if not isinstance(player, Range) and player[1] is not None:
                check_own_size(game, player[1])
                if own_size not in (None, player[1]):
                    raise CardError(f"{player[1]} cards, but an earlier player has {own_size}")
                own_size = player[1]
        if not isinstance(player, Range):
            deck.take(player[0], name)
    own_size = own_size or game.own_sizes[0]
    known = sum(len(player[0]) for player in read if not isinstance(player, Range))
    check_cards_left(deck, own_size * len(read) - known + 5 - len(shared))

    unseen = deck.left()
    found, gone = [], bytes(range(52)).translate(None, unseen)
    for name, player in zip(names, read, strict=True):
        if not isinstance(player, Range):
            found.append(Player(player[0]))
            continue
        weights = player.weights * clear_of(gone) if gone else player.weights
        if not (largest := weights.max()):
            cause = "every hand of the range holds a card that is gone" if len(player) else "the range is empty"
            raise RangeError(f"{name}: {cause}")
        found.append(Player(weights=weights / largest))
    return Spot(game, found, own_size, shared, unseen)
