from pokereval._native.equity.method import Method

class Boardless(Method):
    def __init__(self, is_swept: bool) -> None: ...
