"""Positions, and the statistics that trackers show. A set of seats is an integer, with bit i for seat i."""

from collections.abc import Container, Sequence
from functools import lru_cache

from pokereval._base.limits import MOST_PLAYERS
from pokereval._table.play import CALL, FOLD, RAISE
from pokereval._table.setup import SEATS_AFTER

_LATE_POSITIONS = ("LJ", "HJ", "CO", "BTN")
POSITIONS = ("UTG", *[f"UTG+{number}" for number in range(1, MOST_PLAYERS)], *_LATE_POSITIONS, "SB", "BB")
_STEALING_POSITIONS = ("CO", "BTN", "SB")

# True or false for every player. The last two are only for totals.
FLAGS = ("vpip", "pfr", "saw_flop", "showdown", "walk", "vpip_chance", "pfr_chance")
# Null for a player who had no such chance.
CHANCES = ("steal", "three_bet", "fold_to_three_bet", "c_bet", "fold_to_c_bet", "won_showdown")

Turn = tuple[int, int, int, int]  # the street, the seat, its fold, check, call or raise, and the total of a raise


@lru_cache(4096)
def position_names(players: int, button: int, small: int | None, big: int | None) -> tuple[str, ...]:
    """Name each seat's position, given the seats of the blinds. Heads-up, the button is the small blind."""
    others = list(SEATS_AFTER[players][button])
    names = dict.fromkeys(others, "SB")
    if big is not None:
        names[big] = "BB"
        others = [seat for seat in others[others.index(big) + 1 :] if seat != small and players > 2]
    late = _LATE_POSITIONS[-max(len(others) - 1, min(len(others), 2)) :] if others else ()
    names.update(zip(others, [*POSITIONS[: len(others) - len(late)], *late], strict=True))
    return tuple([names[seat] for seat in range(players)])


def statistics(
    turns: Sequence[Turn],
    positions: Sequence[str],
    opening_bet: int,
    barred: Container[tuple[int, int]],
    has_flop: bool,
    winners: int,
) -> tuple[int, ...]:
    """Give the seats for each of FLAGS, and then for each of CHANCES those that had it and those that took it.

    `barred` has each seat that could not raise before the flop, with the bet that it faced.
    """
    live = everyone = (1 << len(positions)) - 1
    acted = may_raise = vpip = pfr = folded_early = 0
    may_steal = stole = may_three_bet = three_bet = faced_three_bet = folded_to_three_bet = 0
    may_c_bet = c_bet = faced_c_bet = folded_to_c_bet = 0
    raises = flop_bets = first_raiser = last_raiser = 0
    bet = opening_bet
    for street, seat, kind, total in turns:
        bit = 1 << seat
        folded, raised = bit * (kind == FOLD), bit * (kind == RAISE)
        live &= ~folded
        if not street:
            could_raise = bit if raised or (seat, bet) not in barred else 0
            may_raise |= could_raise
            if raises < 2 and could_raise:
                if raises:
                    may_three_bet, three_bet = may_three_bet | bit, three_bet | raised
                elif acted == folded_early and positions[seat] in _STEALING_POSITIONS:
                    may_steal, stole = may_steal | bit, stole | raised
            elif raises == 2 and bit == first_raiser:
                faced_three_bet, folded_to_three_bet = bit, folded
            acted, folded_early = acted | bit, folded_early | folded
            if kind == CALL or raised:
                vpip, pfr = vpip | bit, pfr | raised
            if raised:
                raises, bet, first_raiser, last_raiser = raises + 1, total, first_raiser or bit, bit
        elif street == 1:
            if not flop_bets and bit == last_raiser:
                may_c_bet, c_bet = bit, raised
            elif flop_bets == 1 and c_bet:
                faced_c_bet, folded_to_c_bet = faced_c_bet | bit, folded_to_c_bet | folded
            flop_bets += kind == RAISE
    showdown = live if live & (live - 1) else 0
    walk = live if not (showdown or acted & live or has_flop) and positions[live.bit_length() - 1] == "BB" else 0
    return (
        *(vpip, pfr, everyone & ~folded_early if has_flop else 0, showdown, walk, acted, may_raise),
        *(may_steal, stole, may_three_bet, three_bet, faced_three_bet, folded_to_three_bet),
        *(may_c_bet, c_bet, faced_c_bet, folded_to_c_bet, showdown, showdown & winners),
    )
