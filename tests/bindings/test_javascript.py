"""Names, showdowns and equity from JavaScript, and the errors of every call."""

import json
import re
import shutil

import numpy as np
import pytest

import pokereval as pe
from deals_to_compare import CALLS, answer, questions, spoilt
from other_languages import build, node, output
from pokereval._ranking.languages import LANGUAGES
from support import ROOT

ASK = """
const [call, path] = process.argv.slice(1);
console.log(JSON.stringify(JSON.parse(fs.readFileSync(path)).map((question) => {
  try { return pe[call](...question); } catch (error) { return String(error); }
})));
"""


@pytest.fixture
def built(tmp_path_factory):
    return build("wasm", tmp_path_factory)


@pytest.fixture
def ask(built, tmp_path):
    def ask(call, asked):
        (tmp_path / "questions").write_text(json.dumps(asked))
        return json.loads(node(built, ASK, call, tmp_path / "questions"))

    return ask


def in_any_form(rng, call, cards, board, options):
    def written(cards):
        if not cards:
            return rng.choice([None, "", []])
        return rng.choice([cards, pe.format_cards(cards), pe.format_cards(cards).replace("T", "10").split()])

    hands = list(map(written, cards)) if call in ("showdown", "equity") else written(cards)
    return hands, written(board), options | ({"dead": written(options["dead"])} if "dead" in options else {})


@pytest.mark.parametrize("call", CALLS)
def test_it_answers_as_the_package_does(ask, rng, call):
    asked = questions(call, rng, 3000)
    for question, found in zip(asked, ask(call, [in_any_form(rng, call, *each) for each in asked]), strict=True):
        assert found == answer(call, *question), question


@pytest.mark.parametrize("call", CALLS)
def test_a_repeated_card_is_named(ask, rng, call):
    asked, cards = zip(*[spoilt(call, rng, *question) for question in questions(call, rng, 500)], strict=True)
    for card, found in zip(cards, ask(call, [in_any_form(rng, call, *each) for each in asked]), strict=True):
        assert re.match(f"RangeError: .*{pe.format_cards([card])} appears twice", found)


def test_every_name(ask):
    hands = pe.deal(2_000_000, 5, seed=1)
    straight_flushes = [[4 * (rank % 13) for rank in range(low, low + 5)] for low in range(-1, 9)]
    hands = np.concatenate([hands, np.array(straight_flushes, np.uint8)])
    hands = hands[np.unique(pe.rank(hands), return_index=True)[1]]
    assert len(hands) > 7300
    for language in LANGUAGES:
        found = ask("evaluate", [(hand, {"language": language}) for hand in hands.tolist()])
        assert [hand["name"] for hand in found] == pe.evaluate_many(hands).names(language).tolist()
    declared = f"Language = {' | '.join(map(json.dumps, LANGUAGES))};"
    assert declared in (ROOT / "bindings/js/pokereval.d.mts").read_text("utf-8")


def test_other_forms_of_arguments(built):
    code = """console.log(JSON.stringify([
      pe.rank(Uint8Array.of(51, 47, 43, 39, 35)), pe.rank(Float32Array.of(51, 47, 43, 39, 35)),
      pe.rank(new Proxy(["A♠", "K♠", "🂭", 39, "10s"], {})), pe.rankOmaha([51, 47, 0, 1], ["Qs", "Js", "Ts"]),
      pe.equity(["AsKs", "QdQc"], { dead: "Qh" }).equity[0], pe.equity(["AsKs", "QdQc"], undefined, null).equity[0],
      pe.equityAgainst("AsKs", "Kh9s4d", { weights: new Uint8Array(1326).fill(1), dead: undefined }),
      pe.rankHands(new Uint8Array(0), 7).length,
      ...[[51, 47, 43, 39, 35]].map(pe.rank), ...Array.from(["AsKsQsJsTs"], pe.rank),
    ]))"""
    preflop = [pe.equity(["AsKs", "QdQc"], dead=dead).equity[0] for dead in ("Qh", None)]
    assert json.loads(node(built, code)) == [7462] * 4 + [*preflop, pe.equity_against("AsKs", "Kh9s4d"), 0, 7462, 7462]


ERRORS = {
    'rank("As Ks As Js Ts")': "RangeError: As appears twice",
    'rank("As Ks")': "RangeError: a hand has 5 to 7 cards, not 2",
    'rank("A♠ Kx Qs")': 'RangeError: cannot read "A♠ Kx Qs" from "Kx Qs" on',
    'rank("AsKsQsJs9s\\0Ts")': 'RangeError: "AsKsQsJs9s\\u0000Ts" has a NUL character',
    'rank("AsKsQsJs9s".padEnd(1001))': "RangeError: a text has at most 1000 characters",
    'rank("AsKsQsJs9s" + "\\u3000".repeat(989) + "x")': 'from "x" on',
    'rank("As".repeat(500))': "RangeError: a hand has 5 to 7 cards, not 500",
    'rank("Qs Js Ts 2c 3d", "As Ks")': "TypeError: rank takes all the cards together",
    'rankOmaha("AsKsQsJs", "2c3c4c", "Ts")': "TypeError: rankOmaha takes the whole board together",
    "rank(new Set([1, 2, 3, 4, 5]))": 'TypeError: cards must be text such as "As Kd" or an array, not Set',
    'rankOmaha("AsKsQsJs", "2c3cQs")': "RangeError: Qs appears twice",
    'rankOmaha("AsKs", "2c3c4c")': "RangeError: an Omaha hand has 4 to 6 cards, not 2",
    'rankOmaha("AsKsQsJs", "")': "RangeError: a board has 3 to 5 cards, not 0",
    'rankOmaha("AsKsQsJs 2c3c4c")': 'TypeError: cards must be text such as "As Kd" or an array, not undefined',
    "rankHands(Uint8Array.of(0, 1, 2, 3, 4, 0, 1, 2, 3, 52), 5)": "RangeError: hand 1: 52 is not a card",
    "rankHands(new Uint8Array(70000).map((_, at) => at == 69999 ? 0 : at % 7), 7)": "hand 9999: 2c appears twice",
    "rankHands(new Uint8Array(11), 5)": "RangeError: 11 cards do not divide into hands of 5",
    "rankHands(new Uint8Array(11), 5.5)": "RangeError: a hand has 5 to 7 cards, not 5.5",
    "rankHands(new Uint8Array(10))": "RangeError: a hand has 5 to 7 cards, not undefined",
    "rankHands([256, 1, 2, 3, 4], 5)": "TypeError: the hands must be a Uint8Array",
    "rankHands(Int32Array.of(256, 1, 2, 3, 4), 5)": "TypeError: the hands must be a Uint8Array",
    "category(0)": "RangeError: 0 is not a rank; ranks are 1 to 7462",
    "category(7463)": "RangeError: 7463 is not a rank",
    "category(1.5)": "RangeError: 1.5 is not a rank",
    "category(2 ** 32 + 1)": "RangeError: 4294967297 is not a rank",
    'category("7")': "TypeError: a rank must be a number, not string",
    "rank([256, 1, 2, 3, 4])": "RangeError: 256 is not a card; cards are 0 to 51",
    "rank([0.5, 1, 2, 3, 4])": "RangeError: 0.5 is not a card",
    "rank([-1, 1, 2, 3, 4])": "RangeError: -1 is not a card",
    "rank([NaN, 1, 2, 3, 4])": "RangeError: NaN is not a card",
    "rank([null, 1, 2, 3, 4])": "TypeError: a card must be a name or a number, not null",
    "rank([0n, 1, 2, 3, 4])": "TypeError: a card must be a name or a number, not bigint",
    "rank([, 1, 2, 3, 4])": "TypeError: a card must be a name or a number, not undefined",
    'rank(["12", 1, 2, 3, 4])': 'RangeError: cannot read "12"',
    'rank(["AsKs", 1, 2, 3, 4])': 'RangeError: "AsKs" is not one card',
    'rank(["", 1, 2, 3, 4])': 'RangeError: "" is not one card',
    "rank(new Uint8Array(100000))": "RangeError: 100000 cards are more than a deck has",
    'evaluate("AsKs", "2c3c4c", "es")': "TypeError: the options must be a plain object, not string",
    'evaluate("AsKs", "2c3c4c", { lang: "es" })': 'TypeError: there is no option "lang" here, only game and language',
    'evaluate("AsKs", "2c3c4c", { language: "fr" })': "RangeError: the language must be one of en, es, it",
    'evaluate("AsKs", "2c3c4c", { language: 1 })': "TypeError: the language must be text, not number",
    'evaluate("AsKs", "2c3c4c", { game: "stud" })': 'RangeError: the game must be "holdem" or "omaha", not "stud"',
    'evaluate("AsKs", "2c3c4x")': 'RangeError: the board: cannot read "2c3c4x" from "4x" on',
    'evaluate("AsKsQsJs", "2c3c4c")': "RangeError: a Hold'em hand has 2 own cards, not 4; for Omaha, name the game",
    'evaluate("AsKs", "2c3c4c", undefined, "5c")': "TypeError: the arguments are the cards, the whole board, and one",
    'equity(["AsKs", "QdQc"], "2c3c4c", {}, { dead: "5c" })': "TypeError: the arguments are",
    'equity(["AsKs", "QdQc"], new (class Board { #cards = "2c3c4c" })())': "TypeError: the board: cards must be text",
    "rank([51, 47, 43, 39, 0], 35)": "TypeError: rank takes all the cards together",
    'showdown(["AsKs", undefined], "2c3c4c8d9d")': "TypeError: seat 1: cards must be text",
    'showdown(["AsKs", "QdQcQh"], "2c3c4c8d9d")': "RangeError: seat 1 has 3 cards, but an earlier seat has 2",
    'showdown([null, null], "2c3c4c8d9d")': "RangeError: no seat has cards",
    'showdown(["AsKs", "QdQc"])': "RangeError: a board has 5 cards, not 0",
    'showdown(Array(33).fill("AsKs"), "2c3c4c8d9d")': "RangeError: 33 seats are more than a table has",
    'showdown(Array(32).fill(Array(500).fill("As")), "2c3c4c8d9d")': "a Hold'em hand has 2 own cards, not 500",
    'equity("AsKs QdQc")': "TypeError: the hands must be an array, not string",
    'equity(["AsKs", null, "QdQc"])': "RangeError: seat 1 has no cards, but every hand must be known",
    'equity(["AsKs", "QQ+"])': 'RangeError: seat 1: cannot read "QQ+"',
    'equity(["AsKs", "QdQc"], null, { dead: "Qd" })': "RangeError: the dead cards: Qd appears twice (see seat 1)",
    'equity(["AsKs", "QdQc"], { board: "2c3c4c" })': 'TypeError: there is no option "board" here',
    'equityAgainst("AsKs", "2c3c4c", { game: "omaha" })': 'TypeError: there is no option "game" here',
    'equityAgainst("AsKs", "2c3c4c", { weights: "QQ+" })': "TypeError: the weights must be an array of 1326 numbers",
    'equityAgainst("AsKs", "2c3c4c", { weights: [1] })': "RangeError: there must be 1326 weights, not 1",
    'equityAgainst("AsKs", "2c3c4c", { weights: Array(1326).fill(null) })': "TypeError: weight 0 must be a number",
    'equityAgainst("AsKs", "2c3c4c", { weights: Array(1326).fill(0) })': "no hand that can be dealt has a weight",
}


def test_errors_name_the_cause_and_the_place(built):
    code = "".join(
        f"try {{ console.log(pe.{call}) }} catch (error) {{ console.log(String(error)) }}\n" for call in ERRORS
    )
    for line, expected in zip(node(built, code).splitlines(), ERRORS.values(), strict=True):
        assert expected in line


@pytest.mark.parametrize("name", ["holdem", "pokereval"])
def test_a_file_stands_alone_and_exports_what_is_declared(built, tmp_path, name):
    shutil.copy(built / f"build/wasm/{name}.mjs", tmp_path)
    code = f'import * as pe from "./{name}.mjs"; console.log(pe.rank("AsKsQsJsTs"), ...Object.keys(pe))'
    declarations = "".join((built / f"build/wasm/{each}.d.mts").read_text("utf-8") for each in {"holdem", name})
    declared = sorted(set(re.findall(r"export function (\w+)", declarations)))
    assert output("node", "--input-type=module", "-e", code, cwd=tmp_path).split() == ["7462", *declared]


def test_the_example_in_node(built):
    (built / "examples").mkdir(exist_ok=True)
    lines = output("node", shutil.copy(ROOT / "examples/from_node.mjs", built / "examples")).splitlines()
    hands, board = ["AsKs", "QdQc"], "Qs 9s 4d"
    assert lines == [
        str(pe.evaluate("AsKs", "Kh 9s 4d 2c 9d")),
        " against ".join(f"{share:.1%}" for share in pe.equity(hands, board).equity),
        f"{pe.equity_against('AsKs', board):.1%} against a random hand",
        "shares 1,0,0",
        f"ranks {','.join(map(str, pe.rank(['2c3c4c5c6c', 'AcAdAhAsKs'])))}",
        "seat 1: Qs appears twice (see the board)",
    ]
