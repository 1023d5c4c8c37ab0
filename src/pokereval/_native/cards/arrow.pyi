from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_Item = TypeVar("_Item", bound=np.generic)

NUMBER_TYPES: dict[str, np.dtype[np.number]]
TEXT_FORMATS: dict[str, int]

class Chunk:
    format: str
    offset: int
    length: int
    @property
    def items(self) -> Chunk | None: ...
    @property
    def dictionary(self) -> Chunk | None: ...
    def slice(self, start: int, stop: int) -> Chunk: ...
    def view(self, buffer: int, kind: np.dtype[_Item], start: int, count: int) -> NDArray[_Item]: ...
    def bits(self, buffer: int) -> NDArray[np.bool_]: ...
    def nulls(self) -> NDArray[np.bool_] | None: ...

def chunks_of(column: object) -> list[Chunk]: ...
