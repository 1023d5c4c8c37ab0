import pickle
from itertools import permutations
from math import comb

import numpy as np
import pytest

import naive
import order_omaha_hands
import pokereval as pe
from pokereval import OmahaRange
from pokereval._ranges.omaha.suit_classes import ordering_path
from support import cases, python

pytestmark = pytest.mark.sanitize


@pytest.mark.parametrize("case", cases("omaha-ranges"), ids=lambda case: case["text"][:30])
def test_known_counts(case):
    for size in (4, 5):
        if f"combos{size}" in case:
            assert len(OmahaRange(case["text"], size)) == case[f"combos{size}"]


@pytest.mark.parametrize("size", [4, 5, 6])
def test_patterns_match_as_trying_every_order_of_the_cards_does(rng, size):
    hands = pe.deal(300, size, dead=list(range(28)), seed=size)
    for _ in range(12 if size < 6 else 3):
        slots = [rng.choice([*"AKQcs", "Ac", "Ks", "[A,s]", "[Q,Jc,Ts]"]) for _ in range(rng.randint(1, size))]
        found = OmahaRange("".join(f"[{slot.strip('[]')}]" for slot in slots), size)
        for hand in hands.tolist():
            orders = permutations([naive.NAMES[card] for card in hand], len(slots))
            fits = (
                all(
                    any(part in name for part in slot.strip("[]").split(","))
                    for slot, name in zip(slots, order, strict=True)
                )
                for order in orders
            )
            assert (hand in found) == any(fits), (slots, hand)


def fits(pattern, hand):
    """Whether some of the cards, in some order, spell a pattern of slots that each have a rank and a suit."""
    ranks, suits = pattern[::2], pattern[1::2]

    def spells(letters, values, literals):
        pairs = {(letter, value) for letter, value in zip(letters, values, strict=True) if letter != "."}
        is_one_to_one = len(pairs) == len(dict(pairs)) == len({value for _, value in pairs})
        return is_one_to_one and all(letter == value for letter, value in pairs if letter in literals)

    return any(
        spells(ranks, [card[0] for card in cards], "AKQJT98765432")
        and spells(suits, [card[1] for card in cards], "cdhs")
        for cards in permutations([naive.NAMES[card] for card in hand], len(ranks))
    )


@pytest.mark.parametrize(
    "pattern",
    [
        "R.O.N.P.", "B.E.F.G.I.", "L.M.U.V.P.B.", "P.P.E.F.G.", "R.R.O.O.N.P.", "A.P.P.M.", "RwOxNyPz", "RxOxNyPy",
        "RxOyNy..", "RsOxNyK.", "RxRyOzO.", "PxPyMxMy..",
    ],
)  # fmt: skip
def test_every_free_letter_is_a_rank_variable(pattern):
    size = len(pattern) // 2
    found = OmahaRange(
        "".join(f"{pattern[at].replace('.', '*')}{pattern[at + 1].strip('.')}" for at in range(0, 2 * size, 2)), size
    )
    hands = [*pe.deal(40, size, seed=1).tolist(), *pe.deal(40, size, dead=list(range(32)), seed=2).tolist()]
    hands += found.hands[:: len(found) // 20].tolist()
    assert [hand in found for hand in hands] == [fits(pattern, hand) for hand in hands]


def test_operators_and_weights_agree_with_arithmetic_on_each_hand(rng):
    hands = OmahaRange("*").hands
    keys = hands.view("<u4").ravel()  # rising
    holds = {rank: (hands >> 2 == height).any(axis=1) * 1.0 for height, rank in enumerate("23456789TJQKA")}

    def made(depth, may_weigh):
        if not depth:
            return rng.choice(list(holds.items()))
        if may_weigh and rng.random() < 0.3:
            (text, weights), percent = made(depth - 1, False), rng.choice([0, 25, 50, 75, 100])
            return f"({text}@{percent})", weights * percent / 100
        text, weights = made(depth - 1, may_weigh)
        for sign in rng.choice([",", ",,", ":", "!", ":!", "!:", "::"]):
            more, others = made(depth - 1, may_weigh)
            text += sign + more
            weights = {",": np.maximum, ":": np.minimum, "!": lambda a, b: a * (b == 0)}[sign](weights, others)
        return f"({text})", weights

    for _ in range(40):
        text, weights = made(3, True)
        found = OmahaRange(text)
        assert np.array_equal(found.hands.view("<u4").ravel(), keys[weights > 0]), text
        assert np.array_equal(found.weights, weights[weights > 0]), text


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("a a , k k", "AA,KK"),
        ("AA\nKK,\n", "AA,KK"),
        ("A10", "AT"),
        ("A♠K♠", "AsKs"),
        (":xxyy", "xxyy"),
        ("!RR", "$np"),
        ("AA:$ds", "AA:xxyy"),
        ("JT98ds", "JT98:xxyy"),
        ("JT98ss", "JT98:xxyz"),
        ("[T+]s", "[Ts+]"),
        ("AA@100,*@50", "AA,(*!AA)@50"),
        ("(AA@50,KK):xxyy", "AA:xxyy@50,KK:xxyy"),
        ("(AA@50):(AK@20,AQ)", "AAK@20,AAQ@50"),
        ("random", "*"),
        ("AA@0,KK", "KK"),
        ("RONP", "$np"),
        ("PxPyUxUy", "$tp$ds"),
        ("AK$s", "AK:xx"),
        ("AAK!$s,$o!xy", "AAK:wxyz"),
        ("$o", "xy"),
        ("AA$ss", "AA:xxyz"),
        ("A$op", "A:RRON"),
        ("$N$np", "[K-9]!RR"),
        ("any", "*"),
        ("nan", "ARR"),
        ("AKQJr", "AKQJ:wxyz"),
        ("AA@1e-10", "AA@0.0000000001"),
        ("AsAhKsKh@50, 2c3c4c5c", "AsAhKsKh@50,(5c4c3c2c)"),
    ],
)
def test_spellings(text, same):
    assert OmahaRange(text) == OmahaRange(same) and len(OmahaRange(text))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("KK, AAxx", r"'AAxx' at position 4: .* write AA\*\* or AAx\*x"),
        ("AAds", r"write AA\*\*ds or AAd\*s"),
        ("AAKKQ", "5 slots, but a hand has 4"),
        ("AA, K?", r"'\?' at position 5"),
        ("AA$0g", r"\$0g is not supported"),
        ("{AA}", "{} is not supported"),
        ("15%6h", "its own data"),
        ("AK-JJ", "a span moves every rank together"),
        ("AA:(KK", "position 3: the parenthesis is never closed"),
        ("AA)", "closes nothing"),
        ("[AK]", "a bracket is one slot"),
        ("AA,,KK", "position 3: a pattern is missing"),
        ("", "a pattern is missing"),
        ("AA@150", "at most 100%"),
        ("(AA@50)@50", "a weight inside another"),
        ("AsAsKhKd", "appears twice"),
        ("АА", "CYRILLIC CAPITAL LETTER A"),
        ("(" * 5000, "nest at most 50"),
        ("RON," * 400, "at most 100,000 patterns"),
        ("[R,O,N,P,B,E,F,G,I,L,M,U,V]", "at most 100,000 patterns"),
        (",".join(f"AA@{weight / 100}" for weight in range(5001)), "at most 5,000 different weights"),
        ("100%," * 2000, "an estimated 10 seconds"),
        (":".join(f"(*@{weight / 100})" for weight in range(5000)), "an estimated 10 seconds"),
        ("AA$sx", "position 4: an operator is missing"),
        ("A[K,$s]", "position 4: not a macro"),
        ("7,5%", "write 7.5%"),
        ("KK,10%-22,5 %", "at position 7"),
        ("(AA,KK)@33,33", "write 33.33"),
        ("villain", "more slots than a hand has cards"),
        ("AA," * 400_000, "at most 1,000,000 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals(text, cause):
    with pytest.raises(pe.RangeError, match=cause):
        OmahaRange(text)


@pytest.mark.parametrize("run", ["\n", " ", " \r\n", "+", "[", "[2+,", "1", "10.", "%1", "$", ","])
def test_long_runs_take_linear_time(run):
    """Quadratic time would be hours."""
    text = "AA" + run * (999_000 // len(run))
    if run.isspace():
        assert OmahaRange(text) == OmahaRange("AA") and OmahaRange(f"{text},KK") == OmahaRange("AA,KK")
    with pytest.raises(pe.RangeError, match="at position"):
        OmahaRange(text + "]?")


def test_many_weights_under_many_steps_stay_accepted():
    """A pass over every weight at every step would take many minutes."""
    weighted = ",".join(f"{'AKQJT'[weight % 5]}@{weight / 20}" for weight in range(1, 2001))
    assert OmahaRange(f"({weighted})" + ":*!2" * 5000) == OmahaRange("(A@100,K@99.8,Q@99.85,J@99.9,T@99.95)!2")


def test_thousands_of_six_card_patterns_stay_accepted():
    text = ",".join(map("".join, permutations("AKQJT98765432", 3)))
    assert len(OmahaRange(text, 6)) == comb(52, 6) - comb(13, 2) * comb(8, 6)


def test_a_range_is_a_value():
    first, second = OmahaRange("AAKK,AAQQ@50"), OmahaRange("AAQQ@25,KKQQ")
    assert (first | second, first & second) == (OmahaRange("AAKK,KKQQ,AAQQ@50"), OmahaRange("AAQQ@25"))
    assert first - second == OmahaRange("AAKK,AAQQ@25") == OmahaRange(str(first - second))
    assert first - OmahaRange("AAQQ") == OmahaRange("AAKK") and len(first.without("As Kd")) == 9 + 18
    assert first.hands.dtype == np.uint8 and first.weights.sum() == 54 and hash(first) == hash(first | first)
    listed = OmahaRange.from_hands(pe.deal(3000, 5, seed=1), np.random.default_rng(1).random(3000) ** 20)
    deep = first
    for _ in range(60):
        deep |= second
    for value in (first, first | second, (first & second).without("As"), first - first, listed, listed - listed, deep):
        assert OmahaRange(str(value), value.size) == value == pickle.loads(pickle.dumps(value))
        assert OmahaRange.from_hands(value.hands, value.weights) == value
    with pytest.raises(pe.RangeError, match="cannot be combined"):
        first | listed
    with pytest.raises(pe.CardError, match="hand 1: it has fewer"):
        OmahaRange.from_hands(["AsKsQsJsTs", "AsKsQsJs"])


@pytest.mark.kernel
@pytest.mark.parametrize("game", ["omaha", "omaha8"])
@pytest.mark.parametrize("size", [4, 5])
def test_percentages_follow_equity_against_a_random_hand(game, size):
    order = np.load(ordering_path(game, size))
    assert (
        np.array_equal(np.sort(order), order_omaha_hands.class_numbers(size))
        and len(order) == {4: 16_432, 5: 134_459}[size]
    )
    top, rest = OmahaRange("10%", size, game=game), OmahaRange("10%-100%", size, game=game)
    assert top | rest == OmahaRange("*", size) and not len(top & rest) and abs(len(top) / len(top | rest) - 0.1) < 1e-4
    assert size == 5 or OmahaRange(str(top)) == top
    best, worse = (
        pe.equity_against(hands[:: len(hands) // 40], game=game, stderr=0.003, seed=1)
        for hands in (top.hands, OmahaRange("25%-100%", size, game=game).hands)
    )
    assert best.min() > worse.max()


def test_monker_files(tmp_path):
    (tmp_path / "a.rng").write_text(
        "(AK)(QJ)\n1.0;200\n(AK)QJ\n0.5;-3\n\nAA(2A)\n0.25;0\nAKQJ\n1;1\n2222\n0.0;0\n", newline="\r\n"
    )
    assert OmahaRange.read(tmp_path / "a.rng") == OmahaRange("AxKxQyJy,AxKxQyJz@50,AxAyAz2x@25,AKQJr")
    for text in (
        "QhQs3s2s,1,20739\n\nAsAhKsKh,0.5,1\n",
        "My range\nHand;Weight;EV\n\xa0\nQhQs3s2s;1;2\nAsAhKsKh;0,5;1\n",
        "combo,ev,weight\nQhQs3s2s,0.1,1\nAsAhKsKh,0.9,0.5\n",
        "combo,weighted ev,prob,\n# a note\nQhQs3s2s,0.1,1\nAsAhKsKh,0.9,0.5\n",
        "Weight,Hand\n1,QhQs3s2s\n0.5,AsAhKsKh\n",
    ):
        (tmp_path / "a.csv").write_text(text, "utf-8-sig")
        assert OmahaRange.read(tmp_path / "a.csv") == OmahaRange("QhQs3s2s,AsAhKsKh@50")
    for name, text, cause in [
        ("b.rng", "AKQJ\n1;1\n(AA)KK\n1;1", "line 3: Ac appears twice"),
        ("b.rng", "AKQJ\n1;1\nJQKA\n0.5;1", "line 3: 'JQKA' has another weight"),
        ("b.rng", "AKQJ\n1;1\nAKQT", "line 3: each class needs"),
        ("b.csv", "QhQs3s2x,1,2\nAsAhKsKh,1,2", "line 1: cannot read '2x'"),
        ("b.csv", "combo,ev\nQhQs3s2s,0.5", "one column must be called weight"),
        ("b.csv", "combo,ev,share,\nQhQs3s2s,0.5,1", "one column must be called weight"),
        ("b.csv", "QhQs3s2s,0,5\nAsAhKsKh,1", "line 1: it has more cells than others"),
        ("b.csv", "QhQs3s2s,0,5,2", "line 1: it has more than 3 cells"),
        ("b.csv", "combo,weight\nQhQs3s2s,0,5", "line 2: it has more than 2 cells"),
        ("b.csv", "QhQs3s2s,50,2", "line 1: a weight is at most 1"),
    ]:
        (tmp_path / name).write_text(text)
        with pytest.raises(pe.RangeError, match=f"{name}: {cause}"):
            OmahaRange.read(tmp_path / name)


def test_six_card_ranges_stay_under_1_gb():
    code = """
import tracemalloc
tracemalloc.start()
every = pe.OmahaRange("*@50,AA", 6)
print(len(every), len(every & pe.OmahaRange("!KK", 6) | every), tracemalloc.get_traced_memory()[1] < 1e9)
"""
    assert python(code) == "20358520 20358520 True"
