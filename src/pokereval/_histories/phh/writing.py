"""Writes a table as PHH."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from pokereval._base.errors import HistoryError, quoted
from pokereval._base.exports import public_in
from pokereval._histories.phh.fields import UNKNOWN, VARIANTS
from pokereval._pots.amounts import CENT, Amount, per_seat, printable, read_amount
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.events import card_names
from pokereval._table.play import Play
from pokereval._table.setup import House
from pokereval._table.table import Table

_CODES = {kind: code for code, kind in VARIANTS.items()}


def _number(amount: Amount) -> str:
    return "inf" if amount == UNKNOWN else str(printable(amount))


def _string(text: str) -> str:
    """JSON's escapes are TOML's too, but TOML also wants DEL escaped and has no lone surrogates."""
    if not isinstance(text, str) or any("\ud800" <= letter <= "\udfff" for letter in text):
        raise HistoryError(f"a player's name must be valid text, not {quoted(text)}")
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(f"\\u{ord(letter):04x}" if "\x7f" <= letter <= "\x9f" else letter for letter in escaped)


def _array(values: Iterable[str]) -> str:
    return f"[{', '.join(values)}]"


def _variant(house: House) -> str:
    code = _CODES.get((house.game.name, house.limit))
    if code and house.hole_count == house.game.own_sizes[0]:
        return code
    known = ", ".join(f"{limit} {game}" for game, limit in _CODES)
    cards = f" with {house.hole_count} cards" if code else ""
    raise HistoryError(f"PHH has no code for {house.limit} {house.game.name}{cards}: it has {known}")


def _check_expressible(play: Play) -> None:
    forced = play.setup.forced
    is_blind = dict(zip(play.setup.seating.positions, forced.blinds, strict=False))
    lacking = {
        "a bomb pot": forced.bomb_pot,
        "more than one board": len(play.boards) > 1,
        "money that the house adds": forced.house_money,
        "a live post by a blind": any(post and is_blind.get(seat) for seat, post in enumerate(forced.posts)),
    }
    for what in filter(lacking.get, lacking):
        raise HistoryError(f"PHH has no notation for {what}: histories.dumps writes Open Hand History, which has")


def _actions(play: Play, viewer: int | None) -> Iterator[str]:
    """`viewer` is the seat whose view it is, or None for the referee's."""
    player, (board,) = {seat: f"p{number + 1}" for number, seat in enumerate(play.setup.seating.clockwise)}, play.boards
    holes = {seat: "".join(card_names(play.hole(seat))) for seat in player}
    unknown, moves = "??" * play.setup.house.hole_count, play.moves
    boards = [f"d db {''.join(card_names(board[BOARD_SIZE_AT[s] : BOARD_SIZE_AT[s + 1]]))}" for s in range(play.street)]
    yield from (
        f"d dh {player[seat]} {holes[seat] if viewer in (None, seat) or seat in play.shown else unknown}"
        for seat in player
    )
    street = 0
    for seat, kind, chips, move_street in moves:
        if kind == "run_it" or (kind == "reveal" and seat not in play.claimants):
            continue
        yield from boards[street:move_street]
        street, shows = move_street, f"sm {holes[seat]}"
        verbs = {"fold": "f", "leave": "f", "muck": "sm", "show": shows, "reveal": shows, "stay": f"sm {unknown}"}
        verb = f"cbr {_number(play.setup.house.chip.amount(chips))}" if kind == "raise" else verbs.get(kind, "cc")
        yield f"{player[seat]} {verb}"
    yield from boards[street:]


def _custom_fields(play: Play) -> dict[str, str]:
    """Give what PHH has no field for, under keys that other readers skip. Each is there only where it matters."""
    setup, forced, rake, chip = play.setup, play.setup.forced, play.setup.house.rake, play.setup.house.chip
    has_dead_posts = any(forced.dead_posts)
    fields = {
        "_big_blind_ante": forced.big_blind_ante
        and (any(forced.antes) or has_dead_posts or setup.is_short_of_big_blind_ante)
        and _number(chip.amount(forced.big_blind_ante)),
        "_big_blind_position": forced.big_blind_position != 1 and str(forced.big_blind_position),
        "_missing_blind": forced.missing_blind and _number(chip.amount(forced.missing_blind)),
        "_dead_posts": has_dead_posts
        and _array(_number(chip.amount(forced.dead_posts[seat])) for seat in setup.seating.clockwise),
        "_chip": chip.size != (CENT if isinstance(chip.size, Decimal) else 1) and _number(chip.size),
        "_short_blind_lowers_bet": setup.has_short_blind and json.dumps(setup.variations.short_blind_lowers_bet),
        "_folds_out_of_turn": any(move.kind == "leave" for move in play.moves) and "true",
        "_awaits_showdown": bool(play.show_order) and not play.is_done and "true",
        "_rake_percent": rake and _number(read_amount(rake.percent)),
        "_rake_cap": rake and rake.cap is not None and _number(read_amount(rake.cap)),
        "_no_flop_no_drop": rake and rake.no_flop_no_drop and "true",
    }
    return {name: value for name, value in fields.items() if isinstance(value, str)}


@public_in("pokereval.phh")
def dumps(table: Table, *, players: Sequence[str] | None = None, seat: int | None = None) -> str:
    """Write one hand as PHH.

    PHH lists players from the button's left and has no empty seats; its ``seats`` field keeps their numbers, from 1.

    Parameters
    ----------
    table : Table
        The hand, finished or not.
    players : sequence of str, optional
        A name for each seat.
    seat : int, optional
        Write only the cards that this seat saw. By default every hole card is written.

    Returns
    -------
    str
        The text of a .phh file.

    Raises
    ------
    HistoryError
        If PHH has no code for the game, or no notation for the hand, as for a bomb pot or several boards.
    """
    if not isinstance(table, Table):
        raise TypeError(f"dumps takes a Table, not {quoted(table)}")
    setup = table._play.setup
    house, seating, forced = setup.house, setup.seating, setup.forced
    seats, chip = seating.clockwise, house.chip

    def numbers(chips: Iterable[int]) -> str:
        return _array(map(_number, chip.amounts(chips)))

    _check_expressible(table._play)
    viewer, positions, nothing = (
        None if seat is None else table._seat(seat),
        seating.positions,
        (0,) * len(seating.stacks),
    )
    antes = [ante + (forced.dead_posts or nothing)[at] for at, ante in zip(positions, forced.antes, strict=False)]
    antes[forced.big_blind_position] += forced.big_blind_ante
    blinds = [
        blind or -(forced.posts or nothing)[at] for at, blind in zip(positions, forced.blinds + nothing, strict=False)
    ]
    sizes = ("small_bet", "big_bet") if house.limit == "fixed-limit" else ("min_bet",)
    starts = [UNKNOWN if seat in seating.unknown_stacks else chip.amount(seating.stacks[seat]) for seat in seats]
    fields = {
        "variant": _string(_variant(house)),
        "ante_trimming_status": json.dumps(
            not (forced.antes_are_dead or forced.big_blind_ante or any(forced.dead_posts))
        ),
        "antes": numbers(antes),
        "blinds_or_straddles": numbers(blinds),
        **{name: _number(chip.amount(size)) for name, size in zip(sizes, house.least_bets, strict=False)},
        "starting_stacks": _array(map(_number, starts)),
        "actions": _array(map(_string, _actions(table._play, viewer))),
        "seats": _array(str(seat + 1) for seat in seats),
    }
    if players is not None:
        names = per_seat(players, "players", len(seating.stacks))
        fields["players"] = _array(_string(names[seat]) for seat in seats)
    if table.done:
        fields["finishing_stacks"] = _array(_number(table.stacks[seat]) for seat in seats)
    fields |= _custom_fields(table._play)
    return "".join(f"{name} = {value}\n" for name, value in fields.items())
