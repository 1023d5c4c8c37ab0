"""The report of each hand that a player may hold."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._answers.question import Question
from pokereval._base.types import Floats, JsonDict
from pokereval._cards.text import format_cards
from pokereval._equity.each_hand import HandEquities
from pokereval._holdings.classes import Made, classify, names_by_number


class HandRows(NamedTuple):
    """Best first. Until the flop is whole, `made` and `draws` are None."""

    hand: NDArray[np.str_]
    probability: Floats
    equity: Floats
    made: NDArray[np.int8] | None
    draws: NDArray[np.uint16] | None

    def named(self) -> dict[str, NDArray[np.generic]]:
        """Give the columns, with classes and draws by name."""
        made = draws = np.full(len(self.hand), None)
        if self.made is not None and self.draws is not None:
            made_names, draws_names = names_by_number()
            made, draws = np.array(made_names, object)[self.made], np.array(draws_names, object)[self.draws]
        return {"hand": self.hand, "probability": self.probability, "equity": self.equity, "made": made, "draws": draws}

    def average(self, rows: slice | NDArray[np.bool_] = slice(None)) -> tuple[int, float, float]:
        """Give the number of some rows, their probability and their equity."""
        equity, weights = self.equity[rows], self.probability[rows]
        return len(equity), float(weights.sum()), float(np.average(equity, weights=weights if weights.any() else None))

    def by_made(self) -> dict[Made, tuple[int, float, float]]:
        held = [] if self.made is None else np.unique(self.made)[::-1].tolist()
        return {Made(made): self.average(self.made == made) for made in held}

    def to_dict(self) -> JsonDict:
        named = self.named()
        keys = "made", "hands", "probability", "equity"
        averages = [dict(zip(keys, (made.name, *found), strict=True)) for made, found in self.by_made().items()]
        cells = zip(*(column.tolist() for column in named.values()), strict=True)
        return {
            "averages": {"made": averages},
            "rows": [dict(zip(named, row, strict=True)) for row in cells],
        }


def hand_rows(found: HandEquities, question: Question) -> HandRows:
    hands = np.sort(found.hands)[:, ::-1]
    # Rounded, so that the last bit of a sum does not shuffle hands that are worth the same.
    order = np.lexsort([*hands.T[::-1], found.equity.round(12)])[::-1]
    hands, made, draws = hands[order], None, None
    if len(question.board) >= 3:
        classes = classify(hands, list(question.board), game=question.game, workers=question.workers)
        made, draws = classes.made, classes.draws
    return HandRows(np.asarray(format_cards(hands)), found.probability[order], found.equity[order], made, draws)
