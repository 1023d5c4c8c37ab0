class RunoutCounter:
    def __init__(
        self,
        sides: object,
        with_first_card: object,
        with_second_card: object,
        categories: list[int],
        category_floors: object,
        match_ups: object,
    ) -> None: ...

class Lanes:
    def __init__(self, by_size: object) -> None: ...
