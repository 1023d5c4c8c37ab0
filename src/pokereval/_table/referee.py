"""Puts the compiled referee's rulings in words, and judges when a history's showdown can be paid."""

from dataclasses import dataclass
from functools import lru_cache

from pokereval._base.errors import IllegalAction, PotError, quoted
from pokereval._base.exports import public
from pokereval._base.limits import MOST_CHIPS
from pokereval._base.types import JsonDict
from pokereval._native.table.referee import FAULTS
from pokereval._pots.amounts import Amount, printable, read_amount
from pokereval._table.play import KIND_NAMES, MUCK, RAISE, REVEAL, SHOW, Play

_CAUSES = {
    FAULTS["out of turn"]: "",
    FAULTS["has a bet"]: "there is a bet",
    FAULTS["has no bet"]: "there is nothing to call",
    FAULTS["beyond stack"]: "that is beyond the stack",
    FAULTS["not a raise"]: "that is no more than the bet to call",
    FAULTS["over limit"]: "that is over the {limit} maximum",
    FAULTS["not completed"]: "a short all-in is completed, not raised",
    FAULTS["all-in to call"]: "calling takes the whole stack",
    FAULTS["not reopened"]: "the bet has not grown by a full raise since this seat acted",
    FAULTS["capped"]: "the betting is capped",
    FAULTS["unanswerable"]: "no opponent has chips to answer",
    FAULTS["below minimum"]: "that is below the minimum",
}


@public
@dataclass(frozen=True)
class Legal:
    """What the seat to act may do. Amounts are capped at all-in, and folding is always allowed.

    Attributes
    ----------
    can_check : bool
        Whether there is nothing to call.
    to_call : int or Decimal
        What a call costs.
    min_raise_to : int, Decimal or None
        The least total to raise to; None where raising is closed.
    max_raise_to : int, Decimal or None
        The most.
    """

    can_check: bool
    to_call: Amount
    min_raise_to: Amount | None
    max_raise_to: Amount | None

    def to_dict(self) -> JsonDict:
        """Convert to data that is fit for `json.dumps`.

        Returns
        -------
        dict
            Every attribute. A Decimal is text.
        """
        least, most = self.min_raise_to, self.max_raise_to
        return {
            "can_check": self.can_check,
            "to_call": printable(self.to_call),
            "min_raise_to": None if least is None else printable(least),
            "max_raise_to": None if most is None else printable(most),
        }


@lru_cache(4096)
def _legal_in_chips(owed: int | None, least: int | None, most: int | None) -> Legal:
    return Legal(owed == 0, owed or 0, least, most)


def legal_of(play: Play) -> Legal:
    if play.is_in_chips:
        return _legal_in_chips(*play.options())
    chip = play.setup.house.chip
    owed, least, most = play.options()
    bounds = (None if total is None else chip.amount(total) for total in (least, most))
    return Legal(owed == 0, chip.amount(owed or 0), *bounds)


def options(play: Play) -> str:
    if play.is_done:
        return "the hand is over"
    if play.to_bet is None:
        return "the history stops here" if play.to_show is None else f"seat {play.to_show} may show or muck"
    legal = legal_of(play)
    passive = "check" if legal.can_check else f"call {printable(legal.to_call)}"
    if legal.min_raise_to is None or legal.max_raise_to is None:
        return f"seat {play.to_bet} may fold or {passive}"
    least, most = printable(legal.min_raise_to), printable(legal.max_raise_to)
    sizes = least if least == most else f"{least} up to {most}"
    return f"seat {play.to_bet} may fold, {passive}, or raise to {sizes}"


def fault_text(play: Play, fault: int) -> str:
    return _CAUSES[fault].format(limit=play.setup.house.limit)


def refusal(play: Play, what: str, why: object = None) -> IllegalAction:
    return IllegalAction(f"cannot {what}{f' ({why})' if why else ''}: {options(play)}")


def illegal_bet(play: Play, kind: int, total: int = 0) -> IllegalAction:
    fault = play.fault(kind, total) if abs(total) <= MOST_CHIPS else FAULTS["beyond stack"]
    shown = play.setup.house.chip.amount(total)
    what = f"raise to {quoted(shown) if isinstance(shown, int) else printable(shown)}"
    return refusal(play, what if kind == RAISE else KIND_NAMES[kind], fault_text(play, fault))


def make_bet(play: Play, kind: int, total: int = 0) -> None:
    """Fold, check, call or raise for the seat to act. An illegal move changes nothing."""
    if abs(total) > MOST_CHIPS or play.act(kind, total):
        raise illegal_bet(play, kind, total)


def chips_in(play: Play, amount: object, what: str) -> int:
    """Read the amount of a move."""
    try:
        return play.setup.house.chip.count(read_amount(amount))
    except PotError as error:
        raise refusal(play, what, error) from None


def show_or_muck(play: Play, kind: int, seat: int | None = None) -> None:
    """Act at the showdown for a seat that has yet to, by default the next. The last to claim the pot wins unseen."""
    seat = play.to_show if seat is None else seat
    if seat is None:
        raise refusal(play, KIND_NAMES[kind])
    if kind == SHOW and not play.knows_hole(seat):
        raise refusal(play, "show", "the history does not name these cards")
    play.declare(seat, kind)
    if play.to_show is None or len(play.claimants) == 1:
        play.settle()


def leave(play: Play, seat: int) -> None:
    if play.is_done or seat not in play.claimants or seat in play.shown or not play.stacks[seat]:
        return
    if play.to_show is not None:
        show_or_muck(play, MUCK, seat)
    elif not play.is_closed:
        play.leave(seat)


def run_it(play: Play, times: int) -> None:
    if play.is_closed or play.betting_is_over:
        raise refusal(play, "change the number of runs", "the betting has closed")
    if not 1 <= times <= (most := play.most_runs(2)):
        raise refusal(play, f"run it {quoted(times)} times", f"the deck allows 1 to {most} runs, even of the river")
    play.run_it(times)


def reveal(play: Play, seat: int) -> None:
    if not play.is_done or not play.hole(seat) or not play.knows_hole(seat):
        why = "the hand is not over" if not play.is_done else "it has no cards that are known"
        raise refusal(play, f"reveal seat {seat}", why)
    if seat not in play.shown:
        play.declare(seat, REVEAL)


def conclude_history(play: Play, was_finished: bool) -> None:
    """Pay a history's showdown if its winners can be known. `was_finished` says that it records an outcome."""
    if play.is_done or not play.betting_is_over:
        return
    claimants = list(play.claimants)
    if len(claimants) < 2:
        play.settle()
        return
    if not play.show_order:
        return
    known = [seat for seat in claimants if play.knows_hole(seat)]
    stayed = {move.seat for move in play.moves if move.kind == "stay"} if set(claimants) - set(play.shown) else set()
    silent = [seat for seat in claimants if seat not in play.shown and seat not in stayed]
    # A seat with no line of its own might yet have mucked, unless all-in hands had to be tabled.
    if silent and not (set(silent) <= set(known) and (was_finished or play.is_closed)):
        return
    hidden = [seat for seat in claimants if seat not in play.shown and seat not in silent]
    if hidden == claimants == known:
        hidden = []
    for _, eligible in play.stakes().pots(list(play.live)).layers() if hidden else ():
        claiming = set(eligible).intersection(claimants)
        if len(claiming) > 1 and claiming <= set(hidden):
            return
    play.settle(hidden)
