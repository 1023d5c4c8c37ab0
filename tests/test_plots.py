import numpy as np
import pytest
from matplotlib.figure import Figure

import pokereval as pe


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
