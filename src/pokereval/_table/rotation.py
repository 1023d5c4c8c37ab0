"""Where the button and the blinds go from one hand to the next."""

from pokereval._table.setup import SEATS_AFTER, Setup


def _with_dead_button(last: Setup, setup: Setup) -> Setup:
    """Move the big blind on to the next player. The small blind and the button follow it, even to empty seats."""
    stacks, last_big = setup.seating.stacks, last.big_blind_seat
    seats = len(stacks)
    big = next(seat for seat in SEATS_AFTER[seats][last_big] if stacks[seat])
    if setup.seating.players == 2:
        return setup.with_button(next(seat for seat in setup.seating.clockwise if seat != big))
    button = last.seating.positions[0] if last.seating.small_blind_seat < 0 else last.seating.small_blind_seat
    # After heads-up play, a newcomer can bring the big blind round to the button.
    if (button - last_big) % seats <= (big - last_big) % seats:
        button = next(seat for seat in reversed(SEATS_AFTER[seats][last_big][:-1]) if stacks[seat])
    seating = setup.seating._replace(button=button, small_blind_seat=last_big)
    positions, (small, *after) = seating.positions, setup.table_blinds
    before = [small if seat == last_big else 0 for seat in positions[: positions.index(big)]]
    while len(before) + len(after) > len(positions):
        after.pop(max(place for place, blind in enumerate(after) if not blind or 0 not in after))
    forced = setup.forced._replace(
        blinds=(*before, *after), big_blind_position=len(before), missing_blind=0 if stacks[last_big] else small
    )
    return setup._replace(seating=seating, forced=forced)


def following(last: Setup, setup: Setup) -> Setup:
    """Place the button of a hand that comes after `last`."""
    if setup.house.dead_button and setup.table_blinds[1]:
        return _with_dead_button(last, setup)
    stacks = setup.seating.stacks
    setup = setup.with_button(next(seat for seat in SEATS_AFTER[len(stacks)][last.seating.button] if stacks[seat]))
    # Nobody posts the big blind twice running, as could happen when a player has left or joined.
    if any(setup.forced.blinds) and setup.big_blind_seat == last.big_blind_seat:
        return setup.with_button(setup.seating.clockwise[0])
    return setup
