"""A hand as plain data. It is stored as its setup, deck and moves, and loading plays it again, which checks it."""

from decimal import Decimal
from typing import Any

from pokereval._base.arguments import one_of, whole_number
from pokereval._base.errors import PokerError, quoted
from pokereval._base.types import JsonDict
from pokereval._cards.checks import Deck
from pokereval._cards.names import PADDING
from pokereval._native.table.referee import DECK_PLACES
from pokereval._pots.amounts import Amount, Chip, Rake, printable
from pokereval._rules.games import game_named
from pokereval._table.play import LEAVE, MOVE_KINDS, MUCK, RAISE, REVEAL, RIVER, RUN_IT, SHOW, STAY, Play
from pokereval._table.referee import (
    NOT_COMPLETED,
    conclude_history,
    leave,
    make_bet,
    refusal,
    reveal,
    run_it,
    show_or_muck,
)
from pokereval._table.setup import Setup, check_setup

FORMAT = 2
# The fields of a Setup that are stored as they are, by their types.
_NUMBERS, _FLAGS = ([name for name, kind in Setup.__annotations__.items() if kind is wanted] for wanted in (int, bool))
_LISTS = ("stacks", "blinds", "antes", "least_bets", "unknown_stacks", "table_blinds", "posts", "dead_posts")


def _moves(play: Play) -> list[list[int | str]]:
    return [[move.seat, move.kind, move.chips] for move in play.moves]


def to_data(play: Play) -> JsonDict:
    """Amounts are in chips. The seed is text, since it may be too large for some readers of JSON."""
    setup, moves = play.setup, _moves(play)
    return {
        "format": FORMAT,
        "game": setup.game.name,
        "limit": setup.limit,
        "chip": printable(setup.chip.size),
        "rake": setup.rake and setup.rake.to_dict(),
        "seed": None if setup.seed is None else str(setup.seed),
        **{name: getattr(setup, name) for name in _NUMBERS + _FLAGS},
        **{name: list(getattr(setup, name)) for name in _LISTS},
        "deck": list(play.deck.rstrip(PADDING).ljust(len(setup.game.deck), PADDING)),
        "moves": moves,
        "streets": [move.street for move in play.moves],
        "done": play.is_done,
    }


def _from_format_1(data: JsonDict) -> JsonDict:
    """Format 1 posted only the first blinds where there were fewer players, and had a live post as a negative blind."""
    added = {name: value for name, value in Setup._field_defaults.items() if name not in data}
    stacks, blinds = data["stacks"], [max(blind, 0) for blind in data["blinds"]]
    seats = [
        seat % len(stacks)
        for seat in range(data["button"] + 1, data["button"] + 1 + len(stacks))
        if stacks[seat % len(stacks)]
    ]
    posts = dict(zip(seats[::-1] if len(seats) == 2 else seats, data["blinds"], strict=False))
    return data | added | {
        "blinds": blinds[: max(len(seats), 2)],
        "table_blinds": blinds,
        "posts": [max(-posts.get(seat, 0), 0) for seat in range(len(stacks))],
        "all_in_may_muck": not data["auto_show"],
        "streets": [RIVER] * len(data["moves"]),
    }  # fmt: skip


def _amount(value: Any) -> Amount:
    return Decimal(value) if isinstance(value, str) else whole_number(value, "an amount")


def _setup(data: JsonDict) -> Setup:
    fields: dict[str, Any] = {name: whole_number(data[name], name) for name in _NUMBERS}
    fields |= {name: tuple(whole_number(value, name) for value in data[name]) for name in _LISTS}
    fields |= {name: bool(data[name]) for name in _FLAGS}
    seed = None if data["seed"] is None else whole_number(int(data["seed"]), "seed", 0)
    chip, rake = Chip.of(_amount(data["chip"]), []), data["rake"] and Rake(**data["rake"])
    if (
        len(fields["least_bets"]) != 2
        or not fields["antes"]
        or not -1 <= fields["small_blind_seat"] < len(fields["stacks"])
    ):
        raise PokerError("its least bets, its antes or its small blind cannot be")
    return check_setup(
        Setup(game_named(data["game"]), data["limit"], chip=chip, rake=rake or None, seed=seed, **fields)
    )


def _deck(setup: Setup, cards: list[int]) -> bytes:
    deck, size = bytes(list(cards)), len(setup.game.deck)
    if (
        not size <= len(deck) <= (DECK_PLACES if setup.is_history else size)
        or max(deck.replace(PADDING, b""), default=0) >= 52
    ):
        raise PokerError(f"the deck is not {size} cards")
    Deck(setup.game.deck).take(deck.replace(PADDING, b"") if setup.is_history else deck, "the deck")
    return deck


def _deal_history(play: Play, deck: bytes, street: int) -> None:
    """Name a history's boards up to a street.

    It runs on as far as they are named, and hands may be shown at any point.
    """
    for coming in range(play.street + 1, min(street, RIVER) + 1) if play.setup.is_history else ():
        if play.to_bet is None:
            for places in play.board_places(coming):
                play.put_cards(places, bytes([deck.ljust(DECK_PLACES, PADDING)[place] for place in places]))
            play.advance()


def _repeat(play: Play, seat: int, kind: int, chips: int) -> None:
    """Make one saved move. A history's are held to the looser rules that its replay was."""
    is_history = play.setup.is_history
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
    elif kind > RAISE or seat != play.to_bet:
        raise refusal(play, f"act for seat {seat}")
    # Format 1 had a full raise on top of a short all-in in fixed limit, and such a hand may have been saved again.
    elif kind == RAISE and (is_history or play.fault(kind, chips) == NOT_COMPLETED) and not play.act(kind, chips, True):
        return
    else:
        make_bet(play, kind, chips)


def from_data(data: JsonDict) -> Play:
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is not int or not 1 <= version <= FORMAT:
        raise PokerError(f"this is not a saved table of format 1 to {FORMAT}: its format is {quoted(version)}")
    try:
        data = _from_format_1(data) if version == 1 else data
        if len(data["moves"]) != len(data["streets"]):
            raise PokerError(f"it lists {len(data['moves'])} moves of {len(data['streets'])}")
        setup = _setup(data)
        deck = _deck(setup, data["deck"])
        play = Play(setup, deck[: len(setup.clockwise) * setup.hole_count] if setup.is_history else deck)
        for (seat, kind, chips), street in zip(data["moves"], data["streets"], strict=True):
            _deal_history(play, deck, whole_number(street, "street"))
            number = MOVE_KINDS.index(one_of(kind, MOVE_KINDS, "move"))
            _repeat(play, whole_number(seat, "seat"), number, whole_number(chips, "chips"))
        _deal_history(play, deck, RIVER)
        play.deck = deck
        if data["done"] and setup.is_history:
            conclude_history(play, True)
        if bool(data["done"]) != play.is_done or _moves(play) != list(map(list, data["moves"])):
            raise PokerError("its moves do not lead to the state that it records")
    except KeyError as error:
        raise PokerError(f"the saved table lacks {error}") from None
    except (ValueError, TypeError, AttributeError, ArithmeticError, IndexError) as error:
        raise PokerError(f"the saved table is damaged: {error}") from None
    return play
