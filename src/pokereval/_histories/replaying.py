"""Plays a site's record under our referee. Seat i is the record's player i."""

from contextlib import suppress
from functools import lru_cache

from pokereval._base.errors import HistoryError, quoted
from pokereval._cards.checks import either
from pokereval._cards.names import NAMES
from pokereval._histories.record import Player, Record
from pokereval._pots.amounts import Amount, Rake
from pokereval._rules.games import GAMES
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.play import CALL, FOLD, MUCK, RAISE, REVEAL, RIVER, SHOW, Play
from pokereval._table.referee import OVER_LIMIT, fault_text
from pokereval._table.setup import SEATS_AFTER, Setup, check_setup


@lru_cache(1024, typed=True)
def _flat_rake(amount: Amount) -> Rake:
    return Rake(100, amount)


def button_of(record: Record) -> int:
    """Find the player on the button, or where that seat is empty, the one before it."""
    return (sum([player.seat <= record.button for player in record.players]) - 1) % len(record.players)


def common_ante(record: Record) -> int:
    """Find the ante that all who could have paid. What one player pays beyond it is dead money."""
    return min(
        [one.ante for one in record.players if one.ante < one.stack] or [max(one.ante for one in record.players)]
    )


def _blinds(record: Record, by_position: list[Player]) -> list[int]:
    """List the blinds that were due. Houses differ on what a short blind costs to call, so the calls decide."""
    blinds = [player.blind for player in by_position]
    short = [at for at, one in enumerate(by_position) if one.blind and one.ante + one.dead + one.blind >= one.stack]
    # The next blind may have had nothing left to post after its ante.
    after = max([at + 1 for at, blind in enumerate(blinds) if blind], default=0)
    short += [after] if after < len(blinds) and by_position[after].ante >= by_position[after].stack else []
    for street, _, kind, total in record.actions if short else ():
        if street or kind == RAISE:
            break
        if kind == CALL and total > max(*blinds, *(one.blind + one.post for one in by_position)):
            blinds[short[-1]] = total
    return blinds


def _boards_and_split(record: Record) -> tuple[int, int]:
    """Count the boards that were bet on, and find the last street that the runs share."""
    if len(record.boards) == 1:
        return 1, 0
    apart = [len({board[:size] for board in record.boards}) for size in BOARD_SIZE_AT]
    boards = min(apart[record.actions[-1][0] if record.actions else 0], 2)
    return boards, max(street for street, count in enumerate(apart) if count <= boards)


def _setup(record: Record, limit: str, button: int) -> Setup:
    players, game, ante = record.players, GAMES[record.game], common_ante(record)
    by_position = [players[at] for at in SEATS_AFTER[len(players)][button]][:: -1 if len(players) == 2 else 1]
    blinds, (boards, split) = _blinds(record, by_position), _boards_and_split(record)
    least_bet = record.big_blind or max(blinds) or ante or 1
    is_bomb_pot = not any(blinds) and record.street and not (record.actions and record.actions[0][0] == 0)
    setup = Setup(
        game=game,
        limit=limit,
        hole_count=record.hole_count or max(game.own_sizes[0], *[len(player.hole) for player in players]),
        stacks=tuple([min(player.stack, record.cap or player.stack) for player in players]),
        button=button,
        blinds=tuple(blinds),
        antes=(ante,) * len(players),
        antes_are_dead=False,
        big_blind_ante=0,
        least_bets=(least_bet, 2 * least_bet if limit == "fixed-limit" else least_bet),
        chip=record.chip,
        rake=_flat_rake(record.chip.amount(record.rake)) if record.rake else None,
        posts=tuple([player.post for player in players]),
        dead_posts=tuple([player.dead + max(player.ante - ante, 0) for player in players]),
        bomb_pot=ante if is_bomb_pot else 0,
        boards=boards,
        runs=len(record.boards) // boards,
        big_blind_position=next((at for at, one in enumerate(by_position) if one is record.big_blind_player), 1),
        is_history=True,
        earliest_split=split,
        house_money=record.house_money,
    )
    if 0 in setup.stacks:
        raise HistoryError(f"{quoted(players[setup.stacks.index(0)].name)} is dealt in with no chips")
    return check_setup(setup)


def _deal_up_to(play: Play, record: Record, street: int) -> None:
    while play.street < street and play.to_bet is None and not play.is_done:
        for places, board in zip(play.board_places(play.street + 1), record.boards, strict=False):
            play.put_cards(places, board)
        before = play.street
        play.advance()
        if play.street == before:
            raise HistoryError("the boards do not fit the betting")


def _bet(play: Play, record: Record) -> bool:
    """Play the actions. Returns False if a raise is over the limit as we count it."""
    seats, now = {player.seat: at for at, player in enumerate(record.players)}, 0
    for street, player, kind, total in record.actions:
        if street != now:
            _deal_up_to(play, record, street)
            now = play.street
        seat = seats[player.seat]
        if seat == play.to_bet and street == now:
            # Trackers call it a raise when a player is all-in for no more than the bet.
            fault = play.act(CALL if kind == RAISE and total <= play.bet else kind, min(total, 1 << 62), True)
            if fault == OVER_LIMIT:
                return False
            if fault:
                raise HistoryError(f"{quoted(player.name)} cannot raise: {fault_text(play, fault)}")
        elif kind == FOLD and street == now and seat in play.live and not play.is_done:
            play.leave(seat)
        elif not (kind != RAISE and (play.is_closed or play.is_done) and seat in play.live):
            raise HistoryError(f"{quoted(player.name)} acts out of turn")
    _deal_up_to(play, record, record.street)
    return True


def _show_down(play: Play, record: Record) -> bool:
    """Pay the pots if the hand got so far. Returns False if the winners are the site's word alone."""
    players, is_checked = record.players, True
    if not play.is_done and play.street == RIVER and play.to_bet is None:
        for seat in play.show_order:
            if players[seat].has_shown and play.knows_hole(seat):
                play.declare(seat, SHOW)
        for seat in [
            at for one in record.mucks for at in play.claimants if players[at] is one and at not in play.shown
        ]:
            play.declare(seat, MUCK)
        unknown = [seat for seat in play.claimants if not play.knows_hole(seat)]
        losers = [seat for seat in play.claimants if not players[seat].won]
        is_checked = len(play.claimants) < 2 or set(unknown) <= set(losers)
        if record.has_outcome or len(play.claimants) < 2 or set(play.claimants) <= set(play.shown):
            for seat in unknown if is_checked else losers + unknown:
                if len(play.claimants) > 1:
                    play.declare(seat, MUCK)
            play.settle()
    for seat, player in enumerate(players):
        if player.has_shown and play.is_done and seat not in play.shown and play.knows_hole(seat):
            play.declare(seat, REVEAL)
    return is_checked


def _replay_with(record: Record, button: int) -> tuple[Play, bool]:
    # Sites count the pot limit in ways of their own, with straddles and antes, and the limit decides no payout.
    for limit in (record.limit, "no-limit"):
        play = Play(setup := _setup(record, limit, button), b"")
        for seat, player in enumerate(record.players):
            if len(player.hole) > setup.hole_count:
                raise HistoryError(
                    f"{quoted(player.name)} has {len(player.hole)} cards, not {either(setup.game.own_sizes)}"
                )
            if player.hole:
                play.put_cards(play.hole_places(seat), player.hole)
        lowest = min(b"".join([*record.boards, *[player.hole for player in record.players]]), default=51)
        if lowest < setup.game.deck[0]:
            raise HistoryError(f"{NAMES[lowest]} is not in the deck of {setup.game.name}")
        if _bet(play, record):
            break
    return play, _show_down(play, record)


def replay(record: Record) -> tuple[Play, bool]:
    """Play a record as far as it goes, and say whether the cards, not the site, decided who won."""
    try:
        return _replay_with(record, button_of(record))
    except HistoryError:
        # Where a player has just joined or left, some files name a button that the blinds and the play contradict.
        first = record.small_blind_player or record.big_blind_player
        with suppress(HistoryError):
            if first:
                return _replay_with(record, (record.players.index(first) - 1) % len(record.players))
        raise
