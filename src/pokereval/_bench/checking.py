"""Whether an evaluator orders hands as the rules do, whatever its numbers and their direction."""

from typing import Any

import numpy as np

from pokereval._bench.workloads import Hands, true_ranks
from pokereval._cards.names import spell
from pokereval._ranking.hands import evaluate

_RANKS = 7463


def shown(row: Any) -> str:
    cards = row.tolist()
    if len(cards) == 9:
        hand, text = evaluate(cards[:4], cards[4:], game="omaha"), f"{spell(cards[:4])} on {spell(cards[4:])}"
    else:
        hand, text = evaluate(cards), spell(cards)
    return f"{text} ({hand and hand.name()})"


def _fault_of(rows: Hands, answers: Any) -> str | None:
    """Two hands that the answers put in the wrong order, in words; or None."""
    try:
        values = np.asarray(answers)
        if values.dtype.kind not in "iufO" or values.shape != (len(rows),):
            return f"it returned {values.dtype} of shape {values.shape}, not one number for each of {len(rows):,} hands"
        truth = true_ranks(rows)
        order = np.argsort(truth, kind="stable")
        ordered, steps = values[order], np.diff(truth[order]) > 0
        rises, falls = ordered[1:] > ordered[:-1], ordered[1:] < ordered[:-1]
    except (TypeError, ValueError) as error:
        return f"it did not return numbers: {error}"
    higher_wins = np.count_nonzero(rises & steps) >= np.count_nonzero(falls & steps)
    is_wrong = ~np.where(steps, rises if higher_wins else falls, ordered[1:] == ordered[:-1])
    if not is_wrong.any():
        return None
    at = int(np.argmax(is_wrong))
    return (
        f"{shown(rows[order[at + 1]])} {'beats' if steps[at] else 'ties'} {shown(rows[order[at]])}, but they got "
        f"{ordered[at + 1]} and {ordered[at]}, where {'higher' if higher_wins else 'lower'} mostly wins"
    )


class Checker:
    """Checks answers that come in blocks. It keeps one hand of each rank, with the answer that it got."""

    def __init__(self, size: int) -> None:
        self._rows, self._is_seen = np.zeros((_RANKS, size), np.uint8), np.zeros(_RANKS, bool)
        self._values = np.zeros(_RANKS, np.uint8)

    def fault(self, rows: Hands, answers: object) -> str | None:
        """Name two hands, among these and those before, that the answers put in the wrong order."""
        try:
            values = np.asarray(answers)
            if values.dtype.kind not in "iufO" or values.shape != (len(rows),):
                return _fault_of(rows, values)
            truth = true_ranks(rows).astype(np.intp)
            self._values = self._values.astype(np.result_type(self._values, values), copy=False)
            new = np.flatnonzero(~self._is_seen.take(truth))
            ranks, firsts = np.unique(truth[new], return_index=True)
            self._rows[ranks], self._values[ranks], self._is_seen[ranks] = rows[new[firsts]], values[new[firsts]], True
            odd = np.flatnonzero(self._values.take(truth) != values)[:1]
        except (TypeError, ValueError) as error:
            return f"it did not return numbers: {error}"
        if not (len(odd) or len(new)):
            return None
        kept, kept_values = self._rows[self._is_seen], self._values[self._is_seen]
        return _fault_of(np.concatenate([kept, rows[odd]]), np.concatenate([kept_values, values[odd]]))
