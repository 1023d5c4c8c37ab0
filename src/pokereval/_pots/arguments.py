"""The arguments of bulk calls that are amounts, folds and buttons."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokereval._base.arguments import as_array
from pokereval._base.errors import Index, PotError, within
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


class Numbers(Argument):
    """A number for each row, or for each of its seats, of one of NumPy's `kinds`. `wanted` puts those in words."""

    def __init__(self, value: object, name: str, kinds: str, wanted: str, has_seats: bool = True) -> None:
        self.value, self.name, self._kinds, self._wanted, self.has_seats = value, name, kinds, wanted, has_seats

    def read(self, shape: Index) -> None:
        self.array = amount_array(self.value, self.name, self._kinds, self._wanted)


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
