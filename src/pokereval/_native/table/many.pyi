from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokereval._native.ranking.evaluator import Evaluator
from pokereval._native.table.referee import Referee

class HandArray:
    seed: int
    first_stacks: NDArray[np.int64]
    logs: NDArray[np.uint8]
    arrays: dict[str, NDArray[np.generic]]
    hand_numbers: NDArray[np.uint64]
    logged: NDArray[np.uint32]
    def __init__(
        self,
        count: int,
        stacks: NDArray[np.int64],
        hole_count: int,
        evaluators: tuple[Evaluator, Evaluator | None],
        seed: int,
        scale: float,
        origin: Referee | None,
    ) -> None: ...
    def add_rules(self, setups: Mapping[int, object]) -> None: ...
    def make_room(self, longest_log: int) -> None: ...
    def replay(self, start: int, stop: int) -> int | None: ...
    def reset(self, where: NDArray[np.bool_], stacks: NDArray[np.integer[Any]] | None) -> None: ...
    def first_illegal(self, actions: NDArray[np.int64]) -> int | None: ...
    def step(
        self,
        actions: NDArray[np.int64],
        net: NDArray[np.int64],
        done: NDArray[np.bool_],
        stepped: list[tuple[int, int, int]],
        start: int,
        stop: int,
    ) -> None: ...
    def take_back(self, stepped: list[tuple[int, int, int]], done: NDArray[np.bool_]) -> None: ...
    def history_of(self, table: int) -> tuple[bytes, list[int]]: ...
