"""Solves heads-up push or fold by CFR+. The small blind goes all-in or folds, and the big blind calls or folds.

python examples/push_fold.py 10 10                                      # in chips
python examples/push_fold.py 10 15 25 4 --prizes 50 30 20 --plot ranges.png   # two more stacks have folded
"""

import argparse
import sys

import numpy as np

import pokereval as pe

SMALL_BLIND, BIG_BLIND = 0.5, 1.0


def match_ups():
    """[pusher's hand][caller's hand]: the chance of being dealt both and that the pusher wins, ties and loses."""
    names = np.array(pe.STARTING_HANDS)
    found = pe.equity_many(np.stack(np.meshgrid(names, names, indexing="ij"), axis=-1), details=True)
    return np.array([found.win[..., 0], found.tie[..., 0], found.win[..., 1]]) * found.deals / found.deals.sum()


def payoffs(stacks, prizes):
    """[player][ending]: what each blind has after a fold, a steal, and an all-in that is won, tied and lost."""
    at_risk = min(stacks[:2])
    gains = np.array([-SMALL_BLIND, BIG_BLIND, at_risk, 0, -at_risk])
    after = np.tile(np.array(stacks, float), (len(gains), 1))
    after[:, 0] += gains
    after[:, 1] -= gains
    return (pe.icm(after, prizes, before=stacks) if prizes else after)[:, :2].T


def in_proportion(regrets):
    return (regrets[0] + 1e-15) / (regrets.sum(axis=0) + 2e-15)


def solve(stacks, prizes=None, rounds=2000):
    """Gives how often each hand pushes and calls, and the most that the two could gain by playing otherwise."""
    outcomes = match_ups()
    dealt = outcomes.sum(axis=0)
    (fold, steal, *all_in), (_, concede, *called) = payoffs(stacks, prizes)
    # What a push gains over a fold if it takes the blinds, what a call adds to that, and what a call gains the caller.
    stealing = (steal - fold) * dealt.sum(axis=1)
    when_called = np.tensordot(all_in, outcomes, 1) - steal * dealt
    calling = np.tensordot(called, outcomes, 1) - concede * dealt

    def gains(player, plays):
        return stealing + when_called @ plays[1] if player == 0 else plays[0] @ calling

    regrets, totals = np.zeros((2, 2, 169)), np.zeros((2, 169))  # by player, then going in or folding, then hand
    plays = np.full((2, 169), 0.5)
    for weight in range(1, rounds + 1):
        for player in range(2):
            gain = gains(player, plays)
            regrets[player] = np.maximum(regrets[player] + [gain * (1 - plays[player]), -gain * plays[player]], 0)
            plays[player] = in_proportion(regrets[player])
        totals += weight**2 * plays
    plays = totals / sum(weight**2 for weight in range(1, rounds + 1))
    best_replies = sum(
        np.maximum(gains(player, plays), 0).sum() - gains(player, plays) @ plays[player] for player in (0, 1)
    )
    return *plays, best_replies


def as_range(shares):
    """Rounds to whole percents, which leaves few hands that are mixed."""
    return pe.Range(",".join(f"{name}:{share:.2f}" for name, share in zip(pe.STARTING_HANDS, shares, strict=True)))


def grid(shares):
    """Lays out the 169 hands in rows of 13, with a * for one that goes in only some of the time."""
    cells = [
        "." if share < 0.005 else name if share > 0.995 else name + "*"
        for name, share in zip(pe.STARTING_HANDS, shares, strict=True)
    ]
    return "\n".join(" ".join(f"{cell:4}" for cell in row).rstrip() for row in np.reshape(cells, (13, 13)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "stacks",
        nargs="*",
        type=float,
        default=[10, 10],
        help="in big blinds, before the blinds: the small blind's, the big blind's, and any others",
    )
    parser.add_argument("--prizes", nargs="+", type=float, help="first place first; by default the game is for chips")
    parser.add_argument("--plot", metavar="FILE", help="draw both grids into a picture too")
    given = parser.parse_args()
    if len(given.stacks) < 2 or not all(BIG_BLIND <= stack < np.inf for stack in given.stacks[:2]):
        parser.error("give the stacks of both blinds, each of at least one big blind")
    if len(given.stacks) > 2 and not given.prizes:
        parser.error("other stacks matter only with --prizes")
    *plays, exploitability = solve(given.stacks, given.prizes)
    ranges = list(map(as_range, plays))
    titles = [
        f"the {who} {hands.weights.mean():.1%}"
        for who, hands in zip(["small blind pushes", "big blind calls"], ranges, strict=True)
    ]
    for title, shares in zip(titles, plays, strict=True):
        print(f"{title}\n{grid(shares)}\n")
    print(f"exploitability: {exploitability:.1e} {'in prizes' if given.prizes else 'big blinds'} a hand")
    if given.plot:
        from matplotlib.figure import Figure

        figure = Figure(figsize=(13, 5.6))
        for ax, title, hands in zip(figure.subplots(1, 2), titles, ranges, strict=True):
            pe.plots.range_grid(hands, ax=ax).set_title(title)
        figure.subplots_adjust(0.02, 0.02, 0.98, 0.94, 0.05)
        figure.savefig(given.plot)


if __name__ == "__main__":
    try:
        main()
    except (pe.PokerError, OSError) as error:
        sys.exit(f"push_fold.py: {error}")
