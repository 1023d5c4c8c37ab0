"""No encoding is guessed, bytes that do not fit spoil only their own hand, and another language is named as such."""

import re

import pytest

import pokereval as pe
from playing import play
from site_text import walk, walks

GREEK = """PokerStars Παρτίδα #100000000001: Hold'em No Limit (10/20) - 2021/03/04 20:00:00 ET
Τραπέζι 'Vega' 2-max Η θέση #1 είναι το button
Θέση 1: Ann (500 σε chips)
Θέση 2: Bo (500 σε chips)
Ann: βάζει το small blind 10
Bo: βάζει το big blind 20

"""


def hands_in(form, name):
    """Five hands in which `name` plays."""
    table = play(pe.Table([200] * 2, seed=1), "f")
    if form == "ohh":
        texts = [pe.histories.dumps(table, players=["Ann", "Bo"], id=number + 1) for number in range(5)]
    elif form == "phh":
        texts = [f"[{number}]\nhand = {number}\n{pe.phh.dumps(table, players=['Ann', 'Bo'])}" for number in range(5)]
    else:
        texts = [walks(1, number) for number in range(5)]
    return [text.replace("Ann", name) for text in texts]


@pytest.mark.parametrize("form", ["text", "ohh", "phh"])
def test_a_stray_byte_spoils_only_its_own_hand(results, form):
    hands = [text.encode() for text in hands_in(form, "José")]
    for at in (found.start() for found in re.finditer(b"Bo", hands[2])):
        before = b"".join(hands[:2]) + hands[2][:at]
        data, line = before + b"\xff" + hands[2][at:] + b"".join(hands[3:]), before.count(b"\n") + 1
        with pytest.raises(pe.HistoryError, match=f'hands, line {line}: some bytes do not fit.*encoding="'):
            results(data)
        with pytest.warns(UserWarning, match="some bytes do not fit"):
            assert sorted(results(data, on_error="skip")["player"].to_pylist()) == ["Bo"] * 4 + ["José"] * 4


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("form", ["text", "ohh", "phh"])
def test_an_encoding_without_a_mark_is_read_only_if_it_is_named(cli, results, form, encoding):
    data = "".join(hands_in(form, "Иван")).encode(encoding)
    with pytest.raises(pe.HistoryError, match="name its encoding"):
        results(data)
    assert set(results(data, encoding=encoding)["player"].to_pylist()) == {"Иван", "Bo"}
    status, _, errors = cli("replay", ".")
    assert status == 2 and "--encoding" in errors
    assert "Иван" in cli("replay", ".", "--encoding", encoding, "--player", "Иван")[1]
    if form == "phh":
        with pytest.raises(pe.HistoryError, match="name its encoding"):
            list(pe.phh.read("hands"))


@pytest.mark.parametrize(
    "start",
    ["PokerStars Παρτίδα #", "Раздача PokerStars №", "Mano PokerStars #", "PokerStars Hand Nr. ", "PokerStars Hand #"],
)
def test_a_hand_in_another_language_is_named_as_such(cli, results, start):
    foreign = GREEK.replace("PokerStars Παρτίδα #", start)
    with pytest.raises(pe.HistoryError, match="line 1: the hand is not in English"):
        results(foreign)
    assert "not in English" in cli("replay", ".")[2]
    with pytest.warns(UserWarning) as caught:
        assert len(results(walk() + foreign + walks(1, 2), on_error="skip")) == 4
    assert "line 18: the hand is not in English" in str(caught[0].message)


def test_a_mail_that_names_the_site_and_a_time_is_no_foreign_hand(results):
    title = "Transcript for PokerStars tournament #2000000001 requested 2024/07/01 21:30:00 ET\n\n"
    with pytest.warns(UserWarning, match="Transcript"):
        assert len(results(title + walks(3))) == 6
