class StakeRows:
    is_shared: bool
    def __init__(
        self, bets: object, antes: object, folded: object, first_row: int | None, rake: tuple[int, ...], chips: float
    ) -> None: ...
