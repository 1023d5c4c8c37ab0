"""Random tables, and random legal play at them."""

from decimal import Decimal

import pokereval as pe


def random_table(rng, game, limit, **options):
    seats, unit = rng.randint(2, 9), rng.choice([1, 1, Decimal("0.25")])
    stacks = [unit * rng.choice([0, rng.randint(1, 12), rng.randint(1, 60), 200]) for _ in range(seats)]
    for seat in rng.sample(range(seats), 2):
        stacks[seat] = unit * rng.randint(1, 200)
    blinds = [unit * blind for blind in rng.choice([(1, 2), (2, 2), (2, 5), (1, 2, 4)])][: sum(map(bool, stacks))]
    return pe.Table(
        stacks,
        blinds=blinds,
        game=game,
        limit=limit,
        ante=unit * rng.choice([0, 0, 2]),
        big_blind_ante=unit * rng.choice([0, 0, 3]),
        button=rng.randrange(seats),
        seed=rng.randrange(2**70),
        rake=rng.choice([None, pe.Rake(5, 3)]),
        auto_show=rng.random() < 0.5,
        **options,
    ), stacks


def random_move(rng, table):
    legal = table.legal
    if table.show_order:
        rng.choice([table.show, table.show, table.muck])()
    elif legal.min_raise_to and rng.random() < 0.3:
        between = min(legal.min_raise_to + rng.randrange(9), legal.max_raise_to)
        table.raise_to(rng.choice([legal.min_raise_to, between, between, legal.max_raise_to]))
    elif rng.random() < 0.15:
        table.fold()
    else:
        table.check() if legal.can_check else table.call()


def play(table, script):
    """f folds, k checks, c calls, s shows, m mucks, and a number raises to it."""
    moves = {"f": table.fold, "k": table.check, "c": table.call, "s": table.show, "m": table.muck}
    for word in script.split():
        moves[word]() if word in moves else table.raise_to(int(word))
    return table
