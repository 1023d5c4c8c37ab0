"""The report of equity after each next card or on each flop, and its averages."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._answers.question import Question
from pokereval._base.threads import Progress
from pokereval._base.types import Bytes, Floats, JsonDict
from pokereval._cards.names import RANK_LETTERS, spell
from pokereval._equity.next_cards import next_cards
from pokereval._native.equity.players import Player

# The ways to group flops, each with its groups in the order that they are shown.
GROUPS = {
    "high_card": list(RANK_LETTERS[::-1]),
    "pairing": ["unpaired", "paired", "trips"],
    "suits": ["rainbow", "two-tone", "monotone"],
}


class Line(NamedTuple):
    """One card, one flop, or the average of several."""

    name: str
    probability: float
    equity: list[float]


class Report(NamedTuple):
    question: Question
    cards: Bytes  # (rows, 1 or 3)
    probability: Floats
    equities: Floats  # (rows, players)
    groups: dict[str, NDArray[np.str_]]  # each row's group, for each of GROUPS; empty in a report by card

    @property
    def noun(self) -> str:
        return "card" if self.question.board else "flop"

    @property
    def overall(self) -> Line:
        return self._average("overall", slice(None))

    def lines(self) -> list[Line]:
        return list(map(Line, map(spell, self.cards.tolist()), self.probability.tolist(), self.equities.tolist()))

    def averages(self) -> dict[str, list[Line]]:
        return {
            way: [self._average(name, column == name) for name in GROUPS[way] if name in column]
            for way, column in self.groups.items()
        }

    def to_dict(self) -> JsonDict:
        def entry(key: str, line: Line) -> JsonDict:
            return {key: line.name, "probability": line.probability, "equity": line.equity}

        rows = [
            entry(self.noun, line) | {way: column[number] for way, column in self.groups.items()}
            for number, line in enumerate(self.lines())
        ]
        averages = {way: [entry(way, line) for line in lines] for way, lines in self.averages().items()}
        return {
            "equity": self.overall.equity,
            **self.question.precision,
            **({"averages": averages} if averages else {}),
            "rows": rows,
        }

    def _average(self, name: str, rows: slice | NDArray[np.bool_]) -> Line:
        weights = self.probability[rows]
        return Line(name, float(weights.sum()), np.average(self.equities[rows], 0, weights).tolist())


def _flop_groups(flops: Bytes) -> dict[str, NDArray[np.str_]]:
    ranks, suits = flops // 4, flops % 4
    pairing, suited = ([3 - len(set(row)) for row in part.tolist()] for part in (ranks, suits))
    places = {"high_card": 12 - ranks.max(axis=1), "pairing": pairing, "suits": suited}
    return {way: np.take(names, places[way]) for way, names in GROUPS.items()}


def make_report(question: Question, players: Sequence[str | Player], progress: Progress) -> Report:
    """Flops come highest first, and single cards best first for the first player.

    `players` are the question's, as text or read already.
    """
    _, board, dead, game, stderr, seed, workers = question
    cards, probability, equities = next_cards(players, spell(board), dead, game, stderr, seed, workers, progress)
    cards = np.sort(cards)[:, ::-1]
    # Rounded, so that the last bit of a sum does not shuffle cards that are worth the same.
    keys = [equities[:, 0].round(12)] if board else (cards // 4).T[::-1]
    order = np.lexsort([*cards.T[::-1], *keys])[::-1]
    return Report(
        question, cards[order], probability[order], equities[order], {} if board else _flop_groups(cards[order])
    )
