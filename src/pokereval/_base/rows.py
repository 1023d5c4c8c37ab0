"""The rows of a bulk call, and the arguments that have an entry for each."""

from collections.abc import Callable, Mapping
from math import prod
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from pokereval._base.errors import CardError, Index, PokerError
from pokereval._base.threads import run_chunks

Explain = Callable[[Index], object]  # raises what is wrong with the row at an index


def index_of(row: int, shape: Index) -> Index:
    return tuple(map(int, np.unravel_index(row, shape))) if shape else ()


def refuse_row(noun: str, row: int, shape: Index, explain: Explain) -> NoReturn:
    """Raise what `explain` finds in a row that a kernel refused."""
    index = index_of(row, shape)
    try:
        explain(index)
        raise CardError("the input changed while it was being read")
    except PokerError as error:
        error._place(noun, index)
        raise


class Argument:
    """What the caller gave for one argument: an entry for each row, or one for all."""

    has_seats = has_cards = False  # the axes of one entry, in this order
    array: NDArray[Any]

    def __init__(self, value: Any) -> None:
        self.value = value

    def read(self, shape: Index) -> None:
        """Convert the value to `array`. The earlier arguments have leading axes of this shape."""
        raise NotImplementedError

    @property
    def shape(self) -> Index:
        """The leading axes of `array`."""
        return self.array.shape[: max(self.array.ndim - self.has_seats - self.has_cards, 0)]

    def keep_bad_rows(self) -> None:
        """From now on, read a bad row as something that marks it, and raise nothing for it."""

    def is_converted(self) -> bool:
        """Whether reading the value makes a copy of it."""
        return not isinstance(self.value, np.ndarray)

    def cut(self, rows: slice) -> None:
        """Keep some rows of the value."""
        self.value = self.value[rows]

    def use_block(self, block: NDArray[Any]) -> None:
        """Take part of a Dask array as the value. Its leading axes are those of the whole, whatever it holds."""
        self.value = block

    def check_rows(self, shape: tuple[float, ...]) -> None:
        """Raise if the value, once read, could be meant for all of these rows or for one each. NaN is unknown."""

    def splittable(self, shape: Index) -> NDArray[Any]:
        """Read the value as an array whose blocks mean the same when they are read in their turn."""
        self.read(shape)
        return self.array


def joint_shape(shapes: Mapping[str, Index]) -> Index:
    """Broadcast leading axes. Each argument has none, or as many as the others."""
    shape: Index = ()
    owner = ""
    for name, other in shapes.items():
        if other and not shape:
            shape, owner = other, name
        elif other and other != shape:
            if len(other) != len(shape) or any(a != b and 1 not in (a, b) for a, b in zip(shape, other, strict=True)):
                raise CardError(
                    f"the leading axes of the {owner} are {shape}, and of the {name} {other}: give one for all, "
                    "or as many leading axes, each of the same length or 1"
                )
            shape = tuple(b if a == 1 else a for a, b in zip(shape, other, strict=True))
    return shape


class Batch:
    """Reads some arguments, and numbers the rows that they make together. Errors call a row a `noun`.

    Where the rows are part of a larger whole, `first_row` is a number from which they count on. With `keeps_bad`, a
    bad row raises nothing, and keeps the mark that the work on it has left in the result.
    """

    def __init__(
        self, noun: str, arguments: Mapping[str, Argument], first_row: int = 0, keeps_bad: bool = False
    ) -> None:
        shape: Index = ()
        shapes = {}
        for name, argument in arguments.items():
            argument.read(shape)
            shapes[name] = argument.shape
            shape = shape or shapes[name]
        self.noun, self.first_row, self.shape = noun, first_row, joint_shape(shapes)
        self.count, self.keeps_bad = prod(self.shape), keeps_bad

    def refuse(self, row: int, explain: Explain) -> NoReturn:
        refuse_row(self.noun, row, self.shape, explain)

    def run(self, work: Callable[[int, int], int], explain: Explain, row_ns: float, workers: int | None) -> None:
        """Call `work(start, stop)` over the rows. It returns the first bad row, or -1."""

        def checked(start: int, stop: int) -> None:
            if (row := work(start, stop)) >= 0 and not self.keeps_bad:
                self.refuse(row, explain)

        run_chunks(checked, self.count, row_ns, workers)

    def spread(self, argument: Argument) -> NDArray[Any]:
        """Give an argument's array, or a view of it, with an entry for every row."""
        if argument.shape == self.shape:
            return argument.array
        return np.broadcast_to(argument.array, self.shape + argument.array.shape[len(argument.shape) :])

    def part(self, spread: NDArray[Any], start: int, stop: int, dtype: type) -> NDArray[Any]:
        """Give some rows of such an array, as a contiguous array."""
        if len(self.shape) > 1:
            return np.require(spread[np.unravel_index(np.arange(start, stop), self.shape)], dtype, ("C", "A"))
        return np.require(spread[start:stop] if self.shape else spread[None], dtype, ("C", "A"))
