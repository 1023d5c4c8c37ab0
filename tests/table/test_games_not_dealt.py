"""The games that `Table` and `Tables` refuse."""

import pytest

import pokereval as pe


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pe.Table([100, 100], game="badugi"), "does not deal badugi: it has no board"),
        (lambda: pe.Table([100, 100], game="courchevel"), "does not deal courchevel: .* before the first bet"),
        (lambda: pe.Tables(2, [100, 100], game="courchevel8"), "does not deal courchevel8"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(pe.PokerError, match=cause):
        call()
