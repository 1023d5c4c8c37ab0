"""Every accepted form of cards, as one integer array whose last axis is the cards. Arrays are never copied."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from math import prod
from numbers import Number
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import CardError, Index, quoted
from pokereval._base.frames import Column, Frame, tabular
from pokereval._base.types import Bytes, SupportsArray
from pokereval._cards import columns
from pokereval._cards.entries import MOST_CARDS, entry_values
from pokereval._cards.names import JOKER, NO_CARD, PADDING, UNREADABLE
from pokereval._cards.notation import USUAL, Notation
from pokereval._native.cards.padded import PaddedHands
from pokereval._native.cards.text import hand_bytes, is_null, is_peer_card

# Cards in any form that docs/ranking.md lists. The two narrower types tell overloads one hand from many.
CardsLike = str | int | np.integer[Any] | Sequence[object] | Set[object] | SupportsArray | None
OneHand = str | Sequence[int]
ManyHands = SupportsArray | Sequence[Sequence[int]]

_MOST_AXES = 30
_PLAIN = frozenset([*range(52), NO_CARD])
_NOTHING = np.zeros(0, np.uint8)


class Cards(NamedTuple):
    """Hands that are not checked yet. A hand that could not be read holds a value that every kernel refuses."""

    array: NDArray[Any]
    entry: Callable[[Index], object] | None = None  # what was written at an index, where `array` is not that itself
    is_text_frame: bool = False  # then the array is (rows, columns, cards), and the columns may need joining
    notation: Notation = USUAL
    is_number_frame: bool = False

    @property
    def is_padded(self) -> bool:
        """Whether hands may differ in length, as texts and lists do. Only then may padding in own cards be ours."""
        return self.entry is not None and not self.is_number_frame

    @property
    def shape(self) -> Index:
        return self.array.shape[:-1]

    @property
    def size(self) -> int:
        return int(self.array.shape[-1])

    def values(self, index: Index) -> bytes:
        """The hand at an index of the broadcast shape, as given. Raises if it cannot be read."""
        index = tuple(i if size > 1 else 0 for i, size in zip(index, self.shape, strict=False))
        row = self.array[index].tolist()
        if _PLAIN.issuperset(row) and NO_CARD not in (cards := bytes(row).rstrip(PADDING)):
            return cards if self.is_padded else bytes(row)
        return entry_values(self.entry(index) if self.entry else row, self.notation.jokers)


def read_cards(cards: object, notation: Notation = USUAL) -> Cards:
    if isinstance(cards, Cards):
        return cards
    if isinstance(cards, np.ndarray):
        return _from_array(cards, notation)
    if is_null(cards):
        return Cards(_NOTHING)
    if isinstance(cards, str):
        return _one(cards, notation)
    if isinstance(cards, int | np.integer) or is_peer_card(cards):
        return _one([cards], notation)
    if isinstance(cards, bytes | bytearray):
        raise TypeError("bytes could be text or card numbers: pass cards.decode() or list(cards)")
    if isinstance(cards, Sequence | Set):
        return _from_list(cards if type(cards) is list else _listed(cards), notation)
    if (data := tabular(cards)) is not None:
        return _from_frame(data, notation) if isinstance(data, Frame) else _from_column(data, notation)
    if hasattr(cards, "__array__"):
        return _from_array(np.asarray(cards), notation)
    raise TypeError(f"cards must be text, a list, an array or a column, not {quoted(cards)}")


def _listed(cards: Sequence[Any] | Set[Any]) -> list[Any]:
    if isinstance(cards, range) and len(cards[: MOST_CARDS + 1]) > MOST_CARDS:
        raise CardError(f"{cards} has more than the {MOST_CARDS} cards of a deck")
    return list(cards)


def _one(entry: object, notation: Notation) -> Cards:
    try:
        return Cards(np.frombuffer(entry_values(entry, notation.jokers), np.uint8), notation=notation)
    except CardError:
        if not notation.keeps_bad:
            raise
        return Cards(np.full(1, UNREADABLE, np.uint8), lambda index: entry, notation=notation)


def _from_array(array: NDArray[Any], notation: Notation) -> Cards:
    if type(array) is not np.ndarray:
        if getattr(array, "mask", np.False_).any():
            raise CardError("the array has masked values: fill them, with NO_CARD where they stand for no card")
        array = np.asarray(array)
    if array.ndim == 0:
        return read_cards(array.item(), notation)
    if array.dtype.kind in "iu":
        if array.shape[-1] > MOST_CARDS:
            raise CardError(f"the last axis holds the cards of one hand, but the array has shape {array.shape}")
        return Cards(array, notation=notation)
    if array.dtype.kind not in "USOT":
        raise CardError(f"cards must be integers or text, not an array of {array.dtype}")
    if array.dtype.kind in "OT":
        return _from_list(array.tolist(), notation) if array.size else Cards(np.zeros((*array.shape, 0), np.uint8))
    return _from_texts(array, notation)


def _from_texts(array: NDArray[Any], notation: Notation, may_join: bool = True) -> Cards:
    if array.dtype.kind == "S":
        array = np.char.decode(array, "utf-8", "replace")
    hands, flat = PaddedHands(array.size, notation.jokers, notation.ranges), array.reshape(-1)
    for start in range(0, array.size, columns.SLICE):
        texts = flat[start : start + columns.SLICE]
        hands.add_fixed_width(np.require(texts, flat.dtype.newbyteorder("="), ("C", "A")))
    if (
        may_join
        and hands.singles
        and (hands.width == 1 or (array.ndim > 1 and has_stray_hands(hands.array(), notation)))
    ):
        cells = hands.array()
        singles = np.where((cells[:, 1:] == NO_CARD).all(axis=1), cells[:, 0], np.uint8(UNREADABLE))
        return _from_array(singles.reshape(array.shape), notation)._replace(entry=array.__getitem__)
    return _many(hands, array.shape, array.__getitem__, notation)


def has_stray_hands(cells: Bytes, notation: Notation) -> bool:
    """Whether these are single cards, but for a few longer cells, which are then bad rows and are to be kept."""
    if not notation.keeps_bad or notation.lone_cards or cells.shape[-1] < 2:
        return False
    return bool(2 * np.count_nonzero(cells[..., 1] != NO_CARD) < np.count_nonzero(cells[..., 0] < JOKER))


def _many(hands: PaddedHands, shape: Index, entry: Callable[[Index], object], notation: Notation) -> Cards:
    cards = Cards(hands.array().reshape(*shape, hands.width), entry, notation=notation)
    if hands.singles and hands.width > 1 and not notation.lone_cards:
        single = (cards.array[..., 0] < JOKER + notation.jokers) & (cards.array[..., 1] == NO_CARD)
        for index in map(tuple, np.argwhere(single).tolist()):
            if isinstance(entry(index), str) and notation.keeps_bad:
                cards.array[index] = UNREADABLE
            elif isinstance(entry(index), str):
                error = CardError(f"{quoted(entry(index))} is one card: a list cannot mix single cards with hands")
                error._place("hand", index)
                raise error
    return cards


def is_list(entry: object) -> bool:
    return isinstance(entry, list | tuple) or (isinstance(entry, np.ndarray) and entry.ndim > 0)


def _is_hand(entry: object) -> bool:
    """Whether it cannot be one card of a hand."""
    return is_list(entry) or (isinstance(entry, str) and len(hand_bytes(entry, True) or b"") > 1)


def _levels(entry: Any, notation: Notation, room: int = _MOST_AXES) -> int | None:
    """How many lists lie between here and a hand: 0 at a hand, -1 at a single card, None if nothing tells."""
    if not room:
        raise CardError("the lists are nested too deeply to be cards")
    if isinstance(entry, str):
        cards = hand_bytes(entry, notation.jokers)
        return None if not cards else -1 if len(cards) == 1 else 0
    if not is_list(entry):
        if tabular(entry) is not None:
            raise CardError("a list of columns is not cards: pass a data frame with those columns")
        return -1 if is_peer_card(entry) or (isinstance(entry, Number | np.bool_) and not is_null(entry)) else None
    is_outermost = room == _MOST_AXES
    for inner in entry:
        levels = _levels(inner, notation, room - 1)
        if levels is not None:
            if levels > 0 and isinstance(inner, np.ndarray):
                raise CardError(
                    "a list of arrays of hands could be seats or tables: join them with np.stack, "
                    "with axis=1 for one array a seat"
                )
            if levels < 0 and notation.lone_cards and isinstance(inner, str) and any(map(_is_hand, entry)):
                return 1
            if levels < 0 and notation.keeps_bad and is_outermost and any(map(_is_hand, entry)):
                return 1  # the first row is a bad one
            return levels + 1
    return None


def _blank_levels(entry: Any) -> int:
    """The levels of lists that hold no readable card: their texts and nulls count as hands."""
    return 1 + _blank_levels(entry[0]) if is_list(entry) and len(entry) else 0


def _from_list(entries: list[Any], notation: Notation) -> Cards:
    levels = _levels(entries, notation)
    if levels is None:
        levels = _blank_levels(entries)
    if levels == 0:
        # Such a list could be one hand with padding, or a card for each of several rows.
        for entry in entries:
            if is_null(entry) or (isinstance(entry, str) and hand_bytes(entry) == b""):
                raise CardError(f"{quoted(entry)} is not a card: for a card or none in each row, write [['As'], None]")
        return _one(entries, notation)
    shape = [len(entries)]
    for _ in range(levels - 1):
        sizes = (len(inner) for inner in entries if is_list(inner))
        size = next(sizes)
        if notation.keeps_bad:  # the first row may be the odd one
            entries, size = entries.copy(), Counter([size, *sizes]).most_common(1)[0][0]
        for at, inner in enumerate(entries):
            if is_list(inner) and len(inner) == size:
                continue
            if not notation.keeps_bad:
                error = CardError(f"{quoted(inner)} is not a list of {size} hands like the others: None fills a seat")
                error._place("row", tuple(map(int, np.unravel_index(at, shape))))
                raise error
            entries[at] = [[UNREADABLE]] * size
        shape.append(size)
        entries = [entry for inner in entries for entry in inner]
    return _from_entries(entries, tuple(shape), notation)


def _from_entries(entries: list[Any], shape: Index, notation: Notation, first: int = 0) -> Cards:
    """Read a flat list in which each entry is a hand, from the `first` on."""
    hands = PaddedHands(prod(shape), notation.jokers, notation.ranges)
    hands.add_objects(entries, first, first + prod(shape))
    return _many(hands, shape, lambda index: entries[first + np.ravel_multi_index(index, shape)], notation)


def part_of_list(entries: list[Any], rows: slice, notation: Notation) -> Cards | list[Any]:
    """Give some rows. Where each is a hand they are read at once, since copying them would take longer than that."""
    if _levels(entries, notation) == 1:
        return _from_entries(entries, (rows.stop - rows.start,), notation, rows.start)
    return entries[rows]


def read_each(texts: NDArray[Any], notation: Notation) -> Cards:
    """Read an array in which each entry is a hand, even if none has more than one card."""
    notation = notation._replace(lone_cards=True)
    if texts.dtype.kind in "US":
        return _from_texts(texts, notation, may_join=False)
    return _from_entries(texts.ravel().tolist(), texts.shape, notation)


def _hand_a_row(column: Column, notation: Notation) -> Cards:
    rows = columns.as_rows(column)
    array = columns.read_column(column, notation).array() if rows is None else rows
    return Cards(array, lambda index: column.entry(index[0]), notation=notation)


def has_numbers(column: Column) -> bool:
    """pandas makes floats of integers with gaps, but also of texts that are all missing."""
    numbers = column.numbers()
    kind = numbers[0].dtype.kind if numbers else ""
    return kind in ("i", "u") or (kind == "f" and not column.nulls().all())


def _as_card(number: object) -> object:
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _card_numbers(parts: list[Column]) -> Bytes | None:
    """Read a card from each column, as (rows, columns); None unless they hold numbers. An empty one has any type."""
    if not any(map(has_numbers, parts)):
        return None
    by_column = np.empty((len(parts), len(parts[0])), np.uint8)
    for part, cards in zip(parts, by_column, strict=True):
        if (numbers := part.numbers()) and numbers[0].dtype.kind != "b":
            columns.write_card_numbers(*numbers, cards)
        elif part.nulls().all():
            cards[:] = NO_CARD
        else:
            return None
    return by_column.T


def _from_column(column: Column, notation: Notation) -> Cards:
    if (numbers := _card_numbers([column])) is None:
        return _hand_a_row(column, notation)
    hand = _from_array(numbers[:, 0], notation)
    return hand._replace(entry=lambda index: list(map(_as_card, column.entries())), is_number_frame=True)


def _from_frame(frame: Frame, notation: Notation) -> Cards:
    def numbers_at(index: Index) -> list[object]:
        return [_as_card(column.entry(index[0])) for column in frame.columns]

    if (numbers := _card_numbers(frame.columns)) is not None:
        return _from_array(numbers, notation)._replace(entry=numbers_at, is_number_frame=True)
    cells = stack_columns([_hand_a_row(column, notation) for column in frame.columns], len(frame))
    return cells._replace(is_text_frame=True, notation=notation)


def stack_columns(parts: list[Cards], rows: int) -> Cards:
    """Put columns of hands side by side, as (rows, columns, cards)."""
    size = max((part.size for part in parts), default=0)
    array = np.full((rows, len(parts), size), NO_CARD, np.uint8, order="F" if size == 1 else "C")
    for at, part in enumerate(parts):
        if part.size == 1:
            array[:, at, :1] = columns.as_bytes(part.array)
        elif part.size:
            # Copying a hand as one item is several times faster than copying its cards.
            hand = f"V{part.size}"
            array[:, at, : part.size].view(hand)[:] = np.ascontiguousarray(columns.as_bytes(part.array)).view(hand)
    return Cards(array, lambda index: list(parts[index[1]].values(index[:1])))


def read_hand(cards: object, name: str = "a hand", notation: Notation = USUAL) -> bytes:
    """One hand, its cards as `entry_values` gives them."""
    quick = hand_bytes(cards, notation.jokers)
    if quick is not None and (not quick or type(cards) is str or max(quick) < 52):
        return quick
    read = read_cards(cards, notation)
    if read.shape:
        raise CardError(f"{name} must be one set of cards, not {' × '.join(map(str, read.shape))} of them")
    return read.values(())


def read_board(cards: CardsLike, notation: Notation = USUAL) -> bytes:
    """One board, less its padding."""
    try:
        return b"" if cards is None else read_hand(cards, "it", notation).rstrip(PADDING)
    except CardError as error:
        raise CardError(f"the board: {error}") from None
