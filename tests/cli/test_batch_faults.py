"""`batch` past preflop rows and bad ones."""

import csv

import pytest

import pokereval as pe
from pokereval._cli.batch.reasons import Reasons


def batch(cli, folder, rows, *options):
    with (folder / "in.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    status, _, errors = cli("batch", "in.csv", "-o", "out.csv", *options)
    if status:
        return errors
    with (folder / "out.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def test_a_preflop_row_is_empty_and_not_bad(cli, tmp_path):
    rows = [("hero", "board"), ("AsKs", "Kh9s4d"), ("7h7d", "")]
    options = "--hands", "hero", "--board", "board", "--labels"
    flop, preflop = batch(cli, tmp_path, rows, *options)
    assert (flop["rank"], flop["best_five"], flop["made"]) == ("3886", "Ks Kh As 9s 4d", "TOP_PAIR")
    assert list(preflop.values()) == ["7h7d", *[""] * 6]
    for own, cause in (("7h7h", "twice"), ("7h", "not 1"), ("7h7d7c", "not 3"), ("7hXx", "'Xx'")):
        assert cause in batch(cli, tmp_path, [*rows, (own, "")], *options)
    assert "deck of 36" in batch(cli, tmp_path, [rows[0], ("2h7d", "")], *options, "--game", "shortdeck")
    assert "or 2 and a board" in batch(cli, tmp_path, rows, "--hands", "hero")


def messy_cell(rng, cards, others):
    names = pe.format_cards(cards).split()
    return rng.choice(
        [" ".join(names)] * 5 + ["", " ".join(names[1:]), " ".join([*names[1:], rng.choice(["As", "2c"])]), *others]
    )


@pytest.mark.parametrize(
    "options",
    [
        ["--hands", "a"],
        ["--hands", "a", "--game", "shortdeck"],
        ["--hands", "a+b", "--game", "omaha8"],
        ["--hands", "a,b", "--dead", "dead"],
        ["--hands", "a", "--against", "b"],
    ],
)
def test_rows_that_share_a_reason_would_each_have_got_it(cli, tmp_path, monkeypatch, rng, options):
    rows = [("a", "b", "board", "dead")]
    for cards in pe.deal(500, 10, seed=1):
        seats = [messy_cell(rng, own, ["QQ+", "As??", "junk", "Xx", "AsKsQs"]) for own in (cards[:2], cards[2:4])]
        rows.append((*seats, messy_cell(rng, cards[4:9], ["??", "As2c"]) or "Kh9s4d2c", messy_cell(rng, cards[9:], [])))
    options = *options, "--board", "board", "--on-error", "keep"
    shared = batch(cli, tmp_path, rows, *options)
    assert 100 < sum(bool(row["error"]) for row in shared) < 500
    monkeypatch.setattr(Reasons, "_kinds", lambda self, spots, cells, rows: rows.tolist())
    assert batch(cli, tmp_path, rows, *options) == shared
