"""Settles one hand, to the chip."""

from collections.abc import Container, Iterable, Sequence
from typing import Any

from pokereval._arguments import whole_number
from pokereval._cards.checks import Deck
from pokereval._cards.reading import CardsLike, read_board
from pokereval._errors import CardError, PotError, quoted, within
from pokereval._frames import check_same_order
from pokereval._games import Game, game_named
from pokereval._hands import Hand
from pokereval._lookup import evaluators
from pokereval._native.pots import Pots
from pokereval._pots.amounts import AmountLike, Rake
from pokereval._pots.records import Award, Pot, Settlement
from pokereval._pots.stakes import Stakes, read_button, read_stakes
from pokereval._seats import check_table, read_table


def side_pots(bets: Any, *, folded: Any = None, antes: Any = None, chip: AmountLike | None = None) -> tuple[Pot, ...]:
    """The pots that these bets make, main pot first. Chips that nobody called are left out.

    >>> [(pot.amount, pot.eligible) for pot in pe.side_pots([50, 120, 120])]
    [(150, (0, 1, 2)), (140, (1, 2))]
    """
    check_same_order(bets=bets, antes=antes, folded=folded)
    stakes = read_stakes(bets, antes, folded, chip, None)
    amount = stakes.chip.amount
    layers = stakes.pots(list(range(len(stakes.bets)))).layers()
    return tuple(Pot(amount(chips), eligible, (), amount(0)) for chips, eligible in layers)


def settle(
    bets: Any,
    hands: CardsLike,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    folded: Any = None,
    antes: Any = None,
    button: int = -1,
    runouts: Iterable[CardsLike] | None = None,
    muck_order: Iterable[int] = (),
    chip: AmountLike | None = None,
    rake: Rake | None = None,
) -> Settlement:
    """Pay out a hand. `bets[i]` is all that seat i put in, and `antes[i]` its dead money for the main pot.

    `muck_order` lists the seats that gave up at the showdown. With `runouts`, `board` is the cards in common and each
    runout completes it. `chip` is the smallest unit: 1 where every amount is an integer, and otherwise 0.01.

    >>> pe.settle([50, 120, 120], ["AsAd", "KsKd", "QsQd"], "2c 7d 9h Js 3c").payouts
    (150, 140, 0)
    """
    rules = game_named(game)
    check_same_order(bets=bets, hands=hands, antes=antes, folded=folded)
    stakes = read_stakes(bets, antes, folded, chip, rake)
    seats = len(stakes.bets)
    held = read_table(hands)
    if len(held) != seats:
        raise PotError(f"there are {len(held)} hands for {seats} bets: None stands for a seat without cards")
    mucked = _read_mucks(muck_order, stakes)
    shared = read_board(board)
    deck = check_table(rules, held, shared, stakes.folded + mucked)
    boards = [shared] if runouts is None else _read_runouts(rules, runouts, shared, deck)
    return pay(rules, stakes, held, boards, mucked, read_button(button, seats), rake)


def _read_mucks(muck_order: Iterable[int], stakes: Stakes) -> list[int]:
    mucked: list[int] = []
    for entry in muck_order:
        seat = whole_number(entry, "a seat in muck_order")
        if not 0 <= seat < len(stakes.bets):
            raise PotError(f"muck_order has seat {quoted(seat)}, but the seats are 0 to {len(stakes.bets) - 1}")
        if seat in mucked or seat in stakes.folded:
            raise PotError(f"seat {seat} cannot muck: it has already {'mucked' if seat in mucked else 'folded'}")
        mucked.append(seat)
    return mucked


def _read_runouts(game: Game, runouts: Iterable[CardsLike], shared: bytes, deck: Deck) -> list[bytes]:
    if not game.has_board:
        raise CardError(f"{game.name} has no board to run out")
    if isinstance(runouts, str):
        raise CardError(f"runouts is a list with the cards of each runout, such as [{quoted(runouts)}]")
    boards = []
    for number, runout in enumerate(runouts):
        boards.append(shared + deck.read(runout, f"runout {number}"))
        with within(f"runout {number}"):
            if len(boards[-1]) != 5:
                raise CardError(f"with the board that makes {len(boards[-1])} cards, not 5")
            if number and len(shared) == 5:
                raise CardError("the board is already whole, so it cannot be run again")
    if not boards:
        raise CardError("runouts is empty: pass None to run it once")
    return boards


def claimants(pots: Pots, hands: Sequence[bytes], mucked: Container[int] = ()) -> list[int]:
    """The seats that must show: those still claiming a pot, unless there is only one."""
    seats = [seat for seat in pots.standing if seat not in mucked]
    if len(seats) < 2:
        return []
    for seat in seats:
        if not hands[seat]:
            raise PotError(f"seat {seat} has chips in and has not folded or mucked, but has no cards")
    return seats


def pay(
    game: Game,
    stakes: Stakes,
    hands: Sequence[bytes],
    boards: list[bytes],
    mucked: list[int],
    button: int,
    rake: Rake | None,
) -> Settlement:
    """`settle`, once its arguments are read and its cards checked."""
    seats, chip = len(hands), stakes.chip
    pots = stakes.pots([seat for seat in range(seats) if hands[seat] or seat in mucked])
    showing = claimants(pots, hands, mucked)
    if showing and game.has_board and len(boards[0]) < 5:
        raise CardError(
            f"seats {', '.join(map(str, showing))} contest the pot, so the board needs 5 cards, not {len(boards[0])}"
        )
    ranks = [0] * (seats * len(boards)), [0] * (seats * len(boards))
    for side, tables in zip(ranks, filter(None, evaluators(game) if showing else ()), strict=False):
        for number, board in enumerate(boards):
            for seat in showing:
                side[number * seats + seat] = tables.rank(hands[seat], board)
    payouts, outcomes = pots.award(*ranks, mucked, button, chip.rake_terms(rake))

    sides = ("low" if game.order.is_low else "high", "low", "both")
    settled = []
    for (chips, eligible), (raked, log) in zip(pots.layers(), outcomes, strict=True):
        contested = len(set(showing).intersection(eligible)) > 1
        awards = []
        for seat, won, side_code, number in log:
            low = side_code == 1
            hand = (
                Hand(game.name, low, hands[seat], boards[number], ranks[low][number * seats + seat])
                if contested
                else None
            )
            awards.append(Award(seat, chip.amount(won), sides[side_code], number, hand))
        settled.append(Pot(chip.amount(chips), eligible, tuple(awards), chip.amount(raked)))
    put_in = list(map(int.__add__, stakes.bets, stakes.antes))
    return Settlement(
        chip.amounts(payouts),
        chip.amounts(pots.refunds()),
        chip.amounts(map(int.__sub__, payouts, put_in)),
        chip.amount(sum(put_in) - sum(payouts)),
        tuple(settled),
        chip.amounts(put_in),
    )
