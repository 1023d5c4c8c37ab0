"""From a history's fields to the terms of its hand. Seat i is p(i + 1), so the button is the last."""

from decimal import Decimal
from itertools import islice

from pokereval._base.errors import HistoryError, quoted
from pokereval._base.limits import MOST_PLACES
from pokereval._histories.money import places_in, places_meant, rounded
from pokereval._histories.phh.fields import UNKNOWN, VARIANTS, Fields, amounts, single
from pokereval._histories.terms import ante_orders, call_prices, straddle_raises
from pokereval._migrations.tables import is_our_phh
from pokereval._pots.amounts import Amount, Chip, Rake
from pokereval._rules.games import GAMES
from pokereval._table.setup import Forced, House, Seating, Setup, Variations, check_setup

# More than anyone bets, and little enough that ten of them fit int64.
_UNKNOWN_CHIPS = 1 << 59


def without_tails(given: list[Amount], chip: Amount) -> list[Amount]:
    """Round away what binary floats left on some amounts of one hand, whose chip is no larger than `chip`."""
    long = [amount for amount in given if isinstance(amount, Decimal) and amount != UNKNOWN and places_in(amount) > 2]
    if not long:
        return given
    places = places_meant(long, max(amount for amount in given if amount != UNKNOWN), places_in(chip, 2), MOST_PLACES)
    return [rounded(amount, places) if isinstance(amount, Decimal) and amount in long else amount for amount in given]


def _chip(fields: Fields, seen: list[Amount]) -> tuple[Chip, list[Amount]]:
    """Give the chip, and the amounts as they are meant. Decimals are in cents, or less if they need it."""
    if "_chip" in fields:
        chip = Chip.of(single(fields, "_chip"), seen)
        return chip, without_tails(seen, chip.size)
    if isinstance((chip := Chip.of(None, seen)).size, int):
        return chip, seen
    seen = without_tails(seen, chip.size)
    return Chip(Decimal(f"1e-{max(2, *map(places_in, seen))}")), seen


def read_terms(fields: Fields, raises: list[Amount]) -> tuple[tuple[Setup, ...], list[Amount]]:
    """Give each way to read the terms, and the raises as they are meant. `dumps` adds the keys that start with _."""
    game, limit = VARIANTS[fields["variant"]]
    stacks = amounts(fields, "starting_stacks")
    antes, blinds = amounts(fields, "antes", len(stacks)), amounts(fields, "blinds_or_straddles", len(stacks))
    sizes = [
        single(fields, name) for name in (("small_bet", "big_bet") if limit == "fixed-limit" else ("min_bet",) * 2)
    ]
    if 0 in stacks:
        raise HistoryError(f"starting_stacks, p{stacks.index(0) + 1}: a stack must be above 0")
    is_trimmed = fields.get("ante_trimming_status", False)
    if not isinstance(is_trimmed, bool):
        raise HistoryError(f"ante_trimming_status must be true or false, not {quoted(is_trimmed)}")

    known = [stack if type(stack) is int or stack != UNKNOWN else 0 for stack in stacks]
    unknown = tuple([seat for seat, stack in enumerate(known) if not stack])
    chip, seen = _chip(fields, given := known + antes + blinds + sizes + raises)
    if seen is not given:
        meant = iter(seen)
        known, antes, blinds, sizes, raises = (
            list(islice(meant, len(part))) for part in (known, antes, blinds, sizes, raises)
        )
    stack_chips = chip.counts(known, "starting_stacks")
    for seat in unknown:
        stack_chips[seat] = _UNKNOWN_CHIPS
    ante_chips, blind_chips = chip.counts(antes, "antes"), chip.counts(blinds, "blinds_or_straddles")
    seats = [1, 0] if len(stacks) == 2 else range(len(stacks))  # by position
    position, late = int(single(fields, "_big_blind_position")) if "_big_blind_position" in fields else 1, 0
    dead_posts = (
        chip.counts(amounts(fields, "_dead_posts", len(stacks)), "_dead_posts") if "_dead_posts" in fields else []
    )
    ante_chips = (
        [ante - dead_posts[seat] for seat, ante in zip(seats, ante_chips, strict=True)] if dead_posts else ante_chips
    )
    if position < len(stacks) and any(ante_chips):
        # An ante that only the big blind pays is a big-blind ante.
        late = ante_chips[position] if ante_chips[position] == sum(ante_chips) and not dead_posts else 0
        late = chip.count(single(fields, "_big_blind_ante")) if "_big_blind_ante" in fields else late
        ante_chips[position] -= late
    rake = None
    if "_rake_percent" in fields:
        rake = Rake(fields["_rake_percent"], fields.get("_rake_cap"), fields.get("_no_flop_no_drop") is True)
    house = House(
        game=GAMES[game],
        limit=limit,
        hole_count=GAMES[game].own_sizes[0],
        chip=chip,
        least_bets=(chip.count(sizes[0]), chip.count(sizes[1])),
        rake=rake,
    )
    forced = Forced(
        blinds=tuple([blind if blind > 0 else 0 for blind in blind_chips]),
        antes=tuple(ante_chips),
        big_blind_ante=late,
        posts=tuple([-blind_chips[seat] if blind_chips[seat] < 0 else 0 for seat in seats]),
        dead_posts=tuple(dead_posts),
        antes_are_dead=not is_trimmed and "_big_blind_ante" not in fields and not dead_posts,
        big_blind_position=position,
        missing_blind=chip.count(single(fields, "_missing_blind")) if "_missing_blind" in fields else 0,
    )
    seating = Seating(stacks=tuple(stack_chips), button=len(stacks) - 1, unknown_stacks=unknown)
    variations = Variations(is_history=True, short_blind_lowers_bet=fields.get("_short_blind_lowers_bet") is True)
    setup = Setup(house, seating, forced, variations=variations)
    # What a file states outright is read in no other way.
    terms = [check_setup(setup)] if "_big_blind_ante" in fields else ante_orders(check_setup(setup))
    if "_short_blind_lowers_bet" not in fields:
        terms = [priced for ordered in terms for priced in call_prices(ordered)]
    if is_our_phh(fields):
        terms = [raised for setup in terms for raised in straddle_raises(setup)]
    return tuple(terms), raises
