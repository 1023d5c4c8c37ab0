"""What a type checker should make of the public calls. `make lint` checks this file; nothing runs it."""

from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import pokereval as pe

cards = pe.deal(10, 7)
assert_type(pe.rank("AsKsQsJsTs"), int)
assert_type(pe.rank([51, 47], "QsJsTs"), int)
assert_type(pe.rank(cards), NDArray[np.int16])
assert_type(pe.category(1), pe.Category)
assert_type(pe.category(pe.rank(cards)), NDArray[np.int8])
assert_type(pe.format_cards("As"), str)
assert_type(pe.format_cards(cards), NDArray[np.str_])
assert_type(pe.combo_index("AsKs"), int)
assert_type(pe.evaluate("AsKsQsJsTs"), pe.Hand)
assert_type(pe.evaluate("AsKsQsJsTs", game="stud8", low=True), pe.Hand | None)
assert_type(pe.equity_many([["AsKs", "QdQc"]]), NDArray[np.float64])
assert_type(pe.equity(["AsKs", pe.Range("QQ+")]), pe.Equity)
assert_type(pe.odds(pe.Range("QQ+"), by="flop"), NDArray[np.float64])
assert_type(pe.strength("AsKs", "Qs7h2d"), float)
assert_type(pe.strength(cards[:, :2], cards[:, 2:]), NDArray[np.float64])
assert_type(pe.potential("AsKs", "Qs7h2d"), NDArray[np.float64])
assert_type(pe.Table([100, 100.5]).legal, pe.Legal)
