from collections.abc import Iterable

class Pots:
    standing: tuple[int, ...]
    def __init__(
        self, bets: list[int], antes: list[int], folded: int, has_cards: int, house_money: int, antes_are_dead: bool
    ) -> None: ...
    def refunds(self) -> list[int]: ...
    def layers(self) -> list[tuple[int, tuple[int, ...]]]: ...
    def award(
        self,
        high: list[int],
        low: list[int],
        muck_order: Iterable[int],
        button: int,
        rake: tuple[int, int, int, bool],
        saw_flop: bool,
    ) -> tuple[list[int], list[tuple[int, list[tuple[int, int, int, int]]]]]: ...
