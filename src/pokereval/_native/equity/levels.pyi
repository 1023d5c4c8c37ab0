from pokereval._native.equity.method import Method
from pokereval._native.ranking.evaluator import Evaluator

FLUSH_AT: int
OVER_FLUSH: int

def combo_places() -> list[int]: ...

class Levels:
    def __init__(self, evaluator: Evaluator, *lookups: object) -> None: ...
    def fill_margins(self, board: bytes, unseen: bytes, out: object) -> None: ...

class ComboLevels(Method):
    def __init__(self, levels: Levels) -> None: ...
