"""A hand as plain data. It is stored as its setup, deck and moves, and loading plays it again, which checks it."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from pokereval._base.arguments import one_of, whole_number
from pokereval._base.errors import PokerError, quoted
from pokereval._base.types import JsonDict
from pokereval._cards.checks import Deck
from pokereval._cards.names import PADDING
from pokereval._migrations.tables import RAISE_FAULT_OF_FORMAT_1, in_current_format
from pokereval._native.table.referee import DECK_PLACES, MOVES
from pokereval._pots.amounts import Amount, Chip, Rake, printable
from pokereval._rules.games import game_named
from pokereval._table.play import BETTING, LEAVE, MUCK, RAISE, REVEAL, RIVER, RUN_IT, SHOW, STAY, Play
from pokereval._table.referee import (
    conclude_history,
    leave,
    make_bet,
    refusal,
    reveal,
    run_it,
    show_or_muck,
)
from pokereval._table.setup import Dealing, Forced, House, Seating, Setup, Variations, check_setup

FORMAT = 4
# A save is flat, so no two parts of a Setup have a field of the same name.
_PARTS = (House, Seating, Forced, Dealing, Variations)
_FIELD_TYPES = {name: kind for part in _PARTS for name, kind in part.__annotations__.items()}
# The fields that are stored as they are, by their types.
_NUMBERS, _FLAGS = ([name for name, kind in _FIELD_TYPES.items() if kind is wanted] for wanted in (int, bool))
_LISTS = ("stacks", "blinds", "antes", "least_bets", "unknown_stacks", "table_blinds", "posts", "dead_posts")


def _moves(play: Play) -> list[list[int | str]]:
    return [[move.seat, move.kind, move.chips] for move in play.moves]


def to_data(play: Play) -> JsonDict:
    """Amounts are in chips. The seed is text, since it may be too large for some readers of JSON."""
    house, seed = play.setup.house, play.setup.dealing.seed
    fields = {name: value for part in play.setup for name, value in part._asdict().items()}
    return {
        "format": FORMAT,
        **fields,
        **{name: list(fields[name]) for name in _LISTS},
        "game": house.game.name,
        "chip": printable(house.chip.size),
        "rake": house.rake and house.rake.to_dict(),
        "seed": None if seed is None else str(seed),
        "deck": list(play.deck.rstrip(PADDING).ljust(len(house.game.deck), PADDING)),
        "moves": _moves(play),
        "streets": [move.street for move in play.moves],
        "done": play.is_done,
    }


def _amount(value: Any) -> Amount:
    return Decimal(value) if isinstance(value, str) else whole_number(value, "an amount")


def _setup(data: JsonDict) -> Setup:
    fields: dict[str, Any] = {name: whole_number(data[name], name) for name in _NUMBERS}
    fields |= {name: tuple(whole_number(value, name) for value in data[name]) for name in _LISTS}
    fields |= {name: bool(data[name]) for name in _FLAGS}
    chip, rake = Chip.of(_amount(data["chip"]), []), data["rake"] and Rake(**data["rake"])
    if (
        len(fields["least_bets"]) != 2
        or not fields["antes"]
        or fields["first_turn"] < 0
        or not -1 <= fields["small_blind_seat"] < len(fields["stacks"])
    ):
        raise PokerError("its least bets, its antes, its first turn or its small blind cannot be")
    fields |= {"game": game_named(data["game"]), "limit": data["limit"], "chip": chip, "rake": rake or None}
    fields["seed"] = None if data["seed"] is None else whole_number(int(data["seed"]), "seed", 0)
    parts: list[Any] = [part(*[fields[name] for name in part._fields]) for part in _PARTS]
    return check_setup(Setup(*parts))


def _deck(setup: Setup, cards: list[int]) -> bytes:
    deck, size = bytes(list(cards)), len(setup.house.game.deck)
    if (
        not size <= len(deck) <= (DECK_PLACES if setup.variations.is_history else size)
        or max(deck.replace(PADDING, b""), default=0) >= 52
    ):
        raise PokerError(f"the deck is not {size} cards")
    Deck(setup.house.game.deck).take(deck.replace(PADDING, b"") if setup.variations.is_history else deck, "the deck")
    return deck


def _deal_history(play: Play, deck: bytes, street: int) -> None:
    """Name a history's boards up to a street.

    It runs on as far as they are named, and hands may be shown at any point.
    """
    for coming in range(play.street + 1, min(street, RIVER) + 1) if play.setup.variations.is_history else ():
        if play.to_bet is None:
            for places in play.board_places(coming):
                play.put_cards(places, bytes([deck.ljust(DECK_PLACES, PADDING)[place] for place in places]))
            play.advance()


def _may_bend_rules(play: Play, total: int) -> bool:
    return play.setup.variations.is_history or play.fault(RAISE, total) == RAISE_FAULT_OF_FORMAT_1


def _repeat(play: Play, seat: int, kind: int, chips: int) -> None:
    """Make one saved move. A history's are held to the looser rules that its replay was."""
    is_history = play.setup.variations.is_history
    if kind == SHOW and seat in play.shown and not is_history:
        return  # the referee has shown it already
    if kind == RUN_IT:
        run_it(play, chips)
    elif kind == REVEAL:
        conclude_history(play, is_history)
        reveal(play, seat)
    elif kind in (SHOW, MUCK, STAY) and is_history and play.betting_is_over and seat in play.claimants:
        if kind == SHOW and not play.knows_hole(seat):
            raise refusal(play, "show", "the deck does not name these cards")
        play.declare(seat, kind)
    elif kind == LEAVE and is_history and seat in play.live and not play.is_done:
        play.leave(seat)
    elif kind == LEAVE or (kind == MUCK and play.to_show not in (None, seat)):
        leave(play, seat)
    elif kind in (SHOW, MUCK) and seat == play.to_show:
        show_or_muck(play, kind)
    elif kind not in BETTING or seat != play.to_bet:
        raise refusal(play, f"act for seat {seat}")
    elif kind == RAISE and _may_bend_rules(play, chips) and not play.act(kind, chips, True):
        return
    else:
        make_bet(play, kind, chips)


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Turn whatever stored data makes go wrong into one error."""
    try:
        yield
    except KeyError as error:
        raise PokerError(f"{what} lacks {error}") from None
    except (ValueError, TypeError, AttributeError, ArithmeticError, IndexError) as error:
        raise PokerError(f"{what} is damaged: {error}") from None


def from_data(data: JsonDict) -> Play:
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or not 1 <= version <= FORMAT:
        raise PokerError(f"this is not a saved table of format 1 to {FORMAT}: its format is {quoted(version)}")
    with reading("the saved table"):
        data = in_current_format(data)
        if len(data["moves"]) != len(data["streets"]):
            raise PokerError(f"it lists {len(data['moves'])} moves of {len(data['streets'])}")
        setup = _setup(data)
        deck = _deck(setup, data["deck"])
        dealt = setup.seating.players * setup.house.hole_count if setup.variations.is_history else None
        play = Play(setup, deck[:dealt])
        for (seat, kind, chips), street in zip(data["moves"], data["streets"], strict=True):
            _deal_history(play, deck, whole_number(street, "street"))
            number = MOVES[one_of(kind, MOVES, "move")]
            _repeat(play, whole_number(seat, "seat"), number, whole_number(chips, "chips"))
        _deal_history(play, deck, RIVER)
        play.deck = deck
        if data["done"] and setup.variations.is_history:
            conclude_history(play, True)
        if bool(data["done"]) != play.is_done or _moves(play) != list(map(list, data["moves"])):
            raise PokerError("its moves do not lead to the state that it records")
    return play
