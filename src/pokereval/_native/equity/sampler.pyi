from collections.abc import Sequence

from pokereval._native.ranking.evaluator import Evaluator

SETS: int

class JointRanges:
    def __init__(self, clusters: Sequence[Sequence[object]]) -> None: ...
    def fit_rate(self, most_draws: int) -> float: ...

class Sampler:
    def __init__(
        self,
        high: Evaluator,
        low: Evaluator | None,
        players: int,
        boards: tuple[int, int],
        layout: bytes,
        gone: bytes,
        joint: JointRanges,
    ) -> None: ...
    def run(self, seed: int, first_block: int, sets: int, rounds: int) -> list[tuple[int, ...]]: ...
