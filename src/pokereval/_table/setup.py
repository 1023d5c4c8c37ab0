"""All that is settled before the first card of a hand, in whole chips.

Positions count the players from the small blind's, which heads-up is the button's.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pokereval._base.arguments import one_of
from pokereval._base.errors import PokerError, PotError, quoted
from pokereval._base.limits import MOST_CHIPS, MOST_PLAYERS
from pokereval._cards.checks import either
from pokereval._native.table.referee import DECK_PLACES, LIMITS
from pokereval._pots.amounts import Chip, Rake
from pokereval._pots.stakes import read_button
from pokereval._rules.games import Game

# [seats][seat]: once round the table from its left.
SEATS_AFTER = [
    [(*range(seat + 1, seats), *range(seat + 1)) for seat in range(seats)] for seats in range(MOST_PLAYERS + 1)
]


class House(NamedTuple):
    """The terms that last from hand to hand."""

    game: Game
    limit: str
    hole_count: int
    chip: Chip
    least_bets: tuple[int, int]  # on the first two streets, and on the last two
    rake: Rake | None = None
    auto_show: bool = False
    dead_button: bool = False
    table_blinds: tuple[int, ...] = ()  # before they are fitted to a hand's players; empty in a history


class Seating(NamedTuple):
    """Who plays, and with what."""

    stacks: tuple[int, ...]
    button: int
    # With a dead button, the small blind may fall on an empty seat, and a player who has just joined may sit before it.
    small_blind_seat: int = -1  # where it is not that of the first position
    unknown_stacks: tuple[int, ...] = ()  # a history's seats whose stack here is only a stand-in
    first_turn: int = 0  # how many moves were made in the table's earlier hands

    @property
    def players(self) -> int:
        return len(self.stacks) - self.stacks.count(0)

    @property
    def clockwise(self) -> list[int]:
        """The seats in play, from the button's left round to the button."""
        stacks = self.stacks
        return [seat for seat in SEATS_AFTER[len(stacks)][self.button] if stacks[seat]]

    @property
    def positions(self) -> list[int]:
        seats = self.clockwise
        return seats[::-1] if len(seats) == 2 else seats


class Forced(NamedTuple):
    """What goes into the pot before anybody acts, as it is due in this hand."""

    blinds: tuple[int, ...]  # by position
    antes: tuple[int, ...]  # by position
    big_blind_ante: int = 0
    posts: tuple[int, ...] = ()  # by seat
    dead_posts: tuple[int, ...] = ()  # by seat
    bomb_pot: int = 0
    antes_are_dead: bool = False  # or else layered like bets, so that a part of one wins only that much of each
    big_blind_position: int = 1
    missing_blind: int = 0  # a small blind that fell on an empty seat
    house_money: int = 0


class Dealing(NamedTuple):
    """How the cards come."""

    boards: int = 1
    runs: int = 1
    seed: int | None = None
    resamples: int = 0  # how many times the unseen cards have been dealt anew
    earliest_split: int = 0  # the street up to which several runs share their cards, if the betting closed before it


class Variations(NamedTuple):
    """Where a hand that was played elsewhere, or by an earlier release, departs from our rules."""

    is_history: bool = False  # cards may be unknown, and rules that vary by house are not enforced
    short_blind_lowers_bet: bool = False  # PokerKit's rule
    all_in_may_muck: bool = False  # as at tables that were saved in format 1
    straddle_sets_raise: bool = False  # in fixed limit too, as at tables that were saved in formats 1 and 2


class Setup(NamedTuple):
    house: House
    seating: Seating
    forced: Forced
    dealing: Dealing = Dealing()
    variations: Variations = Variations()

    def with_button(self, button: int) -> "Setup":
        return self._replace(seating=self.seating._replace(button=button))

    def resampled_by(self, seed: int | None) -> "Setup":
        """The old seed would give the real cards away."""
        return self._replace(dealing=self.dealing._replace(seed=seed, resamples=self.dealing.resamples + 1))

    @property
    def table_blinds(self) -> tuple[int, ...]:
        return self.house.table_blinds or self.forced.blinds

    @property
    def big_blind_seat(self) -> int:
        """The big blind's position, or where that posts nothing, the one with the largest blind."""
        positions, position = self.seating.positions, self.forced.big_blind_position
        blinds = self.forced.blinds[: len(positions)]
        return positions[position if blinds[position] or not any(blinds) else blinds.index(max(blinds))]

    @property
    def has_short_blind(self) -> bool:
        stacks, antes, blinds = self.seating.stacks, self.forced.antes, self.forced.blinds
        if min(stacks) >= max(antes) + max(blinds):
            return False
        due = zip(self.seating.positions, antes, blinds, strict=False)
        return any(blind and blind > stacks[seat] - ante for seat, ante, blind in due)

    @property
    def is_short_of_big_blind_ante(self) -> bool:
        seating, forced, position = self.seating, self.forced, self.forced.big_blind_position
        if not forced.big_blind_ante:
            return False
        due = forced.antes[position] + forced.blinds[position] + forced.big_blind_ante
        return seating.stacks[seating.positions[position]] < due

    @property
    def common_ante(self) -> int:
        """The ante that everybody pays. A history also lists one player's dead blind, and a short stack's part."""
        antes = zip(self.seating.positions, self.forced.antes, strict=False)
        return min((ante for seat, ante in antes if ante < self.seating.stacks[seat]), default=max(self.forced.antes))


def _check_cards(setup: Setup, players: int) -> None:
    game, hole_count, boards = setup.house.game, setup.house.hole_count, setup.dealing.boards
    if hole_count not in game.own_sizes:
        raise PokerError(f"{game.name} deals {either(game.own_sizes)} hole cards, not {quoted(hole_count)}")
    if boards not in (1, 2):
        raise PokerError(f"a hand has 1 or 2 boards, not {quoted(boards)}")
    spare = (DECK_PLACES if setup.variations.is_history else len(game.deck)) - players * hole_count - 8 * boards
    if spare < 0:
        shared = "a board and three burn cards" if boards == 1 else "two boards and their burn cards"
        raise PokerError(f"the deck is too small for {players} hands of {hole_count}, {shared}")
    runs, most = setup.dealing.runs, min(1 + spare // (2 * boards), 24 // boards)
    if not 1 <= runs <= most:
        raise PokerError(f"the deck allows 1 to {most} runs, even of the river, not {quoted(runs)}")


def _check_chips(house: House, stacks: tuple[int, ...], forced: Forced) -> None:
    if sum(stacks) + forced.house_money > MOST_CHIPS:
        raise PotError(f"the stacks add up to more than {MOST_CHIPS:,} chips, which would overflow int64")
    singles = forced.big_blind_ante, forced.bomb_pot, forced.missing_blind, forced.house_money
    due = sorted(forced.blinds + forced.antes + forced.posts + forced.dead_posts + house.least_bets + singles)
    if min(stacks) < 0 or due[0] < 0 or 0 in house.least_bets:
        raise PotError("no stack or forced bet may be negative, and the least bet must be above 0")
    if due[-1] > MOST_CHIPS:
        raise PotError(f"a forced bet is more than {MOST_CHIPS:,} chips, which would overflow int64")
    if house.rake:
        house.chip.rake_terms(house.rake)


def check_game(game: Game) -> Game:
    if game.is_any:
        raise PokerError('a Table does not deal game="any": its hands have no fixed size')
    if not game.has_board:
        raise PokerError(f"a Table does not deal {game.name}: it has no board")
    if 1 in game.streets:
        raise PokerError(f"a Table does not deal {game.name}: it turns a card of the flop before the first bet")
    return game


def check_setup(setup: Setup) -> Setup:
    """Refuse all that the compiled referee could not play, and settle the button's seat."""
    house, seating, forced = setup.house, setup.seating, setup.forced
    check_game(house.game)
    stacks, players = seating.stacks, seating.players
    one_of(house.limit, LIMITS, "limit")
    if players < 2 or len(stacks) > MOST_PLAYERS:
        raise PotError(
            f"a table needs 2 players with chips and has at most {MOST_PLAYERS} seats, "
            f"not {players} with chips in {len(stacks)} seats"
        )
    _check_cards(setup, players)
    _check_chips(house, stacks, forced)
    position = forced.big_blind_position
    if not (0 <= position < players and position < len(forced.blinds) and 0 <= setup.dealing.earliest_split <= 3):
        raise PokerError("the big blind has no player, or the runs split on no street")
    button = read_button(seating.button, len(stacks))
    # A button on an empty seat acts as it would on the player before it.
    while not stacks[button] and not (house.dead_button and players > 2):
        button = (button - 1) % len(stacks)
    return setup if button == seating.button else setup.with_button(button)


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
