from collections.abc import Callable

from pokereval._base.types import Floats
from pokereval._native.equity.costs import MethodName
from pokereval._native.equity.method import Method
from pokereval._native.equity.players import ListedRange

class Planner:
    def __init__(
        self,
        game: object,
        evaluators: object,
        looks_up: bool,
        build: Callable[[MethodName], Method],
        long_spots: object,
    ) -> None: ...

class OneSpot:
    planner: Planner
    request: dict[str, float]
    scale: float
    size: int
    board: bytes
    unseen: bytes
    key: bytes
    ranges: dict[int, ListedRange]
    def __init__(self, planner: Planner, request: object, players: object, boards: object, dead: object) -> None: ...
    def answer(self, workers: int | None, progress: object) -> Floats | None: ...
    def with_range(self, player: int, hands: ListedRange) -> OneSpot: ...
    def scaled(self, totals: Floats, factor: float) -> Floats: ...
    def renamings(self) -> list[bytes]: ...
    def plan(self) -> tuple[MethodName, float]: ...
    def counts(self) -> list[tuple[float, MethodName]]: ...
    def counted_apart(self, name: MethodName) -> list[OneSpot]: ...
