from pokereval._native.equity.counter import Lanes
from pokereval._native.equity.levels import Levels
from pokereval._native.equity.method import Method

class ThreeRanges(Method):
    def __init__(self, levels: Levels) -> None: ...

class TwoOpponents(Method):
    def __init__(self, levels: Levels, lanes: Lanes) -> None: ...
