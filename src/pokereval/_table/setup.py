"""All that is settled before the first card of a hand, in whole chips."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pokereval._base.arguments import one_of, whole_number
from pokereval._base.errors import PokerError, PotError, quoted, within
from pokereval._base.limits import MOST_CHIPS, MOST_PLAYERS
from pokereval._cards.checks import either
from pokereval._native.table.referee import DECK_PLACES, LIMITS
from pokereval._pots.amounts import (
    Amount,
    AmountLike,
    AmountsLike,
    Chip,
    Rake,
    per_seat,
    rake_cap,
    read_amount,
    read_amounts,
)
from pokereval._pots.stakes import read_button
from pokereval._rules.games import Game, game_named

Posts = Mapping[int, AmountLike] | None
# [seats][seat]: once round the table from its left.
SEATS_AFTER = [
    [(*range(seat + 1, seats), *range(seat + 1)) for seat in range(seats)] for seats in range(MOST_PLAYERS + 1)
]


class Setup(NamedTuple):
    """Positions count the players from the small blind's, which heads-up is the button's."""

    game: Game
    limit: str
    hole_count: int
    stacks: tuple[int, ...]
    button: int
    blinds: tuple[int, ...]  # by position, as they are due in this hand
    antes: tuple[int, ...]  # by position
    antes_are_dead: bool  # or else they are layered like bets, so that a part of one wins only that much of each
    big_blind_ante: int
    least_bets: tuple[int, int]  # on the first two streets, and on the last two
    chip: Chip
    rake: Rake | None = None
    auto_show: bool = False
    seed: int | None = None
    table_blinds: tuple[int, ...] = ()  # as the table has them from hand to hand, where that differs from `blinds`
    posts: tuple[int, ...] = ()  # by seat
    dead_posts: tuple[int, ...] = ()  # by seat
    bomb_pot: int = 0
    boards: int = 1
    runs: int = 1
    resamples: int = 0  # how many times the unseen cards have been dealt anew
    # With a dead button, the small blind may fall on an empty seat, and a player who has just joined may sit before it.
    dead_button: bool = False
    small_blind_seat: int = -1  # where it is not that of the first position
    big_blind_position: int = 1
    missing_blind: int = 0
    all_in_may_muck: bool = False  # as it could at tables that were saved in format 1
    # The rest is for histories, where cards may be unknown and rules that vary by house are not enforced.
    is_history: bool = False
    unknown_stacks: tuple[int, ...] = ()  # seats whose stack here is only a stand-in
    short_blind_lowers_bet: bool = False  # PokerKit's rule
    earliest_split: int = 0  # the street up to which several runs share their cards, if the betting closed before it
    house_money: int = 0

    @property
    def clockwise(self) -> list[int]:
        """The seats in play, from the button's left round to the button."""
        stacks = self.stacks
        return [seat for seat in SEATS_AFTER[len(stacks)][self.button] if stacks[seat]]

    @property
    def positions(self) -> list[int]:
        seats = self.clockwise
        return seats[::-1] if len(seats) == 2 else seats

    @property
    def big_blind_seat(self) -> int:
        """The big blind's position, or where that posts nothing, the one with the largest blind."""
        blinds, position = self.blinds[: len(self.positions)], self.big_blind_position
        return self.positions[position if blinds[position] or not any(blinds) else blinds.index(max(blinds))]

    @property
    def has_short_blind(self) -> bool:
        if min(self.stacks) >= max(self.antes) + max(self.blinds):
            return False
        forced = zip(self.positions, self.antes, self.blinds, strict=False)
        return any(blind and blind > self.stacks[seat] - ante for seat, ante, blind in forced)

    @property
    def is_short_of_big_blind_ante(self) -> bool:
        if not self.big_blind_ante:
            return False
        position = self.big_blind_position
        return (
            self.stacks[self.positions[position]] < self.antes[position] + self.blinds[position] + self.big_blind_ante
        )

    @property
    def common_ante(self) -> int:
        """The ante that everybody pays. A history also lists one player's dead blind, and a short stack's part."""
        antes = list(zip(self.positions, self.antes, strict=False))
        return min((ante for seat, ante in antes if ante < self.stacks[seat]), default=max(self.antes))


def check_setup(setup: Setup) -> Setup:
    """Refuse all that the compiled referee could not play, and settle the button's seat."""
    game, stacks = setup.game, setup.stacks
    players = len(stacks) - stacks.count(0)
    if not game.has_board:
        raise PokerError(f"a Table does not deal {game.name}: it has no board")
    if setup.limit not in LIMITS:
        one_of(setup.limit, LIMITS, "limit")
    if setup.hole_count not in game.own_sizes:
        raise PokerError(f"{game.name} deals {either(game.own_sizes)} hole cards, not {quoted(setup.hole_count)}")
    if players < 2 or len(stacks) > MOST_PLAYERS:
        raise PotError(
            f"a table needs 2 players with chips and has at most {MOST_PLAYERS} seats, "
            f"not {players} with chips in {len(stacks)} seats"
        )
    if setup.boards not in (1, 2):
        raise PokerError(f"a hand has 1 or 2 boards, not {quoted(setup.boards)}")
    spare = (DECK_PLACES if setup.is_history else len(game.deck)) - players * setup.hole_count - 8 * setup.boards
    if spare < 0:
        boards = "a board and three burn cards" if setup.boards == 1 else "two boards and their burn cards"
        raise PokerError(f"the deck is too small for {players} hands of {setup.hole_count}, {boards}")
    if not 1 <= setup.runs <= (most := min(1 + spare // (2 * setup.boards), 24 // setup.boards)):
        raise PokerError(f"the deck allows 1 to {most} runs, even of the river, not {quoted(setup.runs)}")
    if sum(stacks) + setup.house_money > MOST_CHIPS:
        raise PotError(f"the stacks add up to more than {MOST_CHIPS:,} chips, which would overflow int64")
    forced = (*setup.blinds, *setup.antes, *setup.posts, *setup.dead_posts, *setup.least_bets, setup.big_blind_ante)
    forced += (setup.bomb_pot, setup.missing_blind, setup.house_money)
    if min(stacks) < 0 or min(forced) < 0 or min(setup.least_bets) <= 0:
        raise PotError("no stack or forced bet may be negative, and the least bet must be above 0")
    if max(forced) > MOST_CHIPS:
        raise PotError(f"a forced bet is more than {MOST_CHIPS:,} chips, which would overflow int64")
    if not (0 <= setup.big_blind_position < min(players, len(setup.blinds)) and 0 <= setup.earliest_split <= 3):
        raise PokerError("the big blind has no player, or the runs split on no street")
    if setup.rake:
        setup.chip.rake_terms(setup.rake)
    button = read_button(setup.button, len(stacks))
    # A button on an empty seat acts as it would on the player before it.
    while not stacks[button] and not (setup.dead_button and players > 2):
        button = (button - 1) % len(stacks)
    return setup if button == setup.button else setup._replace(button=button)


def _check_blinds(blinds: Sequence[int], seats: int, has_ante: bool) -> None:
    if not 2 <= len(blinds) <= max(seats, 2):
        raise PotError(
            f"blinds are the small, the big and any straddles: 2 to {max(seats, 2)} amounts, not {len(blinds)}"
        )
    posted = [blind for blind in blinds if blind]
    if not (posted or has_ante) or posted != sorted(posted) or blinds[0] > blinds[1]:
        raise PotError(
            "the blinds must rise from the small blind to the last straddle, and without an ante cannot all be 0"
        )


def posted_blinds(blinds: Sequence[int], players: int) -> tuple[int, ...]:
    """Fit the blinds to the players. Zeros drop out first, from the last, and then the last straddles lapse."""
    places = list(range(len(blinds)))
    for place in reversed(range(len(blinds))):
        if len(places) > players and not blinds[place]:
            places.remove(place)
    places = places[:players]
    # Heads-up the first position is the button's, so a blind that comes round to the button goes first.
    if players == 2 and places[-1] > 1:
        places.reverse()
    return tuple(blinds[place] for place in places)


def _read_posts(posts: Posts, name: str, stacks: list[Amount]) -> list[Amount]:
    if not posts:
        return []
    if not isinstance(posts, Mapping):
        raise PotError(f"{name} maps a seat to an amount, such as {{3: 2}}, not {quoted(posts)}")
    amounts: list[Amount] = [0] * len(stacks)
    for key, amount in posts.items():
        seat = whole_number(key, f"a seat in {name}")
        if not (0 <= seat < len(stacks) and stacks[seat]):
            raise PotError(f"{name} has seat {quoted(seat)}, where there is no player")
        with within(f"{name}, seat {seat}"):
            amounts[seat] = read_amount(amount)
    return amounts


def read_setup(
    stacks: AmountsLike,
    *,
    blinds: AmountsLike,
    game: str,
    limit: str,
    ante: AmountLike,
    big_blind_ante: AmountLike,
    button: int,
    hole_count: int | None,
    seed: int | None,
    chip: AmountLike | None,
    rake: Rake | None,
    auto_show: bool,
    posts: Posts = None,
    dead_posts: Posts = None,
    bomb_pot: AmountLike = 0,
    boards: int = 1,
    runs: int = 1,
    dead_button: bool = False,
) -> Setup:
    rules, given_stacks = game_named(game), read_amounts(stacks, "stacks")
    with within("blinds"):
        given_blinds = [read_amount(blind) for blind in per_seat(blinds, "they")]
    with within("the ante or the bomb pot"):
        given_antes = [read_amount(ante), read_amount(big_blind_ante), read_amount(bomb_pot)]
    live, dead = _read_posts(posts, "posts", given_stacks), _read_posts(dead_posts, "dead_posts", given_stacks)
    unit = Chip.of(chip, given_stacks + given_blinds + given_antes + live + dead + rake_cap(rake))
    with within("blinds"):
        forced = tuple(map(unit.count, given_blinds))
    with within("the ante or the bomb pot"):
        each, late, bomb = map(unit.count, given_antes)
    _check_blinds(forced, len(given_stacks), bool(each or late or bomb))
    if bomb and any(live):
        raise PotError("a bomb pot has no betting before the flop for a live post to count towards")
    least_bet = forced[1] or max(forced) or each or late or bomb
    players = len(given_stacks) - given_stacks.count(0)
    setup = Setup(
        game=rules,
        limit=limit,
        hole_count=rules.own_sizes[0] if hole_count is None else whole_number(hole_count, "hole_count"),
        stacks=tuple(unit.counts(given_stacks, "stacks")),
        button=read_button(whole_number(button, "button"), len(given_stacks)) if given_stacks else 0,
        blinds=posted_blinds(forced, players) if len(forced) > players > 1 else forced,
        antes=(each,) * len(given_stacks),
        antes_are_dead=False,
        big_blind_ante=late,
        least_bets=(least_bet, 2 * least_bet if limit == "fixed-limit" else least_bet),
        chip=unit,
        rake=rake,
        auto_show=bool(auto_show),
        seed=None if seed is None else whole_number(seed, "seed", 0),
        table_blinds=forced,
        posts=tuple(unit.counts(live, "posts")) if live else (),
        dead_posts=tuple(unit.counts(dead, "dead_posts")) if dead else (),
        bomb_pot=bomb,
        boards=whole_number(boards, "boards"),
        runs=whole_number(runs, "runs"),
        dead_button=bool(dead_button),
    )
    return check_setup(setup)


def _with_dead_button(last: Setup, setup: Setup) -> Setup:
    """Move the big blind on to the next player. The small blind and the button follow it, even to empty seats."""
    seats, stacks, last_big = len(setup.stacks), setup.stacks, last.big_blind_seat
    big = next(seat for seat in SEATS_AFTER[seats][last_big] if stacks[seat])
    if len(setup.clockwise) == 2:
        return setup._replace(button=next(seat for seat in setup.clockwise if seat != big))
    button = last.positions[0] if last.small_blind_seat < 0 else last.small_blind_seat
    # After heads-up play, a newcomer can bring the big blind round to the button.
    if (button - last_big) % seats <= (big - last_big) % seats:
        button = next(seat for seat in reversed(SEATS_AFTER[seats][last_big][:-1]) if stacks[seat])
    positions = setup._replace(button=button).positions
    small, others = setup.table_blinds[0], setup.table_blinds[1:]
    before = [small if seat == last_big else 0 for seat in positions[: positions.index(big)]]
    after = list(others)
    while len(before) + len(after) > len(positions):
        after.pop(max(place for place, blind in enumerate(after) if not blind or 0 not in after))
    return setup._replace(
        button=button,
        blinds=(*before, *after),
        small_blind_seat=last_big,
        big_blind_position=len(before),
        missing_blind=0 if stacks[last_big] else small,
    )


def following(last: Setup, setup: Setup) -> Setup:
    """Place the button of a hand that comes after `last`."""
    if setup.dead_button and setup.table_blinds[1]:
        return _with_dead_button(last, setup)
    setup = setup._replace(
        button=next(seat for seat in SEATS_AFTER[len(setup.stacks)][last.button] if setup.stacks[seat])
    )
    # Nobody posts the big blind twice running, as could happen when a player has left or joined.
    if any(setup.blinds) and setup.big_blind_seat == last.big_blind_seat:
        return setup._replace(button=setup.clockwise[0])
    return setup
