"""Type aliases and protocols that several layers share."""

from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Bytes = NDArray[np.uint8]
Ranks = NDArray[np.int16]
Longs = NDArray[np.int64]
# An array whose integer type is the caller's.
Integers = NDArray[np.integer[Any]]
# Data that is fit for json.dumps. The type of each value depends on its key.
JsonDict = dict[str, Any]


class SupportsArray(Protocol):
    """A NumPy array, or a pandas, Polars or Arrow column or frame."""

    def __array__(self) -> NDArray[Any]: ...


class DaskArray(Protocol):
    """The part of a Dask array that tells it from other arrays, so that Dask need not be installed."""

    def __dask_graph__(self) -> object: ...
    def __array__(self) -> NDArray[Any]: ...
    def compute(self) -> NDArray[Any]: ...


Lazy = TypeVar("Lazy", bound=DaskArray)
