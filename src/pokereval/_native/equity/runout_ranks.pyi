from pokereval._native.equity.method import Method

class RunoutRanks(Method):
    def __init__(self, after_five: object) -> None: ...
