"""All that is settled before the first card of a hand, in whole chips."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pokereval._base.arguments import one_of, whole_number
from pokereval._base.errors import PokerError, PotError, quoted, within
from pokereval._base.limits import MOST_CHIPS, MOST_PLAYERS
from pokereval._cards.checks import either
from pokereval._pots.amounts import AmountLike, Chip, Rake, per_seat, rake_cap, read_amount, read_amounts
from pokereval._pots.stakes import read_button
from pokereval._rules.games import Game, game_named
from pokereval._table.limits import LIMITS

# [seats][seat]: once round the table from its left.
SEATS_AFTER = [
    [(*range(seat + 1, seats), *range(seat + 1)) for seat in range(seats)] for seats in range(MOST_PLAYERS + 1)
]


class Setup(NamedTuple):
    game: Game
    limit: str
    hole_count: int
    stacks: tuple[int, ...]
    button: int
    # These two go by position, small blind first. A negative blind is a live post: it does not move the first turn.
    blinds: tuple[int, ...]
    antes: tuple[int, ...]
    antes_are_dead: bool  # or else they are layered like bets, so that a part of one wins only that much of each
    big_blind_ante: int
    least_bets: tuple[int, int]  # on the first two streets, and on the last two
    chip: Chip
    rake: Rake | None = None
    auto_show: bool = False
    seed: int | None = None
    is_history: bool = False  # then cards may be unknown, and rules that vary by house are not enforced
    unknown_stacks: tuple[int, ...] = ()  # seats whose stack here is only a stand-in
    table_blinds: tuple[int, ...] = ()  # as given, where this hand has too few players to post them all
    short_blind_lowers_bet: bool = False  # PokerKit's reading, for the histories that it writes
    resamples: int = 0  # how many times the unseen cards have been dealt anew

    @property
    def clockwise(self) -> list[int]:
        """The seats in play, from the button's left round to the button."""
        stacks = self.stacks
        return [seat for seat in SEATS_AFTER[len(stacks)][self.button] if stacks[seat]]

    @property
    def positions(self) -> list[int]:
        """The seats in play, from the small blind on. Heads-up, that is the button."""
        seats = self.clockwise
        return seats[::-1] if len(seats) == 2 else seats

    @property
    def big_blind_seat(self) -> int:
        """The second position, or where that posts nothing, the one with the largest blind."""
        blinds = self.blinds[: len(self.positions)]
        return self.positions[1 if blinds[1] > 0 else blinds.index(max(blinds))]

    @property
    def has_short_blind(self) -> bool:
        forced = zip(self.positions, self.antes, self.blinds, strict=False)
        return any(blind and abs(blind) > self.stacks[seat] - ante for seat, ante, blind in forced)

    @property
    def common_ante(self) -> int:
        """The ante that everybody pays. A history also lists one player's dead blind, and a short stack's part."""
        antes = list(zip(self.positions, self.antes, strict=False))
        return min((ante for seat, ante in antes if ante < self.stacks[seat]), default=max(self.antes))


def check_setup(setup: Setup) -> Setup:
    game, players = setup.game, len(setup.stacks) - setup.stacks.count(0)
    if not game.has_board:
        raise PokerError(f"a Table does not deal {game.name}: it has no board")
    one_of(setup.limit, LIMITS, "limit")
    if setup.hole_count not in game.own_sizes:
        raise PokerError(f"{game.name} deals {either(game.own_sizes)} hole cards, not {quoted(setup.hole_count)}")
    if players < 2 or len(setup.stacks) > MOST_PLAYERS:
        raise PotError(
            f"a table needs 2 players with chips and has at most {MOST_PLAYERS} seats, "
            f"not {players} with chips in {len(setup.stacks)} seats"
        )
    if players * setup.hole_count + 8 > len(game.deck) and not setup.is_history:
        raise PokerError(
            f"the deck is too small for {players} hands of {setup.hole_count}, a board and three burn cards"
        )
    if sum(setup.stacks) > MOST_CHIPS:
        raise PotError(f"the stacks add up to more than {MOST_CHIPS:,} chips, which would overflow int64")
    if min(*setup.stacks, *setup.antes, setup.big_blind_ante) < 0 or min(setup.least_bets) <= 0:
        raise PotError("no stack or ante may be negative, and the least bet must be above 0")
    setup.chip.rake_terms(setup.rake)
    button = read_button(setup.button, len(setup.stacks))
    # A button on an empty seat acts as it would on the player before it.
    while not setup.stacks[button]:
        button = (button - 1) % len(setup.stacks)
    return setup if button == setup.button else setup._replace(button=button)


def _check_blinds(blinds: Sequence[int], seats: int) -> None:
    if not 2 <= len(blinds) <= max(seats, 2):
        raise PotError(
            f"blinds are the small, the big and any straddles: 2 to {max(seats, 2)} amounts, not {len(blinds)}"
        )
    posted = [blind for blind in blinds if blind]
    if not posted or posted != sorted(posted) or blinds[0] > blinds[1]:
        raise PotError("the blinds must rise from the small blind to the last straddle, and cannot all be 0")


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


def read_setup(
    stacks: Any,
    *,
    blinds: Any,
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
) -> Setup:
    rules = game_named(game)
    given_stacks = read_amounts(stacks, "stacks")
    with within("blinds"):
        given_blinds = [read_amount(blind) for blind in per_seat(blinds, "they")]
    with within("the ante"):
        given_antes = [read_amount(ante), read_amount(big_blind_ante)]
    unit = Chip.of(chip, given_stacks + given_blinds + given_antes + rake_cap(rake))
    with within("blinds"):
        forced = tuple(map(unit.count, given_blinds))
    with within("the ante"):
        each, late = map(unit.count, given_antes)
    _check_blinds(forced, len(given_stacks))
    big_blind = forced[1] or max(forced)
    late_bet = LIMITS[one_of(limit, LIMITS, "limit")].late_bet
    setup = Setup(
        game=rules,
        limit=limit,
        hole_count=rules.own_sizes[0] if hole_count is None else whole_number(hole_count, "hole_count"),
        stacks=tuple(unit.counts(given_stacks, "stacks")),
        button=button,
        blinds=forced,
        antes=(each,) * len(given_stacks),
        antes_are_dead=False,
        big_blind_ante=late,
        least_bets=(big_blind, late_bet * big_blind),
        chip=unit,
        rake=rake,
        auto_show=bool(auto_show),
        seed=None if seed is None else whole_number(seed, "seed", 0),
    )
    setup = check_setup(setup._replace(button=whole_number(button, "button")))
    if len(forced) > (players := len(setup.clockwise)):
        return setup._replace(blinds=posted_blinds(forced, players), table_blinds=forced)
    return setup
