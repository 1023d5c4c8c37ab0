import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

import pokereval as pe
from hands_to_compare import RANDOM, SIZES, every_five_cards, rank_of_text, ranks_of, texts, with_bad_hands
from other_languages import build, node, output
from support import ROOT

# The module's own functions, as a program in another language would call them: in bulk, and then one hand at a time.
EXPORTS = """
const [path, ...sizes] = process.argv.slice(1), [own, shown] = sizes.map(Number);
const wasm = (await WebAssembly.instantiate(fs.readFileSync("build/wasm/pokereval.wasm"))).instance.exports;
const cards = fs.readFileSync(path), count = cards.length / (own + shown);
const out = wasm.memory.grow(1000) << 16, hands = out + 2 * count, boards = hands + own * count;
new Uint8Array(wasm.memory.buffer).set(cards, hands);
console.log(shown ? wasm.pokereval_rank_omaha_hands(hands, own, boards, shown, count, out)
                  : wasm.pokereval_rank_hands(hands, count, own, out));
fs.writeFileSync(path, new Int16Array(wasm.memory.buffer, out, count));
fs.appendFileSync(path, new Int16Array(count).map((_, at) =>
  shown ? wasm.pokereval_rank_omaha(hands + own * at, own, boards + shown * at, shown)
        : wasm.pokereval_rank_hand(hands + own * at, own)));
"""


@pytest.fixture
def built(tmp_path_factory):
    return build("wasm", tmp_path_factory)


def check_exports(built, path, rows, own, ranks):
    path.write_bytes(rows[:, :own].tobytes() + rows[:, own:].tobytes())
    assert int(node(built, EXPORTS, path, own, rows.shape[1] - own)) == np.count_nonzero(ranks == 0)
    assert np.array_equal(np.fromfile(path, "<i2"), np.tile(ranks, 2))


def rank_hands(built, path, rows):
    rows.tofile(path)
    node(
        built,
        f"fs.writeFileSync(process.argv[1], pe.rankHands(fs.readFileSync(process.argv[1]), {len(rows[0])}))",
        path,
    )
    return np.fromfile(path, "<i2")


def test_every_five_card_hand(built, tmp_path):
    rows = every_five_cards()
    assert np.array_equal(rank_hands(built, tmp_path / "hands", rows), pe.rank(rows))
    check_exports(built, tmp_path / "hands", rows, 5, pe.rank(rows))


@pytest.mark.parametrize(("count", "own", "shown"), RANDOM)
def test_random_hands(built, tmp_path, count, own, shown):
    rows = pe.deal(count, own + shown, seed=count)
    check_exports(built, tmp_path / "hands", rows, own, ranks_of(rows, own))
    if not shown:
        assert np.array_equal(rank_hands(built, tmp_path / "hands", rows), pe.rank(rows))


@pytest.mark.parametrize(("own", "shown"), SIZES)
def test_bad_hands_rank_zero_and_leave_the_others_alone(built, tmp_path, own, shown):
    rows, ranks = with_bad_hands(own, shown)
    check_exports(built, tmp_path / "hands", rows, own, ranks)


def on_each(built, path, call, items):
    """What a function in JavaScript gives for each item, or 0 where it throws a RangeError."""
    path.write_text(json.dumps(items))
    code = f"""console.log(JSON.stringify(JSON.parse(fs.readFileSync(process.argv[1])).map(item => {{
      try {{ return ({call})(item); }} catch (error) {{ if (error instanceof RangeError) return 0; throw error; }}
    }})))"""
    return json.loads(node(built, code, path))


def test_text_is_read_as_the_package_reads_it(built, tmp_path, rng):
    given = list(texts(rng, 3000))
    assert on_each(built, tmp_path / "texts", "pe.rank", given) == list(map(rank_of_text, given))


@pytest.mark.parametrize(("own", "shown"), [(4, 5), (5, 4), (6, 3)])
def test_omaha_text(built, tmp_path, own, shown):
    rows = pe.deal(5000, own + shown, seed=1)
    given = list(zip(pe.format_cards(rows[:, :own]), pe.format_cards(rows[:, own:]), strict=True))
    assert on_each(built, tmp_path / "texts", "two => pe.rankOmaha(...two)", given) == ranks_of(rows, own).tolist()


def test_categories(built, tmp_path):
    ranks = list(range(1, 7463))
    assert on_each(built, tmp_path / "ranks", "pe.category", ranks) == pe.category(ranks).tolist()


ERRORS = {
    'rank("As Ks As Js Ts")': "RangeError: As appears twice",
    'rank("As Ks")': "RangeError: a hand has 5 to 7 cards, not 2",
    'rank("A♠ Kx Qs")': 'RangeError: cannot read "A♠ Kx Qs" from "Kx Qs" on',
    'rank("AsKsQsJs9s\\0Ts")': 'RangeError: "AsKsQsJs9s\\u0000Ts" has a NUL character',
    'rank("AsKsQsJs9s".padEnd(1001))': "RangeError: the text of a hand has at most 1000 characters",
    'rank("AsKsQsJs9s" + "\\u3000".repeat(989) + "x")': 'from "x" on',
    'rank("As".repeat(500))': "RangeError: a hand has 5 to 7 cards, not 500",
    'rank("Qs Js Ts 2c 3d", "As Ks")': "TypeError: rank takes all the cards in one text",
    'rankOmaha("AsKsQsJs", "2c3c4c", "Ts")': "TypeError: rankOmaha takes the whole board in one text",
    "rank([1, 2, 3, 4, 5])": 'TypeError: cards must be text such as "As Kd", not object',
    'rankOmaha("AsKsQsJs", "2c3cQs")': "RangeError: Qs appears twice",
    'rankOmaha("AsKs", "2c3c4c")': "RangeError: an Omaha hand has 4 to 6 cards, not 2",
    'rankOmaha("AsKsQsJs", "")': "RangeError: a board has 3 to 5 cards, not 0",
    'rankOmaha("AsKsQsJs 2c3c4c")': 'TypeError: cards must be text such as "As Kd", not undefined',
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
}


def test_errors_name_the_cause_and_the_place(built):
    code = "".join(
        f"try {{ console.log(pe.{call}) }} catch (error) {{ console.log(`${{error}}`) }}\n" for call in ERRORS
    )
    for line, expected in zip(node(built, code).splitlines(), ERRORS.values(), strict=True):
        assert expected in line


def test_the_exports_and_no_hands(built):
    code = "console.log(Object.keys(pe).join(), pe.rankHands(new Uint8Array(0), 7).length)"
    assert node(built, code) == "category,rank,rankHands,rankOmaha 0\n"


def test_it_loads_over_http_as_in_a_browser(built):
    """Node imports only files, so the module's own address is written into its text."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=built)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        code = """for (const folder of ["build/wasm", "elsewhere"]) {
          const text = fs.readFileSync("build/wasm/pokereval.mjs", "utf8")
            .replace("import.meta.url", JSON.stringify(`${process.argv[1]}/${folder}/`));
          const loading = import("data:text/javascript," + encodeURIComponent(text));
          console.log(await loading.then(module => module.rank("AsKsQsJsTs"), error => error.message));
        }"""
        address = f"http://127.0.0.1:{server.server_port}"
        try:
            assert node(built, code, address) == f"7462\n{address}/elsewhere/pokereval.wasm gave the status 404\n"
        finally:
            server.shutdown()


def test_the_example_in_node(built):
    (built / "examples").mkdir()
    lines = output("node", shutil.copy(ROOT / "examples/from_node.mjs", built / "examples")).splitlines()
    straight_flush, quads = pe.rank(["2c3c4c5c6c", "AcAdAhAsKs"])
    two_pair = pe.rank("AsKs", "Kh9s4d2c9d")
    assert lines == [
        f"rank {two_pair}, category 2",
        "Omaha 7462",
        f"ranks {straight_flush},{quads}",
        "Kh appears twice",
    ]
