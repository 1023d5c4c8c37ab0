from pokereval._native.equity.counter import RunoutCounter
from pokereval._native.equity.scorer import Scorer, Wanted

class Assignments(Scorer):
    def __init__(self, spot: object, wanted: Wanted, counter: RunoutCounter) -> None: ...
