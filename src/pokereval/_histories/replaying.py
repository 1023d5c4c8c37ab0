"""Plays a record under our referee, for one set of terms. Seat i is the record's player i."""

from pokereval._base.errors import HistoryError, quoted
from pokereval._cards.checks import either
from pokereval._cards.names import NAMES
from pokereval._histories.record import NO_MOVE, Player, Record
from pokereval._native.table.referee import HOUSE_FAULTS
from pokereval._table.play import BETTING, CALL, FOLD, MUCK, RAISE, REVEAL, RIVER, SHOW, Play
from pokereval._table.referee import conclude_history, fault_text
from pokereval._table.setup import Setup

_MOST_TOTAL = 1 << 62  # beyond any stack, and within int64


class BrokenRule(HistoryError):
    """A step that cannot be played. Of several sets of terms, that which gets furthest tells the cause best."""

    step = 0


class Replay:
    """A record, played as far as it goes."""

    def __init__(self, record: Record, setup: Setup) -> None:
        self.record, self.play = record, Play(setup, b"")
        self.opening_bet = self.play.bet
        # Each seat that could not raise before the flop, with the bet that it faced.
        self.barred: set[tuple[int, int]] = set()
        self.is_won_by_cards = True  # or else the winners are the file's word alone
        self.warnings: list[str] = []
        self._step = 0
        self._early: list[tuple[int, int]] = []  # the seat and kind of each show or muck that came before its time
        try:
            self._deal_holes()
            self._play_steps()
        except BrokenRule as error:
            error.step = self._step
            raise
        self._show_down()

    def _at_step(self, cause: str) -> str:
        script = self.record.script
        return f"action {self._step + 1}, {quoted(script[self._step])}: {cause}" if script else cause

    def _out_of_turn(self, player: Player) -> BrokenRule:
        play = self.play
        if not self.record.script:
            return BrokenRule(f"{quoted(player.name)} acts out of turn")
        due = "the board is due" if play.street < RIVER else "the betting is over"
        due = "the hand is over" if play.is_done else due if play.to_bet is None else f"p{play.to_bet + 1} is to act"
        return BrokenRule(self._at_step(f"out of turn: {due}"))

    def _deal_holes(self) -> None:
        play, record, house = self.play, self.record, self.play.setup.house
        cards = b"".join(record.boards)
        for seat, player in enumerate(record.players):
            if hole := player.hole:
                if len(hole) > house.hole_count:
                    raise BrokenRule(f"{quoted(player.name)} has {len(hole)} cards, not {either(house.game.own_sizes)}")
                play.put_cards(play.hole_places(seat), hole)
                cards += hole
        if cards and min(cards) < house.game.deck[0]:
            raise BrokenRule(f"{NAMES[min(cards)]} is not in the deck of {house.game.name}")

    def _deal_up_to(self, street: int) -> None:
        play = self.play
        while (before := play.street) < street and play.to_bet is None and not play.is_done:
            for places, board in zip(play.board_places(before + 1), self.record.boards, strict=False):
                play.put_cards(places, board)
            play.advance()
            if play.street == before:
                raise BrokenRule("the boards do not fit the betting")

    def _play_steps(self) -> None:
        play, record, now = self.play, self.record, 0
        seats = {player: seat for seat, player in enumerate(record.players)}
        for self._step, (street, player, kind, total) in enumerate(record.actions):
            if street != now:
                self._deal_up_to(street)
                now = play.street
                if street != now and record.is_strict:
                    raise self._out_of_turn(player)
            if kind == NO_MOVE:
                continue
            seat = seats[player]
            if kind not in BETTING:
                self._declare(seat, kind)
            elif seat != play.to_bet or street != now:
                self._act_out_of_turn(seat, kind, street == now)
            elif kind == RAISE and (total > play.bet or record.is_strict):
                self._raise_to(player, min(total, _MOST_TOTAL))
            else:
                if not now and play.options()[1] is None:
                    self.barred.add((seat, play.bet))
                # Trackers call it a raise when a player is all-in for no more than the bet.
                play.act(FOLD if kind == FOLD else CALL, 0, True)
        self._deal_up_to(record.street)

    def _raise_to(self, player: Player, total: int) -> None:
        play, is_strict = self.play, self.record.is_strict
        if is_strict and (fault := play.fault(RAISE, total)) in HOUSE_FAULTS:
            self.warnings.append(self._at_step(f"accepted as a house rule, though {fault_text(play, fault)}"))
        if fault := play.act(RAISE, total, True):
            cause = fault_text(play, fault)
            raise BrokenRule(self._at_step(cause) if is_strict else f"{quoted(player.name)} cannot raise: {cause}")

    def _act_out_of_turn(self, seat: int, kind: int, is_on_street: bool) -> None:
        play, record = self.play, self.record
        is_live = seat in play.live
        if record.is_strict:
            may_leave = record.folds_out_of_turn and play.to_bet is not None and is_live and play.stacks[seat]
            is_harmless = kind == CALL and play.pass_spare_check(seat)
        else:
            may_leave = is_on_street and is_live and not play.is_done
            is_harmless = kind != RAISE and is_live and (play.is_closed or play.is_done)
        if kind == FOLD and may_leave:
            if not play.street and play.stacks[seat] + play.street_bets[seat] <= play.bet:
                self.barred.add((seat, play.bet))
            play.leave(seat)
        elif not is_harmless:
            raise self._out_of_turn(record.players[seat])

    def _declare(self, seat: int, kind: int) -> None:
        """Show, muck or stay: in any order, before or after an all-in's board, and more than once."""
        play = self.play
        if self.record.is_strict:
            if not play.betting_is_over:
                raise self._out_of_turn(self.record.players[seat])
            if seat not in play.claimants:
                done = "mucked" if seat in play.mucked else "folded"
                raise BrokenRule(self._at_step(f"p{seat + 1} has already {done}"))
            if kind == MUCK or seat not in play.shown:
                play.declare(seat, kind)
        elif not self._try_to_declare(seat, kind):
            self._early.append((seat, kind))

    def _try_to_declare(self, seat: int, kind: int) -> bool:
        play = self.play
        if not play.betting_is_over or play.is_done or seat not in play.claimants:
            return False
        if seat not in play.shown and (kind == MUCK or play.knows_hole(seat)):
            play.declare(seat, kind)
        return True

    def _show_down(self) -> None:
        play, record = self.play, self.record
        for seat, kind in self._early:
            self._try_to_declare(seat, kind)
        if not play.is_done and not record.awaits_showdown:
            if record.has_outcome and not record.is_strict and play.street == RIVER and play.to_bet is None:
                self._muck_the_unknown()
            conclude_history(play, record.has_outcome)
        for seat, kind in self._early:
            if kind == SHOW and play.is_done and seat not in play.shown and play.knows_hole(seat):
                play.declare(seat, REVEAL)

    def _muck_the_unknown(self) -> None:
        """Sites do not log every muck. A hand that stays unknown gave up, unless the site paid it."""
        play = self.play
        unknown = [seat for seat in play.claimants if not play.knows_hole(seat)]
        losers = [seat for seat in play.claimants if not self.record.players[seat].won]
        self.is_won_by_cards = len(play.claimants) < 2 or set(unknown) <= set(losers)
        for seat in unknown if self.is_won_by_cards else losers + unknown:
            if len(play.claimants) > 1:
                play.declare(seat, MUCK)
