"""Judges a move before it is made, and says what is legal when it is not."""

from dataclasses import dataclass

from pokereval._base.errors import IllegalAction, quoted
from pokereval._base.exports import public
from pokereval._base.types import JsonDict
from pokereval._pots.amounts import Amount, printable
from pokereval._table.play import Play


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
        amounts = {name: None if value is None else printable(value) for name, value in vars(self).items()}
        return {**amounts, "can_check": self.can_check}


def legal_of(play: Play) -> Legal:
    betting, amount = play.betting, play.setup.chip.amount
    seat = betting.to_act
    if seat is None:
        return Legal(False, amount(0), None, None)
    owed = betting.to_call(seat)
    if betting.why_no_raise(seat):
        return Legal(not owed, amount(owed), None, None)
    return Legal(not owed, amount(owed), *map(amount, betting.raise_bounds(seat)))


def options(play: Play) -> str:
    if play.settlement:
        return "the hand is over"
    if play.betting.to_act is None:
        return "the history stops here" if play.to_show is None else f"seat {play.to_show} may show or muck"
    legal = legal_of(play)
    passive = "check" if legal.can_check else f"call {printable(legal.to_call)}"
    if legal.min_raise_to is None or legal.max_raise_to is None:
        return f"seat {play.betting.to_act} may fold or {passive}"
    least, most = printable(legal.min_raise_to), printable(legal.max_raise_to)
    sizes = least if least == most else f"{least} up to {most}"
    return f"seat {play.betting.to_act} may fold, {passive}, or raise to {sizes}"


def refusal(play: Play, what: str, why: object = None) -> IllegalAction:
    return IllegalAction(f"cannot {what}{f' ({why})' if why else ''}: {options(play)}")


def raise_fault(play: Play, seat: int, total: int) -> tuple[str | None, bool]:
    """What is wrong with a raise, and whether it is only a rule that varies by house."""
    betting = play.betting
    least, most = betting.raise_bounds(seat)
    if total > betting.all_in(seat):
        return "that is beyond the stack", False
    if total <= betting.bet:
        return "that is no more than the bet to call", False
    if most < total <= betting.bet + betting.step and betting.limit.is_fixed:
        return "a short all-in is completed, not raised", True
    if total > most:
        return f"that is over the {play.setup.limit} maximum", False
    return betting.why_no_raise(seat) or ("that is below the minimum" if total < least else None), True


def make_move(play: Play, kind: str, total: int = 0) -> None:
    """For the seat whose turn it is. An illegal move changes nothing."""
    seat = play.betting.to_act
    if kind in ("show", "muck"):
        if play.to_show is None:
            raise refusal(play, kind)
        if kind == "show" and max(play.dealt.hole(play.to_show)) >= 52:
            raise refusal(play, kind, "the history does not name these cards")
        play.declare(play.to_show, kind)
        if play.to_show is None or len(play.claimants) == 1:
            play.settle(play.mucked)
        return
    if seat is None or kind not in ("fold", "check", "call", "raise"):
        raise refusal(play, kind if isinstance(kind, str) else quoted(kind))
    if kind == "raise":
        if fault := raise_fault(play, seat, total)[0]:
            shown = play.setup.chip.amount(total)
            raise refusal(play, f"raise to {quoted(shown) if isinstance(shown, int) else printable(shown)}", fault)
    elif kind != "fold" and (kind == "call") != bool(play.betting.to_call(seat)):
        raise refusal(play, kind, "there is nothing to call" if kind == "call" else "there is a bet")
    play.bet(seat, kind, total)


def conclude_history(play: Play, was_finished: bool) -> None:
    """Pay a history's showdown if its winners can be known. `was_finished` says that it records an outcome."""
    if play.settlement or not play.betting_is_over:
        return
    claimants = play.claimants
    if len(claimants) < 2:
        play.settle(play.mucked)
        return
    if not play.show_order:
        return
    known = [seat for seat in claimants if max(play.dealt.hole(seat)) < 52]
    spoke = {move.seat for move in play.moves if move.kind in ("show", "stay")}
    silent = [seat for seat in claimants if seat not in spoke]
    # A seat with no line of its own might yet have mucked, unless all-in hands had to be tabled.
    if silent and not (set(silent) <= set(known) and (was_finished or play.betting.is_closed)):
        return
    hidden = [seat for seat in claimants if seat not in play.shown and seat not in silent]
    if hidden == claimants == known:
        hidden = []
    for _, eligible in play.stakes().pots(play.betting.live).layers():
        claiming = set(eligible).intersection(claimants)
        if len(claiming) > 1 and claiming <= set(hidden):
            return
    play.settle(play.mucked + hidden)
