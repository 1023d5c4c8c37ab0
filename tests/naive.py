"""The rules, written as plainly as possible. Nothing here comes from pokereval."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
USUAL = [
    "HIGH_CARD", "PAIR", "TWO_PAIR", "THREE_OF_A_KIND", "STRAIGHT", "FLUSH", "FULL_HOUSE", "FOUR_OF_A_KIND",
    "STRAIGHT_FLUSH", "FIVE_OF_A_KIND",
]  # fmt: skip
LADDERS = {
    "short": [USUAL[i] for i in (0, 1, 2, 3, 4, 6, 5, 7, 8)],
    "short-trips": [USUAL[i] for i in (0, 1, 2, 4, 3, 6, 5, 7, 8)],
}
SHAPES = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}
# The order of each game's main side, and of its low side if the pot is split.
ORDERS = {
    "holdem": ["high"],
    "omaha": ["high"],
    "omaha8": ["high", "eight"],
    "shortdeck": ["short"],
    "shortdeck-trips": ["short-trips"],
    "stud": ["high"],
    "stud8": ["high", "eight"],
    "razz": ["ace-five"],
    "deuce-seven": ["deuce-seven"],
    "badugi": ["badugi"],
    "courchevel": ["high"],
    "courchevel8": ["high", "eight"],
}
JOKER = 52


def cards(text):
    text = text.replace(" ", "")
    return [[*NAMES, "Jk"].index(text[at : at + 2]) for at in range(0, len(text), 2)]


def deck(game):
    return list(range(16 if game.startswith("short") else 0, 52))


def read(order, values, suited):
    """The category's name and the tie-breakers of five values from 2 to 14."""
    is_ace_low = order in ("ace-five", "eight")
    counts = Counter(1 if is_ace_low and value == 14 else value for value in values)
    breakers = sorted(counts, key=lambda value: (counts[value], value), reverse=True)
    if len(counts) < 5:
        return USUAL[SHAPES[tuple(counts[value] for value in breakers)]], breakers
    if is_ace_low:
        return "HIGH_CARD", breakers
    wheel = {"high": [14, 5, 4, 3, 2], "deuce-seven": None}.get(order, [14, 9, 8, 7, 6])
    if breakers == wheel or breakers[0] - breakers[4] == 4:
        return "STRAIGHT_FLUSH" if suited else "STRAIGHT", [breakers[1] if breakers == wheel else breakers[0]]
    return "FLUSH" if suited else "HIGH_CARD", breakers


@cache
def ranking(order):
    """From (sorted values, suited) to the rank, numbered from 1 for the worst."""
    strengths = {}
    for values in combinations_with_replacement(range(6 if order in LADDERS else 2, 15), 5):
        for suited in {5: (False, True), 1: ()}.get(len(set(values)), (False,)):
            name, breakers = read(order, values, suited)
            if order != "eight" or (name == "HIGH_CARD" and breakers[0] <= 8):
                strengths[values, suited] = (LADDERS.get(order, USUAL).index(name), *breakers)
    worst_first = sorted(set(strengths.values()), reverse=order in ("ace-five", "eight", "deuce-seven"))
    numbers = {strength: number + 1 for number, strength in enumerate(worst_first)}
    return {hand: numbers[strength] for hand, strength in strengths.items()}


def values_of(five):
    return tuple(sorted(card // 4 + 2 for card in five)), len({card % 4 for card in five}) == 1


def rank_five(order, five):
    return ranking(order).get(values_of(five), 0)


def numbered(strengths):
    numbers = {strength: number + 1 for number, strength in enumerate(sorted(set(strengths.values())))}
    return {hand: numbers[strength] for hand, strength in strengths.items()}


@cache
def badugi_ranking():
    hands = [hand for size in (1, 2, 3, 4) for hand in combinations(range(13, 0, -1), size)]
    return numbered({frozenset(hand): (len(hand), *(-value for value in hand)) for hand in hands})


def rank_badugi(own):
    return max(
        badugi_ranking()[frozenset((card // 4 + 1) % 13 + 1 for card in some)]
        for size in (1, 2, 3, 4)
        for some in combinations(own, size)
        if len({card // 4 for card in some}) == len({card % 4 for card in some}) == size
    )


def read_any(values, suited):
    """As `read`, for one to five values. A missing card counts as 0."""
    counts = Counter(values)
    if len(counts) == 5:
        return read("high", values, suited)
    breakers = sorted(counts, key=lambda value: (counts[value], value), reverse=True)
    groups = tuple(counts[value] for value in breakers if counts[value] > 1)
    place = {(): 0, (2,): 1, (2, 2): 2, (3,): 3, (3, 2): 6, (4,): 7, (5,): 9}[groups]
    return USUAL[place], breakers + [0] * (5 - len(values))


@cache
def any_ranking():
    strengths = {}
    for size in range(1, 6):
        for values in combinations_with_replacement(range(2, 15), size):
            for suited in (False, True):
                name, breakers = read_any(values, suited)
                strengths[values, suited] = (USUAL.index(name), *breakers)
    return numbered(strengths)


@cache
def best_substitution(values, suits, wilds):
    """Tries all 52 cards for each wild one. Of the suits, only whether they differ matters, so two are enough."""
    if not wilds:
        return any_ranking()[values, len(suits) == 1]
    return max(
        best_substitution(tuple(sorted([*values, card // 4 + 2])), tuple(sorted({*suits, card % 4})[:2]), wilds - 1)
        for card in range(52)
    )


def rank_any(cards, wild=()):
    def rank_few(few):
        naturals = [card for card in few if card != JOKER and card not in wild]
        suits = tuple(sorted({card % 4 for card in naturals})[:2])
        return best_substitution(values_of(naturals)[0], suits, len(few) - len(naturals))

    return max(map(rank_few, combinations(cards, min(len(cards), 5))))


def rank(game, own, board=(), low=False):
    if game == "any":
        return rank_any([*own, *board])
    if game == "badugi":
        return rank_badugi(own)
    if game.startswith(("omaha", "courchevel")):
        five_card_ranks = [two + three for two in combinations(own, 2) for three in combinations(board, 3)]
    else:
        five_card_ranks = combinations([*own, *board], 5)
    return max(rank_five(ORDERS[game][low], five) for five in five_card_ranks)


def winners(game, hands, board, seats):
    """For each side that somebody qualifies for, the seats that win it."""
    sides = []
    for low in range(len(ORDERS.get(game, ["any"]))):
        ranks = {seat: rank(game, hands[seat], board, low) for seat in seats}
        if max(ranks.values()):
            sides.append([seat for seat in seats if ranks[seat] == max(ranks.values())])
    return sides


def shares(game, hands, board):
    sides = winners(game, hands, board, [seat for seat, own in enumerate(hands) if own])
    return [sum(Fraction(side.count(seat), len(side) * len(sides)) for side in sides) for seat in range(len(hands))]


def pots(bets, folded, antes):
    """The refunds, and [chips, seats] for each pot, found one layer of single chips at a time."""
    second = sorted(bets)[-2]
    refunds = [max(bet - second, 0) for bet in bets]
    still_in = [seat for seat in range(len(bets)) if not folded[seat]]
    found = [[sum(antes), still_in]]
    for height in range(1, second + 1):
        reaching = [seat for seat in still_in if bets[seat] >= height]
        if reaching and reaching != found[-1][1]:
            found.append([0, reaching])
        found[-1][0] += sum(bet >= height for bet in bets)
    return refunds, [pot for pot in found if pot[0]]


def deal_out(chips, takers, totals):
    for chip in range(chips):
        totals[takers[chip % len(takers)]] += 1


def settle(game, bets, hands, boards, folded, antes, button, percent=0, cap=0, mucks=()):
    payouts, layers = pots(bets, folded, antes)
    total = sum(chips for chips, _ in layers)
    rake = min(total * percent // 100, cap)
    taken = [chips * rake // total for chips, _ in layers]
    deal_out(rake - sum(taken), range(len(layers)), taken)
    for (chips, seats), raked in zip(layers, taken, strict=True):
        for seat in mucks:
            seats = [other for other in seats if other != seat] or seats
        seats = sorted(seats, key=lambda seat: (seat - button - 1) % len(bets))
        parts = [0] * len(boards)
        deal_out(chips - raked, range(len(boards)), parts)
        for part, board in zip(parts, boards, strict=True):
            sides = winners(game, hands, board, seats) if len(seats) > 1 else [seats]
            if sides[0] == sides[-1]:
                deal_out(part, sides[0], payouts)
            else:
                deal_out((part + 1) // 2, sides[0], payouts)
                deal_out(part // 2, sides[1], payouts)
    return payouts
