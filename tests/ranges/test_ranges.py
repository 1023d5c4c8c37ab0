import pickle

import numpy as np
import pytest

import naive
import pokereval as pe


@pytest.mark.parametrize(
    ("text", "combos", "weight"),
    [
        *[(text, n, n) for text, n in {
            "77": 6, "AKs": 4, "AKo": 12, "AK": 16, "KA": 16, "AhKh": 1, "QQ+,AK": 34, "KTo+": 36, "A2s+": 48,
            "AKs+": 4, "JJ-88": 24, "88-JJ": 24, "A9s-A6s": 16, "T9s-76s": 16, "random": 1326, "any": 1326, "*": 1326,
            "100%": 1326, "none": 0, "QQ+,!KK": 12, "{88+, 7h7s}": 43, "AA,88-TT,76s": 28, "aks;a10O\r\nqq jj": 28,
            "AA,AA,AsAh": 6, "AA,!KK,QQ+": 18, "AA,KK:0": 6, "AA:1.004": 6, "A♠K♠": 1, "\ufeffAA": 6,
        }.items()],
        ("AA,AQo-ATo:0.75", 42, 33),
        ("AA,KK:50%", 12, 9),
        ("AsAh: 1,KsKh: 0.5,QsQh: 1", 3, 2.5),
        ("AA,[50]KK[/50],QQ", 18, 15),
        ("AA,[50.0]KK,QQ[/50.0]", 18, 12),
        ("AA,[25%]AKs[/25%]", 10, 7),
        ("100: AA, AKs, 75: AQs", 14, 13),
        ("AA@100,KK@50", 12, 9),
        ("AA,50%(KK)", 12, 9),
        ("0.5(AA, KK)", 12, 6),
        ("55: AA", 6, 3.3),
        ("55: 22", 6, 3.3),
        ("55:0.5", 6, 3),
        ("AA,AA:0.5", 6, 3),
        (" ".join(["0", "0.5"] * 663), 663, 331.5),
    ],
    ids=lambda value: str(value)[:30],
)  # fmt: skip
def test_notation(text, combos, weight):
    hands = pe.Range(text)
    assert (len(hands), hands.weights.sum()) == (combos, pytest.approx(weight))
    assert pe.Range(str(hands)) == hands


def test_tokens_name_the_right_hands():
    assert pe.Range("T9s-76s") == pe.Range("T9s,98s,87s,76s")
    assert pe.Range("KTo+") == pe.Range("KTo,KJo,KQo")
    assert pe.Range("76s") == pe.Range("7c6c 6d7d 7h6h 7s6s")
    assert pe.COMBOS[pe.Range("AhKd").weights > 0].tolist() == [naive.cards("KdAh")]


def test_top_shares():
    assert pe.Range("0.5%") == pe.Range("AA")
    assert abs(len(pe.Range("15%")) - 0.15 * 1326) <= 6
    assert pe.Range("5%-10%") == pe.Range("10%") - pe.Range("5%")
    equities, inside = pe.combo_equities(), pe.Range("15%").weights > 0
    assert equities[inside].min() > equities[~inside].max()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AA,XYZ,KK", "'XYZ' at position 3"),
        ("AAs", "'AAs' at position 0"),
        ("AsAs", "two different cards"),
        ("AKs-Q9s", "span"),
        ("", "names no hands"),
        ("76s+", "76s alone.*AKs-76s"),
        ("KK:50", "KK:50%"),
        ("KK:-1", "position 0"),
        ("KK:nan", "position 0"),
        ("KK@150", "at most 100%"),
        ("AA,[50]KK", "position 3: .*never closed"),
        ("[50]KK[/40]", r"expected \[/50\]"),
        ("0.5(AA", "never closed"),
        ("AA)", "closes nothing"),
        ("{AA", "position 0"),
        ("AA, 50:", "no hands follow"),
        ("AA:0,75", "write 0.75"),
        ("[50]AA:0.5[/50]", "already have a weight"),
        ("0.5 " * 1325, "not 1,325"),
        ("AA," * 333_334, "at most 1,000,000"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(text, cause):
    with pytest.raises(pe.RangeError, match=cause):
        pe.Range(text)


@pytest.mark.parametrize("weights", [[1] * 1325, [np.nan] * 1326, [-0.1] * 1326, [2] * 1326, None])
def test_bad_weights(weights):
    with pytest.raises(pe.RangeError, match="weight|1,326"):
        pe.Range(weights)


def test_text_reads_back_equal():
    generator = np.random.default_rng(1)
    classes = (pe.COMBOS // 4) @ [1, 13] * 2 + (pe.COMBOS[:, 0] % 4 == pe.COMBOS[:, 1] % 4)
    for _ in range(100):
        levels = [0, 1, 1, 0.5, generator.random(), generator.random() ** 200, 5e-324][: generator.integers(2, 8)]
        weights = generator.choice(levels, 400)[classes]
        weights[generator.integers(1326, size=generator.integers(5))] = generator.random()
        assert np.array_equal(pe.Range(str(pe.Range(weights))).weights, weights)
    assert str(pe.Range("AA KK QQ AKs AKo 99 88 A5s A4s")) == "QQ+,99-88,AK,A5s-A4s"


def test_a_range_is_a_value():
    first, second = pe.Range("AA,KK:0.5"), pe.Range("KK:0.25,QQ")
    assert (str(first | second), str(first & second), str(first - second)) == ("AA,KK:0.5,QQ", "KK:0.25", "AA,KK:0.25")
    assert len(first.without("As Kd 2c")) == 6
    assert "KhKs" in first and "QsQh" not in first
    assert len({first, pickle.loads(pickle.dumps(first)), second}) == 2
    with pytest.raises(ValueError, match="WRITEABLE"):
        first.weights.flags.writeable = True
    assert first._repr_html_().count("<td") == 169


def test_combos():
    assert pe.COMBOS.tolist() == [[low, high] for high in range(52) for low in range(high)]
    assert pe.combo_index(pe.COMBOS[:, ::-1]).tolist() == list(range(1326))
    with pytest.raises(pe.CardError, match="2 cards, not 3"):
        pe.combo_index("AsKsQs")


def test_a_label_of_the_whole_deck_is_one_in_short_deck_too():
    assert pe.Range("7.4%, 22+ AK JTs", game="shortdeck") == pe.Range("22+,AK,JTs")


@pytest.mark.parametrize(
    ("text", "same", "combos"),
    [
        ("7.4%, 22+ AKs AKo JTs", "22+,AK,JTs", 98),
        ("7%, 22+ AKs AKo JTs", "22+,AK,JTs", 98),
        ("0.7% KK AA:0.5", "KK,AA:0.5", 12),
        ("0.5%, 72o", "AA,72o", 18),
        ("0.5%, 0.5%-1%", "KK+", 12),
        ("Ax", "A2+", 192),
        ("Axs", "A2s+", 48),
        ("AXo", "A2o+", 144),
        ("55+ Kx+ Q9s+", "55+,A2+,K2+,Q9s+", 440),
        ("Kxs-Qxs", "K2s+,Q2s+", 84),
        ("Any two", "random", 1326),
        ("Ts9s-7s6s, KdKc-JdJc", "Ts9s,9s8s,8s7s,7s6s,KdKc,QdQc,JdJc", 7),
        ("8h8s+", "8h8s,9h9s,ThTs,JhJs,QhQs,KhKs,AhAs", 7),
        ("AsQh+", "AsQh,AsKh", 2),
        ("TT+, ATs+, KQs+", "TT+,ATs+,KQs", 50),
        ("K9-K6s", "K9s-K6s", 16),
        ("KQ-76s", "KQs-76s", 28),
        ("KhJ", "KhJc,KhJd,KhJh,KhJs", 4),
        ("KhK", "KhKc,KhKd,KhKs", 3),
        ("(AA,KK)@50, QQ", "KK+:0.5,QQ", 18),
        ("(AA,KK):0.5 (QQ)", "KK+:0.5,QQ", 18),
        ("AA@100,1%@50", "AA,KK:0.5", 12),
        ("AA@100,(KK+)@50", "AA,KK:0.5", 12),
        ("AA@100,!AA,AA@50", "AA:0.5", 6),
    ],
)
def test_notation_of_other_programs(text, same, combos):
    assert (pe.Range(text), len(pe.Range(text))) == (pe.Range(same), combos)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("TT+,KQs+", "'KQs.' at position 4: programs read it as KQs alone"),
        ("AKs,KQs+,76s+", "position 9"),
        ("Ts9s+", "AsKs-Ts9s"),
        ("Ts9s-7h6h", "same suits"),
        ("2x", "no rank is lower"),
        ("(AA@20,KK)@50", "already have a weight"),
        ("(AA,KK)@150", "at most 100%"),
        ("(AA,KK", "position 0"),
    ],
)
def test_what_stays_ambiguous(text, cause):
    with pytest.raises(pe.RangeError, match=cause):
        pe.Range(text)


def test_a_range_iterates_scales_and_is_built_from_a_list_or_a_dict():
    hands = pe.Range("AKs,QQ:0.5")
    assert len(list(hands)) == 10 and dict(hands)["QsQh"] == 0.5 and dict(hands)["AsKs"] == 1
    assert pe.Range(dict(hands)) == pe.Range(list(hands)) == hands == pe.Range(["AKs", "JJ-QQ:0.5", "!JJ"])
    assert pe.Range({"QQ+": 0.5, "AKs": 1, "KK+": 0}) == hands
    assert hands * 0.5 == np.float64(0.5) * hands == pe.Range("AKs:0.5,QQ:0.25")
    for bad in (lambda: hands * 2, lambda: hands * -1, lambda: pe.Range({"AA": 50}), lambda: pe.Range(["AA", "XX"])):
        with pytest.raises(pe.RangeError):
            bad()


@pytest.mark.parametrize(
    "text",
    ["22,5%", "25,00%", "AA,22,5%", "5%-22,5%", "AA@33,33", "(AA,KK)@33,33;QQ", "AA:33,33%", "AA:0,5", "{AA@ 50,22}",
     "22,5%(AA)", "22,5: AA", "100: AA, 33,33: KK"],
)  # fmt: skip
def test_a_comma_that_may_be_a_decimal_point_is_refused(text):
    with pytest.raises(pe.RangeError, match="could be a decimal point"):
        pe.Range(text)


@pytest.mark.parametrize(
    "text", ["33,22", "A2,5%", "5%,10%", "AA:0.5,22", "AA:1,22:1", "33,22:0.5", "AA@50,22+", "AA@50,76s", "AA:50%,22"]
)
def test_a_comma_that_cannot_be_one_separates(text):
    assert pe.Range(text) == pe.Range(text.replace(",", ", "))


def test_leaving_out_needs_hands_before_it():
    for hands in ("!KK", "!KK, QQ+", "50: !KK, QQ+", ["!KK", "QQ+"], {"!KK": 1}, {"QQ+", "!KK"}):
        with pytest.raises(pe.RangeError, match="before it"):
            pe.Range(hands)
    assert pe.Range(["QQ+", "!KK"]) == pe.Range("QQ+,!KK") == pe.Range("AA,QQ")


def test_a_percentage_before_a_typed_list_of_its_own_size_is_refused():
    with pytest.raises(pe.RangeError, match="could add the best hands, or only state the size"):
        pe.Range("5%, AJs+, KQs, 22-99")
    assert pe.Range("AJs+, KQs, 22-99, 5%") == pe.Range("5%") | pe.Range("AJs+, KQs, 22-99")


def test_taking_away_leaves_no_trace_of_rounding():
    rest = pe.Range("AK,AA:1e-300") - pe.Range("AK:0.7")
    assert str(rest) == "AA:1e-300,AK:0.3" and str(rest - pe.Range("AK:0.3,QQ")) == "AA:1e-300"


@pytest.mark.parametrize("game", ["shortdeck", "shortdeck-trips"])
def test_a_percentage_is_of_the_hands_of_its_game_in_their_order(game):
    equities = pe.combo_equities(game=game)
    for percent in (5, 15, 60):
        is_in = pe.Range(f"{percent}%", game=game).weights > 0
        assert abs(is_in.sum() - 6.3 * percent) <= 6 and equities[is_in].min() > np.nanmax(equities[~is_in])
    assert len(pe.Range("100%", game=game)) == 630


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("77-", "77,66,55,44,33,22"),
        ("K4s-:0.5, AA", "K4s:0.5,K3s:0.5,K2s:0.5,AA"),
        ("Q3–,32o-", "Q3,Q2,32o"),
        ("4x-", "43,42,32"),
        ("77- 55", "77,66,55"),
        ("KJs-K9", "KJs,KTs,K9s"),
        ("T9o-87", "T9o,98o,87o"),
    ],
)
def test_a_final_minus_and_a_suffix_on_one_end(text, same):
    assert pe.Range(text) == pe.Range(same)


@pytest.mark.parametrize(
    ("text", "cause"), [("76s-", "write 76s-72s or 76s-32s"), ("77-\n55", "not a hand"), ("KJs-K9o", "the same suits")]
)
def test_spans_that_could_mean_two_things(text, cause):
    with pytest.raises(pe.RangeError, match=cause):
        pe.Range(text)
