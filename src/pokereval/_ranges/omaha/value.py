"""The OmahaRange value."""

from __future__ import annotations

import csv
import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from pokereval._base.arguments import one_of, whole_number
from pokereval._base.errors import CardError, PokerError, RangeError, quoted
from pokereval._base.exports import public
from pokereval._base.limits import MOST_RANGE_LETTERS
from pokereval._base.types import Bytes, Floats, JsonDict
from pokereval._cards.checks import Deck
from pokereval._cards.joining import read_hands
from pokereval._cards.names import NAMES, NO_CARD
from pokereval._cards.reading import CardsLike, read_hand
from pokereval._cards.text import parse_cards
from pokereval._migrations.values import omaha_range_state
from pokereval._native.ranges.patterns import hands_at, numbers_of
from pokereval._ranges.omaha.hand_lists import write_hand_list
from pokereval._ranges.omaha.monker import read_monker
from pokereval._ranges.omaha.reading import is_notation, read_omaha_range
from pokereval._ranges.omaha.sets import WeightedHands, all_weights, kept, largest_weights, weights_among
from pokereval._ranges.weights import checked_weights, weights_less

_SIZES = (4, 5, 6)


@public
class OmahaRange:
    """An immutable weight from 0 to 1 for each Omaha hand of one size.

    ``a | b`` takes the larger weights, ``a & b`` the smaller, and ``a - b`` takes b's away, down to 0. ``len``
    counts the hands with a weight, ``in`` tests one, and ``str`` gives text that reads back equal at the same size.

    Parameters
    ----------
    text : str
        The range, in ProPokerTools' generic notation.
    size : {4, 5, 6}, default 4
        The number of cards in a hand.
    game : {"omaha", "omaha8"}, default "omaha"
        The game whose ordering of hands a percentage follows. The other game then refuses the range.

    Raises
    ------
    RangeError
        If the text cannot be read, is ambiguous or is past a limit. The message points at the place.

    Examples
    --------
    >>> r = pe.OmahaRange("AA,KK:xxyy")
    >>> len(r), "AsAh7c2d" in r, len(r & pe.OmahaRange("$ds"))
    (7819, True, 1722)
    """

    __slots__ = ("_hands", "_ordered_for", "_size", "_text")
    _ordered_for: frozenset[str]  # the games whose orderings its percentages follow

    def __init__(self, text: str, size: int = 4, *, game: str = "omaha") -> None:
        if not isinstance(text, str):
            raise TypeError(f"an OmahaRange is made from text, or by from_hands, not from {quoted(text)}")
        if (size := whole_number(size, "size")) not in _SIZES:
            raise RangeError(f"an Omaha hand has 4, 5 or 6 cards, not {quoted(size)}")
        self._read(text, size, one_of(game, ("omaha", "omaha8"), "game"), is_seat=False)

    def _read(self, text: str, size: int, game: str, is_seat: bool) -> None:
        self._hands, has_share = read_omaha_range(text, size, game, is_seat)
        self._size, self._ordered_for = size, frozenset([game] if has_share else [])
        # Notation for the range, where some is known. A percentage would read back by the high game's ordering.
        self._text = None if game != "omaha" and has_share else text.strip()

    @classmethod
    def _of_seat(cls, text: str, size: int, game: str) -> OmahaRange:
        made = object.__new__(cls)
        made._read(text, size, game, is_seat=True)
        return made

    @classmethod
    def _of(cls, hands: WeightedHands, size: int, text: str | None = None, games: Iterable[str] = ()) -> OmahaRange:
        made = object.__new__(cls)
        made._hands, made._size, made._text, made._ordered_for = hands, size, text, frozenset(games)
        return made

    def __reduce__(self) -> tuple[object, ...]:
        return OmahaRange, ("none", self._size), (*self._hands, self._text, sorted(self._ordered_for))

    def __setstate__(self, state: tuple[object, ...]) -> None:
        numbers, weights, self._text, games = omaha_range_state(state)
        self._hands, self._ordered_for = WeightedHands(numbers, weights), frozenset(games)

    @classmethod
    def from_hands(cls, hands: CardsLike, weights: ArrayLike | None = None) -> OmahaRange:
        """Make a range of listed hands.

        Parameters
        ----------
        hands : cards
            Shape (n, k), where k is 4, 5 or 6. A hand that comes twice keeps its larger weight.
        weights : array_like, optional
            A weight from 0 to 1 for each hand; by default, 1.

        Returns
        -------
        OmahaRange
            The range.

        Raises
        ------
        CardError
            If a hand is bad, or the hands differ in size.
        RangeError
            If the weights do not fit.
        """
        cards = np.atleast_2d(parse_cards(read_hands(hands)))
        if cards.ndim != 2 or cards.shape[1] not in _SIZES:
            raise CardError(f"hands must be rows of 4, 5 or 6 cards, not of shape {cards.shape}")
        for row in np.flatnonzero(cards[:, -1] == NO_CARD).tolist():
            error = CardError(f"it has fewer than the {cards.shape[1]} cards of the others")
            error._place("hand", (row,))
            raise error
        wanted = f"weights must be one number for each of the {len(cards):,} hands"
        given = None if weights is None else checked_weights(weights, len(cards), wanted)
        listed = WeightedHands(numbers_of(cards), given)
        return cls._of(largest_weights([listed], cards.shape[1]), cards.shape[1])

    @classmethod
    def read(cls, path: str | os.PathLike[str], *, encoding: str | None = None) -> OmahaRange:
        """Read a range that MonkerSolver saved.

        Parameters
        ----------
        path : str or path
            A .rng file of suit classes, or a .csv file of hands.
        encoding : str, optional
            Of a file that has no byte-order mark; UTF-8 by default.

        Returns
        -------
        OmahaRange
            The range, of the size that the file has.

        Raises
        ------
        RangeError
            If a line cannot be read. The message names it.
        OSError
            If the file cannot be opened.
        """
        try:
            return cls._of(*read_monker(Path(path), encoding))
        except (PokerError, csv.Error) as error:
            raise RangeError(f"{path}: {error}") from None

    @property
    def size(self) -> int:
        """The number of cards in a hand."""
        return self._size

    @property
    def hands(self) -> Bytes:
        """The hands with a positive weight, as a new uint8 array (n, size). Each has its cards in rising order."""
        return hands_at(self._hands.numbers, self._size)

    @property
    def weights(self) -> Floats:
        """The weight of each of `hands`, as a new float64 array."""
        return all_weights(self._hands).copy()

    def without(self, cards: CardsLike) -> OmahaRange:
        """Leave out the hands that some cards block.

        Parameters
        ----------
        cards : cards
            The cards that are gone.

        Returns
        -------
        OmahaRange
            The hands that hold none of them.

        Raises
        ------
        CardError
            If a card cannot be read or comes twice.
        """
        gone = Deck().read(cards, "the cards")
        is_free, is_kept = np.ones(52, bool), np.ones(len(self), bool)
        is_free[list(gone)] = False
        for column in self.hands.T:
            is_kept &= is_free[column]
        text = self._text and f"({self._text})" + "".join(f"!{NAMES[card]}" for card in gone)
        return self._of(kept(self._hands, is_kept), self._size, text, self._ordered_for)

    def __len__(self) -> int:
        return len(self._hands.numbers)

    def __contains__(self, hand: CardsLike) -> bool:
        if len(cards := Deck().take(read_hand(hand))) != self._size:
            raise CardError(f"the hands of this range have {self._size} cards, not {len(cards)}")
        numbers, number = self._hands.numbers, numbers_of(np.frombuffer(cards, np.uint8)[None])[0]
        at = int(np.searchsorted(numbers, number))
        return at < len(numbers) and bool(numbers[at] == number)

    def _combined(self, other: OmahaRange, sign: str) -> OmahaRange:
        if not isinstance(other, OmahaRange):
            return NotImplemented
        if other._size != self._size:
            raise RangeError(f"a range of {self._size} cards cannot be combined with one of {other._size}")
        if sign == ",":
            hands = largest_weights([self._hands, other._hands], self._size)
        else:
            ours, theirs = all_weights(self._hands), weights_among(other._hands, self._hands.numbers, self._size)
            weights = weights_less(ours, theirs) if sign == "!" else np.minimum(ours, theirs, out=theirs)
            hands = kept(WeightedHands(self._hands.numbers, weights), weights > 0)
        text = self._text and other._text and f"({self._text}){sign}({other._text})"
        # In the notation, ! removes hands whatever their weights.
        if len(text or "") > MOST_RANGE_LETTERS or (sign == "!" and other._hands.weights is not None):
            text = None
        return self._of(hands, self._size, text, self._ordered_for | other._ordered_for)

    def __or__(self, other: OmahaRange) -> OmahaRange:
        return self._combined(other, ",")

    def __and__(self, other: OmahaRange) -> OmahaRange:
        return self._combined(other, ":")

    def __sub__(self, other: OmahaRange) -> OmahaRange:
        return self._combined(other, "!")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, OmahaRange):
            return NotImplemented
        is_alike = self._size == other._size and np.array_equal(self._hands.numbers, other._hands.numbers)
        return is_alike and np.array_equal(all_weights(self._hands), all_weights(other._hands))

    def __hash__(self) -> int:
        return hash((self._size, len(self), int(self._hands.numbers.sum(dtype=np.int64))))

    def __str__(self) -> str:
        # Combining texts may have taken them past a limit.
        return (
            self._text
            if self._text and is_notation(self._text, self._size)
            else write_hand_list(self._hands, self._size)
        )

    def __repr__(self) -> str:
        text = f"{quoted(self._text, 60)}, " if self._text else ""
        return f"<OmahaRange {text}{len(self):,} hands of {self._size} cards>"

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            The range as text, its size, its number of hands as "combos", and their total weight.
        """
        return {
            "range": str(self),
            "size": self._size,
            "combos": len(self),
            "weight": float(all_weights(self._hands).sum()),
        }
