from pokereval._native.equity.counter import RunoutCounter
from pokereval._native.equity.method import Method

class KnownHands(Method):
    def __init__(self, counter: RunoutCounter) -> None: ...

class Assignments(Method):
    def __init__(self, counter: RunoutCounter) -> None: ...
