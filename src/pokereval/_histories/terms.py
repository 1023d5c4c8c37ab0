"""The terms under which a hand may have been played. Seat i is the record's player i."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from pokereval._base.errors import HistoryError, quoted
from pokereval._histories.record import Player, Record, Step
from pokereval._pots.amounts import Amount, Rake
from pokereval._rules.games import GAMES
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.play import FOLD, RAISE
from pokereval._table.setup import SEATS_AFTER, Dealing, Forced, House, Seating, Setup, Variations, check_setup

_HISTORY = Variations(is_history=True)


@lru_cache(1024, typed=True)
def _flat_rake(amount: Amount) -> Rake:
    return Rake(100, amount)


def button_of(record: Record) -> int:
    """Find the player on the button, or where that seat is empty, the one before it."""
    return (sum([player.seat <= record.button for player in record.players]) - 1) % len(record.players)


def _buttons(record: Record) -> Iterator[int]:
    """Where a player has just joined or left, some files name a button that the blinds and the play contradict."""
    yield (named := button_of(record))
    first = record.small_blind_player or record.big_blind_player
    if first and (other := (record.players.index(first) - 1) % len(record.players)) != named:
        yield other


def common_ante(record: Record) -> int:
    """Find the ante that all who could have paid. What one player pays beyond it is dead money."""
    return min(
        [one.ante for one in record.players if one.ante < one.stack] or [max(one.ante for one in record.players)]
    )


def _by_position(record: Record, button: int) -> list[Player]:
    players = [record.players[at] for at in SEATS_AFTER[len(record.players)][button]]
    return players[::-1] if len(players) == 2 else players


def big_blind_of(record: Record, button: int) -> Player | None:
    """Find the big blind, who may have had nothing left to post after the ante, as may the small blind."""
    if record.big_blind_player or record.terms:
        return record.big_blind_player
    players, small = _by_position(record, button), record.small_blind_player
    if not small and not (record.small_blind and players[0].ante >= players[0].stack):
        return None
    following = players[players.index(small) + 1 if small else 1 :]
    return following[0] if following and following[0].ante >= following[0].stack else None


def _blinds_due(record: Record, by_position: list[Player], big: int | None, betting: list[Step]) -> list[list[int]]:
    """List the blinds that may have been due. A player who was all-in posted only part of one, or nothing."""
    posted = [player.blind for player in by_position]
    short = [at for at, one in enumerate(by_position) if one.ante + one.dead + one.blind >= one.stack]
    if not short:
        return [posted]
    # Houses differ on what a short blind costs to call, so the calls decide.
    unraised = [step for step in takewhile(lambda step: step[0] == 0 and step[2] != RAISE, betting) if step[2] != FOLD]
    called = max([total for *_, total in unraised], default=0)
    due = max(called, *posted) or record.big_blind
    # Dead money is posted last, so whoever paid any is the least likely to have been short of a blind.
    ante = common_ante(record)
    short.sort(key=lambda at: (by_position[at].ante + by_position[at].dead > ante, not posted[at], -at))
    whole = [[*posted[:at], due, *posted[at + 1 :]] for at in short if posted[at] != due]
    options = whole if called > max([one.blind + one.post for one in by_position]) else [posted, *whole]
    # Where nobody who could afford it called for less, a short big blind was due as the stakes have it.
    is_shown = any(player.ante + player.dead + total < player.stack for _, player, _, total in unraised)
    if big is not None and big in short and not is_shown and max(called, *posted) < record.big_blind:
        options.insert(0, [*posted[:big], record.big_blind, *posted[big + 1 :]])
    return options


def _boards_and_split(record: Record, betting: list[Step]) -> tuple[int, int]:
    """Count the boards that were bet on, and find the last street that the runs share."""
    if len(record.boards) == 1:
        return 1, 0
    apart = [len({board[:size] for board in record.boards}) for size in BOARD_SIZE_AT]
    boards = min(apart[betting[-1][0] if betting else 0], 2)
    return boards, max(street for street, count in enumerate(apart) if count <= boards)


def _inferred(record: Record, button: int) -> Iterator[Setup]:
    """Work out the terms from what a site says that each player paid."""
    players, game, ante, betting = record.players, GAMES[record.game], common_ante(record), record.betting
    stacks = tuple([min(player.stack, record.cap) if record.cap else player.stack for player in players])
    if 0 in stacks:
        raise HistoryError(f"{quoted(players[stacks.index(0)].name)} is dealt in with no chips")
    by_position = _by_position(record, button)
    (boards, split), big = _boards_and_split(record, betting), big_blind_of(record, button)
    largest = max([player.blind for player in players])
    least_bet = record.big_blind or largest or ante or 1
    is_bomb_pot = not largest and record.street and not (betting and betting[0][0] == 0)
    antes, dead, big_blind_ante = [ante] * len(players), [player.dead for player in players], 0
    if record.antes_are_dead:
        antes = [player.ante for player in by_position]
    else:
        for seat, player in enumerate(players):
            if player.ante > ante and player is big and not is_bomb_pot:
                big_blind_ante = player.ante - ante
            elif player.ante > ante:
                dead[seat] += player.ante - ante
    position = by_position.index(big) if big else None
    house = House(
        game=game,
        limit=record.limit,
        hole_count=record.hole_count or max(game.own_sizes[0], *[len(player.hole) for player in players]),
        chip=record.chip,
        least_bets=(least_bet, 2 * least_bet if record.limit == "fixed-limit" else least_bet),
        rake=_flat_rake(record.chip.amount(record.rake)) if record.rake else None,
    )
    dealing = Dealing(boards=boards, runs=len(record.boards) // boards, earliest_split=split)
    for blinds in _blinds_due(record, by_position, position, betting):
        forced = Forced(
            blinds=tuple(blinds),
            antes=tuple(antes),
            big_blind_ante=big_blind_ante,
            posts=tuple([player.post for player in players]),
            dead_posts=tuple(dead),
            bomb_pot=ante if is_bomb_pot and not record.antes_are_dead else 0,
            antes_are_dead=record.antes_are_dead,
            big_blind_position=1 if position is None else position,
            house_money=record.house_money,
        )
        yield check_setup(Setup(house, Seating(stacks, button), forced, dealing, _HISTORY))


def ante_orders(setup: Setup) -> list[Setup]:
    """Card rooms take a short big blind's blind before its ante. PokerKit, and some sites, take the ante first."""
    forced = setup.forced
    if not setup.is_short_of_big_blind_ante or any(forced.antes):
        return [setup]
    antes = tuple([forced.big_blind_ante * (at == forced.big_blind_position) for at in range(len(forced.antes))])
    return [setup, setup._replace(forced=forced._replace(antes=antes, antes_are_dead=True, big_blind_ante=0))]


def call_prices(setup: Setup) -> list[Setup]:
    """Card rooms have a short blind called in full, and PokerKit only for what was posted."""
    if not setup.has_short_blind:
        return [setup]
    return [setup, setup._replace(variations=setup.variations._replace(short_blind_lowers_bet=True))]


def straddle_raises(setup: Setup) -> list[Setup]:
    """For a hand that we wrote: in fixed limit, a table that was saved in format 1 or 2 doubles a straddle."""
    if setup.house.limit != "fixed-limit" or max(setup.forced.blinds) <= setup.house.least_bets[0]:
        return [setup]
    return [setup, setup._replace(variations=setup.variations._replace(straddle_sets_raise=True))]


def readings(record: Record) -> Iterator[Setup]:
    """Give each set of terms that the record allows, the likeliest first."""
    if record.terms:
        yield from record.terms
        return
    for button in _buttons(record):
        for inferred in _inferred(record, button):
            for setup in ante_orders(inferred):
                yield from straddle_raises(setup) if record.site == "pokereval" else [setup]
                # Sites count the pot limit in ways of their own, with straddles and antes, and it decides no payout.
                if setup.house.limit != "no-limit":
                    yield setup._replace(house=setup.house._replace(limit="no-limit"))
