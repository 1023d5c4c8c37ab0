"""From the arguments of a table to its Setup."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from pokereval._base.arguments import whole_number
from pokereval._base.errors import PotError, quoted, within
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
from pokereval._rules.games import game_named
from pokereval._table.setup import Dealing, Forced, House, Seating, Setup, check_game, check_setup, posted_blinds

Posts = Mapping[int, AmountLike] | None
Given = TypeVar("Given")
Result = TypeVar("Result")


def _check_blinds(blinds: Sequence[int], seats: int, has_ante: bool) -> None:
    if not 2 <= len(blinds) <= max(seats, 2):
        raise PotError(
            f"blinds are the small, the big and any straddles: 2 to {max(seats, 2)} amounts, not {len(blinds)}"
        )
    posted = list(filter(None, blinds))
    if not (posted or has_ante) or posted != sorted(posted) or blinds[0] > blinds[1]:
        raise PotError(
            "the blinds must rise from the small blind to the last straddle, and without an ante cannot all be 0"
        )


def _converted(convert: Callable[[Given], Result], amounts: list[Given]) -> list[Result]:
    """Convert the ante, the big-blind ante, the bomb pot and then the blinds, and name the one that is refused."""
    found: list[Result] = []
    try:
        found.extend(map(convert, amounts))
    except PotError as error:
        raise PotError(f"{('ante', 'big_blind_ante', 'bomb_pot', 'blinds')[min(len(found), 3)]}: {error}") from None
    return found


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
    button: int = -1,
    hole_count: int | None,
    seed: int | None = None,
    chip: AmountLike | None = None,
    rake: Rake | None,
    auto_show: bool = True,
    posts: Posts = None,
    dead_posts: Posts = None,
    bomb_pot: AmountLike = 0,
    boards: int = 1,
    runs: int = 1,
    dead_button: bool = False,
    first_turn: int = 0,
) -> Setup:
    rules, given_stacks = check_game(game_named(game)), read_amounts(stacks, "stacks")
    seats, given_blinds = len(given_stacks), per_seat(blinds, "blinds")
    given = _converted(read_amount, [ante, big_blind_ante, bomb_pot, *given_blinds])
    live, dead = _read_posts(posts, "posts", given_stacks), _read_posts(dead_posts, "dead_posts", given_stacks)
    unit = Chip.of(chip, given_stacks + given + live + dead + rake_cap(rake))
    each, late, bomb, *counted = _converted(unit.count, given)
    table_blinds, players = tuple(counted), seats - given_stacks.count(0)
    _check_blinds(counted, seats, bool(each or late or bomb))
    if bomb and any(live):
        raise PotError("a bomb pot has no betting before the flop for a live post to count towards")
    least_bet = counted[1] or max(counted) or each or late or bomb
    least_bets = least_bet, 2 * least_bet if limit == "fixed-limit" else least_bet
    hole_count = rules.own_sizes[0] if hole_count is None else whole_number(hole_count, "hole_count")
    house = House(
        game=rules,
        limit=limit,
        hole_count=hole_count,
        chip=unit,
        least_bets=least_bets,
        rake=rake,
        auto_show=bool(auto_show),
        dead_button=bool(dead_button),
        table_blinds=table_blinds,
    )
    button = read_button(button, seats) if seats else 0
    seating = Seating(tuple(unit.counts(given_stacks, "stacks")), button, first_turn=first_turn)
    forced = Forced(
        blinds=posted_blinds(counted, players) if len(counted) > players > 1 else table_blinds,
        antes=(each,) * seats,
        big_blind_ante=late,
        posts=tuple(unit.counts(live, "posts")) if live else (),
        dead_posts=tuple(unit.counts(dead, "dead_posts")) if dead else (),
        bomb_pot=bomb,
    )
    seed = None if seed is None else whole_number(seed, "seed", 0)
    dealing = Dealing(whole_number(boards, "boards"), whole_number(runs, "runs"), seed)
    return check_setup(Setup(house, seating, forced, dealing))
