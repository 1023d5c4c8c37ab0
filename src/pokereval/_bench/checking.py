"""Whether an evaluator orders hands as the rules do, whatever its numbers and their direction.

An evaluator is right if each rank gets one answer, and the answers only rise or only fall. Otherwise the longest run of
answers that do is taken as right, and the hands that got any other answer are the wrong ones.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pokereval._bench.workloads import Hands, Workload
from pokereval._ranking.scales import scale_of
from pokereval._rules.orders import CATEGORIES

_KEPT = 4  # answers for each rank: the commonest. A hand that got another counts as wrong.
_EXACT = 2**53  # NumPy may round a list of integers that reach this, to find one type for all
_Places = NDArray[np.intp]


class NotRanks(Exception):
    """Its text says what an evaluator returned in place of a number for each hand."""


class _Answers(NamedTuple):
    """The different answers that each rank got, by rank and then from the commonest, with a hand that got each."""

    ranks: _Places
    values: NDArray[Any]
    counts: NDArray[np.int64]
    rows: Hands

    def at(self, places: _Places) -> "_Answers":
        return _Answers(self.ranks[places], self.values[places], self.counts[places], self.rows[places])

    def merged(self, more: "_Answers") -> "_Answers":
        pairs: Iterable[tuple[NDArray[Any], NDArray[Any]]] = zip(self, more, strict=True)
        both = _Answers._make(np.concatenate(pair) for pair in pairs)
        levels = np.unique(both.values, return_inverse=True)[1]
        _, firsts, numbers = np.unique(both.ranks * len(levels) + levels, return_index=True, return_inverse=True)
        both = both.at(firsts)._replace(counts=np.bincount(numbers, both.counts).astype(np.int64))
        both = both.at(np.lexsort((-both.counts, both.ranks)))
        return both.at(np.flatnonzero(np.arange(len(firsts)) - np.searchsorted(both.ranks, both.ranks) < _KEPT))


def _heaviest_run(ranks: _Places, levels: _Places, weights: NDArray[np.float64]) -> tuple[float, list[int]]:
    """Choose the entries of most weight whose ranks and levels both rise strictly."""
    # By level: the heaviest run so far that ends there, and its last entry. The first place is for the empty run.
    heaviest, last, before = np.zeros(len(levels) + 1), np.full(len(levels) + 1, -1), {}
    # Within a rank the levels fall, so that no entry can follow another of its own rank.
    for entry in np.lexsort((-levels, ranks)).tolist():
        level = levels[entry] + 1
        below = heaviest[:level].argmax()
        if heaviest[below] + weights[entry] > heaviest[level]:
            heaviest[level], before[entry], last[level] = heaviest[below] + weights[entry], last[below], entry
    run = [last[heaviest.argmax()]]
    while run[-1] >= 0:
        run.append(before[run[-1]])
    return heaviest.max(), run[:-1]


class Checker:
    """Checks answers that come in blocks, in memory that does not grow with their number."""

    def __init__(self, workload: Workload) -> None:
        self._workload, self._categories = workload, scale_of(workload.order).categories
        self._hands = np.zeros(len(self._categories), np.int64)  # by rank
        self._usual = np.full(len(self._categories), -1)  # by rank: the place of its commonest answer
        nothing = np.zeros(0, np.intp)
        self._answers = _Answers(nothing, np.zeros(0, np.uint8), nothing, np.zeros((0, workload.size), np.uint8))

    def _keep(self, more: _Answers) -> None:
        self._answers = self._answers.merged(more)
        seen, firsts = np.unique(self._answers.ranks, return_index=True)
        self._usual[seen] = firsts

    def _add(self, rows: Hands, values: NDArray[Any]) -> None:
        ranks = self._workload.true_ranks(rows).astype(np.intp)
        counts = np.bincount(ranks, minlength=len(self._hands))
        if len(new := np.flatnonzero((counts > 0) & (self._usual < 0))):
            some = np.empty(len(counts), np.intp)
            some[ranks] = np.arange(len(ranks))
            self._keep(_Answers(new, values[some[new]], np.zeros(len(new), np.int64), rows[some[new]]))
        odd = np.flatnonzero(self._answers.values[self._usual].take(ranks) != values)
        seen, self._hands = np.flatnonzero(counts), self._hands + counts
        self._answers.counts[self._usual[seen]] += (counts - np.bincount(ranks[odd], minlength=len(counts)))[seen]
        if len(odd):
            self._keep(_Answers(ranks[odd], values[odd], np.ones(len(odd), np.int64), rows[odd]))

    def add(self, rows: Hands, answers: object) -> None:
        try:
            values = np.asarray(answers)
            if values.dtype.kind not in "iufO" or values.shape != (len(rows),):
                found = f"{values.dtype} of shape {values.shape}"
                raise NotRanks(f"it returned {found}, not one number for each of {len(rows):,} hands")
            if isinstance(answers, list | tuple) and values.dtype != object and (abs(values) >= _EXACT).any():
                values = np.array(answers, object)
            self._add(rows, values)
        except (TypeError, ValueError) as error:
            raise NotRanks(f"it did not return numbers: {error}") from None

    def fault(self) -> str | None:
        """Name two hands that the answers put in the wrong order."""
        ranks, values, _, rows = self._answers
        steps, rises, falls = np.diff(ranks) > 0, values[1:] > values[:-1], values[1:] < values[:-1]
        higher_wins = np.count_nonzero(rises & steps) >= np.count_nonzero(falls & steps)
        is_wrong = ~(steps & (rises if higher_wins else falls))
        if not is_wrong.any():
            return None
        at, shown = int(np.argmax(is_wrong)), self._workload.shown
        return (
            f"{shown(rows[at + 1])} {'beats' if steps[at] else 'ties'} {shown(rows[at])}, but they got "
            f"{values[at + 1]} and {values[at]}, where {'higher' if higher_wins else 'lower'} mostly wins"
        )

    def wrong_by_category(self) -> dict[str, int]:
        """Count the wrong hands by the names of their true categories, from the commonest."""
        is_nan = self._answers.values != self._answers.values
        ranks, values, counts, _ = self._answers.at(np.flatnonzero(~is_nan))
        levels, runs = np.unique(values, return_inverse=True)[1], []
        for sign in (1, -1):
            # Each rank's commonest answer weighs 1. Where two ranks got one answer, the small terms say whose it is:
            # that of the rank which fits the evaluator's steps of one, if it has such, or else of the commoner rank.
            weights = counts / counts[np.searchsorted(ranks, ranks)].clip(1) + 1e-7 * np.log1p(counts)
            if values.dtype != object:
                _, offsets, sharers = np.unique(values - float(sign) * ranks, return_inverse=True, return_counts=True)
                weights += 1e-5 * (2 * sharers[offsets] > len(ranks))
            runs.append(_heaviest_run(ranks, levels if sign > 0 else levels.max(initial=0) - levels, weights))
        wrong, right = self._hands.copy(), max(runs)[1]
        wrong[ranks[right]] -= counts[right]
        found = {kind.name: int(wrong[1:][self._categories[1:] == kind].sum()) for kind in CATEGORIES}
        found["NO_LOW"] = int(wrong[0])
        return {name: found[name] for name in sorted(found, key=lambda name: -found[name]) if found[name]}
