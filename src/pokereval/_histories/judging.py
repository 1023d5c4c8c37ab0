"""Finds the terms that fit a record best, and so its one replay and verdict."""

import warnings

from pokereval._base.errors import HistoryError, PokerError
from pokereval._histories.notices import Unfinished, at_place
from pokereval._histories.record import Record
from pokereval._histories.replaying import BrokenRule, Replay
from pokereval._histories.terms import readings
from pokereval._histories.verdict import Verdict, own_account, verdict_of
from pokereval._pots.amounts import printable
from pokereval._table.table import Table


def _misfit(replay: Replay, verdict: Verdict | None) -> tuple[bool, ...]:
    """Rank a replay: the least is the best."""
    if not verdict:
        return replay.record.has_outcome, replay.record.has_outcome, False, bool(replay.warnings)
    return verdict.status == "different", verdict.net is None, verdict.has_inferred_rake, bool(replay.warnings)


def _best_fit(record: Record) -> tuple[Replay, Verdict | None]:
    """Replay a record under each set of terms until one matches. The verdict is None for an unfinished hand."""
    fits: list[tuple[Replay, Verdict | None]] = []
    errors: list[BrokenRule] = []
    for setup in readings(record):
        try:
            replay = Replay(record, setup)
        except BrokenRule as error:
            errors.append(error)
            continue
        verdict = verdict_of(replay)
        if verdict and verdict.status == "matched" and not (verdict.has_inferred_rake or replay.warnings):
            return replay, verdict
        fits.append((replay, verdict))
    if not fits:
        raise max(errors, key=lambda error: error.step)
    best, other = (min(order, key=lambda fit: _misfit(*fit)) for order in (fits, fits[::-1]))
    if record.is_strict and best[0].play.stacks != other[0].play.stacks:
        stacks = ", ".join(str(printable(stack)) for stack in record.chip.amounts(other[0].play.stacks))
        best[0].warnings.append(
            f"a short blind was played as card rooms rule; PokerKit's rule would leave the stacks at {stacks}"
        )
    return best


def replayed_table(record: Record) -> Table:
    """Play a record as far as it goes for a user, who is warned of house rules. An error names the hand's place."""
    with at_place(record.place):
        replay = Replay(record, record.terms[0]) if len(record.terms) == 1 else _best_fit(record)[0]
    for warning in replay.warnings:
        warnings.warn(f"{record.place}: {warning}", stacklevel=3)
    return Table._of(replay.play)


def judge(record: Record) -> tuple[Replay | None, Verdict]:
    """Give a record's replay, if it has one, and its verdict. Raises HistoryError if it has no result."""
    try:
        replay, verdict = _best_fit(record)
        if verdict:
            return replay, verdict
        if record.is_strict or not record.has_outcome:
            raise Unfinished
        raise HistoryError("the hand stops before its end")
    except PokerError as error:
        # A site's account stands without a replay, but only if it adds up.
        if not record.is_strict and (verdict := own_account(record, None, "different", str(error))):
            return None, verdict
        raise
