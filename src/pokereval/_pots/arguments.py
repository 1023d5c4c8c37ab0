"""The arguments of bulk calls that are amounts, folds and buttons."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._base.arguments import as_array, values_and_nulls
from pokereval._base.errors import Index, PotError, within
from pokereval._base.frames import tabular
from pokereval._base.rows import Argument, Batch
from pokereval._pots.amounts import AmountRows, read_amount


def amount_array(values: object, name: str, kinds: str, wanted: str) -> NDArray[Any]:
    array = as_array(values, name, PotError)
    if array.dtype.kind in "OUT" and "f" in kinds:
        with within(name):
            array = np.array([float(read_amount(value)) for value in array.flat]).reshape(array.shape)
    if array.dtype.kind not in kinds and array.size:
        raise PotError(f"{name} must be {wanted}, not {array.dtype}")
    return array


def _amount_or_mark(value: object) -> float:
    try:
        return float(read_amount(value))
    except PotError:
        return -1


class Numbers(Argument):
    """A number for each row, or for each of its seats, of one of NumPy's `kinds`. `wanted` puts those in words."""

    _keeps_bad = False

    def __init__(self, value: object, name: str, kinds: str, wanted: str, has_seats: bool = True) -> None:
        self.value, self.name, self._kinds, self._wanted, self.has_seats = value, name, kinds, wanted, has_seats

    def keep_bad_rows(self) -> None:
        self._keeps_bad = True

    def read(self, shape: Index) -> None:
        self.array = amount_array(
            self._marked() if self._keeps_bad else self.value, self.name, self._kinds, self._wanted
        )

    def _marked(self) -> object:
        """Give the amounts with -1 for each that is null or cannot be read, since that is no amount either."""
        if "f" not in self._kinds:
            return self.value
        data = tabular(self.value)
        values, nulls = (
            (as_array(self.value, self.name, PotError), np.False_) if data is None else values_and_nulls(data)
        )
        if values.ndim < 2:
            return self.value  # all rows share it
        if values.dtype.kind in "OUT":
            values = np.array(list(map(_amount_or_mark, values.flat))).reshape(values.shape)
        return np.where(nulls, np.int8(-1), values) if nulls.any() else values


class Stake(Numbers):
    """The bets, antes or folds of each seat. None is 0 for all."""

    def read(self, shape: Index) -> None:
        if self.value is None and self.name != "bets":
            self.array = np.zeros((), bool if self.name == "folded" else np.int64)
        else:
            super().read(shape)

    def by_seat(self, batch: Batch, seats: int) -> NDArray[Any]:
        """Give a view with an entry for every seat of every row."""
        if self.value is not None and self.array.shape[-1:] != (seats,):
            raise PotError(f"{self.name} has shape {self.array.shape}, but the hands have {seats} seats")
        return np.broadcast_to(self.array, (*batch.shape, seats))


def stake_arguments(
    bets: AmountRows, antes: AmountRows | None, folded: ArrayLike | None, kinds: str
) -> dict[str, Argument]:
    wanted = "numbers" if "f" in kinds else "integers that fit int64 (count in cents, or use settle)"
    return {
        "bets": Stake(bets, "bets", kinds, wanted),
        "antes": Stake(antes, "antes", kinds, wanted),
        "folded": Stake(folded, "folded", "b", "one True or False a seat"),
    }
