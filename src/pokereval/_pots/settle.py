"""Settles one hand, to the chip."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from copy import copy

from pokereval._base.arguments import whole_number
from pokereval._base.errors import CardError, PotError, counted, quoted, within
from pokereval._base.exports import public
from pokereval._base.frames import check_same_order
from pokereval._base.limits import MOST_RUNOUTS
from pokereval._cards.checks import Deck
from pokereval._cards.notation import notation_of
from pokereval._cards.reading import CardsLike, read_board
from pokereval._cards.wild import Wild, game_with_wild
from pokereval._native.pots.layers import Pots
from pokereval._native.pots.settling import settle_one
from pokereval._pots.amounts import AmountLike, AmountsLike, FlagsLike, Rake, whole_rake_terms
from pokereval._pots.results import Award, Pot, Settlement
from pokereval._pots.seats import check_seats, one_table, read_seats
from pokereval._pots.stakes import Stakes, read_button, read_stakes
from pokereval._ranking.evaluators import evaluators
from pokereval._ranking.hands import Hand
from pokereval._rules.games import Game


@public
def side_pots(
    bets: AmountsLike,
    *,
    folded: FlagsLike | None = None,
    antes: AmountsLike | None = None,
    chip: AmountLike | None = None,
) -> tuple[Pot, ...]:
    """Work out the pots that bets make, without any cards.

    Parameters
    ----------
    bets : sequence of amounts
        All that each seat put in, folded or not.
    folded : sequence of bool, optional
        Whether each seat has folded.
    antes : sequence of amounts, optional
        Each seat's ante or other dead money. Part of an ante wins only that much of each.
    chip : amount, optional
        The smallest unit: by default 1 where every amount is an integer, and otherwise 0.01.

    Returns
    -------
    tuple of Pot
        The main pot first. Chips that nobody called are left out.

    Raises
    ------
    PotError
        If an amount is negative or not a multiple of the chip, or no seat is left to win.

    Examples
    --------
    >>> [(pot.amount, pot.eligible) for pot in pe.side_pots([50, 120, 120])]
    [(150, (0, 1, 2)), (140, (1, 2))]
    """
    check_same_order(bets=bets, antes=antes, folded=folded)
    stakes = read_stakes(bets, antes, folded, chip, None)
    amount = stakes.chip.amount
    layers = stakes.pots(list(range(len(stakes.bets)))).layers()
    return tuple(Pot(amount(chips), eligible, (), amount(0)) for chips, eligible in layers)


@public
def settle(
    bets: AmountsLike,
    hands: CardsLike,
    board: CardsLike = None,
    *,
    game: str = "holdem",
    wild: Wild = None,
    folded: FlagsLike | None = None,
    antes: AmountsLike | None = None,
    button: int = -1,
    runouts: Iterable[CardsLike] | None = None,
    muck_order: Iterable[int] = (),
    chip: AmountLike | None = None,
    rake: Rake | None = None,
) -> Settlement:
    """Pay out one hand, to the chip.

    Parameters
    ----------
    bets : sequence of amounts
        All that each seat put in, folded or not.
    hands : sequence of cards
        Each seat's own cards, or None for a seat that shows none.
    board : cards, optional
        The whole board; or with `runouts`, the cards that they have in common.
    game : str, default "holdem"
        The game, such as "omaha" or "shortdeck". The manual lists them all.
    wild : str or list of str, optional
        With ``game="any"``, the ranks or cards that are wild, such as "2", "2,J" or "Jh Js". Jokers always are.
    folded : sequence of bool, optional
        Whether each seat has folded.
    antes : sequence of amounts, optional
        Each seat's ante or other dead money. Part of an ante wins only that much of each.
    button : int, default -1
        The button's seat. Odd chips go to the winners on its left.
    runouts : iterable of cards, optional
        The cards that complete the board, for each time that it is run.
    muck_order : iterable of int, optional
        The seats that gave up at the showdown, in turn.
    chip : amount, optional
        The smallest unit: by default 1 where every amount is an integer, and otherwise 0.01.
    rake : Rake, optional
        What the house takes.

    Returns
    -------
    Settlement
        The payouts, and every pot with its winners.

    Raises
    ------
    CardError
        If a card cannot be read, comes twice or is not in the game's deck, or a hand or board has the wrong number of
        cards.
    PotError
        If an amount is negative or not a multiple of the chip, or no seat is left to win.

    Examples
    --------
    >>> pe.settle([50, 120, 120], ["AsAd", "KsKd", "QsQd"], "2c 7d 9h Js 3c").payouts
    (150, 140, 0)
    """
    rules = game_with_wild(game, wild)
    if (
        runouts is None
        and chip is None
        and type(muck_order) is tuple
        and not muck_order
        and (terms := whole_rake_terms(rake))
    ):
        found = settle_one(one_table(rules.name), bets, hands, board, antes, folded, button, terms)
        if found:
            payouts, net, raked, held, shared = found
            kept = copy(bets), copy(antes), copy(folded)  # since the caller may change them

            def in_full() -> Settlement:
                stakes = read_stakes(*kept, None, rake)
                return pay(rules, stakes, held, [shared], [], read_button(button, len(held)), rake)

            return Settlement._in_brief(payouts, net, raked, in_full)
    check_same_order(bets=bets, hands=hands, antes=antes, folded=folded)
    stakes = read_stakes(bets, antes, folded, chip, rake)
    seats = len(stakes.bets)
    held = read_seats(hands, notation_of(rules))
    if len(held) != seats:
        raise PotError(f"there are {len(held)} hands for {seats} bets: None stands for a seat without cards")
    mucked = _read_mucks(muck_order, stakes)
    shared = read_board(board, notation_of(rules))
    deck = check_seats(rules, held, shared, stakes.folded + mucked)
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
    if not (game.has_board or game.is_any):
        raise CardError(f"{game.name} has no board to run out")
    if isinstance(runouts, str):
        raise CardError(f"runouts is a list with the cards of each runout, such as [{quoted(runouts)}]")
    boards = []
    for number, runout in enumerate(runouts):
        boards.append(shared + deck.read(runout, f"runout {number}"))
        with within(f"runout {number}"):
            whole = game.board_size or len(boards[0])
            if len(boards[-1]) != whole:
                why = " as runout 0 does" if game.is_any else ""
                raise CardError(f"with the board that makes {counted(len(boards[-1]), 'card')}, not {whole}{why}")
            if number and len(shared) == whole:
                raise CardError("the board is already whole, so it cannot be run again")
            if number == MOST_RUNOUTS:
                raise CardError(f"a board is run at most {MOST_RUNOUTS} times")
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
    for side, ranker in zip(ranks, filter(None, evaluators(game) if showing else ()), strict=False):
        for number, board in enumerate(boards):
            for seat in showing:
                side[number * seats + seat] = ranker.rank(hands[seat], board)
    saw_flop = len(boards[0]) >= 3 or not game.has_board
    payouts, outcomes = pots.award(*ranks, mucked, button, chip.rake_terms(rake), saw_flop)

    sides = ("low" if game.order.is_low else "high", "low", "both")
    settled = []
    for (chips, eligible), (raked, log) in zip(pots.layers(), outcomes, strict=True):
        contested = len(set(showing).intersection(eligible)) > 1
        awards = []
        for seat, won, side_code, number in log:
            low = side_code == 1
            hand = (
                Hand(game.name, low, hands[seat], boards[number], ranks[low][number * seats + seat], game.wild)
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
        chip.amount(sum(put_in) + stakes.house_money - sum(payouts)),
        tuple(settled),
        chip.amounts(put_in),
    )
