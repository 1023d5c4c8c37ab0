"""Plays a history's actions, exactly as they are written."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pokereval._base.errors import HistoryError, PokerError, counted, quoted
from pokereval._cards.names import NAMES, NO_CARD, PADDING
from pokereval._histories.phh.actions import ScriptLine, read_action
from pokereval._histories.phh.fields import VARIANTS, Fields, listed, read_setup
from pokereval._histories.phh.verdict import verdict_of
from pokereval._pots.amounts import Amount, printable
from pokereval._table.dealing import BOARD_SIZE_AT, Dealt
from pokereval._table.play import RIVER, Play
from pokereval._table.referee import conclude_history, raise_fault
from pokereval._table.setup import Setup


class _Replay:
    """Each public method plays one kind of action, given its seat and its amount or cards."""

    def __init__(self, setup: Setup, warn: Callable[[str], None]) -> None:
        self.play, self.warn = Play(setup, Dealt.blank(setup)), warn
        self.undealt = list(range(len(setup.stacks)))
        self.seen: set[int] = set()
        self.deck = setup.game.deck

    def _out_of_turn(self) -> HistoryError:
        play = self.play
        if self.undealt:
            return HistoryError(f"out of turn: p{self.undealt[0] + 1} has not been dealt in")
        if play.betting.to_act is not None:
            return HistoryError(f"out of turn: p{play.betting.to_act + 1} is to act")
        due = (
            "the hand is over"
            if play.settlement
            else "the board is due"
            if play.street < RIVER
            else "the betting is over"
        )
        return HistoryError(f"out of turn: {due}")

    def _take(self, cards: bytes) -> None:
        for card in cards:
            if card in self.deck and card not in self.seen:
                self.seen.add(card)
            elif card != NO_CARD:
                cause = "appears twice" if card in self.deck else f"is not in the deck of {self.play.setup.game.name}"
                raise HistoryError(f"{NAMES[card]} {cause}")

    def deal_hole(self, seat: int, cards: bytes) -> None:
        if seat not in self.undealt:
            raise HistoryError(f"p{seat + 1} already has cards")
        self._check_size(cards)
        self._take(cards)
        self.play.dealt = self.play.dealt.with_hole(seat, cards)
        self.undealt.remove(seat)

    def _check_size(self, cards: bytes) -> None:
        if len(cards) != self.play.setup.hole_count:
            raise HistoryError(f"a hand has {self.play.setup.hole_count} cards, not {len(cards)}")

    def deal_board(self, _: int, cards: bytes) -> None:
        play = self.play
        if self.undealt or play.betting.to_act is not None or play.settlement or play.street == RIVER:
            raise self._out_of_turn()
        needed = BOARD_SIZE_AT[play.street + 1] - BOARD_SIZE_AT[play.street]
        if len(cards) != needed or NO_CARD in cards:
            raise HistoryError(f"the board needs {counted(needed, 'named card')} now")
        self._take(cards)
        play.dealt = play.dealt.with_board(play.board + cards)
        play.advance()

    def _bet(self, seat: int, kind: str, total: int = 0) -> None:
        if seat != self.play.betting.to_act or self.undealt:
            raise self._out_of_turn()
        self.play.bet(seat, kind, total)

    def fold(self, seat: int, _: None) -> None:
        self._bet(seat, "fold")

    def check_or_call(self, seat: int, _: None) -> None:
        play, betting = self.play, self.play.betting
        # Some houses give a blind its turn though every opponent is all-in for no more. That check changes nothing.
        is_spare = betting.to_act is None and not (self.undealt or play.street or play.settlement)
        if is_spare and seat in betting.live and betting.stacks[seat] and betting.faced[seat] is None:
            betting.faced[seat] = betting.bet
        else:
            self._bet(seat, "call")

    def raise_to(self, seat: int, amount: Amount) -> None:
        total = self.play.setup.chip.count(amount)
        if seat == self.play.betting.to_act:
            fault, is_house_rule = raise_fault(self.play, seat, total)
            if fault and not is_house_rule:
                raise HistoryError(fault)
            if fault:
                self.warn(f"accepted as a house rule, though {fault}")
        self._bet(seat, "raise", total)

    def declare(self, seat: int, cards: bytes | str | None) -> None:
        """In any order, before or after an all-in's board, and more than once."""
        play = self.play
        if self.undealt or not play.betting_is_over:
            raise self._out_of_turn()
        if seat not in play.claimants:
            raise HistoryError(f"p{seat + 1} has already {'mucked' if seat in play.mucked else 'folded'}")
        if cards is None:
            play.declare(seat, "muck")
            return
        cards = play.dealt.hole(seat) if isinstance(cards, str) else cards
        self._check_size(cards)
        known = play.dealt.hole(seat).replace(PADDING, b"")
        named = cards.replace(PADDING, b"")
        new = named.translate(None, known)
        if len(known + new) > len(cards) or len(set(named)) < len(named):
            raise HistoryError(f"these are not the cards that p{seat + 1} was dealt")
        self._take(new)
        play.dealt = play.dealt.with_hole(seat, (known + new).ljust(len(cards), PADDING))
        if seat not in play.shown:
            play.declare(seat, "stay" if NO_CARD in cards else "show")


_PLAYS: dict[str, Callable[[_Replay, int, Any], None]] = {
    "dh": _Replay.deal_hole,
    "db": _Replay.deal_board,
    "f": _Replay.fold,
    "cc": _Replay.check_or_call,
    "cbr": _Replay.raise_to,
    "sm": _Replay.declare,
    "": lambda *comment: None,
}


class _Reading(NamedTuple):
    """A history as played under one reading of the rules."""

    play: Play
    warnings: list[str]


def _place(fields: Fields, number: int) -> str:
    return f"action {number + 1}, {quoted(fields['actions'][number])}"


def _play(fields: Fields, script: list[ScriptLine], setup: Setup) -> _Reading:
    number, warnings = 0, []
    run = _Replay(setup, lambda cause: warnings.append(f"{_place(fields, number)}: {cause}"))
    try:
        for number in range(len(script)):
            code, seat, value = script[number]
            _PLAYS[code](run, seat, value)
    except PokerError as error:
        raise HistoryError(f"{_place(fields, number)}: {error}") from None
    if fields.get("_awaits_showdown") is not True:
        conclude_history(run.play, "finishing_stacks" in fields)
    return _Reading(run.play, warnings)


def _best_reading(fields: Fields, script: list[ScriptLine], setup: Setup) -> _Reading:
    """Play a hand with a short blind. Card rooms have it called in full, and PokerKit only for what was posted."""
    readings, errors = [], []
    for lowers_bet in (False, True):
        try:
            readings.append(_play(fields, script, setup._replace(short_blind_lowers_bet=lowers_bet)))
        except HistoryError as error:
            errors.append(error)
    if not readings:
        raise errors[0]

    def misfit(reading: _Reading) -> tuple[bool, bool, bool]:
        verdict = verdict_of(fields, reading.play)
        is_cut_short = "finishing_stacks" in fields and not reading.play.settlement
        return is_cut_short or verdict.status == "different", bool(verdict.rake), bool(reading.warnings)

    best, other = min(readings, key=misfit), max(reversed(readings), key=misfit)
    if misfit(best) == misfit(other) and best.play.betting.stacks != other.play.betting.stacks:
        stacks = ", ".join(str(printable(stack)) for stack in setup.chip.amounts(other.play.betting.stacks))
        best.warnings.append(
            f"a short blind was called in full, as card rooms rule; PokerKit's rule would leave the stacks at {stacks}"
        )
    return best


def replay(fields: Fields) -> tuple[Play, list[str]]:
    """Play a history, and list what there is to warn of."""
    if fields["variant"] not in VARIANTS:
        raise HistoryError(f"{fields['variant']} is a stud or draw game, which is not replayed")
    players = len(fields["starting_stacks"])
    script: list[ScriptLine] = []
    for text in listed(fields, "actions"):
        try:
            script.append(read_action(text, players))
        except PokerError as error:
            raise HistoryError(f"{_place(fields, len(script))}: {error}") from None
    setup = read_setup(fields, [amount for code, _, amount in script if code == "cbr"])
    if setup.has_short_blind and "_short_blind_lowers_bet" not in fields:
        return _best_reading(fields, script, setup)
    return _play(fields, script, setup)
