"""A hand as plain data. It is stored as its setup, deck and moves, and loading plays it again, which checks it."""

from decimal import Decimal
from typing import Any

from pokereval._base.arguments import whole_number
from pokereval._base.errors import PokerError, quoted
from pokereval._cards.checks import Deck
from pokereval._cards.names import PADDING
from pokereval._pots.amounts import Amount, Chip, Rake, printable
from pokereval._rules.games import game_named
from pokereval._table.dealing import Dealt
from pokereval._table.play import Play
from pokereval._table.referee import conclude_history, make_move, raise_fault, refusal
from pokereval._table.setup import Setup, check_setup

FORMAT = 2
_NUMBERS = ("hole_count", "button", "big_blind_ante", "resamples")
_LISTS = ("stacks", "blinds", "antes", "least_bets", "unknown_stacks", "table_blinds")
_FLAGS = ("antes_are_dead", "auto_show", "is_history", "short_blind_lowers_bet")


def _moves(play: Play) -> list[list[int | str]]:
    return [[move.seat, move.kind, move.chips] for move in play.moves]


def to_data(play: Play) -> dict[str, Any]:
    """Amounts are in chips. The seed is text, since it may be too large for some readers of JSON."""
    setup = play.setup
    return {
        "format": FORMAT,
        "game": setup.game.name,
        "limit": setup.limit,
        "chip": printable(setup.chip.size),
        "rake": setup.rake and setup.rake.to_dict(),
        "seed": None if setup.seed is None else str(setup.seed),
        **{name: getattr(setup, name) for name in _NUMBERS + _FLAGS},
        **{name: list(getattr(setup, name)) for name in _LISTS},
        "deck": list(play.dealt.deck),
        "moves": _moves(play),
        "move_count": len(play.moves),
        "done": play.settlement is not None,
    }


def _amount(value: Any) -> Amount:
    return Decimal(value) if isinstance(value, str) else whole_number(value, "an amount")


def _setup(data: dict[str, Any]) -> Setup:
    rake = data["rake"] and Rake(**{name: _amount(value) for name, value in data["rake"].items() if value is not None})
    fields: dict[str, Any] = {name: whole_number(data[name], name) for name in _NUMBERS}
    fields |= {name: tuple(whole_number(value, name) for value in data[name]) for name in _LISTS}
    fields |= {name: bool(data[name]) for name in _FLAGS}
    seed = None if data["seed"] is None else whole_number(int(data["seed"]), "seed", 0)
    chip = Chip.of(_amount(data["chip"]), [])
    if len(fields["blinds"]) < 2 or not 0 <= fields["resamples"] < 2**63:
        raise PokerError("its blinds or its count of resamples cannot be")
    return check_setup(Setup(game_named(data["game"]), data["limit"], chip=chip, rake=rake, seed=seed, **fields))


def _dealt(setup: Setup, cards: list[int]) -> Dealt:
    blank, deck = Dealt.blank(setup), bytes(list(cards))
    if len(deck) != len(blank.deck) or max(deck.replace(PADDING, b""), default=0) >= 52:
        raise PokerError(f"the deck is not {len(blank.deck)} cards")
    Deck(setup.game.deck).take(deck.replace(PADDING, b"") if setup.is_history else deck, "the deck")
    return blank._replace(deck=deck)


def _repeat(play: Play, seat: int, kind: str, chips: int) -> None:
    """One saved move. A history's are held to the looser rules that its replay was."""
    betting = play.betting
    is_betting = seat == betting.to_act
    # Format 1 had a full raise on top of a short all-in in fixed limit, and such a hand may have been saved again.
    is_former_raise = is_betting and betting.limit.is_fixed and not betting.why_no_raise(seat)
    is_former_raise = is_former_raise and chips == min(betting.bet + betting.step, betting.all_in(seat))
    if kind == "show" and play.setup.auto_show and seat in play.shown:
        return
    if play.setup.is_history and kind in ("show", "muck", "stay") and play.betting_is_over and seat in play.claimants:
        play.declare(seat, kind)
    elif (
        kind == "raise"
        and is_betting
        and (is_former_raise or play.setup.is_history)
        and raise_fault(play, seat, chips)[1]
    ):
        play.bet(seat, kind, chips)
    elif is_betting or seat == play.to_show:
        make_move(play, kind, chips)
    else:
        raise refusal(play, f"act for seat {seat}")


def _from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    """Format 1 listed the table's blinds, of which only the first were posted where there were fewer players."""
    players = max(sum(map(bool, data["stacks"])), 2)
    added = {"resamples": 0, "short_blind_lowers_bet": False, "move_count": len(data["moves"])}
    return data | added | {"blinds": data["blinds"][:players], "table_blinds": data["blinds"]}


def from_data(data: dict[str, Any]) -> Play:
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or not 1 <= version <= FORMAT:
        raise PokerError(f"this is not a saved table of format 1 to {FORMAT}: its format is {quoted(version)}")
    try:
        data = _from_format_1(data) if version == 1 else data
        if len(data["moves"]) != data["move_count"]:
            raise PokerError(f"it lists {len(data['moves'])} moves of {quoted(data['move_count'])}")
        setup = _setup(data)
        play = Play(setup, _dealt(setup, data["deck"]))
        for seat, kind, chips in data["moves"]:
            _repeat(play, whole_number(seat, "seat"), kind, whole_number(chips, "chips"))
        if data["done"] and setup.is_history:
            conclude_history(play, True)
        if bool(data["done"]) != (play.settlement is not None) or _moves(play) != list(map(list, data["moves"])):
            raise PokerError("its moves do not lead to the state that it records")
    except KeyError as error:
        raise PokerError(f"the saved table lacks {error}") from None
    except (ValueError, TypeError, AttributeError, ArithmeticError, IndexError) as error:
        raise PokerError(f"the saved table is damaged: {error}") from None
    return play
