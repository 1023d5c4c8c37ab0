import numpy as np
import pytest
from matplotlib.figure import Figure

import pokereval as pe
from playing import play
from site_text import STARS, walks


def test_the_grid_has_each_class_in_its_place():
    values = np.arange(1326) / 1326
    cells = pe.plots.range_grid("AA,AKs,72o", values, ax=Figure().subplots()).images[0].get_array()
    assert np.argwhere(~cells.mask).tolist() == [[0, 0], [0, 1], [12, 7]]
    assert cells[0, 1] == pytest.approx(values[pe.Range("AKs").weights > 0].mean())
    with pytest.raises(pe.RangeError, match="1,326"):
        pe.plots.range_grid("AA", [1, 2])


def test_the_area_under_a_curve_is_the_equity():
    players = ["QQ+,AK:0.5", "22+,A2s+"]
    lines = pe.plots.equity_curves(*players, "Kh9s4d", ax=Figure().subplots()).lines
    areas = [np.diff(line.get_xdata()) @ line.get_ydata()[:-1] for line in lines]
    assert areas == pytest.approx(pe.equity(players, "Kh9s4d").equity)


def test_omaha_curves_are_thinned_and_keep_their_area():
    players = [pe.OmahaRange.from_hands(pe.OmahaRange("AAK").hands), "10%"]
    ax = pe.plots.equity_curves(*players, "Ah2d7s", game="omaha8", dead="3c", ax=Figure().subplots())
    areas = [np.diff(line.get_xdata()) @ line.get_ydata()[:-1] for line in ax.lines]
    wanted = pe.equity(players, "Ah2d7s", game="omaha8", dead="3c").equity
    assert areas == pytest.approx(wanted, abs=5e-4)
    assert [line.get_label() for line in ax.lines] == [f"1,108 hands: {wanted[0]:.1%}", f"10%: {wanted[1]:.1%}"]
    assert 2000 < len(ax.lines[1].get_xdata()) <= 4001
    with pytest.raises(pe.PokerError, match="give a flop"):
        pe.plots.equity_curves("AA", "random", game="omaha")  # its first curve is within the limit


def test_the_card_grid_has_each_card_in_its_place():
    values = np.arange(52) / 100
    values[pe.parse_cards("Kh")] = np.nan
    ax = pe.plots.card_grid(values, ax=Figure().subplots())
    cells, texts = ax.images[0].get_array(), {text.get_position(): text.get_text() for text in ax.texts}
    assert (cells.shape, cells[0, 0], cells[3, 12], np.argwhere(cells.mask).tolist()) == ((4, 13), 0.51, 0, [[1, 1]])
    assert [texts[place] for place in [(0, 0), (1, 1), (4, 2), (12, 3)]] == ["As\n51%", "Kh", "Td\n33%", "2c\n0%"]


@pytest.mark.parametrize(("value", "text"), [(-12.5, "As\n-12.5"), (np.nan, "As"), (None, "As")])
def test_the_card_grid_takes_values_that_are_not_shares(value, text):
    assert pe.plots.card_grid([value] * 52, ax=Figure().subplots()).texts[0].get_text() == text


@pytest.mark.parametrize(
    ("values", "message"), [(np.zeros((4, 13)), "each of the 52 cards"), (0.5, "not shape"), (["As"] * 52, "numbers")]
)
def test_the_card_grid_takes_only_52_numbers(values, message):
    with pytest.raises(pe.CardError, match=message):
        pe.plots.card_grid(values)


@pytest.mark.parametrize("library", ["pyarrow", "pandas", "polars"])
def test_winnings_keep_each_kind_of_money_apart(results, library):
    module = pytest.importorskip(library)
    with pytest.warns(UserWarning, match="does not add up"):
        table = results(walks(3) + STARS + "\n\n" + walks(1, 9).replace("collected $2", "collected $7"))
    table = table.take(list(reversed(range(len(table)))))
    frame = table if library == "pyarrow" else table.to_pandas() if library == "pandas" else module.from_arrow(table)

    def drawn(**options):
        ax = pe.plots.winnings(frame, **options)
        labels = [text.get_text() for text in ax.get_legend().get_texts()]
        return dict(zip(labels, [line.get_ydata().tolist() for line in ax.lines[::2]], strict=True))

    assert drawn() == {"Ann, USD": [0, 40, 39, 38, 37], "Ann, tournaments": [0, 1.5]}
    assert drawn(player="Bo", big_blinds=True) == {"Bo, USD": [0, 0.5, 1, 1.5]}
    assert pe.plots.winnings(frame).lines[1].get_ydata()[1] == pytest.approx(-19.5555555)
    with pytest.raises(pe.HistoryError, match="no hand has a player named 'Zed'"):
        pe.plots.winnings(frame, player="Zed")
    with pytest.raises(pe.HistoryError, match="no column 'net'"):
        pe.plots.winnings(table.drop(["net"]))
    assert not pe.plots.winnings(frame[:0]).lines


def test_winnings_of_unnamed_players_and_of_what_is_not_results(results):
    table = results(pe.phh.dumps(play(pe.Table([9] * 3), "f f")))
    assert [line.get_ydata()[-1] for line in pe.plots.winnings(table).lines[::2]] == [-1, 1, 0]
    assert len(pe.plots.winnings(table.to_pydict(), player="(unnamed BB)").lines) == 2
    with pytest.raises(pe.HistoryError, match="Parquet"):
        pe.plots.winnings(table.set_column(2, "time", [["2024-01-01"] * 3]))
    with pytest.raises(TypeError, match="a table of results"):
        pe.plots.winnings("results.parquet")


def test_each_category_has_a_bar_of_its_chance():
    odds = pe.odds("AhKh", "Qh7h2c")
    ax = pe.plots.odds_bars(odds, ax=Figure().subplots())
    assert [bar.get_width() for bar in ax.patches] == odds[:9].tolist()
    assert (ax.get_yticklabels()[5].get_text(), ax.texts[5].get_text()) == ("flush", "34.88%")
    for wrong in (odds[:9], [odds, odds], odds * np.nan, odds * 100):
        with pytest.raises(pe.PokerError, match="^odds "):
            pe.plots.odds_bars(wrong)


def test_the_starting_hands_are_the_cells_of_the_grid():
    ranks = "AKQJT98765432"
    assert (
        tuple(
            a + b if row == column else a + b + "s" if row < column else b + a + "o"
            for row, a in enumerate(ranks)
            for column, b in enumerate(ranks)
        )
        == pe.STARTING_HANDS
    )
