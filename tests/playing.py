"""Random tables, and random legal play at them."""

from decimal import Decimal

import numpy as np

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


def card_room_table(rng, game, limit, has_button_blind=False, **options):
    """A table that may have straddles, posts, a bomb pot, two boards or several runs."""
    seats, unit = rng.randint(2, 6), rng.choice([1, 1, Decimal("0.25")])
    stacks = [unit * rng.choice([rng.randint(1, 8), rng.randint(1, 60), 200]) for _ in range(seats)]
    stacks.insert(rng.randrange(seats), 0)
    blinds = rng.choice([(1, 2), (2, 5), (1, 2, 4), (0, 0)])[:seats]
    if has_button_blind:
        blinds = (*(*rng.choice([(0, 0), (1, 2)]), *[0] * seats)[: seats - 1], 4)
    someone, bomb_pot = rng.choice([seat for seat, stack in enumerate(stacks) if stack]), rng.choice([0, 0, 0, 0, 3])
    terms = {
        "blinds": [unit * blind for blind in blinds],
        "ante": unit * rng.choice([0, 0, 2] if any(blinds) else [2]),
        "big_blind_ante": unit * rng.choice([0, 0, 3]),
        "posts": {someone: unit * 2} if rng.random() < 0.2 and not bomb_pot else None,
        "dead_posts": {someone: unit} if rng.random() < 0.2 else None,
        "bomb_pot": unit * bomb_pot,
        "boards": rng.choice([1, 1, 1, 2]),
        "runs": rng.choice([1, 1, 2, 3]),
        "button": rng.randrange(seats),
        "rake": rng.choice([None, pe.Rake(5, 3)]),
        "auto_show": rng.random() < 0.5,
    }
    return pe.Table(stacks, game=game, limit=limit, seed=rng.randrange(2**70), **terms | options)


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


def card_room_hands(rng, game, limit, count):
    """Finished hands, some of which follow one another, in which players also leave and show."""
    table = None
    for _ in range(count):
        if table and sum(map(bool, table.stacks)) > 1 and rng.random() < 0.4:
            table = table.next_hand()
        else:
            options = rng.choice([{}, {}, {"dead_button": True}, {"blinds": (0, 2)}, {"blinds": (2, 2)}])
            table = card_room_table(rng, game, limit, has_button_blind=rng.random() < 0.15, **options)
        while not table.done:
            if rng.random() < 0.04:
                table.leave(rng.randrange(len(table.stacks)))
            else:
                random_move(rng, table)
        if rng.random() < 0.1:
            table.reveal(rng.choice([seat for seat, is_in in enumerate(table.view(None)["seated"]) if is_in]))
        yield table


def random_actions(rng, tables):
    luck, least, most = rng.random(len(tables)), tables.min_raise_to, tables.max_raise_to
    return np.select([luck < 0.15, luck < 0.3, luck < 0.35], [pe.Tables.FOLD, least, most], pe.Tables.CALL)


def state_of(tables):
    """All that many tables show."""
    arrays = {name: getattr(tables, name) for name in pe.Tables.__annotations__}
    return {
        name: array.tolist() for name, array in (arrays | {"seen": tables.observe(), "moves": tables.moves()}).items()
    }
