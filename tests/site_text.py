"""Hands as the sites write them. The cases are written for these tests."""

import pokereval as pe
from support import ROOT

STARS, GG = ((ROOT / f"tests/cases/{site}.txt").read_text("utf-8") for site in ("pokerstars", "ggpoker"))
CASH, TOURNAMENT = (hand.rstrip() + "\n\n\n" for hand in STARS.split("\n\n\n"))


def walk(heading="PokerStars Hand #1:  Hold'em No Limit ($1/$2 USD) - 2024/07/01 21:30:00 ET", sign="$", hero="Ann"):
    """Ann folds her small blind to Bo."""
    return f"""{heading}
Table 'Vega' 6-max Seat #1 is the button
Seat 1: Ann ({sign}500 in chips)
Seat 2: Bo ({sign}500 in chips)
Ann: posts small blind {sign}1
Bo: posts big blind {sign}2
*** HOLE CARDS ***
Dealt to {hero} [{"7c 2d" if hero == "Ann" else "As Ad"}]
Ann: folds
Uncalled bet ({sign}1) returned to Bo
Bo collected {sign}2 from pot
*** SUMMARY ***
Total pot {sign}2 | Rake {sign}0
Seat 1: Ann (button) (small blind) folded before Flop
Seat 2: Bo (big blind) collected ({sign}2)


"""


def walks(count, first=0):
    return "".join(walk().replace("#1:", f"#{number}:") for number in range(first, first + count))


def as_pokerstars(table, number, hero=0):
    """Write a finished no-limit Hold'em hand that has two blinds, no other forced bets and no empty seat."""
    seats, board, on_street, bet = range(len(table.stacks)), [], {}, 0
    lines = [
        f"PokerStars Hand #{number}:  Hold'em No Limit (1/2) - 2024/07/01 21:30:00 ET",
        f"Table 'Vega' 9-max Seat #{table.button + 1} is the button",
        *[f"Seat {seat + 1}: P{seat} ({table.stacks[seat] - table.settlement.net[seat]} in chips)" for seat in seats],
    ]
    for kind, seat, amount, cards, street in table.events:
        total = on_street[seat] = on_street.get(seat, 0) + amount
        held = pe.format_cards(cards) if cards else ""
        says = {
            "blind": f"P{seat}: posts {'big' if bet else 'small'} blind {amount}",
            "deal": f"*** HOLE CARDS ***\nDealt to P{seat} [{held}]" if seat == hero and held else "",
            "call": f"P{seat}: calls {amount}",
            "raise": f"P{seat}: raises {total - bet} to {total}" if bet else f"P{seat}: bets {amount}",
            "board": f"*** {street.upper()} *** {''.join(f'[{one}] ' for one in board)}[{held}]",
            "show": f"P{seat}: shows [{held}]",
            "muck": f"P{seat}: mucks hand",
            "refund": f"Uncalled bet ({amount}) returned to P{seat}",
            "award": f"P{seat} collected {amount} from pot",
        }
        lines.append(says.get(kind, f"P{seat}: {kind}s"))
        if kind == "board":
            board, on_street, bet = [*board, held], {}, 0
        elif kind in ("blind", "raise"):
            bet = max(bet, total)
    pot = sum(pot.amount for pot in table.settlement.pots)
    return "\n".join([*filter(None, lines), "*** SUMMARY ***", f"Total pot {pot} | Rake 0", "Seat 1: P0", "", "", ""])
