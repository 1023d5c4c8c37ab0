"""Writes a table as PHH."""

import json
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from pokereval._base.errors import HistoryError, quoted
from pokereval._base.exports import public_in
from pokereval._histories.phh.fields import UNKNOWN, VARIANTS
from pokereval._pots.amounts import CENT, Amount, per_seat, printable, read_amount
from pokereval._table.dealing import BOARD_SIZE_AT
from pokereval._table.play import Play
from pokereval._table.setup import Setup
from pokereval._table.table import Table, card_names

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


def _variant(setup: Setup) -> str:
    code = _CODES.get((setup.game.name, setup.limit))
    if code and setup.hole_count == setup.game.own_sizes[0]:
        return code
    known = ", ".join(f"{limit} {game}" for game, limit in _CODES)
    cards = f" with {setup.hole_count} cards" if code else ""
    raise HistoryError(f"PHH has no code for {setup.limit} {setup.game.name}{cards}: it has {known}")


def _actions(play: Play) -> Iterator[str]:
    player = {seat: f"p{number + 1}" for number, seat in enumerate(play.setup.clockwise)}
    holes = {seat: "".join(card_names(play.dealt.hole(seat))) for seat in player}
    boards = [
        f"d db {''.join(card_names(play.board[BOARD_SIZE_AT[s] : BOARD_SIZE_AT[s + 1]]))}" for s in range(play.street)
    ]
    yield from (f"d dh {player[seat]} {holes[seat]}" for seat in player)
    street = 0
    for move in play.moves:
        yield from boards[street : move.street]
        street = move.street
        verbs = {
            "fold": "f",
            "muck": "sm",
            "show": f"sm {holes[move.seat]}",
            "stay": "sm " + "??" * play.setup.hole_count,
        }
        verb = (
            f"cbr {_number(play.setup.chip.amount(move.chips))}" if move.kind == "raise" else verbs.get(move.kind, "cc")
        )
        yield f"{player[move.seat]} {verb}"
    yield from boards[street:]


@public_in("pokereval.phh")
def dumps(table: Table, *, players: Sequence[str] | None = None) -> str:
    """Write one hand as PHH, with every hole card.

    PHH lists players from the button's left and has no empty seats; its ``seats`` field keeps their numbers, from 1.

    Parameters
    ----------
    table : Table
        The hand, finished or not.
    players : sequence of str, optional
        A name for each seat.

    Returns
    -------
    str
        The text of a .phh file.

    Raises
    ------
    HistoryError
        If PHH has no code for the game.
    """
    if not isinstance(table, Table):
        raise TypeError(f"dumps takes a Table, not {quoted(table)}")
    setup = table._play.setup
    seats, chip = setup.clockwise, setup.chip

    def numbers(chips: Iterable[int]) -> str:
        return _array(map(_number, chip.amounts(chips)))

    antes = list(setup.antes[: len(seats)])
    has_ordinary_ante = any(antes)
    antes[1] += setup.big_blind_ante
    sizes = ("small_bet", "big_bet") if setup.limit == "fixed-limit" else ("min_bet",)
    starts = [UNKNOWN if seat in setup.unknown_stacks else chip.amount(setup.stacks[seat]) for seat in seats]
    fields = {
        "variant": _string(_variant(setup)),
        "ante_trimming_status": json.dumps(not (setup.antes_are_dead or setup.big_blind_ante)),
        "antes": numbers(antes),
        "blinds_or_straddles": numbers([*setup.blinds, *[0] * len(seats)][: len(seats)]),
        **{name: _number(chip.amount(size)) for name, size in zip(sizes, setup.least_bets, strict=False)},
        "starting_stacks": _array(map(_number, starts)),
        "actions": _array(map(_string, _actions(table._play))),
        "seats": _array(str(seat + 1) for seat in seats),
    }
    if players is not None:
        names = per_seat(players, "players", len(setup.stacks))
        fields["players"] = _array(_string(names[seat]) for seat in seats)
    if table.done:
        fields["finishing_stacks"] = _array(_number(table.stacks[seat]) for seat in seats)

    # What PHH has no field for, under the custom keys that other readers skip.
    if has_ordinary_ante and setup.big_blind_ante:
        fields["_big_blind_ante"] = _number(chip.amount(setup.big_blind_ante))
    if chip.size != (CENT if isinstance(chip.size, Decimal) else 1):
        fields["_chip"] = _number(chip.size)
    if setup.has_short_blind:
        fields["_short_blind_lowers_bet"] = json.dumps(setup.short_blind_lowers_bet)
    if table.show_order and not table.done:
        fields["_awaits_showdown"] = "true"
    if setup.rake:
        fields["_rake_percent"] = _number(read_amount(setup.rake.percent))
        if setup.rake.cap is not None:
            fields["_rake_cap"] = _number(read_amount(setup.rake.cap))
    return "".join(f"{name} = {value}\n" for name, value in fields.items())
