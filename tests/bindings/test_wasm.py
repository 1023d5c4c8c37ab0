"""Ranking in WebAssembly, and the module without its JavaScript."""

import json
import os
import shutil

import numpy as np
import pytest

import pokereval as pe
from hands_to_compare import RANDOM, SIZES, every_five_cards, rank_of_text, ranks_of, texts, with_bad_hands
from other_languages import build, make, node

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


def test_the_module_alone_unpacks_the_tables_that_each_call_needs(built):
    """Each call is the first in its instance."""
    code = """const module = new WebAssembly.Module(fs.readFileSync("build/wasm/pokereval.wasm"));
    function first(call) {
      const wasm = new WebAssembly.Instance(module).exports, at = wasm.memory.grow(20) << 16;
      const view = new DataView(wasm.memory.buffer), out = at + 64, scratch = at + 1024;
      new Uint8Array(view.buffer).set([51, 47, 41, 40, 2, 7, 13, 30, 43, 31, 9, 20, 33, 101, 110], at);
      return call(wasm, at, out, scratch) || view.getFloat64(out, true);
    }
    console.log(JSON.stringify([WebAssembly.Module.imports(module), ...[
      (w, at, out) =>
        w.pokereval_best_five(1, at, 4, at + 8, 5, out, out + 4, 0) || new Int32Array(w.memory.buffer, out)[0],
      (w, at, out) => w.pokereval_name(7462, at + 13, out, 0) || new TextDecoder().decode(
        new Uint8Array(w.memory.buffer, new Int32Array(w.memory.buffer, out)[0], 11)),
      (w, at, out) => w.pokereval_showdown(0, at + 2, 2, 2, at + 8, 5, out, 0),
      (w, at, out, scratch) => w.pokereval_equity(0, at, 2, 2, 0, 0, 0, 0, scratch, out, 0),
      (w, at, out, scratch) => w.pokereval_equity(1, at, 2, 4, at + 8, 4, 0, 0, scratch, out, 0),
      (w, at, out, scratch) => w.pokereval_equity_against(at, 2, at + 8, 3, 0, 0, 0, scratch, out, 0),
    ].map(first)]));"""
    first, second, board = [51, 47, 41, 40], [2, 7, 13, 30], [43, 31, 9, 20, 33]
    assert json.loads(node(built, code)) == [
        [],
        pe.rank(first, board, game="omaha"),
        "royal flush",
        pe.showdown([first[2:], second[:2]], board)[0],
        pe.equity([first[:2], first[2:]]).equity[0],
        pe.equity([first, second], board[:4], game="omaha").equity[0],
        pe.equity_against(first[:2], board[:3]),
    ]


def test_it_links_without_the_wasm_opt_that_it_finds(built, tmp_path):
    refusing = tmp_path / "wasm-opt"
    refusing.write_text("#!/bin/sh\nexit 1\n")
    refusing.chmod(0o755)
    shutil.copytree(built / "build/bindings", tmp_path / "build/bindings")
    module = tmp_path / "build/wasm/pokereval.wasm"
    make(tmp_path, module, PATH=f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert module.read_bytes() == (built / "build/wasm/pokereval.wasm").read_bytes()
    assert b"target_features" in module.read_bytes()  # which a user's own wasm-opt needs
