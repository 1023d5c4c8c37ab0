"""Plays a history's actions, exactly as they are written."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pokereval._base.errors import HistoryError, PokerError, counted, quoted
from pokereval._base.limits import MOST_CHIPS
from pokereval._cards.names import NAMES, NO_CARD, PADDING
from pokereval._histories.phh.actions import ScriptLine, read_action
from pokereval._histories.phh.fields import VARIANTS, Fields, listed, read_setup
from pokereval._histories.phh.verdict import verdict_of
from pokereval._pots.amounts import Amount, printable
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.play import CALL, FOLD, MUCK, RAISE, RIVER, SHOW, STAY, Play
from pokereval._table.referee import NOT_COMPLETED, conclude_history, fault_text
from pokereval._table.setup import Setup


class _Replay:
    """Each public method plays one kind of action, given its seat and its amount or cards."""

    def __init__(self, setup: Setup, warn: Callable[[str], None], folds_out_of_turn: bool) -> None:
        self.play, self.warn, self.folds_out_of_turn = Play(setup, b""), warn, folds_out_of_turn
        self.undealt = list(range(len(setup.stacks)))
        self.seen: set[int] = set()
        self.deck = setup.game.deck

    def _out_of_turn(self) -> HistoryError:
        play = self.play
        if self.undealt:
            return HistoryError(f"out of turn: p{self.undealt[0] + 1} has not been dealt in")
        if play.to_bet is not None:
            return HistoryError(f"out of turn: p{play.to_bet + 1} is to act")
        due = (
            "the hand is over" if play.is_done else "the board is due" if play.street < RIVER else "the betting is over"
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
        self.play.put_cards(self.play.hole_places(seat), cards)
        self.undealt.remove(seat)

    def _check_size(self, cards: bytes) -> None:
        if len(cards) != self.play.setup.hole_count:
            raise HistoryError(f"a hand has {self.play.setup.hole_count} cards, not {len(cards)}")

    def deal_board(self, _: int, cards: bytes) -> None:
        play = self.play
        if self.undealt or play.to_bet is not None or play.is_done or play.street == RIVER:
            raise self._out_of_turn()
        needed = BOARD_SIZE_AT[play.street + 1] - BOARD_SIZE_AT[play.street]
        if len(cards) != needed or NO_CARD in cards:
            raise HistoryError(f"the board needs {counted(needed, 'named card')} now")
        self._take(cards)
        play.put_cards(play.board_places(play.street + 1)[0][-needed:], cards)
        play.advance()

    def _bet(self, seat: int, kind: int, total: int = 0) -> None:
        play = self.play
        if seat != play.to_bet or self.undealt:
            raise self._out_of_turn()
        if kind == RAISE and (fault := play.fault(kind, total)) >= NOT_COMPLETED:
            self.warn(f"accepted as a house rule, though {fault_text(play, fault)}")
        if fault := play.act(kind, total, True):
            raise HistoryError(fault_text(play, fault))

    def fold(self, seat: int, _: None) -> None:
        play = self.play
        if self.folds_out_of_turn and play.to_bet not in (None, seat) and seat in play.live and play.stacks[seat]:
            play.leave(seat)
        else:
            self._bet(seat, FOLD)

    def check_or_call(self, seat: int, _: None) -> None:
        if seat == self.play.to_bet or self.undealt or not self.play.pass_spare_check(seat):
            self._bet(seat, CALL)

    def raise_to(self, seat: int, amount: Amount) -> None:
        self._bet(seat, RAISE, min(self.play.setup.chip.count(amount), MOST_CHIPS))

    def declare(self, seat: int, cards: bytes | str | None) -> None:
        """In any order, before or after an all-in's board, and more than once."""
        play = self.play
        if self.undealt or not play.betting_is_over:
            raise self._out_of_turn()
        if seat not in play.claimants:
            raise HistoryError(f"p{seat + 1} has already {'mucked' if seat in play.mucked else 'folded'}")
        if cards is None:
            play.declare(seat, MUCK)
            return
        cards = play.hole(seat) if isinstance(cards, str) else cards
        self._check_size(cards)
        known = play.hole(seat).replace(PADDING, b"")
        named = cards.replace(PADDING, b"")
        new = named.translate(None, known)
        if len(known + new) > len(cards) or len(set(named)) < len(named):
            raise HistoryError(f"these are not the cards that p{seat + 1} was dealt")
        self._take(new)
        play.put_cards(play.hole_places(seat), (known + new).ljust(len(cards), PADDING))
        if seat not in play.shown:
            play.declare(seat, STAY if NO_CARD in cards else SHOW)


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
    run = _Replay(
        setup,
        lambda cause: warnings.append(f"{_place(fields, number)}: {cause}"),
        fields.get("_folds_out_of_turn") is True,
    )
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
        is_cut_short = "finishing_stacks" in fields and not reading.play.is_done
        return is_cut_short or verdict.status == "different", bool(verdict.rake), bool(reading.warnings)

    best, other = min(readings, key=misfit), max(reversed(readings), key=misfit)
    if misfit(best) == misfit(other) and best.play.stacks != other.play.stacks:
        stacks = ", ".join(str(printable(stack)) for stack in setup.chip.amounts(other.play.stacks))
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
