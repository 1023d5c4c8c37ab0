"""Ranking from Numba's `@njit` code. Cards are integer arrays, and an invalid hand ranks 0."""

from __future__ import annotations

from typing import Any

import numpy as np

from pokereval._base.errors import missing_extra
from pokereval._base.types import Integers

try:
    from llvmlite import binding
    from numba import njit, types
    from numba.core import cgutils
    from numba.extending import get_cython_function_address, intrinsic, overload
except ImportError as error:
    raise missing_extra("Numba", "numba", "pokereval.numba") from error

__all__ = ["rank_hand", "rank_hands", "rank_omaha"]


def _linked(name: str, signature: Any) -> Any:
    """By symbol, not by address, so that callers may use cache=True."""
    binding.add_symbol(f"pokereval_{name}", get_cython_function_address("pokereval.compiled", name))
    return types.ExternalFunction(f"pokereval_{name}", signature)


_BYTES = types.CPointer(types.uint8)
_rank_hand = _linked("rank_hand", types.intc(_BYTES, types.intc))
_rank_omaha = _linked("rank_omaha", types.intc(_BYTES, types.intc, _BYTES, types.intc))
_rank_hands = _linked("rank_hands", types.uintp(_BYTES, types.uintp, types.intc, types.CPointer(types.int16)))


@intrinsic
def _eight_bytes(typing_context: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(types.uint8), size=8)

    return _BYTES(), generate


@intrinsic
def _data_of(typing_context: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), generate


@intrinsic
def _keep_alive(typing_context: Any, array: Any) -> Any:
    """Numba frees an array after its last use, and a pointer into it is no use. This is one, and does nothing."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.get_dummy_value()

    return types.none(array), generate


def _is_packed(array: Any, dtype: Any) -> bool:
    return isinstance(array, types.Array) and array.dtype == dtype and array.layout == "C"


def _as_bytes(cards: Any, size: int, spare: Any) -> Any:
    """A pointer to the first `size` cards: their own if they are packed bytes, or else `spare`, filled in."""


@overload(_as_bytes, strict=False)
def _as_bytes_for(cards: Any, size: Any, spare: Any) -> Any:
    if not isinstance(getattr(cards, "dtype", None), types.Integer) or getattr(cards, "ndim", 1) != 1:
        return None
    if _is_packed(cards, types.uint8):
        return lambda cards, size, spare: _data_of(cards)

    def narrowed(cards: Any, size: int, spare: Any) -> Any:
        for i in range(size):
            spare[i] = np.uint8(cards[i]) if 0 <= cards[i] < 52 else np.uint8(255)
        return spare

    return narrowed


@njit(inline="always", nogil=True)
def rank_hand(cards: Integers, k: int) -> int:
    """Rank the best five of some cards.

    Parameters
    ----------
    cards : ndarray of int
        The cards.
    k : int
        How many of them to take, from 5 to 7.

    Returns
    -------
    int
        The high rank, or 0 for an invalid hand.
    """
    if not 0 <= k <= min(len(cards), 7):
        return 0
    rank: int = _rank_hand(_as_bytes(cards, k, _eight_bytes()), k)
    _keep_alive(cards)
    return rank


@njit(inline="always", nogil=True)
def rank_omaha(hole: Integers, k: int, board: Integers, b: int) -> int:
    """Rank the best hand of two own cards and three of the board.

    Parameters
    ----------
    hole : ndarray of int
        The own cards.
    k : int
        How many of them to take, from 4 to 6.
    board : ndarray of int
        The shared cards.
    b : int
        How many of them to take, from 3 to 5.

    Returns
    -------
    int
        The high rank, or 0 for an invalid hand.
    """
    if not (0 <= k <= min(len(hole), 6) and 0 <= b <= min(len(board), 5)):
        return 0
    rank: int = _rank_omaha(_as_bytes(hole, k, _eight_bytes()), k, _as_bytes(board, b, _eight_bytes()), b)
    _keep_alive(hole)
    _keep_alive(board)
    return rank


def _rank_rows(rows: Any, out: Any) -> Any:
    """Ranks every row, and returns how many were invalid."""


@overload(_rank_rows, strict=False)
def _rank_rows_for(rows: Any, out: Any) -> Any:
    if not (out.mutable and out.ndim == 1 and out.dtype in (types.int16, types.uint16, types.int32, types.int64)):
        return None

    def in_vectors(rows: Any, out: Any) -> Any:
        invalid = _rank_hands(_data_of(rows), len(rows), min(rows.shape[1], 8), _data_of(out))
        _keep_alive(rows)
        _keep_alive(out)
        return np.intp(invalid)

    def one_by_one(rows: Any, out: Any) -> Any:
        invalid = 0
        for i in range(len(rows)):
            out[i] = rank_hand(rows[i], rows.shape[1])
            invalid += out[i] == 0
        return invalid

    return in_vectors if _is_packed(rows, types.uint8) and _is_packed(out, types.int16) else one_by_one


@njit(nogil=True)
def rank_hands(cards: Integers, n: int, k: int, out: Integers) -> int:
    """Rank many hands. Contiguous uint8 cards and int16 ranks take the vector kernel.

    Parameters
    ----------
    cards : ndarray of int
        Shape (n, k), or flat.
    n : int
        How many hands to rank.
    k : int
        The cards in each, from 5 to 7.
    out : ndarray of int
        Gets the high ranks, with 0 for an invalid hand.

    Returns
    -------
    int
        How many hands were invalid.

    Raises
    ------
    ValueError
        If `cards` or `out` is too short.
    """
    if k <= 0 or not 0 <= n <= min(cards.size // k, len(out)) or (cards.ndim > 1 and cards.shape[-1] != k):
        raise ValueError("rank_hands needs n rows of k cards, and room in out for n ranks")
    invalid: int = _rank_rows(np.ascontiguousarray(cards).reshape(-1)[: n * k].reshape(n, k), out[:n])
    return invalid
