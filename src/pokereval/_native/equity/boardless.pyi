from pokereval._native.equity.scorer import Scorer, Wanted

class Boardless(Scorer):
    def __init__(self, spot: object, wanted: Wanted, is_swept: bool) -> None: ...
