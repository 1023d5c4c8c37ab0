"""The Range value."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._base.errors import RangeError, quoted, within
from pokereval._base.exports import public
from pokereval._base.types import Floats, JsonDict
from pokereval._cards.checks import Deck
from pokereval._cards.names import spell
from pokereval._cards.reading import CardsLike, read_hand
from pokereval._ranges.combos import COMBO_COUNT, COMBOS, cell_means, cell_name, clear_of, combo_index, frozen
from pokereval._ranges.reading import UNNAMED, Reading, read_range
from pokereval._ranges.weights import ROUNDED_ONE, checked_weights, weights_less
from pokereval._ranges.writing import write_range
from pokereval._rules.games import Game, two_card_game


def _from_notations(entries: Iterable[object], game: Game) -> Reading:
    """Read notations, each alone or in a pair with a weight. A combo that is named twice has its last weight."""
    weights, has_share = np.zeros(COMBO_COUNT), False
    for number, entry in enumerate(entries):
        text, factor = entry if isinstance(entry, tuple | list) and len(entry) == 2 else (entry, 1)
        with within(f"the entry {quoted(text)}"):
            if not isinstance(text, str):
                raise RangeError("a notation is text")
            if not isinstance(factor, Real | Decimal) or not 0 <= float(factor) <= ROUNDED_ONE:
                raise RangeError(f"its weight is {quoted(factor)}, but weights are from 0 to 1")
            named = read_range(text, game, follows_hands=number > 0)
        weights = np.where(named.weights == UNNAMED, weights, named.weights * min(abs(float(factor)), 1.0))
        has_share |= named.has_share
    return Reading(weights, has_share)


def _read(hands: object, game: Game) -> Reading:
    if isinstance(hands, str):
        return read_range(hands, game)
    if isinstance(hands, Mapping):
        return _from_notations(hands.items(), game)
    if isinstance(hands, list | tuple | Set) and all(isinstance(entry, str | tuple) for entry in hands):
        if isinstance(hands, Set) and any("!" in str(entry) for entry in hands):
            raise RangeError("a set has no order, so ! has no hands before it: give a list")
        return _from_notations(hands, game)
    wanted = f"a range is text, or one number for each of the {COMBO_COUNT:,} combos"
    return Reading(checked_weights(hands, COMBO_COUNT, wanted, lambda at: f"{at} ({spell(COMBOS[at, ::-1], '')})"))


@public
class Range:
    """An immutable weight from 0 to 1 for each of the 1,326 two-card hands.

    ``a | b`` takes the larger weights, ``a & b`` the smaller, ``a - b`` takes b's away, down to 0, and ``a * 0.5``
    scales them. ``len`` counts the combos with a weight, ``in`` tests one, iterating gives each as ``(text,
    weight)``, and ``str`` gives text that reads back equal.

    Parameters
    ----------
    hands : str, list, dict, Range or array_like
        Range text, a list of such texts, a dict from texts to weights, or a weight for each of COMBOS.
    game : {"holdem", "shortdeck", "shortdeck-trips"}, default "holdem"
        The game whose hands a percentage is of, in its own order. The other games then refuse the range.

    Raises
    ------
    RangeError
        If text cannot be read or is ambiguous, or a weight is not from 0 to 1.

    Examples
    --------
    >>> r = pe.Range("QQ+, AKs, AQo:0.5")
    >>> len(r), "AsKs" in r, str(r - pe.Range("KK"))
    (34, True, 'AA,QQ,AKs,AQo:0.5')
    """

    __slots__ = ("_hash", "_ordered_for", "_weights")
    _hash: int  # once asked for
    _weights: NDArray[np.float64]
    _ordered_for: frozenset[str]  # the games whose orderings its percentages follow

    def __init__(
        self,
        hands: str | Range | Mapping[str, float] | Iterable[str | tuple[str, float]] | ArrayLike,
        *,
        game: str = "holdem",
    ) -> None:
        rules = two_card_game(game)
        if isinstance(hands, Range):
            self._weights, self._ordered_for = hands._weights, hands._ordered_for
        else:
            weights, has_share = _read(hands, rules)
            self._weights, self._ordered_for = frozen(np.maximum(weights, 0)), frozenset([game] if has_share else [])

    def _derived(self, weights: Floats, other: Range | None = None) -> Range:
        made = Range(weights)
        made._ordered_for = self._ordered_for if other is None else self._ordered_for | other._ordered_for
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return Range, (self._weights,), sorted(self._ordered_for)

    def __setstate__(self, ordered_for: list[str]) -> None:
        self._ordered_for = frozenset(ordered_for)

    @property
    def weights(self) -> NDArray[np.float64]:
        """The weight of each of COMBOS, as a read-only float64 array."""
        return self._weights.view()

    def without(self, cards: CardsLike) -> Range:
        """Leave out the combos that some cards block.

        Parameters
        ----------
        cards : cards
            The cards that are gone.

        Returns
        -------
        Range
            The combos that hold none of them.

        Raises
        ------
        CardError
            If a card cannot be read or comes twice.
        """
        return self._derived(self._weights * clear_of(Deck().read(cards, "the cards")))

    def __len__(self) -> int:
        return int(np.count_nonzero(self._weights))

    def __iter__(self) -> Iterator[tuple[str, float]]:
        held = np.flatnonzero(self._weights)
        return zip(
            (spell(cards, "") for cards in COMBOS[held, ::-1].tolist()), self._weights[held].tolist(), strict=True
        )

    def __mul__(self, factor: float) -> Range:
        if not isinstance(factor, Real):
            return NotImplemented
        if not (0 <= factor < np.inf and factor * self._weights.max() <= 1 + 1e-12):
            raise RangeError(f"scaling by {quoted(factor)} would take a weight outside 0 to 1")
        return self._derived(self._weights * float(factor))

    __rmul__ = __mul__
    __array_ufunc__ = None  # so that a NumPy number times a Range comes here

    def __contains__(self, hand: CardsLike) -> bool:
        return bool(self._weights[combo_index(list(read_hand(hand)))])

    def _combined(self, other: Range, combine: Callable[[Floats, Floats], Floats]) -> Range:
        if not isinstance(other, Range):
            return NotImplemented
        return self._derived(combine(self._weights, other._weights), other)

    def __or__(self, other: Range) -> Range:
        return self._combined(other, np.maximum)

    def __and__(self, other: Range) -> Range:
        return self._combined(other, np.minimum)

    def __sub__(self, other: Range) -> Range:
        return self._combined(other, weights_less)

    def __eq__(self, other: object) -> bool:
        return np.array_equal(self._weights, other._weights) if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        if not hasattr(self, "_hash"):
            self._hash = hash(self._weights.tobytes())
        return self._hash

    def __str__(self) -> str:
        return write_range(self._weights)

    def __repr__(self) -> str:
        return f"Range({str(self)!r})"

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            The range as text, its number of combos, and their total weight.
        """
        return {"range": str(self), "combos": len(self), "weight": float(self._weights.sum())}

    def _repr_html_(self) -> str:
        cells = [
            f'<td title="{share:.0%}" style="padding:4px;text-align:center;border:1px solid #fff;color:#111;'
            f'background:linear-gradient(to top,#6baed6 {share:.0%},#eee {share:.0%})">{cell_name(number)}</td>'
            for number, share in enumerate(cell_means(self._weights))
        ]
        rows = "".join(f"<tr>{''.join(cells[start : start + 13])}</tr>" for start in range(0, 169, 13))
        caption = f"<caption>{len(self):,} combos</caption>"
        return f'<table style="border-collapse:collapse;font:11px monospace">{caption}{rows}</table>'
