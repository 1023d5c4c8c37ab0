"""Plays a history's actions, exactly as they are written."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

from pokereval._cards.names import NAMES, NO_CARD, PADDING
from pokereval._cards.reading import read_hand
from pokereval._errors import HistoryError, PokerError, quoted
from pokereval._phh.fields import Fields, listed, read_setup
from pokereval._pots.amounts import Amount, exact
from pokereval._table.dealing import BOARD_SIZE_AT, Dealt
from pokereval._table.hand import RIVER, Play
from pokereval._table.referee import conclude_history, raise_fault
from pokereval._table.setup import Setup

_SEATS = {f"p{seat + 1}": seat for seat in range(10)}
_CARDS = {**{name: card for card, name in enumerate(NAMES)}, "??": NO_CARD}
_AMOUNT = re.compile(r"(?:[0-9]{1,40}(?:\.[0-9]{0,40})?|\.[0-9]{1,40})(?:[eE][-+]?[0-9]{1,2})?")


def _words(action: object) -> list[str]:
    if not isinstance(action, str):
        raise HistoryError("an action must be a string")
    return action.partition("#")[0].split()


def _amount(text: str) -> Amount:
    if text.isascii() and text.isdigit() and len(text) <= 40:
        return int(text)
    if not _AMOUNT.fullmatch(text):
        raise HistoryError(f"{quoted(text)} is not an amount")
    return exact(Decimal(text))


@lru_cache(maxsize=4096)
def _cards(text: str) -> bytes:
    try:
        return bytes([_CARDS[text[at : at + 2]] for at in range(0, len(text), 2)])
    except KeyError:
        return PADDING.join(map(read_hand, text.split("??")))


class _Replay:
    def __init__(self, setup: Setup, warn: Callable[[str], None]) -> None:
        self.play, self.warn = Play(setup, Dealt.blank(setup)), warn
        self.players = len(setup.stacks)
        self.undealt = list(range(self.players))
        self.unseen = set(setup.game.deck)

    def act(self, words: list[str]) -> None:
        match words:
            case [player, "f"]:
                self._bet(self._seat(player), "fold")
            case [player, "cc"]:
                self._check_or_call(self._seat(player))
            case ["d", "dh", player, cards]:
                self._deal_hole(self._seat(player), _cards(cards))
            case [player, "cbr", amount]:
                self._raise(self._seat(player), self.play.setup.chip.count(_amount(amount)))
            case ["d", "db", cards]:
                self._deal_board(_cards(cards))
            case [player, "sm"]:
                self._declare(self._seat(player), None)
            case [player, "sm", cards]:
                seat = self._seat(player)
                self._declare(seat, self.play.dealt.hole(seat) if cards == "-" else _cards(cards))
            case []:
                pass
            case _:
                raise HistoryError("this is not an action of a game with a board")

    def _seat(self, player: str) -> int:
        seat = _SEATS.get(player, self.players)
        if seat >= self.players:
            raise HistoryError(f"there is no player {quoted(player)}: the players are p1 to p{self.players}")
        return seat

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
            if card in self.unseen:
                self.unseen.remove(card)
            elif card != NO_CARD:
                game = self.play.setup.game
                cause = "appears twice" if card in game.deck else f"is not in the deck of {game.name}"
                raise HistoryError(f"{NAMES[card]} {cause}")

    def _deal_hole(self, seat: int, cards: bytes) -> None:
        if seat not in self.undealt:
            raise HistoryError(f"p{seat + 1} already has cards")
        self._check_size(cards)
        self._take(cards)
        self.play.dealt = self.play.dealt.with_hole(seat, cards)
        self.undealt.remove(seat)

    def _check_size(self, cards: bytes) -> None:
        if len(cards) != self.play.setup.hole_count:
            raise HistoryError(f"a hand has {self.play.setup.hole_count} cards, not {len(cards)}")

    def _deal_board(self, cards: bytes) -> None:
        play = self.play
        if self.undealt or play.betting.to_act is not None or play.settlement or play.street == RIVER:
            raise self._out_of_turn()
        needed = BOARD_SIZE_AT[play.street + 1] - BOARD_SIZE_AT[play.street]
        if len(cards) != needed or NO_CARD in cards:
            raise HistoryError(f"the board needs {needed} named card{'s' * (needed > 1)} now")
        self._take(cards)
        play.dealt = play.dealt.with_board(play.board + cards)
        play.advance()

    def _bet(self, seat: int, kind: str, total: int = 0) -> None:
        if seat != self.play.betting.to_act or self.undealt:
            raise self._out_of_turn()
        self.play.bet(seat, kind, total)

    def _check_or_call(self, seat: int) -> None:
        play, betting = self.play, self.play.betting
        # Some houses give a blind its turn though every opponent is all-in for no more. That check changes nothing.
        is_spare = betting.to_act is None and not (self.undealt or play.street or play.settlement)
        if is_spare and seat in betting.live and betting.stacks[seat] and betting.faced[seat] is None:
            betting.faced[seat] = betting.bet
        else:
            self._bet(seat, "call")

    def _raise(self, seat: int, total: int) -> None:
        if seat == self.play.betting.to_act:
            fault, is_house_rule = raise_fault(self.play, seat, total)
            if fault and not is_house_rule:
                raise HistoryError(fault)
            if fault:
                self.warn(f"accepted as a house rule, though {fault}")
        self._bet(seat, "raise", total)

    def _declare(self, seat: int, cards: bytes | None) -> None:
        """In any order, before or after an all-in's board, and more than once."""
        play = self.play
        if self.undealt or not play.betting_is_over:
            raise self._out_of_turn()
        if seat not in play.claimants:
            raise HistoryError(f"p{seat + 1} has already {'mucked' if seat in play.mucked else 'folded'}")
        if cards is None:
            play.declare(seat, "muck")
            return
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


def replay(fields: Fields, warnings: list[str]) -> Play:
    actions = listed(fields, "actions")
    number = 0

    def place() -> str:
        return f"action {number + 1}, {quoted(actions[number])}"

    script, raises = [], []
    try:
        for number in range(len(actions)):
            script.append(words := _words(actions[number]))
            if len(words) == 3 and words[1] == "cbr":
                raises.append(_amount(words[2]))
    except PokerError as error:
        raise HistoryError(f"{place()}: {error}") from None
    run = _Replay(read_setup(fields, raises), lambda cause: warnings.append(f"{place()}: {cause}"))
    try:
        for number in range(len(script)):
            run.act(script[number])
    except PokerError as error:
        raise HistoryError(f"{place()}: {error}") from None
    if fields.get("_awaits_showdown") is not True:
        conclude_history(run.play, "finishing_stacks" in fields)
    return run.play
